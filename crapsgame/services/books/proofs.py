"""Publishing and checking the proofs of a table's throws."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from typing_extensions import TypedDict

from crapsgame.engine.state import Event
from crapsgame.models import Checkpoint, Table, TableChange, TableKind, Throw

from ..store.transactions import one_moment, writing
from . import fair_dice

_REPLACED = "commitment"


class Proof(TypedDict):
    commitment: str
    secret: str
    seed: str


class PastThrow(TypedDict):
    """A throw as frames and the downloaded proofs show it."""

    roll: int
    dice: tuple[int, int]
    event: Event
    hand: int
    thrower: str
    source: Throw.Source
    proof: Proof | None


def summary(throw: Throw, thrower: str | None) -> PastThrow:
    proof: Proof = {"commitment": throw.commitment, "secret": throw.secret, "seed": throw.seed}
    return {
        "roll": throw.roll,
        "dice": (throw.die_1, throw.die_2),
        "event": Event(throw.event),
        "hand": throw.hand,
        "thrower": thrower or "The house",
        "source": Throw.Source(throw.source),
        "proof": proof if throw.secret else None,
    }


def latest(table_id: int, count: int, before: int) -> list[Throw]:
    """The throws just before roll `before`, oldest first."""
    throws = Throw.objects.filter(table_id=table_id, roll__gte=before - count, roll__lt=before)
    return list(throws.select_related("thrower").order_by("roll"))


def summaries(throws: list[Throw]) -> list[PastThrow]:
    return [summary(throw, throw.thrower.name if throw.thrower else None) for throw in throws]


def replace_commitments() -> None:
    """After a restore: the restored secrets may have been revealed since the backup was made."""
    with writing():
        for table in Table.objects.select_for_update():
            old, table.secret = table.commitment, fair_dice.new_secret()
            table.commitment = fair_dice.commitment_to(table.secret)
            table.seq += 1
            table.save(update_fields=["secret", "commitment", "seq"])
            TableChange.objects.create(
                table=table,
                by="a restore from backup",
                roll=table.roll,
                key=_REPLACED,
                old=old,
                new=table.commitment,
            )


class Verified(NamedTuple):
    """The counts take in the `folded` throws, each of which was checked before it went."""

    problems: list[str]
    proven: int
    scripted: int
    real: int
    folded: int


def verify(table: Table) -> Verified:
    """The table's throws, up to the roll that this row shows."""
    with one_moment():
        checkpoint = Checkpoint.of(table)
        chain, throws = Chain(table, checkpoint), table.throws.filter(roll__lt=table.roll)
        found = [*chain.problems(throws.order_by("roll").iterator()), *chain.problems_at_end()]
        scripted = checkpoint.scripted + throws.filter(source=Throw.Source.SCRIPTED).count()
        real = checkpoint.real + throws.filter(source=Throw.Source.REAL).count()
    proven = table.roll - 1 - scripted - real
    return Verified(found, proven, scripted, real, checkpoint.first_roll - 1)


def problems(table: Table) -> Iterator[str]:
    return iter(verify(table).problems)


class Chain:
    """Each throw publishes the commitment that the next must use."""

    def __init__(self, table: Table, checkpoint: Checkpoint) -> None:
        changes = table.changes.filter(key=_REPLACED).values_list("roll", "old", "new")
        self._replaced = {(roll, old): new for roll, old, new in changes}
        self._table = table
        self._promise, self._due = checkpoint.commitment or None, checkpoint.first_roll

    def problems(self, throws: Iterable[Throw]) -> Iterator[str]:
        for throw in throws:
            if throw.roll != self._due:
                yield f"Throw {self._due} is missing."
            elif not self._keeps(throw.commitment):
                yield f"Throw {throw.roll} doesn't use the commitment that was published for it."
            if fault := _fault(self._table, throw):
                yield f"Throw {throw.roll}: {fault}."
            self._promise, self._due = throw.next_commitment, throw.roll + 1

    def problems_at_end(self) -> Iterator[str]:
        if self._due != self._table.roll:
            yield f"Throw {self._due} is missing."
        elif not self._keeps(self._table.commitment):
            yield "The coming throw's commitment is not the one that was published."

    def _keeps(self, commitment: str) -> bool:
        promise, steps = self._promise, dict(self._replaced)
        while promise not in (None, commitment) and (self._due, promise) in steps:
            promise = steps.pop((self._due, promise))
        return promise in (None, commitment)


def _fault(table: Table, throw: Throw) -> str | None:
    if throw.source == Throw.Source.SCRIPTED:
        return None if table.is_for_learning else "it is scripted, at a table that can't be"
    if throw.source == Throw.Source.REAL:
        return None if table.kind == TableKind.PRIVATE else "real dice are for private tables alone"
    try:
        if fair_dice.commitment_to(throw.secret) != throw.commitment:
            return "its secret doesn't match its commitment"
    except ValueError:
        return "its secret is not hexadecimal"
    dice = fair_dice.dice(throw.secret, table.code, throw.roll, throw.seed)
    if (dice.d1, dice.d2) != (throw.die_1, throw.die_2):
        return f"it shows {throw.die_1}-{throw.die_2}, but its proof gives {dice.d1}-{dice.d2}"
    return None
