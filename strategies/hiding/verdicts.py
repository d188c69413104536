"""What `ballast check` says of a game's secrets: the fact, the line, and how to mend it."""

import dis
import inspect
from collections.abc import Iterator, Sequence
from typing import Any

from ballast.sim.engine.plain_match import PlainMatch
from ballast.sim.game import AnyGame, Game
from ballast.sim.inputs.user_code import definition_of, line_of
from ballast.sim.keys.params import Rules
from ballast.sim.kit.kit import Kit
from ballast.sim.plain import PlainGame, Position
from ballast.sim.protocol import NOBODY
from ballast.strategies.hiding.facts import spelled
from ballast.strategies.hiding.generators import kept_generator
from ballast.strategies.hiding.imagining import own_state
from ballast.strategies.hiding.leaks import Kind, Leak, Leaks
from ballast.strategies.hiding.twins import Opening


class Secret(Exception):
    """`search` would know what a side cannot. The message says what and where."""


def check_secrets(name: str, game: AnyGame[Any], rules: Rules, openings: Sequence[Opening]) -> Iterator[str]:
    """Raise Secret for the first that is found. If there is none, give a sentence for each doubt."""
    if isinstance(game, PlainGame):
        match = PlainMatch(game, rules, *openings[0])
        if game.hides and not _imagine_of(match.own_position):
            raise Secret(f"{name}: a game that hides anything needs its own `imagine`, or `search` would see it all.")
        if kept := kept_generator(match):
            raise Secret(
                f"{_first_set(match.own_position, kept) or name}: the position keeps its own random numbers in "
                f"`self.{kept}`, so `search` would know the luck to come. In `play`, use the `random` that it is given."
            )
    doubts: dict[Any, str] = {}
    for leak in Leaks(game, rules, openings):
        if leak.kind != Kind.DOUBT:
            raise Secret(_breach(name, game, leak))
        doubts.setdefault(leak.path[: 1 + isinstance(game, Game)], _doubt(game, leak))
    yield from doubts.values()


def _breach(name: str, game: AnyGame[Any], leak: Leak) -> str:
    state, fact, side = own_state(leak.twins.one), _fact(game, leak), f"side {leak.side + 1}"
    what = f"{fact}, {_nature(leak)}"
    if isinstance(state, Kit) and type(state).imagine is Kit.imagine:
        return (
            f"{definition_of(state.setup) or name}: the kit cannot deal afresh {what}. {_witness(leak)}, so `search` "
            "would cheat. Keep every card that could be there in a hidden pile with the same `back`, even those that "
            "are never dealt. If all may see the order of a pile, give it `ordered=True`."
        )
    if isinstance(game, Game):
        place, is_public = definition_of(game.own_sample or game.sample), leak.path[0] == "public"
        fault = f"`sample` keeps {what}"
        remedy = "Move it to a private or the hidden part, and deal" if is_public else "Deal"
    else:
        assert isinstance(game, PlainGame)
        imagine = _imagine_of(state)
        place = definition_of(imagine) if imagine else _first_set(state, leak.path[0])
        fault = f"`imagine` keeps {what}" if imagine else f"the game does not say that it hides {what}"
        remedy = "Deal" if game.hides else "Set `hides=True`, and deal"
    sealing = "`ballast.ask`" if isinstance(game, Game) else "`ballast.Simultaneous`"
    instead = f", or let {sealing} keep the choices" * (leak.kind == Kind.CHOICE)
    return (
        f"{place or name}: {fault}. {_witness(leak)}, so `search` would cheat. {remedy} it afresh in "
        f"`{_dealer(game)}`{instead}. If {side} does know it, put it in that side’s view."
    )


def _doubt(game: AnyGame[Any], leak: Leak) -> str:
    return (
        f"{_fact(game, leak)} changes the game, and side {leak.side + 1}’s view does not show it, but `search` knows "
        f"it. If it is a secret, deal it afresh in `{_dealer(game)}`. If it is not, put it in the view."
    )


def _nature(leak: Leak) -> str:
    if leak.kind == Kind.CHOICE:
        return f"which holds side {leak.twins.chooser + 1}’s sealed {leak.twins.choices[0].split()[0]}"
    natures = {Kind.HAND: "which is dealt for another side to see", Kind.DECK: "whose cards come to light only later"}
    return natures.get(leak.kind, "which changes the game")


def _witness(leak: Leak) -> str:
    twins, side = leak.twins, f"Side {leak.side + 1}"
    if twins.chooser == NOBODY:
        return f"{side} sees the same after two {'shuffles' if twins.after else 'deals'} that differ in it"
    return f"{side} sees the same whether side {twins.chooser + 1} plays “{twins.choices[0]}” or “{twins.choices[1]}”"


def _fact(game: AnyGame[Any], leak: Leak) -> str:
    return f"`{'state' if isinstance(game, Game) else 'self'}{spelled(leak.path)}`"


def _dealer(game: AnyGame[Any]) -> str:
    return "sample" if isinstance(game, Game) else "imagine"


def _imagine_of(position: Any) -> Any:
    """The game's own, if it has one."""
    return None if type(position).imagine is Position.imagine else type(position).imagine


def _first_set(position: Any, attribute: str) -> str:
    """The first of the user's lines that sets an attribute of the position."""
    methods = [each for kind in type(position).__mro__ for each in vars(kind).values() if inspect.isfunction(each)]
    places = (
        line_of(method.__code__.co_filename, step.positions.lineno or 0)
        for method in methods
        for step in dis.get_instructions(method)
        if step.opname == "STORE_ATTR" and step.argval == attribute and step.positions
    )
    return next(filter(None, places), "")
