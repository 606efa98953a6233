"""Plays the standing actions again under other rules. Nothing here is recorded."""
