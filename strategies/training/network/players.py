"""A net as a bot, in compiled code for a compiled game and in Python for a plain one."""

from functools import cache
from typing import Any

import numpy as np

from ballast.sim.compile.jit import specialise
from ballast.sim.compile.records import Layout, Record, layout
from ballast.sim.game import AnyGame, Game
from ballast.sim.protocol import MAX_SIDES, tally_layout
from ballast.sim.result import DRAWN, WHOLE
from ballast.strategies.roster import Bot, Briefing, PlainBot
from ballast.strategies.training.network import kernels
from ballast.strategies.training.network.chooser import NetChooser, Note
from ballast.strategies.training.network.facts import RECALLED_ACTIONS
from ballast.strategies.training.network.fields import FIELD, fields_of_view, view_layout
from ballast.strategies.training.network.memo import memo_field
from ballast.strategies.training.network.net import LAYERS, MOST_FACTS, MOST_ROWS, SLOTS, WIDTH, WORDS, Net
from ballast.strategies.training.network.tree import BRANCH, MOST_BRANCHES
from ballast.strategies.training.options import NAME

_DECISION_STEPS = 2.0


def can_look_ahead(game: AnyGame[Any]) -> bool:
    if not isinstance(game, Game) or game.has_hidden_facts or game.has_chance or game.resolve:
        return False
    return game.scored_by == "wins" and game.max_actions < MOST_BRANCHES


def net_bot(game: AnyGame[Any], net: Net, sharpness: float, lookahead: int = 0, note: Note | None = None) -> Any:
    if isinstance(game, Game):
        return _compiled_bot(game, net, sharpness, lookahead)
    same = net.table, net.rows(), sharpness, game.has_hidden_facts
    return PlainBot(name=NAME, about="", begin=lambda _, random: NetChooser(*same, random, note))


def _compiled_bot(game: Game[Any], net: Net, sharpness: float, lookahead: int) -> Bot:
    def prepare(mind: Record, briefing: Briefing) -> None:
        scoring = game.scoring(briefing.rules)
        mind["table"], mind["rows"], mind["recalled"] = net.table, net.rows(), -1
        mind["fields"] = fields_of_view(view_layout(game), scoring.sides)
        mind["sharpness"], mind["lookahead"] = sharpness, lookahead
        mind["teams"][: scoring.sides], mind["rivals"] = scoring.team_of, max(1, len(scoring.teams) - 1)
        mind["rewards"][:, : scoring.sides] = 2 * (scoring.shares / WHOLE - 1 / max(2, len(scoring.teams)))

    memory: Any = mind_layout(game, len(net.table))
    return Bot(
        name=NAME, about="", choose=_choose(game), memory=memory, prepare=prepare, tells_chances=True,
        renewed=memory.fields["sharpness"][1], action_steps=_DECISION_STEPS * (1 + lookahead * can_look_ahead(game)),
    )  # fmt: skip


@cache
def _choose(game: Game[Any]) -> Any:
    return specialise(kernels.choose, bindings(game), (game.state, game.packed))


def bindings(game: Game[Any]) -> dict[str, Any]:
    bound = {"MIND": mind_layout(game), "VIEW": view_layout(game), "RECALLS": game.has_hidden_facts}
    return bound | {
        "LOOKS_AHEAD": can_look_ahead(game),
        "legal": game.legal,
        "apply": game.apply,
        "sample": game.sample,
    }


def mind_layout(game: Game[Any], rows: int = MOST_ROWS) -> Layout:
    """The table comes last, so a mind with fewer rows is the start of a whole one."""
    view, searches = view_layout(game), can_look_ahead(game)
    sight_bytes = -(-view.itemsize // 8) * 8
    return layout(
        chances=(np.float64, (game.max_actions,)),
        recalled=(np.int32, (RECALLED_ACTIONS,)),  # the last that is made fresh for each game
        sharpness=np.float64,
        lookahead=np.int64,
        grown=np.int64,
        rivals=np.int64,
        sight=(np.uint8, (sight_bytes,)),
        teams=(np.int64, (MAX_SIDES,)),
        rewards=(np.float32, (DRAWN + 1, MAX_SIDES)),
        fields=(FIELD, (len(fields_of_view(view, 1)),)),
        facts=(np.int32, (MOST_FACTS,)),
        actions=(np.int32, (game.max_actions,)),
        words=(np.int32, (game.max_actions, WORDS)),
        layers=LAYERS,
        trial=game.state,
        after=game.state,
        tally=tally_layout(game.counts),
        tree=(BRANCH, (MOST_BRANCHES if searches else 1,)),
        memo=memo_field(sight_bytes, game.max_actions, searches),  # which holds good from game to game
        rows=(np.uint16, (SLOTS,)),
        table=(np.float32, (rows, WIDTH)),
    )
