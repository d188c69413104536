"""The audit of cards: which are out of line, and at what cost each comes into it."""
