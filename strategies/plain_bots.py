"""Bots in plain Python: a user's `choose` function, and `random` and `search` for a game in plain Python."""

import inspect
import math
from collections.abc import Callable
from copy import deepcopy
from functools import partial
from random import Random
from typing import Annotated, Any

from pydantic import create_model

from ballast.sim.engine.compiled_loop import LONG_GAME, MOST_ACTIONS
from ballast.sim.engine.match import AnyMatch, Chooser
from ballast.sim.engine.plain_match import PlainMatch
from ballast.sim.engine.seated import counted
from ballast.sim.errors import InputError, quote
from ballast.sim.inputs.user_code import Misplay, withheld_from
from ballast.sim.keys.params import to_tree
from ballast.sim.keys.values import Number, Switch, Text, Value, Whole, fold
from ballast.strategies import random_bot, search
from ballast.strategies.returning import hooked_call, only_return
from ballast.strategies.roster import Briefing, Options, PlainBot

GIVEN = ("view", "legal", "side", "rules", "random", "memory")  # what a `choose` may ask for, by name

_KINDS: dict[type, Value] = {bool: Switch(), int: Whole(-(10**9), 10**9), float: Number(-1e12, 1e12), str: Text()}
_EXAMPLES = 5


def bot_from(choose: Callable[..., Any], name: str, file: str, about: str | None) -> PlainBot:
    """Any other parameter of the function is an option, of the same kind as its default."""
    where = f"{file}, line {choose.__code__.co_firstlineno}"
    wanted = inspect.signature(choose).parameters
    fields: dict[str, Any] = {}
    for key, parameter in wanted.items():
        if key not in GIVEN:
            if type(parameter.default) not in _KINDS or key != fold(key) or key[0] == "_" or key in dir(Options()):
                raise InputError(
                    f"{where}: the parameter {key} is none of {', '.join(GIVEN)}. To be an option it needs a "
                    "lower-case name of its own, and a number, True, False or text as its default."
                )
            fields[key] = (Annotated[Any, _KINDS[type(parameter.default)]], parameter.default)

    only_line, names = only_return(choose), frozenset(wanted)

    def begin(briefing: Briefing, random: Random) -> Chooser:
        memory: dict[Any, Any] = {}
        kept = {key: getattr(briefing.options, key) for key in fields}
        kept |= {key: each for key, each in (("random", random), ("memory", memory)) if key in names}

        def decide(match: AnyMatch, actions: list[Any], kept: dict[str, Any] = kept) -> int:
            if "rules" in names and "rules" not in kept:
                kept["rules"] = to_tree(match.rules, spread=True)
            legal, given = match.spell_all(actions), kept.copy()
            if "legal" in names:
                given["legal"] = list(legal)
            if "side" in names:
                given["side"] = match.player + 1
            if "view" in names:
                given["view"] = match.view(match.player)
            try:
                action, line = (choose(**given), only_line) if only_line else hooked_call(choose, given)
                if not isinstance(action, str) or action not in legal:
                    examples = ", ".join(legal[:_EXAMPLES]) + (", …" if len(legal) > _EXAMPLES else "")
                    cause = f"it returned {quote(action)}, which is not among its legal actions here ({examples})"
                    raise Misplay(f"{file}, line {line}: {cause}")
            except (Exception, SystemExit) as error:
                lacking = (each for each in match.legal() if briefing.options.forbid and each not in actions)
                withheld_from(error).extend(dict.fromkeys(match.game.verbs[match.verb(each)] for each in lacking))
                raise
            return legal.index(action)

        def chances(match: AnyMatch, actions: list[Any]) -> list[float]:
            def attempt(luck: int) -> int:
                return decide(match, actions, deepcopy(kept) | ({"random": Random(luck)} if "random" in names else {}))

            return counted(attempt, len(actions))

        chooser = partial(decide)  # `chances` holds `decide`, which would make a cycle if it held `chances`
        vars(chooser).update(chances=chances, memory=memory)
        return chooser

    options = create_model("UserOptions", __base__=Options, **fields)
    return PlainBot(name=name, about=" ".join((about or "A bot of your own.").split()), options=options, begin=begin)


def _begin_random(_: Briefing, random: Random) -> Chooser:
    draw = random.getrandbits

    def decide(_: AnyMatch, actions: list[Any]) -> int:
        """As `random.randrange` draws, without its checks."""
        count = len(actions)
        while (index := draw(count.bit_length())) >= count:
            pass
        return index

    return decide


RANDOM = PlainBot(name="random", about=random_bot.ABOUT, begin=_begin_random)


class SearchOptions(Options):
    budget: Annotated[int, search.SETTINGS["budget"]] = 400
    width: Annotated[int, search.SETTINGS["width"]] = 32
    horizon: Annotated[int, search.SETTINGS["horizon"]] = 6


def _begin_search(briefing: Briefing, random: Random) -> Chooser:
    """Like the compiled search with no guide: try actions in imagined positions, halving them at even steps."""
    options = briefing.options

    def decide(match: AnyMatch, actions: list[Any]) -> int:
        assert isinstance(match, PlainMatch)
        work = 0
        scores = dict.fromkeys(random.sample(range(len(actions)), min(options.width, len(actions))), 0.0)
        steps = max(1, math.ceil(math.log2(len(scores))))
        for step in range(steps):
            while not work or work * steps < options.budget * (step + 1):
                luck = random.getrandbits(64)
                for pick in scores:
                    score, length = _roll_out(match, actions[pick], Random(luck), options.horizon)
                    scores[pick], work = scores[pick] + score, work + length
            scores = dict(sorted(scores.items(), key=lambda pair: -pair[1])[: (len(scores) + 1) // 2])
        return next(iter(scores))

    return decide


def _roll_out(match: PlainMatch, action: str, random: Random, horizon: int) -> tuple[float, int]:
    """A game for points is played to its end, as only its end says what they come to."""
    side, scoring = match.player, match.scoring
    position, length = match.position.imagine(side + 1, random), 1
    last_turn = math.inf if scoring.for_points else position.turns + horizon
    position.play(action, random)
    while not position.ending and position.turns < last_turn and length < MOST_ACTIONS:
        position.play(random.choice(position.legal()), random)
        length += 1
        if length >= LONG_GAME:
            match.goes_on()
    if position.ending and position.ending[0] != "unfinished":
        return scoring.reward(match.result_of(position), side), length
    if scoring.for_points:
        return 0.0, length
    return scoring.prospect(lambda each: position.standing(each + 1), side), length


SEARCH = PlainBot(name="search", about=search.ABOUT, options=SearchOptions, begin=_begin_search)
