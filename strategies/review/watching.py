"""Which of the people's choices the bots are asked about, and asking them."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import cycle, islice
from random import Random
from typing import Any

import numpy as np

from ballast.sim.errors import InputError, within
from ballast.sim.keys.overlay import resolve
from ballast.sim.table_record import TableRecord
from ballast.strategies.catalogue import Entrant, Origin, can_be_refitted, find_game
from ballast.strategies.review.foretelling import Choices, Foretelling
from ballast.strategies.review.replaying import Progress, blaming, is_own, rewound, steps_of
from ballast.strategies.review.shadows import Guess, Jury, Shadow
from ballast.strategies.review.worlds import world_beside
from ballast.strategies.tables import ready
from ballast.strategies.training.refit import Dials

_WORK = 1_600_000  # in steps of about a microsecond
_FEWEST_COPIES, _MOST_COPIES = 6, 48
_FEWEST_CHOICES = 200  # however slow the bots
_JURORS = 20
_STIR = 0.7  # an option is typically halved or doubled
_STRETCH = 40  # choices in a row, where a game is too long to look at whole, so that a bot can take up a plan


@dataclass(frozen=True)
class _Row:
    game: int
    legal: int
    guesses: list[Guess]
    is_clear: bool


def watch(
    origin: Origin, records: Sequence[TableRecord], bots: Sequence[Entrant], seed: int, progress: Progress
) -> tuple[Choices, list[Foretelling]]:
    own = [[number for number, step in enumerate(record.steps) if is_own(step)] for record in records]
    tries = _WORK / max(1.0, sum(map(steps_of, bots)))
    copies = int(np.clip(tries / max(1, sum(map(len, own))), _FEWEST_COPIES, _MOST_COPIES))
    most = _most_of_each([len(each) for each in own], max(_FEWEST_CHOICES, int(tries / copies)))
    watcher, rows = _Watcher(origin, bots, copies, seed), list[_Row]()
    for game, record in enumerate(records):
        with within(f"The game of {record.began}"), blaming(record.game):
            rows += watcher.rows(game, record, _stretches(own[game], most))
        progress((game + 1) / len(records))
    choices = Choices(
        np.unique([row.game for row in rows], return_inverse=True)[1],
        np.array([1 / row.legal for row in rows]),
        np.array([row.is_clear for row in rows], bool),
    )
    columns = np.array([[(each.share, each.later, each.covered) for each in row.guesses] for row in rows])
    return choices, [
        Foretelling(choices, *each) for each in columns.reshape(len(rows), len(bots), 3).transpose(1, 2, 0)
    ]


def _most_of_each(counts: list[int], total: int) -> int:
    """The limit for one game at which all come to the total. Short games leave more for the long ones."""
    for rank, count in enumerate(sorted(counts)):
        if count * (len(counts) - rank) > total:
            return max(1, total // (len(counts) - rank))
        total -= count
    return max(counts, default=0)


def _stretches(numbers: list[int], most: int) -> set[int]:
    if len(numbers) <= most:
        return set(numbers)
    count = -(-most // _STRETCH)
    length = most // count
    starts = ((2 * each + 1) * len(numbers) // (2 * count) - length // 2 for each in range(count))
    return {number for start in starts for number in numbers[start : start + length]}


class _Watcher:
    def __init__(self, origin: Origin, bots: Sequence[Entrant], copies: int, seed: int) -> None:
        self._origin, self._game, self._bots = origin, find_game(origin), bots
        self._copies, self._random = copies, Random(seed)
        self._jurors = _other_tastes(bots, self._random)
        self._players: dict[tuple[str, int], tuple[list[Any], list[Any]]] = {}

    def rows(self, game: int, record: TableRecord, wanted: set[int]) -> Iterator[_Row]:
        """One for each of these steps that had a choice."""
        if not wanted:
            return
        match, actions = rewound(self._game, record)
        world, moments = world_beside(match), [(step.side, step.turn) for step in record.steps]
        shadows, juries = {}, {}
        for side in sorted({record.steps[number].side - 1 for number in wanted}):
            players, jurors = self._ready(record, side)
            shadows[side] = [Shadow(each, match, world, side, self._copies, self._random) for each in players]
            juries[side] = Jury(jurors, match, side, self._random)
        for number, action in enumerate(actions[: max(wanted) + 1]):
            if number in wanted and len(legal := match.legal()) > 1:
                goes_on = moments[number] in moments[number + 1 : number + 2]
                guesses = [shadow.guess(legal, action, goes_on) for shadow in shadows[match.player]]
                favourites = {guess.favourite for guess in guesses}
                is_agreed = len(favourites) == 1 and None not in favourites
                yield _Row(game, len(legal), guesses, is_agreed and juries[match.player].agrees(legal, *favourites))
            match.apply(action)

    def _ready(self, record: TableRecord, side: int) -> tuple[list[Any], list[Any]]:
        """The bots and the jurors. As in a study, they are made ready before the factions are dealt."""
        key = json.dumps(record.rules, sort_keys=True), side
        if key not in self._players:
            rules, jurors = resolve(self._game.rules, record.rules), []
            bots = (ready(self._origin, rules, bot.spec) if bot.needs_training else bot for bot in self._bots)
            for juror in self._jurors:
                with suppress(InputError):  # its options may not fit together
                    jurors.append(juror.player(rules, [side]))
            self._players[key] = [bot.player(rules, [side]) for bot in bots], jurors
        return self._players[key]


def _other_tastes(bots: Sequence[Entrant], random: Random) -> list[Entrant]:
    """The bots in turn, with their numeric options stirred."""
    jurors = []
    for bot in islice(cycle(filter(can_be_refitted, bots)), _JURORS // 2):
        dials = Dials.of(bot)
        place, stir = dials.place(vars(bot.options)), np.array([random.gauss(0, _STIR) for _ in dials.kinds])
        jurors += [bot.refitted(dials.options(place + way * stir)) for way in (1, -1)]
    return jurors
