import asyncio
import http.client
import json
import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import pytest
from django.http import QueryDict

from crapsgame.engine import PRESETS, Limits
from crapsgame.engine.settings import with_settings
from crapsgame.lab.jobs import JobQueue
from crapsgame.lab.strategies import built_in
from crapsgame.web import throttle
from crapsgame.web.lab import runs
from crapsgame.web.lab.forms import ComparisonForm, read_comparison
from tests.support.server import wait_until
from tests.support.strategies import toml

pytestmark = pytest.mark.django_db


async def events_of(response):
    return [json.loads(line) async for line in response.streaming_content]


def run(client, path="/lab/run/", **fields):
    return asyncio.run(events_of(client.post(path, fields)))


def test_a_run_streams_its_progress_and_then_a_report_in_which_titles_stay_text(client):
    own = toml({"spots": "field"}, title="<script>x</script>")
    first, *_, last = run(client, strategy="pass", own=own, sessions="20", seed=2**64 - 1)
    result = last["result"]
    assert first == {"done": 0}
    assert "<script>" not in result["html"] and "&lt;script&gt;" in result["html"]
    assert result["html"].count('<div class="chart') == len(result["charts"]) == 7
    assert result["seed"] == str(json.loads(result["json"])["seed"]) == str(2**64 - 1)


def test_a_full_queue_is_reported_in_words(client, monkeypatch):
    monkeypatch.setattr(runs, "QUEUE", JobQueue(running=0, waiting=0, seconds=1))
    (event,) = run(client, "/lab/rounds/run/")
    assert "busy" in event["message"]


def test_runs_are_throttled(client, monkeypatch):
    monkeypatch.setitem(throttle.LIMITS, "lab", throttle.Limit("lab runs", 0, 0))
    response = client.post("/lab/rounds/run/", headers={"Accept": "application/json"})
    assert (response.status_code, response.json()["code"]) == (429, "too_fast")


@pytest.mark.parametrize(
    ("fields", "field", "cause"),
    [
        ({"strategy": []}, "strategy", "Choose from 1 to 20"),
        ({"strategy": ["pass"] * 21}, "strategy", "Choose from 1 to 20"),
        ({"strategy": "pyproject.toml"}, "strategy", "no built-in strategy"),
        ({"own": "format = 2"}, "strategy", "Line 1"),
        ({"rolls": "10,001"}, "rolls", "from 1 to 10,000"),
        ({"bankroll": ""}, "bankroll", "missing"),
        ({"preset": "vegas"}, "preset", "no preset"),
        ({"maximum": "2"}, "maximum", "can't be below"),
        ({"odds": "lots"}, "odds", "3-4-5"),
        ({"offered": "x" * 301}, "offered", "at most 300"),
        ({"preset": "crapless", "offered": "pass,lay"}, "offered", "crapless table can't"),
    ],
)
def test_a_bad_form_is_refused_with_its_field_and_cause(client, fields, field, cause):
    response = client.post("/lab/run/", {"strategy": "pass"} | fields)
    assert (response.status_code, response.json()["field"]) == (400, field)
    assert cause in response.json()["message"]


@pytest.mark.parametrize("name", PRESETS)
def test_what_the_form_shows_for_a_preset_reads_back_as_that_preset(name):
    shown = ComparisonForm().usual() | ComparisonForm().presets()[name] | {"preset": name}
    setup = ComparisonForm(QueryDict(urlencode(shown, doseq=True))).setup()
    assert (setup.rules, setup.limits) == (PRESETS[name], Limits())


@pytest.mark.parametrize(
    ("link", "preset", "meant"),
    [
        ("preset=textbook", "textbook", {}),
        ("preset=textbook&field_12=3", "textbook", {"field_12": 3}),
        ("preset=Crapless&odds=&maximum=none", "crapless", {"odds": None, "maximum": None}),
        ("offered=field,place&bar=2", "casino", {"offered": ["field", "place"], "bar": 2}),
        ("preset=beginner&offered=all", "casino", {}),
        ("commission=Up+Front&odds=3x4x5x", "casino", {"commission": "up_front"}),
        (
            "fire_pays=25,250,999&all_pays=1e2",
            "casino",
            {"fire_pays": [25, 250, 999], "all_pays": 100},
        ),
        ("limit=%24250&odds=0&crapless=on", "casino", {"limit": 25_000, "odds": 0}),
    ],
)
def test_a_link_from_the_first_release_keeps_its_meaning(link, preset, meant):
    setup = read_comparison(QueryDict(f"strategy=pass&{link}")).setup
    assert (setup.rules, setup.limits) == with_settings(PRESETS[preset], Limits(), meant)


def test_house_rules_are_read_as_people_type_them():
    typed = {"minimum": " $10 ", "maximum": "", "odds": "10X", "field_12": "2:1"}
    typed |= {"fire_pays": "25, 250, 1,000", "off_on_come_out": "", "strategy": "pass"}
    setup = read_comparison(QueryDict(urlencode(typed))).setup
    assert setup.limits == Limits(minimum=1_000, maximum=None, odds=10)
    assert setup.rules == replace(
        PRESETS["casino"], field_12=2, fire_pays=(25, 250, 1_000), off_on_come_out=frozenset()
    )


def test_only_the_chart_pages_allow_inline_styles(client):
    for path, allowed in (("/lab/", True), ("/lab/rounds/", True), ("/lab/builder/", False)):
        assert ("unsafe-inline" in client.get(path)["Content-Security-Policy"]) == allowed


def test_the_builder_has_a_file_checked_and_explained(client):
    def check(body):
        return client.post("/lab/strategies/check/", body, "text/plain").json()

    assert check(built_in("pass").source)["strategy"]["sentences"] == ["Put 1 unit on Pass Line."]
    assert check(toml({"spots": "pass"}, {"spots": "x"}))["fault"]["bet"] == 1
    assert "at most 8,000" in check("#" * 10**6)["fault"]["cause"]


def cpu_of_children(server):
    """In clock ticks, by process. Some may be idle, kept from earlier jobs."""
    children = {}
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):  # it ended meanwhile
            fields = stat.read_text().rpartition(")")[2].split()
            if int(fields[1]) == server.process.pid:
                children[stat.parent.name] = int(fields[11])
    return children


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_a_run_is_a_process_of_its_own_that_ends_when_the_browser_goes(server):
    token = "t" * 32
    headers = {
        "Content-Type": "application/x-www-form-urlencoded",
        "Cookie": f"csrftoken={token}",
        "X-CSRFToken": token,
    }
    browser = http.client.HTTPConnection(urlsplit(server.url).netloc, timeout=90)
    browser.request("POST", "/lab/run/", "strategy=three-point-molly&sessions=1e6", headers)
    response = browser.getresponse()
    assert json.loads(response.readline()) == {"done": 0}
    before = cpu_of_children(server)
    while json.loads(response.readline())["done"] < 0.05:
        pass
    (worker,) = [pid for pid, cpu in cpu_of_children(server).items() if cpu > before.get(pid, 0)]
    response.close()
    browser.close()
    wait_until(lambda: worker not in cpu_of_children(server), "the run to end", seconds=10)
