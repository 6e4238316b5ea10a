"""A lesson's long calculations, which run in a process of their own.

A job follows from the class's state alone. Any server process starts it that has a teacher's
screen, or a student's homework, waiting for it, and finishes it even if they leave. The first
result is kept, so neither a restart nor a second process needs any care.
"""

import asyncio
import logging
from contextlib import aclosing
from functools import lru_cache
from time import monotonic

from crapsgame.lab.jobs import Finished, JobFailed, JobQueue, Working
from crapsgame.models import Classroom, Simulation
from crapsgame.realtime import tasks
from crapsgame.realtime.database import DatabaseThread
from crapsgame.services.classes import changes
from crapsgame.services.classes.state import ClassState, Data, LiveClass

from . import blocks
from .blocks import Block
from .lesson import Calculation

# Apart from the public lab's, so that its visitors can't hold up a class.
QUEUE = JobQueue(running=2, waiting=20, seconds=600)
SEED_DIGITS = 8
# Each report costs a turn of the class's room.
_REPORT_SECONDS = 1.5

logger = logging.getLogger(__name__)
_under_way: dict[int, tuple[str, asyncio.Task[None]]] = {}


def results(state: ClassState, prefix: str) -> Data:
    """All that the finished jobs whose keys begin so have stored, as one mapping."""
    finished = state.facts.get("finished", ())
    return _stored(tuple(key for key in finished if key.startswith(prefix)))


def has_failed(state: ClassState, key: str) -> bool:
    return bool(_news(state, key).get("error"))


def waiting(
    state: ClassState, key: str, label: str, played: int, playing: int, total: int
) -> Block:
    """Of `total` things, earlier jobs have `played` some, and this one is `playing` more."""
    news = _news(state, key)
    if "error" in news:
        return blocks.text(news["error"], "loss")
    done = played + playing * news.get("done", 0)
    return blocks.progress(f"{label}: {int(done):,} of {total:,} done", round(done, 2), total)


def start(class_id: int, job: Calculation, thread: DatabaseThread) -> None:
    """Unless it is under way. It takes the place of the class's last job."""
    key, task = _under_way.get(class_id, ("", None))
    if key != job.key:
        if task:
            task.cancel()
        _under_way[class_id] = job.key, tasks.spawn(_see_through(class_id, job, thread))


async def _see_through(class_id: int, job: Calculation, thread: DatabaseThread) -> None:
    try:
        await _run(class_id, job, thread)
    except Classroom.DoesNotExist:
        pass
    except Exception:
        logger.exception("A lesson's simulation failed, and will be tried again")
        await asyncio.sleep(tasks.RETRY_SECONDS)
    finally:
        if _under_way.get(class_id, ("", None))[1] is asyncio.current_task():
            del _under_way[class_id]


async def _run(class_id: int, job: Calculation, thread: DatabaseThread) -> None:
    reported_at = monotonic()
    try:
        events = aiter(QUEUE.job(job.function, *job.arguments))
        async with aclosing(events):
            async for event in events:
                if isinstance(event, Finished):
                    await thread.run(finish, class_id, job, event.result)
                    return
                if isinstance(event, Working) and monotonic() > reported_at + _REPORT_SECONDS:
                    await thread.run(_note, class_id, job, {"done": round(event.done, 2)})
                    reported_at = monotonic()
    except JobFailed as failure:
        await thread.run(_note, class_id, job, {"error": str(failure)})


def finish(class_id: int, job: Calculation, outcome: object) -> None:
    kept = job.keep(outcome)

    def keep(live: LiveClass) -> None:
        if _wants(live, job.key):
            live.keep_simulation(job.key, kept)
            live.facts.setdefault("finished", []).append(job.key)

    changes.by_itself(class_id, keep, job.lesson)


def try_again(live: LiveClass) -> None:
    live.facts.pop("job", None)


def _note(class_id: int, job: Calculation, news: Data) -> None:
    def note(live: LiveClass) -> None:
        if _wants(live, job.key) and news.get("done", 1) >= _news(live, job.key).get("done", 0):
            live.facts["job"] = {"key": job.key, **news}

    changes.by_itself(class_id, note, job.lesson)


def _wants(state: ClassState, key: str) -> bool:
    """A lesson lists its dice under "jobs", and a job's key begins with the seed of its dice."""
    facts = state.facts if state.in_lesson else {}
    seeds = {each[:SEED_DIGITS] for each in facts.get("jobs", {}).values()}
    return key[:SEED_DIGITS] in seeds and key not in facts.get("finished", ())


def _news(state: ClassState, key: str) -> Data:
    news: Data = state.facts.get("job", {})
    return news if news.get("key") == key else {}


@lru_cache(maxsize=32)
def _stored(keys: tuple[str, ...]) -> Data:
    parts = Simulation.objects.filter(key__in=keys).order_by("-id").values_list("result", flat=True)
    return {name: value for part in parts for name, value in part.items()}
