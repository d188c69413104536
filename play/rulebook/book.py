"""The rules in force as sections of plain text, for any game."""

from dataclasses import asdict, dataclass
from typing import Any

from ballast.sim.keys.params import Rules
from ballast.strategies.catalogue import Origin, find_game


@dataclass(frozen=True)
class Section:
    title: str
    paragraphs: tuple[str, ...] = ()
    header: tuple[str, ...] = ()  # of a table that follows them
    rows: tuple[tuple[str, ...], ...] = ()


def rulebook(origin: Origin, rules: Rules) -> list[dict[str, Any]]:
    return [asdict(Section("How it ends", tuple(find_game(origin).reasons.values())))]
