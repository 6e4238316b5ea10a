"""A class's screens for asyncio scripts. They send only what their last frame offers."""

import re
import secrets

from tests.support.client import Client, Visitor
from tests.support.frames import blocks_in


class ClassScreen(Client):
    """`frame` is all that the screen shows."""

    def __init__(self, url, code, visitor, screen):
        super().__init__(url, code, visitor)
        self.screen, self.frame = screen, None

    @classmethod
    async def start(cls, url):
        """Starts a class, and returns its teacher's screen."""
        visitor = Visitor()
        await visitor.fetch(url, "/class/")
        started = await visitor.fetch(url, "/class/start/", {})
        return await cls(url, started.headers["Location"].split("/")[2], visitor, "teacher").open()

    @classmethod
    async def student(cls, url, code):
        """Makes the two requests that a phone makes, and connects."""
        visitor = Visitor()
        page = await visitor.fetch(url, f"/c/{code}/")
        ticket = re.search(rb'name="ticket" value="(\w+)"', page.body)[1].decode()
        joined = await visitor.fetch(url, f"/c/{code}/join/", {"ticket": ticket})
        if joined.status != 200:
            raise RuntimeError(f"A student could not join: {joined.status}")
        return await cls(url, code, visitor, "student").open()

    @property
    def path(self):
        return f"/ws/c/{self.code}/{self.screen}/"

    def beside(self, screen, url=None):
        """Another screen in the same browser."""
        return ClassScreen(url or self.urls[0], self.code, self.visitor, screen)

    def command(self, kind, **keys):
        return {"type": kind, "id": secrets.token_hex(8), "place": self.frame["place"], **keys}

    def blocks(self, kind):
        return blocks_in(self.frame, kind)

    def button(self, label):
        offered = (each for block in self.blocks("buttons") for each in block["buttons"])
        return next((each for each in offered if each["label"] == label), None)

    def order_of(self, button):
        return self.command(button["order"]["type"], value=button["order"]["value"])

    async def press(self, button):
        await self.do(button["order"]["type"], value=button["order"]["value"])

    async def reaches(self, title):
        await self.until(lambda: self.frame["title"] == title, title)

    async def _on_snapshot(self, frame):
        self.frame = frame
        if not self.is_open:
            self.is_open = True
            for text, _ in list(self._unanswered.values()):
                await self.send(text)

    async def _on_ack(self, frame):
        self._settle(frame)
