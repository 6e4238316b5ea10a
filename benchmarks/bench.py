"""What the benchmarks share: a server of their own, its meters, and the verdict."""

import argparse
import asyncio
import math
import os
import platform
import resource
import subprocess
import sys
import tempfile
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import psutil

from tests.support.server import CRAPS, ROOT, Server

RELEASE = "f27d85e"
_OPEN_FILES = 10_000


def run(measure: Callable[..., Awaitable[bool]], **flags: tuple[float, str]) -> None:
    """Calls `measure` with each flag, given as (default, help). Exits with 1 if it misses."""
    module = sys.modules["__main__"]
    name = module.__spec__.name if module.__spec__ else "benchmarks"
    parser = argparse.ArgumentParser(f"python -m {name}", description=module.__doc__)
    for flag, (default, what) in flags.items():
        option = f"--{flag.replace('_', '-')}"
        parser.add_argument(
            option, type=_positive(type(default)), default=default, help=f"{what} ({default})"
        )
    options = vars(parser.parse_args())
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = _OPEN_FILES if hard == resource.RLIM_INFINITY else hard
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, allowed), hard))
    print(
        f"{name}: {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}, "
        f"Python {platform.python_version()}, {platform.system()}"
    )
    if options != {flag: default for flag, (default, _) in flags.items()}:
        print("Run with", ", ".join(f"{flag} {value}" for flag, value in options.items()))
    sys.exit(0 if asyncio.run(measure(**options)) else 1)


@contextmanager
def casino(program: Sequence[str] = CRAPS) -> Iterator[Server]:
    """One process on SQLite in a new folder. The audit at the end raises if the books are wrong."""
    with tempfile.TemporaryDirectory(prefix="craps-benchmark-") as home:
        with Server(home, program=program, cwd=ROOT) as server:
            yield server
        if " ERROR " in server.output:
            raise RuntimeError(f"The server logged errors:\n{server.output[-4000:]}")
        print(server.craps("audit").stdout.splitlines()[0])


@contextmanager
def release() -> Iterator[Sequence[str]]:
    """The last release from git's history, as a `program` for `casino`, on today's libraries."""
    with tempfile.TemporaryDirectory(prefix="craps-release-") as folder:
        archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, stdout=subprocess.PIPE)
        if archive.returncode:
            sys.exit(f"This benchmark needs a clone whose history has commit {RELEASE}.")
        subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
        yield sys.executable, f"{folder}/manage.py"


def cpu_seconds(server: Server) -> float:
    """With the processes that it has started, running or ended."""
    parent, seconds = psutil.Process(server.process.pid), 0.0
    for process in (parent, *parent.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            times = process.cpu_times()
            seconds += times.user + times.system + times.children_user + times.children_system
    return seconds


def resident_bytes(server: Server) -> int:
    return psutil.Process(server.process.pid).memory_info().rss


def percentile(values: Sequence[float], percent: float) -> float:
    """By nearest rank, so it is always a value that was measured."""
    return sorted(values)[math.ceil(len(values) * percent / 100) - 1]


def spread(seconds: Sequence[float]) -> str:
    points = {"median": 50, "p99": 99, "worst": 100}
    told = (f"{name} {percentile(seconds, at) * 1000:,.1f}" for name, at in points.items())
    return f"{', '.join(told)} ms of {len(seconds):,}"


def verdict(measured: str, target: str, met: bool) -> bool:
    print(f"{'met' if met else 'MISSED'}: {measured} (target: {target})")
    return met


def _positive(kind: type) -> Callable[[str], Any]:
    def positive_number(text: str) -> Any:
        if not (value := kind(text)) > 0:
            raise ValueError(text)
        return value

    return positive_number
