"""The services' one clock."""

import time
from datetime import UTC, datetime


def now() -> float:
    return time.time()


def date(seconds: float | None = None) -> datetime:
    """Of that moment, or of this one."""
    return datetime.fromtimestamp(now() if seconds is None else seconds, UTC)
