import gc
import shutil
import sys

import pytest
from servestatic.middleware import ServeStaticMiddleware

from crapsgame.web import throttle
from tests.support.players import Clock
from tests.support.server import Server
from tests.support.services import Postgres, Redis

SLOW_FOLDERS = ("benchmarks", "faults", "fuzz")
SLOW_FIXTURES = {"postgres", "redis"}
# These set limits on processes, and send them signals, as only Unix can.
collect_ignore = ["benchmarks", "faults"] if sys.platform == "win32" else []


def pytest_itemcollected(item):
    folders = (item.config.rootpath / "tests" / name for name in SLOW_FOLDERS)
    if item.path.parent in folders or SLOW_FIXTURES & set(getattr(item, "fixturenames", ())):
        item.add_marker(pytest.mark.slow)


def pytest_collection_finish():
    """Spares the garbage collector from walking every module and test, again and again."""
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def _static_files_listed_once():
    """Each of Django's test clients loads the middleware anew, which lists every static file."""
    list_files, files = ServeStaticMiddleware.add_files_from_finders, {}

    def list_once(middleware):
        middleware.files = files
        if not files:
            list_files(middleware)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(ServeStaticMiddleware, "add_files_from_finders", list_once)
        yield


@pytest.fixture(autouse=True)
def _fresh_throttles():
    throttle.counts = throttle.Counts()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One `craps serve` for each of the run's processes. Open a table of your own on it."""
    with Server(tmp_path_factory.mktemp("casino")) as running:
        yield running


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    """A migrated SQLite file, to copy."""
    casino = Server(tmp_path_factory.mktemp("empty"))
    casino.craps("migrate", "--skip-checks")
    return casino.home / "casino.sqlite3"


@pytest.fixture
def own_server(tmp_path, empty_database):
    """A `craps serve` for one test, to kill, restart or change as a whole."""
    (tmp_path / "casino").mkdir()
    shutil.copy(empty_database, tmp_path / "casino")
    with Server(tmp_path / "casino") as running:
        yield running


@pytest.fixture
def casino(tmp_path):
    """A casino with no server running and no data yet, to run commands against."""
    return Server(tmp_path / "casino")


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as running:
        yield running


@pytest.fixture(scope="session")
def redis():
    with Redis() as running:
        yield running


@pytest.fixture
def clock(monkeypatch):
    """The services' time, which passes only on `clock.wait(seconds)`."""
    stopped = Clock()
    monkeypatch.setattr("crapsgame.services.store.clock.now", stopped.now)
    return stopped
