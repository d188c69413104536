"""How good each pose is for the player's units just now: the danger there, and what it threatens and guards."""

import numpy as np

from ballast.sim.compile.jit import inlined, kernel
from ballast.sim.compile.records import Array, Record, layout
from ballast.sim.games.partial_turn.board import owner_of
from ballast.sim.games.partial_turn.cards import CARD_KINDS
from ballast.sim.games.partial_turn.grid import GRID_CELLS, NOWHERE
from ballast.sim.games.partial_turn.rules import MAX_UNITS
from ballast.sim.games.partial_turn.state import MOST_SIDES
from ballast.strategies.partial_turn.charts import CHARTS, FAR, cards_for, cards_to_flag, cover_of
from ballast.strategies.partial_turn.danger import chain_risk, map_danger
from ballast.strategies.partial_turn.nerves import NERVES, calm_after, look_round
from ballast.strategies.partial_turn.odds import set_odds
from ballast.strategies.partial_turn.poses import (
    FLOOD,
    ODDS,
    POSES,
    begin_flood,
    cell_of,
    pose_of,
    seed_shots_at,
    spread,
)
from ballast.strategies.partial_turn.shields import BARE, SHIELDED, SHIELDS, has_shields, look_at_shields, shield_worth
from ballast.strategies.partial_turn.stakes import STAKES, seed_watch, stake_at, weigh_stakes

_CROWDING = 1.5  # more rivals mean more stand-offs in a game, and each is harder to leave

# Zeal multiplies the worth of nearing a flag, and cover is BARE or SHIELDED.
_TEMPER = layout(wariness=np.float64, zeal=np.float64, cover=np.int64)
SURVEY = layout(
    side=np.int64,
    rival_count=np.int64,
    rivals=(np.int64, (MOST_SIDES,)),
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
    aims=(np.float32, (POSES,)),  # above zero where a shot would hit an enemy unit, were no other in the way
    pressure=(np.float32, (POSES,)),
    prey=(np.float32, (POSES,)),  # a flood from the enemy's units, kept only while `hunt` is above zero
    unseen=(np.int16, (CARD_KINDS,)),
    odds=ODDS,  # of the rival whose reach is being mapped
    # The player's own next turn, and its chances of drawing each card for it.
    cards_before_shot=np.int64,
    fire_draw=np.float64,
    draws=ODDS,
    nerves=NERVES,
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
    flood_from_enemies(survey, public, rules, survey.aims, 1.0, 0.0)
    flood_from_enemies(survey, public, rules, survey.pressure, calm * weights.pressure, calm * weights.alarm)
    if rules.hill_turns > 0:
        seed_watch(survey, public, rules)
    spread(survey.flood, survey.pressure, rules, survey.charts.next_turn[me])
    if survey.hunt > 0:
        flood_from_enemies(survey, public, rules, survey.prey, 1.0, 0.0)
        spread(survey.flood, survey.prey, rules, survey.charts.journey)


@inlined
def list_rivals(survey: Record, public: Record) -> None:
    survey.rival_count = 0
    for side in range(public.status.sides):
        if side != survey.side and not public.sides[side].is_out:
            survey.rivals[survey.rival_count] = side
            survey.rival_count += 1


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
def pose_worth(survey: Record, pose: int) -> float:
    cards = cards_to_nearest_flag(survey, pose)
    worth = survey.unit.zeal * (survey.closing / (1.0 + cards) - survey.advance * cards) + survey.pressure[pose]
    worth += survey.guard * cover_of(survey.charts, survey.side, pose) - risk_at(survey, pose)
    if survey.hunt > 0:
        worth -= survey.hunt * cards_for(float(survey.prey[pose]))
    if survey.stakes.apply:
        worth += stake_at(survey.stakes, survey.charts, pose)
    if survey.unit.cover == SHIELDED:
        worth += shield_worth(survey.shields, cards, survey.danger[BARE, cell_of(pose)])
    return float(worth)


@kernel
def worth_under(survey: Record, pose: int, cover: int) -> float:
    """The same with a shield or without one, whatever the unit has now."""
    present, survey.unit.cover = survey.unit.cover, cover
    worth = pose_worth(survey, pose)
    survey.unit.cover = present
    return worth


@inlined
def is_aimed(survey: Record, pose: int) -> bool:
    """A quick test that rules out a hit from most poses."""
    return bool(survey.aims[pose] > 0 or cards_to_nearest_flag(survey, pose) == 0)


@inlined
def risk_at(survey: Record, pose: int) -> float:
    cell = cell_of(pose)
    return float(survey.unit.wariness * survey.danger[survey.unit.cover, cell] + chain_risk(survey, cell))


@inlined
def cards_to_nearest_flag(survey: Record, pose: int) -> float:
    cards = cards_to_flag(survey.charts, survey.rivals[0], pose)
    for rival in range(1, survey.rival_count):
        cards = min(cards, cards_to_flag(survey.charts, survey.rivals[rival], pose))
    return cards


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
    begin_flood(survey.flood, chances, rules)
    for number in range(public.status.sides * MAX_UNITS):
        if is_enemy(survey, public, number):
            unit = public.units[number]
            seed_shots_at(survey.flood, chances, rules, unit.cell, for_any + for_menace * menace_of(survey, unit))
