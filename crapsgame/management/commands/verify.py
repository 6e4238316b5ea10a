from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.template.defaultfilters import pluralize

from crapsgame.engine.words import quoted
from crapsgame.management.options import BAD_INPUT
from crapsgame.services.books import proofs
from crapsgame.services.lobby import tables


class Command(BaseCommand):
    help = "Check a table's throws against their proofs. Exits with 1 if one fails."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("code", metavar="CODE", help="the table's code")

    def handle(self, *args: Any, **options: Any) -> None:
        table = tables.find(options["code"])
        if table is None:
            raise CommandError(
                f"There is no table {quoted(options['code'])}.", returncode=BAD_INPUT
            )
        problems, proven, scripted, real, folded = proofs.verify(table)
        for problem in problems:
            self.stdout.write(problem)
        if count := len(problems):
            raise CommandError(f"The throws don't verify: {count} problem{pluralize(count)}.")
        rest = f" {scripted:,} more had scripted dice, which have no proof." if scripted else ""
        rest += f" {real:,} more had real dice, which have no proof." if real else ""
        self.stdout.write(f"{proven:,} throw{pluralize(proven)} at {table.code} verified.{rest}")
        if folded:
            self.stdout.write(
                f"Those up to throw {folded:,} were checked as they were folded, and are now gone."
            )
