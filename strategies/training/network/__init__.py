"""The bot that learns a game from its view and its legal actions alone."""
