"""The naval game's declaration."""

from ballast.sim.drawing import Drawing
from ballast.sim.game import Game
from ballast.sim.games.naval import display, figures
from ballast.sim.games.naval.card_set import card_set
from ballast.sim.games.naval.components import components
from ballast.sim.games.naval.exhibits import exhibits
from ballast.sim.games.naval.narration import narrate
from ballast.sim.games.naval.packing import MAX_ACTIONS, PACKED, pack
from ballast.sim.games.naval.placing import start
from ballast.sim.games.naval.rulebook.book import rulebook
from ballast.sim.games.naval.rules import NavalRules
from ballast.sim.games.naval.sampling import sample
from ballast.sim.games.naval.sizing import adjustable
from ballast.sim.games.naval.state import COUNTS, STATE, Reason, Verb
from ballast.sim.games.naval.turns import apply, legal, standing

_REASONS = {
    Reason.FORT: "A fort was asked or destroyed.",
    Reason.FLEET: "A side lost its last ship.",
    Reason.TURN_LIMIT: "The turn limit was reached.",
    Reason.STALLED: "No piece was removed for too long.",
    Reason.BLOCKED: "The side to play had no move and no attack.",
    Reason.STRAIT: "A side held the strait long enough, under a house rule.",
    Reason.VERDICT: "A quiet spell ended in a verdict on what was afloat, under a house rule.",
}

GAME = Game(
    name="naval",
    title="Naval battle",
    rules=NavalRules,
    verbs=tuple(verb.name.lower() for verb in Verb),
    reasons={reason.name.lower(): _REASONS[reason] for reason in Reason},
    has_chance=False,
    state=STATE,
    packed=PACKED,
    counts=COUNTS,
    max_actions=MAX_ACTIONS,
    start=start,
    legal=legal,
    apply=apply,
    sample=sample,
    standing=standing,
    pack=pack,
    spell=display.spell,
    view=display.view,
    counters=figures.counters,
    metrics=figures.metrics,
    gifts=figures.gifts,
    handicaps=figures.handicaps,
    exhibits=exhibits,
    cards=card_set,
    dormant=figures.dormant,
    components=components,
    board=display.board,
    drawings={"map": Drawing({".": "sea", "#": "island"})},
    scene=display.scene,
    adjustable=adjustable,
    narrate=narrate,
    rulebook=rulebook,
)
