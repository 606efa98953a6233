"""Turns commands into events, and folds events into state. It does no I/O and names no rule set."""
