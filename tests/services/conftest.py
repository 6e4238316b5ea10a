import pytest

from tests.support.players import assert_books_balance


@pytest.fixture(autouse=True)
def _balanced_books(request, db):
    """Whatever a test does, the books must balance afterwards, and replay to the same bankrolls."""
    yield
    if not getattr(request.module, "TAMPERS", False):
        assert_books_balance()
