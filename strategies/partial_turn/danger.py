"""Where a unit can be shot: by a rival's next turn, and by the cards that a kill would then give that rival."""

from ballast.sim.compile.jit import inlined, kernel
from ballast.sim.compile.records import Array, Record, copy_record
from ballast.sim.games.partial_turn.cards import CARD_KINDS, FIRE_CARD
from ballast.sim.games.partial_turn.grid import FACINGS, NOWHERE, STEPS
from ballast.sim.games.partial_turn.piles import opening_hand, unseen_copies
from ballast.sim.games.partial_turn.rules import MAX_UNITS
from ballast.strategies.partial_turn.floods import begin_flood, seed, spread
from ballast.strategies.partial_turn.nerves import sifted
from ballast.strategies.partial_turn.odds import chance_to_hold_two, set_odds
from ballast.strategies.partial_turn.poses import cell_of, cells_in_use, facing_of, pose_of
from ballast.strategies.partial_turn.shields import BARE, SHIELDED, has_shields

_UNFORESEEN = 0.05  # the danger that units in line share even where no shot threatens yet


@kernel
def map_danger(survey: Record, public: Record, private: Record, rules: Record, weights: Record) -> None:
    """For each cell, the chance of the likeliest way in which a rival could shoot there with the cards unseen.

    A unit with a shield is in danger only from two fire cards, which leave one card fewer for getting there.
    """
    for cover in range(1 + has_shields(rules)):
        for cell in range(cells_in_use(rules)):
            survey.danger[cover, cell] = 0.0
    for card in range(CARD_KINDS):
        survey.unseen[card] = unseen_copies(public, private, rules, card)
    is_dealt = public.sides[survey.side].to_place == 0
    for rival in survey.rivals[: survey.rival_count]:
        hand = public.sides[rival].hand_size if is_dealt else opening_hand(public, rules, rival)
        suspicion = weights.suspicion + weights.hoarding * sifted(survey.nerves, public, rival)
        allowance = rules.sides[rival].max_cards
        can_fire = set_odds(survey.odds, survey.unseen, hand, allowance, suspicion)
        map_reach(survey, public, rival, can_fire, BARE)
        if has_shields(rules) and allowance > 1:
            set_odds(survey.odds, survey.unseen, hand - 1, allowance - 1, suspicion)
            can_fire = chance_to_hold_two(survey.unseen, FIRE_CARD, hand, suspicion)
            map_reach(survey, public, rival, can_fire, SHIELDED)


@kernel
def map_reach(survey: Record, public: Record, rival: int, can_fire: float, cover: int) -> None:
    flood, reach = survey.flood, survey.pressure  # which is free until the pressure is mapped
    begin_flood(flood, reach, survey.charts.terrain)
    seed_units(flood, reach, public, rival, can_fire)
    spread(flood, reach, survey.charts.terrain, survey.odds, survey.odds.cards)
    mark_lines_of_fire(survey, cover)


@kernel
def seed_units(flood: Record, reach: Array, public: Record, side: int, chance: float) -> None:
    for number in range(side * MAX_UNITS, (side + 1) * MAX_UNITS):
        unit = public.units[number]
        if unit.cell != NOWHERE:
            seed(flood, reach, pose_of(unit.cell, unit.facing), chance)


@inlined
def mark_lines_of_fire(survey: Record, cover: int) -> None:
    """Shoot from every pose of the flood at once, a cell at a time. The list keeps the shots that fly on."""
    shots, flying, distance = survey.flood.arrivals, survey.flood.count, 0
    while flying:
        count, flying, distance = flying, 0, distance + 1
        for index in range(count):
            pose, chance = shots[index].pose, shots[index].chance
            copy_record(shots[flying], shots[index])
            flying += survey.charts.terrain.ways[pose].sight > distance
            cell = cell_of(pose) + distance * STEPS[facing_of(pose)]
            survey.danger[cover, cell] = max(survey.danger[cover, cell], chance)


@kernel
def mark_sightlines(survey: Record, friend: int, cover: int, present: bool) -> None:
    """Note on the cells in line with a friendly unit what danger it is in, or wipe that off again."""
    shared = _UNFORESEEN + survey.danger[cover, friend]
    for facing in range(FACINGS):
        cell, step = friend, STEPS[facing]
        farthest = friend + step * survey.charts.terrain.ways[pose_of(friend, facing)].sight
        while cell != farthest:
            cell += step
            survey.friend_in_line[cell] = survey.friend_in_line[cell] + shared if present else 0.0


@inlined
def chain_risk(survey: Record, cell: int) -> float:
    """Of two units in line, the one that is shot first gives away the other."""
    friend = survey.friend_in_line[cell]
    risk = float(survey.spacing * (friend + survey.danger[survey.unit.cover, cell]))
    return risk if friend > 0 else 0.0
