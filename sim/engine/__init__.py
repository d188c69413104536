"""What plays games: the compiled loop, the Python loop, and the table."""
