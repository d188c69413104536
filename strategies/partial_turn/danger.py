"""Where a unit can be shot: by a rival's next turn, and by the cards that a kill would then give that rival."""

from ballast.sim.compile.jit import inlined, kernel
from ballast.sim.compile.records import Array, Record
from ballast.sim.games.partial_turn.board import is_open
from ballast.sim.games.partial_turn.cards import CARD_KINDS
from ballast.sim.games.partial_turn.grid import FACINGS, NOWHERE, STEPS
from ballast.sim.games.partial_turn.piles import opening_hand, unseen_copies
from ballast.sim.games.partial_turn.rules import MAX_UNITS
from ballast.strategies.partial_turn.nerves import sifted
from ballast.strategies.partial_turn.odds import set_odds
from ballast.strategies.partial_turn.poses import begin_flood, cell_of, cells_in_use, facing_of, pose_of, seed, spread

_UNFORESEEN = 0.05  # the danger that units in line share even where no shot threatens yet


@kernel
def map_danger(survey: Record, public: Record, private: Record, rules: Record, weights: Record) -> None:
    """For each cell, the chance of the likeliest way in which a rival could shoot there with the cards unseen."""
    for cell in range(cells_in_use(rules)):
        survey.danger[cell] = 0.0
    for card in range(CARD_KINDS):
        survey.unseen[card] = unseen_copies(public, private, rules, card)
    is_dealt = public.sides[survey.side].to_place == 0
    flood, reach = survey.flood, survey.pressure  # which is free until the pressure is mapped
    for rival in survey.rivals[: survey.rival_count]:
        hand = public.sides[rival].hand_size if is_dealt else opening_hand(public, rules, rival)
        suspicion = weights.suspicion + weights.hoarding * sifted(survey.nerves, public, rival)
        can_fire = set_odds(survey.odds, survey.unseen, hand, rules.sides[rival].max_cards, suspicion)
        begin_flood(flood, reach, rules)
        seed_units(flood, reach, public, rival, can_fire)
        spread(flood, reach, rules, survey.odds)
        for index in range(flood.count):
            mark_line_of_fire(survey, rules, flood.arrivals[index].pose, flood.arrivals[index].chance)


@kernel
def seed_units(flood: Record, reach: Array, public: Record, side: int, chance: float) -> None:
    for number in range(side * MAX_UNITS, (side + 1) * MAX_UNITS):
        unit = public.units[number]
        if unit.cell != NOWHERE:
            seed(flood, reach, pose_of(unit.cell, unit.facing), chance)


@inlined
def mark_line_of_fire(survey: Record, rules: Record, pose: int, chance: float) -> None:
    cell, step = cell_of(pose), STEPS[facing_of(pose)]
    for _ in range(rules.shot_range):
        cell += step
        survey.danger[cell] = max(survey.danger[cell], chance)
        if not is_open(rules, cell):
            break


@kernel
def mark_sightlines(survey: Record, rules: Record, friend: int, present: bool) -> None:
    """Note on the cells in line with a friendly unit what danger it is in, or wipe that off again."""
    shared = _UNFORESEEN + survey.danger[friend]
    for facing in range(FACINGS):
        cell = friend
        for _ in range(rules.shot_range):
            cell += STEPS[facing]
            survey.friend_in_line[cell] = survey.friend_in_line[cell] + shared if present else 0.0
            if not is_open(rules, cell):
                break


@inlined
def chain_risk(survey: Record, cell: int) -> float:
    """Of two units in line, the one that is shot first gives away the other."""
    friend = survey.friend_in_line[cell]
    return float(survey.spacing * (friend + survey.danger[cell])) if friend > 0 else 0.0
