"""Which bot people play most like, from their choices in recorded games."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ballast.sim.compile.records import Array
from ballast.sim.inputs.files import Files
from ballast.sim.keys.overlay import default_of
from ballast.sim.plain import bar_to_search
from ballast.sim.table_record import TableRecord
from ballast.strategies.catalogue import Entrant, Origin, default_bot, find_bot, find_roster, with_option
from ballast.strategies.review.foretelling import Foretelling
from ballast.strategies.review.intervals import Figure, mean_of, rate_of
from ballast.strategies.review.replaying import Progress
from ballast.strategies.review.watching import watch
from ballast.strategies.roster import Roster

_LADDER = ("0.3", "0.1")  # the blunder rates for a game that has no levels


@dataclass(frozen=True)
class Candidate:
    spec: str  # ready for --bot
    likelihood: float  # the geometric mean of the chances that it gave the people's choices; more is nearer
    agreement: Figure  # how often it would have played the very same action
    is_near: bool  # whether the choices cannot tell it from the best; true of the best


@dataclass(frozen=True)
class FittedBlunder:
    """The best way of playing, with as many blunders as the people made where all the bots were of one mind."""

    spec: str
    rate: Figure
    choices: int  # of that kind


@dataclass(frozen=True)
class Likeness:
    candidates: tuple[Candidate, ...]  # best first; none if the people made no choice
    choices: int  # those that were looked at, which in long games is not all
    games: int  # in which they were made
    beats_chance: bool = False  # whether the best clearly foretells them better than a random guess does
    fitted: FittedBlunder | None = None


def candidates(roster: Roster) -> list[str]:
    """The game's levels, styles and other bots, and `random`. Each way of playing is there once."""
    own = [bot.name for bot in roster.bots]
    levels = list(roster.levels) or _ladder(roster, own)
    kept: list[Entrant] = []
    for entrant in (find_bot(roster, spec) for spec in (*levels, *roster.styles, *own, "random")):
        if not entrant.needs_training and not any(map(entrant.plays_as, kept)):
            kept.append(entrant)
    return [entrant.spec for entrant in kept]


def _ladder(roster: Roster, own: list[str]) -> list[str]:
    can_search = not bar_to_search(roster.game, default_of(roster.game.rules))
    usual = (find_bot(roster, spec) for spec in (default_bot(roster), *own, *["search"] * can_search))
    best = next((each.spec for each in usual if not each.needs_training and not _is_random(each)), None)
    return [*(with_option(best, "blunder", rate) for rate in _LADDER), best] if best else []


def nearest_bots(
    origin: Origin,
    records: Sequence[TableRecord],
    specs: Sequence[str] | None = None,
    seed: int = 1,
    progress: Progress | None = None,
) -> Likeness:
    """Raises InputError for a spec that names no bot, or a record that cannot be followed."""
    roster, files = find_roster(origin), Files()
    entrants = [find_bot(roster, spec, files) for spec in dict.fromkeys(specs or candidates(roster))]
    families = _families(entrants)
    choices, told = watch(origin, records, [family[0] for family in families], seed, progress or (lambda done: None))
    if not len(choices.game):
        return Likeness((), 0, 0)
    at_random = choices.by_game(np.log(choices.even))
    scores = dict.fromkeys(entrants, (at_random, rate_of(choices.by_game(choices.even), choices.counts)))
    fitted = None
    if families:
        family, nearest = max(zip(families, told, strict=True), key=lambda pair: _at_its_best(pair[1]))
        fitted = _fitted(roster, family[0], nearest)
        # Slips beyond all that this way of playing is offered with are allowed to every candidate alike.
        spare = max(0.0, fitted.rate.value - family[-1].options.blunder) if fitted else 0.0
        for members, each in zip(families, told, strict=True):
            for bot in members:
                scores[bot] = each.logarithms(bot.options.blunder + spare), each.agreement(bot.options.blunder)
    ranked = sorted(scores, key=lambda bot: (-scores[bot][0].sum(), bot.options.blunder))
    best, count = scores[ranked[0]][0], len(choices.game)
    listed = tuple(
        Candidate(bot.spec, math.exp(scores[bot][0].sum() / count), scores[bot][1], not _beats(best, scores[bot][0]))
        for bot in ranked
    )
    return Likeness(listed, count, len(best), _beats(best, at_random), None if _is_random(ranked[0]) else fitted)


def _is_random(bot: Entrant) -> bool:
    return not bot.options.forbid and (bot.bot.name == "random" or bot.options.blunder == 1)


def _families(entrants: Sequence[Entrant]) -> list[list[Entrant]]:
    """Those that differ only in their blunders, steadiest first."""
    families: dict[Entrant, list[Entrant]] = {}
    for entrant in sorted(entrants, key=lambda each: each.options.blunder):
        if not _is_random(entrant):
            steady = replace(entrant, options=entrant.options.model_copy(update={"blunder": 0.0}))
            families.setdefault(next(filter(steady.plays_as, families), steady), []).append(entrant)
    return list(families.values())


def _at_its_best(told: Foretelling) -> float:
    return float(told.logarithms(told.slips.value if told.slips else 0.0).sum())


def _fitted(roster: Roster, bot: Entrant, told: Foretelling) -> FittedBlunder | None:
    if not told.slips:
        return None
    spec = with_option(roster.levels.get(bot.spec, bot.spec), "blunder", f"{round(told.slips.value, 2):g}")
    return FittedBlunder(spec, told.slips, int(told.choices.is_clear.sum()))


def _beats(one: Array, other: Array) -> bool:
    return mean_of(one - other).low > 0
