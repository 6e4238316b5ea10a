"""Small builders for tests that play at an engine table, as its default player."""

from crapsgame.engine import PRESETS, Bet, CrapsGame, CrapsTable, InvalidBet, Limits, Outcome, Throw
from crapsgame.engine.settings import with_settings

BANKROLL = 100_000


def new_table(preset="casino", *, point=0, bankroll=BANKROLL, stay_up=True, **settings):
    rules, limits = with_settings(PRESETS[preset], Limits(), settings)
    table = CrapsTable(CrapsGame(rules), limits)
    table.game.point = point
    table.seat(None, bankroll, stay_up=stay_up)
    return table


def bet(table, **cents_by_spot):
    """`pass` is a keyword, so it is spelt `pass_`."""
    for spot, cents in cents_by_spot.items():
        table.place_bet(Bet(cents, Outcome.named(spot.rstrip("_"))))
    return table


def throw(table, *totals):
    """Throws each total, the easy way where there is one, and returns the last throw's results."""
    for total in totals:
        high = min(6, total - 1)
        results = table.throw(Throw(total - high, high))
    return results


def stakes(table, player=None):
    return {spot: standing.amount for spot, standing in table.bets_of(player).items()}


def refusal(action, *arguments, **keywords):
    """The code with which the action is refused, or None if it is taken."""
    try:
        action(*arguments, **keywords)
    except InvalidBet as error:
        return error.code
    return None
