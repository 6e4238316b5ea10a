"""Keeps several server processes running on one listening socket."""

import logging
import multiprocessing
import os
import signal
import socket
import threading
import time
from contextlib import suppress
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess

import django

# Also keeps a worker that can't start from being respawned in a tight loop.
RESPAWN_SECONDS = 1
SHUTDOWN_SECONDS = 10

logger = logging.getLogger(__name__)


def supervise(listener: socket.socket, count: int) -> None:
    """Returns after Ctrl+C or SIGTERM, once every worker has stopped."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    workers: list[BaseProcess] = []
    try:
        while True:
            while len(workers) < count:
                workers.append(_spawn(listener))
            wait([worker.sentinel for worker in workers])
            time.sleep(RESPAWN_SECONDS)
            for dead in [worker for worker in workers if not worker.is_alive()]:
                logger.error("Worker %s died with code %s; replacing it", dead.pid, dead.exitcode)
                workers.remove(dead)
    except KeyboardInterrupt:
        pass
    finally:
        _stop(workers)


def _spawn(listener: socket.socket) -> BaseProcess:
    # Not forked: a child must not share the parent's event loop or database connections.
    worker = multiprocessing.get_context("spawn").Process(target=_work, args=(listener,))
    worker.start()
    logger.info("Worker %s started", worker.pid)
    return worker


def _stop(workers: list[BaseProcess]) -> None:
    for worker in workers:
        worker.terminate()
    deadline = time.monotonic() + SHUTDOWN_SECONDS
    for worker in workers:
        worker.join(max(0, deadline - time.monotonic()))
        worker.kill()


def _work(listener: socket.socket) -> None:
    threading.Thread(target=_die_with_parent, daemon=True).start()
    with suppress(KeyboardInterrupt):
        django.setup()
        from casino.serving.process import serve

        serve(listener)


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        # Nothing is lost: every answered command is already in the database.
        os._exit(1)
