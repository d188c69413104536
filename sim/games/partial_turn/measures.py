"""What is measured: a game's counters, the metrics made of them, and what an audit may give a side."""

from collections.abc import Iterator

import numpy as np

from ballast.sim.compile.records import Array
from ballast.sim.game import Gift, Metric
from ballast.sim.games.partial_turn.cards import CARD_NAMES, POINTS_OF, SHIELD_CARD, SUIT_NAMES, SUIT_OF, Suit
from ballast.sim.games.partial_turn.rules import MAX_CARDS, MAX_UNITS, PartialTurnRules

_TOTALS = ("kills", "chained_kills", "flags_shot", "reinforcements", "reshuffles", "shields_hit")
_SUITS_WITH_POINTS = {"move": [Suit.MOVE], "turn": [Suit.LEFT, Suit.RIGHT]}
_DEAD_CARD = 0.6  # a card that is thrown away more often than this mostly clogs the hand

# The steps of a handicap: more cards in hand, more drawn, more played in a turn, and more units.
_HELPS = ((1, 0, 0, 0), (2, 1, 0, 0), (2, 1, 1, 0), (2, 1, 1, 1), (4, 2, 2, 1), (7, 4, 4, 2))


def counters(counts: Array, rules: PartialTurnRules) -> dict[str, Array]:
    """Every possible card has its columns, so that the variants of a study all have the same ones."""
    played = counts["played"]
    columns = {name: counts[name] for name in _TOTALS}
    for name, suits in _SUITS_WITH_POINTS.items():
        points = played @ (POINTS_OF * np.isin(SUIT_OF, suits))
        columns[f"{name}_points"] = points
        columns[f"{name}_points_wasted"] = points - counts["points_spent"][:, suits].sum(axis=1)
    for card, name in enumerate(CARD_NAMES):
        columns[f"played_{name}"] = played[:, card]
        columns[f"discarded_{name}"] = played[:, card] - counts["used"][:, card]
    columns["shields_raised"] = counts["used"][:, SHIELD_CARD]
    return columns


def metrics(rules: PartialTurnRules) -> list[Metric]:
    cards = _cards_in_deck(rules)
    return [*_fighting_metrics(rules), *_deck_metrics(cards), *_card_metrics(cards)]


def _cards_in_deck(rules: PartialTurnRules) -> list[str]:
    return [name for name, copies in zip(CARD_NAMES, rules.copies(), strict=True) if copies]


def _fighting_metrics(rules: PartialTurnRules) -> Iterator[Metric]:
    yield Metric("kills.units", "units destroyed in a game", "Units shot in a game, by all sides.", ("kills",))
    yield Metric(
        "kills.chained", "kills that follow another in the same turn",
        "The share of kills that were not the first of their turn.", ("chained_kills",), ("kills",), share=True,
    )  # fmt: skip
    if rules.side_count() > 2:
        yield Metric("kills.flags", "flags shot in a game", "Sides put out by the loss of their flag.", ("flags_shot",))
    if rules.reinforcements:
        meaning = "Destroyed units brought back in a game, by all sides."
        yield Metric("reinforcements.units", "units brought back in a game", meaning, ("reinforcements",))
        yield Metric(
            "reinforcements.share", "destroyed units that come back", "Units brought back, as a share of those shot.",
            ("reinforcements",), ("kills",), share=True,
        )  # fmt: skip
    if rules.has_shields():
        meaning = "Shields put on units in a game, by all sides."
        yield Metric("shields.raised", "shields raised in a game", meaning, ("shields_raised",))
        yield Metric(
            "shields.hit", "shields that stop a shot", "The share of the shields raised that were then shot away.",
            ("shields_hit",), ("shields_raised",), share=True,
        )  # fmt: skip


def _deck_metrics(cards: list[str]) -> Iterator[Metric]:
    played, discarded = (tuple(f"{column}_{card}" for card in cards) for column in ("played", "discarded"))
    yield Metric("cards.played", "cards played in a game", "Cards played by all sides, discards included.", played)
    meaning = "The share of the cards played of which no point was spent."
    yield Metric("cards.discarded", "cards that are only discarded", meaning, discarded, played, share=True)
    meaning = "How often in a game the discard pile is shuffled into a new deck."
    yield Metric("cards.reshuffles", "reshuffles in a game", meaning, ("reshuffles",))
    for name, suits in _SUITS_WITH_POINTS.items():
        if any(card.startswith(SUIT_NAMES[suit]) for card in cards for suit in suits):
            yield Metric(
                f"points_wasted.{name}", f"{name} points that go unused",
                f"The share of the points on the {name} cards played that were not spent.",
                (f"{name}_points_wasted",), (f"{name}_points",), share=True,
            )  # fmt: skip


def _card_metrics(cards: list[str]) -> Iterator[Metric]:
    for card in cards:
        meaning = f"How often {card} is played in a game, discards included."
        yield Metric(f"played.{card}", f"{card} cards played in a game", meaning, (f"played_{card}",))
    for card in cards:
        yield Metric(
            f"discarded.{card}", f"{card} cards that are only discarded",
            f"The share of the plays of {card} in which no point was spent.",
            (f"discarded_{card}",), (f"played_{card}",), share=True, at_most=_DEAD_CARD,
        )  # fmt: skip


def dormant(rules: PartialTurnRules) -> list[str]:
    """The keys of the extra cards that the deck lacks, and the verb of a shield if that is one of them."""
    lacking = rules.lacking_extras()
    return [*(f"deck.{name}" for name in lacking), *["shield"] * ("shield" in lacking)]


def gifts(rules: PartialTurnRules, side: int) -> list[Gift]:
    """Each card that the deck can spare, in the side's opening hand."""
    promised = [terms.opening_card for terms in rules.terms()]
    return [
        Gift(name, f"{name} in the opening hand", {f"sides.{side + 1}.opening_card": name})
        for name, copies in zip(CARD_NAMES, rules.copies(), strict=True)
        if name != promised[side] and copies > promised.count(name)
    ]


def handicaps(rules: PartialTurnRules, side: int) -> list[Gift]:
    """Ever larger helps for a side, each cut down to what the rules allow."""
    own, room = rules.terms()[side], min(MAX_UNITS, len(rules.terrain().bases[side]))
    spare_cards = sum(rules.copies()) - rules.most_dealt()
    helps: dict[str, Gift] = {}
    for hand, draw, plays, units in _HELPS:
        raised = (
            ("units", own.units, min(room, own.units + units), "{} units"),
            (
                "hand.opening",
                own.opening,
                min(MAX_CARDS, own.opening + min(hand, spare_cards)),
                "an opening hand of {}",
            ),
            ("hand.limit", own.limit, min(MAX_CARDS, own.limit + hand), "a hand limit of {}"),
            ("turn.max_cards", own.max_cards, min(MAX_CARDS, own.max_cards + plays), "{} cards a turn"),
            ("turn.draw", own.draw, min(MAX_CARDS, own.draw + draw), "a draw of {}"),
        )
        changes = {f"sides.{side + 1}.{key}": new for key, old, new, _ in raised if new > old}
        phrases = [phrase.format(new) for _, old, new, phrase in raised if new > old]
        label = " and ".join(filter(None, (", ".join(phrases[:-1]), *phrases[-1:])))
        if changes:
            helps.setdefault(label, Gift(f"step_{len(helps) + 1}", label, changes))
    return list(helps.values())
