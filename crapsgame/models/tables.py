"""Tables as they stand now. Clocks are seconds since the epoch, which are cheap to load in bulk."""

from dataclasses import replace

from django.db import models
from django.urls import reverse

from crapsgame.engine import Limits, Rules

from .players import NAME_LENGTH, Player, Scope, TableKind
from .table_settings import TableSettings

TABLE_NAME_LENGTH = 40
CHAT_LENGTH = 200
LONGEST_NIGHTS = {"minutes": 720, "shooters": 200, "throws": 2000}


def _no_throws() -> list[int]:
    return [0] * 11


class Table(models.Model):
    class Status(models.TextChoices):
        OPEN = "open"
        PAUSED = "paused"
        CLOSING = "closing"
        CLOSED = "closed"

    class Purpose(models.TextChoices):
        """The home page's buttons return to these tables, whatever they are called by then."""

        PRACTICE = "practice", "Practice table"
        GUIDE = "guide", "Guided round"
        BOTS = "bots", "Table with bots"

    class NightPhase(models.TextChoices):
        NONE = "", "no ending"
        WAITING = "waiting"
        PLAYING = "playing"
        LAST = "last", "last hand or throws"
        ENDING = "ending", "contract bets play out"
        OVER = "over"

    class NightUnit(models.TextChoices):
        NONE = "", "no ending"
        MINUTES = "minutes"
        SHOOTERS = "shooters"
        THROWS = "throws"

    code = models.CharField(max_length=12, unique=True)
    name = models.CharField(max_length=TABLE_NAME_LENGTH)
    kind = models.CharField(max_length=10, choices=TableKind)
    purpose = models.CharField(max_length=10, choices=Purpose, blank=True)
    scope = models.ForeignKey(Scope, models.PROTECT, related_name="tables")
    host = models.ForeignKey(Player, models.PROTECT, null=True, blank=True, related_name="hosted")
    created_at = models.DateTimeField(auto_now_add=True)

    rules = models.JSONField()
    pending_rules = models.JSONField(null=True, blank=True)
    limits = models.JSONField()
    seats = models.PositiveIntegerField()
    betting_seconds = models.PositiveIntegerField()
    shooter_seconds = models.PositiveIntegerField()
    in_points = models.BooleanField(default=False)
    revision = models.PositiveIntegerField(default=0)
    # The last events that changed the table's terms, in words.
    notice = models.TextField(blank=True)

    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    locked = models.BooleanField(default=False)
    chat = models.BooleanField(default=True)
    muted_players = models.JSONField(default=list, blank=True)
    # By player id as text: until when they may not sit, or null until they are let back.
    removed_players = models.JSONField(default=dict, blank=True)
    # Those who lost a seat by being away. A lock keeps out only newcomers, so not them.
    timed_out_players = models.JSONField(default=list, blank=True)
    auto_seconds = models.PositiveIntegerField(default=0)
    # Bots and automatic throws wait for a tap, since no person has acted for a while.
    resting = models.BooleanField(default=False)
    script = models.JSONField(default=list, blank=True)

    # A private table's game night: see services/table/night.py.
    night_phase = models.CharField(max_length=8, choices=NightPhase, blank=True, default="")
    night_unit = models.CharField(max_length=8, choices=NightUnit, blank=True, default="")
    night_length = models.PositiveIntegerField(default=0)
    # Shooters, throws or seconds. While the clock runs, `night_ends_at` takes its place.
    night_left = models.FloatField(default=0)
    night_ends_at = models.FloatField(null=True, blank=True)
    # The night's first throw, and the id of the last result before it.
    night_roll = models.PositiveBigIntegerField(default=1)
    night_results_after = models.PositiveBigIntegerField(default=0)
    nights_played = models.PositiveIntegerField(default=0)
    real_dice = models.BooleanField(default=False)
    bets_closed = models.BooleanField(default=False)
    # The id of the seated player who enters real dice, as the host always may.
    dealer_id = models.PositiveBigIntegerField(null=True, blank=True)
    # For each player since the last fresh start; null for any number. Those taken are by id.
    refill_limit = models.PositiveIntegerField(null=True, blank=True)
    refills_taken = models.JSONField(default=dict, blank=True)

    seq = models.PositiveBigIntegerField(default=0)
    events = models.PositiveBigIntegerField(default=0)
    roll = models.PositiveBigIntegerField("coming throw", default=1)
    hand = models.PositiveBigIntegerField(default=1)
    point = models.PositiveSmallIntegerField(default=0)
    hand_begun = models.BooleanField(default=False)
    points_made = models.JSONField(default=list, blank=True)
    totals_seen = models.JSONField(default=list, blank=True)
    counts = models.JSONField(default=_no_throws)
    shooter = models.PositiveIntegerField("shooter's seat", null=True, blank=True)
    # Where the dice were last, so that they go on round the table after nobody could take them.
    last_shooter = models.PositiveIntegerField(default=0)

    # The coming throw's secret. It must reach no page, log, frame or export.
    secret = models.CharField(max_length=64, editable=False)
    commitment = models.CharField(max_length=64, editable=False)

    betting_since = models.FloatField(null=True, blank=True)
    waiting_since = models.FloatField(null=True, blank=True)
    house_throws_at = models.FloatField(null=True, blank=True)
    due_at = models.FloatField(null=True, blank=True, db_index=True)
    active_at = models.FloatField(default=0)

    # Running totals over decided bets, as the players see them. The house's are the opposite.
    staked_cents = models.BigIntegerField(default=0)
    net_cents = models.BigIntegerField(default=0)
    expected_cents = models.FloatField(default=0)

    class Meta:
        permissions = [("set_limits", "Can set a table's limits")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.code])

    @property
    def settings(self) -> TableSettings:
        """What is in force now."""
        return TableSettings(
            Rules(**self.rules),
            Limits(**self.limits),
            self.seats,
            self.betting_seconds,
            self.shooter_seconds,
        )

    @property
    def wanted_settings(self) -> TableSettings:
        """What will be in force once pending house rules take effect."""
        return replace(self.settings, rules=Rules(**(self.pending_rules or self.rules)))

    @property
    def night_throws(self) -> int:
        return self.roll - self.night_roll

    @property
    def is_between_games(self) -> bool:
        return self.night_phase in (self.NightPhase.WAITING, self.NightPhase.OVER)

    @property
    def takes_bets(self) -> bool:
        return (self.status, self.night_phase) in _TAKING_BETS and not self.bets_closed

    @property
    def is_for_learning(self) -> bool:
        """Here dice may be scripted, and the shooter needs no line bet."""
        return self.kind in (TableKind.PRACTICE, TableKind.CLASS)


_TAKING_BETS = frozenset(
    (Table.Status.OPEN, phase)
    for phase in (Table.NightPhase.NONE, Table.NightPhase.PLAYING, Table.NightPhase.LAST)
)


class Seat(models.Model):
    class SittingOut(models.TextChoices):
        NO = "", "no"
        BY_CHOICE = "choice"
        IDLE = "idle"

    table = models.ForeignKey(Table, models.PROTECT, related_name="taken_seats", db_index=False)
    player = models.ForeignKey(Player, models.PROTECT, related_name="seats")
    number = models.PositiveIntegerField()
    name = models.CharField(max_length=NAME_LENGTH)
    stay_up = models.BooleanField(default=True)
    sitting_out = models.CharField(max_length=6, choices=SittingOut, blank=True)
    ready_roll = models.PositiveBigIntegerField(default=0)
    acted_at = models.FloatField(default=0)
    # Presence is a lease: open sockets renew `seen_at`, and the sweep sets `away` when it lapses.
    seen_at = models.FloatField()
    away = models.BooleanField(default=False)
    # The player's `muted`, kept here so that no command has to look it up.
    silenced = models.BooleanField(default=False)
    # For undo and repeat. `undo_roll` is the throw before which there is something to undo.
    arrangements = models.TextField(blank=True)
    undo_roll = models.PositiveBigIntegerField(default=0)
    # A bot's strategy file, and what it remembers between throws.
    strategy = models.TextField(blank=True)
    bot_memory = models.TextField(blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "player"], name="one_seat_a_player"),
            models.UniqueConstraint(fields=["table", "number"], name="one_player_a_seat"),
        ]
        indexes = [
            models.Index(fields=["away", "seen_at"], condition=models.Q(strategy=""), name="leases")
        ]

    def __str__(self) -> str:
        return f"{self.name} in seat {self.number}"


class OpenBet(models.Model):
    """It belongs to the player and not to the seat, which it can outlive."""

    table = models.ForeignKey(Table, models.PROTECT, related_name="open_bets", db_index=False)
    player = models.ForeignKey(Player, models.PROTECT, related_name="open_bets")
    spot = models.CharField(max_length=24)
    stake_cents = models.BigIntegerField()
    commission_cents = models.BigIntegerField(default=0)
    called = models.BooleanField(null=True, blank=True)
    # The table's odds when the bet was made: "3-4-5", a multiple, or empty for no cap.
    odds_cap = models.CharField(max_length=8, blank=True)
    # The exact expectation of these chips when they were placed. A statistic, not money.
    expected_cents = models.FloatField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "player", "spot"], name="one_bet_a_spot"),
            models.CheckConstraint(
                condition=models.Q(stake_cents__gt=0, commission_cents__gte=0), name="bet_has_chips"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.stake_cents} cents on {self.spot}"


class TableChange(models.Model):
    """Who changed what, and when."""

    table = models.ForeignKey(Table, models.PROTECT, related_name="changes")
    by = models.CharField(max_length=150)
    at = models.DateTimeField(auto_now_add=True)
    roll = models.PositiveBigIntegerField()
    key = models.CharField(max_length=32)
    old = models.JSONField(null=True, blank=True)
    new = models.JSONField(null=True, blank=True)

    def __str__(self) -> str:
        return f"{self.key} changed by {self.by}"


class ChatLine(models.Model):
    table = models.ForeignKey(Table, models.CASCADE, related_name="chat_lines")
    player = models.ForeignKey(Player, models.CASCADE, related_name="chat_lines")
    seat = models.PositiveIntegerField()
    name = models.CharField(max_length=NAME_LENGTH)
    text = models.CharField(max_length=CHAT_LENGTH)
    at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.name}: {self.text}"
