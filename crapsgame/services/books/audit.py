"""Proving that the books balance, from the stored rows alone."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from django.db.models import F, Sum

from crapsgame.engine.money import dollars
from crapsgame.engine.spots import OUTCOMES
from crapsgame.models import Account, Bankroll, OpenBet, Opening, PlayerResult, Table, Transfer

from ..store.transactions import one_moment
from . import replay


class Report(NamedTuple):
    problems: list[str]
    bankrolls: int
    tables: int
    transfers: int
    issued_cents: int
    held_cents: int
    on_felt_cents: int
    house_cents: int
    # How many of the transfers are in opening balances.
    folded: int


def audit(*, replaying: bool = False) -> Report:
    """Check one moment of a casino that may be running. `replaying` also plays it all again."""
    with one_moment():
        codes = dict(Table.objects.values_list("id", "code"))
        bankrolls = {row.id: row for row in Bankroll.objects.select_related("player")}
        balances = _balances(bankrolls)
        folded = Opening.objects.aggregate(all=Sum("transfers", default=0))["all"]
        problems = [
            *_bankroll_problems(bankrolls, balances[Account.BANKROLL]),
            *_felt_problems(bankrolls, codes, balances[Account.FELT]),
            *_house_problems(codes, balances[Account.HOUSE]),
            *_orphans(),
        ]
        if replaying:
            problems += replay.problems(bankrolls, balances[Account.CAGE])
        return Report(
            problems,
            len(bankrolls),
            len(codes),
            Transfer.objects.count() + folded,
            -balances[Account.CAGE].total(),
            sum(row.cents for row in bankrolls.values()),
            balances[Account.FELT].total(),
            balances[Account.HOUSE].total(),
            folded,
        )


def _balances(bankrolls: dict[int, Bankroll]) -> dict[str, Counter[Any]]:
    """By account: a bankroll's and the cage's by bankroll, the house's by table, felt by both."""
    balances: dict[str, Counter[Any]] = {account: Counter() for account in Account.values}
    sums = Transfer.objects.values_list("bankroll", "table", "source", "target")
    moved = [*sums.annotate(total=Sum("cents")), *_openings(bankrolls)]
    for bankroll, table, source, target, cents in moved:
        keys: dict[str, Any] = {Account.FELT: (table, bankroll), Account.HOUSE: table}
        for account, signed in ((source, -cents), (target, cents)):
            balances.setdefault(account, Counter())[keys.get(account, bankroll)] += signed
    return balances


def _openings(bankrolls: dict[int, Bankroll]) -> Iterator[tuple[Any, ...]]:
    """The folded transfers, as one from the bankroll to each other account."""
    owner = _owners(bankrolls)
    accounts = (Account.FELT, Account.HOUSE, Account.CAGE)
    columns = ("table", "player", "table__scope", *(f"{account}_cents" for account in accounts))
    for table, player, scope, *gains in Opening.objects.values_list(*columns):
        for account, cents in zip(accounts, gains, strict=True):
            yield owner.get((player, scope)), table, Account.BANKROLL, account, cents


def _owners(bankrolls: dict[int, Bankroll]) -> dict[tuple[int, int], int]:
    return {(row.player_id, row.scope_id): row.id for row in bankrolls.values()}


def _bankroll_problems(bankrolls: dict[int, Bankroll], booked: Counter[Any]) -> Iterator[str]:
    for row in bankrolls.values():
        if row.cents != booked[row.id]:
            yield (
                f"Bankroll {row.id} ({row.player}) holds {dollars(row.cents)}, "
                f"but its transfers come to {dollars(booked[row.id])}."
            )


def _felt_problems(
    bankrolls: dict[int, Bankroll], codes: dict[int, str], booked: Counter[Any]
) -> Iterator[str]:
    owner = _owners(bankrolls)
    standing: Counter[Any] = Counter()
    sums = OpenBet.objects.values_list("table", "table__scope", "player")
    for table, scope, player, cents in sums.annotate(
        total=Sum(F("stake_cents") + F("commission_cents"))
    ):
        standing[table, owner.get((player, scope))] += cents
    for key in sorted(standing.keys() | booked.keys(), key=str):
        if standing[key] != booked[key]:
            table, bankroll = key
            who = bankrolls[bankroll].player if bankroll in bankrolls else "a player with no chips"
            yield (
                f"Table {codes.get(table)}: the open bets of {who} come to "
                f"{dollars(standing[key])}, but the ledger has {dollars(booked[key])} on the felt."
            )


def _house_problems(codes: dict[int, str], booked: Counter[Any]) -> Iterator[str]:
    results: Counter[int] = Counter()
    for rows in (PlayerResult.objects, Opening.objects):
        results.update(dict(rows.values_list("table").annotate(total=Sum("net_cents"))))
    for table, running_total in Table.objects.values_list("id", "net_cents"):
        for what, net in (("results", results[table]), ("running totals", running_total)):
            if -net != booked[table]:
                yield (
                    f"Table {codes[table]}: by its {what} the house has won {dollars(-net)}, "
                    f"but by the ledger {dollars(booked[table])}."
                )


def _orphans() -> Iterator[str]:
    bets = set(OpenBet.objects.values_list("table__code", "table__status", "player", "spot"))
    for code, status, player, spot in sorted(bets):
        outcome, bet = OUTCOMES.get(spot), f"Table {code}: player {player}'s bet on {spot}"
        if outcome is None:
            yield f"{bet} is on no spot of the game."
        elif status == Table.Status.CLOSED:
            yield f"{bet} stands although the table has closed."
        elif outcome.flat and (code, status, player, outcome.flat) not in bets:
            yield f"{bet} has no flat bet."
