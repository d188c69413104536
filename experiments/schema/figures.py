"""Figures and metrics, as they are stored."""

import math
from dataclasses import dataclass
from typing import Annotated, Literal, Self

from pydantic import Field

Number = Annotated[float, Field(ge=-1e100, le=1e100)]
Share = Annotated[float, Field(ge=0, le=1)]
Count = Annotated[int, Field(ge=0, le=2**63)]
Standing = Literal["met", "missed", "undecided"]

SPARSE = Field(exclude_if=lambda value: value is None)  # marks a key that is written only where it applies


@dataclass(slots=True, kw_only=True)
class Figure:
    """A value with the ends of its interval. What cannot be computed is None."""

    value: Number | None = None
    low: Number | None = None
    high: Number | None = None

    def at(self, value: float, low: float, high: float) -> Self:
        self.value, self.low, self.high = plain(value), plain(low), plain(high)
        return self


@dataclass(kw_only=True)
class Range:
    """What a target asks for. An end that is None is open."""

    low: Number | None = None
    high: Number | None = None


@dataclass(kw_only=True)
class Metric:
    label: str
    meaning: str = ""
    unit: str = "count"
    score: bool = False
    common: bool = True
    change: bool = False


def plain(number: float) -> float | None:
    return float(number) if math.isfinite(number) else None


def require(holds: bool, fault: str) -> None:
    if not holds:
        raise ValueError(fault)
