"""Writes the browser's types of frames and commands from the Python ones: `scripts/frame-types`."""

import json
import os
from pathlib import Path

import django
from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema

ROOT = Path(__file__).resolve().parents[2]
_PLAIN = {"integer": "number", "number": "number", "string": "string", "boolean": "boolean"}


def schemas():
    """The JSON schema of each type that a generated file offers, by the file's path."""
    from crapsgame.classroom import block_types, frame_types, orders
    from crapsgame.services.table import commands, frames
    from crapsgame.web import chart_types, drill_types
    from crapsgame.web.lab import trace_types

    table = {"Frame": frames.Frame, "Layout": frames.Layout, "Command": commands.AnyCommand}
    table["Roster"] = frames.Roster
    classroom = frame_types.FRAMES | {"Block": block_types.Block, "Order": orders.Order}
    files = {
        "table/protocol.js": table,
        "table/drill-types.js": {"Coaching": drill_types.Coaching},
        "lab/trace-types.js": {"Trace": trace_types.Trace},
        "shared/chart-types.js": {"Chart": chart_types.Chart},
        "classroom/frame-types.js": classroom,
    }
    return {f"static/js/{path}": _definitions(types) for path, types in files.items()}


def _definitions(types):
    adapters = [(name, "validation", TypeAdapter(each)) for name, each in types.items()]
    named, shared = TypeAdapter.json_schemas(adapters, schema_generator=_InOrder)
    unions = {name: schema for (name, _), schema in named.items() if "$ref" not in schema}
    return dict(sorted(shared["$defs"].items())) | unions


class _InOrder(GenerateJsonSchema):
    def sort(self, value, parent_key=None):
        return value


def module(definitions):
    heading = "/** Written by scripts/frame-types from the Python types. Don't edit it. */"
    typedefs = (_typedef(name, schema) for name, schema in definitions.items())
    return "\n\n".join([heading, *typedefs, "export {};\n"])


def _typedef(name, schema):
    if "properties" not in schema:
        return f"/** @typedef {{{_type(schema)}}} {name} */"
    required = schema.get("required", ())
    properties = [
        f" * @property {{{_type(each)}}} {key if key in required else f'[{key}]'}"
        for key, each in schema["properties"].items()
    ]
    return "\n".join(["/**", f" * @typedef {{object}} {name}", *properties, " */"])


def _type(schema):
    match schema:
        case {"$ref": path}:
            return path.rpartition("/")[2]
        case {"anyOf": choices} | {"oneOf": choices}:
            return " | ".join(dict.fromkeys(map(_type, choices)))
        case {"const": value}:
            return json.dumps(value)
        case {"enum": values}:
            return " | ".join(map(json.dumps, values))
        case {"prefixItems": items}:
            return f"[{', '.join(map(_type, items))}]"
        case {"type": "array", "items": item}:
            inner = _type(item)
            return f"({inner})[]" if " | " in inner else f"{inner}[]"
        case {"type": "object", "propertyNames": keys, "additionalProperties": dict(value)} if (
            _type(keys) != "unknown"
        ):
            return f"Partial<Record<{_type(keys)}, {_type(value)}>>"
        case {"type": "object", "additionalProperties": dict(value)}:
            return f"Record<string, {_type(value)}>"
        case {"type": "object"}:
            return "Record<string, unknown>"
        case {"type": "null"}:
            return "null"
        case {"type": plain}:
            return _PLAIN[plain]
    return "unknown"


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    for path, definitions in schemas().items():
        (ROOT / path).write_text(module(definitions), encoding="utf-8", newline="\n")
