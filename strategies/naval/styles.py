"""The bots that follow one plan. Each is the heuristic with its weights set for that plan, so they compile as one."""

from typing import Annotated, Any

from pydantic import create_model

from ballast.sim.compile.records import Record
from ballast.sim.keys.params import fields_of
from ballast.strategies.naval.heuristic import choose
from ballast.strategies.naval.layouts import learn_habits
from ballast.strategies.naval.mind import MIND, RENEWED
from ballast.strategies.naval.options import Weights
from ballast.strategies.naval.prices import prepare
from ballast.strategies.roster import Bot, Briefing


def _prepare(mind: Record, briefing: Briefing) -> None:
    prepare(mind, briefing)
    learn_habits(mind, briefing)


def _bot(name: str, about: str, **plan: float) -> Bot:
    fields: dict[str, Any] = {key: (Annotated[Any, fields_of(Weights)[key]], value) for key, value in plan.items()}
    options = create_model(f"{name.capitalize()}Weights", __base__=Weights, **fields)
    return Bot(
        name=name, about=about, choose=choose, options=options, memory=MIND, prepare=_prepare, action_steps=2.0,
        renewed=RENEWED,
    )  # fmt: skip


HEURISTIC = _bot(
    "heuristic",
    "Keeps odds on every hidden piece, sends the ship that gains most against the target that it suits, and weighs "
    "each move and attack against the danger that follows. It hunts the enemy fort and defends its own.",
)

RUSHER = _bot(
    "rusher",
    "Sails straight for whatever may be the fort, strong ships first, and fights what is in the way. It heeds no "
    "danger and leaves nobody at home.",
    fort=30, spoils=1, wariness=0, dread=0, exposure=0, decoys=0, crowding=0, defence=0.1, grit=1, patience=60,
    keepers=0, escorts=0, van=3,
)  # fmt: skip

TURTLE = _bot(
    "turtle",
    "Puts its fort in a corner behind all its mines, gathers its fleet round it in squadrons, and waits. It attacks "
    "only what comes near.",
    corner=1, ring=1, keepers=127, huddle=2, van=-0.5, screen=0, leash=9, watch=9, patience=1_000_000, claim=0,
)  # fmt: skip

AMBUSHER = _bot(
    "ambusher",
    "Leads with its torpedo ships and keeps them out of harm's way until they have a shot. The rest of the fleet "
    "waits behind, and sails when the torpedoes are spent.",
    gunnery=1.5, torpedo=0.8, screen=3, van=-1, escorts=0,
)  # fmt: skip

ADMIRAL = _bot(
    "admiral",
    "Sets up in squadrons and advances in them, the escorts closing up after each step, so that its ships ask and "
    "answer together.",
    cohesion=1.5, escorts=2, huddle=3, van=1.5, keepers=2,
)  # fmt: skip

STYLES = (RUSHER, TURTLE, AMBUSHER, ADMIRAL)
