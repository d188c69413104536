"""Stored results turned into a page. Nothing here plays a game or computes a statistic."""
