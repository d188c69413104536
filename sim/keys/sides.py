"""What rules say of the table: how many sides there are, their teams, and their factions."""

import re
import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import Any

from ballast.sim.errors import InputError, nearest, quote, within
from ballast.sim.inputs.user_code import definition_of, explain, line_of
from ballast.sim.keys.params import Rules, fields_of
from ballast.sim.keys.values import Several, fold
from ballast.sim.protocol import MAX_SIDES

FACTIONS = "factions"  # the one key that may hold them
MOST_FACTIONS = 32

Teams = tuple[tuple[int, ...], ...]  # of sides numbered from 0


@dataclass(frozen=True, init=False)
class Factions(Several):
    """Annotates the key `factions`: one for each side, or none at all for studies to deal them round the seats."""

    names: tuple[str, ...]
    place: str  # the user's line that declares them

    def __init__(self, *names: str, label: str = "", meaning: str = "") -> None:
        meaning = meaning or "Each side’s faction. Left empty, they are dealt round the seats."
        super().__init__(label=label, meaning=meaning)
        caller = sys._getframe(1)
        vars(self).update(names=names, place=line_of(caller.f_code.co_filename, caller.f_lineno))  # it is frozen
        if not 1 <= len(names) <= MOST_FACTIONS:
            raise InputError(f"Factions takes 1 to {MOST_FACTIONS} names, not {len(names)}.")
        for position, name in enumerate(names):
            if not isinstance(name, str) or not re.fullmatch(r"[^\s,;=\[\]]([^,;=\[\]\n]{0,38}[^\s,;=\[\]])?", name):
                raise InputError(
                    f"{quote(name)} cannot be a faction’s name. Give each as text of at most 40 characters, with no "
                    "comma, semicolon, square bracket or equals sign."
                )
            if fold(name) in map(fold, names[:position]):
                raise InputError(f"Factions names {quote(name)} twice. Keep one.")

    def describe(self) -> str:
        return f"a list with one for each side, or [] to deal them, from {', '.join(self.names)}"

    def parse(self, value: Any) -> tuple[str, ...] | None:
        known, given = {fold(name): name for name in self.names}, self._given(value)
        return tuple(known[each] for each in given) if known.keys() >= set(given) else None

    def hint(self, value: Any) -> str:
        wrong = [each for each in self._given(value) if each not in map(fold, self.names)]
        guess = nearest(wrong[0], self.names)
        return f" Did you mean '{guess}'?" if guess else ""

    def _given(self, value: Any) -> list[str]:
        names = [fold(str(item).strip().strip("'\"")) for item in self.items(value)]
        return [] if names in ([""], ["none"]) and "none" not in self.names else names


def factions_of(model: type[Rules]) -> tuple[str, ...]:
    """The names of a game's factions, if it has any."""
    kind = fields_of(model).get(FACTIONS)
    return kind.names if isinstance(kind, Factions) else ()


def fixed_factions(rules: Rules) -> tuple[int, ...]:
    """Each side's faction by its number, or nothing if they are yet to be dealt."""
    names = factions_of(type(rules))
    return tuple(map(names.index, getattr(rules, FACTIONS))) if names else ()


def with_factions(rules: Rules, numbers: Sequence[int]) -> Rules:
    """The rules of one game, in which the sides have these factions."""
    if not (names := factions_of(type(rules))):
        return rules
    # Built afresh, so that nothing that the rules worked out and kept under other factions comes along.
    values: Any = {key: getattr(rules, key) for key in type(rules).model_fields}
    return type(rules).model_construct(**values | {FACTIONS: tuple(names[number] for number in numbers)})


def teams_of(rules: Rules) -> Teams:
    """Of rules that have been checked. It asks the class, as a game may have a key that is named `teams`."""
    return tuple(sorted(tuple(sorted(int(side) - 1 for side in team)) for team in type(rules).teams(rules)))


def sides_alike(rules: Rules) -> bool:
    """Whether the rules claim so, and neither fixed factions nor the sizes of the teams set the sides apart."""
    return rules.is_even() and len(set(fixed_factions(rules))) < 2 and len(set(map(len, teams_of(rules)))) < 2


def check_sides(rules: Rules) -> None:
    """Raise InputError, naming the user's line, unless a table can be seated under these rules."""
    sides = _answer(rules, "side_count")
    with within(definition_of(type(rules).side_count)):
        if not _is_whole(sides) or not 1 <= sides <= MAX_SIDES:
            raise InputError(f"side_count() gives {quote(sides)}, but a game can have 1 to {MAX_SIDES} sides.")
    teams = _answer(rules, "teams")
    with within(definition_of(type(rules).teams)):
        _check_teams(teams, sides)
    for key, kind in fields_of(type(rules)).items():
        if isinstance(kind, Factions):
            _check_factions(key, kind, getattr(rules, key), sides)
    if (rules.first or 0) > sides:
        raise InputError(f"first cannot be {rules.first}: it takes a side from 1 to {sides}, or none.")


def _answer(rules: Rules, method: str) -> Any:
    try:
        return getattr(type(rules), method)(rules)
    except InputError:
        raise
    except Exception as error:
        raise InputError(explain(error, f"{method}()")) from None


def _is_whole(value: object) -> bool:
    return isinstance(value, Integral) and not isinstance(value, bool)


def _check_teams(teams: Any, sides: int) -> None:
    lists: Any = list | tuple | range | set
    if not isinstance(teams, lists) or not all(isinstance(team, lists) and team for team in teams):
        raise InputError(f"teams() gives {quote(teams)}. It must give lists of sides, such as [[1, 3], [2, 4]].")
    named = [side for team in teams for side in team]
    if wrong := [side for side in named if not _is_whole(side) or not 1 <= side <= sides]:
        raise InputError(f"teams() names {quote(wrong[0])}, which is no side: the sides are 1 to {sides}.")
    counts = Counter(named)
    for side in sorted(range(1, sides + 1), key=lambda side: -counts[side]):
        if counts[side] != 1:
            fault = f"names side {side} twice" if counts[side] else f"leaves out side {side}"
            raise InputError(f"teams() {fault}. Each side belongs to one team, if only a team of its own.")


def _check_factions(key: str, kind: Factions, fixed: Sequence[str], sides: int) -> None:
    if fixed and len(fixed) != sides:
        raise InputError(f"{key} names {len(fixed)} for {sides} sides. Give one for each side, or [] to deal them.")
    with within(kind.place):
        if key != FACTIONS:
            raise InputError(f"the key that holds the factions must be named {FACTIONS}, not {key}.")
        if not fixed and len(kind.names) < sides:
            raise InputError(
                f"there are {sides} sides but only {len(kind.names)} factions to deal to them. Add factions, play with "
                f"fewer sides, or give each side its own with the key {FACTIONS}."
            )
