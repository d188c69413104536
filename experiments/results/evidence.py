"""`evidence.json`: what a report draws besides the figures. Boards, lengths, heat maps, and a few games as frames."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import numpy as np

from ballast.experiments.kinds.base import Kind
from ballast.experiments.results.description import rule_sheet
from ballast.experiments.results.folder import FORMAT
from ballast.experiments.results.replays import replay
from ballast.experiments.running.cells import Entry, rules_of
from ballast.experiments.running.runner import task_for
from ballast.experiments.statistics.ledger import Ledger
from ballast.sim.protocol import Heat, Outcome
from ballast.sim.records import Array

DETAILED_CELLS = 6
EXHIBITED_CELLS = 200
SEARCHED_BLOCKS = 2500  # of a cell, for games to show
LENGTH_BARS = 40
FILMED_TURNS = 6000  # of all films together; a game that does not fit is only named

_WHY = {
    "typical": "A game of typical length",
    "shortest": "The shortest game",
    "comeback": "The biggest comeback",
    "unfinished": "A game that never ended",
}


def gather(kind: Kind, ledger: Ledger, with_films: bool) -> dict[str, Any]:
    study, game = kind.study, kind.study.played
    played = [entry for entry in kind.shown() if ledger.store.blocks(entry.index)]
    detailed = _spread(played, DETAILED_CELLS)
    exhibits: dict[Any, int] = {}
    variants = [
        {
            "cell": entry.index,
            "exhibits": [exhibits.setdefault(each, len(exhibits)) for each in game.exhibits(_rules(kind, entry))],
        }
        for entry in _spread(played, EXHIBITED_CELLS)
    ]
    rows = {entry: _first_rows(ledger, entry) for entry in detailed}
    return {
        "format": FORMAT,
        "rules": rule_sheet(game, rules_of(study, kind.sheet_changes())),
        "exhibits": [asdict(exhibit) for exhibit in exhibits],
        "variants": variants,
        "cells": [_details(kind, ledger, entry) for entry in detailed],
        "endings": ledger.examples(played),
        "replays": _replays(kind, ledger, rows, with_films),
    }


def _rules(kind: Kind, entry: Entry) -> Any:
    return rules_of(kind.study, entry.cell.changes, entry.cell.earlier)


def _spread(entries: Sequence[Entry], most: int) -> list[Entry]:
    return [entries[int(index)] for index in np.linspace(0, len(entries) - 1, min(most, len(entries))).round()]


def _details(kind: Kind, ledger: Ledger, entry: Entry) -> dict[str, Any]:
    board, heat = kind.study.played.board(_rules(kind, entry)), ledger.store.heat(entry.index)
    turns, counts = ledger.sample(entry).totals.lengths()
    step = -(-int(turns[-1] - turns[0] + 1) // LENGTH_BARS)
    bars = np.bincount((turns - turns[0]) // step, counts).astype(int)
    height, width = len(board.rows), len(board.rows[0]) if board.rows else 0
    return {
        "cell": entry.index,
        "board": asdict(board),
        "lengths": {"start": int(turns[0]), "step": step, "games": bars.tolist()},
        "heat": {layer.name.lower(): heat[layer, : entry.sides, :height, :width][:, ::-1].tolist() for layer in Heat},
    }


def _first_rows(ledger: Ledger, entry: Entry) -> Array:
    """A cell's first rows in order, so that a row's place is the game's number."""
    blocks = min([SEARCHED_BLOCKS, *(gap.start for gap in ledger.store.missing(entry.index, SEARCHED_BLOCKS))])
    block = ledger.store.schema.columns["block"]
    parts = [matrix for _, matrix in ledger.store.read({entry.index: blocks})] if blocks else []
    parts.sort(key=lambda matrix: matrix[0, block])
    return np.concatenate(parts) if parts else np.zeros((0, len(ledger.store.schema.columns)), np.int32)


def _replays(kind: Kind, ledger: Ledger, rows: dict[Entry, Array], with_films: bool) -> list[dict[str, Any]]:
    schema = ledger.store.schema
    games = [(entry, number) for entry, matrix in rows.items() for number in range(len(matrix))]
    if not games:
        return []
    matrix = np.concatenate(list(rows.values()))
    turns, outcome, comeback, trace = (
        matrix[:, schema.columns[name]] for name in ("turns", "outcome", "comeback", "trace")
    )
    finished = outcome != Outcome.UNFINISHED
    typical = np.median(turns[finished]) if finished.any() else 0
    choices = {
        "typical": (finished, np.abs(turns - typical)),
        "shortest": (finished, turns),
        "comeback": (comeback > 0, -comeback),
        "unfinished": (~finished, turns),
    }
    picked: dict[int, str] = {}
    for why, (allowed, cost) in choices.items():
        if allowed.any():
            picked.setdefault(int(np.flatnonzero(allowed)[np.argmin(cost[allowed])]), why)
    replays, room = [], FILMED_TURNS if with_films else -1
    for row, why in picked.items():
        (entry, number), film = games[row], None
        if turns[row] <= room:
            block, position = divmod(number, entry.block_size)
            film = replay(task_for(kind.cells, entry, range(block, block + 1), schema), position, trace[row]).film()
            room -= turns[row]
        identity = {"id": number * schema.stride + entry.index, "cell": entry.index}
        replays.append(identity | {"why": why, "title": _WHY[why], "film": film})
    return replays
