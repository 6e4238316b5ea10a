"""The `craps` command, which is also `manage.py`."""

import os
import sys
from difflib import get_close_matches
from importlib.metadata import PackageNotFoundError, version

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, get_commands, load_command_class

OUR_APPS = ("casino", "crapsgame")


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "casino.settings"
    arguments = sys.argv[1:]
    if arguments == ["--version"]:
        print(_version())
        return
    try:
        django.setup()
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    if arguments in ([], ["-h"], ["--help"]):
        print(_overview())
    elif arguments[0] in (*get_commands(), "help", "version"):
        execute_from_command_line(["craps", *arguments])
    else:
        guess = "".join(
            f" Did you mean {name}?" for name in get_close_matches(arguments[0], _ours(), n=1)
        )
        sys.exit(f"There is no command {arguments[0]!r}.{guess} `craps --help` lists them.")


def _ours() -> dict[str, str]:
    return {name: app for name, app in get_commands().items() if app in OUR_APPS}


def _overview() -> str:
    ours = _ours()
    lines = ["usage: craps COMMAND [--help]", ""]
    for name in sorted(ours, key=lambda name: (name != "serve", name)):
        summary = load_command_class(ours[name], name).help.split(". ")[0].rstrip(".")
        lines.append(f"  {name:<10} {summary}")
    return "\n".join([*lines, "", "Django's own commands work too: `craps help` lists them."])


def _version() -> str:
    try:
        return f"craps {version('craps')}"
    except PackageNotFoundError:
        return "craps (not installed)"
