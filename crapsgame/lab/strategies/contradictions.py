"""Keys that are each well formed, but can't mean anything together."""

from collections.abc import Iterator

from crapsgame.engine.kinds import CALLABLE

from .schema import COME_KINDS, LINE_KINDS, BetRule, Strategy
from .values import MAX_SPOTS


class Fault(Exception):
    """A cause, and the key and bet at which the reader will find its line."""

    def __init__(self, cause: str, key: str | None, bet: int | None = None) -> None:
        super().__init__(cause)
        self.cause, self.key, self.bet = cause, key, bet


def contradictions(strategy: Strategy) -> Iterator[Fault]:
    named = set()
    for index, rule in enumerate(strategy.bets):
        for outcome in rule.outcomes:
            if outcome in named:
                yield Fault(f"{outcome} is named twice. A spot belongs to one bet.", "spots", index)
            named.add(outcome)
        if len(named) > MAX_SPOTS:
            yield Fault(f"A strategy can bet on at most {MAX_SPOTS} spots.", "spots", index)
        for key, cause in _within(rule):
            yield Fault(cause, key, index)


def _within(rule: BetRule) -> Iterator[tuple[str, str]]:
    given, kinds = rule.model_fields_set, {outcome.kind for outcome in rule.outcomes}
    if rule.cancellation and "units" in given:
        yield "cancellation", "A bet has either units or a cancellation line, not both."
    for key in ("after_win", "after_loss", "after_last"):
        if key in given and len(rule.units) == 1:
            yield key, f"{key} needs steps to move between, as in units = [1, 2, 4]."
    if rule.odds and not kinds & (LINE_KINDS | COME_KINDS):
        yield "odds", "Odds go behind pass, don't pass, come and don't come bets only."
    if rule.odds_on_come_out and not (rule.odds and kinds & COME_KINDS):
        yield "odds_on_come_out", "Only the odds of a come or don't come bet stand on a come-out."
    calls = {"on_come_out": rule.on_come_out, "otherwise": rule.otherwise == "call_off"}
    for key in filter(calls.get, calls):
        for outcome in rule.outcomes:
            if outcome.kind not in CALLABLE:
                yield (
                    key,
                    f"{outcome} always works: only place, buy, lay, big and hardway bets "
                    "can be called on or off.",
                )
    if rule.skip_point and not any(outcome.number for outcome in rule.outcomes):
        yield "skip_point", "skip_point is for bets on a number, such as Place 6."
    if rule.when_new_shooter and rule.when_point not in (None, "off"):
        yield "when_new_shooter", "This bet would never be made: a new shooter has no point yet."
    if not rule.come_bets:
        yield "when_come_bets_under", "This bet would never be made: no count of come bets fits."
    if kinds <= COME_KINDS and (rule.when_new_shooter or rule.when_point == "off"):
        key = "when_new_shooter" if rule.when_new_shooter else "when_point"
        yield key, "This bet would never be made: come bets need the point to be on."
