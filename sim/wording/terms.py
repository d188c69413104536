"""Rules in a few words each, by which the table in a browser tells what differs from the usual. It speaks English."""

from collections.abc import Sequence
from typing import NamedTuple

from ballast.sim.wording.voice import Voice

ENGLISH = Voice("en")


class Term(NamedTuple):
    """One rule in a few words, to be set beside the usual one."""

    label: str
    value: str
    bears: bool = True  # on play, under the other rules
    whole: object = None  # what is compared, where the words leave something out
    missing: str = "none"  # the usual value, if the usual rules have no such term


def many(number: int, noun: str) -> str:
    return ENGLISH.format_field(number, f"{noun}/{noun}s")


def yes_or_no(holds: object) -> str:
    return "yes" if holds else "no"


def by_side(values: Sequence[object]) -> str:
    """One value if the sides share it, and otherwise each side's."""
    if len(set(values)) == 1:
        return str(values[0])
    return ENGLISH.listed(f"{value} for side {side}" for side, value in enumerate(values, 1))


def starter(first: int | None) -> Term:
    return Term("Who starts", f"side {first}" if first else "any side")
