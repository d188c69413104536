"""What real games show, in sentences."""
