"""Whole runs, from their settings to their report, as a Job or a command plays them."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NoReturn

from crapsgame.engine.words import printable

from .progress import Progress, part
from .report import Report, comparison_report, rounds_report
from .rounds import play_rounds
from .setup import Setup
from .strategies import Strategy
from .sweep import SETTINGS, sweep_report


def report_on_rounds(rounds: int, seed: int, progress: Progress) -> Report:
    return rounds_report(play_rounds(rounds, seed, progress))


def report_on_sessions(strategies: Sequence[Strategy], setup: Setup, progress: Progress) -> Report:
    from .simulation import simulate  # whoever only names this task needn't load NumPy

    strategies = _told_apart(strategies)
    return comparison_report(strategies, simulate(strategies, setup, progress), setup)


def report_on_sweep(
    strategies: Sequence[Strategy],
    setup: Setup,
    setting: str,
    values: Sequence[Any],
    progress: Progress,
    measure: str | None = None,
) -> Report:
    from .simulation import simulate

    strategies, share = _told_apart(strategies), 1 / len(values)
    setups = (SETTINGS[setting].apply(setup, value) for value in values)
    runs = [
        simulate(strategies, each, part(progress, done * share, share))
        for done, each in enumerate(setups)
    ]
    return sweep_report(setup, setting, values, runs, measure)


def check_fits(
    strategies: Sequence[Strategy], setups: Sequence[Setup], seconds: float, progress: Progress
) -> None:
    from . import duration

    duration.check_fits(strategies, setups, seconds, progress)


def refuse_size(
    strategies: Sequence[Strategy],
    largest: Sequence[Setup],
    rolls: int,
    seconds: float,
    _progress: Progress,
) -> NoReturn:
    from . import duration

    raise duration.too_many_rolls(strategies, largest, rolls, seconds)


def watch_session(
    strategy: Strategy, setup: Setup, session: int, spots: list[Any], progress: Progress
) -> str:
    from .watching import for_the_page

    return for_the_page(strategy, setup, session, spots, progress)


def _told_apart(strategies: Sequence[Strategy]) -> list[Strategy]:
    """A copied file often keeps its title. Its name tells them apart, or else its place does."""
    titles = Counter(each.title for each in strategies)
    names = Counter((each.title, each.name) for each in strategies)
    apart = []
    for place, each in enumerate(strategies, start=1):
        named = names[each.title, each.name] == 1 and each.name not in ("", each.title)
        title = f"{each.title} ({printable(each.name) if named else place})"
        apart.append(each.model_copy(update={"title": title}) if titles[each.title] > 1 else each)
    return apart
