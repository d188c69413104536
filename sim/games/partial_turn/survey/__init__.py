"""What a map comes to under a rule set, worked out without playing. No kernel imports this."""
