"""The craps app."""
