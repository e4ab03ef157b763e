"""Turns a Submission into a Result. It knows no database."""
