"""Confines student code, and measures what it uses."""
