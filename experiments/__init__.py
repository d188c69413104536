"""Studies: reading them, playing and storing their games, and what the games show."""
