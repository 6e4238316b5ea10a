import pytest

from tests.support.players import assert_books_balance


@pytest.fixture(autouse=True)
def _balanced_books(db):
    yield
    assert_books_balance()
