"""Exact odds, strategies and simulation. Uses the engine, and no Django."""
