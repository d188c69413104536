"""The search for a mix of layouts that holds up against a rival that knows it."""
