"""The bots of Partial Turn."""
