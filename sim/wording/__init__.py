"""What the rules in words are made of, in each language."""
