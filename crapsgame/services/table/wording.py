"""The one place that puts events into words, for one viewer."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from . import events as e
from . import night_wording
from .event_log import Entry
from .frames import LogLine

NAMES_A_SENTENCE = 3
SENTENCES_A_LINE = 6

Money = Callable[[int], str]


class Subject(NamedTuple):
    """Whom a sentence is about."""

    words: str
    is_viewer: bool = False
    is_several: bool = False

    def verb(self, singular: str, plural: str) -> str:
        return f"{self.words} {plural if self.is_viewer or self.is_several else singular}"


def lines(entries: Iterable[Entry], viewer: int | None, money: Money, most: int) -> list[LogLine]:
    """A line a change, oldest first. Beyond `most` lines, only the viewer's own are kept."""
    told = (each for each in entries if not each.private or each.player_id == viewer)
    changes: list[list[Entry]] = []
    for _, group in groupby(told, key=lambda entry: (entry.seq, _unseats(entry, viewer))):
        change = list(group)
        if changes and _is_more_of_the_same(changes[-1], change, viewer):
            changes[-1] += change
        else:
            changes.append(change)
    return [
        _line(change, viewer, money)
        for back, change in enumerate(changes, start=-len(changes))
        if -back <= most or (-back <= 2 * most and _concerns(change, viewer))
    ]


def notice(entries: Sequence[Entry], money: Money) -> str:
    return " ".join(_sentences(entries, None, money))


def _unseats(entry: Entry, viewer: int | None) -> bool:
    """That gets a line to itself, which stays in view long after the dice have moved again."""
    return isinstance(entry.event, e.Left) and _concerns([entry], viewer)


def _is_more_of_the_same(earlier: list[Entry], later: list[Entry], viewer: int | None) -> bool:
    event = later[0].event
    alike = all(entry.event == event for entry in (earlier[0], earlier[-1], *later))
    merges = event.routine or isinstance(event, e.HouseThrew)
    return alike and merges and not _concerns([earlier[-1], *later], viewer)


def _concerns(entries: Sequence[Entry], viewer: int | None) -> bool:
    return viewer is not None and any(entry.player_id == viewer for entry in entries)


def _line(entries: Sequence[Entry], viewer: int | None, money: Money) -> LogLine:
    worded = entries
    if len({each.event for each in entries}) > SENTENCES_A_LINE:
        kept = [each for each in entries if not each.event.routine or _concerns([each], viewer)]
        worded = kept or entries[-SENTENCES_A_LINE:]
    return {
        "number": entries[-1].number,
        "text": " ".join(_sentences(worded, viewer, money)),
        "mine": _concerns(entries, viewer),
        "routine": all(entry.event.routine for entry in entries),
        "unseats": _unseats(entries[-1], viewer),
    }


def _sentences(entries: Sequence[Entry], viewer: int | None, money: Money) -> Iterator[str]:
    about: dict[tuple[e.Event, bool], dict[int | None, str]] = {}
    for entry in entries:
        about.setdefault((entry.event, _concerns([entry], viewer)), {})[entry.player_id] = (
            entry.name
        )
    for (event, is_viewer), names in about.items():
        who = Subject("You", is_viewer=True) if is_viewer else _subject(list(names.values()))
        yield _sentence(event, who, money)


def _subject(names: list[str]) -> Subject:
    if len(names) > NAMES_A_SENTENCE:
        shown = NAMES_A_SENTENCE - 1
        names = [*names[:shown], f"{len(names) - shown:,} others"]
    if len(names) == 1:
        return Subject(names[0])
    return Subject(f"{', '.join(names[:-1])} and {names[-1]}", is_several=True)


def _sentence(event: e.Event, who: Subject, money: Money) -> str:
    words = (
        _about_people(event, who, money) or _about_dice(event, who) or _about_table(event, money)
    )
    words = words or night_wording.sentence(event, who, money)
    if not words:
        raise TypeError(f"There are no words for {event!r}.")
    return words


def _about_people(event: e.Event, who: Subject, money: Money) -> str | None:
    whom = "you" if who.is_viewer else who.words
    match event:
        case e.SatDown():
            return f"{who.words} sat down."
        case e.Left():
            return _leaving(event, who)
        case e.ClosedOut():
            return "Your bets are settled."
        case e.LetBack():
            return f"{who.words} may sit down again."
        case e.Renamed(was):
            return "Your nickname has changed." if who.is_viewer else f"{was} is now {who.words}."
        case e.WentAway():
            return f"{who.verb('is', 'are')} away."
        case e.CameBack():
            return f"{who.verb('is', 'are')} back."
        case e.SatOut():
            return f"{who.verb('is', 'are')} sitting out."
        case e.Rejoined():
            return f"{who.verb('is', 'are')} playing again."
        case e.Muted(on, by):
            return f"{by.capitalize()} {'muted' if on else 'unmuted'} {whom}."
        case e.Refilled(cents):
            return f"{who.words} took a refill of {money(cents)}."
        case e.Granted(cents, by) if cents > 0:
            return f"{by.capitalize()} gave {whom} {money(cents)}."
        case e.Granted(cents, by):
            return f"{by.capitalize()} took {money(-cents)} from {whom}."
    return None


def _leaving(event: e.Left, who: Subject) -> str:
    their = "your" if who.is_viewer else "their"
    if event.why == "suspended" and who.is_viewer:  # the others needn't know
        return "You have been suspended from this casino."
    if event.why in ("removed", "suspended"):
        return f"{event.by.capitalize()} removed {'you' if who.is_viewer else who.words}."
    return {
        "chose": "You left your seat, and are watching." if who.is_viewer else f"{who.words} left.",
        "timed_out": f"{who.verb('was', 'were')} away too long, and lost {their} seat.",
        "made_room": f"{who.words} stood up to make room.",
        "finished": f"{who.verb('has', 'have')} finished playing.",
    }[event.why]


def _about_dice(event: e.Event, who: Subject) -> str | None:
    match event:
        case e.TookTooLong() if who.is_viewer:
            return "You took too long to throw, and are sitting out until your next tap."
        case e.TookTooLong():
            return f"{who.words} took too long."
        case e.PassedDice():
            return f"{who.words} passed the dice."
        case e.KeptDice():
            return f"Nobody else can take the dice. {who.verb('keeps', 'keep')} them."
        case e.GotDice():
            return f"{who.verb('has', 'have')} the dice." if who.words else "Nobody has the dice."
        case e.HouseThrew():
            return "The house threw, to decide the bets that can't come down."
        case e.PaceSet(0):
            return "The house has stopped throwing."
        case e.PaceSet(seconds):
            return f"The house throws every {seconds} s."
        case e.Resting(True):
            return "The table is resting. Tap to wake it."
        case e.Resting():
            return "The table woke up."
        case e.DiceSet(0):
            return "The dice are random again."
        case e.DiceSet(1):
            return "The next throw is set, not random."
        case e.DiceSet(throws):
            return f"The next {throws} throws are set, not random."
    return None


def _about_table(event: e.Event, money: Money) -> str | None:
    match event:
        case e.StatusChanged("closed"):
            return "The table has closed."
        case e.StatusChanged(status, by):
            did = {
                "open": "resumed play",
                "paused": "paused play",
                "closing": "is closing the table",
            }
            return f"{by.capitalize()} {did[status]}."
        case e.Switched("locked", on, by):
            return f"{by.capitalize()} {'locked' if on else 'unlocked'} the table."
        case e.Switched("chat", on, by):
            return f"{by.capitalize()} switched chat {'on' if on else 'off'}."
        case e.ChatRemoved(count):
            return f"The house removed {'a message' if count == 1 else f'{count} messages'}."
        case e.BetsReturned():
            return "Standing bets were returned."
        case e.TableRenamed(name):
            return f"This table is now called {name}."
        case e.FreshStart(cents):
            return f"A fresh start: everyone has {money(cents)}."
        case e.LimitsChanged(summary):
            return f"New limits: {summary}."
        case e.SettingChanged("seats", seats):
            return f"Seats: {seats}."
        case e.SettingChanged("betting_seconds", seconds):
            return f"Betting stays open for {seconds} s."
        case e.SettingChanged("shooter_seconds", seconds):
            return f"The shooter has {f'{seconds} s' if seconds else 'unlimited time'} to throw."
        case e.RulesAnnounced(summary):
            return f"After the next seven-out: {summary}."
        case e.RulesKept():
            return "The house rules will stay as they are."
        case e.RulesAdopted(summary):
            return f"New house rules: {summary}."
    return None
