"""History added up: so that pages needn't read all of it, and so that its old rows can go."""

from django.db import models

from .players import Player
from .tables import Table


class Total(models.Model):
    """A player's results at a table, folded or not. It changes in the commit that adds one."""

    player = models.ForeignKey(Player, models.PROTECT, related_name="totals", db_index=False)
    table = models.ForeignKey(Table, models.PROTECT, related_name="+", db_index=False)
    results = models.PositiveBigIntegerField()
    net_cents = models.BigIntegerField()
    # The ids of the first result and the last.
    first_id = models.PositiveBigIntegerField()
    last_id = models.PositiveBigIntegerField()

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["player", "table"], name="one_total_a_table")
        ]

    def __str__(self) -> str:
        return f"{self.net_cents} cents over {self.results} results"


class SavedTally(models.Model):
    """The figures and charts of My history as of one result. Later ones are added on reading."""

    player = models.ForeignKey(Player, models.PROTECT, related_name="+", db_index=False)
    # Null for all the house's tables together.
    table = models.ForeignKey(Table, models.PROTECT, null=True, related_name="+", db_index=False)
    results = models.PositiveBigIntegerField()
    last_id = models.PositiveBigIntegerField()
    data = models.TextField()

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["player", "table"], name="one_tally_a_table"),
            models.UniqueConstraint(
                fields=["player"], condition=models.Q(table=None), name="one_tally_for_the_house"
            ),
        ]

    def __str__(self) -> str:
        return f"Tally of {self.results} results"


class Opening(models.Model):
    """What a player's folded rows at a table came to. Each kind of row is summed apart from the
    others, so that the audit can go on comparing them."""

    player = models.ForeignKey(Player, models.PROTECT, related_name="openings", db_index=False)
    table = models.ForeignKey(Table, models.PROTECT, related_name="+", db_index=False)
    # By the transfers, what each account gained. The bankroll lost it, so this can't be unbalanced.
    transfers = models.PositiveBigIntegerField(default=0)
    felt_cents = models.BigIntegerField(default=0)
    house_cents = models.BigIntegerField(default=0)
    cage_cents = models.BigIntegerField(default=0)
    # By the results. `set_cents` is the part of the net that set dice decided.
    results = models.PositiveBigIntegerField(default=0)
    net_cents = models.BigIntegerField(default=0)
    set_cents = models.BigIntegerField(default=0)
    predicted_cents = models.FloatField(default=0)
    # By the commands, played through the engine: what the bankroll gained.
    replayed_cents = models.BigIntegerField(default=0)

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["player", "table"], name="one_opening_a_table")
        ]

    def __str__(self) -> str:
        return f"{self.transfers} transfers and {self.results} results, folded"


class Checkpoint(models.Model):
    """How far a table's history has been folded, and where its checks now start."""

    table = models.OneToOneField(Table, models.PROTECT, primary_key=True, related_name="+")
    # The time of the newest row that has been folded.
    until = models.DateTimeField(null=True)
    # The ids of the last that have been. A few before them are kept.
    transfer_id = models.PositiveBigIntegerField(default=0)
    command_id = models.PositiveBigIntegerField(default=0)
    # The engine after that command, and the throw that was then coming.
    engine = models.JSONField(default=dict)
    replay_roll = models.PositiveBigIntegerField(default=1)
    # The first throw that is kept, and the commitment that was published for it.
    first_roll = models.PositiveBigIntegerField(default=1)
    commitment = models.CharField(max_length=64, blank=True)
    # The folded throws that had no proof.
    scripted = models.PositiveBigIntegerField(default=0)
    real = models.PositiveBigIntegerField(default=0)
    # The table has closed, and nothing is left to fold.
    finished = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Checkpoint before throw {self.first_roll}"

    @classmethod
    def of(cls, table: Table) -> "Checkpoint":
        """Unsaved if nothing has been folded."""
        return cls.objects.filter(table=table).first() or cls(table=table)
