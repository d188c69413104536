"""The bots, and the catalogue that turns a name into a game or a bot."""
