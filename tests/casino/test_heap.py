import os
import subprocess
import sys

import pytest

from casino.serving import heap
from tests.support.server import CRAPS

ARENAS_OF_FOUR_THREADS = """
import ctypes, threading
together = threading.Barrier(4)
threads = [threading.Thread(target=together.wait) for _ in range(4)]
[thread.start() for thread in threads], [thread.join() for thread in threads]
ctypes.CDLL(None).malloc_stats()
"""
FREES_ALL_BUT_THE_TOP = """
import psutil
from casino.serving import heap
blocks = [b"x" * 50_000 for _ in range(1000)]
del blocks[:-1]
before = psutil.Process().memory_info().rss
heap.give_back()
print(before - psutil.Process().memory_info().rss)
"""
with_glibc = pytest.mark.skipif(not heap.glibc(), reason="needs glibc")


@with_glibc
@pytest.mark.slow
@pytest.mark.parametrize(("chosen", "arenas"), [({}, 1), ({"MALLOC_ARENA_MAX": "3"}, 3)])
def test_threads_share_one_arena_unless_the_operator_chose(tmp_path, chosen, arenas):
    env = {key: value for key, value in os.environ.items() if not key.startswith("MALLOC_")}
    done = subprocess.run(
        [*CRAPS, "shell", "--no-imports", "-c", ARENAS_OF_FOUR_THREADS],
        env=env | chosen | {"CRAPS_HOME": str(tmp_path)},
        capture_output=True,
        text=True,
        check=True,
    )
    assert done.stderr.count("Arena ") == arenas


@with_glibc
def test_what_is_free_below_the_top_of_the_heap_goes_back():
    assert int(subprocess.check_output([sys.executable, "-c", FREES_ALL_BUT_THE_TOP])) > 40e6


@pytest.mark.parametrize("error", [AttributeError, ValueError, OSError])
def test_another_c_library_is_left_alone(monkeypatch, error):
    def confstr(_name):
        raise error

    monkeypatch.setattr(os, "confstr", confstr, raising=False)
    monkeypatch.setattr(heap, "glibc", heap.glibc.__wrapped__)
    heap.share_between_threads()
    heap.give_back()
    assert heap.glibc() is None
