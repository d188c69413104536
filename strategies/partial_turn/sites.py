"""What a pose is worth to the unit being routed.

What the charts say of it is gathered into its site, which holds until the side or its rivals change.
"""

import numpy as np

from ballast.sim.compile.jit import inlined, kernel
from ballast.sim.compile.records import Record, layout
from ballast.sim.games.partial_turn.grid import FACINGS
from ballast.strategies.partial_turn.charts import FAR, cards_for, cards_to_flag, cover_of
from ballast.strategies.partial_turn.danger import chain_risk
from ballast.strategies.partial_turn.poses import cell_of, pose_of
from ballast.strategies.partial_turn.shields import BARE, SHIELDED, shield_worth
from ballast.strategies.partial_turn.stakes import stake_at

SITE = layout(
    cover=np.float64,  # of the side's own flag
    cards=np.float32,  # to aim at the nearest rival's flag
    is_near=np.bool_,  # whether a move and a turn would aim at one
)


@inlined
def list_rivals(survey: Record, public: Record) -> None:
    survey.rival_count = rival_set = 0
    for side in range(public.status.sides):
        if side != survey.side and not public.sides[side].is_out:
            survey.rivals[survey.rival_count] = side
            survey.rival_count += 1
            rival_set |= 1 << side
    if survey.sites_side != survey.side or survey.sites_rivals != rival_set:
        survey.sites_side, survey.sites_rivals = survey.side, rival_set
        chart_sites(survey)


@kernel
def chart_sites(survey: Record) -> None:
    charts = survey.charts
    for index in range(charts.terrain.cell_count * FACINGS):
        pose = pose_of(charts.terrain.cells[index // FACINGS], index % FACINGS)
        cards, is_near = FAR, False
        for rival in range(survey.rival_count):
            cards = min(cards, cards_to_flag(charts, survey.rivals[rival], pose))
            is_near |= charts.needs[survey.rivals[rival], pose].is_near
        site = survey.sites[pose]
        site.cover, site.cards, site.is_near = cover_of(charts, survey.side, pose), cards, is_near


@inlined
def cards_to_nearest_flag(survey: Record, pose: int) -> float:
    return float(np.float64(survey.sites[pose].cards))


@kernel
def pose_worth(survey: Record, pose: int) -> float:
    return worth_at_risk(survey, pose, risk_at(survey, pose))


@inlined
def most_worth(survey: Record, pose: int) -> float:
    """What a pose is worth if no friend is in line with it."""
    return worth_at_risk(survey, pose, risk_alone(survey, pose))


@inlined
def worth_at_risk(survey: Record, pose: int, risk: float) -> float:
    cards = cards_to_nearest_flag(survey, pose)
    worth = survey.unit.zeal * (survey.closing / (1.0 + cards) - survey.advance * cards) + survey.pressure[pose]
    worth += survey.guard * survey.sites[pose].cover - risk
    if not survey.has_extras:
        return float(worth)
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
def risk_at(survey: Record, pose: int) -> float:
    return risk_alone(survey, pose) + chain_risk(survey, cell_of(pose))


@inlined
def risk_alone(survey: Record, pose: int) -> float:
    return float(survey.unit.wariness * survey.danger[survey.unit.cover, cell_of(pose)])
