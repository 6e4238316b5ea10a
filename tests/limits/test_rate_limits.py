"""Every stated rate limit bites, in words, and none bites a class behind one address."""

import ast
import asyncio
import json
import re
import sys
from collections import Counter
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from time import monotonic
from types import SimpleNamespace

import pytest
from django.contrib.auth.models import User

from crapsgame.classroom import real_dice, simulations
from crapsgame.lab.jobs import JobFailed
from crapsgame.services.table import chat
from crapsgame.web import odds, throttle
from crapsgame.web.lab import runs
from tests.casino.internals import test_pages
from tests.limits.ways import WAYS, Browser
from tests.support.class_client import ClassScreen
from tests.support.client import Client
from tests.support.players import Sitter, open_table
from tests.support.server import ROOT
from tests.support.staff import sign_in
from tests.support.visitors import PASSWORD, words

CLASS_SIZE = 1000
PAGE = (ROOT / "docs/settings.md").read_text(encoding="utf-8")
# The cells of each row under "Rate limits", by its first.
STATED = {
    first: rest.split(" | ")
    for first, rest in re.findall(
        r"^\| ([A-Z].*?) \| (.*) \|$", PAGE.split("## Rate limits")[1].split("\n## ")[0], re.M
    )
}
SOURCES = {
    path.relative_to(ROOT).as_posix(): path
    for package in ("casino", "crapsgame")
    for path in (ROOT / package).rglob("*.py")
}
EVERY_WAY = [
    pytest.param(action, way, id=way.__name__) for action, ways in WAYS.items() for way in ways
]
EVERY_WAY_IN_FULL = [
    pytest.param(*each.values, id=each.id, marks=[pytest.mark.slow] * (each.values[0] != "class"))
    for each in EVERY_WAY
]
TESTED = set()


def covers(name):
    TESTED.add(name)
    return lambda test: test


def numbers_in(row):
    return [int(each.replace(",", "")) for each in re.findall(r"\d[\d,]*", " ".join(STATED[row]))]


@pytest.fixture(autouse=True)
def _one_period(monkeypatch):
    monkeypatch.setattr(throttle, "time", SimpleNamespace(time=lambda: 6000.0))


def assert_refused(response, what):
    assert (response.status_code, response["Retry-After"]) == (429, "600")
    assert f"Too many {what} from here. Try again in 10 minutes." in words(response)


@pytest.mark.parametrize(("action", "way"), EVERY_WAY_IN_FULL)
def test_a_browser_is_stopped_at_the_stated_count_and_its_neighbour_is_not(db, action, way):
    what, allowed, browser = throttle.LIMITS[action].what, WAYS[action][way], Browser()
    most, _ = numbers_in(what.capitalize())
    assert [way(browser, number).status_code for number in range(most)] == [allowed] * most
    assert_refused(way(browser, most), what)
    assert way(Browser(), most + 1).status_code == allowed


@pytest.mark.parametrize(("action", "way"), EVERY_WAY)
def test_dropping_cookies_meets_the_limit_of_the_address(db, monkeypatch, action, way):
    limit, allowed, browser = throttle.LIMITS[action], WAYS[action][way], Browser()
    monkeypatch.setitem(throttle.LIMITS, action, replace(limit, per_address=2))
    assert [way(browser.become_another(), n).status_code for n in range(2)] == [allowed] * 2
    assert_refused(way(browser.become_another(), 2), limit.what)
    assert way(Browser("203.0.113.6"), 3).status_code == allowed


@pytest.mark.slow
@pytest.mark.parametrize("action", WAYS)
def test_a_whole_class_at_one_address_is_not_stopped(db, action):
    (way, allowed), browser = next(iter(WAYS[action].items())), Browser()
    answers = Counter(way(browser.become_another(), n).status_code for n in range(CLASS_SIZE))
    assert answers == {allowed: CLASS_SIZE}


@covers("Sign-in")
@pytest.mark.parametrize(
    "path", ["/account/sign-in/", "/admin/login/", "/account/password/", "/account/delete/"]
)
def test_wrong_passwords_lock_a_name_wherever_they_are_typed(db, path):
    most, _ = numbers_in("Sign-in")
    ada = User.objects.create_user("ada", password=PASSWORD, is_staff=path.startswith("/admin/"))
    browser = Browser()
    if asks_again := path.endswith(("/password/", "/delete/")):
        sign_in(browser, ada)

    def guess(number):
        browser.defaults["HTTP_USER_AGENT"] = f"Browser {number}"
        guesser = browser if asks_again else browser.become_another()
        return guesser.submit(path, username=("ada", " ADA")[number % 2], password="wrong")

    assert [guess(number).status_code for number in range(most)].index(429) == most - 1
    right = {"username": "ada", "password": PASSWORD}
    assert_refused(Browser().submit("/account/sign-in/", **right), "wrong passwords for that name")
    assert Browser("203.0.113.6").submit("/account/sign-in/", **right).status_code == 302


@pytest.mark.slow
def test_a_whole_class_can_each_mistype_a_password(db):
    browser = Browser()
    for number in range(CLASS_SIZE):
        typed = {"username": f"student{number}", "password": "wrong"}
        assert "don’t match" in browser.become_another().submit("/account/sign-in/", **typed).text


async def at_a_table(server):
    return await Client.join(server.url, server.table(), "Ann")


async def in_a_class(server):
    return await ClassScreen.start(server.url)


@covers("Socket messages")
@pytest.mark.parametrize("over_http", [False, True], ids=["socket", "polling"])
@pytest.mark.parametrize("connect", [at_a_table, in_a_class])
async def test_a_socket_is_held_to_its_own_allowance(server, monkeypatch, connect, over_http):
    rate, burst = numbers_in("Socket messages")
    monkeypatch.setattr(Client, "over_http", over_http)

    async def answers_to(client, count):
        answers = []
        client.listeners.append(lambda frame: frame["type"] == "refused" and answers.append(frame))
        for _ in range(count):
            await client.send("nonsense")
        await client.until(lambda: len(answers) == count, "every answer")
        return answers

    async with await connect(server) as eager, await connect(server) as neighbour:
        started = monotonic()
        answers = await answers_to(eager, 3 * burst)
        earned = rate * (monotonic() - started)
        slowed = [each["message"] for each in answers if each["code"] == "too_fast"]
        assert burst <= len(answers) - len(slowed) <= burst + earned
        assert set(slowed) == {f"Slow down: at most {rate} messages a second."}
        assert {each["code"] for each in await answers_to(neighbour, burst)} == {"malformed"}


@covers("Chat")
async def test_chat_is_counted_by_the_player_through_every_new_socket(server):
    lines, seconds = numbers_in("Chat")
    code, answers, visitor = server.table(), [], None
    for _ in range(lines + 1):
        async with await Client.join(server.url, code, "Ann", visitor) as ann:
            answers.append(await ann.submit(ann.command("chat", text="hi"), insist=False))
            visitor = ann.visitor
    assert [each["type"] for each in answers] == ["ack"] * lines + ["refused"]
    assert answers[-1]["message"] == f"At most {lines} messages in {seconds} seconds."
    async with await Client.join(server.url, code, "Bo") as bo:
        assert (await bo.submit(bo.command("chat", text="hi"), insist=False))["type"] == "ack"


def test_chat_is_limited_at_a_table_that_talks_faster_than_lines_are_kept(db, monkeypatch):
    monkeypatch.setattr(chat, "LINES_KEPT", 2)
    ann = Sitter(open_table(), "Ann")
    assert [ann.attempt("chat", text="hi") for _ in range(6)] == [""] * 5 + ["too_fast"]


def fill(queue, stack, count):
    """With jobs that wait for ever, so that no process starts."""
    for _ in range(count):
        next(stack.enter_context(closing(iter(queue.job(print)))))


QUEUES = {
    "Lab runs at once": runs.QUEUE,
    "Lab checks at once": runs.CHECKS,
    "New odds pages at once": odds.QUEUE,
    "Class simulations at once": simulations.QUEUE,
    "Long sheets of a class's dice at once": real_dice.QUEUE,
}
TESTED.update(QUEUES)


@pytest.mark.parametrize("row", QUEUES)
def test_a_queue_takes_the_stated_number_of_jobs(db, monkeypatch, row):
    queue = QUEUES[row]
    running, waiting, seconds = numbers_in(row)
    assert (queue.running, queue.waiting, queue.seconds) == (running, waiting, seconds)
    monkeypatch.setattr(queue, "running", 0)
    with ExitStack() as stack:
        fill(queue, stack, waiting)
        with pytest.raises(JobFailed, match="Try again in a minute"):
            fill(queue, stack, 1)
        if queue is runs.QUEUE:
            line = asyncio.run(all_of(Browser().submit("/lab/rounds/run/")))
            assert "busy with other work" in json.loads(line)["message"]


async def all_of(response):
    return b"".join([line async for line in response])


@covers("Pages being made at once")
def test_the_crowd_that_pages_are_tested_with_meets_the_stated_number():
    assert numbers_in("Pages being made at once")[0] == test_pages.PAGES_AT_ONCE < test_pages.CROWD


def test_every_stated_limit_is_tested():
    assert WAYS.keys() == throttle.LIMITS.keys(), "Add it to tests/limits/ways.py."
    assert STATED.keys() == TESTED | {each.what.capitalize() for each in throttle.LIMITS.values()}


def test_some_way_leads_to_every_line_that_spends_an_allowance(db, monkeypatch):
    reached, spend = set(), throttle.spend

    def spend_and_note(request, action):
        caller = sys._getframe(1)
        reached.add((Path(caller.f_code.co_filename).resolve(), caller.f_lineno))
        spend(request, action)

    monkeypatch.setattr(throttle, "spend", spend_and_note)
    for ways in WAYS.values():
        for way in ways:
            way(Browser(), 0)
    written = {
        (path, node.lineno)
        for path in SOURCES.values()
        if "throttle" in (text := path.read_text(encoding="utf-8"))
        for node in ast.walk(ast.parse(text))
        if isinstance(node, ast.Call) and ast.unparse(node.func) in ("throttle.spend", "spend")
    }
    assert written == reached, "Add a way to tests/limits/ways.py."


def test_nothing_else_refuses_for_going_too_fast():
    marks = re.compile(r'"too_fast"|\b429\b|TOO_MANY_REQUESTS|Throttled\(|JobQueue\(')
    found = {name for name, path in SOURCES.items() if marks.search(path.read_text("utf-8"))}
    assert found == {
        "crapsgame/classroom/real_dice.py",
        "crapsgame/classroom/simulations.py",
        "crapsgame/realtime/paced_socket.py",
        "crapsgame/services/table/chat.py",
        "crapsgame/web/lab/runs.py",
        "crapsgame/web/odds.py",
        "crapsgame/web/throttle.py",
    }, "State the limit in docs/settings.md, and test it here."
