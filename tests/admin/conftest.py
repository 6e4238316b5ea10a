import pytest

from tests.support.players import assert_books_balance
from tests.support.staff import Staff


@pytest.fixture(autouse=True)
def _balanced_books(request, db):
    """Nothing that can be done from the admin may unbalance the books."""
    yield
    if not getattr(request.module, "TAMPERS", False):
        assert_books_balance()


@pytest.fixture
def admin():
    return Staff.admin()


@pytest.fixture
def boss():
    return Staff.pit_boss()
