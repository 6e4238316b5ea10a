import json

import pytest
from django.templatetags.static import static

from casino import assets


@pytest.fixture
def files(settings, tmp_path):
    """Sources with an up-to-date bundle."""
    sources = {"page.js": b'import "./part.js";\n', "part.js": b"one();\n"}
    made_from = {name: assets.fingerprint(content) for name, content in sources.items()}
    (tmp_path / "built").mkdir()
    (tmp_path / "built/sources.json").write_text(json.dumps({"page.js": made_from}))
    for name, content in {**sources, "built/page.js": b"one()"}.items():
        (tmp_path / name).write_bytes(content)
    settings.STATICFILES_DIRS = [tmp_path]
    forget()
    yield tmp_path
    forget()


def forget():
    assets._address.cache_clear()
    assets._version_of.cache_clear()


@pytest.mark.parametrize(
    ("part", "served"),
    [(b"one();\n", "built/page.js"), (b"one();\r\n", "built/page.js"), (b"two();\n", "page.js")],
)
def test_a_bundle_is_linked_only_while_it_matches_its_sources(files, part, served):
    (files / "part.js").write_bytes(part)
    version = assets.fingerprint((files / served).read_bytes())
    assert static("page.js") == f"/static/{served}?v={version}"


def test_debugging_links_the_plain_module(files, settings):
    settings.DEBUG = True
    assert static("page.js") == "/static/page.js"


def test_a_folder_or_a_missing_file_has_no_version(files):
    assert [static("built/"), static("none.js")] == ["/static/built/", "/static/none.js"]


@pytest.mark.parametrize("name", ["css/common.css", "favicon.svg", "plotly.min.js"])
def test_only_the_right_version_may_be_kept_for_ever(server, name):
    path = static(name).partition("?")[0]
    for address in (static(name), path, f"{path}?v=000000000000"):
        kept = "immutable" in server.get(address).getheader("Cache-Control")
        assert kept == (address == static(name))


def test_the_policy_names_this_hosts_sockets(server):
    policy = server.get("/", {"Host": "192.168.1.20:8000"}).getheader("Content-Security-Policy")
    assert "connect-src 'self' ws://192.168.1.20:8000 wss://192.168.1.20:8000" in policy.split("; ")
