"""One session through CrapsTable. The fast path is held to this, to the cent."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, tee

from crapsgame.engine import CrapsGame, CrapsTable, Outcome, Result, Throw, Verdict
from crapsgame.engine.state import Event, event_of

from .exact import expected_cents
from .fast.dice import session_dice
from .progress import Progress, unwatched
from .setup import Setup
from .strategies import Strategy, StrategyPlayer
from .strategies.choices import cheapest_bet
from .strategies.moves import Move

_DECIDED = (Verdict.WON, Verdict.LOST, Verdict.PUSHED)
_PLAYER = "player"


@dataclass(frozen=True)
class Turn:
    """The betting before one throw, the throw, and where it left the player."""

    shooter: int  # counted from 1
    point: int
    moves: list[Move]
    bets: dict[str, int]  # as the dice leave
    off: list[str]  # those of them that aren't working
    throw: Throw
    event: Event
    results: list[Result]
    bankroll: int
    worth: int
    counts: dict[str, float]


@dataclass
class Session:
    """Money is in cents."""

    # The bankroll with the chips on the table at their price: at the start, then after each roll.
    worth: list[int]
    staked: int = 0
    expected: float = 0.0
    ruined: bool = False
    bet_on: set[Outcome] = field(default_factory=set)
    turns: list[Turn] = field(default_factory=list)  # only if it was traced
    # After the last throw: bets taken down, or those for a throw that recorded dice don't have.
    last_moves: list[Move] = field(default_factory=list)
    out_of_dice: bool = False

    @property
    def net(self) -> int:
        return self.worth[-1] - self.worth[0]

    @property
    def rolls(self) -> int:
        return len(self.worth) - 1

    @property
    def drawdown(self) -> int:
        peaks = accumulate(self.worth, max)
        return max(peak - worth for peak, worth in zip(peaks, self.worth, strict=True))


def dice_of(setup: Setup, session: int = 0) -> Iterator[Throw]:
    return session_dice(setup.seed, session) if setup.dice is None else iter(setup.dice)


def play_session(
    strategy: Strategy,
    setup: Setup,
    dice: Iterable[Throw],
    *,
    traced: bool = False,
    valued: bool = True,
) -> Session:
    """If `dice` run out before the last bets are decided, the session ends there.

    Unless it is `valued`, its expected result is not worked out, and stays at 0.
    """
    game, throws = CrapsGame(setup.rules), iter(dice)
    table, player = CrapsTable(game, setup.limits), StrategyPlayer(strategy, setup.unit_cents)
    table.seat(_PLAYER, setup.bankroll_cents, stay_up=player.stay_up)
    if cheapest_bet(strategy, setup.rules, setup.limits) is None:
        player.stop()
    session, shooters = Session([setup.bankroll_cents]), 0

    def value(outcome: Outcome, stake: int) -> float:
        return expected_cents(setup.rules, outcome, stake, game.state) if stake and valued else 0.0

    while True:
        if setup.is_over(session.rolls, shooters):
            player.stop()
        session.last_moves = []
        for move in player.moves(table, _PLAYER):
            session.last_moves.append(move)
            if move.step:
                table.apply([move.step], _PLAYER)
            if move.after != move.before:
                session.bet_on.add(move.outcome)
                session.expected += value(move.outcome, move.after) - value(
                    move.outcome, move.before
                )
        session.ruined = player.is_ruined(table, _PLAYER)
        if session.ruined or (player.stopped and not table.staked(_PLAYER)):
            return session
        bets = table.bets_of(_PLAYER)
        if (throw := next(throws, None)) is None:
            # What stands counts at its price, as if it came down.
            session.expected -= sum(value(bet.outcome, bet.amount) for bet in bets.values())
            session.out_of_dice = True
            return session
        point, event = game.point, event_of(setup.rules, game.point, throw.total)
        stakes = {spot: bet.amount for spot, bet in bets.items()}
        off = [spot for spot, bet in bets.items() if traced and not table.is_working(bet)]
        results = table.throw(throw)
        player.observe(table, throw, event, results, _PLAYER)
        player.stop_beyond(setup.stop_loss_cents, setup.stop_win_cents)
        session.worth.append(setup.bankroll_cents + player.net)
        for result in results:
            if result.verdict in _DECIDED:
                session.staked += result.stake
                if result.stays:  # staying up, it is a new bet
                    session.expected += value(result.outcome, result.stake)
        if traced:
            session.turns.append(
                Turn(
                    *(shooters + 1, point, session.last_moves, stakes, off, throw, event),
                    results=[result for result in results if result.touched],
                    bankroll=table.bankroll(_PLAYER) or 0,
                    worth=session.worth[-1],
                    counts=player.counts,
                )
            )
        shooters += event is Event.SEVEN_OUT


@dataclass(frozen=True)
class Race:
    dice: list[Throw]  # those that anyone needed, play-outs included
    sessions: list[Session]  # in the order of the strategies, without their expected results


def race(strategies: Sequence[Strategy], setup: Setup, progress: Progress = unwatched) -> Race:
    """Everyone plays one session on the same dice: the first session of `simulate`."""
    played: dict[object, Session] = {}
    dice, *copies = tee(dice_of(setup), len(strategies) + 1)
    for done, (strategy, copy) in enumerate(zip(strategies, copies, strict=True)):
        if strategy.play not in played:
            played[strategy.play] = play_session(strategy, setup, copy, valued=False)
            progress(done / len(strategies))
    longest = max((session.rolls for session in played.values()), default=0)
    return Race([next(dice) for _ in range(longest)], [played[each.play] for each in strategies])
