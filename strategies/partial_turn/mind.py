"""The memory of the planning bots, and how it is made ready for a rule set."""

import numpy as np

from ballast.sim.compile.records import Record, layout
from ballast.sim.games.partial_turn.state import PUBLIC
from ballast.strategies.partial_turn.charts import charts_for
from ballast.strategies.partial_turn.hand_worth import price_cards
from ballast.strategies.partial_turn.hands import HAND
from ballast.strategies.partial_turn.nerves import NERVES
from ballast.strategies.partial_turn.options import MAX_BREADTH, WEIGHT_NAMES, WEIGHTS
from ballast.strategies.partial_turn.plans import PLAN, SCRIPT
from ballast.strategies.partial_turn.routes import ROUTES
from ballast.strategies.partial_turn.survey import SURVEY
from ballast.strategies.roster import Briefing

MAX_PLANS = 24

MIND = layout(
    weights=WEIGHTS,
    script=SCRIPT,
    survey=SURVEY,
    hand=HAND,
    board=PUBLIC,  # a copy on which units can be set where a plan leaves them
    plan_count=np.int64,
    ranking=(np.int8, (MAX_PLANS,)),  # places in `plans`, best first
    plans=(PLAN, (MAX_PLANS,)),
    parents=(PLAN, (MAX_BREADTH,)),  # the plans being extended
    routes=ROUTES,
)
# The bytes that a game must find fresh, up to the end of the nerves. The rest is fixed, or set or checked before use.
RENEWED = dict(MIND.fields or {})["survey"][1] + NERVES.itemsize


def prepare(mind: Record, briefing: Briefing) -> None:
    for name in WEIGHT_NAMES:
        mind["weights"][name] = getattr(briefing.options, name)
    price_cards(mind["hand"], briefing.packed["copies"], briefing.options)
    mind["survey"]["charts"] = charts_for(briefing.packed)
