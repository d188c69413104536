"""The rules that a real game was played by: the study's, with what its source says was different."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from ballast.experiments.logs.logged import Logged
from ballast.sim.errors import InputError
from ballast.sim.inputs.files import Files
from ballast.sim.keys.overlay import build, find_value, read_layer
from ballast.sim.keys.params import Rules, to_tree
from ballast.sim.keys.sides import Teams, factions_of, fixed_factions, teams_of

MAX_RULE_SETS = 500


class TooManyRuleSets(InputError):
    """It ends the reading, where any other fault of a row's rules leaves out that row alone."""


@dataclass(frozen=True)
class RuleSet:
    changes: Mapping[str, Any]
    rules: Rules
    count: int | None  # how many played, if that is written, which may be more or fewer than these rules seat

    @cached_property
    def sides(self) -> int:
        return self.count or self.rules.side_count()

    @cached_property
    def teams(self) -> Teams:
        """Of sides numbered from 1."""
        own = teams_of(self.rules)
        if self.sides == self.rules.side_count():
            return tuple(tuple(side + 1 for side in team) for team in own)
        sides = tuple(range(1, self.sides + 1))
        return (sides,) if len(own) == 1 else tuple((side,) for side in sides)

    @property
    def is_cooperative(self) -> bool:
        return len(self.teams) == 1

    def completed(self, game: Logged) -> Logged:
        """With what the rules settle: its partners' part in a win, and any fixed starter and factions."""
        game = replace(game, changes=self.changes, sides=self.count)
        if self.is_cooperative and game.outcome == "win":
            game = replace(game, winners=self.teams[0])
        if not game.has_sides or self.sides != self.rules.side_count():
            return game
        winners = sorted(side for team in self.teams if set(team) & set(game.winners) for side in team)
        fixed = tuple(factions_of(type(self.rules))[number] for number in fixed_factions(self.rules))
        first, factions = game.first or self.rules.first, game.factions or fixed or None
        return replace(game, winners=tuple(winners), first=first, factions=factions)


class RuleSets:
    def __init__(self, rules: Rules, files: Files) -> None:
        self.rules, self._model, self._files = rules, type(rules), files
        self._base = read_layer(self._model, to_tree(rules))
        self._built: dict[str, Rules | str] = {}

    def value(self, key: str, text: str) -> Any:
        return find_value(self._model, key)[1].read(key, text, self._files)

    def under(self, changes: Mapping[str, Any], count: int | None = None) -> RuleSet:
        return RuleSet(changes, self._build(changes), count or None)

    def _build(self, changes: Mapping[str, Any]) -> Rules:
        if (key := repr(changes)) not in self._built:
            if len(self._built) >= MAX_RULE_SETS:
                raise TooManyRuleSets(f"The games have more than the limit of {MAX_RULE_SETS} sets of rules.")
            try:
                self._built[key] = build(self._model, self._base, changes) if changes else self.rules
            except InputError as error:
                self._built[key] = str(error)
        if isinstance(built := self._built[key], str):
            raise InputError(built)
        return built
