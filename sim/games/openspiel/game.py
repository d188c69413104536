"""The declaration of an OpenSpiel game, and what its replays say."""

from functools import cache

from ballast.sim.engine.narration import listed
from ballast.sim.errors import within
from ballast.sim.games.openspiel.library import PREFIX, version
from ballast.sim.games.openspiel.naming import read_name, spell
from ballast.sim.games.openspiel.positions import REASONS, SpielPosition, start
from ballast.sim.games.openspiel.rules import SpielRules, rules_for
from ballast.sim.games.openspiel.states import VERB
from ballast.sim.plain import PlainGame

_MOST_OUTCOMES = 6  # of chance, that are told after one action


def proper_name(text: str) -> str:
    """One spelling for all the ways of typing a name."""
    with within(text.strip()):
        return PREFIX + spell(read_name(text))


@cache
def game_named(name: str) -> PlainGame[SpielRules]:
    """Its own name leaves out the values of keys, so that one bot file serves under any of them."""
    with within(name):
        rules = rules_for(read_name(name))
        setup = rules().setup
    return PlainGame(
        name=PREFIX + spell(rules.GIVEN),
        title=setup.title,
        version=version(),
        rules=rules,
        verbs=(VERB,),
        reasons=REASONS,
        has_chance=setup.has_chance,
        has_starter=not setup.at_once,
        scored_by="points",
        start=start,
        hides=setup.hides,
        unimaginable=lambda rules: rules.setup.unimaginable,
        narrate=narrate,
    )


def narrate(
    before: SpielPosition, action: str | dict[int, str], after: SpielPosition, viewer: int | None, rules: SpielRules
) -> str:
    """OpenSpiel does not say which actions are public. So where anything is hidden, a side is told only its own."""
    sees_all = viewer is None or not rules.setup.hides
    actions = action if isinstance(action, dict) else {before.player: action}
    told = [
        f"side {side} plays “{each.removeprefix(VERB).strip()}”" if sees_all or side == viewer else f"side {side} acts"
        for side, each in actions.items()
    ]
    if viewer is None or sees_all:
        return f"S{listed(told)[1:]}.{_luck(after)}"
    unnoticed = before.view(viewer) == after.view(viewer) and viewer not in (*actions, *(after.choosers or ()))
    return "" if unnoticed and not after.ending else f"S{listed(told)[1:]}."


def _luck(after: SpielPosition) -> str:
    if not after.drawn or after.setup.sampled:
        return ""
    more = len(after.drawn) - _MOST_OUTCOMES
    outcomes = [f"“{each}”" for each in after.drawn[:_MOST_OUTCOMES]] + [f"{more} more"] * (more > 0)
    return f" Chance gives {listed(outcomes)}."
