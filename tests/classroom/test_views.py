import re

import pytest
from django.contrib.auth.models import User
from django.shortcuts import render
from django.test import Client

from crapsgame.models import Bankroll, Casino, Classroom, Student
from crapsgame.services.classes import access
from tests.support.cast import browser_that
from tests.support.classes import Class
from tests.support.players import open_table
from tests.support.staff import sign_in

pytestmark = pytest.mark.django_db
TEACHERS_PAGES = ("teach/", "projector/", "plans/", "results/fair-dice.csv")


def teacher_of(group):
    return browser_that(access.remember_teacher, group.row)


def joined(group, browser=None, **form):
    browser = browser or Client()
    assert "student-screen" in browser.post(f"/c/{group.row.code}/join/", form).text
    return browser


def test_anyone_starts_a_class_and_its_private_link_gives_control_to_another_device(client):
    page = client.post("/class/start/", follow=True)
    link = re.search(r'href="http://testserver(/c/\w+/key/\w+/)"', page.text)[1]
    other, controls = Client(), f"/c/{Classroom.objects.get().code}/teach/"
    assert other.get(controls).status_code == other.get(link[:-2] + "/").status_code == 403
    assert other.get(link, follow=True).redirect_chain == [(controls, 302)]
    assert other.get(controls).status_code == 200


@pytest.mark.parametrize(("audience", "is_staff"), [("accounts", False), ("staff", True)])
def test_the_admin_can_require_an_account(client, audience, is_staff):
    Casino.objects.create(id=1, start_classes=audience)
    refused = client.post("/class/start/")
    assert refused.status_code == 403 and "Sign in" in refused.text
    sign_in(client, User.objects.create_user("teacher", is_staff=is_staff))
    assert client.post("/class/start/").status_code == 302
    assert Classroom.objects.count() == 1


def test_a_code_is_read_as_people_type_it(client):
    code = Class().row.code
    typed = f" {code[:3].lower()}-{code[3:]} "
    assert "Join the class" in client.get("/class/", {"code": typed}, follow=True).text


def test_an_unknown_code_speaks_of_tables_and_classes_and_a_tables_code_leads_there(client):
    for typed in ("XXXXXX", "<b>", "é" * 300):
        response = client.get("/class/", {"code": typed}, follow=True)
        assert response.status_code == 404 and "No table or class has" in response.text
    table = open_table()
    assert client.get(f"/c/{table.code}/").url == f"/t/{table.code}/"


def test_a_phone_that_joins_twice_or_lost_the_first_answer_is_one_student():
    group, ticket = Class(), "a" * 32
    first = joined(group, ticket=ticket)
    joined(group, first)
    retry = joined(group, ticket=ticket)
    assert access.student_in(retry.session, group.row) == Student.objects.get()


def test_the_page_that_a_class_shares_is_the_one_that_each_would_be_drawn():
    for group in (Class(), Class()):
        browser, path = joined(group), f"/c/{group.row.code}/"
        shared = joined(group).get(path)
        drawn = render(shared.wsgi_request, "classroom/student.html", {"classroom": group.row})
        assert browser.get(path).text == shared.text == drawn.text


def test_the_shared_join_page_has_each_visitors_own_tokens_and_follows_the_class(settings):
    group, tokens = Class(), []
    path, hidden = f"/c/{group.row.code}/", re.compile(r'"hidden" name="(\w+)" value="(\w+)"')
    for change in ({}, {"own_names": True}, {"ask_id": True}, {"locked": True}, {"ended": True}):
        Classroom.objects.update(**change)
        pages = []
        for settings.DEBUG in (False, False, True):  # which draws it for each
            page = Client().get(path).text
            tokens += hidden.findall(page)
            pages.append(re.sub(r'/static/[^"]+', "", hidden.sub(r"\1", page)))
        assert pages[0] == pages[1] == pages[2] and "\0" not in pages[0]
    assert len(set(tokens)) == len(tokens) == 18


def test_the_shared_join_pages_token_passes_only_in_its_own_browser():
    path = f"/c/{Class().row.code}/"
    own, other = Client(enforce_csrf_checks=True), Client(enforce_csrf_checks=True)
    other.get(path)
    form = dict(re.findall(r'"hidden" name="(\w+)" value="(\w+)"', own.get(path).text))
    assert [each.post(f"{path}join/", form).status_code for each in (other, own)] == [403, 200]


def test_a_refused_name_is_explained_and_shown_back_as_text(client):
    group = Class(own_names=True)
    joined(group, name="<b>Ada</b>")
    refused = client.post(f"/c/{group.row.code}/join/", {"name": "<B>ada</B>"})
    assert refused.status_code == 409 and "is taken in this class" in refused.text
    assert "<B>" not in refused.text and "<b>Ada" not in refused.text


def test_no_student_and_no_other_teacher_reaches_the_teachers_pages():
    group = Class(lesson="fair-dice")
    before = group.state.facts
    for browser in (joined(group), teacher_of(Class()), joined(Class()), Client()):
        for page in TEACHERS_PAGES:
            assert browser.get(f"/c/{group.row.code}/{page}").status_code == 403
        assert browser.post(f"/c/{group.row.code}/dice/", {"text": "7 8"}).status_code == 403
    assert group.state.facts == before
    for page in TEACHERS_PAGES:
        assert teacher_of(group).get(f"/c/{group.row.code}/{page}").status_code == 200


def test_a_classs_table_is_closed_to_other_classes_and_to_a_removed_student():
    group = Class(lesson="one-table")
    browser, layout = joined(group), f"/t/{group.state.table.code}/layout/"
    assert browser.get(layout).status_code == 200
    group.direct("remove", Student.objects.get().id)
    for outsider in (joined(group, browser), joined(Class()), teacher_of(Class())):
        assert outsider.get(layout).status_code == 404


def test_a_class_never_touches_a_players_own_bankroll(client):
    client.post(f"/t/{open_table().code}/join/", {"name": "Ada"})
    own = Bankroll.objects.values().get()
    group = Class()
    joined(group, client)
    group.direct("lesson", "one-table")
    group.direct("erase")
    assert Bankroll.objects.values().get(id=own["id"]) == own and Bankroll.objects.count() == 2
    assert Bankroll.objects.get(id=own["id"]).player.name == "Ada"


def test_results_open_in_a_spreadsheet_with_names_as_text():
    group = Class(own_names=True, lesson="chance")
    for name in ("=1+1", "Zoé, B", "3-4"):
        group.join(name)
    response = teacher_of(group).get(f"/c/{group.row.code}/results/chance.csv")
    assert b"".join(response).startswith("\ufeffStudent,Simulated,".encode())
    assert {row["Student"] for row in group.csv("chance")} == {"'=1+1", "Zoé, B", "'3-4"}
    assert teacher_of(group).get(f"/c/{group.row.code}/results/systems.csv").status_code == 404


def test_real_throws_replace_the_secret_dice_and_a_bad_log_changes_nothing():
    group = Class(lesson="fair-dice")
    teacher, path = teacher_of(group), f"/c/{group.row.code}/dice/"
    shown = teacher.post(path, {"text": "3-4, 6-6"}).json()
    assert (shown["rows"], shown["holds"]) == ([["3-4", "6-6"]], ["pair", "pair"])
    assert shown["chart"]["values"] == [0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]
    assert not any(group.state.facts["counts"])
    assert teacher.post(path, {"text": "3-4, 6-6", "confirm": "yes"}).json()["used"]
    assert teacher.post(path, {"text": "2 3 4 6", "confirm": "yes"}).status_code == 400
    refused = teacher.post(path, {"text": "7\n13\n8", "confirm": "yes"})
    assert refused.status_code == 400 and refused.json()["message"].startswith("Line 2")
    assert group.state.facts["counts"] == [0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]


def test_a_server_that_phones_cannot_reach_says_how_to_fix_that():
    group = Class()
    for page in ("/class/check/", f"/c/{group.row.code}/teach/", f"/c/{group.row.code}/projector/"):
        assert "craps serve --lan" in teacher_of(group).get(page, HTTP_HOST="localhost").text
        assert "craps serve --lan" not in teacher_of(group).get(page, HTTP_HOST="10.0.0.5").text


def test_an_address_that_no_network_gave_out_is_named_as_the_cause(client):
    assert "gave itself its address" in client.get("/class/check/", HTTP_HOST="169.254.3.3").text
