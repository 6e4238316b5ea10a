"""The harness's players: they bet at random, and write down all that they are told."""

import asyncio
import json
import random
from collections import Counter, defaultdict

from tests.support.client import TRY_AGAIN, Client

_ANY_TIME = ("field", "place_6", "place_8", "place_5", "buy_4", "lay_10", "hard_8", "horn", "any_7")
_COME_OUT = ("pass", "dont_pass")
_POINT_ON = ("come", "dont_come", "pass_odds")
MISHAPS = ("none", "none", "none", "lost", "repeated", "delayed", "answer lost", "cut")


class Player(Client):
    def __init__(self, urls, code, name, seed, visitor=None):
        super().__init__(urls[0], code, visitor)
        self.urls, self.name, self.chance = urls, name, random.Random(f"{seed} {code} {name}")
        self.sent = {}
        self.outcomes = defaultdict(set)  # by id: "" for an ack, else the refusal's code
        self.refusals = Counter()
        self.dice_seen, self.commitments_seen = defaultdict(set), defaultdict(set)
        self.throw_frames = Counter()
        self.heartbeats = self.last_throw_acked = 0
        # The coming roll, and the last of its own throws acked, when it last lost its connection.
        self.when_cut = (0, 0)
        self.is_unreliable, self.mishaps = False, Counter()
        self._in_the_post, self._deaf_to, self._sendings = set(), set(), Counter()
        self.listeners.append(self._write_down)

    async def play(self, stop):
        """Plays until `stop` is set, and returns once every command has its outcome."""
        while not stop.is_set():
            await asyncio.sleep(self.chance.uniform(0.05, 0.25))
            if self.has_dice and self.chance.random() < 0.5:
                await self.shoot()
            else:
                # Two at once, so that there is something to reorder.
                count = 2 if self.is_unreliable else 1
                await asyncio.gather(*(self.submit(self.any_wager()) for _ in range(count)))

    async def shoot(self):
        await self.cover_the_line()
        return await self.submit(self.command("throw", seed=f"{self.chance.getrandbits(64):x}"))

    async def cover_the_line(self):
        if self.me["needs_line_bet"]:
            await self.submit(self.command("bet", spot="pass", cents=self._stake()))

    def any_wager(self):
        steps = [self._any_step() for _ in range(self.chance.choice((1, 1, 3)))]
        return self.command("batch", steps=steps) if steps[1:] else self.command("") | steps[0]

    async def submit(self, command, *, insist=True):
        self.sent[command["id"]] = command
        return await super().submit(command, insist=insist)

    def make_unreliable(self, on):
        """From now on its network loses, repeats and delays commands, and loses answers."""
        self.is_unreliable, self.resend_seconds = on, 0.8 if on else None

    async def settle(self):
        await asyncio.gather(*self._in_the_post)

    async def send(self, text):
        command_id = json.loads(text).get("id") if self.is_unreliable else None
        self._sendings[command_id] += 1
        # The third try gets through, or a slow server could never finish between two cuts.
        at_risk = command_id and self._sendings[command_id] < 3
        mishap = self.chance.choice(MISHAPS) if at_risk else "none"
        self.mishaps[mishap] += 1
        if mishap == "answer lost":
            self._deaf_to.add(command_id)
        if mishap in ("repeated", "delayed"):
            late = asyncio.create_task(self._send_late(text))
            self._in_the_post.add(late)
            late.add_done_callback(self._in_the_post.discard)
        if mishap not in ("lost", "delayed"):
            await super().send(text)
        if mishap == "cut":
            self.cut()

    async def receive(self, text):
        if self._deaf_to and (frame := json.loads(text)).get("id") in self._deaf_to:
            self._deaf_to.remove(frame["id"])
            self._write_down(frame)  # the checks still hold the server to it
            # A socket loses nothing without breaking.
            self.cut()
        else:
            await super().receive(text)

    async def _send_late(self, text):
        await asyncio.sleep(self.chance.uniform(0, 0.6))
        await super().send(text)

    def _any_step(self):
        standing = sorted(self.me["bets"].keys() - set(self.me["contract"]))
        if standing and self.chance.random() < 0.3:
            spot = self.chance.choice(standing)
            cents = self.chance.randint(1, self.me["bets"][spot])
            return {"type": "take_down", "spot": spot, "cents": cents}
        spot = self.chance.choice(_ANY_TIME + (_POINT_ON if self.point else _COME_OUT))
        return {"type": "bet", "spot": spot, "cents": self._stake()}

    def _stake(self):
        """Odd amounts, so that one slip is unlikely to hide another."""
        return self.chance.randint(11, 199)

    def _write_down(self, frame):
        kind = frame["type"]
        if kind == "snapshot" and not self.is_open:
            self.when_cut = self.roll, self.last_throw_acked
        if kind in ("ack", "refused"):
            code, command = frame.get("code", ""), self.sent.get(frame["id"], {})
            self.refusals[code] += 1
            if code not in TRY_AGAIN:
                self.outcomes[frame["id"]].add(code)
            if not code and command.get("type") == "throw":
                self.last_throw_acked = max(self.last_throw_acked, command["roll"])
        if "table" in frame:
            self.commitments_seen[frame["roll"]].add(frame["table"]["commitment"])
        for throw in [frame] if kind == "throw" else frame.get("history", ()):
            self.dice_seen[throw["roll"]].add(tuple(throw["dice"]))
        if kind == "throw":
            self.throw_frames[frame["roll"]] += 1
        self.heartbeats += kind == "heartbeat"
