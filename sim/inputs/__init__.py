"""The one reader each of text, YAML and users’ code."""
