"""The deck as the audit of cards sees it."""

from ballast.sim.cards import CardSet, Listed, View
from ballast.sim.games.partial_turn.cards import CARD_NAMES, FIRE_CARD, POINTS_OF, SUIT_NAMES, SUIT_OF
from ballast.sim.games.partial_turn.rules import PartialTurnRules
from ballast.sim.games.partial_turn.state import Verb
from ballast.sim.protocol import make_action

_PLAYS = {f"play {name}": name for name in CARD_NAMES}


def card_set(rules: PartialTurnRules) -> CardSet:
    cards = [_listed(card, copies) for card, copies in enumerate(rules.copies()) if copies]
    return CardSet(cards, _played, lambda view: view["hand"], cost_label="value", meant_level=False)


def _listed(card: int, copies: int) -> Listed:
    return Listed(
        CARD_NAMES[card],
        copies,
        cost=None if card >= FIRE_CARD else int(POINTS_OF[card]),
        features={"type": SUIT_NAMES[SUIT_OF[card]]},
        codes=(int(make_action(Verb.PLAY, card, 0)),),
    )


def _played(action: str, view: View) -> str | None:
    """To discard a card is to play it and spend no point, so that counts too."""
    return _PLAYS.get(action)
