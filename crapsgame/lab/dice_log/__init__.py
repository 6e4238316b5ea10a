"""Throws of real dice, as people type them and as spreadsheets save them."""

from .cells import MAX_BYTES, UnreadableLog
from .reader import KINDS, MAX_THROWS, DiceLog, read_dice_log

__all__ = ["KINDS", "MAX_BYTES", "MAX_THROWS", "DiceLog", "UnreadableLog", "read_dice_log"]
