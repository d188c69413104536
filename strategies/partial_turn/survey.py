"""The position as the player sees it just now: its temper, the danger on each cell, and what each pose threatens."""

import numpy as np

from ballast.sim.compile.jit import inlined, kernel
from ballast.sim.compile.records import Array, Record, layout
from ballast.sim.games.partial_turn.board import owner_of
from ballast.sim.games.partial_turn.cards import CARD_KINDS
from ballast.sim.games.partial_turn.grid import GRID_CELLS, NOWHERE
from ballast.sim.games.partial_turn.rules import MAX_UNITS
from ballast.sim.games.partial_turn.state import MOST_SIDES
from ballast.strategies.partial_turn.charts import CHARTS, FAR, cards_to_flag
from ballast.strategies.partial_turn.danger import map_danger
from ballast.strategies.partial_turn.floods import (
    FLOOD,
    ODDS,
    UNLIMITED,
    begin_flood,
    seed_shots_at,
    spread,
    spread_unlisted,
)
from ballast.strategies.partial_turn.nerves import NERVES, calm_after, look_round
from ballast.strategies.partial_turn.odds import set_odds
from ballast.strategies.partial_turn.poses import POSES, pose_of
from ballast.strategies.partial_turn.shields import BARE, SHIELDED, SHIELDS, has_shields, look_at_shields
from ballast.strategies.partial_turn.sites import SITE, cards_to_nearest_flag, list_rivals
from ballast.strategies.partial_turn.stakes import STAKES, seed_watch, weigh_stakes

_CROWDING = 1.5  # more rivals mean more stand-offs in a game, and each is harder to leave

# Zeal multiplies the worth of nearing a flag, and cover is BARE or SHIELDED.
_TEMPER = layout(wariness=np.float64, zeal=np.float64, cover=np.int64)
SURVEY = layout(
    nerves=NERVES,  # first, as nothing else here must be fresh for a new game
    side=np.int64,
    rival_count=np.int64,
    rivals=(np.int64, (MOST_SIDES,)),
    sites_side=np.int64,  # the side, and the set of its rivals, that `sites` was made for
    sites_rivals=np.int64,
    has_extras=np.bool_,  # whether hunting, a house rule or a shield can add to a pose's worth
    # The weights as they stand in this position.
    advance=np.float64,
    closing=np.float64,
    strike=np.float64,
    hunt=np.float64,
    guard=np.float64,
    thrift=np.float64,  # multiplies the worth of the hand
    spacing=np.float64,
    unit=_TEMPER,  # of the unit being routed
    tempers=(_TEMPER, (MAX_UNITS,)),
    danger=(np.float32, (SHIELDED + 1, GRID_CELLS)),  # by cover: the chance of losing a unit that is left here
    friend_in_line=(np.float32, (GRID_CELLS,)),  # the danger of the other units that are in sight from here
    pressure=(np.float32, (POSES,)),
    prey=(np.float32, (POSES,)),  # a flood from the enemy's units, kept only while `hunt` is above zero
    hunted=(np.int16, (MOST_SIDES * MAX_UNITS,)),  # the cells that it was made from
    sites=(SITE, (POSES,)),
    unseen=(np.int16, (CARD_KINDS,)),
    odds=ODDS,  # of the rival whose reach is being mapped
    # The player's own next turn, and its chances of drawing each card for it.
    cards_before_shot=np.int64,
    fire_draw=np.float64,
    draws=ODDS,
    flood=FLOOD,
    charts=CHARTS,
    stakes=STAKES,
    shields=SHIELDS,
)


@kernel
def take_survey(survey: Record, public: Record, private: Record, rules: Record, weights: Record) -> None:
    me = survey.side = public.status.player
    list_rivals(survey, public)
    look_round(survey.nerves, public, rules, weights.daring)
    patience = weights.patience / survey.rival_count**_CROWDING
    stakes = survey.stakes
    weigh_stakes(stakes, public, rules, weights)
    calm = stakes.nerve * calm_after(survey.nerves.waited, patience)
    set_aims(survey, public, weights, calm)
    set_tempers(survey, public, rules, weights, calm, stakes.nerve * calm_after(survey.nerves.beset, patience))
    map_danger(survey, public, private, rules, weights)
    if has_shields(rules):
        look_at_shields(survey.shields, public, rules, weights)
    survey.cards_before_shot = rules.sides[me].max_cards - 1
    survey.fire_draw = set_odds(survey.draws, survey.unseen, rules.sides[me].draw, 0, 1.0)
    flood_from_enemies(survey, public, rules, survey.pressure, calm * weights.pressure, calm * weights.alarm)
    if rules.hill_turns > 0:
        seed_watch(survey, public, rules)
    spread_unlisted(survey.flood, survey.pressure, survey.charts.terrain, survey.charts.next_turn[me])
    survey.has_extras = survey.hunt > 0 or stakes.apply or has_shields(rules)
    if survey.hunt > 0 and has_prey_moved(survey, public):
        flood_from_enemies(survey, public, rules, survey.prey, 1.0, 0.0)
        spread(survey.flood, survey.prey, survey.charts.terrain, survey.charts.journey, UNLIMITED)


@kernel
def has_prey_moved(survey: Record, public: Record) -> bool:
    """Since this was last asked."""
    has_moved = False
    for number in range(public.status.sides * MAX_UNITS):
        cell = public.units[number].cell if is_enemy(survey, public, number) else NOWHERE
        has_moved |= cell != survey.hunted[number]
        survey.hunted[number] = cell
    return has_moved


@inlined
def set_aims(survey: Record, public: Record, weights: Record, calm: float) -> None:
    urge = survey.stakes.drive * (1.0 + weights.restlessness * (1.0 - calm))
    survey.advance, survey.closing = urge * weights.advance, weights.closing
    survey.thrift = max(calm, weights.thrift)
    survey.strike = weights.strike / survey.rival_count
    survey.guard = calm * (weights.guard + weights.alarm * worst_menace(survey, public))
    survey.hunt = urge * max(weights.hunt, weights.advance if is_shut_out(survey, public) else 0.0)


@kernel
def set_tempers(survey: Record, public: Record, rules: Record, weights: Record, calm: float, poise: float) -> None:
    """The hindmost unit is the one to keep. It goes by `poise`, which an enemy that stays at home leaves whole.

    When only the others lose their calm, it falls back, out of reach of the bonus that one of them may give away.
    """
    own = public.sides[survey.side]
    is_alone = own.unit_count + own.to_place == 1
    wariness = weights.wariness * (weights.last_unit if is_alone and not rules.reinforcements else 1.0)
    survey.unit.wariness, survey.unit.zeal, survey.unit.cover = wariness, 1.0, BARE
    for temper in survey.tempers:
        temper.wariness, temper.zeal = calm * wariness, 1.0
    kept = survey.tempers[hindmost_unit(survey, public)]
    kept.wariness, kept.zeal = poise * wariness, 1.0 if is_alone else 1.0 - weights.fall_back * (poise - calm)
    survey.spacing = poise * weights.spacing * (rules.bonus > 0)


@inlined
def hindmost_unit(survey: Record, public: Record) -> int:
    hindmost, most_cards = 0, -1.0
    for number in range(MAX_UNITS):
        unit = public.units[survey.side * MAX_UNITS + number]
        cards = cards_to_nearest_flag(survey, pose_of(unit.cell, unit.facing))
        if unit.cell != NOWHERE and cards > most_cards:
            hindmost, most_cards = number, cards
    return hindmost


@inlined
def menace_of(survey: Record, unit: Record) -> float:
    """How near an enemy unit is to shooting the player's flag: 1 if it aims at it, and falling towards 0."""
    return 1.0 / (1.0 + (cards_to_flag(survey.charts, survey.side, pose_of(unit.cell, unit.facing)) / 3.0) ** 2)


@inlined
def is_enemy(survey: Record, public: Record, number: int) -> bool:
    return bool(public.units[number].cell != NOWHERE and owner_of(number) != survey.side)


@kernel
def worst_menace(survey: Record, public: Record) -> float:
    worst = 0.0
    for number in range(public.status.sides * MAX_UNITS):
        if is_enemy(survey, public, number):
            worst = max(worst, menace_of(survey, public.units[number]))
    return worst


@kernel
def is_shut_out(survey: Record, public: Record) -> bool:
    """Whether one of the player's units can never aim at a flag, and must go after units instead."""
    for number in range(survey.side * MAX_UNITS, (survey.side + 1) * MAX_UNITS):
        unit = public.units[number]
        if unit.cell != NOWHERE and cards_to_nearest_flag(survey, pose_of(unit.cell, unit.facing)) == FAR:
            return True
    return False


@kernel
def flood_from_enemies(
    survey: Record, public: Record, rules: Record, chances: Array, for_any: float, for_menace: float
) -> None:
    """Begin a flood from the poses that aim at an enemy unit."""
    begin_flood(survey.flood, chances, survey.charts.terrain)
    for number in range(public.status.sides * MAX_UNITS):
        if is_enemy(survey, public, number):
            unit = public.units[number]
            seed_shots_at(survey.flood, chances, rules, unit.cell, for_any + for_menace * menace_of(survey, unit))
