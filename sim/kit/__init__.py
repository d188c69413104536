"""Cards, piles, dice and counters for games in plain Python, each declared with who may see it."""
