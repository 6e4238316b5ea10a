"""One player's record with one set of chips: what the odds predicted, and what was luck."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import F, Max, Min, OuterRef, Q, QuerySet, Subquery, Sum
from django.db.models.functions import Coalesce
from pydantic import TypeAdapter

from crapsgame.models import (
    Checkpoint,
    Player,
    PlayerResult,
    SavedTally,
    Table,
    TableKind,
    Throw,
    Total,
)

from ..lobby.questions import HOSTED_KINDS
from ..store.transactions import one_moment, writing

CHART_POINTS = 240
MOST_PLACES = 50
# A tally is saved once it would otherwise have to read this many results each time.
RESULTS_UNSAVED = 200
_ROWS_A_QUERY = 1_000


class Point(NamedTuple):
    """How things stood after some number of results. The last two leave out set dice."""

    results: int
    worth_cents: int
    net_cents: int
    predicted_cents: float


_NO_RESULTS = Point(0, 0, 0, 0.0)


@dataclass
class Tally:
    """Predicted, luck and set dice add up to the result, to the cent.

    A throw whose dice were set was neither likely nor lucky, so what it decided is kept apart.
    """

    last_id: int = 0
    staked_cents: int = 0
    set_cents: int = 0
    now: Point = _NO_RESULTS
    # Every `stride`-th point. The stride doubles as they grow, so a long history stays small.
    samples: list[Point] = field(default_factory=list)
    stride: int = 1

    @property
    def net_cents(self) -> int:
        return self.now.net_cents + self.set_cents

    @property
    def predicted_cents(self) -> int:
        return round(self.now.predicted_cents)

    @property
    def luck_cents(self) -> int:
        return self.now.net_cents - self.predicted_cents

    @property
    def points(self) -> list[Point]:
        return [*self.samples, self.now] if self.now.results % self.stride else self.samples

    def add(self, staked: int, net: int, expected: float, worth: int, source: str | None) -> None:
        if not self.samples:
            self.samples.append(Point(0, worth - net, 0, 0.0))
        if source == Throw.Source.SCRIPTED:
            self.set_cents += net
            staked, net, expected = 0, 0, 0.0
        self.staked_cents += staked
        results, _, net_so_far, predicted_so_far = self.now
        self.now = Point(results + 1, worth, net_so_far + net, predicted_so_far + expected)
        if self.now.results % self.stride == 0:
            self.samples.append(self.now._replace(predicted_cents=float(self.predicted_cents)))
            if len(self.samples) > CHART_POINTS:
                self.samples, self.stride = self.samples[::2], self.stride * 2


_STORED = TypeAdapter(Tally)


class Folded(NamedTuple):
    """What the results that are no longer listed came to."""

    results: int
    until: datetime
    net_cents: int
    set_cents: int
    predicted_cents: float


@dataclass(frozen=True)
class History:
    """At one table, or with None at all the house's tables, which share their chips.

    A result is stored under its bankroll's lock, so those of one history commit in order of id.
    """

    player: Player
    table: Table | None

    @property
    def results(self) -> QuerySet[PlayerResult]:
        own = PlayerResult.objects.filter(player=self.player)
        # The sum keeps the database off the table's index, which has everyone else's results too.
        tables = [self.table.id] if self.table else self._totals.values("table")
        return own.alias(place=F("table") + 0).filter(place__in=tables)

    def dice_were_set(self) -> bool:
        """Even a set throw that decided nothing may have chosen the point."""
        if self.table is None or not self.table.is_for_learning:
            return False
        kept = self.table.throws.filter(source=Throw.Source.SCRIPTED)
        return kept.exists() or Checkpoint.of(self.table).scripted > 0

    def folded(self) -> Folded | None:
        openings = self.player.openings.filter(self._here, results__gt=0)
        checkpoints = Checkpoint.objects.filter(table__in=openings.values("table"))
        sums = openings.aggregate(*(Sum(name) for name in Folded._fields if name != "until"))
        results, *cents = sums.values()
        if not results:
            return None
        return Folded(results, checkpoints.aggregate(last=Max("until"))["last"], *cents)

    def folded_and_first(self, batches: Iterator[list[Any]]) -> tuple[Folded | None, list[Any]]:
        """At one moment, so that each result is either folded or in the batches."""
        with one_moment():
            return self.folded(), next(batches, [])

    def tally(self) -> Tally:
        """The saved one, with the results since."""
        with one_moment():  # or results could be folded between the two
            tally = self._saved_tally()
            saved = tally.now.results
            while self._add_some(tally):
                pass
        if tally.now.results - saved >= RESULTS_UNSAVED:
            self._save(tally)
        return tally

    def catch_up(self) -> Iterator[None]:
        """Bring the saved tally up to date, in short steps."""
        more = True
        while more:
            with one_moment():
                tally = self._saved_tally()
                more = self._add_some(tally)
            self._save(tally)
            yield

    def before(self, result_id: int | None, most: int) -> list[PlayerResult]:
        """Newest first. Paging by id costs the same however far back the page is."""
        return list(_in_full(self._between(0, result_id)).order_by("-id")[:most])

    def after(self, result_id: int, most: int) -> list[PlayerResult]:
        """Oldest first."""
        return list(_in_full(self._between(result_id, None)).order_by("id")[:most])

    @property
    def _here(self) -> Q:
        return Q(table=self.table) if self.table else Q(table__kind=TableKind.HOUSE)

    @property
    def _totals(self) -> QuerySet[Total]:
        return self.player.totals.filter(self._here)

    def _between(self, after: int, before: int | None) -> QuerySet[PlayerResult]:
        """Within the ids that this history spans, so that play elsewhere since isn't read."""
        first, last = self._totals.aggregate(Min("first_id"), Max("last_id")).values()
        if first is None:
            return self.results.none()
        last = last if before is None else min(last, before - 1)
        return self.results.filter(id__range=(max(first, after + 1), last))

    def _add_some(self, tally: Tally) -> bool:
        """Says whether there may be more."""
        columns = ("staked_cents", "net_cents", "expected_cents", "worth_cents", "throw__source")
        rows = self._between(tally.last_id, None).order_by("id").values_list("id", *columns)
        batch = list(rows[:_ROWS_A_QUERY])
        for row in batch:
            tally.add(*row[1:])
            tally.last_id = row[0]
        return len(batch) == _ROWS_A_QUERY

    def _saved_tally(self) -> Tally:
        saved = SavedTally.objects.filter(player=self.player, table=self.table).first()
        return _STORED.validate_json(saved.data) if saved else Tally()

    def _save(self, tally: Tally) -> None:
        """Never over a later one, which may hold results that have since been folded."""
        data = _STORED.dump_json(tally).decode()
        values = {"results": tally.now.results, "last_id": tally.last_id, "data": data}
        with writing():
            saved, _ = SavedTally.objects.get_or_create(
                values, player=self.player, table=self.table
            )
            SavedTally.objects.filter(id=saved.id, last_id__lt=tally.last_id).update(**values)


def _in_full(results: QuerySet[PlayerResult]) -> QuerySet[PlayerResult]:
    return results.select_related("table", "throw").only(
        *("bets", "net_cents", "worth_cents", "at", "table__name", "table__code"),
        *("throw__roll", "throw__die_1", "throw__die_2", "throw__source"),
    )


def showing(player: Player, table: Table) -> list[History]:
    """The histories that show the player's results at this table."""
    together = [History(player, None)] if table.kind == TableKind.HOUSE else []
    return [*together, History(player, table)]


def save_tallies() -> Iterator[None]:
    """Catch up with play, so that no first visit to My history has far to read."""
    saved = SavedTally.objects.filter(player=OuterRef("player"), table=OuterRef("table"))
    unsaved = F("results") - Coalesce(Subquery(saved.values("results")), 0)
    long = Total.objects.filter(results__gte=RESULTS_UNSAVED)
    behind = long.alias(unsaved=unsaved).filter(unsaved__gte=RESULTS_UNSAVED)
    for total_id in list(behind.values_list("id", flat=True)):
        total = Total.objects.select_related("player", "table").get(id=total_id)
        for history in showing(total.player, total.table):
            yield from history.catch_up()


def latest(player: Player) -> History:
    """With the chips that the player used last."""
    last = player.totals.select_related("table").order_by("-last_id").first()
    return History(player, last.table if last and last.table.kind != TableKind.HOUSE else None)


def own_chip_tables(player: Player) -> list[Table]:
    """The tables with chips of their own at which the player has sat, newest first."""
    held = Table.objects.filter(kind__in=HOSTED_KINDS, scope__bankrolls__player=player)
    return list(held.order_by("-id")[:MOST_PLACES])
