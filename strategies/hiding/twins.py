"""Pairs of real positions that the side to play cannot tell apart.

A game is played twice, with one thing changed: another side's choice, or one draw of a deal. Dice that are rolled in
the course of play are never changed, since all the table sees them, whatever a view leaves out.
"""

import json
from collections.abc import Iterator, MutableSequence, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from ballast.sim import defaults
from ballast.sim.engine.match import AnyMatch
from ballast.sim.engine.narration import apply_and_tell
from ballast.sim.engine.plain_match import PlainMatch
from ballast.sim.engine.starting import new_match
from ballast.sim.game import AnyGame
from ballast.sim.keys.params import Rules
from ballast.sim.plain import PlainGame
from ballast.sim.protocol import NOBODY
from ballast.strategies.hiding.facts import Path, differences
from ballast.strategies.hiding.imagining import facts_of, seen_by

Opening = tuple[int, int, tuple[int, ...]]  # a seed, a starter and factions

_PROBES = 80  # of each sort
_LONGEST = 120  # the actions of a game among which one is changed
_FOLLOWED = 16  # actions after the change, within which a side must come to play
_OPENINGS = 1000


@dataclass(frozen=True)
class Twins:
    one: AnyMatch
    other: AnyMatch
    after: int  # the actions that came before the change
    chooser: int = NOBODY  # the side that chose otherwise, if it was not the deal that was changed
    choices: tuple[str, ...] = ()
    dealt: Sequence[Path] = ()  # the facts that the deal made differ at once


class _Nudged(Random):
    """Gives its seed's numbers, but for one. Every method draws through `random`, so the rest stay in step."""

    def __init__(self, seed: int = 0, changed: int = -1) -> None:
        super().__init__(seed)
        self.changed, self.draws = changed, 0
        self.shuffled: list[int] = []  # the draws that went into shuffles

    def random(self) -> float:
        number, self.draws = super().random(), self.draws + 1
        return Random(number).random() if self.draws - 1 == self.changed else number

    def shuffle(self, x: MutableSequence[Any], /) -> None:
        before = self.draws
        super().shuffle(x)
        self.shuffled += range(before, self.draws)


class _NudgedMatch(PlainMatch):
    def __init__(self, game: PlainGame[Any], rules: Rules, opening: Opening, changed: int) -> None:
        self.luck = _Nudged(opening[0], changed)
        super().__init__(game, rules, *opening)

    def _luck_from(self, seed: int) -> Random:
        return self.luck


class _Course:
    """The start of one game of random play, which can be played again."""

    def __init__(self, game: AnyGame[Any], rules: Rules, opening: Opening, random: Random) -> None:
        self._game, self._rules, self._opening = game, rules, opening
        self.actions: list[Any] = []
        self.choices: list[tuple[int, list[Any]]] = []  # when there were other actions, and those
        match = self.replay(0)
        luck = match.luck if isinstance(match, _NudgedMatch) else _Nudged()
        self.deals = [(0, draw) for draw in range(luck.draws)]  # after how many actions, and which draw
        while match.player != NOBODY and len(self.actions) < _LONGEST:
            legal, luck.shuffled = match.legal(), []
            action = legal.pop(random.randrange(len(legal)))
            self.choices += [(len(self.actions), legal)] if legal else []
            self.actions.append(action)
            match.apply(action)
            self.deals += [(len(self.actions), draw) for draw in luck.shuffled]

    def replay(self, actions: int, changed: int = -1) -> AnyMatch:
        game, rules, opening = self._game, self._rules, self._opening
        plain = isinstance(game, PlainGame) and _NudgedMatch(game, rules, opening, changed)
        match = plain or new_match(game, rules, *opening)
        for action in self.actions[:actions]:
            match.apply(action)
        return match


def find_twins(game: AnyGame[Any], rules: Rules, openings: Sequence[Opening]) -> Iterator[Twins]:
    """The matches of each pair are played on once the next is asked for."""
    random = Random(1)
    courses = [_Course(game, rules, opening, random) for opening in openings]
    for probe in range(_PROBES):
        course = courses[probe % len(courses)]
        if deals := [each for each in course.deals if probe % 2 or not each[0]]:
            after, draw = random.choice(deals)
            one, other = course.replay(after), course.replay(after, draw)
            if dealt := list(differences(facts_of(one), facts_of(other))):
                yield from _follow(Twins(one, other, after, dealt=dealt), None, random)
        if course.choices:
            after, others = course.choices[int(random.random() ** 2 * len(course.choices))]  # early ones cost less
            one, other, pair = (
                course.replay(after),
                course.replay(after),
                (course.actions[after], random.choice(others)),
            )
            yield from _follow(Twins(one, other, after, one.player, tuple(map(one.spell, pair))), pair, random)
    if game.has_chance:
        yield from _like_openings(game, rules, openings[0])


def _follow(twins: Twins, actions: tuple[Any, Any] | None, random: Random) -> Iterator[Twins]:
    """Play both on alike, giving them whenever a side comes to play that has not yet seen a difference."""
    one, other = twins.one, twins.other
    unaware = [side for side in range(one.scoring.sides) if side != twins.chooser]
    for _ in range(_FOLLOWED):
        if actions:
            told = [apply_and_tell(match, action, unaware) for match, action in zip((one, other), actions, strict=True)]
            unaware = [side for side, first, second in zip(unaware, *told, strict=True) if first == second]
        if one.player == NOBODY or (one.player, one.turns) != (other.player, other.turns):
            return
        unaware = [side for side in unaware if _shown(one, side) == _shown(other, side)]
        if one.player in unaware and any(differences(facts_of(one), facts_of(other))):
            unaware.remove(one.player)
            yield twins
        if not unaware or not (common := in_common(one, other)):
            return
        actions = (random.choice(common),) * 2


def _like_openings(game: AnyGame[Any], rules: Rules, opening: Opening) -> Iterator[Twins]:
    """Deals from different seeds that look the same to the starter, for chance that cannot be changed draw by draw."""
    one, other = (new_match(game, rules, *opening) for _ in range(2))
    seeds: dict[str, int] = {}
    found = 0
    for seed in range(_OPENINGS):
        one.restart(seed, *opening[1:])
        if one.player == NOBODY:
            continue
        earlier = seeds.setdefault(json.dumps([one.player, seen_by(one, one.player)]), seed)
        if earlier != seed:
            other.restart(earlier, *opening[1:])
            dealt = list(differences(facts_of(one), facts_of(other)))
            if dealt and _shown(one, one.player) == _shown(other, one.player):
                yield Twins(one, other, 0, dealt=dealt)
            if (found := found + 1) == _PROBES // 4:
                return


def in_common(one: AnyMatch, other: AnyMatch) -> list[Any]:
    offered = set(other.legal())
    return [action for action in one.legal() if action in offered]


def _shown(match: AnyMatch, side: int) -> Any:
    """What a game draws for a side is no secret from it either. A compiled game's default scene proves nothing."""
    is_drawn = getattr(match.game, "scene", None) is not defaults.scene_as_text
    return seen_by(match, side), is_drawn and match.scene(side)
