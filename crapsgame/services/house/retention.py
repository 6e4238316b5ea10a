"""Which history is old enough to fold, and no longer needed. `books/folding.py` folds it."""

import logging
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from itertools import takewhile
from typing import Any, get_args

from django.db.models import Exists, Max, OuterRef, Q, QuerySet

from crapsgame.models import Casino, Checkpoint, LessonRun, Player, SavedTally, Table, TableKind

from ..books import folding
from ..books.folding import Last
from ..people import history
from ..store import clock, sql
from ..store.errors import BooksError
from ..store.transactions import writing
from ..table import catch_up, commands, event_log, events
from . import believed_date

logger = logging.getLogger(__name__)

# The shortest outlasts a refusal, and the wait before an idle guest is forgotten.
KEPT_FOR = {30: "30 days", 90: "3 months", 180: "6 months", 365: "1 year", 730: "2 years"}
ROWS_AT_ONCE = 300
# No roll guards these, and the host needs no seat, so only their ids keep a resend from acting.
HOST_COMMANDS = frozenset(
    name
    for command in commands.HostCommand.__subclasses__()
    for name in get_args(command.model_fields["type"].annotation)
)

Steps = Iterator[None]


def cutoff(days: int) -> datetime:
    return clock.date() - timedelta(days=days)


def fold_old_history() -> Steps:
    """It stops as soon as the setting changes."""
    days = Casino.current().history_days
    if days is not None:
        for _ in fold_before(believed_date.now() - timedelta(days=days)):
            yield
            if Casino.current().history_days != days:
                return


def fold_before(moment: datetime) -> Steps:
    for table_id in list(tables_to_fold(moment).values_list("id", flat=True)):
        table = Table.objects.get(id=table_id)
        try:
            yield from _Folding(table, moment).steps()
        except BooksError as fault:
            logger.error("Table %s is not being folded. Run `craps audit`. %s", table.id, fault)
        yield


def tables_to_fold(moment: datetime) -> QuerySet[Table]:
    """A class reads its table's results for as long as the class exists."""
    in_a_class = LessonRun.objects.filter(table=OuterRef("id"))
    finished = Checkpoint.objects.filter(table=OuterRef("id"), finished=True)
    may_be_old = Q(created_at__lt=moment) | Q(created_at__gt=clock.date())
    return Table.objects.filter(~Exists(in_a_class), ~Exists(finished), may_be_old)


class _Folding:
    """What a table needs only ever moves on, so what was safe to fold at the start stays so."""

    def __init__(self, table: Table, moment: datetime) -> None:
        self.table, self.moment = table, moment
        self.is_closed = table.status == Table.Status.CLOSED
        self.in_night = (
            table.kind == TableKind.PRIVATE
            and table.night_phase != Table.NightPhase.OVER
            and not self.is_closed
        )
        self.left_some = not self.is_closed

    def steps(self) -> Steps:
        table, kept_roll = self.table, self.table.roll
        if not self.is_closed:
            # A snapshot shows the last throws, and a night's recap is written from all of its own.
            kept_roll -= catch_up.THROWS_SHOWN
            kept_roll = min(kept_roll, table.night_roll) if self.in_night else kept_roll
            # Their bets were made after the throw before them.
            kept = table.throws.filter(roll=kept_roll - 1).first()
            if kept is None or kept.at > self._latest_possible:
                return
            self.moment = min(self.moment, kept.at)
        yield from self._drop(self._events(), "number")
        yield from self._results(kept_roll)
        while last := self._next(table.transfers.filter(id__gt=self._done.transfer_id)):
            folding.transfers(table, last)
            yield
        while last := self._next(table.commands.filter(id__gt=self._done.command_id)):
            folding.commands(table, last, HOST_COMMANDS)
            yield
        yield from self._throws()
        if self.is_closed:
            yield from self._drop(table.commands.filter(id__lte=self._done.command_id), "id")
        if not self.left_some:
            folding.finish(table)

    @property
    def _latest_possible(self) -> datetime:
        """A row with a later time was stored while the clock was ahead."""
        return max(clock.date(), self.moment)

    @property
    def _done(self) -> Checkpoint:
        done = Checkpoint.objects.filter(table=self.table).defer("engine")
        return done.first() or Checkpoint()

    def _results(self, kept_roll: int) -> Steps:
        """Times can't be trusted to be in order, since a computer's clock can be set back."""
        table = self.table

        def is_needed(result_id: int, roll: int | None) -> bool:
            of_the_night = self.in_night and result_id > table.night_results_after
            return of_the_night or (roll is not None and roll >= kept_roll)

        while last := self._next(table.results.all(), "id", "throw__roll", unless=is_needed):
            for behind in self._tallies_behind(last.key):
                yield from behind.catch_up()
            folding.results(table, last)
            yield

    def _tallies_behind(self, result_id: int) -> list[history.History]:
        results = self.table.results.filter(id__lte=result_id)
        needed = dict(results.values_list("player").annotate(Max("id")).order_by())
        saved = SavedTally.objects.filter(player__in=list(needed))
        saved = saved.filter(table=self.table) | saved.filter(table=None)
        rows = saved.values_list("player", "table", "last_id")
        reached: dict[tuple[int, int | None], int] = {row[:2]: row[2] for row in rows}
        return [
            each
            for player_id, last_id in needed.items()
            for each in history.showing(Player(id=player_id), self.table)
            if reached.get((player_id, each.table.id if each.table else None), 0) < last_id
        ]

    def _throws(self) -> Steps:
        table = self.table
        first_result = table.results.exclude(throw=None).order_by("id").values_list("throw__roll")
        (needed,) = min([(self._done.replay_roll,), *first_result[:1]])
        while last := self._next(table.throws.all(), "roll", unless=lambda roll: roll >= needed):
            folding.throws(table, last)
            yield

    def _events(self) -> QuerySet[Any]:
        """A closed table's standings list those who were closed out."""
        at_hand = [] if self.is_closed else event_log.latest(self.table.id)
        old = self.table.log.exclude(kind=events.ClosedOut.__name__)
        return old.exclude(number__in=[entry.number for entry in at_hand])

    def _drop(self, rows: QuerySet[Any], key: str) -> Steps:
        """For rows that nothing is summed from."""
        while last := self._next(rows, key):
            ids = list(rows.filter(**{f"{key}__lte": last.key}).values_list("id", flat=True))
            with writing():
                sql.delete(rows.model, ids)
            yield

    def _next(
        self,
        rows: QuerySet[Any],
        key: str = "id",
        *more: str,
        unless: Callable[..., bool] = lambda *_: False,
    ) -> Last | None:
        """The end of the next batch: the first rows, up to one that is too young or is needed."""
        first = list(rows.order_by(key).values_list("at", key, *more)[:ROWS_AT_ONCE])
        now = self._latest_possible
        if first and first[0][0] > now:
            # They are at least as old as the next row with a possible time.
            at = rows.filter(at__lte=now).order_by(key).values_list("at", flat=True).first() or now
            first = [(at, *row[1:]) for row in takewhile(lambda row: row[0] > now, first)]
        old = list(takewhile(lambda row: row[0] < self.moment and not unless(*row[1:]), first))
        self.left_some |= len(old) < len(first)
        return Last(old[-1][1], max(row[0] for row in old)) if old else None
