"""A double oracle: solve a table of layouts against layouts, add each side's best reply to the other, and repeat.

A rival sees where pieces stand, which tells unlike layouts apart at once. So a row of the table is a *family*, of one
layout or a few that look the same, and its rivals know that family. A mix of rows then scores the mix of their scores.
"""

from collections.abc import Callable, Hashable, Sequence
from random import Random

import numpy as np

from ballast.experiments.setups.arena import Arena, Mix, Rival
from ballast.experiments.setups.mixing import share_faces
from ballast.sim.compile.records import Array
from ballast.strategies.drafting import FACES

_MOST_ROUNDS, _TRIALS_FOR_A_ROUND = 4, 60
_FOUNDERS = 0.25  # the share of the trials that are drawn afresh at the start
_LAST_RACES = 6  # about so many find the rivals that the answer is measured against
_NEWCOMERS = 0.2  # the share of a later race that is drawn afresh
_TABLE_GAMES, _LAST_GAMES = 120, 400
_FOR_THE_USUAL = 0.25  # the weight of a score against the bot's own set-up, beside the worst score's 1
_TRIES = 8  # for each layout wanted, where not every one will do


def alone(layout: Hashable) -> Mix:
    return ((layout, FACES),)


class Search:
    def __init__(self, arena: Arena, trials: int, seed: int) -> None:
        self._arena, self._drafter, self._random = arena, arena.drafter, Random(seed)
        self._rounds, self._founders = min(_MOST_ROUNDS, trials // _TRIALS_FOR_A_ROUND), int(_FOUNDERS * trials) + 1
        self._field = max(1, (trials - self._founders) // (2 * self._rounds + _LAST_RACES))
        self._pool: list[Hashable] = []  # the columns, after the bot's own set-up
        self._answers: list[Hashable] = []  # the replies found since, which each later reply must better
        self._rows: list[Mix] = []
        self._games: dict[Mix, int] = {}  # of a row's meetings, where that is not the usual number

    def run(self) -> Mix:
        drawn = [alone(self._drafter.draw(self._random)) for _ in range(self._founders)]
        ranked = [mix[0][0] for mix in self._arena.best_mixes(drawn, Rival(self._arena.bot, knows=False))]
        for has_trait in (True, False):
            for layout in [each for each in ranked if self._drafter.has_trait(each) == has_trait][
                : 1 + bool(self._rounds)
            ]:
                self._add(alone(layout))
        for number in range(1, self._rounds + 1):
            self._arena.watcher.first_figures(f"Seeking better layouts and replies: round {number} of {self._rounds}.")
            self._widen()
        while doubtful := [row for row in (*self._chosen(), self.single()) if row not in self._games]:
            self._games |= dict.fromkeys(doubtful, _LAST_GAMES)  # a row that was chosen has often been lucky
        return self._mix()

    def single(self, allowed: Callable[[Hashable], bool] = lambda _: True) -> Mix:
        """The one layout whose worst meeting with another is the best, or nothing if none is allowed."""
        worst = {
            row: min(score for score, other in zip(scores, [None, *self._pool], strict=True) if other != row[0][0])
            for row, scores in zip(self._rows, self._table(), strict=True)
            if len(row) == 1 and allowed(row[0][0])
        }
        return max(worst, key=lambda row: worst[row], default=())

    def with_trait(self) -> Mix:
        """The best layout that has the game's trait. If such layouts lost early, they get two more generations."""
        best = self.single(self._drafter.has_trait)
        for _ in range(2 if best and best != self.single() else 0):
            heirs = map(alone, self._offspring([best[0][0]], self._drafter.has_trait))
            best = self._arena.best_mixes([best, *heirs], Rival(self._arena.bot, self._rivals_mix()))[0]
        return best

    def reply(self, mix: Mix, allowed: Callable[[Hashable], bool] = lambda _: True) -> Rival | None:
        """The same bot's best, from two generations of layouts. It uses what it knows only if that helps it."""
        layouts = [each for each in (*self._answers, *self._pool) if allowed(each)]
        for _ in range(2):
            parents = [*layouts, *(each for each, _ in mix)]
            layouts = self._replies(mix, [*layouts, *self._offspring(parents, allowed)])[:2]
        self._answers += layouts[:1]
        rivals = [Rival(self._arena.bot, alone(each), knows) for each in layouts for knows in (True, False)]
        return self._arena.best_rivals(mix, rivals)[0] if rivals else None

    def styled_reply(self, mix: Mix, reply: Rival, styles: Sequence[str]) -> Rival:
        """The best with any style of play, in its own set-up or in one that has done well."""
        layouts = dict.fromkeys([(), reply.mix, *(alone(each) for each, _ in (*mix, *self._rivals_mix()))])
        best = self._arena.best_rivals(mix, [reply, *(Rival(style, each) for style in styles for each in layouts)])[0]
        return self._arena.best_rivals(mix, [Rival(best.bot, best.mix, knows) for knows in (True, False)])[0]

    def _widen(self) -> None:
        mix, theirs = self._mix(), self._rivals_mix()
        parents = [layout for layout, _ in (*mix, *theirs)]
        families = [self._family(layout, size) for layout, _ in mix for size in (2, 3)]
        candidates = [*map(alone, self._offspring(parents)), *families]
        ranked = self._arena.best_mixes(
            [each for each in candidates if each not in self._rows], Rival(self._arena.bot, theirs)
        )
        replies = self._replies(mix, [each for each in self._offspring(parents) if each not in self._pool])
        for row in (*ranked[:1], *map(alone, replies[:1])):
            self._add(row)

    def _replies(self, mix: Mix, layouts: Sequence[Hashable]) -> list[Hashable]:
        rivals = [Rival(self._arena.bot, alone(layout)) for layout in layouts]
        return [rival.mix[0][0] for rival in self._arena.best_rivals(mix, rivals)]

    def _offspring(
        self, parents: Sequence[Hashable], allowed: Callable[[Hashable], bool] = lambda _: True
    ) -> list[Hashable]:
        drafter, random = self._drafter, self._random
        made = (
            drafter.draw(random) if random.random() < _NEWCOMERS else drafter.vary(random.choice(parents), random)
            for _ in range(_TRIES * self._field)
        )
        return list(dict.fromkeys(filter(allowed, made)))[: self._field]

    def _family(self, layout: Hashable, size: int) -> Mix:
        alike = dict.fromkeys([layout, *(self._drafter.disguise(layout, self._random) for _ in range(size - 1))])
        return tuple((each, FACES // len(alike)) for each in alike)

    def _add(self, row: Mix) -> None:
        self._rows += [row] * (row not in self._rows)
        self._pool += [row[0][0]] * (row[0][0] not in self._pool)

    def _meetings(self, row: Mix) -> list[tuple[Mix, Rival]]:
        return [(row, Rival(self._arena.bot, each)) for each in ((), *map(alone, self._pool))]

    def _table(self, place: int = 0) -> Array:
        self._arena.wins([each for row in self._rows for each in self._meetings(row)], _TABLE_GAMES)  # all at once
        wins = [self._arena.wins(self._meetings(row), self._games.get(row, _TABLE_GAMES)) for row in self._rows]
        return np.array(wins)[..., place]

    def _chosen(self) -> dict[Mix, int]:
        table = self._table()
        faces = share_faces(table, [len(row) for row in self._rows], _FOR_THE_USUAL * table[:, 0])
        return {row: count for row, count in zip(self._rows, faces, strict=True) if count}

    def _mix(self) -> Mix:
        faces: dict[Hashable, int] = {}
        for row, count in self._chosen().items():
            faces |= {layout: faces.get(layout, 0) + count // len(row) for layout, _ in row}
        return tuple(sorted(faces.items(), key=lambda each: -each[1]))

    def _rivals_mix(self) -> Mix:
        faces = share_faces(self._table(1)[:, 1:].T, [1] * len(self._pool))
        return tuple((layout, count) for layout, count in zip(self._pool, faces, strict=True) if count)
