"""The `craps` command, which on SIGUSR1 notes in CRAPS_HOME/weight what its memory holds."""

import asyncio
import ctypes
import json
import os
import signal
import sys
from pathlib import Path
from typing import NamedTuple

from casino.cli import main
from casino.serving import heap
from tests.support.server import Server, wait_until

NOTE = "weight"
_COUNTS = "arena ordblks smblks hblks hblkhd usmblks fsmblks uordblks fordblks keepcost"


class Weight(NamedTuple):
    """A leak shows in `used` or `objects`. Without glibc, `used` and `free` are 0."""

    resident: float
    used: float
    free: float
    objects: float

    def __format__(self, spec: str) -> str:
        return (
            f"{self.resident:{spec}} MB resident; malloc has {self.used:{spec}} MB in use and "
            f"{self.free:{spec}} MB free; Python has {self.objects:{spec}} thousand blocks"
        )


async def weigh(server: Server) -> Weight:
    note = server.home / NOTE
    server.process.send_signal(signal.SIGUSR1)
    await asyncio.to_thread(wait_until, note.exists, "the server to weigh itself")
    weight = Weight(*json.loads(note.read_text()))
    note.unlink()
    return weight


class _Mallinfo2(ctypes.Structure):
    _fields_ = [(name, ctypes.c_size_t) for name in _COUNTS.split()]


def _note(*_signal: object) -> None:
    malloc = _Mallinfo2()
    if mallinfo2 := getattr(heap.glibc(), "mallinfo2", None):
        mallinfo2.restype = _Mallinfo2
        malloc = mallinfo2()
    # Without the pages of libraries' files, which the system drops and reads again as it likes.
    _, pages, of_files, *_ = map(int, Path("/proc/self/statm").read_text().split())
    resident = (pages - of_files) * os.sysconf("SC_PAGE_SIZE")
    sizes = resident, malloc.uordblks + malloc.hblkhd, malloc.fordblks
    draft = Path(os.environ["CRAPS_HOME"]) / f"{NOTE}.draft"
    draft.write_text(json.dumps([*(each / 1e6 for each in sizes), sys.getallocatedblocks() / 1e3]))
    draft.rename(draft.with_name(NOTE))


if __name__ == "__main__":
    signal.signal(signal.SIGUSR1, _note)
    main()
