"""Settings of the whole casino."""

from django.contrib.auth.models import AbstractUser, AnonymousUser
from django.db import models

STARTING_CENTS = 100_000


class Audience(models.TextChoices):
    ANYONE = "anyone", "Anyone"
    ACCOUNTS = "accounts", "People with an account"
    STAFF = "staff", "Staff only"

    def includes(self, user: AbstractUser | AnonymousUser) -> bool:
        if self is Audience.ANYONE:
            return True
        return user.is_staff if self is Audience.STAFF else user.is_authenticated


class Casino(models.Model):
    """At most one row. Without it, the defaults hold."""

    starting_cents = models.PositiveBigIntegerField("starting bankroll", default=STARTING_CENTS)
    refills = models.BooleanField("broke players may take a refill", default=True)
    refill_cents = models.PositiveBigIntegerField("refill", default=STARTING_CENTS)
    sign_up = models.BooleanField("anyone may make an account", default=True)
    open_tables = models.CharField(
        "who may open private tables", max_length=10, choices=Audience, default=Audience.ANYONE
    )
    start_classes = models.CharField(
        "who may start classes", max_length=10, choices=Audience, default=Audience.ANYONE
    )
    # Null keeps it for ever.
    history_days = models.PositiveIntegerField("detailed history is kept", null=True, blank=True)
    # So that a clock that is set far wrong removes nothing: see services/house/believed_date.py.
    believed_date = models.DateTimeField(null=True, blank=True)
    date_doubted_until = models.DateTimeField(null=True, blank=True)
    date_set_back_from = models.DateTimeField(null=True, blank=True)

    class Meta:
        verbose_name = verbose_name_plural = "casino settings"
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_casino")]

    def __str__(self) -> str:
        return "Casino settings"

    @classmethod
    def current(cls) -> "Casino":
        return cls.objects.first() or cls(id=1)
