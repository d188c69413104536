"""Choices that the sides of a compiled game make at once. They are taken one by one, and kept where no bot can look."""

from typing import Any

import numpy as np

from ballast.sim.compile.jit import generic, kernel, specialise
from ballast.sim.compile.records import Layout, Record, layout
from ballast.sim.protocol import MAX_SIDES
from ballast.sim.streams import below

legal: Any = None
apply: Any = None
resolve: Any = None
sample: Any = None


def is_sealed(state: Layout) -> bool:
    return "sealed" in (state.names or ())


def kernels(game: Any) -> dict[str, Any]:
    """The `state`, `apply` and `sample` that take the place of the game's own, and the two that it gave."""
    parts = {name: game.state[name] for name in game.state.names}
    state = layout(**parts, sealed=(np.int32, (MAX_SIDES,)), offers=(np.int32, (game.max_actions,)))
    bound = {"legal": game.legal, "apply": game.apply or _nobody_asked, "resolve": game.resolve, "sample": game.sample}
    layouts = state, game.packed
    return {
        "state": state,
        "own_apply": bound["apply"],
        "own_sample": game.sample,
        "apply": specialise(seal, bound, layouts),
        "sample": specialise(guess, bound, layouts),
    }


@generic
def seal(state: Record, rules: Record, action: int, chance: Record, tally: Record) -> None:
    status = state.public.status
    if status.asked == 0:
        apply(state, rules, action, chance, tally)
        return
    state.sealed[status.player] = action
    status.answered |= 1 << status.player
    for side in range(status.sides):
        if (status.asked & ~status.answered) >> side & 1:
            status.player = side
            return
    status.asked = status.answered = 0
    resolve(state, rules, state.sealed, chance, tally)


@generic
def guess(public: Record, private: Record, rules: Record, stream: Record, state: Record) -> None:
    """Deal the hidden part afresh, and then the choices that the other sides have sealed."""
    sample(public, private, rules, stream, state)
    status = state.public.status
    for side in range(status.sides):
        if status.answered >> side & 1:
            status.player = side
            state.sealed[side] = state.offers[below(stream, legal(state, rules, state.offers))]
    status.player = public.status.player


@kernel
def _nobody_asked(state: Record, rules: Record, action: int, chance: Record, tally: Record) -> None:
    raise ValueError("no side was asked to choose, and the game has no `apply`; call ask() in `start` and `resolve`")
