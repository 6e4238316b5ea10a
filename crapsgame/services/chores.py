"""Work that each server process does now and then, so that no cron job is needed.

Several processes may run a chore at once, so each must be safe to repeat.
"""

from collections.abc import Callable

Chore = Callable[[], object]

INTERVAL_SECONDS = 600
registered: list[Chore] = []


def register(chore: Chore) -> Chore:
    registered.append(chore)
    return chore
