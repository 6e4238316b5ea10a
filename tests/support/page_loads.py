"""Loads pages as Chromium does: all that they link, once, on up to six kept connections.

What to ask for is read from the pages, so it suits any release. tests/browser/test_cold_phone.py
holds it to what Chromium asks for.
"""

import asyncio
import gzip
import re
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import urlencode, urljoin, urlsplit

from tests.support.client import PATIENCE_SECONDS, Visitor

KEPT_CONNECTIONS = 6
_SMALL_FILE = "/static/favicon.svg"
_HEADERS = {
    "Connection": "keep-alive",
    "User-Agent": "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) "
    "Chrome/130.0.0.0 Mobile Safari/537.36",
    "Accept": "*/*",
    "Accept-Encoding": "gzip, deflate",
    "Accept-Language": "en-US,en;q=0.9",
}
_TEMPLATE = re.compile(r'<template id="([^"]+)">(.*?)</template>', re.DOTALL)
_LINKED = re.compile(r'<(?:link|script|img)\b[^>]*?\b(?:href|src)="(?!data:)([^"]+)"')
_IMPORTED = re.compile(r'^(?:import|export)\b(?:[^;"(]*?\bfrom)? ?"(\.[^"]+)"', re.MULTILINE)
_IMPORTED_LATER = re.compile(r'\bimport\("(\.[^"]+)"\)')
_IN_STYLES = re.compile(r'\burl\("?([\w./-]+)"?\)')


class Response(NamedTuple):
    status: int
    headers: list[tuple[str, str]]
    body: bytes


class Kept:
    """An HTTP connection that stays open between requests."""

    @classmethod
    async def open(cls, url):
        kept, parts = cls(), urlsplit(url)
        kept.host = parts.netloc
        kept.reader, kept.writer = await asyncio.open_connection(parts.hostname, parts.port)
        return kept

    async def ask(self, path, headers=None, body=None):
        """With a body it is a POST. None if the server has closed the connection."""
        headers = {"Host": self.host, **_HEADERS, **(headers or {})}
        if body is not None:
            headers["Content-Length"] = len(body)
        lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items() if value != "")
        method = "GET" if body is None else "POST"
        self.writer.write(f"{method} {path} HTTP/1.1\r\n{lines}\r\n{body or ''}".encode())
        try:
            first, *rest = (await self.reader.readuntil(b"\r\n\r\n")).decode().splitlines()[:-1]
            given = [(name.lower(), value) for name, value in (e.split(": ", 1) for e in rest)]
            return Response(int(first.split()[1]), given, await self._body(dict(given)))
        except (asyncio.IncompleteReadError, ConnectionError):
            return None

    async def status(self):
        """Asks for a small file. None if the server has closed the connection."""
        response = await self.ask(_SMALL_FILE)
        return response and response.status

    def close(self):
        self.writer.close()

    async def _body(self, headers):
        if headers.get("transfer-encoding") != "chunked":
            return await self.reader.readexactly(int(headers.get("content-length", 0)))
        body = b""
        while size := int(await self.reader.readuntil(b"\r\n"), 16):
            body += (await self.reader.readexactly(size + 2))[:-2]
        await self.reader.readexactly(2)
        return body


class Browser(Visitor):
    """It starts with an empty cache. `requests` has every path that it has asked for."""

    def __init__(self, url):
        super().__init__()
        self.url, self.html = url, ""
        self.requests, self.kept = [], []
        self._idle, self._turn = [], asyncio.Semaphore(KEPT_CONNECTIONS)
        self._page, self._files, self._later = "", set(), set()

    async def visit(self, path, form=None):
        """Returns once the page's styles and scripts have loaded."""
        self.html, self._page = await self.text(path, form), path
        await self.load(_LINKED.findall(_TEMPLATE.sub("", self.html)))

    async def submit(self):
        """The page's form, with nothing typed."""
        action = re.search(r'<form method="post" action="([^"]+)"', self.html)[1]
        await self.visit(action, re.findall(r'"hidden" name="(\w+)" value="(\w+)"', self.html))

    def in_template(self, name):
        return _LINKED.findall(dict(_TEMPLATE.findall(self.html))[name])

    def imported_later(self, ending):
        """Nothing, if a bundle has brought that module already."""
        return [path for path in self._later if path.endswith(ending)]

    async def load(self, paths):
        """These files and all that they import, unless they have been asked for."""
        new = [path for path in dict.fromkeys(paths) if path not in self._files]
        self._files.update(new)
        await asyncio.gather(*map(self._load, new))

    async def text(self, path, form=None):
        response = await self._request(path, form)
        return _text(response.body, ("content-encoding", "gzip") in response.headers)

    async def use_every_connection(self):
        """As many as a browser ever keeps. Returns how many of them had to be opened."""
        before, together = len(self.kept), range(KEPT_CONNECTIONS)
        await asyncio.gather(*(self._request(_SMALL_FILE) for _ in together))
        return len(self.kept) - before

    def close(self):
        for each in self.kept:
            each.close()

    async def _load(self, path):
        response = await self._request(path)
        now, later = _needs(path, response.body, ("content-encoding", "gzip") in response.headers)
        self._later.update(later)
        await self.load(now)

    async def _request(self, path, form=None):
        self.requests.append(path)
        headers = self.headers | {"Referer": self._page and self.url + self._page}
        if form is not None:
            headers |= {"Origin": self.url, "Content-Type": "application/x-www-form-urlencoded"}
        async with asyncio.timeout(PATIENCE_SECONDS), self._turn:
            response = None
            while response is None:
                if not (is_reused := bool(self._idle)):
                    self.kept.append(new := await Kept.open(self.url))
                connection = self._idle.pop() if is_reused else new
                response = await connection.ask(path, headers, form and urlencode(form))
                if response is None and not is_reused:
                    raise ConnectionError(f"The server hung up on {path}")
            self._idle.append(connection)
        if response.status != 200:
            raise RuntimeError(f"{path} came to {response.status}")
        cookies = (value for name, value in response.headers if name == "set-cookie")
        self.cookies |= dict(each.partition(";")[0].split("=", 1) for each in cookies)
        return response


def _text(body, is_zipped):
    return (gzip.decompress(body) if is_zipped else body).decode()


@lru_cache(maxsize=512)  # real phones each have a processor of their own to read with
def _needs(path, body, is_zipped):
    """What a file loads at once, and what it may import later."""
    text = _text(body, is_zipped)
    if ".css" in path:
        found = _IN_STYLES.findall(text), []
    else:
        found = _IMPORTED.findall(text), _IMPORTED_LATER.findall(text)
    return [[urljoin(path, each) for each in paths] for paths in found]
