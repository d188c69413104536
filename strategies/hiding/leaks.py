"""Secrets that `search` would know.

Two positions that a side cannot tell apart must be imagined alike. A fact that differs between them, and that is kept
however often they are imagined, is either a secret or a public fact that the view leaves out. No game says which, so it
is called a secret only if it also behaves like one: a hand, a deck or a sealed choice. Any other that changes the game
is a doubt, and one that changes nothing is passed over.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from random import Random
from typing import Any

from ballast.sim.engine.compiled_match import Match
from ballast.sim.engine.match import AnyMatch
from ballast.sim.engine.starting import new_match
from ballast.sim.game import AnyGame
from ballast.sim.keys.params import Rules
from ballast.sim.plain import PlainGame
from ballast.sim.protocol import NOBODY
from ballast.strategies.hiding.effects import Effect, first_effect, is_foregone, with_facts
from ballast.strategies.hiding.facts import Path, contents, differences, holder_of, read, same
from ballast.strategies.hiding.imagining import facts_of, imagined, seen_by
from ballast.strategies.hiding.twins import Opening, Twins, find_twins

_IMAGININGS = 20  # of each twin. If they are imagined alike, both keep a fact so often less than once in 10¹².
_TRIES = 12  # for each attribute, of twins by a choice and of twins by a deal
_HANDS = 40  # twins in which a hand is looked for
_PICKS = 3
_LONGEST = 200


class Kind(Enum):
    HAND = auto()  # it was dealt, and another side's view shows it
    DECK = auto()  # it was dealt, and comes to light later whatever the luck
    CHOICE = auto()  # another side chose it, and it is spent before that side chooses again
    DECLARED = auto()  # the game says that it hides things, and this is among them or else nothing is
    DOUBT = auto()


@dataclass(frozen=True)
class Leak:
    kind: Kind
    path: Path
    side: int  # the one that cannot see it
    twins: Twins


class Leaks:
    """The search for them in one game under one rule set."""

    def __init__(self, game: AnyGame[Any], rules: Rules, openings: Sequence[Opening]) -> None:
        self._game, self._rules, self._openings = game, rules, openings
        self._tries: Counter[tuple[Path, bool]] = Counter()

    def __iter__(self) -> Iterator[Leak]:
        for twins in find_twins(self._game, self._rules, self._openings):
            trees = facts_of(twins.one), facts_of(twins.other)
            if hand := self._kept_hand(twins, trees):
                yield Leak(Kind.HAND, hand, twins.one.player, twins)
            for paths in self._kept(twins, trees):
                holder, kind = holder_of(paths, trees[0]), None
                # With one fact changed, a position may be one that cannot arise. What it raises then proves nothing.
                with suppress(Exception):
                    kind = self._kind(twins, paths, holder, trees)
                if kind:
                    yield Leak(kind, holder, twins.one.player, twins)

    def _kept_hand(self, twins: Twins, trees: tuple[Any, Any]) -> Path | None:
        """What the opening deal shows to another side only, and imagining at most puts in another order."""
        if twins.chooser != NOBODY or twins.after or self._tries[(), True] == _HANDS:
            return None
        self._tries[(), True] += 1
        holders = dict.fromkeys(holder_of([path], trees[0]) for path in twins.dealt)
        paths = [path for path in holders if not same(*(contents(tree, path) for tree in trees))]
        for path in _never_dealt(twins, trees, paths, contents):
            with suppress(Exception):
                real, changed = twins.one, with_facts(twins.one, twins.other, [path])
                aware = [side for side in range(real.scoring.sides) if seen_by(real, side) != seen_by(changed, side)]
                if aware and real.player not in aware:
                    return path
        return None

    def _kept(self, twins: Twins, trees: tuple[Any, Any]) -> Iterator[list[Path]]:
        """For each attribute, the facts that differ between the twins and that imagining never changes."""
        is_deal, depth = twins.chooser == NOBODY, 1 + isinstance(twins.one, Match)
        dealt = {path[:depth] for path in twins.dealt}
        paths = [path for path in differences(*trees) if not is_deal or path[:depth] in dealt]
        paths = [path for path in paths if self._tries[path[:depth], is_deal] < _TRIES]
        paths = _never_dealt(twins, trees, paths, read)
        for name in dict.fromkeys(path[:depth] for path in paths):
            self._tries[name, is_deal] += 1
            yield [path for path in paths if path[:depth] == name]

    def _kind(self, twins: Twins, paths: list[Path], holder: Path, trees: tuple[Any, Any]) -> Kind | None:
        real, is_deal = twins.one, twins.chooser == NOBODY
        changed = with_facts(real, twins.other, paths)
        if seen_by(real, real.player) != seen_by(changed, real.player):
            return None
        for picks in range(_PICKS):
            effect = first_effect(real, changed, picks, 0)
            if not effect or (is_deal and not is_foregone(real, changed, effect, picks)):
                continue
            if not is_deal and _is_spent(effect, paths, twins.chooser):
                return Kind.CHOICE
            if is_deal and effect.is_seen and _is_drawn(real, changed, effect, paths, holder, trees):
                return Kind.DECK
            return Kind.DECLARED if self._is_declared(real, holder) else Kind.DOUBT
        return None

    def _is_declared(self, match: AnyMatch, path: Path) -> bool:
        if isinstance(self._game, PlainGame):
            return self._game.hides and self._imagines_nothing
        return path[0] == "hidden" or (path[0] == "private" and path[1:2] not in ((), (match.player,)))

    @cached_property
    def _imagines_nothing(self) -> bool:
        random = Random(1)
        for opening in self._openings:
            match = new_match(self._game, self._rules, *opening)
            for step in range(_LONGEST):
                if match.player == NOBODY:
                    break
                if not same(facts_of(match), facts_of(imagined(match, step))):
                    return False
                match.apply(random.choice(match.legal()))
        return True


def _never_dealt(
    twins: Twins, trees: tuple[Any, Any], paths: list[Path], look: Callable[[Any, Path], Any]
) -> list[Path]:
    for seed in range(_IMAGININGS):
        for match, tree in zip((twins.one, twins.other), trees, strict=True):
            supposed = facts_of(imagined(match, seed)) if paths else None
            paths = [path for path in paths if same(look(supposed, path), look(tree, path))]
    return paths


def _is_spent(effect: Effect, paths: list[Path], chooser: int) -> bool:
    one, other = effect.facts
    return chooser not in effect.players and all(same(read(one, path), read(other, path)) for path in paths)


def _is_drawn(
    real: AnyMatch, changed: AnyMatch, effect: Effect, paths: list[Path], holder: Path, trees: tuple[Any, Any]
) -> bool:
    """A pile grows shorter as it is drawn, or else its very items turn up, whatever the sides choose."""
    pile, later = read(trees[0], holder), read(effect.facts[0], holder)
    if not isinstance(pile, list | tuple):
        return False
    if isinstance(later, list | tuple) and len(later) < len(pile):
        return True
    items = {(repr(read(trees[0], path)), repr(read(trees[1], path))) for path in paths}
    return any(change[1:] in items for change in effect.changes) and is_foregone(real, changed, effect, None)
