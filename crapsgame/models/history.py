"""What has happened at the tables. It is never edited, but old rows may be folded into totals."""

from django.db import models

from .players import NAME_LENGTH, Player
from .tables import Table

ID_LENGTH = SEED_LENGTH = 64


class Throw(models.Model):
    class Source(models.TextChoices):
        PLAYER = "player"
        BOT = "bot"
        HOUSE = "house"
        SCRIPTED = "scripted"
        REAL = "real"

    table = models.ForeignKey(Table, models.PROTECT, related_name="throws", db_index=False)
    roll = models.PositiveBigIntegerField()
    seq = models.PositiveBigIntegerField()
    hand = models.PositiveBigIntegerField()
    die_1 = models.PositiveSmallIntegerField()
    die_2 = models.PositiveSmallIntegerField()
    event = models.CharField(max_length=12)
    point_after = models.PositiveSmallIntegerField()
    thrower = models.ForeignKey(
        Player, models.PROTECT, null=True, blank=True, related_name="throws"
    )
    source = models.CharField(max_length=8, choices=Source)
    commitment = models.CharField(max_length=64)
    # Empty for scripted and real dice, which leave the secret unused and unrevealed.
    secret = models.CharField(max_length=64, blank=True)
    seed = models.CharField(max_length=SEED_LENGTH, blank=True)
    next_commitment = models.CharField(max_length=64)
    at = models.DateTimeField(db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "roll"], name="one_throw_a_roll")]
        indexes = [
            models.Index(fields=["table"], condition=models.Q(source="scripted"), name="set_dice")
        ]

    def __str__(self) -> str:
        return f"Throw {self.roll}: {self.die_1} and {self.die_2}"


class PlayerResult(models.Model):
    """What one throw did to one player's bets.

    Without a throw, it books the expectation that a player gave up by taking a don't bet down.
    """

    table = models.ForeignKey(Table, models.PROTECT, related_name="results", db_index=False)
    player = models.ForeignKey(Player, models.PROTECT, related_name="results", db_index=False)
    throw = models.ForeignKey(Throw, models.PROTECT, null=True, blank=True, related_name="results")
    # The protocol's `results`, each also with its `expected` cents.
    bets = models.JSONField()
    staked_cents = models.BigIntegerField()
    net_cents = models.BigIntegerField()
    expected_cents = models.FloatField()
    # The bankroll and the bets made with it, afterwards.
    worth_cents = models.BigIntegerField()
    at = models.DateTimeField()

    class Meta:
        indexes = [
            models.Index(fields=["player", "id"], name="results_by_player"),
            models.Index(fields=["table", "id"], name="results_by_table"),
        ]

    def __str__(self) -> str:
        return f"Result {self.pk}"


class Command(models.Model):
    """A command with its outcome, so that a resend changes nothing. The house's have no player."""

    table = models.ForeignKey(Table, models.PROTECT, related_name="commands")
    player = models.ForeignKey(
        Player, models.PROTECT, null=True, blank=True, related_name="commands", db_index=False
    )
    client_id = models.CharField(max_length=ID_LENGTH, blank=True)
    kind = models.CharField(max_length=16)
    digest = models.CharField(max_length=32, blank=True)
    refusal_code = models.CharField(max_length=24, blank=True)
    refusal_message = models.TextField(blank=True)
    # What it asked of the engine, as JSON: enough to play the table again from its first day.
    moves = models.TextField(blank=True)
    at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "client_id"], name="one_command_an_id")
        ]
        indexes = [
            models.Index(fields=["at"], condition=~models.Q(refusal_code=""), name="refusals")
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.client_id}"


class TableEvent(models.Model):
    """Something that people at a table are told of. `services/table/events.py` has the kinds."""

    table = models.ForeignKey(Table, models.PROTECT, related_name="log", db_index=False)
    number = models.PositiveBigIntegerField()
    seq = models.PositiveBigIntegerField()
    roll = models.PositiveBigIntegerField()
    kind = models.CharField(max_length=32)
    data = models.JSONField()
    # Whom it is about, and their name at the time.
    player = models.ForeignKey(Player, models.CASCADE, null=True, blank=True, related_name="events")
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    private = models.BooleanField(default=False)
    at = models.DateTimeField()

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["table", "number"], name="one_event_a_number")
        ]
        indexes = [models.Index(fields=["table", "kind", "number"], name="events_by_kind")]

    def __str__(self) -> str:
        return f"Event {self.number}: {self.kind}"
