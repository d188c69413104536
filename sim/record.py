"""A record: a game's rules, deal and actions. It says nothing of who chose the actions, so following it runs no bot."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from ballast.sim.engine.match import AnyMatch
from ballast.sim.engine.starting import new_match
from ballast.sim.errors import InputError, quote, unknown, within
from ballast.sim.game import AnyGame, Game
from ballast.sim.inputs.user_code import explain
from ballast.sim.keys.overlay import resolve
from ballast.sim.keys.params import Rules, to_tree
from ballast.sim.keys.sides import factions_of, with_factions
from ballast.sim.protocol import NOBODY


@dataclass(frozen=True, kw_only=True)
class GameRecord:
    """Plain data in a designer's words, which outlasts any change in how the engine encodes them."""

    game: str
    version: int | str
    rules: dict[str, Any]  # every one written out
    seed: int
    first: int  # from 1
    factions: list[str]  # by side, if the game has any
    actions: list[str]  # as the rulebook spells them
    result: dict[str, Any]

    def follow(self, game: AnyGame[Any]) -> tuple[AnyMatch, list[Any]]:
        """The game at its end, and the actions as the engine takes them. Raises InputError unless it is this game."""
        check_version(game, self.version)
        with within("its rules are no longer accepted"):
            rules, known = resolve(game.rules, self.rules), factions_of(game.rules)
            if gone := [name for name in self.factions if name not in known]:
                raise unknown("faction", gone[0], known)
        try:
            match = new_match(game, rules, self.seed, self.first - 1, [known.index(name) for name in self.factions])
            actions = [_play(match, number, spelled) for number, spelled in enumerate(self.actions, 1)]
            result = match.result()
        except InputError:
            raise
        except (Exception, SystemExit) as error:
            raise InputError(f"the game’s code failed. {explain(error, self.game)}") from None
        if (result or {}) != self.result:
            then = f"ended with {_spelled(self.result)}" if self.result else "was still going"
            now = f"end it with {_spelled(result)}" if result else "leave it still going"
            raise InputError(f"it {then}, but its actions now {now}. {CHANGED}")
        return match, actions


CHANGED = "The game has changed since it was recorded, or takes chance from somewhere other than its own seed."


def check_version(game: AnyGame[Any], version: int | str) -> None:
    if str(version) != str(game.version):
        raise InputError(
            f"it was played by version {version} of the rules of {game.title}, and this is version {game.version}."
        )


def _play(match: AnyMatch, number: int, spelled: str) -> Any:
    found = {action for action in match.legal() if match.spell(action) == spelled}
    if len(found) == 1:
        match.apply(action := found.pop())
        return action
    which = f"its action {number:,}, {quote(spelled)},"
    if found:
        raise InputError(f"{which} is the spelling of {len(found)} legal actions. Each needs a spelling of its own.")
    fault = "now comes after the game’s end" if match.player == NOBODY else "is no longer legal"
    raise InputError(f"{which} {fault}. {CHANGED}")


def _spelled(result: Mapping[str, Any]) -> str:
    return "(" + ", ".join(f"{key} {value}" for key, value in result.items() if value is not None) + ")"


class Scribe:
    """Writes down games that were played under one set of rules. It plays nothing."""

    def __init__(self, name: str, game: AnyGame[Any], rules: Rules) -> None:
        self._name, self._game, self._rules, self._tree = name, game, rules, to_tree(rules)
        self._spellings: dict[tuple[int, ...], dict[Any, str]] = {}  # by the factions, which `spell` may read

    def record(self, opening: tuple[int, int, Iterable[int]], actions: list[Any], result: dict[str, Any]) -> GameRecord:
        """From the seed, the starter, the factions and the actions, all as the engine has them."""
        game, seed, first, factions = self._game, opening[0], opening[1], tuple(opening[2])
        if isinstance(game, Game):
            rules = with_factions(self._rules, factions) if factions else self._rules
            known = self._spellings.setdefault(factions, {})
            known |= {action: game.spell(action, rules) for action in set(actions).difference(known)}
            actions = [known[action] for action in actions]
        names = [factions_of(game.rules)[number] for number in factions]
        return GameRecord(
            game=self._name, version=game.version, rules=self._tree, seed=seed, first=first + 1, factions=names,
            actions=actions, result=result,
        )  # fmt: skip
