"""Plain data that says what there is to cut out of a game, for code that knows no game to print."""
