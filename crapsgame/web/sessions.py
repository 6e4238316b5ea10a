"""Keeping a session's player in step with its account, through whichever page it signs in or out.

Chips are never merged, or anyone could pour new guests' starting chips into an account. A guest
on a device that signs in is set aside instead, and has the device again when it signs out.
"""

import secrets
import time
from copy import deepcopy
from typing import Any

from asgiref.sync import sync_to_async
from axes.utils import reset as reset_lock
from django.contrib import messages
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.auth.models import User
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models.signals import post_save, pre_delete, pre_save
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils.crypto import constant_time_compare

from crapsgame.models import Player
from crapsgame.services.people import accounts, identity, sign_outs
from crapsgame.services.store import sql
from crapsgame.services.store.transactions import writing

GUEST_KEY = "guest"
_KEY_BYTES = 20
_NEW_PASSWORD = "has_new_password"


class SessionStore(db.SessionStore):
    """A sign-in that a new password has ended is no player either, to pages and sockets alike.

    Django itself notices only when a view asks for `request.user`.
    """

    # A view may create it in a transaction of its own, which saves the middleware a commit.
    _as_created: tuple[str | None, dict[str, Any]] | None = None

    def load(self) -> dict[str, Any]:
        # Every page and socket asks, and the ORM would take several times as long.
        current = [self.session_key, sql.timestamp(time.time())]
        rows = sql.select(
            Session, ["session_data"], "session_key = %s AND expire_date > %s", current
        )
        data: dict[str, Any] = self.decode(rows[0][0]) if rows else super().load()
        return data if SESSION_KEY not in data or _is_signed_in(data) else _left_behind(data)

    def exists(self, session_key: str) -> bool:
        return bool(sql.select(Session, ["1"], "session_key = %s", [session_key]))

    async def aload(self) -> dict[str, Any]:
        return await sync_to_async(self.load)()

    def create(self) -> None:
        """A whole class does this at once. No key of this length comes twice."""
        data = self._get_session(no_load=True)  # type: ignore[attr-defined]
        self._session_key = secrets.token_hex(_KEY_BYTES)
        self.modified = True
        with writing():
            sql.create(self.create_model_instance(data))
        self._as_created = self.session_key, deepcopy(data)

    def save(self, must_create: bool = False) -> None:
        if self.session_key is None:
            self.create()
        elif not self._as_created or self._as_created != (self.session_key, dict(self.items())):
            self._as_created = None
            with writing():  # in line with the tables' writes, and not asleep on SQLite's lock
                super().save(must_create)

    def flush(self) -> None:
        kept = _left_behind(dict(self.items()))
        super().flush()
        self.update(kept)


def _is_signed_in(data: dict[str, Any]) -> bool:
    user = User.objects.filter(id=data[SESSION_KEY], is_active=True).first()
    proof = data.get(HASH_SESSION_KEY, "")
    return user is not None and constant_time_compare(proof, user.get_session_auth_hash())


def _left_behind(data: dict[str, Any]) -> dict[str, Any]:
    return {identity.OWN_KEY: data[GUEST_KEY]} if GUEST_KEY in data else {}


@receiver(user_logged_in)
def _take_up_player(request: HttpRequest, user: User, **_: object) -> None:
    before = identity.remembered_player(request.session)
    guest = before if before and before.user_id is None and not before.erased else None
    player = accounts.player_for(user, guest)
    request.session[identity.OWN_KEY] = player.id
    if guest and guest.id != player.id:
        request.session[GUEST_KEY] = guest.id
        news = (
            f"You are now playing as {player.name}. The guest on this device, {guest.name}, "
            "keeps their own chips and comes back when you sign out."
        )
        messages.info(request, news, fail_silently=True)
    if before and before.id != player.id:
        sign_outs.close_sockets(before.id)


@receiver(user_logged_out)
def _put_down_player(user: User | None, **_: object) -> None:
    if user is not None:
        _close_sockets(user)


@receiver(pre_save, sender=User)
def _notice_new_password(instance: User, **_: object) -> None:
    """A new hash ends the account's sign-ins, even when it is of the same password."""
    others = User.objects.filter(id=instance.id).exclude(password=instance.password)
    setattr(instance, _NEW_PASSWORD, others.exists())


@receiver(post_save, sender=User)
def _notice_lost_access(instance: User, created: bool, **_: object) -> None:
    if not created and (getattr(instance, _NEW_PASSWORD) or not instance.is_active):
        _close_sockets(instance)
    if getattr(instance, _NEW_PASSWORD):  # the guesses that locked it were at the old password
        reset_lock(username=accounts.fold(instance.username))


@receiver(pre_delete, sender=User)
def _notice_deletion(instance: User, **_: object) -> None:
    _close_sockets(instance)


def _close_sockets(user: User) -> None:
    for player_id in Player.objects.filter(user=user).values_list("id", flat=True):
        sign_outs.close_sockets(player_id)
