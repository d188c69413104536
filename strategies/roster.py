"""How a bot is declared, and a game's roster of them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Annotated, Any

import numpy as np

from ballast.sim.compile.records import Array, Layout, Record, layout, new_records
from ballast.sim.defaults import fill
from ballast.sim.engine.match import Chooser
from ballast.sim.game import AnyGame
from ballast.sim.keys.params import Section, fields_of
from ballast.sim.keys.values import Number, Text, Whole

NO_MEMORY = layout(unused=np.int64)


class Options(Section):
    """The options that every bot takes. A bot with more declares them in a subclass."""

    blunder: Annotated[float, Number(0, 1, meaning="The chance of a random action in place of its own.")] = 0.0
    forbid: Annotated[
        str | None,
        Text(optional=True, meaning="Verbs and [cards], joined by +, that it uses only when it has no other action."),
    ] = None


@dataclass(frozen=True)
class Briefing:
    """What a bot is told before play, the same for every game of a cell."""

    options: Any  # its own subclass of Options
    rules: Any  # the game's subclass of Rules
    packed: Record  # None for a bot in plain Python
    sides: tuple[int, ...]  # those that it will sit on, from 0


@dataclass(frozen=True, eq=False, kw_only=True)
class Bot:
    """A way of playing. `choose` reads its row of bytes with `as_record(memory, LAYOUT)`."""

    name: str
    about: str  # how it plays, in a sentence or two
    choose: Callable[..., int]
    options: type[Options] = Options
    memory: Layout = NO_MEMORY
    # Fills in the zeroed memory that it starts every game with, or raises InputError if its options do not fit.
    # Without it, the fields that are named after options get their values.
    prepare: Callable[[Record, Briefing], None] | None = None
    action_steps: float = 1.0  # about the microseconds that an action takes, by which a training counts its effort
    not_refitted: tuple[str, ...] = ()  # options that a training leaves alone, such as how long it thinks
    renewed: int | None = None  # these two are as for a `Player`
    tells_chances: bool = False

    def first_memory(self, briefing: Briefing) -> Array:
        """The bytes that it starts every game with."""
        memory = new_records(self.memory, 1)
        if self.prepare:
            self.prepare(memory[0], briefing)
        else:
            fill(memory[0], briefing.options)
        return np.asarray(memory).view(np.uint8)


@dataclass(frozen=True, eq=False, kw_only=True)
class PlainBot:
    """A way of playing, in plain Python."""

    name: str
    about: str
    begin: Callable[[Briefing, Random], Chooser]  # called at the start of every game
    options: type[Options] = Options
    action_steps: float = 40.0
    not_refitted: tuple[str, ...] = ()


def numeric_options(bot: Bot | PlainBot) -> dict[str, Number | Whole]:
    """Those that a training can refit."""
    left = (*fields_of(Options), *bot.not_refitted)
    own = {name: kind for name, kind in fields_of(bot.options).items() if name not in left}
    numeric = {name: kind for name, kind in own.items() if isinstance(kind, Number | Whole) and kind.low < kind.high}
    return {name: kind for name, kind in numeric.items() if bot.options.model_fields[name].default is not None}


@dataclass(frozen=True, eq=False, kw_only=True)
class Guide:
    """What a game's own bots lend to `search`.

    shortlist(public, private, rules, actions, seat, memory, picks) -> count
        Write to `picks` the indexes of at most len(picks) actions worth trying, the advisor's own choice first.
        `memory` is the advisor's. A count of one settles the decision at no cost.
    adopt(advisor_memory, pick, actions, memory) -> index into actions
        Only for a guide whose picks are numbers of whole plans: make the bot that owns `memory`, which is the
        advisor or a rollout's player, follow that plan, and return the plan's first action.
    evaluate(state, rules, side) -> float
        A side's chance of winning from a sampled state in which the game goes on.
    """

    advisor: Bot  # `search` takes its options too
    shortlist: Callable[..., int]
    rollout: Bot  # plays every side after the action on trial; its memory is made fresh for each rollout
    evaluate: Callable[..., float]
    horizon: int  # the turns that a rollout lasts
    width: int  # the most actions to try
    budget: int  # the actions played in rollouts for one decision, by default
    caution: float = 1.0  # the standard errors by which another action must beat the advisor's own
    adopt: Callable[..., int] | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class Roster:
    """A game and the bots that are its own. The catalogue adds those that play any game."""

    game: AnyGame[Any]
    bots: tuple[Bot | PlainBot, ...] = ()
    guide: Guide | None = None
    styles: tuple[str, ...] = ()  # those of the bots that each follow one plan
    levels: Mapping[str, str] = field(default_factory=dict)  # named settings, weakest first: "heuristic:blunder=0.2"
