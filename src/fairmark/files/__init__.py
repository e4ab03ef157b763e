"""Finds, decodes and writes files."""
