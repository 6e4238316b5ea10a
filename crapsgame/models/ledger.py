"""The ledger. A transfer names where its chips came from and went, so it can't be unbalanced."""

from django.db import models

from .players import Bankroll
from .tables import Table


class Account(models.TextChoices):
    BANKROLL = "bankroll"
    FELT = "felt", "chips on the table"
    HOUSE = "house", "the table's house"
    CAGE = "cage", "the cage"  # where chips are issued, apart from all winning and losing


class Transfer(models.Model):
    class Reason(models.TextChoices):
        START = "start", "starting chips"
        REFILL = "refill"
        RESET = "reset", "fresh start"
        GRANT = "grant", "by an admin"
        BET = "bet"
        RETURN = "return", "returned"
        WIN = "win"
        LOSS = "loss"

    # Whose chips these are. With `table`, it picks out the accounts that source and target name.
    bankroll = models.ForeignKey(Bankroll, models.PROTECT, related_name="transfers", db_index=False)
    table = models.ForeignKey(
        Table, models.PROTECT, null=True, blank=True, related_name="transfers", db_index=False
    )
    roll = models.PositiveBigIntegerField(null=True, blank=True)
    source = models.CharField(max_length=8, choices=Account)
    target = models.CharField(max_length=8, choices=Account)
    cents = models.BigIntegerField()
    reason = models.CharField(max_length=8, choices=Reason)
    note = models.CharField(max_length=400, blank=True)
    at = models.DateTimeField()

    class Meta:
        # Each reads newest first without sorting. Play adds nothing to the last one.
        indexes = [
            models.Index(fields=["bankroll", "id"], name="transfers_by_bankroll"),
            models.Index(fields=["table", "id"], name="transfers_by_table"),
            models.Index(
                fields=["reason", "id"],
                condition=models.Q(reason="grant") | models.Q(reason="refill"),
                name="grants_and_refills",
            ),
        ]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(cents__gt=0) & ~models.Q(source=models.F("target")),
                name="transfer_moves_chips",
            )
        ]

    def __str__(self) -> str:
        return f"{self.cents} cents from {self.source} to {self.target}"
