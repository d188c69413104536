"""The keys that make up the deck."""

from typing import Annotated

from ballast.sim.errors import InputError
from ballast.sim.games.partial_turn.cards import CARD_NAMES, MAX_DECK, MAX_VALUE, OWN_SUITS, SUIT_NAMES
from ballast.sim.keys.params import Each, Section
from ballast.sim.keys.values import Whole, Wholes


def _suit_count(suit: str) -> Whole:
    meaning = f"The {suit} cards, before deck.cards changes any. Unset, they share what the other types leave."
    return Whole(0, MAX_DECK, optional=True, label=f"number of {suit} cards", meaning=meaning)


def _extra_count(name: str, does: str) -> Whole:
    return Whole(
        0, MAX_DECK, label=f"number of {name} cards", meaning=f"Cards that {does}. They are part of deck.size."
    )


def _suit_values(suit: str) -> Wholes:
    meaning = f"The values that the {suit} cards take, one after another and round again."
    return Wholes(1, MAX_VALUE, MAX_DECK, label=f"values of the {suit} cards", meaning=meaning)


_COPIES = Whole(
    0, MAX_DECK, optional=True, label="number of {0} cards",
    meaning="Exactly this many of one card, such as move5. The deck grows or shrinks to suit.",
)  # fmt: skip


class Deck(Section):
    size: Annotated[
        int, Whole(1, MAX_DECK, label="size of the deck", meaning="The cards that the four types share.")
    ] = 40
    move: Annotated[int | None, _suit_count("move")] = None
    left: Annotated[int | None, _suit_count("left")] = None
    right: Annotated[int | None, _suit_count("right")] = None
    fire: Annotated[int | None, _suit_count("fire")] = None
    uturn: Annotated[int, _extra_count("U-turn", "turn a unit half round")] = 0
    shield: Annotated[int, _extra_count("shield", "give a unit a shield against one shot")] = 0
    cards: Annotated[dict[str, int], Each("CARD", _COPIES, names=CARD_NAMES)] = {}  # noqa: RUF012

    def counts(self) -> tuple[int | None, ...]:
        return self.move, self.left, self.right, self.fire, self.uturn, self.shield

    def counted(self) -> dict[str, int]:
        """The keys that give a type its count. An extra type of which there are no cards goes unsaid."""
        counts = zip(SUIT_NAMES, self.counts(), strict=True)
        return {f"deck.{name}": n for name, n in counts if n is not None and (n or name in OWN_SUITS)}

    def check_counts(self) -> None:
        given = self.counted()
        if None in self.counts() and sum(given.values()) > self.size:
            raise InputError(
                f"{' + '.join(given)} cannot be {sum(given.values())}: "
                f"that is more than deck.size, which is {self.size}. Raise deck.size, or count all four types."
            )


class Values(Section):
    move: Annotated[tuple[int, ...], _suit_values("move")] = (1, 2, 3, 4, 5)
    left: Annotated[tuple[int, ...], _suit_values("left")] = (2, 1, 3)
    right: Annotated[tuple[int, ...], _suit_values("right")] = (2, 1, 3)
