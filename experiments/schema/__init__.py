"""The one schema of `summary.json`. A study writes these classes, and a report reads them back, checked."""
