"""Grades on a Dask cluster, with the engine that grades on one machine."""
