"""Clearing away what nobody uses. History goes only as `retention.py` allows."""

from collections.abc import Iterator
from typing import Any

from django.contrib.sessions.models import Session
from django.db.models import Exists, OuterRef, Q, QuerySet

from crapsgame.models import Bankroll, Command, Player, Seat, Table, TableKind, Transfer

from ..classes import lifetime
from ..people import history, players
from ..store import clock
from ..store.transactions import writing
from ..table import configuring
from ..table.dispatch import locked
from . import retention

INTERVAL_SECONDS = 600
DAY = 24 * 60 * 60
TABLE_IDLE_SECONDS = {TableKind.PRIVATE: 30 * DAY, TableKind.PRACTICE: DAY}
GUEST_KEPT_SECONDS = 30 * DAY
REFUSAL_KEPT_SECONDS = 7 * DAY
# Each transaction is short, so that no bet waits behind a backlog.
ROWS_AT_ONCE = 500
BY = "the idle clean-up"

_PLAYING = (Table.Status.OPEN, Table.Status.PAUSED)


def close_idle_tables(now: float) -> None:
    """Closing returns the chips, plays out contract bets and sends the bots away."""
    for table_id in list(_idle_tables(now).values_list("id", flat=True)):
        with locked(table_id) as live:
            if _idle_tables(now).filter(id=table_id).exists():  # someone may just have come back
                configuring.close(live, BY)


def forget_idle_guests(now: float) -> None:
    """A guest who was handed starting chips is in the ledger, so is anonymised, not deleted."""
    for player_id in list(_idle_guests(now).values_list("id", flat=True)):
        with writing():
            guest = _idle_guests(now).filter(id=player_id).select_for_update(of=["self"]).first()
            if guest is None:
                continue
            if guest.bankrolls.exists() or guest.hosted.exists() or guest.commands.exists():
                players.erase(guest, scrubbing=False)  # it would rewrite the file for each
            else:
                guest.delete()


def drop_expired_sessions(now: float) -> None:
    _delete(Session.objects.filter(expire_date__lt=clock.date(now)))


def drop_old_refusals(now: float) -> None:
    """A refusal is stored only so that a resend gets the same answer. It changed nothing."""
    refused = Command.objects.exclude(refusal_code="")
    _delete(refused.filter(at__lt=clock.date(now - REFUSAL_KEPT_SECONDS), moves=""))


# Every server process does these, so that no cron job is needed. Each is safe to repeat,
# and is given the believed date.
CHORES = (
    close_idle_tables,
    forget_idle_guests,
    drop_expired_sessions,
    drop_old_refusals,
    lifetime.expire,
)


def long_chores() -> Iterator[None]:
    """These may have years to catch up on, so they stop after each short step."""
    yield from history.save_tallies()
    yield from retention.fold_old_history()


def _idle_tables(now: float) -> QuerySet[Table]:
    idle = Q()
    for kind, seconds in TABLE_IDLE_SECONDS.items():
        since = now - seconds
        visited = Seat.objects.filter(table=OuterRef("id"), strategy="", seen_at__gt=since)
        idle |= Q(~Exists(visited), kind=kind, active_at__lte=since)
    return Table.objects.filter(idle, status__in=_PLAYING)


def _idle_guests(now: float) -> QuerySet[Player]:
    """Not the muted or suspended, whom forgetting would pardon, nor a class's students."""
    me = OuterRef("id")
    ties: list[QuerySet[Any]] = [
        Transfer.objects.filter(bankroll__player=me).exclude(reason=Transfer.Reason.START),
        Bankroll.objects.filter(player=me, scope__kind=TableKind.CLASS),
        Table.objects.filter(host=me).exclude(status=Table.Status.CLOSED),
        Command.objects.filter(player=me, at__gt=clock.date(now - GUEST_KEPT_SECONDS)),
    ]
    # Any other row that names the player, such as a seat, a throw or a class, keeps them.
    weighed_above = ("bankrolls", "hosted", "commands", "chat_lines", "events")
    for relation in Player._meta.get_fields(include_hidden=True):
        if relation.auto_created and relation.is_relation and relation.name not in weighed_above:
            link: Any = relation.remote_field
            ties.append(link.model._base_manager.filter(**{link.name: me}))
    return Player.objects.filter(
        *(~Exists(tie) for tie in ties),
        created_at__lt=clock.date(now - GUEST_KEPT_SECONDS),
        user=None,
        is_bot=False,
        erased=False,
        muted=False,
        suspended=False,
    )


def _delete(rows: QuerySet[Any]) -> None:
    while keys := list(rows.values_list("pk", flat=True)[:ROWS_AT_ONCE]):
        with writing():
            rows.filter(pk__in=keys).delete()
