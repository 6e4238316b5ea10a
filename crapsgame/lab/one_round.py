"""The classic exercise: one round on the pass line."""

import random

from crapsgame.engine import CrapsGame, Outcome, Throw, Verdict

PASS_LINE = Outcome.named("pass")


def craps() -> int:
    """Play one pass-line round with `random.randint(1, 6)` for each die: 1 wins, 0 loses."""
    game = CrapsGame()
    while True:
        throw = Throw(random.randint(1, 6), random.randint(1, 6))
        verdict = game.decide(PASS_LINE, throw).verdict
        if verdict is not Verdict.UNDECIDED:
            return int(verdict is Verdict.WON)
        game.advance(throw)
