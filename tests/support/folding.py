"""Folding history in tests, and every figure that it must leave as it was."""

from datetime import UTC, datetime

from django.forms.models import model_to_dict

from crapsgame.admin import floor
from crapsgame.models import (
    Bankroll,
    Command,
    Night,
    NightPlace,
    PlayerResult,
    Table,
    TableEvent,
    Throw,
    Transfer,
)
from crapsgame.services.books import proofs
from crapsgame.services.books.audit import audit
from crapsgame.services.house import retention
from crapsgame.services.lobby.standings import standings
from crapsgame.services.people import history
from crapsgame.services.table import catch_up

HISTORY = (Throw, PlayerResult, Transfer, Command, TableEvent)
LONG_AFTER = datetime(2200, 1, 1, tzinfo=UTC)


def fold(before=LONG_AFTER):
    for _ in retention.fold_before(before):
        pass


def rows():
    return {model.__name__: model.objects.count() for model in HISTORY}


def figures():
    overview = floor.overview()
    found = {
        "audit": audit(replaying=True)._replace(folded=None),
        "floor": (overview["house"], overview["kinds"].rows),
        "nights": [model_to_dict(row) for row in (*Night.objects.all(), *NightPlace.objects.all())],
    }
    for table in Table.objects.order_by("id"):
        found[table.code] = (
            standings(table),
            proofs.verify(table)._replace(folded=None),
            table.refills_taken,
            _for_a_reconnecting_client(table),
        )
        for chips in Bankroll.objects.filter(scope=table.scope_id).order_by("id"):
            found[table.code, chips.player_id] = [
                (each.table, each.tally(), each.dice_were_set())
                for each in (*history.showing(chips.player, table), history.latest(chips.player))
            ]
    return found


def _for_a_reconnecting_client(table):
    if table.status == Table.Status.CLOSED:
        return None
    return catch_up.read_table(table.id, missed_from=1)[1:]
