"""Every way to meet a throttle, as a browser takes it: the session's key and cookies keep changing.

A way is given the browser and how often it has been taken, and returns the answer that counts.
"""

from functools import cached_property

from django.conf import settings
from django.test import Client

from crapsgame.models import Classroom
from crapsgame.services.classes import lifetime, roster
from tests.support.players import open_table
from tests.support.visitors import PASSWORD, TABLE_FIELDS

SCHOOL = "203.0.113.5"


class Browser(Client):
    def __init__(self, address=SCHOOL):
        super().__init__(enforce_csrf_checks=True, REMOTE_ADDR=address)

    def submit(self, path, **fields):
        if settings.CSRF_COOKIE_NAME not in self.cookies:
            self.cookies[settings.CSRF_COOKIE_NAME] = "a" * 32  # as the form's page would have
        token = self.cookies[settings.CSRF_COOKIE_NAME].value
        return self.post(path, fields | {"csrfmiddlewaretoken": token})

    def become_another(self):
        """Quicker than a new client, which would load the middleware again."""
        self.cookies.clear()
        return self

    @cached_property
    def classroom(self):
        return lifetime.start()

    @cached_property
    def student(self):
        return roster.join(self.classroom.id)


def then_leaving(browser, response):
    browser.submit("/account/delete/")
    return response


def join_a_class(browser, number):
    """A browser can be only one student of a class, so one that has joined goes to another."""
    row = lifetime.start() if browser.cookies else browser.classroom
    return browser.submit(f"/c/{row.code}/join/")


def join_a_table(browser, number):
    return then_leaving(browser, browser.submit(f"/t/{open_table().code}/join/", name="Ann"))


def play_now(browser, number):
    if not number:
        open_table()
    return then_leaving(browser, browser.submit("/play/"))


def sign_up_and_out(browser, number):
    fields = {"username": f"ann{number}", "password1": PASSWORD, "password2": PASSWORD}
    response = browser.submit("/account/sign-up/", **fields)
    browser.submit("/account/sign-out/")
    return response


def host_a_table(browser, number):
    return browser.submit("/tables/new/", **TABLE_FIELDS)


def take_the_guided_round(browser, number):
    return browser.submit("/practice/", guide="1")


def play_with_bots(browser, number):
    response = browser.submit("/bots/")
    if response.status_code == 302:
        browser.submit(f"{response.url}close/")
    return response


def start_a_class(browser, number):
    before = Classroom.objects.count()
    response = browser.submit("/class/start/")
    assert Classroom.objects.count() - before == (response.status_code == 302)
    return response


def use_a_personal_code(browser, number):
    code = browser.student.personal_code
    return browser.submit(f"/c/{browser.classroom.code}/code/", personal_code=code)


def guess_a_personal_code(browser, number):
    return browser.submit(f"/c/{browser.classroom.code}/code/", personal_code=f"{number:08}")


# Nothing reads these answers, so no simulation starts.
def run_rounds(browser, number):
    return browser.submit("/lab/rounds/run/")


def compare_strategies(browser, number):
    return browser.submit("/lab/run/", strategy="pass", sessions="10")


def watch_a_long_session(browser, number):
    return browser.submit("/lab/trace/", strategy="pass", rolls="10000", seed="1")


# By throttle, each way with the status that it gets when allowed. A whole class takes the first.
WAYS = {
    "guest": {join_a_class: 200, join_a_table: 302, play_now: 302},
    "account": {sign_up_and_out: 302},
    "table": {take_the_guided_round: 302, host_a_table: 302, play_with_bots: 302},
    "class": {start_a_class: 302},
    "personal_code": {use_a_personal_code: 302, guess_a_personal_code: 400},
    "lab": {run_rounds: 200, compare_strategies: 200, watch_a_long_session: 200},
}
