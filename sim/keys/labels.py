"""Fitting a label into a sentence."""

import re


def the(label: str) -> str:
    """`the torpedo range`, but `side 1’s score`."""
    return label if re.match(r"(side|bot) \d|the ", label) else f"the {label}"
