import random

import pytest

from crapsgame.classroom.lesson import CHANCE


@pytest.fixture(autouse=True)
def _seeded_dice(monkeypatch):
    """The lessons' dice, though not the tables', are the same on every run."""
    source = random.Random(1)
    for method in ("random", "getrandbits"):
        monkeypatch.setattr(CHANCE, method, getattr(source, method))
