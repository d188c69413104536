"""Ballast: a balance simulator for tabletop game designers.

The names here are the public ones; the subpackages are internal. Each is imported on first use, so that
`ballast --help` does not wait for the compiler.
"""

import importlib
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ballast.sim.keys.cards import Card as Card
    from ballast.sim.keys.cards import Sheet as Sheet
    from ballast.sim.keys.sides import Factions as Factions
    from ballast.sim.plain import Simultaneous as Simultaneous
    from ballast.sim.protocol import add_winner as add_winner
    from ballast.sim.protocol import ask as ask
    from ballast.api import load as load
    from ballast.api import run as run
    from ballast.experiments.results.results import Results as Results
    from ballast.sim.errors import InputError as InputError
    from ballast.sim.errors import PlayError as PlayError
    from ballast.sim.game import Game as Game
    from ballast.sim.game import Gift as Gift
    from ballast.sim.game import Metric as Metric
    from ballast.sim.compile.jit import chooser as chooser
    from ballast.sim.compile.jit import kernel as kernel
    from ballast.sim.keys.params import Rules as Rules
    from ballast.sim.keys.params import Section as Section
    from ballast.sim.kit.kit import Kit as Kit
    from ballast.sim.kit.parts import Counter as Counter
    from ballast.sim.kit.parts import Dice as Dice
    from ballast.sim.kit.parts import Fact as Fact
    from ballast.sim.kit.parts import Pile as Pile
    from ballast.sim.plain import PlainGame as PlainGame
    from ballast.sim.plain import Position as Position
    from ballast.sim.protocol import NOBODY as NOBODY
    from ballast.sim.protocol import STATUS as STATUS
    from ballast.sim.protocol import Outcome as Outcome
    from ballast.sim.protocol import finish as finish
    from ballast.sim.protocol import make_action as make_action
    from ballast.sim.protocol import split_action as split_action
    from ballast.sim.protocol import state_layout as state_layout
    from ballast.sim.protocol import subject_of as subject_of
    from ballast.sim.protocol import target_of as target_of
    from ballast.sim.protocol import verb_of as verb_of
    from ballast.sim.compile.records import as_record as as_record
    from ballast.sim.compile.records import copy_record as copy_record
    from ballast.sim.compile.records import layout as layout
    from ballast.sim.compile.records import new_record as new_record
    from ballast.sim.scene import Board as Board
    from ballast.sim.scene import Exhibit as Exhibit
    from ballast.sim.scene import Scene as Scene
    from ballast.sim.scene import Terrain as Terrain
    from ballast.sim.scene import Token as Token
    from ballast.sim.scene import cell_name as cell_name
    from ballast.sim.streams import below as below
    from ballast.sim.streams import shuffle as shuffle
    from ballast.sim.streams import uniform as uniform
    from ballast.sim.keys.values import Choice as Choice
    from ballast.sim.keys.values import Document as Document
    from ballast.sim.drawing import Drawing as Drawing
    from ballast.sim.keys.values import Number as Number
    from ballast.sim.keys.values import Switch as Switch
    from ballast.sim.keys.values import Whole as Whole
    from ballast.strategies.roster import Bot as Bot
    from ballast.strategies.roster import Options as Options
    from ballast.strategies.tables import new_game as new_game

# In a ZIP download or a Windows clone, the links to the top-level folders are plain files, so the folders are looked
# for where the links lead. The path is not resolved: a user's file at the top level must not pass for one of ours.
if Path(__file__).with_name("sim").is_file():
    __path__.append(str(Path(__file__).parent / ".." / ".."))

_NAMES = {
    # Studies and tables
    "api": "run load",
    "experiments.results.results": "Results",
    "strategies.tables": "new_game",
    "sim.errors": "InputError PlayError",
    # Any game of one's own
    "sim.keys.params": "Rules Section",
    "sim.keys.values": "Whole Number Switch Choice Document",
    "sim.drawing": "Drawing",
    "sim.keys.sides": "Factions",
    "sim.keys.cards": "Card Sheet",
    "sim.scene": "Board Terrain Scene Token Exhibit cell_name",
    "sim.game": "Game Metric Gift",
    "sim.plain": "PlainGame Position Simultaneous",
    "sim.kit.kit": "Kit",
    "sim.kit.parts": "Pile Dice Counter Fact",
    # A compiled game and its bots
    "sim.compile.jit": "kernel chooser",
    "sim.compile.records": "layout new_record copy_record as_record",
    "sim.protocol": (
"STATUS NOBODY Outcome state_layout finish add_winner ask make_action verb_of subject_of target_of split_action"
),
    "sim.streams": "below uniform shuffle",
    "strategies.roster": "Bot Options",
}
_HOMES = {name: module for module, names in _NAMES.items() for name in names.split()}

if not TYPE_CHECKING:
    __all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'ballast' has no attribute {name!r}")
    return getattr(importlib.import_module(f"ballast.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted(_HOMES)
