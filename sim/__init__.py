"""The game protocol, the match loop, the table and the games."""
