"""`run.json`: what was played and by what, in full, so that a report needs neither the engine nor a user's code."""

import platform
from dataclasses import asdict
from functools import cache
from importlib.metadata import PackageNotFoundError, version
from typing import Any

from ballast.experiments.kinds.base import Kind
from ballast.experiments.results.folder import FORMAT
from ballast.experiments.running.tasks import engine_stamp
from ballast.sim.game import AnyGame
from ballast.sim.games.openspiel.library import is_openspiel
from ballast.sim.keys.card_list import CardList
from ballast.sim.keys.cards import lists_of
from ballast.sim.keys.params import Rules, parameters, unset_values
from ballast.sim.scene import Board
from ballast.strategies.catalogue import Entrant

_PACKAGES = ("ballast-sim", "numba", "numpy", "polars", "scipy", "optuna")


def describe_run(kind: Kind) -> dict[str, Any]:
    study, game = kind.study, kind.study.played
    specs = dict.fromkeys(bot for entry in kind.cells.entries for bot in entry.cell.bots)
    specs |= dict.fromkeys(each.for_(bot) for each in kind.panel.members for bot in kind.bots)
    packages = (*_PACKAGES, *["open_spiel"] * is_openspiel(study.game))
    return {
        "format": FORMAT,
        "engine": engine_stamp(study.origin),
        "most_games": kind.most_games(),
        "versions": {"python": platform.python_version()} | {name: _version(name) for name in packages},
        "game": {
            "name": game.name,
            "title": game.title,
            "verbs": game.verbs,
            "reasons": dict(game.reasons),
            "version": game.version,
        },
        "bots": {spec: _about(study.entrant(spec)) for spec in specs},
        "schema": asdict(kind.schema()),
        "study": study.written(),
    }


def _about(entrant: Entrant) -> str:
    if blunder := entrant.options.blunder:
        return f"Plays as {entrant.bot.name} does, but {100 * blunder:g}% of its actions are blunders, made at random."
    return entrant.bot.about


def rule_sheet(game: AnyGame[Any], rules: Rules) -> list[dict[str, Any]]:
    defaults = {each.key: each.value for each in parameters(game.rules())}
    unset, board = unset_values(rules), game.board(rules)
    sizes = {key: CardList(cards).count_of_kinds() for key, cards in lists_of(rules).items()}
    return [
        {
            "key": each.key,
            "label": each.label,
            "value": sizes.get(each.key, each.value),
            "meaning": each.kind.meaning,
            "ruling": each.kind.ruling,
            "changed": each.value != defaults.get(each.key),
            "comes_to": unset.get(each.key) if each.value is None else None,
            "signs": _signs(each.value, board),
        }
        | ({"card": each.card} if each.card else {})
        for each in parameters(rules)
        if not each.is_pattern
    ]


def _signs(value: Any, board: Board) -> dict[str, str]:
    """What each sign means, if this value is the drawing of the board. The board may mark cells with further signs."""
    drawn, cells = "".join(value.split()) if isinstance(value, str) else "", "".join("".join(board.rows).split())
    if len(drawn) != len(cells) or any(
        one != other and other in drawn for one, other in zip(drawn, cells, strict=True)
    ):
        return {}
    return {sign: terrain.name for sign, terrain in board.legend.items() if sign in value}


@cache
def _version(package: str) -> str:
    try:
        return version(package)
    except PackageNotFoundError:
        return "unknown"
