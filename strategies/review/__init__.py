"""What bots make of the games that people played: which bot they play like, and which of their moves cost most."""
