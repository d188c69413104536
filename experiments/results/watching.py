"""Which games a report shows, and how much of each."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ballast.experiments.kinds.base import Kind
from ballast.experiments.results.records import Recorder
from ballast.experiments.results.replays import Replay
from ballast.experiments.running.cells import Entry
from ballast.experiments.running.rows import WINNERS
from ballast.experiments.running.takes import FIRST_GAMES, SEARCHED_BLOCKS
from ballast.experiments.statistics.measurer import Measurer
from ballast.sim.compile.records import Array
from ballast.sim.errors import InputError
from ballast.sim.protocol import Outcome

SHOWN_TURNS = 6000  # of all games together
OPENING_TURNS = 100  # what is shown of a game that does not fit
SHOWN_GAMES = 20  # any more are only named

_TITLES = {
    "recommended": "A game with the recommended rules",
    "nearest": "A game with the nearest rules found",
    "typical": "A game of typical length",
    "shortest": "The shortest game",
    "comeback": "The biggest comeback",
    "exploit": "A game that the trained rival won",
    "unfinished": "A game that never ended",
}


@dataclass(frozen=True)
class _Pick:
    why: str
    entry: Entry
    number: int  # within its series
    turns: int

    @property
    def title(self) -> str:
        if self.why != "unfinished":
            return _TITLES[self.why]
        bots = list(dict.fromkeys(self.entry.cell.bots))
        return f"{_TITLES[self.why]}: {' against '.join(bots if len(bots) > 1 else [*bots, 'itself'])}"


def games_to_watch(
    kind: Kind, measurer: Measurer, recorder: Recorder, detailed: Sequence[Entry], with_frames: bool
) -> list[dict[str, Any]]:
    """The `replays` of `evidence.json`. Finished games come from the detailed series, and unfinished ones from any."""
    schema = measurer.store.schema
    picks = [*_rivals_wins(kind, measurer), *_finished(kind, measurer, detailed)]
    picks += [*_unfinished(measurer, _stalling(kind, measurer))]
    shown = picks[:SHOWN_GAMES] if with_frames else []
    room = SHOWN_TURNS - sum(min(pick.turns, OPENING_TURNS) for pick in shown)
    replays = []
    for pick in picks:
        game_id, playback = pick.number * schema.stride + pick.entry.index, None
        if not recorder.name(game_id):
            continue
        if pick in shown:
            rest = max(0, pick.turns - OPENING_TURNS)
            try:
                game = Replay.of(kind.study.origin, recorder[game_id], recorder[game_id].bots)
                playback = game.playback(None if rest <= room else OPENING_TURNS)
            except InputError as error:
                recorder.warn(f"The report leaves out game {game_id}, which cannot be replayed: {error}")
                continue
            room -= 0 if playback["cut"] else rest
        identity = {"id": game_id, "cell": pick.entry.index}
        replays.append(identity | {"why": pick.why, "title": pick.title, "film": playback})
    return replays


def real_films(kind: Kind, warn: Callable[[str], None]) -> dict[str, Any]:
    """The `real_games` of `evidence.json`. One that the rules did not end is given the ending that people gave it."""
    films = {}
    for name, record in kind.real_games():
        try:
            films[name] = Replay.of(kind.study.origin, record, record.players).playback() | {"result": record.ending}
        except InputError as error:
            warn(f"The report leaves out {name}, which cannot be replayed: {error}")
    return films


def _finished(kind: Kind, measurer: Measurer, entries: Sequence[Entry]) -> Iterator[_Pick]:
    """Also a typical game of a tuning's recommended rules, even if none of theirs finished."""
    rows = {entry: _first_rows(measurer, entry) for entry in entries}
    games = [(entry, number) for entry, matrix in rows.items() for number in range(len(matrix))]
    if not games:
        return
    matrix, columns = np.concatenate(list(rows.values())), measurer.store.schema.columns
    turns, outcome, comeback = (matrix[:, columns[name]] for name in ("turns", "outcome", "comeback"))
    finished = outcome != Outcome.UNFINISHED
    first = {entry: measurer.store.first_games(entry.index, entry.block_size) or FIRST_GAMES for entry in entries}
    early = np.concatenate([np.arange(len(each)) < first[entry] for entry, each in rows.items()])

    def typical(allowed: Array) -> tuple[Array, Array]:
        """The nearest to the median of all, among the games that were caught as they were played."""
        return allowed & early if (allowed & early).any() else allowed, np.abs(
            turns - (np.median(turns[allowed]) if allowed.any() else 0)
        )

    choices = {"typical": typical(finished), "shortest": (finished, turns), "comeback": (comeback > 0, -comeback)}
    if advice := kind.advice():
        recommended = kind.shown()[-1]
        own = np.array([entry is recommended for entry, _ in games])
        choices = {advice: typical(own & finished if (own & finished).any() else own)} | choices
    picked: dict[int, str] = {}
    for why, (allowed, cost) in choices.items():
        if allowed.any():
            picked.setdefault(int(np.flatnonzero(allowed)[np.argmin(cost[allowed])]), why)
    for row, why in picked.items():
        yield _Pick(why, *games[row], int(turns[row]))


def _rivals_wins(kind: Kind, measurer: Measurer) -> Iterator[_Pick]:
    """Of middling length among the first."""
    schema = measurer.store.schema
    for entry in kind.rivalled():
        rows = _first_rows(measurer, entry)
        sides = sum((rows[:, schema.columns[place]] == 1) << side for side, place in enumerate(schema.places))
        turns, won = rows[:, schema.columns["turns"]], np.flatnonzero(rows[:, schema.columns[WINNERS]] & sides)
        if len(won := won[: FIRST_GAMES // 2]):
            number = int(won[np.argsort(turns[won], kind="stable")[len(won) // 2]])
            yield _Pick("exploit", entry, number, int(turns[number]))


def _first_rows(measurer: Measurer, entry: Entry) -> Array:
    """A series' first rows in order, so that a row's place is the game's number."""
    blocks = min([SEARCHED_BLOCKS, *(gap.start for gap in measurer.store.missing(entry.index, SEARCHED_BLOCKS))])
    block = measurer.store.schema.columns["block"]
    parts = [matrix for _, matrix in measurer.store.read({entry.index: blocks})] if blocks else []
    parts.sort(key=lambda matrix: matrix[0, block])
    return np.concatenate(parts) if parts else np.zeros((0, len(measurer.store.schema.columns)), np.int32)


def _stalling(kind: Kind, measurer: Measurer) -> list[Entry]:
    """A series for each line-up that left games unfinished. The study's own series come first, and then the worst."""
    entries = [each for each in kind.cells.entries if not each.cell.role.startswith("trial")]
    entries, own = [each for each in entries if measurer.store.blocks(each.index)], set(kind.shown())
    summaries = zip(entries, measurer.summaries(entries), strict=True)
    rates = {entry: cell.unfinished / cell.games for entry, cell in summaries if cell.unfinished}
    worst: dict[frozenset[str], Entry] = {}
    for entry in sorted(rates, key=lambda entry: (entry not in own, -rates[entry])):
        worst.setdefault(frozenset(entry.cell.bots), entry)
    return list(worst.values())


def _unfinished(measurer: Measurer, entries: Sequence[Entry]) -> list[_Pick]:
    """Each series' shortest unfinished game, among all its games."""
    columns, by_index = measurer.store.schema.columns, {entry.index: entry for entry in entries}
    found: dict[int, list[_Pick]] = {index: [] for index in by_index}
    for index, matrix in measurer.store.read(dict.fromkeys(by_index)):
        entry, rows = by_index[index], np.flatnonzero(matrix[:, columns["outcome"]] == Outcome.UNFINISHED)
        if len(rows):
            row = int(rows[np.argmin(matrix[rows, columns["turns"]])])
            block, turns = (int(matrix[row, columns[name]]) for name in ("block", "turns"))
            number = block * entry.block_size + row % entry.block_size
            found[index].append(_Pick("unfinished", entry, number, turns))
    return [min(picks, key=lambda pick: (pick.turns, pick.number)) for picks in found.values()]
