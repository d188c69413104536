"""What a table of people does beyond the rules that the engine knows. Sides count from 1."""

import math
from dataclasses import dataclass
from typing import Any

from ballast.sim.engine.match import AnyMatch
from ballast.sim.protocol import MAX_BOARD
from ballast.sim.scene import cell_name
from ballast.strategies.catalogue import Origin

_PLACES = {cell_name(column, row): (column, row) for column in range(MAX_BOARD) for row in range(MAX_BOARD)}


@dataclass(frozen=True)
class Formality:
    """A question with one answer. The engine skips it, but a table asks, or rivals would learn there was no other."""

    side: int
    text: str
    cells: tuple[str, ...]
    answer: str = "done"


class Customs:
    """Those of any game: each action is shown as it is played."""

    surface: str | None = None  # the script that draws it, which is also sent the side's view
    set_up_verb: str | None = None
    lays_out = False  # whether a side sets up all at once
    follow_ups: tuple[str, ...] = ()  # verbs that are taken back together with the action before, in the same turn
    holds_back = False  # whether a turn is kept from the others until it is over or asks something of them

    def is_set_up(self, action: str) -> bool:
        return action.partition(" ")[0] == self.set_up_verb

    def shows_turn(self, action: str) -> bool:
        """Whether this action lets the others see the turn so far."""
        return False

    def to_ask(self, match: AnyMatch, action: str) -> list[Formality]:
        """Whom a table would ask next if this action were played, in order, whether or not they have a choice."""
        return []


class PartialTurnCustoms(Customs):
    surface, set_up_verb = "partial-turn", "place"
    follow_ups = ("forward", "back", "turn", "fire", "reinforce", "shield", "end")


class NavalCustoms(Customs):
    """Whether a side had an attack to pass up, or a ship to add to a fight, is a secret of its own."""

    surface, set_up_verb, lays_out, holds_back = "naval", "place", True, True
    follow_ups = ("end",)

    def shows_turn(self, action: str) -> bool:
        return action.startswith("ask ")

    def to_ask(self, match: AnyMatch, action: str) -> list[Formality]:
        verb, *cells = action.split()
        player = match.player + 1
        if verb == "ask":
            attacker, (asker, asked) = player, cells
        elif verb in ("join", "done"):
            fight = match.view(player - 1)
            asker, asked = fight["fight"]["attacker"][0], fight["fight"]["defender"][0]
            attacker = fight["pieces"][asker]["owner"]
            if attacker == player:
                return []
        else:
            return []
        defender = 3 - attacker
        fleets = {side: match.view(side - 1)["pieces"] for side in (attacker, defender)}
        kind = fleets[defender][asked]["kinds"][0]
        if kind in ("fort", "mine") or _explodes(match.rules, kind):
            return []
        asks = [(defender, asked, f"Side {attacker}’s ship on {asker} asks your ship on {asked}.")] * (verb == "ask")
        asks.append((attacker, asker, f"Side {defender} has answered."))
        return [
            Formality(side, f"{text} You have no ship to add.", (asker, asked))
            for side, cell, text in asks
            if _might_be_joined(match.rules, fleets[side], cell)
        ]


def _explodes(rules: Any, kind: str) -> bool:
    return bool(rules.pieces[kind].explodes)


def _might_be_joined(rules: Any, pieces: dict[str, Any], cell: str) -> bool:
    """By what the fight shows to both sides: the kind of this ship, and that a friend lies beside it."""
    ship = pieces[cell]
    if rules.squadron.summing == "none" or rules.squadron.max_size < 2 or not rules.pieces[ship["kinds"][0]].squadron:
        return False
    friends = (other for other, piece in pieces.items() if piece["owner"] == ship["owner"])
    return any(math.dist(_PLACES[cell], _PLACES[other]) == 1 for other in friends)


_BUNDLED = {"naval": NavalCustoms(), "partial-turn": PartialTurnCustoms()}


def customs_of(origin: Origin) -> Customs:
    return _BUNDLED.get(origin.name, Customs())
