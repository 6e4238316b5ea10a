"""How long work tells its caller how far it has come."""

from collections.abc import Callable

# Called now and then with the share that is done, from 0 to 1.
Progress = Callable[[float], object]


def unwatched(_done: float) -> None:
    pass


def part(progress: Progress, start: float, size: float) -> Progress:
    """For a piece of the work that begins at `start` and is `size` of the whole."""
    return lambda done: progress(start + size * done)
