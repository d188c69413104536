"""The bots that a table may seat. A browser only ever picks from these, so it can name no file."""

import json
import threading
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from ballast.sim.engine.compiled import Player
from ballast.sim.engine.match import PlainPlayer
from ballast.sim.errors import InputError
from ballast.sim.keys.params import Rules, to_tree
from ballast.sim.plain import bar_to_search
from ballast.strategies.catalogue import Origin, bots_of, default_bot, find_bot, find_roster, name_in
from ballast.strategies.tables import ready
from ballast.strategies.training.options import LEVELS, NAME

SEARCH = "search"

AnyPlayer = Player | PlainPlayer


@dataclass(frozen=True)
class Offer:
    spec: str
    group: str  # "named" on the command line, "level", "style" or "other"
    about: str
    trains: bool  # whether its first game under these rules waits for a training


class Bots:
    def __init__(self, origin: Origin, rules: Rules, named: Sequence[str]) -> None:
        self._origin, self._roster = origin, find_roster(origin)
        roster, can_search = self._roster, not bar_to_search(self._roster.game, rules)
        own = [name for name in bots_of(roster) if can_search or name != SEARCH]
        trained = [*(f"{NAME}:level={level}" for level in range(1, len(LEVELS))), NAME] * (NAME not in own)
        groups = dict.fromkeys(roster.levels, "level") | dict.fromkeys(roster.styles, "style")
        groups = dict.fromkeys(named, "named") | groups
        specs = dict.fromkeys([*groups, *own, *trained])
        self.offers = {spec: self._offer(spec, groups.get(spec, "other")) for spec in specs}
        usual = default_bot(roster)
        self.offers.setdefault(usual, self._offer(usual, "other"))
        quick = [usual, *(bot.name for bot in roster.bots), *[SEARCH] * can_search]
        # It gives hints and layouts, and plays on for a person who resigns.
        self.adviser = next((spec for spec in quick if spec != "random" and not self.offers[spec].trains), None)
        self.stand_in = self.adviser or "random"
        self.opponents = list(named) or [self.stand_in]
        self._players: dict[tuple[str, str, int], AnyPlayer] = {}
        self._locks: dict[str, threading.Lock] = defaultdict(threading.Lock)
        for spec in named:
            if not can_search and name_in(spec) == SEARCH:
                self.player(rules, spec, 1)  # which says why not

    def _offer(self, spec: str, group: str) -> Offer:
        entrant = find_bot(self._roster, spec)
        slips = f" It plays {entrant.options.blunder:.0%} of its actions at random." * bool(entrant.options.blunder)
        return Offer(spec, group, entrant.bot.about + slips, entrant.needs_training)

    def player(self, rules: Rules, spec: str, side: int) -> AnyPlayer:
        """Ready for a side, from 1. The first call may train it."""
        if spec not in self.offers and ".py" in spec.casefold():
            raise InputError(f"This table has the bot {spec}, which is code. To run it, name it with --bot.")
        key = json.dumps(to_tree(rules)), spec, side
        with self._locks[name_in(spec)]:
            if key not in self._players:
                self._players[key] = ready(self._origin, rules, spec).player(rules, [side - 1])
            return self._players[key]
