"""A strategy read back in words, so that its author can see that it says what was meant."""

from crapsgame.engine.words import listed

from .schema import BetRule, Strategy

_MOVES = {
    "next": "go to the next step",
    "back": "go back a step",
    "back_two": "go back two steps",
    "restart": "start again",
    "stay": "stay on the same step",
}
_OTHERWISE = {
    "take_down": "At other times take it down.",
    "call_off": "At other times call it off.",
}


def explain(strategy: Strategy) -> list[str]:
    """A paragraph for each bet, then one for the rest."""
    rest = []
    if strategy.winners_stay_up:
        rest.append("Leave winning bets up.")
    stops = {"down": strategy.stop_at_loss, "up": strategy.stop_at_win}
    if when := [f"{_units(units)} {way}" for way, units in stops.items() if units]:
        rest.append(f"Stop when {listed(when)}.")
    return [" ".join(said) for said in (*map(_about, strategy.bets), rest) if said]


def _about(rule: BetRule) -> list[str]:
    spots = listed(rule.outcomes, "and")
    where = f"on each of {spots}" if len(rule.spots) > 1 else f"on {spots}"
    size = "chips " if rule.cancellation else f"{_units(rule.units[0])} "
    conditions = _conditions(rule)
    said = [f"Put {size}{where}{f' when {conditions}' if conditions else ''}."]
    if conditions and rule.otherwise in _OTHERWISE:
        said.append(_OTHERWISE[rule.otherwise])
    said += _progression(rule)
    if rule.on_come_out:
        said.append(f"Call it {rule.on_come_out} for the come-out.")
    if rule.odds:
        said.append(f"Back it with {'full' if rule.odds == 'max' else f'{rule.odds}×'} odds.")
    if rule.odds_on_come_out:
        said.append(f"Call the odds {rule.odds_on_come_out} for the come-out.")
    return said


def _conditions(rule: BetRule) -> str:
    point, said = rule.when_point, []
    if rule.when_new_shooter:
        said.append("a new shooter is about to throw")
    if point:
        said.append(f"the point is {listed(point) if isinstance(point, tuple) else point}")
    if rule.skip_point:
        said.append("its own number isn't the point")
    if rule.when_come_bets_at_least:
        said.append(f"you have at least {_come_bets(rule.when_come_bets_at_least)}")
    if rule.when_come_bets_under:
        said.append(f"you have fewer than {_come_bets(rule.when_come_bets_under)}")
    return listed(said, "and") if said else ""


def _progression(rule: BetRule) -> list[str]:
    if rule.cancellation:
        said = [
            f"Write down {_numbers(rule.cancellation)}, and stake as many units as the two ends "
            "add up to. A win crosses them out; a loss adds their sum to the end."
        ]
    elif len(rule.units) > 1:
        said = [
            f"The steps are {_numbers(rule.units)} units. After a win {_MOVES[rule.after_win]}; "
            f"after a loss {_MOVES[rule.after_loss]}."
        ]
        if rule.after_last == "restart":
            said.append("After the last step start again.")
        if 0 in rule.units:
            said.append("At 0 the bet comes down until the next shooter.")
    else:
        return []
    return [*said, "Start again with each shooter."] if rule.restart_with_shooter else said


def _number(units: float) -> str:
    return f"{units:.2f}".rstrip("0").rstrip(".")


def _numbers(units: tuple[float, ...]) -> str:
    return ", ".join(map(_number, units))


def _units(units: float) -> str:
    return f"{_number(units)} unit{'' if units == 1 else 's'}"


def _come_bets(count: int) -> str:
    return f"{count} come or don't come bet{'' if count == 1 else 's'} on the numbers"
