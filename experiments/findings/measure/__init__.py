"""The first step: effects, each a figure with its interval and the series that it came from. No verdicts, no words."""
