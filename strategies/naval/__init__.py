"""The bots of the naval game."""
