"""Fits a damaged notebook to the instructor's. `restore` runs the steps in order."""
