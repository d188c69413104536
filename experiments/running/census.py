"""Watching a series' games card by card: who saw each, who was offered it, who took it, and how they did.

These counts are far too many for a game's row, so they are summed as the games are played, and not stored.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from itertools import combinations, islice
from typing import Any

import numpy as np

from ballast.experiments.running.tasks import Task
from ballast.sim.cards import CardSet
from ballast.sim.compile.records import Array
from ballast.sim.engine.card_sets import cards_of
from ballast.sim.engine.compiled_loop import MOST_ACTIONS
from ballast.sim.engine.either_loop import Blame
from ballast.sim.engine.match import AnyMatch
from ballast.sim.engine.plain_loop import steps
from ballast.sim.engine.plain_match import PlainMatch
from ballast.sim.engine.starting import new_match, opening
from ballast.sim.engine.watchdog import playing
from ballast.sim.errors import CodeFailed
from ballast.sim.kit.holdings import held_by
from ballast.sim.protocol import Outcome
from ballast.sim.seating import GROUPS
from ballast.strategies.catalogue import Origin, find_game

STAGES = ("early", "middle", "late")  # thirds of a game's actions
WHOLE_GAME = len(STAGES)
_MOST_PAIRED = 30  # of one side's cards; with more, having two together says nothing


class Sum(IntEnum):
    """For each stage, and for the whole game. The first two count decisions, and the others sides."""

    OFFERS = 0
    TAKES = 1
    HAD = 2
    HAD_SCORE = 3
    COULD = 4
    COULD_SCORE = 5
    SEEN = 6  # these only for the whole game
    WITHIN_REACH = 7
    UNUSED = 8
    DEALT = 9  # it had the card without having taken it
    NAMED = 10  # one of its legal actions used the card


@dataclass
class Tally:
    """Arrays have an axis for the groups of blocks first."""

    groups: int
    sums: Counter[tuple[str, int, int, Sum]] = field(default_factory=Counter)  # by card, group, stage and kind
    table: Array = field(init=False)  # the games, the sides, the sum of their scores, and the unfinished games
    together: Counter[tuple[str, str, bool]] = field(default_factory=Counter)  # sides with both, or (True) their score
    preferred: Counter[tuple[str, str, int]] = field(default_factory=Counter)  # one taken over the other, by group

    def __post_init__(self) -> None:
        self.table = np.zeros((self.groups, 4))


@dataclass
class _Side:
    """One side's game, with each event at the number of its action."""

    seen: set[str] = field(default_factory=set)
    used: set[str] = field(default_factory=set)
    named: set[str | None] = field(default_factory=set)
    dealt: set[str] = field(default_factory=set)
    got: dict[str, int] = field(default_factory=dict)
    choices: list[tuple[int, set[str], str | None]] = field(default_factory=list)


@dataclass(frozen=True)
class Census:
    task: Task
    groups: int
    betters: Mapping[str, frozenset[str]]  # for a card, those that outdo it on paper

    @property
    def game(self) -> Origin:
        return self.task.game

    @property
    def files(self) -> tuple[tuple[str, str], ...]:
        return self.task.files

    def run(self, stop: Array | None = None) -> Tally | None:
        game, tally, trainings = find_game(self.game), Tally(self.groups), self.task.trainings()
        size, position = self.task.seating.block_size, 0
        blame = Blame(self.game.name, lambda at: f"game {self.task.blocks.start * size + at} of the count of cards")
        with playing(lambda: f"in {blame.game(position)}"):
            for training in np.unique(trainings).tolist():
                (rules, players, fixtures), match = self.task.seat(training), None
                cards = cards_of(game, rules)
                for position in np.flatnonzero(trainings == training).tolist():
                    if stop is not None and stop[0]:
                        return None
                    try:
                        match = match or new_match(game, rules, *opening(game, fixtures[position]))
                        sides, length = _watch(match, cards, steps(match, players, fixtures[position]))
                        scores = _scores(match)
                    except (Exception, SystemExit) as error:
                        raise CodeFailed(blame.failed(error, position)) from None
                    group = self.task.blocks[position // size] % GROUPS % self.groups
                    tally.table[group] += 1, len(sides), sum(scores), match.ending().outcome == Outcome.UNFINISHED
                    for side, score in zip(sides, scores, strict=True):
                        self._add(tally, group, side, score, length)
        return tally

    def _add(self, tally: Tally, group: int, side: _Side, score: Any, length: int) -> None:
        sums, offered = tally.sums, defaultdict(set)
        got = {name: at * len(STAGES) // (length + 1) for name, at in side.got.items()}
        for at, offers, taken in side.choices:
            stage = at * len(STAGES) // (length + 1)
            for name in offers:
                offered[name].add(stage)
                sums[name, group, stage, Sum.OFFERS] += 1
                if taken and (taken in self.betters.get(name, ()) or name in self.betters.get(taken, ())):
                    tally.preferred[taken, name, group] += 1
            if taken:
                sums[taken, group, stage, Sum.TAKES] += 1
        for name in got.keys() | offered.keys():
            passed = [stage for stage in offered.get(name, ()) if stage < got.get(name, WHOLE_GAME)]
            had = [got[name], WHOLE_GAME] if name in got else []
            for stages, count in ((had, Sum.HAD), (passed + [WHOLE_GAME] * (not had), Sum.COULD)):
                for stage in stages:
                    sums[name, group, stage, count] += 1
                    sums[name, group, stage, Sum(count + 1)] += score
            sums[name, group, WHOLE_GAME, Sum.WITHIN_REACH] += 1
            sums[name, group, WHOLE_GAME, Sum.UNUSED] += name not in side.used
            sums[name, group, WHOLE_GAME, Sum.DEALT] += name in side.dealt
            sums[name, group, WHOLE_GAME, Sum.NAMED] += name in side.named
        for name in side.seen.union(got, offered):
            sums[name, group, WHOLE_GAME, Sum.SEEN] += 1
        for one, other in combinations(sorted(got), 2) if len(got) <= _MOST_PAIRED else ():
            tally.together[one, other, False] += 1
            tally.together[one, other, True] += score


def _watch(match: AnyMatch, cards: CardSet, actions: Iterable[Any]) -> tuple[list[_Side], int]:
    """A card is on offer only where the side could also do something else."""
    sides, length = [_Side() for _ in range(match.scoring.sides)], 0
    for length, action in enumerate(islice(actions, MOST_ACTIONS), 1):
        side = sides[match.player]
        view = _look(match, cards, match.player, side, length - 1)
        uses = {cards.used_in(match.spell(each), view) for each in match.legal()}
        if (taken := cards.used_in(match.spell(action), view)) is not None:
            side.used.add(taken)
            side.got.setdefault(taken, length - 1)
        side.named |= uses
        if len(uses) > 1:
            side.choices.append((length - 1, {name for name in uses if name is not None}, taken))
    for number, side in enumerate(sides):
        _look(match, cards, number, side, length)
    return sides, length


def _look(match: AnyMatch, cards: CardSet, number: int, side: _Side, at: int) -> Mapping[str, Any]:
    view = match.view(number)
    _find(view, cards.by_name, side.seen)
    for name in held_by(match.own_position, number + 1) if isinstance(match, PlainMatch) else cards.held(view):
        if name in cards.by_name and name not in side.got:
            side.got[name] = at
            side.dealt.add(name)
    return view


def _find(value: Any, names: Mapping[str, Any], found: set[str]) -> None:
    if isinstance(value, str):
        if value in names:
            found.add(value)
    elif isinstance(value, dict | list | tuple | set | frozenset):
        for each in value.values() if isinstance(value, dict) else value:
            if not isinstance(each, int):
                _find(each, names, found)


def _scores(match: AnyMatch) -> list[float]:
    """An unfinished game counts as even, or as lost for a lone team. Rivals' points are over the mean of the teams."""
    scoring, result = match.scoring, match.ending()
    if result.outcome == Outcome.UNFINISHED:
        return [1 / len(scoring.teams) if scoring.has_rivals and not scoring.for_points else 0.0] * scoring.sides
    rewards = [scoring.reward(result, side) for side in range(scoring.sides)]
    mean = sum(rewards[team[0]] for team in scoring.teams) / len(scoring.teams)
    return [each - mean * (scoring.for_points and scoring.has_rivals) for each in rewards]
