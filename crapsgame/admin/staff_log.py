"""Django's log of what staff did, which every action in this admin adds to."""

from collections.abc import Sequence

from django.contrib import admin
from django.contrib.admin.models import LogEntry

from . import recent
from .casino_site import site
from .paging import HistoryAdmin
from .showing import Column, prose


@admin.register(LogEntry, site=site)
class StaffLogAdmin(HistoryAdmin[LogEntry]):
    heading = "Staff log"
    explanation = "Everything that staff have done from these pages, newest first."
    columns = (Column("When"), Column("Who"), Column("To"), prose("What"))
    related = ("user", "content_type")
    narrowed_by = ()

    def cells(self, rows: list[LogEntry]) -> list[Sequence[object]]:
        return [(each.time, each.by, each.about, each.what) for each in recent.told(rows)]
