"""A class that plays the five lessons, and notes what each phone saw for the results to match."""

import asyncio
import csv
import io
import json
import random
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from time import perf_counter

from tests.support.class_client import ClassScreen
from tests.support.client import TRY_AGAIN, Client
from tests.support.frames import stat
from tests.support.phones import Phone

LESSONS = {"1": "chance", "2": "one-table", "3": "systems", "4": "fair-dice", "5": "allowed"}
ROUNDS_EACH = THROWS_EACH = 20
THROWS_A_STEP = 2
SCRIPT = [[3, 3], [2, 4]]
# One order in this many is sent twice, as a phone does when it reconnects before the answer.
RESENT_ONE_IN = 10
_LONGEST_WAIT = 900
_FIRST_BETS = ("pass", "pass", "pass", "dont_pass", "field")
_LATER_BETS = ("field", "place_6", "place_8")
# A poll's column in the results, where that isn't its question.
_VOTE_COLUMNS = {
    "Where will we end up?": "Forecast",
    "Can a system win?": "Can a system win? (before)",
    "Vote again": "Can a system win? (after)",
    "Loaded or not?": "Vote",
}


@dataclass
class Sitting:
    """One lesson, from the teacher's opening it to its results."""

    teacher: ClassScreen
    projector: ClassScreen
    phones: Sequence[Phone]
    pause: float
    chance: random.Random = field(default_factory=lambda: random.Random(1))
    waits: list[float] = field(default_factory=list)
    refusals: list[str] = field(default_factory=list)
    # By student and column: what the results must say.
    seen: dict[str, dict[str, object]] = field(default_factory=dict)
    # What the projector showed, beside what the phones make it.
    totals: dict[str, tuple[object, object]] = field(default_factory=dict)
    _rolls: Counter[int] = field(default_factory=Counter)

    async def play(self, lesson: str) -> None:
        """The teacher presses Next whenever everyone is done. A phone's fault ends it at once."""
        teacher, place = self.teacher, None
        self.seen = {phone.frame["name"]: {} for phone in self.phones}
        await teacher.do("lesson", value=lesson)
        await teacher.do("go", value=0)
        while True:
            if place != teacher.frame["place"]:
                place = teacher.frame["place"]
                await self._everyone(lambda phone, place=place: _reach(phone, place))
                await self._take_step(teacher.frame["title"])
            if teacher.frame["next"]["order"]["type"] != "stage":
                await self._leave_step(teacher.frame["title"])
            if teacher.frame["next"]["order"]["type"] == "lesson":
                return
            await teacher.press(teacher.frame["next"])

    async def rows_that_match(self, lesson: str) -> tuple[int, int]:
        """And how many the teacher's download has."""
        teacher = self.teacher
        got = await teacher.visitor.fetch(
            teacher.urls[0], f"/c/{teacher.code}/results/{lesson}.csv"
        )
        rows = list(csv.DictReader(io.StringIO(got.body.decode("utf-8-sig"))))
        pairs = ((row, self.seen.get(row["Student"], {})) for row in rows)
        return sum(
            bool(seen) and all(row[key].lstrip("'") == str(seen[key]) for key in seen)
            for row, seen in pairs
        ), len(rows)

    async def _take_step(self, title: str) -> None:
        teacher, first = self.teacher, self.phones[0]
        if first.blocks("felt"):
            await self._bet(scripted=title == "Try it at the table")
        elif first.blocks("slider"):
            await self._everyone(self._predict)
        elif _offered(first, "vote"):
            await self._everyone(self._vote)
        elif _offered(first, "pick"):
            await self._everyone(self._pick)
        elif title == "Play 20 rounds":
            await self._everyone(self._play_rounds)
        elif title == "What fair dice do":
            throws = str(THROWS_EACH * len(self.phones))
            await teacher.do("choose", fields={"dice": "mild", "throws": throws})
        elif title == "Throw the dice":
            await self._everyone(self._throw_share)
        if teacher.frame["has_task"]:
            await teacher.until(lambda: all(each["done"] for each in teacher.frame["roster"]))
        else:  # a simulation may be running
            await teacher.until(lambda: not teacher.blocks("progress"), title, _LONGEST_WAIT)

    async def _leave_step(self, title: str) -> None:
        """Once all of it is on show."""
        projector, teacher = self.projector, self.teacher
        await projector.until(lambda: projector.frame["slide"] == teacher.frame["slide"])
        if title == "Play 20 rounds":
            rounds = "".join(str(each["Rounds in order"]) for each in self.seen.values())
            won = f"{rounds.count('W'):,} of {len(rounds):,}"
            self.totals["rounds won"] = stat(projector.frame, "Rounds won"), won
        elif title == "One sample, not a classful":
            bets = sum(each["Bets decided"] for each in self.seen.values())
            self.totals["bets decided"] = stat(projector.frame, "Bets decided"), f"{bets:,}"
        elif title == "Throw the dice":
            counts = [self._rolls[total] for total in range(2, 13)]
            self.totals["each total"] = projector.blocks("bars")[0]["values"], counts
        elif title == "The race":
            await self._everyone(self._see_the_finish)
        elif projector.blocks("puck"):
            await self._everyone(self._see_the_answer)

    async def _predict(self, phone: Phone) -> None:
        guess = self._of(phone)["Prediction (%)"] = self.chance.randrange(20, 70)
        await self._tap(phone, phone.command("predict", value=guess))

    async def _vote(self, phone: Phone) -> None:
        button = self.chance.choice(_offered(phone, "vote"))
        column = _VOTE_COLUMNS.get(phone.frame["title"], phone.frame["blocks"][0]["text"])
        self._of(phone)[column] = button["label"]
        await self._tap(phone, phone.order_of(button))

    async def _pick(self, phone: Phone) -> None:
        button = self.chance.choice(_offered(phone, "pick"))
        self._of(phone)["System"] = button["label"]
        await self._tap(phone, phone.order_of(button))

    async def _play_rounds(self, phone: Phone) -> None:
        rounds, point, throws = "", 0, 0
        while len(rounds) < ROUNDS_EACH:
            (dice,) = await self._throw(phone)
            result, point = _judge(point, sum(dice))
            rounds, throws = rounds + result, throws + 1
        self._of(phone).update({"Rounds in order": rounds, "Throws": throws})

    async def _throw_share(self, phone: Phone) -> None:
        totals = []
        while _offered(phone, "throw"):
            totals += map(sum, await self._throw(phone))
        self._rolls.update(totals)
        self._of(phone)["Throws"] = len(totals)

    async def _throw(self, phone: Phone) -> list[list[int]]:
        order = phone.order_of(_offered(phone, "throw")[0])
        await self._tap(phone, order)
        (dice,) = phone.blocks("dice")
        if int(dice["key"]) <= order["value"]:
            raise RuntimeError(f"{order} was answered before the frame that shows it")
        return dice["throws"]

    async def _see_the_finish(self, phone: Phone) -> None:
        await phone.until(lambda: phone.frame["blocks"][0].get("note") == "At the finish")
        shown = phone.frame["blocks"][0]["value"].replace("\N{MINUS SIGN}", "-")
        number = "".join(letter for letter in shown if letter in "-.0123456789")
        self._of(phone)["Race result"] = f"{Decimal(number):.2f}"

    async def _see_the_answer(self, phone: Phone) -> None:
        answer = await phone.until(lambda: phone.blocks("dice") and phone.frame["blocks"][0])
        is_right = answer["note"] == f"You said: {answer['value']}."
        self._of(phone)["Right answers"] = self._of(phone).get("Right answers", 0) + is_right

    async def _bet(self, *, scripted: bool) -> None:
        teacher = self.teacher
        tables = await asyncio.gather(*(phone.at_table() for phone in self.phones))

        async def bet(table: Client) -> None:
            await table.until(lambda: table.table["status"] == "open")
            spots = _LATER_BETS if table.point else _FIRST_BETS
            spot = spots[0] if scripted else self.chance.choice(spots)
            cents = 600 if spot.startswith("place") else 500
            await self._tap(table, table.command("bet", spot=spot, cents=cents))

        if scripted:
            await teacher.do("script", dice=SCRIPT)
        before = sum(map(_worth, tables))
        for _ in range(THROWS_A_STEP):
            await asyncio.gather(*map(bet, tables))
            roll = tables[0].roll
            await teacher.do("throw", value=roll)
            for phone, table in zip(self.phones, tables, strict=True):
                results = (await table.sees_throw(roll))["results"]
                if not scripted:
                    self._note_results(phone, results)
        if scripted:  # the pass line wins what the field loses
            hands = {json.dumps([e["dice"] for e in table.throws.values()]) for table in tables}
            self.totals["scripted dice"] = [json.dumps(SCRIPT)], sorted(hands)
            self.totals["chips"] = sum(map(_worth, tables)), before

    def _note_results(self, phone: Phone, results: list[dict]) -> None:
        decided = [each for each in results if each["verdict"] in ("won", "lost", "pushed")]
        seen, net = self._of(phone), Decimal(sum(each["net"] for each in decided)).scaleb(-2)
        seen["Bets decided"] = seen.get("Bets decided", 0) + len(decided)
        seen["Result"] = seen.get("Result", 0) + net

    async def _tap(self, screen: Client, order: dict) -> None:
        """A refusal is counted. One that is not an outcome is tried again, as a person would."""
        await asyncio.sleep(self.chance.uniform(0, 2 * self.pause))
        started = perf_counter()
        while code := (await screen.submit(order, insist=False)).get("code"):
            self.refusals.append(code)
            if code not in TRY_AGAIN:
                raise RuntimeError(f"{order} was refused: {code}")
            await asyncio.sleep(self.pause)
        self.waits.append(perf_counter() - started)
        if not self.chance.randrange(RESENT_ONE_IN):
            await screen.submit(order)

    async def _everyone(self, act: Callable[[Phone], Awaitable[None]]) -> None:
        async with asyncio.TaskGroup() as group:
            for phone in self.phones:
                group.create_task(act(phone))

    def _of(self, phone: Phone) -> dict:
        return self.seen[phone.frame["name"]]


async def _reach(phone: Phone, place: str) -> None:
    await phone.until(lambda: phone.frame["place"] == place, f"step {place}")


def _offered(phone: Phone, kind: str) -> list[dict]:
    buttons = (each for block in phone.blocks("buttons") for each in block["buttons"])
    return [each for each in buttons if each["order"]["type"] == kind]


def _worth(table: Client) -> int:
    return table.me["bankroll"] + sum(table.me["bets"].values())


def _judge(point: int, total: int) -> tuple[str, int]:
    """The pass line once more, so that the server's count has something to be checked against."""
    if point:
        return ("W", 0) if total == point else ("L", 0) if total == 7 else ("", point)
    return ("W", 0) if total in (7, 11) else ("L", 0) if total in (2, 3, 12) else ("", total)
