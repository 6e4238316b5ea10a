"""Plays a scenario through the engine, and tells what happened."""

import json
from collections.abc import Iterator
from typing import Any

from crapsgame.engine import Bet, CrapsGame, CrapsTable, InvalidBet, Outcome, Throw
from crapsgame.engine.money import dollars
from crapsgame.engine.narration import explain, stick_call
from crapsgame.engine.state import event_of
from crapsgame.engine.words import listed, printable

from .scenarios import BetStep, CallStep, Scenario, ScenarioStep, ThrowStep

_CALLS = {True: "on", False: "off", None: "back to the house's default"}


class Replay:
    """One scenario, played to its end. `report` is the entry that `--json` prints."""

    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario
        self._table = CrapsTable(CrapsGame(scenario.rules), scenario.limits)
        self._table.seat(None, scenario.bankroll, stay_up=scenario.stay_up)
        self._told: list[list[str]] = []
        bankrolls, refused = [], []
        for index, step in enumerate(scenario.steps):
            try:
                self._told.append(self._take(step))
            except InvalidBet as refusal:
                self._told.append([f"Refused ({refusal.code}): {refusal}"])
                refused.append({"step": index, "code": refusal.code})
            bankrolls.append(self._bankroll())
        self.report: dict[str, Any] = {
            "name": scenario.name,
            "bankroll": self._bankroll(),
            "point": self._table.game.point,
            "bets": {bet.outcome.spot: bet.amount for bet in self._table},
            "bankrolls": bankrolls,
            "refused": refused,
        }

    def differences(self) -> list[str]:
        """A sentence for each key of the scenario's `expect` that came out otherwise."""
        return [
            f"{printable(self._scenario.name)}: expected {key} to be {json.dumps(expected)}, "
            f"but it is {json.dumps(self.report[key])}."
            for key, expected in self._scenario.expect.items()
            if expected != self.report[key]
        ]

    def story(self) -> Iterator[str]:
        """The hand in words: a numbered line a step, and under it what the step did."""
        before = self._scenario.bankroll
        yield printable(self._scenario.name)
        yield f"      You start with {dollars(before)}."
        for index, (first, *rest) in enumerate(self._told):
            yield f"{index:>4}  {first}"
            yield from (f"        {line}" for line in rest)
            after = self.report["bankrolls"][index]
            if rest and after != before:
                yield f"        You have {dollars(after)}."
            before = after
        standing = [f"{dollars(bet.amount)} on {bet.outcome}" for bet in self._table]
        bets = f", and {listed(standing, 'and')}" if standing else " and no bets"
        point = self.report["point"] or "off"
        yield f"      You end with {dollars(before)}{bets}. The point is {point}."

    def _bankroll(self) -> int:
        return self._table.bankroll() or 0

    def _take(self, step: ScenarioStep) -> list[str]:
        table = self._table
        if isinstance(step, ThrowStep):
            throw = Throw(*step.dice)
            call = stick_call(throw, event_of(table.game.rules, table.game.point, throw.total))
            results = [explain(result) for result in table.throw(throw) if result.touched]
            return [f"Throw {throw.d1} and {throw.d2}. {call}", *results]
        outcome, before = Outcome.named(step.spot), self._bankroll()
        if isinstance(step, CallStep):
            table.call(outcome, step.working)
            return [f"Call {outcome} {_CALLS[step.working]}."]
        if isinstance(step, BetStep):
            table.place_bet(Bet(step.cents, outcome))
            commission = before - self._bankroll() - step.cents
            charge = f", and pay {dollars(commission)} commission" if commission else ""
            return [f"Bet {dollars(step.cents)} on {outcome}{charge}."]
        table.take_down(outcome, step.cents)
        part = f"{dollars(step.cents)} of " if step.cents else ""
        return [f"Take down {part}{outcome}, and get {dollars(self._bankroll() - before)} back."]
