"""The pieces before and after one action, as one viewer knows them.

An enemy's piece is named from the public record alone, so a side is told no more than the rules have shown it.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ballast.sim.compile.records import Record
from ballast.sim.engine.narration import listed
from ballast.sim.games.naval.display import name_for
from ballast.sim.games.naval.grid import NOWHERE, name_of
from ballast.sim.games.naval.kinds import Ship
from ballast.sim.games.naval.rules import NavalRules


class Piece(NamedTuple):
    side: int
    number: int


class Witness:
    def __init__(self, before: Record, after: Record, viewer: int | None, rules: NavalRules) -> None:
        self.before, self.after, self.private = before["public"], after["public"], after["private"]
        self.viewer, self.rules, self.names = viewer, rules, tuple(rules.pieces)
        self.side = int(self.before["status"]["player"])
        self.is_own = viewer in (None, self.side)

    def groups(self) -> dict[int, list[Piece]]:
        rolls = enumerate(self.before["fleets"]["group"])
        return {side: [Piece(side, each) for each in roll["pieces"][: roll["count"]].tolist()] for side, roll in rolls}

    def on(self, cell: int) -> Piece:
        sea = self.before["sea"]
        return Piece(int(sea["owner"][cell]), int(sea["piece"][cell]))

    def cell(self, piece: Piece) -> str:
        return name_of(int(self.before["fleets"]["cell"][piece]))

    def is_lost(self, piece: Piece) -> bool:
        return int(self.after["fleets"]["cell"][piece]) == NOWHERE

    def kinds(self, piece: Piece) -> int:
        """What the viewer knows that a piece could be, once the action is over."""
        if self.viewer in (None, piece.side):
            return 1 << int(self.private["kind"][piece])
        return int(self.after["fleets"]["kinds"][piece])

    def kind(self, piece: Piece) -> str:
        return name_for(self.kinds(piece), self.names)

    def owned(self, piece: Piece) -> str:
        return f"side {piece.side + 1}’s {self.kind(piece)}"

    def subject(self, piece: Piece) -> str:
        return f"Side {piece.side + 1}’s {self.kind(piece)} on {self.cell(piece)}"

    def counted(self, pieces: Sequence[Piece]) -> str:
        return listed([kind + f" ×{count}" * (count > 1) for kind, count in Counter(map(self.kind, pieces)).items()])

    def power(self, group: Sequence[Piece]) -> int:
        """Of ships that have been shown."""
        kinds = (self.rules.pieces[self.names[self.kinds(ship).bit_length() - 1]] for ship in group)
        return sum(kind.power for kind in kinds if isinstance(kind, Ship))

    def explodes(self, shown: Piece) -> bool:
        kind = self.rules.pieces[self.names[self.kinds(shown).bit_length() - 1]]
        return isinstance(kind, Ship) and kind.explodes

    def force(self, group: Sequence[Piece]) -> str:
        if len(group) == 1:
            return f"{self.owned(group[0])} (power {self.power(group):,})"
        return f"side {group[0].side + 1}’s squadron ({self.counted(group)}, power {self.power(group):,})"
