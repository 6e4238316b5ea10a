"""Reads what is long in another process, while its sender waits without a page thread."""

from collections.abc import AsyncIterator, Callable
from typing import Any

from channels.db import database_sync_to_async
from django.http import HttpResponseBase, JsonResponse, StreamingHttpResponse

from crapsgame.lab.jobs import JobFailed, JobQueue
from crapsgame.lab.progress import unwatched

# This many characters are read in a few hundredths of a second.
MOST_READ_AT_ONCE = 2_000


def reading(
    queue: JobQueue,
    read: Callable[..., Any],
    content: bytes | str,
    columns: str,
    answer: Callable[[Any], JsonResponse] = JsonResponse,
) -> HttpResponseBase:
    """A late answer's status is sent before it is known, so pages must go by its body."""
    if len(content) <= MOST_READ_AT_ONCE:
        return answer(read(content, columns, unwatched))

    async def late() -> AsyncIterator[bytes]:
        try:
            found = await queue.job(read, content, columns).result()
        except JobFailed as failure:
            yield JsonResponse({"message": str(failure)}).content
        else:
            yield (await database_sync_to_async(answer)(found)).content

    return StreamingHttpResponse(late(), content_type="application/json")
