"""Browsers without the browser: Django's test client, with a session of its own."""

import asyncio
import html
import re

from django.test import Client

from crapsgame.models import Table
from crapsgame.services.people import identity
from tests.support.players import Sitter

PASSWORD = "boxcars at midnight"
TABLE_FIELDS = {
    "name": "Friday night",
    "nickname": "Hostess",
    "preset": "casino",
    "minimum": "5",
    "maximum": "1000",
    "odds": "3-4-5",
    "prop_minimum": "1",
    "prop_maximum": "100",
    "limit": "",
    "pace": "normal",
    "seats": "8",
    "chips": "1000",
}


def words(response):
    """What a person reads on the page."""
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


async def read_out(response):
    return b"".join([part async for part in response.streaming_content])


def body_of(response):
    """Whether it was ready, or had to wait for another process."""
    return asyncio.run(read_out(response)) if response.streaming else response.content


def table_at(response):
    """The table that a redirect leads to."""
    assert response.status_code == 302, words(response)
    return Table.objects.get(code=response.url.split("/")[2])


class Visitor(Client):
    @property
    def player(self):
        return identity.own_player(self.session)

    def read(self, path, **query):
        return words(self.get(path, query))

    def join(self, table, name=""):
        table_at(self.post(f"/t/{table.code}/join/", {"name": name}))
        return Sitter(table, player=self.player)

    def refusal_at(self, table, name="Again"):
        """Why they can't sit down, as a code. None once they have."""
        path = f"/t/{table.code}/join/"
        response = self.post(path, {"name": name}, HTTP_ACCEPT="application/json")
        return response.json()["code"] if response.status_code != 302 else None

    def open_table(self, **fields):
        return table_at(self.post("/tables/new/", TABLE_FIELDS | fields))

    def sign_up(self, username, password=PASSWORD):
        fields = {"username": username, "password1": password, "password2": password}
        return self.post("/account/sign-up/", fields)

    def sign_in(self, username, password=PASSWORD, **fields):
        return self.post("/account/sign-in/", {"username": username, "password": password} | fields)
