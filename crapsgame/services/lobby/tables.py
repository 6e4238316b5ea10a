"""Opening, finding and joining tables. To change one, use `dispatch.locked`."""

import re
import secrets

from crapsgame.engine.settings import as_data
from crapsgame.models import Classroom, Player, Scope, Table, TableKind, TableSettings
from crapsgame.models.casino import STARTING_CENTS
from crapsgame.models.players import NAME_LENGTH
from crapsgame.models.tables import TABLE_NAME_LENGTH

from ..books import fair_dice
from ..store import sql, text
from ..store.errors import Refusal
from ..store.transactions import writing
from ..table import questions, seating
from ..table.dispatch import locked
from .questions import PLAYING, if_suspended

# No characters that look alike (0 O Q D, 1 I L, 2 Z, 5 S, 6 G, 8 B, U V), and no vowels but A.
CODE_ALPHABET = "ACFHJKMNPRTWXY3479"
CODE_LENGTH = 6


def new_code() -> str:
    return "".join(secrets.choice(CODE_ALPHABET) for _ in range(CODE_LENGTH))


def unused_code() -> str:
    """One box takes the codes of tables and of classes, so they must all differ."""
    while True:
        code = new_code()
        if not (find(code) or Classroom.objects.filter(code=code).exists()):
            return code


def read_code(typed: str) -> str:
    """A code as it is stored, from one typed in any case and with stray spaces or hyphens."""
    code = re.sub(r"[\s-]", "", typed[:100]).upper()
    return code if code.isascii() and code.isalnum() else ""


def find(typed_code: str, *only: str) -> Table | None:
    return sql.first(Table, "code = %s", [read_code(typed_code)], only=only)


def open_table(
    name: str,
    settings: TableSettings | None = None,
    *,
    by: str,
    kind: str = TableKind.HOUSE,
    purpose: str = "",
    host: Player | None = None,
    starting_cents: int = STARTING_CENTS,
    scope: Scope | None = None,
) -> Table:
    """Any but a house table gets chips of its own, `starting_cents` each, unless given a scope."""
    name = text.tidy(name, "table name", TABLE_NAME_LENGTH)
    settings = settings or TableSettings()
    secret = fair_dice.new_secret()
    with writing():
        if kind == TableKind.HOUSE:
            scope, _ = Scope.objects.get_or_create(kind=kind)
        elif scope is None:
            scope = Scope.objects.create(kind=kind, starting_cents=starting_cents)
        table = Table.objects.create(
            code=unused_code(),
            name=name,
            kind=str(kind),
            purpose=str(purpose),
            scope=scope,
            host=host,
            rules=as_data(settings.rules),
            limits=as_data(settings.limits),
            seats=settings.seats,
            betting_seconds=settings.betting_seconds,
            shooter_seconds=settings.shooter_seconds,
            in_points=scope.in_points,
            chat=kind in (TableKind.HOUSE, TableKind.PRIVATE),
            secret=secret,
            commitment=fair_dice.commitment_to(secret),
        )
        with locked(table.id) as live:
            live.open(by)
    return live.row


def ensure_first_table() -> Table:
    """The oldest public table that hasn't closed, opened now if there is none."""
    public = Table.objects.filter(kind=TableKind.HOUSE, status__in=PLAYING)
    return public.order_by("id").first() or open_table("Main table", by="the server")


def new_guest(typed_name: str) -> Player:
    name = text.tidy(typed_name, "nickname", NAME_LENGTH)
    with writing():
        return Player.objects.create(name=name)


def why_not_join(table: Table, player: Player | None) -> Refusal | None:
    """For someone with no seat there, whatever name they would take."""
    people = table.taken_seats.filter(strategy="").count()
    return questions.why_not_sit(
        table, people, player.id if player else None, suspended=bool(if_suspended(player))
    )


def join(table: Table, player: Player | None, typed_name: str = "") -> Player:
    """Seat a player, or a new guest. Joining again keeps the seat, under the name given."""
    if refusal := if_suspended(player):
        raise refusal
    if player and not typed_name.strip():
        typed_name = player.name
    name = text.tidy(typed_name, "nickname", NAME_LENGTH)
    with locked(table.id) as live:
        if player is None:
            player = Player.objects.create(name=name)
        elif player.name != name:
            Player.objects.filter(id=player.id).update(name=name)
        if seat := live.seats.get(player.id):
            seating.check_name_is_free(live, player.id, name)
            live.change_seat(seat, name=name, away=False, seen_at=live.now)
            live.note_activity()
        else:
            questions.require(questions.why_not_sit(live.row, live.people, player.id))
            seating.sit(live, player.id, name)
    player.name = name
    return player
