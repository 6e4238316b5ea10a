"""The strategies in "Can a system win?", and the two simulations that play them.

A pick is a built-in's name, or a digest of a student's own strategy. That one goes by its author's
name, so nothing else that a student types reaches the projector.

Each simulation's dice are drawn once, and each job plays a few picks on them. So a pick that comes
later changes nobody else's result, and an interruption loses little.
"""

import hashlib
import secrets
from collections import Counter
from dataclasses import replace
from functools import cache, lru_cache, partial

from crapsgame.lab.plain_session import Race, race
from crapsgame.lab.sentences import about_strategy
from crapsgame.lab.setup import Setup
from crapsgame.lab.strategies import Strategy, built_ins, read_strategy
from crapsgame.lab.summary import Summary
from crapsgame.services.classes.lifetime import OWN_WORDS
from crapsgame.services.classes.state import ClassState, Data, LiveClass, Member

from .. import simulations
from ..blocks import Block
from ..lesson import CHANCE, Calculation, once_a_state
from ..simulations import SEED_DIGITS

# These always run: the yardstick, and the system with which the teacher opens the lesson.
BASELINE, TEMPTER = "pass", "martingale"
TERMS = Setup(seed=0)
OWN = "own-"
# Students' own systems share this many sessions, though each gets at least the fewest.
OWN_SESSIONS_IN_ALL = 300_000
FEWEST_SESSIONS = 1_000
# A job takes a second or two: it races so many picks, or plays so many sessions. Shorter ones
# would cost more, since every phone is drawn again after each.
RACED_AT_ONCE, SESSIONS_AT_ONCE, PLAYED_AT_ONCE = 160, 100_000, 60

read_own = lru_cache(maxsize=1024)(read_strategy)


@cache
def catalogue() -> dict[str, Strategy]:
    return {strategy.name: strategy for strategy in built_ins()}


def own_pick(source: str) -> str:
    return OWN + hashlib.sha256(source.encode()).hexdigest()[:16]


def pick_of(state: ClassState, member: Member) -> str:
    return str(state.work_of(member).get("pick", ""))


def popularity(state: ClassState) -> Counter[str]:
    return Counter(pick for each in state.students if (pick := pick_of(state, each)))


@once_a_state
def titles(state: ClassState) -> dict[str, str]:
    """Of everything that is in the race, the most picked first."""
    authors = {pick_of(state, each): f"{each.name}’s own" for each in reversed(state.attending)}
    names = authors | {name: strategy.title for name, strategy in catalogue().items()}
    picks = popularity(state)
    field = sorted({BASELINE, TEMPTER, *picks}, key=lambda pick: (-picks[pick], pick))
    return {pick: names.get(pick, "A student’s own") for pick in field}


def draw_dice(live: LiveClass) -> None:
    for name in ("race", "sessions"):
        live.facts.setdefault("jobs", {}).setdefault(name, _new_dice())


def race_again(live: LiveClass) -> None:
    live.facts.setdefault("earlier_races", []).append(live.facts["jobs"]["race"])
    live.facts["jobs"]["race"] = _new_dice()


def _new_dice() -> str:
    """A seed, and then what makes the keys of its jobs unlike any other class's."""
    return f"{CHANCE.randrange(16**SEED_DIGITS):0{SEED_DIGITS}x}{secrets.token_hex(8)}"


def earlier_races(state: ClassState) -> list[Data]:
    dice = state.facts.get("earlier_races", ())
    return [simulations.results(state, each[:SEED_DIGITS]) for each in dice]


@once_a_state
def result(state: ClassState, name: str) -> Data:
    """By pick: the "race" has the running result in cents, and "sessions" a summary."""
    dice = state.facts.get("jobs", {}).get(name)
    return simulations.results(state, dice[:SEED_DIGITS]) if dice else {}


@once_a_state
def unplayed(state: ClassState, name: str) -> list[str]:
    return sorted(titles(state).keys() - result(state, name).keys())


@once_a_state
def own_sessions(state: ClassState) -> int:
    """How many each student's own system plays."""
    share = OWN_SESSIONS_IN_ALL // max(1, sum(pick.startswith(OWN) for pick in titles(state)))
    return min(TERMS.sessions, max(FEWEST_SESSIONS, share - share % FEWEST_SESSIONS))


def sessions_of(result: Data) -> int:
    return int(result.get("sessions", TERMS.sessions))


@once_a_state
def playing(state: ClassState, name: str) -> list[str]:
    """The picks of the next job. Each has as many sessions as the others."""
    waiting = unplayed(state, name)
    if name == "race":
        return waiting[:RACED_AT_ONCE]
    sessions = _sessions_for(state, waiting[0])
    alike = [pick for pick in waiting if _sessions_for(state, pick) == sessions]
    return alike[: min(PLAYED_AT_ONCE, SESSIONS_AT_ONCE // sessions)]


def _sessions_for(state: ClassState, pick: str) -> int:
    return own_sessions(state) if pick.startswith(OWN) else TERMS.sessions


def key_of(state: ClassState, name: str) -> str:
    """Of the next job."""
    dice: str = state.facts["jobs"][name]
    digest = hashlib.sha256(f"{dice}{playing(state, name)}".encode()).hexdigest()
    return dice[:SEED_DIGITS] + digest[:16]


def waiting(state: ClassState, name: str) -> Block:
    label, own = f"Playing {TERMS.sessions:,} sessions of each system", own_sessions(state)
    if name == "race":
        label = "Lining up the systems"
    elif own < TERMS.sessions:
        label = f"Playing {own:,} sessions or more of each system"
    total, now = len(titles(state)), len(playing(state, name))
    played = total - len(unplayed(state, name))
    return simulations.waiting(state, key_of(state, name), label, played, now, total)


def race_job(state: ClassState) -> Calculation:
    field = playing(state, "race")

    def keep(done: Race) -> Data:
        length = max(TERMS.rolls, *(session.rolls for session in done.sessions)) + 1
        paths = (
            each.worth + each.worth[-1:] * (length - len(each.worth)) for each in done.sessions
        )
        gains = ([worth - TERMS.bankroll_cents for worth in path] for path in paths)
        return dict(zip(field, gains, strict=True))

    key = key_of(state, "race")
    return Calculation(state.run.lesson, key, race, _arguments(state, field, key), keep)


def sessions_job(state: ClassState) -> Calculation:
    from crapsgame.lab.simulation import simulate  # it loads NumPy

    field, money = playing(state, "sessions"), state.money

    def keep(summaries: list[Summary]) -> Data:
        return {
            pick: {
                "sessions": each.sessions,
                "low": each.percentiles[5],
                "high": each.percentiles[95],
                "mean": each.mean_net,
                "margin": each.mean_interval.high - each.mean_net if each.mean_interval else 0,
                "expected": each.expected_net,
                "staked": each.mean_staked,
                "edge": each.edge or 0,
                "ahead": each.ahead,
                "ruined": each.ruined,
                "sentences": about_strategy(each, money),
            }
            for pick, each in zip(field, summaries, strict=True)
        }

    key = key_of(state, "sessions")
    strategies, setup = _arguments(state, field, key)
    setup = replace(setup, sessions=_sessions_for(state, field[0]))
    play = partial(simulate, need=setup.sessions == TERMS.sessions)
    return Calculation(state.run.lesson, key, play, (strategies, setup), keep)


def _arguments(state: ClassState, picks: list[str], key: str) -> tuple[list[Strategy], Setup]:
    known, own = catalogue(), _own_sources(state)
    field = [known.get(pick) or read_own(own[pick]) for pick in picks]
    return field, replace(TERMS, seed=int(key[:SEED_DIGITS], 16))


def _own_sources(state: ClassState) -> dict[str, str]:
    works = (state.work_of(each) for each in state.members.values())
    return {own_pick(source): source for work in works if (source := work.get(OWN_WORDS))}
