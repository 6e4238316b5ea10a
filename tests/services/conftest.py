import random

import pytest

from tests.support.players import assert_books_balance


@pytest.fixture(autouse=True)
def _seeded_dice(monkeypatch):
    """The same codes, secrets and seeds in every run, and so the same dice."""
    source = random.Random(1)
    monkeypatch.setattr("secrets.token_hex", lambda size=32: source.randbytes(size).hex())
    monkeypatch.setattr("secrets.choice", source.choice)


@pytest.fixture(autouse=True)
def _balanced_books(request, db):
    """Whatever a test does, the books must balance afterwards, and replay to the same bankrolls."""
    yield
    if not getattr(request.module, "TAMPERS", False):
        assert_books_balance()
