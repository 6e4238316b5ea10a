"""The path of a command: lock, check the id and the roll, ask the engine, write, commit."""

import hashlib
import logging
import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import NamedTuple

from django.db import DatabaseError, InterfaceError, connection

from crapsgame.models import Command as StoredCommand

from ..store import broadcast, sql
from ..store.errors import Refusal
from ..store.transactions import writing
from . import dealer, handlers, questions, seating
from .commands import Command, RealThrow, RollCommand, ThrowDice
from .frames import Me
from .live import LiveTable
from .view import Viewpoint

logger = logging.getLogger(__name__)

# A deadlock, a lost connection or a race for one command id passes on the next try.
ATTEMPTS = 3
UNAVAILABLE = ("unavailable", "The server could not store that just now. Please try again.")
_ACCEPTED = ("", "")
# SQLite refuses an expression of 1,000 terms.
_IDS_A_LOOKUP = 512


class Arrive(NamedTuple):
    """A player's socket has connected."""


class Wake(NamedTuple):
    """Someone, seated or not, has tapped a resting table."""


class Tick(NamedTuple):
    """A deadline may have passed."""

    serving_since: float = 0
    # When it was asked for. The computer may have slept since.
    at: float = math.inf


class Request(NamedTuple):
    table_id: int
    player_id: int | None
    action: Command | Arrive | Wake | Tick


class Answer(NamedTuple):
    """`code` and `message` are empty unless it was refused."""

    code: str
    message: str
    seq: int = 0
    me: Me | None = None


class Done(NamedTuple):
    answers: list[Answer]
    messages: list[broadcast.Message]


@contextmanager
def locked(table_id: int, *, reuse_seats: bool = False) -> Iterator[LiveTable]:
    """Change a table from a page or a command. An exception undoes all of it."""
    with writing():
        live = LiveTable(table_id, reuse_seats=reuse_seats)
        yield live
        dealer.review(live)
        broadcast.on_commit(live.save())


def perform(request: Request) -> Answer:
    """Carry out one request, and publish it."""
    answers, messages = execute([request])
    broadcast.on_commit(messages)
    return answers[0]


def execute(requests: Sequence[Request]) -> Done:
    """Carry out requests, in order at each table. The caller answers, then sends the messages."""
    groups = _groups(requests)
    batches = [[requests[index] for index in group] for group in groups]
    outcomes = None
    if len(batches) > 1 and connection.vendor == "sqlite":
        # One commit for all tables saves waiting for the disk each time. If it fails, each goes
        # alone below, where the fault is logged and costs only its own table.
        with suppress(Exception):
            outcomes = _commit(batches)
    outcomes = outcomes or [_run_alone(batch) for batch in batches]
    answers = {
        index: answer
        for group, done in zip(groups, outcomes, strict=True)
        for index, answer in zip(group, done.answers, strict=True)
    }
    messages = [message for done in outcomes for message in done.messages]
    return Done([answers[index] for index in range(len(requests))], messages)


def _groups(requests: Sequence[Request]) -> list[list[int]]:
    """Each group is one change of one table. Whatever may throw the dice is a change of its own."""
    groups: list[list[int]] = []
    growing: dict[int, list[int]] = {}
    for index, (table_id, _, action) in enumerate(requests):
        if isinstance(action, ThrowDice | RealThrow | Tick):
            growing.pop(table_id, None)
            groups.append([index])
        elif table_id in growing:
            growing[table_id].append(index)
        else:
            growing[table_id] = [index]
            groups.append(growing[table_id])
    return groups


def _commit(batches: list[list[Request]]) -> list[Done]:
    with writing():
        return [_run(batch) for batch in batches]


def _run_alone(batch: list[Request]) -> Done:
    for attempt in range(1, ATTEMPTS + 1):
        try:
            return _commit([batch])[0]
        except (DatabaseError, InterfaceError) as error:
            if not connection.in_atomic_block:
                connection.close()
            if attempt == ATTEMPTS:
                # The error's own text may quote a row, and so a secret.
                cause = str(error).partition("\n")[0][:120]
                logger.error("Table %s could not be stored: %s", batch[0].table_id, cause)
        except Exception:
            logger.exception("A command failed at table %s", batch[0].table_id)
            break
    return Done([Answer(*UNAVAILABLE)] * len(batch), [])


def _run(batch: list[Request]) -> Done:
    # A tick looks at the leases, and so reads every seat.
    live = LiveTable(batch[0].table_id, reuse_seats=not isinstance(batch[0].action, Tick))
    commanders = {r.player_id for r in batch if r.player_id and isinstance(r.action, Command)}
    if isinstance(batch[0].action, ThrowDice | RealThrow):
        live.load_all_chips()
    else:
        shooter = [live.shooter.player_id] if live.shooter else []
        live.load_chips([*(commanders & live.seats.keys()), *shooter])
    seating.arrive(live, [r.player_id or 0 for r in batch if isinstance(r.action, Arrive)])
    known = _known_commands(batch)
    outcomes = [_handle(live, request, known) for request in batch]
    dealer.review(live)
    messages = live.save()
    viewpoint = Viewpoint(live)
    answers = []
    for request, (code, message) in zip(batch, outcomes, strict=True):
        me = (
            viewpoint.me(request.player_id)
            if request.player_id in commanders and not code
            else None
        )
        answers.append(Answer(code, message, live.row.seq, me))
    return Done(answers, messages)


# The digest and the outcome of each command that has been seen, by player and id.
_Known = dict[tuple[int, str], tuple[str, tuple[str, str]]]


def _known_commands(batch: list[Request]) -> _Known:
    keys = [(r.player_id, r.action.id) for r in batch if isinstance(r.action, Command)]
    return {
        (player, id_): (digest, (code, text))
        for chunk in sql.in_lists(keys, _IDS_A_LOOKUP)
        for player, id_, digest, code, text in sql.select(
            StoredCommand,
            ("player_id", "client_id", "digest", "refusal_code", "refusal_message"),
            " OR ".join(["(player_id = %s AND client_id = %s)"] * len(chunk)),
            [value for key in chunk for value in key],
        )
    }


def _handle(live: LiveTable, request: Request, known: _Known) -> tuple[str, str]:
    _, player_id, action = request
    seat = live.seats.get(player_id or 0)
    if isinstance(action, Tick):
        dealer.tick(live, action.serving_since, min(action.at, live.now))
        return _ACCEPTED
    if isinstance(action, Arrive):
        return _ACCEPTED
    if isinstance(action, Wake):
        if live.row.resting:
            live.note_activity()
        return _ACCEPTED
    for_host, for_dealer = action.for_host, action.for_dealer
    if stranger := questions.why_not_command(
        live, player_id, for_host=for_host, for_dealer=for_dealer
    ):
        return stranger.code, stranger.message
    assert player_id is not None

    content = f"{live.row.id} {action.model_dump_json()}".encode()
    digest = hashlib.sha256(content).hexdigest()[:32]
    if (player_id, action.id) in known:
        stored_digest, outcome = known[player_id, action.id]
        if stored_digest != digest:
            return "id_reused", "That id was used for another command. Each needs its own."
        return outcome

    try:
        _check_roll(live, action)
        if seat and not action.for_host:
            handlers.for_player(live, seat, action)
        else:
            handlers.for_host(live, action)
    except Refusal as refusal:
        outcome = refusal.code, refusal.message
    else:
        outcome = _ACCEPTED
        live.note_activity()
    known[player_id, action.id] = digest, outcome
    live.add_command(action.type, player_id, action.id, digest, outcome)
    return outcome


def _check_roll(live: LiveTable, command: Command) -> None:
    if isinstance(command, RollCommand) and command.roll != live.row.roll:
        late = command.roll < live.row.roll
        what = "The dice had already left" if late else "That throw hasn't come up yet"
        raise Refusal("too_late", f"{what}: the coming throw is number {live.row.roll}.")
