"""Reading what a socket sends."""

from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter, ValidationError
from pydantic_core import from_json

from crapsgame.engine.money import MAX_CENTS
from crapsgame.engine.words import quoted
from crapsgame.services.table.commands import AnyCommand, CommandId, Strict

MAX_FRAME_BYTES = 16 * 1024


class Sync(Strict):
    type: Literal["sync"]


class Ask(Strict):
    type: Literal["ask"]
    spot: Annotated[str, Field(max_length=64)] | None = None
    cents: Annotated[int, Field(ge=1, le=MAX_CENTS)] | None = None


class Wake(Strict):
    type: Literal["wake"]


class Seen(Strict):
    type: Literal["seen"]
    seq: int


Incoming = AnyCommand | Sync | Ask | Wake | Seen

_Tagged = Annotated[Incoming, Field(discriminator="type")]
INCOMING: TypeAdapter[Incoming] = TypeAdapter(_Tagged)
_ID: TypeAdapter[str] = TypeAdapter(CommandId)


class Malformed(Exception):
    def __init__(self, message: str, command_id: str | None = None) -> None:
        super().__init__(message)
        self.id = command_id


def parse(text: str | None, schema: TypeAdapter[Any] = INCOMING) -> Any:
    if text is None:
        raise Malformed("Send text frames, not binary ones.")
    data = text.encode(errors="replace")
    if len(data) > MAX_FRAME_BYTES:
        raise Malformed(f"A message can be at most {MAX_FRAME_BYTES // 1024} KiB.")
    try:
        content = from_json(data, cache_strings=False)
    except ValueError as error:
        raise Malformed(f"That is not JSON: {error}.") from None
    if not isinstance(content, dict):
        raise Malformed('A message is a JSON object with a "type".')
    try:
        return schema.validate_python(content)
    except ValidationError as error:
        raise Malformed(_first_fault(error), _readable_id(content.get("id"))) from None


def _readable_id(value: object) -> str | None:
    try:
        return _ID.validate_python(value, strict=True)
    except ValidationError:
        return None


def _first_fault(error: ValidationError) -> str:
    fault = error.errors(include_url=False)[0]
    place = ".".join(str(part) for part in fault["loc"][1:])
    where = f" in {place}" if place else ""
    if fault["type"] == "union_tag_not_found":
        return f'"type" is missing{where}.'
    if fault["type"] == "union_tag_invalid":
        return f"There is no type {quoted(fault['ctx']['tag'])}{where}."
    if fault["type"] == "missing":
        return f'"{place}" is missing.'
    cause = fault["msg"].removeprefix("Value error, ")
    return f'"{place}": {cause[0].lower()}{cause[1:]}.'
