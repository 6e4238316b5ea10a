"""Exact odds, strategies, simulation and statistics. Uses the engine, and no Django.

Importing this package loads no NumPy: only the modules that simulate do.
"""

from .one_round import craps

__all__ = ["craps"]
