import json
from types import SimpleNamespace

import pytest
from django.contrib.auth.models import User

from crapsgame.web import throttle


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    clock = SimpleNamespace(now=6000.0, time=lambda: clock.now)
    monkeypatch.setattr(throttle, "time", clock)
    return clock


@pytest.fixture
def visitor(rf):
    def make(session_key, address="203.0.113.5", **headers):
        request = rf.post("/", REMOTE_ADDR=address, headers=headers)
        request.session = SimpleNamespace(session_key=session_key)
        return request

    return make


def allowed(request, action, tries):
    for done in range(tries):
        try:
            throttle.spend(request, action)
        except throttle.Throttled:
            return done
    return tries


@pytest.mark.parametrize("action", throttle.LIMITS)
def test_a_thousand_students_at_one_address_can_each_do_it_twice(visitor, action):
    assert sum(allowed(visitor(f"student{n}"), action, 2) for n in range(1000)) == 2000


def test_one_visitor_is_stopped_without_stopping_the_room(visitor):
    eager = visitor("eager")
    assert sum(allowed(eager, "class", 1) for _ in range(2500)) == 20
    assert allowed(visitor("neighbour"), "class", 1) == 1


def test_dropping_the_cookie_meets_the_limit_of_the_address_alone(visitor):
    assert sum(allowed(visitor(None), "guest", 1) for _ in range(6000)) == 5000
    assert allowed(visitor(None, "203.0.113.6"), "guest", 1) == 1


def test_a_refusal_says_how_long_to_wait_and_then_lifts(visitor, clock):
    request = visitor("eager", accept="application/json")
    allowed(request, "table", 30)
    clock.now += 450
    with pytest.raises(throttle.Throttled) as refusal:
        throttle.spend(request, "table")
    response = throttle.ThrottleMiddleware(print).process_exception(request, refusal.value)
    assert (response.status_code, response["Retry-After"]) == (429, "150")
    assert json.loads(response.content) == {
        "code": "too_fast",
        "message": "Too many new tables from here. Try again in 3 minutes.",
    }
    clock.now += 150
    assert allowed(request, "table", 1) == 1


def test_visitors_are_forgotten_with_their_window(visitor, clock):
    for _ in range(3):
        assert sum(allowed(visitor(None), "guest", 1) for _ in range(100)) == 100
        assert len(throttle.counts) == 101
        clock.now += throttle.WINDOW_SECONDS


def test_a_flood_of_visitors_takes_bounded_memory_and_its_address_stays_counted(
    visitor, monkeypatch
):
    monkeypatch.setattr(throttle, "MOST_COUNTED", 50)
    assert sum(allowed(visitor(None), "class", 1) for _ in range(2500)) == 2000
    assert len(throttle.counts) == 50


@pytest.mark.django_db
def test_wrong_passwords_lock_one_name_at_one_address(client):
    def sign_in(name, password, address="203.0.113.5"):
        fields = {"username": name, "password": password}
        response = client.post("/admin/login/", fields, REMOTE_ADDR=address)
        client.logout()
        return response

    for name in ("ada", "bob"):
        User.objects.create_superuser(name, password="right")
    statuses = [sign_in(name, "wrong").status_code for name in ("ada", " ADA") * 5]
    assert statuses == [200] * 9 + [429]
    locked = sign_in("ada", "right")
    assert (locked.status_code, b"Try again in 10 minutes" in locked.content) == (429, True)
    assert sign_in("bob", "right").status_code == 302
    assert sign_in("ada", "right", "203.0.113.6").status_code == 302
