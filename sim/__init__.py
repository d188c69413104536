"""What a game is: its protocol, its declaration, its result, and how its games are seated and recorded."""
