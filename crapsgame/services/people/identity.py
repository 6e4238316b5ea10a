"""Who a session is.

A visitor is one player everywhere, except in a class: there they are a player of that class alone,
who can be erased with it.
"""

from typing import NamedTuple

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.base import SessionBase

from crapsgame.models import Classroom, LessonRun, Player, Student, Table, TableKind

from ..store import sql

OWN_KEY = "player"


class Visit(NamedTuple):
    may_watch: bool
    player: Player | None


def class_key(scope_id: int) -> str:
    """Holds the student's player id, or None for someone who may only watch."""
    return f"player:{scope_id}"


def own_player(session: SessionBase) -> Player | None:
    """An account plays as its own player, even after an admin has erased the last one."""
    remembered, user_id = remembered_player(session), session.get(SESSION_KEY)
    if user_id is None or (remembered and str(remembered.user_id) == user_id):
        return remembered
    return Player.objects.filter(user_id=user_id).first() or remembered


def remembered_player(session: SessionBase) -> Player | None:
    return _player(session.get(OWN_KEY))


def player_at(session: SessionBase, table: Table) -> Player | None:
    if table.kind != TableKind.CLASS:
        return own_player(session)
    return _player(session.get(_class_key_at(table)))


def may_watch(session: SessionBase, table: Table) -> bool:
    return table.kind != TableKind.CLASS or _is_in_class(session, _class_key_at(table))


def visit(session: SessionBase, table: Table) -> Visit:
    """Both answers, with one look for the table's class."""
    if table.kind != TableKind.CLASS:
        return Visit(True, own_player(session))
    key = _class_key_at(table)
    return Visit(_is_in_class(session, key), _player(session.get(key)))


def remember(session: SessionBase, player: Player) -> None:
    if session.get(OWN_KEY) != player.id:
        if session.session_key:  # a key that someone else may know must not gain an identity
            session.cycle_key()
        session[OWN_KEY] = player.id


def _class_key_at(table: Table) -> str:
    """A lesson's table has chips of its own, unless release 0.1.0 opened it."""
    where = f"id IN (SELECT classroom_id FROM {LessonRun._meta.db_table} WHERE table_id = %s)"
    of_class = sql.select(Classroom, ["scope_id"], where, [table.id])
    return class_key(of_class[0][0] if of_class else table.scope_id)


def _is_in_class(session: SessionBase, key: str) -> bool:
    removed = "player_id = %s AND removed"
    return key in session and not sql.select(Student, ["id"], removed, [session[key] or 0])


def _player(player_id: int | None) -> Player | None:
    """An erased player is nobody, unless forgetting them would lift a suspension."""
    known = "id = %s AND (suspended OR NOT erased)"
    return sql.first(Player, known, [player_id]) if player_id else None
