"""Pages offer exactly what is accepted, over generated casinos, tables and roles.

Each action is tried whether or not it was offered, and then undone.
"""

import random
import re
import traceback
from collections import defaultdict
from contextlib import contextmanager, suppress
from copy import copy, deepcopy
from html.parser import HTMLParser
from typing import NamedTuple

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import User
from django.db import connection, transaction
from django.test import Client

from crapsgame.models import Audience, Casino, Player
from crapsgame.services.classes import lifetime, roster, state
from crapsgame.services.lobby import listings, own_tables, tables
from crapsgame.services.lobby.questions import Visitor
from crapsgame.services.people import accounts, identity, players
from crapsgame.services.store.errors import Refusal
from crapsgame.services.table import bots, configuring, dispatch, seating
from crapsgame.web import throttle
from tests.support.cast import browser_that
from tests.support.players import Sitter, open_table
from tests.support.staff import PLAYERS, TABLES, Staff, sign_in
from tests.support.visitors import PASSWORD, TABLE_FIELDS

CLASSES = "/admin/crapsgame/classroom/"
POWERS = (
    *("change_table", "set_limits", "moderate", "grant_chips", "delete_player"),
    "change_classroom",
)
SAVE = ("_save", "Save changes")
# Buttons that need no leave.
ALWAYS = ("/account/sign-in/", "/account/sign-out/", "/admin/logout/")

pytestmark = pytest.mark.usefixtures("db", "clock")


class Action(NamedTuple):
    name: str
    # Each of these pages offers it just when it is accepted: by a link, or a button that posts.
    pages: list[str]
    path: str
    button: tuple[str, str] | None = None
    form: dict | None = None
    by_link: bool = True


class Controls(HTMLParser):
    """A page's links, and the buttons that post and can be pressed."""

    def __init__(self, browser, path):
        super().__init__()
        self.path, self.links, self.buttons, self._form = path, set(), set(), None
        self._link = None
        response = browser.get(path)
        if response.status_code == 200:
            self.feed(response.text)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "a":
            self.links.add(attrs["href"])
            self._link = attrs["href"]
        elif tag == "form":
            self._form = attrs.get("action", self.path) if attrs.get("method") == "post" else None
        elif tag == "button" or attrs.get("type") == "submit":
            pressable = not attrs.keys() & {"disabled", "hidden"} and attrs.get("type") != "button"
            if self._form and pressable:
                named = (attrs["name"], attrs["value"]) if "name" in attrs else None
                self.buttons.add((attrs.get("formaction", self._form), named))

    def handle_data(self, data):
        if self._link and data in ("Join", "Return"):  # a listing promises a seat
            self.buttons.add((f"{self._link}join/", None))
        self._link = None

    def offers(self, action):
        return (action.path, action.button) in self.buttons or (
            action.by_link and action.path in self.links
        )


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
    throttle.counts = throttle.Counts()


def some_table(rng, kind, host=None, guest=None):
    """With any mix of people, bots and switches. `guest` may sit there, or have a namesake."""
    table = open_table(kind=kind, host=host, seats=rng.choice([1, 2, 3]))
    with suppress(Refusal):
        if kind != "house" or rng.random() < 0.3:
            tables.join(table, guest or tables.new_guest("Regular"))
        if guest and rng.random() < 0.4:
            give_up_seat(table, guest)
            Sitter(table, guest.name if rng.random() < 0.6 else "Stranger")
        if rng.random() < 0.5:
            Sitter(table, "Other")
    with dispatch.locked(table.id) as live:
        if kind != "class" and rng.random() < 0.6:
            with suppress(Refusal):
                bots.add(live, "field")
        live.switch("chat", rng.random() < 0.5, "a test")
        live.switch("locked", kind == "private" and rng.random() < 0.3, "a test")
        status = rng.choice(["open", "open", "open", "paused", "closed"])
        configuring.pause(live, status == "paused", "a test")
        if status == "closed":
            configuring.close(live, "a test")
    return table


def give_up_seat(table, player):
    with dispatch.locked(table.id) as live:
        if seat := live.seats.get(player.id):
            seating.leave(live, seat)


def a_visitor(rng):
    """Their browser, and all that the site's pages might offer them."""
    role = rng.choice(["stranger", "guest", "guest", "account", "account", "staff"])
    player = None if role == "stranger" else tables.new_guest("Ann")
    browser = browser_that(identity.remember, player) if player else Client()
    if role in ("account", "staff"):
        user = User.objects.create_user("ann", password=PASSWORD, is_staff=role == "staff")
        accounts.player_for(user, player)
        sign_in(browser, user)
    hosting = player and rng.random() < 0.7
    host = player if hosting else tables.new_guest("Host")
    own = some_table(rng, rng.choice(["private", "practice"]), host, player)
    public = [some_table(rng, "house", guest=player) for _ in range(rng.choice([0, 1, 1, 2]))]
    if player and rng.random() < 0.3:  # while they were away, someone took their seat or name
        earlier = rng.choice([own_tables.practise, own_tables.play_with_bots])(Visitor(player))
        give_up_seat(earlier.table, player)
        Sitter(earlier.table, player.name)
    if player and rng.random() < 0.25:
        players.set_suspended(player, True, "a test")
    audiences = {key: rng.choice(Audience.values) for key in ("open_tables", "start_classes")}
    Casino.objects.create(id=1, sign_up=rng.random() < 0.6, **audiences)

    at = own.get_absolute_url()
    own.refresh_from_db()
    no_invitation = own.kind == "practice" or own.status == "closed"
    new_account = {"username": "new", "password1": PASSWORD, "password2": PASSWORD}
    return browser, [
        *(
            Action("join", ["/", "/lobby/"], f"/t/{table.code}/join/", form={"name": "Newcomer"})
            for table in public
        ),
        *(
            Action("join again", ["/"], f"/t/{each.table.code}/join/", form={"name": "Newcomer"})
            for each in listings.tables_of(player)
        ),
        Action("play now", ["/"], "/play/"),
        Action("practise", ["/"], "/practice/"),
        Action("guided round", ["/"], "/practice/", form={"guide": "1"}),
        Action("play with bots", ["/"], "/bots/"),
        Action(
            "open a table",
            ["/", "/tables/new/", *[f"{at}invite/"] * no_invitation],
            "/tables/new/",
            form=TABLE_FIELDS,
        ),
        Action("start a class", ["/class/"], "/class/start/"),
        Action(
            "sign up",
            ["/account/sign-in/", "/account/sign-up/", *["/account/"] * bool(player)],
            "/account/sign-up/",
            form=new_account,
        ),
        Action("rename", ["/account/"], "/account/", form={"nickname": "Annie"}, by_link=False),
        Action(
            "delete",
            ["/account/", "/account/delete/"],
            "/account/delete/",
            form={"password": PASSWORD},
        ),
        Action("host's settings", ["/", f"{at}settings/"], f"{at}settings/", form=TABLE_FIELDS),
        Action("host's close", [f"{at}settings/"], f"{at}close/"),
    ]


def a_member_of_staff(rng):
    powers = [each for each in POWERS if rng.random() < 0.5]
    staff = rng.choice(
        [Staff.admin, Staff.admin, Staff.pit_boss]
        + [lambda: Staff.allowed("view_table", "view_player", "view_classroom", *powers)] * 2
    )()
    table = some_table(rng, rng.choice(["house", "house", "private", "practice", "class"]))
    classroom = lifetime.start()
    student = Player.objects.get(id=roster.join(classroom.id).player_id)
    if rng.random() < 0.5:
        with state.locked(classroom.id) as live:
            rng.choice([lifetime.end, lifetime.erase])(live)
    seats = list(table.taken_seats.order_by("number"))
    player = rng.choice([tables.new_guest("Idle"), student, *[s.player for s in seats] * 2])
    if not player.is_bot:
        players.set_muted(player, rng.random() < 0.4)
        players.set_suspended(player, rng.random() < 0.3, "a test")
        if rng.random() < 0.15:
            players.erase(player)

    at, of, end = f"{TABLES}{table.id}/", f"{PLAYERS}{player.id}/", f"{CLASSES}{classroom.id}/end/"
    of_table, of_player = [f"{at}change/", f"{at}seats/"], [f"{of}change/"]
    bankroll = player.bankrolls.first()
    grant = {"bankroll": bankroll.id if bankroll else 0, "amount": "5", "reason": "Goodwill"}
    return staff.client, [
        *(
            Action(do, of_table, f"{at}switch/", ("do", do))
            for do in ("pause", "resume", "chat_on", "chat_off")
        ),
        Action("close", [*of_table, f"{at}close/"], f"{at}close/"),
        Action("change", of_table[:1], of_table[0], SAVE, {"minimum": "7"}, False),
        Action("seat a bot", of_table[1:], f"{at}bots/", form={"strategy": "pass"}),
        *(
            Action(
                "remove a bot" if seat.strategy else "remove a person",
                of_table[1:],
                f"{at}seats/remove/",
                ("player", str(seat.player_id)),
            )
            for seat in table.taken_seats.all()
        ),
        *(
            Action(do, of_player, f"{of}moderate/", ("do", do))
            for do in ("mute", "unmute", "remove", "suspend", "reinstate")
        ),
        Action("erase", [*of_player, f"{of}erase/"], f"{of}erase/"),
        *(Action(do, of_player, f"{of}chips/", ("do", do), grant) for do in ("grant", "take")),
        Action("end a class", [end], end, ("do", "end")),
        Action("erase a class", [CLASSES, end], end, ("do", "erase")),
    ]


def only_services_write(execute, sql, *more):
    if re.match(r'(INSERT INTO|UPDATE|DELETE FROM) "?(crapsgame_|django_admin_log)', sql):
        callers = (frame.f_globals["__name__"] for frame, _ in traceback.walk_stack(None))
        assert any(name.startswith("crapsgame.services.") for name in callers), sql
    return execute(sql, *more)


def press(browser, action):
    """Whether it was accepted. Whatever staff do is logged; a visitor is sent on, unwarned."""
    browser = copy(browser)
    browser.cookies = deepcopy(browser.cookies)
    fields = dict(action.form or {}, **dict([action.button] if action.button else []))
    with undone(), connection.execute_wrapper(only_services_write):
        logged = LogEntry.objects.count()
        response = browser.post(action.path, fields)
        assert response.status_code < 500
        if action.path.startswith("/admin/"):
            return LogEntry.objects.count() > logged
        said = [each.level_tag for each in response.wsgi_request._messages]
        if response.status_code != 302 or "warning" in said:
            return False
        return "success" in said or not response.url.startswith("/account/")


@pytest.mark.slow
@pytest.mark.parametrize(("generate", "cases"), [(a_visitor, 24), (a_member_of_staff, 24)])
def test_what_is_offered_is_accepted_and_what_is_accepted_is_offered(generate, cases):
    seen, wrong = defaultdict(set), []
    for seed in range(cases):
        with undone():
            browser, actions = generate(random.Random(seed))
            paths = {path for action in actions for path in action.pages}
            pages = {path: Controls(browser, path) for path in paths}
            for action in actions:
                accepted = press(browser, action)
                seen[action.name].add(accepted)
                wrong += [
                    f"seed {seed}: {path} {'hides' if accepted else 'offers'} {action.name}"
                    for path in action.pages
                    if pages[path].offers(action) != accepted
                ]
            known = {(action.path, action.button) for action in actions}
            for page in pages.values():
                unknown = {each for each in page.buttons - known if each[0] not in ALWAYS}
                assert not unknown, f"{page.path} has buttons that this test doesn't press"
    assert not wrong, "\n".join(wrong)
    assert [name for name, outcomes in seen.items() if len(outcomes) < 2] == []


@pytest.mark.parametrize(
    ("audience", "signed_in", "card"),
    [
        ("anyone", False, "Start a class"),
        ("accounts", False, "Sign in to teach"),
        ("accounts", True, "Start a class"),
        ("staff", True, "Join a class"),
    ],
)
def test_the_home_page_offers_a_class_to_those_who_may_start_one(audience, signed_in, card):
    Casino.objects.create(id=1, start_classes=audience)
    browser = Client()
    if signed_in:
        sign_in(browser, User.objects.create_user("ann"))
    page = browser.get("/").text
    cards = ("Start a class", "Sign in to teach", "Join a class")
    assert [each for each in cards if each in page] == [card]
