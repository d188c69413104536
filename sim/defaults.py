"""What a small compiled game gets without writing it: its rules as a record, and a plain view of its state."""

from typing import Any

import numpy as np

from ballast.sim.compile.jit import generic, kernel
from ballast.sim.compile.records import Layout, Record, copy_record, layout, new_record
from ballast.sim.errors import InputError
from ballast.sim.keys.params import Each, Section, fields_of
from ballast.sim.keys.sides import Factions
from ballast.sim.keys.values import Choice, Number, Switch, Whole
from ballast.sim.protocol import MAX_SIDES
from ballast.sim.scene import Scene

_STORED_AS = {Whole: np.int64, Choice: np.int64, Number: np.float64, Switch: np.bool_}
_UNSHOWN = ("status", "unused")


def layout_of(model: type[Section]) -> Layout:
    """A field for each key and a record for each group of keys."""
    fields: dict[str, Any] = {}
    for name, node in fields_of(model).items():
        if isinstance(node, type):
            fields[name] = layout_of(node)
        elif isinstance(node, Factions):
            fields[name] = np.int64, (MAX_SIDES,)
        elif isinstance(node, Each) or type(node) not in _STORED_AS:
            raise InputError(
                f"{name} is not a number, a switch or a choice, so the game must give `packed` and `pack`."
            )
        else:
            fields[name] = _STORED_AS[type(node)]
    return layout(**fields)


def fill(record: Record, section: Section) -> Record:
    """Set the fields that are named after keys. A choice or a faction is stored as its position, and none as -1."""
    for name, node in fields_of(type(section)).items():
        if name in record.dtype.names:
            value = getattr(section, name)
            if isinstance(value, Section):
                fill(record[name], value)
            elif isinstance(node, Factions):
                record[name][: len(value)] = [node.names.index(each) for each in value]
            else:
                record[name] = -1 if value is None else node.options.index(value) if isinstance(node, Choice) else value
    return record


def pack_by_name(packed: Layout, rules: Section) -> Record:
    return fill(new_record(packed), rules)


def as_data(record: Record) -> dict[str, Any]:
    fields = {name: record[name] for name in record.dtype.names if name not in _UNSHOWN}
    return {
        name: as_data(each) if each.dtype.names and not each.ndim else each.tolist() for name, each in fields.items()
    }


def whole_view(public: Record, private: Record, side: int, rules: Any) -> dict[str, Any]:
    return {"side": side + 1} | as_data(public) | as_data(private)


def scene_as_text(state: Record, viewer: int | None, rules: Any) -> Scene:
    sides = range(rules.side_count()) if viewer is None else [viewer]
    notes = [f"{name}: {value}" for name, value in as_data(state.public).items()]
    notes += [
        f"side {side + 1}, {name}: {each}" for side in sides for name, each in as_data(state.private[side]).items()
    ]
    return Scene((), tuple(notes))


@generic
def copy_public(public: Record, private: Record, rules: Record, stream: Record, state: Record) -> None:
    """`sample` for a game that hides nothing."""
    copy_record(state.public, public)


@generic
def level(public: Record, rules: Record, side: int) -> float:
    """`standing` for a game that does not say who is ahead."""
    return 0.5


@kernel
def no_points(state: Record, rules: Record, side: int) -> float:
    """`points` for a game that has none."""
    return 0.0
