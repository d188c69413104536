"""A bot that has been trained, and its file: JSON that holds numbers and names, and is sealed against damage."""

import base64
import hashlib
import json
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import Annotated, Any, Self

import numpy as np
from pydantic import Field, TypeAdapter

from ballast.sim.errors import InputError
from ballast.sim.keys.params import Rules
from ballast.sim.keys.stored import stands_for
from ballast.strategies.training.network.net import FIXED_ROWS, MOST_ROWS, SLOTS, WIDTH, Net
from ballast.strategies.training.options import LEVELS

FORMAT = 1
_MARK = "ballast_trained_bot"
_STEPS = 127  # to each side of zero, in which a row's weights are kept

Finite = Annotated[float, Field(allow_inf_nan=False)]


@dataclass(frozen=True, kw_only=True)
class Stage:
    """How it plays at one point of its training: by a base bot's options, or by a net."""

    options: dict[str, int | Finite] = field(default_factory=dict)
    net: str | None = None  # in base 64: the rows' slots, each row's scale, and a byte for each weight

    @classmethod
    def of(cls, net: Net) -> Self:
        scales = (np.abs(net.table).max(axis=1) / _STEPS).astype("<f4")
        weights = np.rint(net.table / np.maximum(scales, 1e-30)[:, None]).astype(np.int8)
        return cls(
            net=base64.b64encode(net.slots.astype("<i4").tobytes() + scales.tobytes() + weights.tobytes()).decode()
        )

    @cached_property
    def weights(self) -> Net:
        """Raises ValueError if the bytes are no net."""
        data = base64.b64decode(self.net or "", validate=True)
        rows, spare = divmod(len(data) + 4 * FIXED_ROWS, 8 + WIDTH)
        if spare or not FIXED_ROWS <= rows <= MOST_ROWS:
            raise ValueError
        slots = np.frombuffer(data, "<i4", rows - FIXED_ROWS).astype(np.int32)
        scales = np.frombuffer(data, "<f4", rows, slots.nbytes)
        if not (((slots > 0) & (slots < SLOTS)).all() and (np.abs(scales) < 1e3).all()):
            raise ValueError
        weights = np.frombuffer(data, np.int8, offset=slots.nbytes + scales.nbytes).reshape(rows, WIDTH)
        return Net((weights * scales[:, None]).astype(np.float32), slots)


@dataclass(frozen=True, kw_only=True)
class Trial:
    """Fresh games of one level against another bot. An unfinished game counts as even, or for a lone team as lost."""

    against: str
    level: int
    games: int  # in each group
    gains: list[Finite]  # over even, as the mean of each of some independent groups of games
    unfinished: Finite
    turns: Finite  # the mean


@dataclass(frozen=True, kw_only=True)
class Trained:
    game: str
    rules: dict[str, Any]  # those that it was trained for
    effort: Finite
    impatience: Finite
    seed: int
    base: str | None  # the bot whose options it refits
    against: str | None  # the bot that it was trained to beat
    sharpness: Annotated[float, Field(gt=0, le=1000)] = 1.0  # of a net's choices
    stages: Annotated[list[Stage], Field(min_length=len(LEVELS), max_length=len(LEVELS))]
    trials: list[Trial] = field(default_factory=list)
    # For a rival: how often it and then its target use each verb in a hundred actions, when they meet.
    habits: dict[str, tuple[Finite, Finite]] = field(default_factory=dict)

    def __reduce__(self) -> tuple[Any, ...]:
        """A whole one travels as its text, which a worker reads only once."""
        return (read_trained, (self.text,)) if self.stages else (partial(Trained, **vars(self)), ())

    def is_for(self, rules: Rules) -> bool:
        return stands_for(self.rules, rules)

    @cached_property
    def text(self) -> str:
        data = _SCHEMA.dump_python(self, mode="json")
        return json.dumps({_MARK: FORMAT, "seal": _seal(data)} | data, indent=1) + "\n"


_SCHEMA = TypeAdapter(Trained)


def _seal(data: dict[str, Any]) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()


def is_trained_file(path: Path) -> bool:
    with path.open("rb") as file:
        return _MARK.encode() in file.read(100)


@lru_cache(32)
def read_trained(text: str) -> Trained:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        data = None
    if not (isinstance(data, dict) and type(data.get(_MARK)) is int):
        cause = "is damaged: it is cut short, or no longer JSON" if _MARK in text else "is not a trained bot’s"
        raise InputError(f"The file {cause}. Make one with `ballast train`.")
    if (written_in := data.pop(_MARK)) > FORMAT:
        raise InputError(f"The file is in format {written_in}, from a later Ballast. Upgrade to play it.")
    try:
        if data.pop("seal", None) != _seal(data):
            raise ValueError
        trained = _SCHEMA.validate_python(data)
        for stage in trained.stages if trained.base is None else ():
            _ = stage.weights
    except ValueError:
        raise InputError("The file is damaged: its content does not match its seal. Train it again.") from None
    return trained
