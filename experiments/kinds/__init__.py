"""The kinds of study. Each is a deterministic loop over `Runner.ensure`, so resuming is running it again."""
