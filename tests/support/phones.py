"""Students' phones, which do all that a browser does: pages, files, and the felt's own socket."""

import asyncio
import json

from tests.support.class_client import ClassScreen
from tests.support.client import Client
from tests.support.page_loads import Browser


class Phone(ClassScreen):
    """It opens a table whenever its frame has a felt, and closes it when that goes."""

    _felt_code = _felt = None

    @classmethod
    async def scan(cls, url, code):
        """Follows the QR code with an empty cache, and taps Join."""
        browser = Browser(url)
        await browser.visit(f"/c/{code}/")
        await browser.submit()
        browser.requests.append((phone := cls(url, code, browser, "student")).path)
        return await phone.open()

    async def at_table(self):
        """The table's client, once the felt is live and the student is seated."""
        await self.until(lambda: self._felt, "the felt")
        table = await self._felt
        await table.until(lambda: table.me, "a seat")
        return table

    async def close(self):
        await super().close()
        await self._put_felt_away()
        self.visitor.close()

    async def _on_snapshot(self, frame):
        first = frame["blocks"][0]
        code = first["code"] if first["kind"] == "felt" else None
        if code != self._felt_code:
            await self._put_felt_away()
            self._felt_code, self._felt = code, code and asyncio.create_task(self._lay_felt(first))
        await super()._on_snapshot(frame)

    async def _lay_felt(self, block):
        browser = self.visitor
        script = browser.imported_later("/table/mount.js")
        await browser.load([*script, *browser.in_template("felt-styles")])
        pictures = browser.load(browser.in_template("felt-markup"))
        if layout := block.get("layout"):
            await pictures
        else:  # as in release 0.1.0
            _, layout = await asyncio.gather(pictures, browser.text(f"/t/{block['code']}/layout/"))
        table = Client(browser.url, json.loads(layout)["code"], browser)
        browser.requests.append(table.path)
        return await table.open()

    async def _put_felt_away(self):
        felt, self._felt = self._felt, None
        if felt:
            await (await felt).close()
