"""The ledger, the throws and the bets. They can be read here, and that is all."""

from collections.abc import Sequence
from typing import Any

from django.contrib import admin
from django.utils.html import format_html_join

from crapsgame.engine.spots import OUTCOMES
from crapsgame.models import Account, OpenBet, PlayerResult, Throw, Transfer

from .casino_site import site
from .paging import HistoryAdmin
from .showing import Column, amount, money, player_link, prose, signed, table_link, when

_ACCOUNTS = {Account.FELT.value: "table", Account.HOUSE.value: "house"}


@admin.register(Transfer, site=site)
class LedgerAdmin(HistoryAdmin[Transfer]):
    heading = "Ledger"
    explanation = (
        "Every movement of chips, newest first. The cage issues chips; the house wins and loses "
        "them. To read one player's ledger, find them under Players."
    )
    columns = (
        *(Column("When"), Column("Player"), Column("Reason"), amount("Amount")),
        *(Column("From and to"), Column("Table"), amount("Throw"), prose("Note")),
    )
    related = ("bankroll__player", "bankroll__scope", "table")
    narrowed_by = ("bankroll", "table")
    when_folded = "Its transfers are in opening balances, except starting chips and grants."
    views = (
        ("Granted or taken", "reason", Transfer.Reason.GRANT.value),
        ("Refills", "reason", Transfer.Reason.REFILL.value),
    )

    def cells(self, rows: list[Transfer]) -> list[Sequence[object]]:
        return [
            (
                when(row.at),
                player_link(row.bankroll.player),
                row.get_reason_display().capitalize(),
                money(row.cents, row.bankroll.scope.in_points),
                " → ".join(_ACCOUNTS.get(each, each) for each in (row.source, row.target)),
                table_link(row.table),
                row.roll or "",
                row.note,
            )
            for row in rows
        ]


@admin.register(Throw, site=site)
class ThrowAdmin(HistoryAdmin[Throw]):
    heading = "Throws"
    explanation = "Every throw, newest first. A table's Verify page checks their proofs."
    columns = (
        *(Column("When"), Column("Table"), amount("Throw"), Column("Dice")),
        *(Column("Outcome"), Column("Point after"), Column("Thrown by")),
    )
    related = ("table", "thrower")
    when_folded = "Its throws were verified, and then removed."

    def cursor(self, narrowing: dict[str, Any]) -> str:
        return "roll" if narrowing else "id"

    def cells(self, rows: list[Throw]) -> list[Sequence[object]]:
        return [
            (
                when(row.at),
                table_link(row.table),
                row.roll,
                f"{row.die_1} + {row.die_2} = {row.die_1 + row.die_2}"
                + ("" if row.secret else f" ({row.source})"),
                row.event.replace("_", " ").capitalize(),
                row.point_after or "Off",
                player_link(row.thrower) if row.thrower else "The house",
            )
            for row in rows
        ]


@admin.register(PlayerResult, site=site)
class ResultAdmin(HistoryAdmin[PlayerResult]):
    heading = "Decided bets"
    explanation = "What each throw did to each player's bets, newest first."
    columns = (
        *(Column("When"), Column("Player"), Column("Table"), amount("Throw")),
        *(prose("Bets"), amount("Staked"), amount("Player's net")),
    )
    related = ("table", "player", "throw")
    when_folded = "Its bets still count in standings and in each player's totals."
    narrowed_by = ("player", "table")

    def cells(self, rows: list[PlayerResult]) -> list[Sequence[object]]:
        return [
            (
                when(row.at),
                player_link(row.player),
                table_link(row.table),
                row.throw.roll if row.throw else "",
                format_html_join("", "<div>{}</div>", ([bet["text"]] for bet in row.bets)),
                money(row.staked_cents, row.table.in_points),
                signed(row.net_cents, row.table.in_points),
            )
            for row in rows
        ]


@admin.register(OpenBet, site=site)
class OpenBetAdmin(HistoryAdmin[OpenBet]):
    heading = "Open bets"
    explanation = "The chips that are on the tables now."
    columns = (Column("Player"), Column("Table"), Column("Bet"), amount("Stake"), Column("Called"))
    related = ("table", "player")
    narrowed_by = ("player", "table")

    def cells(self, rows: list[OpenBet]) -> list[Sequence[object]]:
        return [
            (
                player_link(row.player),
                table_link(row.table),
                OUTCOMES.get(row.spot, row.spot),
                money(row.stake_cents, row.table.in_points),
                {True: "On", False: "Off", None: ""}[row.called],
            )
            for row in rows
        ]
