"""Whole runs, from their settings to their report, as a Job or a command plays them."""

from collections.abc import Sequence

from .progress import Progress
from .report import Report, comparison_report, rounds_report
from .rounds import play_rounds
from .setup import Setup
from .strategies import Strategy


def report_on_rounds(rounds: int, seed: int, progress: Progress) -> Report:
    return rounds_report(play_rounds(rounds, seed, progress))


def report_on_sessions(strategies: Sequence[Strategy], setup: Setup, progress: Progress) -> Report:
    from .simulation import simulate  # whoever only names this task needn't load NumPy

    return comparison_report(simulate(strategies, setup, progress), setup)
