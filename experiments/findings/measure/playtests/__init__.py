"""Real games: their groups, their figures beside the bots’, their pace, and the bot whose outcomes are nearest."""
