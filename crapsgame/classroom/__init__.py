"""Classes: the lessons, the three screens that show them, and their results."""
