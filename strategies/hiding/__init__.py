"""Finding what a game lets `search` know that its players could not."""
