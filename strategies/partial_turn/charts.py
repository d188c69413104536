"""What a bot works out about the map and the deck before play: the way to each goal, and where to guard a flag."""

import math
from functools import lru_cache

import numpy as np

from ballast.sim.compile.jit import inlined, kernel
from ballast.sim.compile.records import Array, Record, layout, new_record
from ballast.sim.games.partial_turn.cards import MAX_VALUE, POINTS_OF, QUARTERS_OF, SUIT_OF, UTURN_CARD, Suit
from ballast.sim.games.partial_turn.grid import FACINGS, NOWHERE
from ballast.sim.games.partial_turn.state import MOST_SIDES, PACKED
from ballast.strategies.partial_turn.floods import FLOOD, ODDS, UNLIMITED, begin_flood, seed, seed_shots_at, spread
from ballast.strategies.partial_turn.lanes import TERRAIN, chart_terrain
from ballast.strategies.partial_turn.odds import set_odds
from ballast.strategies.partial_turn.poses import POSES
from ballast.strategies.partial_turn.strikes import NEED, chart_needs

# A flood with these odds for each card measures a distance in cards, as the logarithm of its chances.
_PER_CARD = 0.9
_LOG_PER_CARD = math.log(_PER_CARD)
FAR = 800.0  # the cards to a goal that cannot be reached; a float32 holds no smaller chance
_PARTS_OF_A_CARD = 16
_FULL_COVER = 255
_APPROACH = 4.0  # the cells within so many cards of a shot at a flag are those to guard
_CHARTS_KEPT = 128

CHARTS = layout(
    terrain=TERRAIN,
    journey=ODDS,  # for distances
    next_turn=(ODDS, (MOST_SIDES,)),  # for floods from a target, with a hand that is yet to be drawn
    to_flag=(np.uint16, (MOST_SIDES, POSES)),
    needs=(NEED, (MOST_SIDES, POSES)),
    cover=(np.uint8, (MOST_SIDES, POSES)),
    to_hill=(np.uint16, (POSES,)),
)


@inlined
def cards_to_flag(charts: Record, side: int, pose: int) -> float:
    """About how many cards it takes to aim at this side's flag."""
    return float(charts.to_flag[side, pose] / _PARTS_OF_A_CARD)


@inlined
def cards_to_hill(charts: Record, pose: int) -> float:
    """About how many cards it takes to stand on the hill: none where there is no hill, or no way to it."""
    return float(charts.to_hill[pose] / _PARTS_OF_A_CARD)


@inlined
def cover_of(charts: Record, side: int, pose: int) -> float:
    """How well a pose commands the approaches to this side's flag, as a share of how well the best one does."""
    return float(charts.cover[side, pose] / _FULL_COVER)


@kernel
def cards_for(chance: float) -> float:
    """The distance that a flood with the `journey` odds has found."""
    return min(FAR, math.log(chance) / _LOG_PER_CARD) if chance > 0 else FAR


def charts_for(packed: Record) -> Record:
    """Charts follow from only a few of the rules, so many cells of a study can share them."""
    few = new_record(packed.dtype)
    for name in ("ground", "rows", "shot_range", "copies", "is_hill"):
        few[name] = packed[name]
    for name in ("flag", "limit", "max_cards"):
        few["sides"][name] = packed["sides"][name]
    return _draw_charts(few.tobytes())


@lru_cache(maxsize=_CHARTS_KEPT)
def _draw_charts(rules: bytes) -> Record:
    charts, packed = new_record(CHARTS), np.frombuffer(bytearray(rules), PACKED)[0]
    copies, sides = np.array(packed["copies"]), packed["sides"][packed["sides"]["flag"] != NOWHERE]
    terrain = charts["terrain"]
    chart_terrain(terrain, packed)
    for side, terms in enumerate(sides):
        odds = charts["next_turn"][side]
        set_odds(odds, copies, int(terms["limit"]), int(terms["max_cards"]), 1.0)
        odds["turn"][1:] = odds["turn"][:0:-1].copy()  # seen from the goal, a left turn is a right turn
    _set_journey(charts["journey"], copies)
    for side, flag in enumerate(sides["flag"].tolist()):
        chances = _flood_from(flag, packed, terrain, charts["journey"])
        cards = np.minimum(FAR, np.log(np.maximum(chances, _PER_CARD**FAR)) / _LOG_PER_CARD)
        charts["to_flag"][side] = np.rint(cards * _PARTS_OF_A_CARD)
        chart_needs(np.asarray(charts["needs"][side]), packed, np.flatnonzero(chances == 1))
        to_flag = charts["to_flag"][side] / _PARTS_OF_A_CARD
        charts["cover"][side] = _cover(to_flag, packed, terrain, charts["next_turn"][side])
    charts["to_hill"] = np.rint(_cards_to_hill(packed, terrain, charts["journey"]) * _PARTS_OF_A_CARD)
    return charts


def _set_journey(odds: Record, copies: Array) -> None:
    """A turn costs a card. A move costs one if it is as long as the deck's average move, and less or more if not."""
    odds["cards"], odds["again"] = UNLIMITED, 1.0
    moves, lefts, rights = (np.repeat(POINTS_OF, copies * (suit == SUIT_OF)) for suit in list(Suit)[: Suit.FIRE])
    if len(moves):
        odds["longest"] = moves.max()
        odds["move"] = _PER_CARD ** (0.5 + 0.5 * np.arange(MAX_VALUE + 1) / moves.mean())
    for quarters in range(1, FACINGS):
        odds["turn"][quarters] = _PER_CARD * (any(lefts >= quarters) or any(rights >= FACINGS - quarters))
    if copies[UTURN_CARD]:
        odds["turn"][QUARTERS_OF[UTURN_CARD]] = _PER_CARD


def _flood_from(target: int, packed: Record, terrain: Record, odds: Record) -> Array:
    flood, chances = new_record(FLOOD), np.zeros(POSES, np.float32)
    begin_flood(flood, chances, terrain)
    seed_shots_at(flood, chances, packed, target, 1.0)
    spread(flood, chances, terrain, odds, int(odds["cards"]))
    return chances


def _cards_to_hill(packed: Record, terrain: Record, odds: Record) -> Array:
    flood, chances = new_record(FLOOD), np.zeros(POSES, np.float32)
    begin_flood(flood, chances, terrain)
    for pose in np.flatnonzero(np.repeat(packed["is_hill"], FACINGS)).tolist():
        seed(flood, chances, pose, 1.0)
    spread(flood, chances, terrain, odds, int(odds["cards"]))
    return np.asarray(np.log(np.where(chances > 0, chances, 1.0)) / _LOG_PER_CARD)


def _cover(to_flag: Array, packed: Record, terrain: Record, odds: Record) -> Array:
    """For each pose, the chances of a shot at each cell near the flag, summed, with the nearest counting most."""
    nearest = to_flag.reshape(-1, FACINGS).min(axis=1)
    cover = np.zeros(POSES)
    for cell in np.flatnonzero(nearest <= _APPROACH):
        cover += _flood_from(int(cell), packed, terrain, odds) / (2 + nearest[cell])
    return np.asarray(np.rint(cover / (cover.max() or 1.0) * _FULL_COVER))
