"""Scores and counts of more rows than memory holds, from Dask or from local blocks."""
