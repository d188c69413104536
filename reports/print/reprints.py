"""What must be printed, and what taken out, to turn one printed game into another."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from ballast.sim.components.parts import Components, Deck, Fleet, Item

I = TypeVar("I", bound=Item)  # noqa: E741
G = TypeVar("G", Deck, Fleet)


def missing_from(owned: Components, wanted: Components) -> Components:
    """New and altered things, and extra copies. The other way round, it gives what is to be taken out."""
    return Components(
        wanted.title,
        decks=_groups(owned.decks, wanted.decks),
        field=None if wanted.field == owned.field else wanted.field,
        fleets=_groups(owned.fleets, wanted.fleets),
        counters=_lacking(owned.counters, wanted.counters),
        tracks=_lacking(owned.tracks, wanted.tracks),
    )


def _groups(owned: Sequence[G], wanted: Sequence[G]) -> tuple[G, ...]:
    had = {group.name: group.items for group in owned}
    groups = (replace(group, items=_lacking(had.get(group.name, ()), group.items)) for group in wanted)
    return tuple(group for group in groups if group.items)


def _lacking(owned: Sequence[I], wanted: Sequence[I]) -> tuple[I, ...]:
    have, want = (Counter({replace(item, copies=1): item.copies for item in items}) for items in (owned, wanted))
    return tuple(replace(item, copies=copies) for item, copies in (want - have).items())


def inventory(components: Components) -> list[str]:
    """A line for each kind of thing, such as `2 × Ferry`."""
    groups: list[tuple[str, Sequence[Item]]] = [(deck.name, deck.items) for deck in components.decks]
    groups += [(fleet.name, fleet.items) for fleet in components.fleets]
    groups += [("counters", components.counters), ("track", components.tracks)]
    lines = [f"{item.copies:,} × {item.name}" + f" ({name})" * bool(name) for name, items in groups for item in items]
    return lines + ["The board"] * bool(components.field)
