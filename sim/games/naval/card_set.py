"""The fleet as the audit of cards sees it."""

from collections.abc import Iterator
from functools import lru_cache, partial

from ballast.sim.cards import CardSet, Listed, View
from ballast.sim.games.naval.kinds import Ship
from ballast.sim.games.naval.rules import NavalRules

_TEXTS_KEPT = 20_000


def card_set(rules: NavalRules) -> CardSet:
    """A game needs its forts, and a ship on each side. So neither a fort nor a side's only kind of ship is listed."""
    afloat = [[name for name in rules.ships() if rules.fleet(side)[name]] for side in range(2)]
    needed = {"fort", *(kinds[0] for kinds in afloat if len(kinds) == 1)}
    cards = [_listed(rules, name) for name in rules.in_play() if name not in needed]
    names = frozenset(card.name for card in cards)
    return CardSet(
        cards, partial(_acting, names), partial(_held, names), noun="piece", cost_label="power", meant_level=False
    )


def _listed(rules: NavalRules, name: str) -> Listed:
    kind = rules.pieces[name]
    return Listed(
        name,
        rules.fleet(0)[name] or rules.fleet(1)[name],
        cost=kind.power if isinstance(kind, Ship) else None,
        features=kind.model_dump(exclude={"count", "power"}),
        without=lambda side: {f"sides.{side + 1}.pieces.{name}.count": 0},
    )


@lru_cache(maxsize=_TEXTS_KEPT)
def _cell_in(action: str) -> str | None:
    """That of the piece which moves, attacks or joins a fight."""
    verb, *cells = action.split(" ")
    return cells[0] if cells and verb != "place" else None


def _acting(names: frozenset[str], action: str, view: View) -> str | None:
    piece = view["pieces"].get(_cell_in(action))
    return piece["kinds"][0] if piece and piece["kinds"][0] in names else None


def _held(names: frozenset[str], view: View) -> Iterator[str]:
    """A view tells the shots left of its side's own pieces, and of no others."""
    own = (piece["kinds"][0] for piece in view["pieces"].values() if "torpedoes" in piece)
    return (kind for kind in own if kind in names)
