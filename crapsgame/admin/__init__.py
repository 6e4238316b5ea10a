"""The casino's admin site. Its pages read the models, and change them only through services."""

from . import casino, changes, chat, classes, history, players, staff_log, tables, users
from .casino_site import site

__all__ = [
    "casino",
    "changes",
    "chat",
    "classes",
    "history",
    "players",
    "site",
    "staff_log",
    "tables",
    "users",
]
