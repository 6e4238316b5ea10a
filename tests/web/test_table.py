import json
import re

import pytest
from django.core.management import CommandError, call_command

from crapsgame.models import Player, Table
from crapsgame.services.people import players
from tests.support.players import Sitter, fresh, open_table

pytestmark = pytest.mark.django_db


def test_the_page_sets_the_csrf_cookie_and_joining_seats_the_visitor(client):
    table = open_table()
    assert "csrftoken" in client.get(f"/t/{table.code}/").cookies
    joined = client.post(f"/t/{table.code}/join/", {"name": "Ann"})
    assert (joined.status_code, joined.url) == (302, f"/t/{table.code}/")
    assert table.taken_seats.get().player_id == client.session["player"]


def test_a_taken_nickname_is_told_so_as_text(client):
    table = open_table()
    Sitter(table, "<i>Ann</i>")
    refused = client.post(f"/t/{table.code}/join/", {"name": "<i>ann</i>"})
    assert refused.status_code == 409
    assert "is taken at this table" in refused.text
    assert "<i>" not in refused.text
    as_json = client.post(f"/t/{table.code}/join/", {"name": ""}, HTTP_ACCEPT="application/json")
    assert (as_json.status_code, as_json.json()["message"]) == (400, "Type a nickname.")


def test_a_code_is_read_in_any_case_and_with_stray_spaces(client):
    code = open_table().code
    assert client.get(f"/t/ {code[:3].lower()} {code[3:]}/").url == f"/t/{code}/"
    assert client.get("/t/%00/").status_code == 404


def test_the_layout_has_only_the_spots_offered_in_proper_units(client):
    table = open_table("beginner", odds=0)
    spots = {each["spot"]: each for each in client.get(f"/t/{table.code}/layout/").json()["spots"]}
    assert set(spots) == {"pass", "dont_pass", "field"} | {
        f"place_{n}" for n in (4, 5, 6, 8, 9, 10)
    }
    six = spots["place_6"]
    assert (six["minimum"], six["ratio"], six["house_edge"]) == (600, "7:6", "1/66")


def test_the_proofs_hold_every_revealed_secret_and_no_other(client):
    table = open_table()
    ann = Sitter(table, "Ann")
    ann.bet("pass", 500)
    used = fresh(table).secret
    ann.throw(2, 2)
    ann.throw(2, 3)
    download = client.get(f"/t/{table.code}/proofs/").getvalue().decode()
    assert [throw["dice"] for throw in json.loads(download)["throws"]] == [[2, 2], [2, 3]]
    assert used in download
    assert fresh(table).secret not in download
    for before, count in ((2, 1), (1, 0)):
        earlier = client.get(f"/t/{table.code}/proofs/?before={before}").getvalue()
        assert len(json.loads(earlier)["throws"]) == count
    assert client.get(f"/t/{table.code}/proofs/?before=soon").status_code == 400


def test_the_table_command_prints_only_the_code(capsys):
    call_command("table", "Friday", "--preset", "Crapless", "--set", "Seats=3", "--set", "odds=10x")
    table = Table.objects.get()
    assert capsys.readouterr().out == f"{table.code}\n"
    assert (table.seats, table.limits["odds"], table.rules["crapless"]) == (3, 10, True)


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ("seats=0", "from 1 to 2,000"),
        ("seat=3", "Did you mean seats"),
        ("maximum=100", "below the minimum"),
        ("offered=field", "needs a line bet"),
    ],
)
def test_the_table_command_names_what_is_wrong_and_opens_nothing(setting, cause):
    with pytest.raises(CommandError, match=cause):
        call_command("table", "Friday", "--set", setting)
    assert not Table.objects.exists()


def test_the_page_offers_a_seat_only_to_those_who_can_take_one(client):
    table = open_table(seats=2)
    Sitter(table, "Ann")

    def offered():
        page = client.get(f"/t/{table.code}/").text
        is_open = '<div class="join-fields inline-form">' in page
        assert is_open == ("Take a seat" in page)
        return is_open or re.search("You are watching</strong> <span>(.*?)<", page)[1]

    assert offered() is True
    client.post(f"/t/{table.code}/join/", {"name": "Bob"})
    bob = Player.objects.get(name="Bob")
    players.unseat(bob, "root")
    assert offered().startswith("The house removed you")
    players.set_suspended(bob, True, "root")
    assert offered() == "You have been suspended from this casino."
    client.cookies.clear()
    assert offered() is True
    Sitter(table, "Cy")
    assert offered().startswith("Every seat is taken")
