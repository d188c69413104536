"""Sorting real games into groups that are never pooled: one for each version of the rules, in each company."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ballast.experiments.logs.logged import Company, Logged, Unread
from ballast.experiments.logs.words import plain, without_bot
from ballast.experiments.running.cells import rules_of
from ballast.experiments.schema.playtests import PEOPLE
from ballast.experiments.studies.changes import differences
from ballast.experiments.studies.grid import describe
from ballast.experiments.studies.real_games import variant_named
from ballast.experiments.studies.study import Layer, Study
from ballast.experiments.studies.table_sizes import other_sizes
from ballast.sim.errors import InputError
from ballast.sim.keys.overlay import merged, read_layer, resolve
from ballast.sim.keys.params import Rules, flat, to_tree
from ballast.sim.keys.sides import sides_alike
from ballast.sim.result import Scoring, scoring_for
from ballast.strategies.catalogue import bots_of

MOST_GROUPS = 100
_MOST_KEYS_NAMED = 3

LineUp = tuple[str | None, ...]  # a bot's spec for each place, and None for a person


@dataclass(frozen=True)
class Version:
    label: str  # empty for the study's own rules
    name: str | None  # the log's own
    changes: Layer
    rules: Rules
    scoring: Scoring
    is_known: bool = True  # if not, `changes` and `rules` are only the nearest that are
    is_playable: bool = True  # the bots can be given `changes`, and then have as many sides

    @property
    def is_even(self) -> bool:
        """Whether it is all one on which side a person sits."""
        return sides_alike(self.rules) and self.rules.first is None and not self.scoring.has_partners


@dataclass(eq=False)
class Group:
    version: Version
    company: Company
    opponents: tuple[str, ...] = ()
    line_up: LineUp = ()  # against a bot, where the log gives it
    is_seated: bool = False  # its places are the game's own sides, as these are unlike; if not, people come first
    games: list[Logged] = field(default_factory=list)

    @property
    def whom(self) -> str:
        """What follows the word `games`."""
        if self.company == PEOPLE:
            return "between people" if self.version.scoring.has_rivals else "played by people"
        verb = "against" if self.version.scoring.has_rivals else "alongside"
        return f"{verb} {' and '.join(map(self._told, self.opponents))}" if self.opponents else "in which a bot played"

    def _told(self, bot: str) -> str:
        sides = [str(side) for side, each in enumerate(self.line_up, 1) if each == bot]
        if self.is_seated:
            return f"{bot} on side{'s' * (len(sides) > 1)} {' and '.join(sides)}"
        if not sides and self.version.scoring.has_rivals and self.version.scoring.sides > 1:
            return f"{bot} in seats not known"
        return f"{bot} in {len(sides)} seats" if len(sides) > 1 else bot

    @property
    def name(self) -> str:
        return ", ".join(filter(None, [self.whom, self.version.label]))

    def sides_by_place(self, game: Logged) -> list[int]:
        """From 0. People come first."""
        sides = range(len(game.seats) if self.line_up else 0)
        return list(sides) if self.is_seated else sorted(sides, key=lambda side: game.seats[side] or "")


def groups_of(study: Study, games: Sequence[Logged]) -> tuple[list[Group], list[Unread]]:
    """Those between people first, and then the largest. A game under rules that cannot be is not read."""
    versions, groups, unread = _Versions(study), dict[Any, Group](), []
    own = {plain(name): name for name in (*bots_of(study.roster), *study.roster.levels)}
    for game in (_with_bots_named(each, own) for each in games):
        try:
            version = versions.of(game)
        except InputError as error:
            unread.append(Unread(game.place, f"Its rules cannot be: {error}"))
            continue
        group = Group(version, game.company, game.bots, *_line_up(game, version))
        company = group.company, group.opponents, group.line_up, group.is_seated
        key = version.name, _spelled(version.rules), version.scoring, version.is_known, company
        groups.setdefault(key, group).games.append(game)
        if len(groups) > MOST_GROUPS:
            raise InputError(
                f"The logs hold more than {MOST_GROUPS} versions of the rules and opponents, which is the limit. "
                "If a column was wrongly taken for the version or a rule, name the right one with --column."
            )
    _doubt_namesakes(study, list(groups.values()))
    return sorted(groups.values(), key=lambda each: (each.company != PEOPLE, -len(each.games))), unread


def _with_bots_named(game: Logged, own: Mapping[str, str]) -> Logged:
    """A log's `careful bot` is the game's own `careful`, if it has one."""
    names = {bot: bot if game.record else own.get(without_bot(bot), bot) for bot in game.bots}
    seats = tuple(bot and names.get(bot, bot) for bot in game.seats)
    return replace(game, bots=tuple(sorted(set(names.values()))), seats=seats)


def _line_up(game: Logged, version: Version) -> tuple[LineUp, bool]:
    """Who sat at the table, and whether that is by side."""
    scoring, seats = version.scoring, game.seats
    if not seats and len(game.bots) == 1 and scoring.sides == 2 and scoring.has_rivals:
        return (None, *game.bots), False
    if not any(seats) or len(seats) != scoring.sides or (scoring.has_partners and not game.has_sides):
        return (), False
    if game.has_sides and not version.is_even:
        return seats, True
    return tuple(sorted(seats, key=lambda bot: bot or "")), False


def _doubt_namesakes(study: Study, groups: Sequence[Group]) -> None:
    """Versions that a log names apart, though its keys make them alike, must differ in something that it leaves out."""
    names = defaultdict(set)
    untied = [each for each in groups if each.version.name and variant_named(study, each.version.name) is None]
    for each in untied:
        names[_spelled(each.version.rules)].add(each.version.name)
    for each in untied:
        if len(names[_spelled(each.version.rules)]) > 1:
            each.version = replace(each.version, is_known=False)


def _spelled(rules: Rules) -> str:
    return json.dumps(to_tree(rules), sort_keys=True)


class _Versions:
    def __init__(self, study: Study) -> None:
        self._study, self._game, self._own = study, study.played, rules_of(study)
        self._size_key = other_sizes(study.played, study.rules)[0]
        self._found: dict[str, Version] = {}

    def of(self, game: Logged) -> Version:
        tree = game.record.rules if game.record else None
        if (key := repr([tree, game.version, game.changes, game.sides])) not in self._found:
            self._found[key] = self._of_record(tree) if tree else self._of_row(game)
        return self._found[key]

    def _of_record(self, tree: dict[str, Any]) -> Version:
        rules = resolve(self._game.rules, tree)
        ours, theirs = flat(to_tree(self._own)), flat(to_tree(rules))
        changes = {key: value for key, value in theirs.items() if value != ours.get(key) and value != {}}
        try:
            is_playable = to_tree(rules_of(self._study, changes)) == to_tree(rules)
        except InputError:
            is_playable = False
        return Version(self._label(rules), None, changes, rules, self._game.scoring(rules), is_playable, is_playable)

    def _of_row(self, game: Logged) -> Version:
        study, model = self._study, self._game.rules
        tied = variant_named(study, game.version) if game.version else {}
        changes = merged(tied or {}, game.changes)
        layer, sides = read_layer(model, changes, study.documents()), game.sides
        if sides and sides != rules_of(study, changes).side_count():
            changes |= other_sizes(self._game, study.rules, layer)[1].get(sides, {})
        rules = rules_of(study, changes)
        scoring, named = self._game.scoring(rules), f"version {game.version}" if game.version else ""
        if sides and sides != scoring.sides:
            teams = tuple((side,) for side in range(sides)) if scoring.has_rivals else (tuple(range(sides)),)
            label = ", ".join(filter(None, [named, self._label(rules, tied), f"{sides} player{'s' * (sides > 1)}"]))
            return Version(label, game.version, changes, rules, scoring_for(teams, scoring.for_points), False, False)
        is_known = tied is not None or any(not self._size_key or key != self._size_key.key for key in game.changes)
        label = ", ".join(filter(None, [named, self._label(rules, tied)]))
        return Version(label, game.version, changes, rules, scoring, is_known)

    def _label(self, rules: Rules, named: Layer | None = None) -> str:
        """How these rules differ from the study's, beyond what a version's name stands for."""
        found = [each for each in differences(rules_of(self._study, named), rules) if not each.follows]
        more = f" and {len(found) - _MOST_KEYS_NAMED:,} more" * (len(found) > _MOST_KEYS_NAMED)
        return describe({each.key: each.after for each in found[:_MOST_KEYS_NAMED]}) + more
