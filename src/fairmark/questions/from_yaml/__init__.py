"""Parses the YAML in which an author writes questions and practice banks."""
