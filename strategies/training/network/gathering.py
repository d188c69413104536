"""Reading the decisions of compiled games back from their tape. `practice.py` binds the names below to a game."""

from typing import Any

from ballast.sim.compile.jit import generic
from ballast.sim.compile.records import Array, Record, as_record
from ballast.sim.engine.compiled_loop import begin
from ballast.strategies.training.network.fields import read_words
from ballast.strategies.training.network.kernels import recall, see
from ballast.strategies.training.network.net import MOST_FACTS

MIND: Any = None
RECALLS = False
legal: Any = None
apply: Any = None
deal: Any = None


@generic
def gather(
    memory: Array, rules: Record, fixtures: Array, lengths: Array, tape: Array, places: int, workspace: Record,
    recalled: Array, decisions: Array, facts: Array, words: Array,
) -> int:  # fmt: skip
    """Those of the first `places` of the line-up. Gives their number, or -1 if there is no room for them."""
    mind, state = as_record(memory, MIND), workspace.state
    status = state.public.status
    taped = count = fact_count = word_count = 0
    for game in range(len(fixtures)):
        fixture = fixtures[game]
        workspace.chance.position = fixture.chance
        deal(rules, fixture)
        begin(workspace, rules, fixture.sides, fixture.first)
        for side in range(fixture.sides):
            for ago in range(recalled.shape[1]):
                recalled[side, ago] = -1
        for _ in range(lengths[game]):
            side, action = status.player, tape[taped]
            offers = legal(state, rules, mind.actions) if fixture.places[side] < places else 0
            if offers > 1:
                if fact_count + MOST_FACTS > len(facts) or word_count + offers > len(words):
                    return -1
                own, room = decisions[count], facts[fact_count : fact_count + MOST_FACTS]
                own.facts, own.fact_count = (
                    fact_count,
                    see(mind, state.public, state.private[side], recalled[side], room),
                )
                own.words, own.count, own.game, own.side, own.turns = word_count, offers, game, side, status.turns
                read_words(mind.actions[:offers], words[word_count:])
                for index in range(offers):
                    if mind.actions[index] == action:
                        own.choice = index
                if RECALLS:
                    recall(recalled[side], action)
                count, fact_count, word_count = count + 1, fact_count + own.fact_count, word_count + offers
            apply(state, rules, action, workspace.chance, workspace.tally)
            taped += 1
    return count
