"""Playing cells of games, on threads or a cluster, and storing their rows."""
