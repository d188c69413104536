"""Partial Turn: units steered by move, turn and fire cards from one shared deck."""
