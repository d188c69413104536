"""Moved."""

from ballast.reports.rulebook.book import rulebook

__all__ = ["rulebook"]
