"""The surveys of a study's maps, for its summary."""

from typing import Any

from ballast.experiments.kinds.base import Kind
from ballast.experiments.results.evidence import DETAILED_CELLS, EXHIBITED_CELLS, rules_in, spread
from ballast.experiments.running.cells import Entry
from ballast.experiments.schema.surveys import MapSurvey
from ballast.sim.survey import Survey

MOST_SURVEYS = 12


def surveys_of(kind: Kind) -> list[MapSurvey]:
    """One for each map, under its first variant. While there is room, one for its last too, if that tells more."""
    game = kind.study.played
    if game.survey is None:
        return []
    firsts, lasts = [], []
    for entries in _by_map(kind)[:MOST_SURVEYS]:
        ends = {entry.index: rules_in(kind, entry) for entry in (entries[0], entries[-1])}
        first, *last = (
            MapSurvey(cell=cell, board=game.board(rules), survey=game.survey(rules)) for cell, rules in ends.items()
        )
        firsts.append(first)
        lasts += [each for each in last if _gist(each.survey) != _gist(first.survey)]
    return sorted([*firsts, *lasts][:MOST_SURVEYS], key=lambda each: each.cell)


def _by_map(kind: Kind) -> list[list[Entry]]:
    """The variants of each map. The maps that get heat maps come first."""
    shown, maps = kind.shown(), dict[tuple[str, ...], list[Entry]]()
    for entry in dict.fromkeys([*spread(shown, DETAILED_CELLS), *spread(shown, EXHIBITED_CELLS)]):
        maps.setdefault(kind.study.played.board(rules_in(kind, entry)).rows, []).append(entry)
    return [sorted(entries, key=lambda entry: entry.index) for entries in maps.values()]


def _gist(survey: Survey) -> list[Any]:
    faults = [(fault.kind, fault.sides) for fault in survey.faults]
    return [[each.plays for each in survey.distances], faults, [overlay.title for overlay in survey.overlays]]
