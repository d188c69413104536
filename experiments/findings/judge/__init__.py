"""The second step: each effect’s status, from one budget of error and the other bots’ opinions, and its place."""
