"""The date by which old things are removed, so that a clock set far wrong destroys nothing."""

import logging
from datetime import datetime, timedelta

from django.db.models import Max

from crapsgame.models import Casino, Classroom, Table

from ..store import clock
from ..store.transactions import writing

logger = logging.getLogger(__name__)

# A clock that has moved on by more since it was last read may be wrong, and gets time to be mended.
LONGEST_GAP, TIME_TO_MEND = timedelta(days=7), timedelta(days=1)


def now() -> datetime:
    """After a gap it stays for a day at the last reading before the gap."""
    with writing():
        casino, _ = Casino.objects.select_for_update().get_or_create(id=1)
        until, shown = casino.date_doubted_until, clock.date()
        if casino.believed_date and doubted_until():
            return casino.believed_date
        has_waited = until is not None and until <= shown
        last = until - TIME_TO_MEND if until and has_waited else casino.believed_date or _last_use()
        if last:
            _redate_classes(casino, last, shown)
        if last and shown - last > LONGEST_GAP:
            logger.warning("The date has moved on from %s: clearing up waits a day", last.date())
            Casino.objects.update(believed_date=last, date_doubted_until=shown + TIME_TO_MEND)
            return last
        Casino.objects.update(believed_date=shown, date_doubted_until=None)
        return shown


def doubted_until() -> datetime | None:
    until, shown = Casino.current().date_doubted_until, clock.date()
    return until if until and shown < until <= shown + TIME_TO_MEND else None


def trust_the_clock() -> None:
    """An admin has agreed to the date before which history goes."""
    with writing():
        Casino.objects.update(believed_date=clock.date(), date_doubted_until=None)


def _redate_classes(casino: Casino, last: datetime, shown: datetime) -> None:
    """A class that was used by a wrong clock counts as used when the clock was put right."""
    misdated, until = Classroom.objects.none(), casino.date_doubted_until
    if last - shown > LONGEST_GAP:
        Casino.objects.update(date_set_back_from=last)
    elif casino.date_set_back_from and casino.date_set_back_from <= shown:
        Casino.objects.update(date_set_back_from=None)
        if shown - last > LONGEST_GAP:
            misdated = Classroom.objects.filter(active_at__lt=(last + LONGEST_GAP).timestamp())
    elif until and until - shown > LONGEST_GAP and last <= shown:
        misdated = Classroom.objects.filter(active_at__gt=(shown + LONGEST_GAP).timestamp())
    misdated.update(active_at=shown.timestamp())


def _last_use() -> datetime | None:
    """For a casino that has stored no date yet, as after an upgrade."""
    kinds = (Table.objects, Classroom.objects)
    latest = max(rows.aggregate(time=Max("active_at"))["time"] or 0 for rows in kinds)
    return clock.date(latest) if latest else None
