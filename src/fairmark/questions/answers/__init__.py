"""Reads what a student typed as an answer. Nothing here knows a key."""
