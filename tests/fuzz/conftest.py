import pytest

from tests.support.server import Server


@pytest.fixture(scope="session", params=["sqlite", "postgresql"])
def target(request, tmp_path_factory):
    """The two databases refuse different things, so both get the same input."""
    on_postgres = request.param == "postgresql"
    env = (
        {"DATABASE_URL": request.getfixturevalue("postgres").new_database()} if on_postgres else {}
    )
    with Server(tmp_path_factory.mktemp("fuzz"), env=env) as server:
        yield server
