"""The first admin, who is made by a link and not by a default password."""

from django.contrib.auth.models import User
from django.contrib.contenttypes.models import ContentType
from django.db import transaction


def has_admin() -> bool:
    return User.objects.filter(is_superuser=True).exists()


@transaction.atomic
def make_first_admin(username: str, password: str) -> User | None:
    """None when there already is an admin."""
    # There is no user row to lock yet, so two people with the link queue on this one.
    ContentType.objects.select_for_update().get(app_label="auth", model="user")
    return None if has_admin() else User.objects.create_superuser(username, password=password)
