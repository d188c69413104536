"""Hypothesis strategies for the naval game."""

from hypothesis import strategies as st

from ballast.sim.games.naval.islands import Chart
from ballast.sim.games.naval.keys import SUMMING, TIES
from ballast.sim.games.naval.kinds import MAX_KINDS, MAX_PIECES, STANDARD_PIECES

_INVENTED = ("raider", "монитор", "Q-ship", "舰")
_STANDARD_SHIPS = [name for name in STANDARD_PIECES if name not in ("fort", "mine")]
assert len(STANDARD_PIECES) + len(_INVENTED) == MAX_KINDS


def _whole(low, high):
    """Mostly small, with both ends of the range likely."""
    return st.one_of(st.integers(low, min(high, low + 5)), st.integers(low, high), st.just(high))


_STOCK = st.sampled_from([0, 0, 0, 1, 2, 99])
_SHIP = st.fixed_dictionaries(
    {},
    optional={
        "power": _whole(0, 1_000_000),
        "speed": st.integers(1, 3),
        **dict.fromkeys(("torpedoes", "missiles", "flights"), _STOCK),
        **dict.fromkeys(("squadron", "sweeps", "tows", "armour", "explodes"), st.booleans()),
    },
)
_SWITCHES = st.fixed_dictionaries(
    {
        "squadron.summing": st.sampled_from(SUMMING),
        "squadron.reach": st.sampled_from(["neighbours", "chain"]),
        "squadron.max_size": _whole(1, 128),
        "combat.losses": st.sampled_from(["group", "ship"]),
        "combat.tie": st.sampled_from(TIES),
        "combat.direction": st.sampled_from(["any", "forward"]),
        "turn.move_and_attack": st.booleans(),
        "torpedo.range": _whole(1, 31),
        "torpedo.sinks_mines": st.booleans(),
        "missile.range": _whole(1, 31),
        "missile.radius": st.integers(0, 3),
        "missile.destroys_fort": st.booleans(),
        "flight.range": _whole(1, 62),
        "limits.turns": st.integers(1, 150) | st.just(150),
        "limits.quiet_turns": st.integers(1, 150) | st.just(150),
        "house.quiet_turns": st.none() | st.integers(1, 150),
        "house.strait_turns": st.none() | st.integers(1, 150),
        "house.strait_width": _whole(1, 32),
    }
)


@st.composite
def _fleet(draw, ships, room):
    """Counts that leave room for the fort and hold at least one ship."""
    shuffler = draw(st.randoms(use_true_random=True))
    kinds = shuffler.sample(ships, draw(st.integers(1, len(ships))))
    pieces = [kinds[0], *shuffler.choices([*kinds, "mine"], k=draw(_whole(2, room)) - 2)]
    return {name: pieces.count(name) for name in ["mine", *ships]}


@st.composite
def _islands(draw, width, height):
    """A map's rows, from the south. Its sea is all one, and holds a middle column and both back rows."""
    scatter, share = draw(st.randoms(use_true_random=True)), draw(st.sampled_from([0.05, 0.2, 0.4]))
    places = [(column, row) for column in range(width) for row in range(1, height - 1) if column != width // 2]
    chart = Chart(width, height, frozenset(place for place in places if scatter.random() < share))
    sea = next(water for water in chart.waters if (0, 0) in water)
    return ["".join("#."[(column, row) in sea] for column in range(width)) for row in range(height)]


@st.composite
def legal_rules(draw):
    """Any legal rule set, up to the largest board and fleet, as a plain dict. Its games are cut off at 150 turns."""
    width, height = draw(_whole(2, 32)), draw(_whole(2, 32))
    home_rows = draw(_whole(1, height // 2))
    rows = draw(st.none() | _islands(width, height))
    homes = [rows[:home_rows], rows[-home_rows:]] if rows else []
    room = min(MAX_PIECES, width * home_rows, *("".join(home).count(".") for home in homes))
    ships = [*_STANDARD_SHIPS, *_INVENTED[: draw(st.integers(0, len(_INVENTED)))]]
    rules = {"board": {"width": width, "height": height, "home_rows": home_rows}, **draw(_SWITCHES)}
    if rows:
        rules["map"] = "\n".join(reversed(rows))
    rules["pieces"] = {
        name: {"count": count, **({} if name == "mine" else draw(_SHIP))}
        for name, count in draw(_fleet(ships, room)).items()
    }
    if draw(st.booleans()):
        counts = {name: {"count": count} for name, count in draw(_fleet(ships, room)).items()}
        rules["sides"] = {draw(st.sampled_from("12")): {"pieces": counts}}
    return rules
