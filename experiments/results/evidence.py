"""`evidence.json`: what a report draws besides the figures. Boards, lengths, heat maps, and a few games as frames."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import numpy as np

from ballast.experiments.kinds.base import Kind
from ballast.experiments.results.description import rule_sheet
from ballast.experiments.results.folder import FORMAT
from ballast.experiments.results.records import Recorder
from ballast.experiments.results.watching import games_to_watch, real_films
from ballast.experiments.running.cells import Entry, rules_of
from ballast.experiments.statistics.measurer import Measurer
from ballast.sim.protocol import Heat

DETAILED_CELLS = 6
EXHIBITED_CELLS = 200
LENGTH_BARS = 40


def gather(kind: Kind, measurer: Measurer, recorder: Recorder, with_films: bool) -> dict[str, Any]:
    study, game = kind.study, kind.study.played
    played = [entry for entry in kind.shown() if measurer.store.blocks(entry.index)]
    detailed = spread(played, DETAILED_CELLS)
    exhibits: dict[Any, int] = {}
    variants = [
        {
            "cell": entry.index,
            "exhibits": [exhibits.setdefault(each, len(exhibits)) for each in game.exhibits(rules_in(kind, entry))],
        }
        for entry in spread(played, EXHIBITED_CELLS)
    ]
    return {
        "format": FORMAT,
        "rules": rule_sheet(game, rules_of(study, kind.sheet_changes())),
        "exhibits": [asdict(exhibit) for exhibit in exhibits],
        "variants": variants,
        "cells": [_details(kind, measurer, entry) for entry in detailed],
        "endings": {reason: list(filter(recorder.name, ids)) for reason, ids in measurer.examples(played).items()},
        "replays": games_to_watch(kind, measurer, recorder, detailed, with_films) if kind.is_about_bots else [],
    } | ({"real_games": films} if with_films and (films := real_films(kind, recorder.warn)) else {})


def rules_in(kind: Kind, entry: Entry) -> Any:
    return rules_of(kind.study, entry.cell.changes, entry.cell.earlier)


def spread(entries: Sequence[Entry], most: int) -> list[Entry]:
    return [entries[int(index)] for index in np.linspace(0, len(entries) - 1, min(most, len(entries))).round()]


def _details(kind: Kind, measurer: Measurer, entry: Entry) -> dict[str, Any]:
    board, heat = kind.study.played.board(rules_in(kind, entry)), measurer.store.heat(entry.index)
    turns, counts = measurer.sample(entry).totals.lengths()
    step = -(-int(turns[-1] - turns[0] + 1) // LENGTH_BARS)
    bars = np.bincount((turns - turns[0]) // step, counts).astype(int)
    height, width = len(board.rows), len(board.rows[0]) if board.rows else 0
    return {
        "cell": entry.index,
        "board": asdict(board),
        "lengths": {"start": int(turns[0]), "step": step, "games": bars.tolist()},
        "heat": {layer.name.lower(): heat[layer, : entry.sides, :height, :width][:, ::-1].tolist() for layer in Heat},
    }
