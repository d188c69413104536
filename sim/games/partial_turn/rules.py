"""The rules that a designer can change, and which of their values go together."""

from collections import Counter
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar

from ballast.configs import FOLDER
from ballast.sim.errors import InputError, quote
from ballast.sim.games.partial_turn.cards import (
    CARD_NAMES,
    EXTRA_SUITS,
    FIRE_CARD,
    MAX_DECK,
    OWN_SUITS,
    SHIELD_CARD,
    SUIT_NAMES,
    build_deck,
    mirror_image,
    share_out,
)
from ballast.sim.games.partial_turn.deck_keys import Deck, Values
from ballast.sim.games.partial_turn.house_keys import House
from ballast.sim.games.partial_turn.maps import FLAG_SIGNS, Map, read_map
from ballast.sim.keys.params import Each, Rules, Section, parameters
from ballast.sim.keys.values import Choice, Document, Switch, Whole
from ballast.sim.protocol import MAX_BOARD

T = TypeVar("T")

MAX_UNITS = 4
MAX_CARDS = 20  # the most that a rule may name for a hand, a turn or a draw; bonuses can go beyond it


def _handicap(low: int, high: int, label: str, key: str) -> Whole:
    return Whole(low, high, optional=True, label=f"side {{0}}'s {label}", meaning=f"Replaces {key} for this side.")


class Hand(Section):
    opening: Annotated[
        int,
        Whole(1, MAX_CARDS, label="opening hand", meaning="The cards dealt to a side that has no number of its own."),
    ] = 5
    limit: Annotated[
        int, Whole(1, MAX_CARDS, label="hand limit", meaning="The draw at the end of a turn stops at this many cards.")
    ] = 5
    first_player: Annotated[
        int | None,
        Whole(
            1, MAX_CARDS, optional=True, label="first player's opening hand",
            meaning="The cards dealt to the side that starts, whatever else is set.",
        ),
    ] = None  # fmt: skip


class Turn(Section):
    min_cards: Annotated[
        int, Whole(0, MAX_CARDS, label="fewest cards in a turn", meaning="The cards that a side must play in a turn.")
    ] = 1
    max_cards: Annotated[
        int, Whole(1, MAX_CARDS, label="most cards in a turn", meaning="The cards that a side may play in a turn.")
    ] = 3
    draw: Annotated[
        int, Whole(0, MAX_CARDS, label="cards drawn in a turn", meaning="The cards drawn at the end of a turn.")
    ] = 2


class Bonus(Section):
    cards: Annotated[
        int, Whole(0, 10, label="cards for a kill", meaning="The cards drawn at once for destroying a unit.")
    ] = 3
    extends_turn: Annotated[
        bool,
        Switch(ruling=True, label="longer turn after a kill", meaning="A kill lets a side play that many more cards."),
    ] = True


class Shot(Section):
    range: Annotated[
        int | None,
        Whole(
            1, MAX_BOARD - 1, optional=True, ruling=True, label="range of a shot",
            meaning="The cells that a shot travels; none is unlimited.",
        ),
    ] = None  # fmt: skip


class Limits(Section):
    turns: Annotated[
        int,
        Whole(1, 1_000_000, label="turn limit", meaning="The turns, of all sides, after which a game is unfinished."),
    ] = 400


class HandHandicap(Section):
    opening: Annotated[int | None, _handicap(1, MAX_CARDS, "opening hand", "hand.opening")] = None
    limit: Annotated[int | None, _handicap(1, MAX_CARDS, "hand limit", "hand.limit")] = None


class TurnHandicap(Section):
    max_cards: Annotated[int | None, _handicap(1, MAX_CARDS, "most cards in a turn", "turn.max_cards")] = None
    draw: Annotated[int | None, _handicap(0, MAX_CARDS, "cards drawn in a turn", "turn.draw")] = None


class Handicap(Section):
    units: Annotated[int | None, _handicap(1, MAX_UNITS, "number of units", "units")] = None
    hand: HandHandicap = HandHandicap()
    turn: TurnHandicap = TurnHandicap()
    opening_card: Annotated[
        str | None,
        Choice(
            CARD_NAMES, optional=True, label="side {0}'s opening card",
            meaning="A card that is set aside before the deal to be one of this side's opening hand.",
        ),
    ] = None  # fmt: skip


_NO_HANDICAP = Handicap()
_MAP = Document(
    "map", FOLDER / "maps", one_line=r"[.~^#0-9]+", label="map",
    meaning="The terrain, and the flags, which give the number of sides.",
)  # fmt: skip


@dataclass(frozen=True)
class Terms:
    """What one side plays by, with its handicaps laid over the common rules."""

    units: int
    opening: int
    limit: int
    max_cards: int
    draw: int
    opening_card: str | None


class PartialTurnRules(Rules):
    map: Annotated[str, _MAP] = "proving-ground"
    units: Annotated[
        int, Whole(1, MAX_UNITS, label="number of units", meaning="The units of a side that has no number of its own.")
    ] = 2
    deck: Deck = Deck()
    values: Values = Values()
    hand: Hand = Hand()
    turn: Turn = Turn()
    bonus: Bonus = Bonus()
    reinforcements: Annotated[
        bool, Switch(meaning="A fire card can bring back a destroyed unit, and a side is out only with its flag.")
    ] = False
    shot: Shot = Shot()
    limits: Limits = Limits()
    house: House = House()
    sides: Annotated[dict[str, Handicap], Each("N", Handicap, names=tuple(FLAG_SIGNS))] = {}  # noqa: RUF012

    def terrain(self) -> Map:
        return read_map(self.map)

    def hill(self) -> tuple[int, ...]:
        return self.house.hill_on(self.terrain())

    def side_count(self) -> int:
        return len(self.terrain().flags)

    def copies(self) -> list[int]:
        """The deck: how many there are of each card."""
        values = (self.values.move, self.values.left, self.values.right, (1,), (1,), (1,))
        return build_deck(share_out(self.deck.size, self.deck.counts()), values, self.deck.cards)

    def has_shields(self) -> bool:
        return self.copies()[SHIELD_CARD] > 0

    def lacking_extras(self) -> list[str]:
        """The extra types of which the deck has no card."""
        copies = self.copies()
        return [name for name in EXTRA_SUITS if not copies[CARD_NAMES.index(name)]]

    def terms(self) -> list[Terms]:
        return [
            Terms(
                units=_either(own.units, self.units),
                opening=_either(own.hand.opening, self.hand.opening),
                limit=_either(own.hand.limit, self.hand.limit),
                max_cards=_either(own.turn.max_cards, self.turn.max_cards),
                draw=_either(own.turn.draw, self.turn.draw),
                opening_card=own.opening_card,
            )
            for own in map(self._handicap_of, range(1, self.side_count() + 1))
        ]

    def most_dealt(self) -> int:
        """The cards that the opening hands take, with the starter that makes them most."""
        least = min(self._starters_hands())
        return sum(own.opening for own in self.terms()) - least + (self.hand.first_player or least)

    def resolved(self) -> dict[str, Any]:
        shares, hands = share_out(self.deck.size, self.deck.counts()), self._starters_hands()
        values: dict[str, Any] = {f"deck.{name}": share for name, share in zip(SUIT_NAMES, shares, strict=True)}
        values["hand.first_player"] = min(hands) if len(hands) == 1 else "that side’s own"
        values["shot.range"] = "no limit"
        values |= {"house.hill_size": 1} if self.house.hill else {}
        for side, own in enumerate(self.terms(), 1):
            values |= {
                f"sides.{side}.units": own.units,
                f"sides.{side}.hand.opening": own.opening,
                f"sides.{side}.hand.limit": own.limit,
                f"sides.{side}.turn.max_cards": own.max_cards,
                f"sides.{side}.turn.draw": own.draw,
            }
        given = {each.key for each in parameters(self) if each.value is not None}
        return {key: value for key, value in values.items() if key not in given}

    def is_even(self) -> bool:
        terms, *others = self.terms()
        if any(other != terms for other in others):
            return False
        copies = self.copies()
        card = CARD_NAMES.index(terms.opening_card or "fire")
        # A mirror turns left into right, so a mirrored map is even only if the cards favour neither.
        unhanded = mirror_image(card) == card and all(n == copies[mirror_image(c)] for c, n in enumerate(copies))
        return self.terrain().even_when_turned or (unhanded and self.terrain().even_when_mirrored)

    def warnings(self) -> list[str]:
        copies, counts = self.copies(), self.deck.counts()
        total = sum(count or 0 for count in counts)
        types = "all four" if len(self.deck.counted()) == len(OWN_SUITS) else "all"
        doubts = {
            "The deck has no fire cards, so no game can be won.": (
                copies[FIRE_CARD] == 0 and not (self.house.hill or self.house.passes)
            ),
            "house.passes may never end a game: with turn.min_cards at 0, sides that play no card draw none.": (
                self.house.passes is not None and self.turn.min_cards == 0
            ),
            **dict.fromkeys(self.house.hill_warnings(self.terrain()), True),
            **dict.fromkeys(self._no_draw_warnings(), True),
            f"deck.size ({self.deck.size}) is not used: {types} types have a count, and they add up to {total}.": (
                None not in counts and self.deck.size not in (total, Deck().size)
            ),
        }
        return [doubt for doubt, holds in doubts.items() if holds]

    def check(self) -> None:
        terms = self.terms()
        self._check_sides(terms)
        self.deck.check_counts()
        copies = self.copies()
        self._check_deck_size(terms, sum(copies))
        self._check_opening_cards(terms, copies)

    def _handicap_of(self, side: int) -> Handicap:
        return self.sides.get(str(side), _NO_HANDICAP)

    def _no_draw_warnings(self) -> list[str]:
        refilled = "refilled only by a kill" if self.bonus.cards else "never refilled"
        sides = [side for side, own in enumerate(self.terms(), 1) if own.draw == 0]
        if self.turn.draw == 0 and len(sides) == self.side_count():
            return [f"turn.draw is 0, so a hand is {refilled}."]
        keys = {side: "" if self._handicap_of(side).turn.draw is None else f"sides.{side}." for side in sides}
        return [f"{prefix}turn.draw is 0, so side {side}’s hand is {refilled}." for side, prefix in keys.items()]

    def _starters_hands(self) -> set[int]:
        """The opening hands of the sides that may start, before `hand.first_player` replaces one."""
        hands = [own.opening for own in self.terms()]
        return {hand for side, hand in enumerate(hands, 1) if side == self.first} or set(hands)

    def _check_sides(self, terms: list[Terms]) -> None:
        for name, handicap in self.sides.items():
            if int(name) > len(terms) and handicap != _NO_HANDICAP:
                raise InputError(f"sides.{name} cannot be set: the map has only the sides 1 to {len(terms)}.")
        for side, (own, base) in enumerate(zip(terms, self.terrain().bases, strict=True), 1):
            handicap = self._handicap_of(side)
            if own.units > len(base):
                key = "units" if handicap.units is None else f"sides.{side}.units"
                raise InputError(
                    f"{key} cannot be {own.units}: on this map the base of side {side} has room for {len(base)}. "
                    "A base is the field and forest among the eight cells around the flag."
                )
            if self.turn.min_cards > own.max_cards:
                key = "turn.max_cards" if handicap.turn.max_cards is None else f"sides.{side}.turn.max_cards"
                raise InputError(
                    f"turn.min_cards cannot be {self.turn.min_cards}: it takes at most {key}, which is {own.max_cards}."
                )

    def _check_deck_size(self, terms: list[Terms], size: int) -> None:
        keys = ["deck.size"] if None in self.deck.counts() else list(self.deck.counted())
        deck = f"The deck has {size} cards (from {', '.join([*keys, *(f'deck.cards.{n}' for n in self.deck.cards)])})"
        if size > MAX_DECK:
            raise InputError(f"{deck}: it can hold at most {MAX_DECK}.")
        if size < (dealt := self.most_dealt()):
            source = "hand.opening" + ("" if self.hand.first_player is None else ", hand.first_player")
            source += "".join(f", sides.{side}.hand.opening" for side, own in self.sides.items() if own.hand.opening)
            raise InputError(f"{deck}: it needs at least {dealt} to deal the {len(terms)} opening hands ({source}).")

    def _check_opening_cards(self, terms: list[Terms], copies: list[int]) -> None:
        taken: Counter[str] = Counter()
        for side, own in enumerate(terms, 1):
            if (name := own.opening_card) is None:
                continue
            taken[name] += 1
            if taken[name] > copies[CARD_NAMES.index(name)]:
                left = [each for each, count in zip(CARD_NAMES, copies, strict=True) if count > taken[each]]
                raise InputError(
                    f"sides.{side}.opening_card cannot be {quote(name)}: the deck has no such card to spare. "
                    f"It takes one of {', '.join(left)}, or none."
                )


def _either(own: T | None, common: T) -> T:
    return common if own is None else own
