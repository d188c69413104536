"""What a game offers to a tuning that asks for a length of play and names no keys."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Adjustable:
    groups: Sequence[Mapping[str, Sequence[Any]]]  # the keys of a group step through their values together
    start: Mapping[str, Any] = field(default_factory=dict)  # keys that make the given rules playable, if they are not
    why_start: str = ""
