"""A map's survey in the terminal."""

from collections import Counter
from itertools import pairwise
from typing import Any

from ballast.cli.terminal import print_exhibit, print_signs, say
from ballast.sim.game import AnyGame
from ballast.sim.keys.params import Rules
from ballast.sim.scene import Board
from ballast.sim.survey import Mark, Overlay, Survey, places_on

_SIGNS = {"area": "+", "route": "o", "gate": "=", "spot": "X"}
_ARROWS = {(0, -1): "↑", (1, 0): "→", (0, 1): "↓", (-1, 0): "←"}  # by the step across and down


def warnings_of(game: AnyGame[Any], rules: Rules) -> list[str]:
    """The rules' own, and the faults of their map."""
    return [*rules.warnings(), *(fault.text for fault in (game.survey(rules).faults if game.survey else ()))]


def print_survey(survey: Survey, board: Board) -> None:
    if survey.table:
        print_exhibit(survey.table)
    for overlay in survey.overlays:
        _print_overlay(overlay, board)
    if survey.remarks:
        say("\nWhat the map comes to", "bold")
        say("\n".join(survey.remarks))


def _print_overlay(overlay: Overlay, board: Board) -> None:
    """A mark takes the place of the commonest terrain, and stands after any other."""
    places, plain = places_on(board.rows), Counter("".join(board.rows)).most_common(1)[0][0]
    signs = {}
    for mark in overlay.marks:
        for cell, sign in _signs(mark, places).items():
            column, down = places[cell]
            signs[cell] = board.rows[down][column].replace(plain, "") + sign, mark.side
    say(f"\n{overlay.title}", "bold")
    print_signs(board, signs)
    if keys := {mark.shape: mark.label for mark in overlay.marks}:
        say(", ".join(f"{'→' if shape == 'route' else _SIGNS[shape]} {label}" for shape, label in keys.items()))
    if overlay.note:
        say(overlay.note)


def _signs(mark: Mark, places: dict[str, tuple[int, int]]) -> dict[str, str]:
    signs = dict.fromkeys(mark.cells, _SIGNS[mark.shape])
    for cell, following in pairwise(mark.cells if mark.shape == "route" else ()):
        (column, down), (to_column, to_down) = places[cell], places[following]
        signs[cell] = _ARROWS.get((to_column - column, to_down - down), signs[cell])
    return signs
