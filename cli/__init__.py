"""The commands, which only parse and print."""
