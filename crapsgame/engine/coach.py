"""The next step that a friendly dealer would suggest to a newcomer."""

from collections.abc import Hashable
from typing import NamedTuple

from .craps_table import CrapsTable
from .shortcuts import Shortcuts
from .spots import LINE_SPOTS, OUTCOMES
from .words import listed


class Hint(NamedTuple):
    text: str
    spot: str | None = None


def next_step(table: CrapsTable, player: Hashable = None) -> Hint:
    game, bets = table.game, table.bets_of(player)
    point, naturals = game.point, listed(game.rules.naturals)
    if not point:
        if "pass" in bets:
            loses = f"; {listed(game.rules.craps)} loses" if game.rules.craps else ""
            return Hint(f"Come-out: {naturals} wins{loses}. Any other total sets the point.")
        if "dont_pass" in bets:
            return Hint(f"Come-out: you lose on {naturals}. Once a point is set, you want a 7.")
        for spot in LINE_SPOTS:
            if game.offers(OUTCOMES[spot]):
                return Hint(f"A new round: put a chip on the {OUTCOMES[spot]}.", spot)
        return Hint("A new round: put a chip on any spot that is open.")
    aims = {
        "pass": f"You win if {point} comes again before a 7.",
        "dont_pass": f"You win if a 7 comes before {point} does.",
    }
    for odds in Shortcuts(table, player).open_odds():
        bankroll, least = table.bankroll(player), table.limits.minimum_for(odds)
        if odds.spot not in bets and (bankroll is None or bankroll >= least):
            # Many never take odds, and must still learn what their line bet is waiting for.
            if aim := aims.get(odds.spot.removesuffix("_odds")):
                return Hint(f"{aim} Add {odds} if you like: no house edge.", odds.spot)
            text = f"Add {odds} if you like: odds are the only bets with no house edge."
            return Hint(text, odds.spot)
    for spot, aim in aims.items():
        if spot in bets:
            return Hint(f"The point is {point}. {aim}")
    if bets:
        return Hint("The strip of totals shows what the next throw would do to your chips.")
    if game.is_allowed(OUTCOMES["come"]):
        return Hint("The round is under way. Come works like a pass bet that starts now.", "come")
    return Hint(f"The round is under way. A new one starts after {point} or a 7 is thrown.")
