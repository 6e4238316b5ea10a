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
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

import psutil

from tests.support.server import CRAPS, ROOT, Server, wait_until
from tests.support.services import Postgres, Redis

RELEASE = "f27d85e"
WORKERS = (1, "processes; more than one run on PostgreSQL and Redis")
_OPEN_FILES = 10_000
# The process ids of each server's PostgreSQL and Redis.
_services: dict[Server, dict[str, int]] = {}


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
def casino(program: Sequence[str] = CRAPS, workers: int = 1) -> Iterator[Server]:
    """One process on SQLite in a new folder, or several on a new PostgreSQL and Redis.

    The audit at the end raises if the books are wrong.
    """
    with ExitStack() as stack:
        home = stack.enter_context(tempfile.TemporaryDirectory(prefix="craps-benchmark-"))
        flags, env, services = [], {}, {}
        if workers > 1:
            postgres, redis = stack.enter_context(Postgres()), stack.enter_context(Redis())
            flags = ["--workers", str(workers)]
            env = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
            services = {"PostgreSQL": postgres.process.pid, "Redis": redis.process.pid}
        with Server(home, *flags, env=env, program=program, cwd=ROOT) as server:
            _services[server] = services
            if workers > 1:
                wait_until(lambda: _is_quiet(server), "every worker to start")
            yield server
        if " ERROR " in server.output:
            raise RuntimeError(f"The server logged errors:\n{server.output[-4000:]}")
        print(server.craps("audit").stdout.splitlines()[0])


def _is_quiet(server: Server) -> bool:
    before = cpu_seconds(server)
    time.sleep(1)
    return cpu_seconds(server) - before < 0.1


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
    """With the processes that it has started, running or ended, and its PostgreSQL and Redis."""
    return sum(cpu_by_part(server).values())


def cpu_by_part(server: Server) -> dict[str, float]:
    parts = {"server": server.process.pid, **_services.get(server, {})}
    return {name: _family_seconds(pid) for name, pid in parts.items()}


def sockets_by_worker(server: Server) -> list[int]:
    parent = psutil.Process(server.process.pid)
    counts = (
        sum(each.laddr.port == server.port and bool(each.raddr) for each in held.net_connections())
        for held in (parent, *parent.children())
    )
    return [count for count in counts if count]


def _family_seconds(pid: int) -> float:
    parent, seconds = psutil.Process(pid), 0.0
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
