"""Studies: reading, running and storing them, and their statistics."""
