"""Partial Turn's declaration."""

from ballast.sim.drawing import Drawing
from ballast.sim.game import Game
from ballast.sim.games.partial_turn import display, measures
from ballast.sim.games.partial_turn.card_set import card_set
from ballast.sim.games.partial_turn.components import components
from ballast.sim.games.partial_turn.legal import legal
from ballast.sim.games.partial_turn.maps import FLAG_SIGNS
from ballast.sim.games.partial_turn.narration import narrate
from ballast.sim.games.partial_turn.piles import sample
from ballast.sim.games.partial_turn.play import apply, standing, start
from ballast.sim.games.partial_turn.rulebook.book import rulebook
from ballast.sim.games.partial_turn.rules import PartialTurnRules
from ballast.sim.games.partial_turn.sizing import adjustable
from ballast.sim.games.partial_turn.state import BUDGETED_FIELDS, COUNTS, MAX_ACTIONS, PACKED, STATE, Verb, pack
from ballast.sim.games.partial_turn.survey.surveying import survey

GAME = Game(
    name="partial-turn",
    title="Partial Turn",
    rules=PartialTurnRules,
    verbs=tuple(verb.name.lower() for verb in Verb),
    reasons={
        "flag": "The last rival's flag was shot.",
        "units": "The last rival's last unit was destroyed.",
        "turn_limit": "The turn limit was reached.",
        "hill": "A side held the hill for long enough, under a house rule.",
        "deck": "The deck was spent and the verdict named the winner, under a house rule.",
    },
    has_chance=True,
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
    counters=measures.counters,
    metrics=measures.metrics,
    gifts=measures.gifts,
    handicaps=measures.handicaps,
    exhibits=display.exhibits,
    cards=card_set,
    components=components,
    dormant=measures.dormant,
    budgeted_fields=BUDGETED_FIELDS,
    board=display.board,
    drawings={"map": Drawing({".": "field", "~": "water", "^": "forest", "#": "wall"}, homes=FLAG_SIGNS)},
    survey=survey,
    scene=display.scene,
    adjustable=adjustable,
    narrate=narrate,
    rulebook=rulebook,
)
