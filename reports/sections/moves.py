"""Each record's costliest moves, and those games packed for the viewer."""

import json
from dataclasses import dataclass
from typing import Any

from ballast.experiments.schema.playtests import Playtests, Review
from ballast.reports.blocks import Table
from ballast.reports.inputs.study import StoredStudy
from ballast.reports.playtest_entries import mistakes_table
from ballast.reports.sections.replays import ROOM, packed
from ballast.sim.table_record import RESIGNED, STOPPED

_ENDINGS = {RESIGNED: "A player resigned.", STOPPED: "The players stopped here."}


@dataclass(frozen=True)
class Moves:
    reviews: list[tuple[Review, Table, int | None]]  # with the game's place in the viewer, if there was room for it
    games: list[dict[str, Any]]


def moves(study: StoredStudy, found: Playtests) -> Moves:
    shown, room, reasons = Moves([], []), ROOM, _ENDINGS | study.run.game.reasons
    for review in found.reviews:
        film = study.evidence.real_games.get(review.place)
        game = packed(film, review.place, "A real game.", reasons) if film else None
        size, number = len(json.dumps(game, ensure_ascii=False, separators=(",", ":"))), None
        if game and size <= room:
            number, room = len(shown.games), room - size
            shown.games.append(game)
        shown.reviews.append((review, mistakes_table(review), number))
    return shown
