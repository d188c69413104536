"""Who started a row's game and who won it, whether they are given by side, by name, by faction or by turn."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from ballast.experiments.logs.logged import Outcome
from ballast.experiments.logs.rule_sets import RuleSet
from ballast.experiments.logs.words import (
    DRAWN,
    LOST,
    NOBODY,
    RESIGNED,
    UNFINISHED,
    WON,
    names_in,
    order_in,
    plain,
    side_in,
    without_bot,
)
from ballast.sim.errors import InputError, nearest, quote

Who = int | str  # a side, or a player whose side is not known
STARTER, RIVAL = "(starter)", "(rival)"  # players who have no name either

_NAME = re.compile(r"[^\W\d_]{1,20}(?:[-'’][^\W\d_]{1,20})?(?: [^\W\d_]\.?)?")
_VERB = re.compile(r"^(?:won by|winner:?) | (?:wins?|won|victory)[.!]*$", re.IGNORECASE)
_NO_NAMES = (
    WON | LOST | DRAWN | UNFINISHED | RESIGNED | NOBODY | {"both", "unclear", "unsure", "maybe", "close", "d", "t"}
)


def is_like_a_name(text: str) -> bool:
    return bool(_NAME.fullmatch(text)) and plain(text) not in _NO_NAMES


def winners_in(text: str) -> list[str]:
    return names_in(_VERB.sub("", text))


@dataclass
class Players:
    """Of one game."""

    rule_set: RuleSet
    seated: Mapping[str, int | None]  # the side of each name and faction, or None if two sides have it
    listed: list[str]  # the names that the row gives without a side
    known: frozenset[str]  # those that the sheet gives anywhere, and the game's factions
    takes_new_names: bool  # whether a winner may be somebody who is named nowhere else
    first: Who | None = None
    winners: list[Who] = field(default_factory=list)

    def read_first(self, text: str) -> None:
        name, side = plain(text), order_in(text) or side_in(text)
        if name in self.seated or side is not None:
            self.first = self._side(text, side)
        elif name in self.listed or (name in self.known and not self._is_full()):
            self.first = name
        else:
            raise InputError(f"The starter, {quote(text)}, is not a side or one of this game’s players.")

    def read_outcome(self, text: str) -> Outcome:
        word, rules = plain(text), self.rule_set
        if "?" in text:
            raise InputError(f"The outcome {quote(text)} is in doubt, and is not guessed.")
        if not rules.is_cooperative and (word in self.seated or word in self.listed or word in self.known):
            return self._won_by([self._winner(text, text)], text)
        if word in DRAWN or word in UNFINISHED:
            return "draw" if word in DRAWN else "unfinished"
        if rules.is_cooperative and (word in LOST | NOBODY or word in WON):
            return "win" if word in WON else "loss"
        if word in NOBODY:
            raise InputError(f"The outcome {quote(text)} could be a draw or an unfinished game. Write which.")
        if word in WON | LOST and side_in(text) is None:
            raise InputError(f"The outcome {quote(text)} does not say which side won.")
        if rules.sides == 1 and (word in self.seated or word in self.listed):
            return "win"
        if rules.is_cooperative:
            raise InputError(f"The outcome {quote(text)} is not guessed. Write win, loss or unfinished.")
        if word == "both" and rules.sides == 2:
            return "draw"
        return self._won_by([self._winner(part, text) for part in winners_in(text) or [text]], text)

    def read_starter_won(self, text: str) -> Outcome:
        if plain(text) not in WON | LOST or self.rule_set.is_cooperative:
            return self.read_outcome(text)
        if plain(text) in WON or len(self.rule_set.teams) == 2:
            return self._won_by([self._in_order(1 if plain(text) in WON else 2, text)], text)
        self.first, self.winners = STARTER, [RIVAL]
        return "win"

    def read_own_result(self, has_won: bool, rival: str) -> Outcome:
        """That of the one player who is not the rival."""
        theirs: Who = self.seated.get(rival) or rival
        names = [name for name in (*self.listed, self.first) if isinstance(name, str) and name != rival]
        own: Who = 3 - theirs if isinstance(theirs, int) else names[0] if names else RIVAL
        return self._won_by([own if has_won else theirs], "won" if has_won else "lost")

    def numbering(self, is_by_name: bool) -> dict[Who, int] | None:
        """A number for each player, or None if the row's sides are the game's own. `is_by_name`: all else in it."""
        named = [each for each in (self.first, *self.winners) if each is not None]
        if not (any(isinstance(each, str) for each in named) if named else is_by_name):
            return None
        players = list(dict.fromkeys([*self.listed, *named]))
        players = players if len(players) <= self.rule_set.sides else list(dict.fromkeys(named))
        return {who: number for number, who in enumerate(players, 1)}

    def _won_by(self, winners: list[Who], text: str) -> Outcome:
        named = {*winners, *filter(None, [self.first])}
        if len({isinstance(each, str) for each in named}) > 1:
            raise InputError(
                f"The winner, {quote(text)}, cannot be matched to the starter, as one is a side and the other a name. "
                "Add the columns Side 1 and Side 2, with the players’ names."
            )
        if len(named) > self.rule_set.sides:
            raise InputError(f"The outcome {quote(text)} names more players than the game had.")
        sizes = {len(team) for team in self.rule_set.teams}
        if isinstance(winners[0], str) and sizes != {1} and len(set(winners)) not in sizes:
            raise InputError(f"The outcome {quote(text)} does not name a whole team, or say which side it had.")
        self.winners = list(dict.fromkeys(winners))
        return "win"

    def _winner(self, part: str, text: str) -> Who:
        name, teams = plain(part), self.rule_set.teams
        if name in self.seated:
            return self._side(part, None)
        if name in self.listed or name == self.first:
            return name
        if (place := order_in(part)) is not None:
            return self._in_order(place, text)
        if (found := re.fullmatch(r"(?:team|команда) ([1-8])", name)) and int(found[1]) <= len(teams):
            return teams[int(found[1]) - 1][0]
        if (side := side_in(part)) is not None:
            if name.isdigit() and 0 < side <= len(teams) and side not in teams[side - 1]:
                raise InputError(f"The winner, {quote(text)}, could be a side or a team. Write which, as in team 2.")
            return self._side(part, side)
        if not self._is_full() and (name in self.known or self._is_new_name(part)):
            return name
        raise InputError(
            f"The outcome {quote(text)} is not guessed. Write the winner’s side, the name of one of this game’s "
            "players, draw or unfinished."
        )

    def _is_new_name(self, text: str) -> bool:
        """Were it refused, the wins of a player who never starts would be lost, and the starter's alone would count."""
        name = plain(text)
        known = list(filter(without_bot, self.known))  # Bo is no slip for “bot”
        is_slip = nearest(name, known, cutoff=0.65) or any(each.startswith(name) for each in known)
        return self.takes_new_names and is_like_a_name(text) and not is_slip

    def _is_full(self) -> bool:
        """Whether the row names all who played, so that any other name is a slip."""
        return max(len(self.listed), len(set(self.seated.values()) - {None})) >= self.rule_set.sides

    def _side(self, text: str, side: int | None) -> int:
        if (side := self.seated.get(plain(text), side)) is None:
            raise InputError(f"{quote(text)} had more than one side, so it is not clear which is meant.")
        if not 1 <= side <= self.rule_set.sides:
            raise InputError(f"{quote(text)} is no side of this game, whose sides are 1 to {self.rule_set.sides}.")
        return side

    def _in_order(self, place: int, text: str) -> Who:
        if place > self.rule_set.sides:
            raise InputError(f"The winner, {quote(text)}, is not one of {self.rule_set.sides} players.")
        first = self.first or self.rule_set.rules.first or STARTER
        self.first = first
        if isinstance(first, int):
            return (first + place - 2) % self.rule_set.sides + 1
        others = [name for name in self.listed if name != first]
        return first if place == 1 else others[0] if len(others) == 1 == self.rule_set.sides - 1 else f"({place})"
