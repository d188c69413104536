"""The heuristic, and the styles: its planner with one aim in place of its balance of many."""

from typing import Annotated, Any

from pydantic import create_model

from ballast.sim.keys.params import fields_of
from ballast.strategies.partial_turn.heuristic import choose
from ballast.strategies.partial_turn.mind import MIND, RENEWED, prepare
from ballast.strategies.partial_turn.options import NEVER, Weights
from ballast.strategies.roster import Bot


def _bot(name: str, about: str, **defaults: float) -> Bot:
    fields: dict[str, Any] = {key: (Annotated[Any, fields_of(Weights)[key]], value) for key, value in defaults.items()}
    options = create_model(f"{name.title()}Weights", __base__=Weights, **fields)
    return Bot(
        name=name, about=about, choose=choose, options=options, memory=MIND, prepare=prepare, action_steps=8.0,
        not_refitted=("positions", "breadth"), renewed=RENEWED,
    )  # fmt: skip


HEURISTIC = _bot(
    "heuristic",
    "Plans its whole turn across cards and units, and again after a kill. It closes on the enemy's flag, keeps "
    "out of shots that the unseen cards make likely, guards its own flag and keeps its best cards.",
)

RUSHER = _bot(
    "rusher",
    "Drives every unit at the nearest enemy flag, shoots what it can on the way, and thinks little of cover or home.",
    advance=0.5, closing=1.5, pressure=0.0, guard=0.0, alarm=0.0, wariness=1.2, last_unit=2.0,
)  # fmt: skip
HUNTER = _bot(
    "hunter",
    "Stalks the enemy's units wherever they are. It goes for a flag only when that is in reach or no unit is left.",
    advance=0.0, closing=0.0, strike=0.0, hunt=0.1, pressure=1.0, guard=0.0, alarm=0.0,
)  # fmt: skip
CAMPER = _bot(
    "camper",
    "Holds its fire cards, covers the approaches to its own flag and shoots what comes near. It never sets out.",
    advance=0.0, closing=0.0, strike=0.0, pressure=0.0, guard=1.0, alarm=0.8, hold_fire=0.6, patience=NEVER,
    hill=0.0, climb=0.0, watch=0.0, ground=0.0, desperation=0.0,
)  # fmt: skip
STYLES = (RUSHER, HUNTER, CAMPER)
