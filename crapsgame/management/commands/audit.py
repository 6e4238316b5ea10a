from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.template.defaultfilters import pluralize

from crapsgame.engine.money import dollars
from crapsgame.services.books.audit import audit


class Command(BaseCommand):
    help = "Check that the books balance. Exits with 1 if they don't."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--replay",
            action="store_true",
            help="also play every stored command through the engine again, and compare bankrolls",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        report = audit(replaying=options["replay"])
        for problem in report.problems:
            self.stdout.write(problem)
        if count := len(report.problems):
            raise CommandError(f"The books don't balance: {count} problem{pluralize(count)}.")
        counts = {
            "bankroll": report.bankrolls,
            "table": report.tables,
            "transfer": report.transfers,
        }
        checked = ", ".join(f"{n:,} {what}{pluralize(n)}" for what, n in counts.items())
        self.stdout.write(
            f"The books balance: {checked}.\n"
            f"Issued {dollars(report.issued_cents)} = {dollars(report.held_cents)} in bankrolls "
            f"+ {dollars(report.on_felt_cents)} on tables "
            f"+ {dollars(report.house_cents)} won by the house."
        )
        if report.folded:
            self.stdout.write(f"Transfers folded into opening balances: {report.folded:,}.")
