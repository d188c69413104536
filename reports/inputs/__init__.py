"""A results folder as a report reads it: checked, typed, and with nothing worked out."""
