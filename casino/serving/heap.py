"""Keeps glibc from holding on to memory that has been freed. Elsewhere it does nothing."""

import ctypes
import os
from functools import cache

_M_ARENA_MAX = -8


def share_between_threads() -> None:
    """Each thread would get an arena, which grows to its own peak and lends no other its room.

    Python's threads take turns anyway. Call this before they start.
    """
    if "MALLOC_ARENA_MAX" not in os.environ and (library := glibc()):
        library.mallopt(_M_ARENA_MAX, 1)


def give_back() -> None:
    """By itself, glibc returns only what is free at the very top of the heap."""
    if library := glibc():
        library.malloc_trim(ctypes.c_size_t(0))


@cache
def glibc() -> ctypes.CDLL | None:
    try:
        return ctypes.CDLL(None) if os.confstr("CS_GNU_LIBC_VERSION") else None
    except (AttributeError, ValueError, OSError):  # on Windows, on macOS, and with musl
        return None
