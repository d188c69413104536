"""The `search` bot: the generic search of `rollouts.py`, fitted to a game and its guide."""

from dataclasses import replace
from typing import Annotated, Any

import numpy as np
from pydantic import create_model

from ballast.sim.compile.jit import specialise
from ballast.sim.compile.records import Layout, Record, layout
from ballast.sim.defaults import no_points
from ballast.sim.game import Game
from ballast.sim.keys.values import Number, Whole
from ballast.sim.protocol import SEAT, tally_layout
from ballast.sim.result import DRAWN, WHOLE
from ballast.sim.streams import STREAM
from ballast.strategies import rollouts
from ballast.strategies.random_bot import random_bot
from ballast.strategies.roster import Bot, Briefing, Guide, Options

MAX_WIDTH = 64

SETTINGS = {
    "budget": Whole(1, 100_000_000, meaning="The actions that it may play in rollouts for one decision."),
    "width": Whole(1, MAX_WIDTH, meaning="The most actions that it tries."),
    "horizon": Whole(1, 1_000_000, meaning="The turns that a rollout lasts before the position is judged."),
    "caution": Number(0, 10, meaning="The standard errors by which an action must beat the advisor's own choice."),
}
ABOUT = (
    "Imagines what it cannot see in many ways that fit its view, tries its likeliest actions in each, plays on, and "
    "takes the one that does best. Its budget counts work, not time, so its games repeat."
)


def search_bot(game: Game[Any], guide: Guide | None) -> Bot:
    guide = guide or _blind_guide(game)
    memory = _memory_layout(game, guide)
    bound = {
        "MEMORY": memory,
        "legal": game.legal,
        "apply": game.apply,
        "sample": game.sample,
        "shortlist": guide.shortlist,
        "adopt": guide.adopt or specialise(rollouts.pick_is_action, {}, ()),
        "policy": guide.rollout.choose,
        "evaluate": guide.evaluate,
        "standing": game.standing,
        "points": game.points or no_points,
        "FOR_POINTS": game.scored_by == "points",
    }

    def prepare(mind: Record, briefing: Briefing) -> None:
        for name in SETTINGS:
            mind[name] = getattr(briefing.options, name)
        scoring = game.scoring(briefing.rules)
        mind["rewards"][:, : scoring.sides], mind["teams"][: scoring.sides] = scoring.shares / WHOLE, scoring.team_of
        mind["team_count"] = len(scoring.teams)
        advisor = guide.advisor.first_memory(briefing)
        mind["advisor"][: len(advisor)] = advisor
        every_side = tuple(range(briefing.rules.side_count()))
        policy = guide.rollout.first_memory(replace(briefing, options=guide.rollout.options(), sides=every_side))
        mind["policies"][:, : len(policy)] = policy
        mind["fresh_policy"] = mind["policies"][0, : len(mind["fresh_policy"])]

    return Bot(
        name="search",
        about=ABOUT,
        choose=specialise(rollouts.choose, bound, (game.state, game.packed)),
        options=_options(guide),
        memory=memory,
        prepare=prepare,
    )


def _options(guide: Guide) -> type[Options]:
    """The advisor's own options, and those of the search with the guide's defaults."""
    fields: dict[str, Any] = {name: (Annotated[Any, kind], getattr(guide, name)) for name, kind in SETTINGS.items()}
    return create_model("SearchOptions", __base__=guide.advisor.options, **fields)


def _blind_guide(game: Game[Any]) -> Guide:
    """For a game that lends no bots: try any action, and play on at random."""
    layouts, bot = (game.state, game.packed), random_bot(game)
    return Guide(
        advisor=bot,
        shortlist=specialise(rollouts.any_actions, {}, layouts),
        rollout=bot,
        evaluate=specialise(rollouts.share_of_standing, {"standing": game.standing}, layouts),
        horizon=200,
        width=32,
        budget=4000,
        caution=0.0,
    )


def _memory_layout(game: Game[Any], guide: Guide) -> Layout:
    policy_bytes, sides = _whole_words(guide.rollout.memory.itemsize), game.most_sides
    fresh_bytes = policy_bytes if guide.rollout.renewed is None else _whole_words(guide.rollout.renewed)
    return layout(
        budget=np.int64,
        width=np.int64,
        horizon=np.int64,
        caution=np.float64,
        work=np.int64,
        rewards=(np.float64, (DRAWN + 1, sides)),
        teams=(np.int64, (sides,)),
        team_count=np.int64,
        worlds=np.int64,
        # The rows of bytes follow an int64 and are whole words long, so the records read from them are aligned.
        advisor=(np.uint8, (_whole_words(guide.advisor.memory.itemsize),)),
        fresh_policy=(np.uint8, (fresh_bytes,)),  # only what a new game must find fresh
        policies=(np.uint8, (sides, policy_bytes)),
        picks=(np.int32, (MAX_WIDTH,)),
        gains=(np.float64, (MAX_WIDTH,)),
        squares=(np.float64, (MAX_WIDTH,)),
        seats=(SEAT, (sides,)),
        chance=STREAM,
        world=game.state,
        trial=game.state,
        actions=(np.int32, (game.max_actions,)),
        tally=tally_layout(game.counts),
    )


def _whole_words(size: int) -> int:
    return -(-size // 8) * 8
