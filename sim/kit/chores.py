"""What every game of cards or dice must do: shuffle, draw, roll, pass the turn and count the points."""

import sys
from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import Any, ClassVar

from ballast.sim.errors import InputError, quote, unknown
from ballast.sim.keys.params import Rules
from ballast.sim.keys.sides import FACTIONS, teams_of
from ballast.sim.kit.items import name_of, names_of
from ballast.sim.kit.parts import Dice
from ballast.sim.kit.plan import Plan
from ballast.sim.kit.shuffling import deck_of, shuffle
from ballast.sim.plain import _Playing


class Chores(_Playing):
    _plan: ClassVar[Plan]
    rules: Any
    first: int
    sides: range

    def faction_of(self, side: int) -> str | None:
        factions = getattr(self.rules, FACTIONS, None)
        return factions[side - 1] if factions else None

    def shuffled(self, cards: Iterable[Any], random: Random) -> list[Any]:
        """A deck with as many of each card as its `copies`."""
        deck = deck_of(cards)
        shuffle(deck, random)
        return deck

    def draw(
        self,
        source: list[Any],
        target: list[Any],
        count: int = 1,
        *,
        reshuffle: list[Any] | None = None,
        random: Random | None = None,
    ) -> None:
        """Move cards from the top of a pile, or as many as there are. Once it is empty, `reshuffle` refills it."""
        if type(source) is not list or type(target) is not list:
            _check_piles("draw", source, target)
        if self._plan.has_many_backs:
            self._plan.check_draw(self.__dict__, source, target)
        if reshuffle is not None:
            if type(reshuffle) is not list:
                _check_piles("draw", reshuffle)
            if random is None:
                raise InputError("draw() needs random=random to reshuffle with.")
        for _ in range(count):
            if not source:
                if not (reshuffle and random):
                    return
                source += reshuffle
                reshuffle.clear()
                shuffle(source, random)
            target.append(source.pop())

    def offers(self, verb: str, cards: Iterable[Any]) -> list[str]:
        """An action for each kind among these cards, such as `buy Old Mill`, in the order of their names."""
        return [f"{verb} {name}" for name in sorted(set(names_of(list(cards))))]

    def named(self, pile: Sequence[Any], action: str) -> Any:
        """The card of this pile that an action names after its verb."""
        return pile[_place(pile, action)]

    def take(self, pile: list[Any], action: str) -> Any:
        """As `named`, and the card leaves the pile."""
        place = _place(pile, action)
        return pile.pop(place)

    def roll(
        self,
        name: str,
        random: Random,
        side: int | None = None,
        keep: Iterable[int | str] = (),
        count: int | None = None,
    ) -> list[Any]:
        """Roll the dice of this name, but for those that are kept. `count` says how many are in play."""
        dice, faces = self._plan.parts.get(name) if isinstance(name, str) else None, list(keep)
        if not isinstance(dice, Dice):
            known = [each for each, part in self._plan.parts.items() if isinstance(part, Dice)]
            raise InputError(f"roll() takes the name of some Dice, in quotes. {unknown('dice', name, known)}")
        if dice.each and side not in self.sides:
            raise InputError(f"each side has its own `{name}`, so roll() needs a side from 1 to {len(self.sides)}.")
        faces += dice.rolled((dice.count if count is None else count) - len(faces), random)
        if dice.each:
            getattr(self, name)[side] = faces
        else:
            setattr(self, name, faces)
        return faces

    def end_turn(self) -> None:
        """Count the turn and pass it to the next side. Where sides choose at once, count one for each that chose."""
        state = self.__dict__  # set directly, as this is done at every turn
        if self._plan.is_at_once:
            state["turns"] += len(getattr(self, "choosers", None) or self.sides)
        else:
            state["turns"], state["player"] = self.turns + 1, state["player"] % len(self.sides) + 1

    def finish_by_points(
        self, reason: str, points: Mapping[int, float], ties: Mapping[int, float] | None = None
    ) -> None:
        """The most points win, and then the most of `ties`. Partners add theirs up. If all are level, it is a draw."""
        sides, ties = set(self.sides), ties or points
        for given in (points, ties):
            if not (type(given) is dict or isinstance(given, Mapping)) or set(given) != sides:
                raise InputError(f"finish_by_points() takes a dict with a number for each side, not {quote(given)}.")
        teams = _teams(self.rules)
        if len(teams) == 1:
            raise InputError("finish_by_points() needs rivals. With one team, say whether it won with finish().")
        best, winners = None, []
        for team in teams:
            total: float = 0
            tie: float = 0
            for side in team:
                total, tie = total + points[side], tie + ties[side]
            if best is None or (total, tie) > best:
                best, winners = (total, tie), [*team]
            elif (total, tie) == best:
                winners += team
        self.finish(None if len(winners) == len(self.sides) else winners, reason, points)
        caller = sys._getframe(1)  # a fault in the result is laid at the author's line
        self._final = self._final[0], caller.f_code.co_filename, caller.f_lineno


def _teams(rules: Rules) -> Sequence[Sequence[int]]:
    """Of sides numbered from 1."""
    if type(rules).teams is Rules.teams:  # which needs no sorting
        return Rules.teams(rules)
    return [[side + 1 for side in team] for team in teams_of(rules)]


def _check_piles(helper: str, *piles: Any) -> None:
    for pile in piles:
        if not isinstance(pile, list | tuple):
            hint = " Say whose it is, as in self.hand[side]." * isinstance(pile, dict)
            raise InputError(f"{helper}() takes a pile, not {quote(pile)}.{hint}")


def _place(pile: Sequence[Any], action: str) -> int:
    """An action may say more, as `play Old Mill on 2` does. Then it is the first name in it, at its longest."""
    if type(pile) is not list:
        _check_piles("take() or named", pile)
    names, rest = names_of(pile), action.partition(" ")[2]
    if rest in names:
        return names.index(rest)
    found = [(at, -len(name), place) for place, name in enumerate(names) if (at := f" {rest} ".find(f" {name} ")) >= 0]
    if not found:
        raise InputError(f"the action {quote(action)} names no card of the pile {quote([*map(name_of, pile)])}.")
    return min(found)[2]
