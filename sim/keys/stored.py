"""Comparing the rules in a record or a trained bot with today's."""

from collections.abc import Mapping
from typing import Any

from ballast.sim.keys.overlay import from_tree
from ballast.sim.keys.params import Rules, to_tree


def stands_for(stored: Mapping[str, Any], rules: Rules) -> bool:
    """A tree that was stored before a key was added means that key's default."""
    try:
        return bool(stored == to_tree(rules) or from_tree(type(rules), stored) == rules)
    except ValueError:  # the game has since dropped a key, or refuses a value
        return False
