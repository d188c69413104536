"""Hypothesis strategies for Partial Turn."""

from hypothesis import strategies as st

from ballast.sim.games.partial_turn.cards import CARD_NAMES, EXTRA_SUITS, MAX_DECK, OWN_SUITS
from ballast.sim.games.partial_turn.maps import read_map
from ballast.sim.games.partial_turn.rules import MAX_CARDS, MAX_UNITS, PartialTurnRules
from ballast.sim.keys.overlay import resolve

BUNDLED_MAPS = ("proving-ground", "open-base", "siege", "three-way", "crossroads")


def _whole(low, high):
    """Mostly small, with both ends of the range likely."""
    return st.one_of(st.integers(low, min(high, low + 5)), st.integers(low, high), st.just(high))


@st.composite
def _drawn_map(draw):
    """Random terrain. Flags stand three cells apart or more, and each has a field east of it."""
    width, height = draw(_whole(5, 32)), draw(_whole(1, 32))
    shuffler = draw(st.randoms(use_true_random=True))
    signs = draw(st.sampled_from([".", "......~^#", ".~^#"]))
    grid = [shuffler.choices(signs, k=width) for _ in range(height)]
    spots = [(row, column) for row in range(0, height, 3) for column in range(0, width - 1, 3)]
    for flag, (row, column) in enumerate(shuffler.sample(spots, min(len(spots), draw(st.integers(2, 4)))), 1):
        grid[row][column : column + 2] = str(flag), "."
    return "".join("".join(row) + "\n" for row in grid)


@st.composite
def _deck(draw, fewest):
    """The keys of a deck of at least that many cards."""
    size = draw(_whole(fewest, MAX_DECK))
    values = st.lists(st.integers(1, 9), min_size=1, max_size=9)
    keys = {"deck.size": size, **{f"values.{suit}": draw(values) for suit in OWN_SUITS[:3]}}
    extras = {f"deck.{suit}": draw(st.sampled_from([0, size // 8, size // 3])) for suit in EXTRA_SUITS}
    keys |= extras
    if draw(st.booleans()):
        keys[f"deck.{draw(st.sampled_from(OWN_SUITS))}"] = draw(st.integers(0, size - sum(extras.values())))
    copies = resolve(PartialTurnRules, keys | {"hand.opening": 1}).copies()
    card = draw(st.integers(0, len(CARD_NAMES) - 1))
    keys[f"deck.cards.{CARD_NAMES[card]}"] = copies[card] + draw(st.integers(0, min(5, MAX_DECK - size)))
    return keys, [name for name, count in zip(CARD_NAMES, copies, strict=True) if count]


def _terms(room, fewest_cards):
    return {
        "units": st.integers(1, min(MAX_UNITS, room)),
        "hand.opening": _whole(1, MAX_CARDS),
        "hand.limit": _whole(1, MAX_CARDS),
        "turn.max_cards": _whole(max(1, fewest_cards), MAX_CARDS),
        "turn.draw": _whole(0, MAX_CARDS),
    }


_SWITCHES = st.fixed_dictionaries(
    {
        "hand.first_player": st.none() | _whole(1, MAX_CARDS),
        "turn.min_cards": st.integers(0, 2) | _whole(0, MAX_CARDS),
        "bonus.cards": _whole(0, 10),
        "bonus.extends_turn": st.booleans(),
        "reinforcements": st.booleans(),
        "shot.range": st.none() | _whole(1, 31),
        "limits.turns": st.integers(1, 60) | st.just(60),
        "house.hill": st.none() | _whole(1, 1000),
        "house.hill_size": st.none() | _whole(1, 64),
        "house.passes": st.none() | _whole(1, 1000),
    }
)


@st.composite
def legal_rules(draw):
    """Any legal rule set, up to the largest map and deck, as a plain dict. Its games are cut off at 60 turns."""
    rules = {"map": draw(st.sampled_from(BUNDLED_MAPS) | _drawn_map()), **draw(_SWITCHES)}
    bases = read_map(resolve(PartialTurnRules, {"map": rules["map"], "units": 1}).map).bases
    rules |= draw(st.fixed_dictionaries(_terms(min(map(len, bases)), rules["turn.min_cards"])))
    side = draw(st.integers(1, len(bases)))
    own = draw(st.fixed_dictionaries({}, optional=_terms(len(bases[side - 1]), rules["turn.min_cards"])))
    dealt = rules["hand.opening"] * len(bases) + own.get("hand.opening", 0) + (rules["hand.first_player"] or 0)
    deck, cards = draw(_deck(dealt))
    own["opening_card"] = draw(st.none() | st.sampled_from(cards))
    return rules | deck | {f"sides.{side}.{key}": value for key, value in own.items()}
