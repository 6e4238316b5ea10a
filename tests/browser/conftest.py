"""Chromium as a classroom has it: a host name, plain HTTP and no internet."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.needs import needs
from tests.support.server import HOST_NAME

FLAGS = [
    f"--host-resolver-rules=MAP {HOST_NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
    # A full Chromium draws two pages for the address bar of each window, which doubles a test's
    # time. This flag replaces Playwright's own, of which the tests need the rest.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,PaintHolding,MediaRouter,"
    "HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,OptimizationHints,NetworkTimeServiceQuerying",
]
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {
    "viewport": {"width": 360, "height": 640},
    "device_scale_factor": 2,
    "is_mobile": True,
    "has_touch": True,
}
PATIENCE_MS = 30_000


def pytest_itemcollected(item):
    """Of a test that is run on both devices, the phone's run is the one to wait for."""
    if hasattr(item, "callspec") and "desktop" in item.callspec.params.values():
        item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="session")
def browser():
    path = needs("chromium")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=FLAGS)
        yield chromium
        chromium.close()


@pytest.fixture
def new_page(browser, request):
    """Makes pages, each a separate visitor, on which any error or outside request fails the test.

    `allow` lists parts of console errors that the test expects, such as "404". Relative URLs go to
    the shared server, or to the one given as `on`. Other keywords are Playwright's context options.
    """
    contexts, problems = [], []

    def make(*, on=None, allow=(), **options):
        def on_console(message):
            if "WebSocket" in allow and "/poll/" in message.location.get("url", ""):
                return  # where a socket can't get through, the page tries plain HTTP too
            if message.type == "error" and not any(part in message.text for part in allow):
                problems.append(f"console: {message.text} ({message.location.get('url')})")

        def on_request(sent):
            url = urlsplit(sent.url)
            if url.scheme not in ("data", "blob") and url.hostname not in (HOST_NAME, "127.0.0.1"):
                problems.append(f"request to another host: {sent.url}")

        server = on or request.getfixturevalue("server")
        context = browser.new_context(base_url=server.browser_url, **options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.on("console", on_console)
        context.on("weberror", lambda error: problems.append(f"uncaught: {error.error}"))
        context.on("request", on_request)
        return context.new_page()

    yield make
    found = list(problems)
    for context in contexts:
        context.close()
    assert not found, "\n".join(found)


@pytest.fixture
def desktop(new_page):
    return lambda **options: new_page(**DESKTOP | options)


@pytest.fixture
def phone(new_page):
    return lambda **options: new_page(**PHONE | options)


@pytest.fixture
def axe(subtests):
    """Asserts that axe-core finds nothing against WCAG 2.2 AA on a page as it stands.

    Without axe-core this check alone is reported as skipped, and the test goes on.
    """
    source = None
    with subtests.test("axe"):
        source = needs("axe").read_text(encoding="utf-8")
    if source is None:
        return lambda page: None
    tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]

    def check(page):
        page.evaluate(source)
        found = page.evaluate("tags => axe.run({runOnly: tags, preload: false})", tags)[
            "violations"
        ]
        lines = [
            f"{rule['id']} at {node['target']}: {node['failureSummary']}"
            for rule in found
            for node in rule["nodes"]
        ]
        assert not lines, "\n".join(lines)

    return check
