"""A net's practice games, and the decisions that it made in them."""

from dataclasses import dataclass, replace
from functools import cache
from itertools import islice
from typing import Any

import numpy as np

from ballast.sim.compile.jit import specialise
from ballast.sim.compile.records import Array, new_record
from ballast.sim.engine import compiled_loop
from ballast.sim.engine.compiled import Played, Player, engine_for
from ballast.sim.engine.compiled_loop import MOST_ACTIONS
from ballast.sim.engine.match import AnyMatch
from ballast.sim.engine.plain_loop import steps
from ballast.sim.engine.starting import new_match, opening
from ballast.sim.errors import CodeFailed
from ballast.sim.game import Game
from ballast.sim.inputs.user_code import Stuck
from ballast.sim.keys.params import Rules
from ballast.sim.keys.sides import factions_of
from ballast.sim.seating import Seating, Seeds
from ballast.sim.streams import derive
from ballast.strategies.training.arena import Arena, Contender, even_reward, rewards_of
from ballast.strategies.training.network import gathering
from ballast.strategies.training.network.facts import RECALLED_ACTIONS
from ballast.strategies.training.network.learning import DECISION, Experience
from ballast.strategies.training.network.net import MOST_FACTS, WORDS, Net
from ballast.strategies.training.network.players import bindings, net_bot
from ballast.strategies.training.network.slots import SLOT_BYTES

_WATCHED_GAMES = 8  # of a drill


@dataclass(frozen=True)
class Stakes:
    """What turns a game's rewards into figures of about 1 either way, and what a turn costs."""

    middle: float = 0.0
    spread: float = 1.0
    impatience: float = 0.0


@dataclass(frozen=True)
class Drill:
    """Some games for a net to play."""

    net: Net
    target: Contender | None
    stakes: Stakes
    seed: int
    games: int
    sharpness: float = 1.0
    lookahead: int = 0
    banned: tuple[str, ...] = ()
    part: range | None = None  # of the games, where others play the rest


@dataclass(frozen=True)
class Practice:
    experience: Experience
    rewards: Array  # by game and side
    worths: Array  # the same on the net's scale, less what the game's turns cost
    actions: int
    at_once: bool  # sides were seen to choose at once


def practise(arena: Arena, stop: Array, drill: Drill) -> Practice | None:
    """Against itself, or alone against a table of its target. Every game has a deal of its own."""
    part = drill.part or range(drill.games)
    game, rules, log = arena.played, arena.rules(), _Log(part.start, is_curious=not len(drill.net.slots))
    net, target, stakes, seating = drill.net, drill.target, drill.stakes, arena.seating(rules)
    fixtures = _fixtures(seating, drill.seed, drill.games)[part.start : part.stop]
    bot = net_bot(game, net, drill.sharpness, drill.lookahead, log.note)
    entrant = replace(arena.entrant("random"), bot=bot, banned=drill.banned)
    own = entrant.player(rules, range(rules.side_count()))
    players = [own, *[arena.player(target, rules) if target else own] * (seating.places - 1)]
    if isinstance(game, Game):
        played = arena.play(rules, players, fixtures, stop, taped=True, first=part.start)
    else:
        played = log.play(arena, rules, players, fixtures, stop)
    if len(played.rows) < len(fixtures):
        return None
    if isinstance(game, Game):
        assert isinstance(own, Player)
        experience = _gathered(game, rules, own, fixtures, played, 1 if target else seating.places)
    else:
        experience = log.experience()
    unfinished = stakes.middle if seating.scoring.for_points else even_reward(seating.scoring)
    rewards = rewards_of(seating.scoring, played.rows, unfinished)
    scaled, turns = np.ascontiguousarray((rewards - stakes.middle) / stakes.spread), played.rows["turns"].copy()
    toll = stakes.impatience / stakes.spread
    experience.appraise(net, scaled, turns, toll)
    at_once = log.at_once or (isinstance(game, Game) and game.resolve is not None)
    return Practice(experience, rewards, scaled - toll * turns[:, None], int(played.rows["actions"].sum()), at_once)


def _fixtures(seating: Seating, seed: int, games: int) -> Array:
    fixtures = seating.fixtures(Seeds(seed), range(-(-games // seating.block_size)))
    fixtures = fixtures[np.argsort(derive(seed, np.arange(len(fixtures))))[:games]]
    fixtures["chance"] = derive(seed, 1, np.arange(games)) >> np.uint64(11)
    return fixtures


class _Log:
    """The decisions of plain games, noted as they are made."""

    def __init__(self, first: int, is_curious: bool) -> None:
        """Its games begin at `first` among the drill's. Only a new net need find out whether sides choose at once."""
        self._rows: list[tuple[int, ...]] = []
        self._facts, self._words = bytearray(), bytearray()
        self._first, self._watched = first, _WATCHED_GAMES * is_curious - first
        self._game, self.at_once = 0, False

    def play(self, arena: Arena, rules: Rules, players: list[Any], fixtures: Array, stop: Array) -> Played:
        """Only the results are kept, which saves a quarter of the time that whole rows take."""
        game, ends = arena.played, []
        try:
            match = new_match(game, rules, *opening(game, fixtures[0]))
            for self._game, fixture in enumerate(fixtures):
                actions, end = sum(1 for _ in islice(steps(match, players, fixture), MOST_ACTIONS)), match.ending()
                ends.append((end.outcome, end.winners, match.turns, actions, end.points or (0,) * match.scoring.sides))
                if stop[0]:
                    break
        except (Exception, SystemExit) as error:
            if not isinstance(error, Stuck):  # the plain loop says more of the same error
                arena.play(rules, players, fixtures[self._game :][:1], stop, first=self._first + self._game)
            raise CodeFailed(arena.blame(self._first).failed(error, self._game)) from None
        numbers = [(name, np.int32) for name in ("outcome", "winners", "turns", "actions")]
        return Played(np.array(ends, [*numbers, ("points", np.float64, (match.scoring.sides,))]), np.zeros(0))

    def note(self, match: AnyMatch, facts: bytes, words: bytes, choice: int) -> None:
        self._rows.append((len(facts), len(words), choice, self._game, match.player, match.turns))
        self._facts += facts
        self._words += words
        self.at_once = self.at_once or (self._game < self._watched and match.at_once()[0] > 1)

    def experience(self) -> Experience:
        decisions, columns = np.zeros(len(self._rows), DECISION), np.array(self._rows, int).reshape(-1, 6).T
        for name, column in zip(("fact_count", "count", "choice", "game", "side", "turns"), columns, strict=True):
            decisions[name] = column
        decisions["fact_count"] //= SLOT_BYTES
        decisions["count"] //= SLOT_BYTES * WORDS
        for start, size in (("facts", "fact_count"), ("words", "count")):
            decisions[start] = np.cumsum(decisions[size]) - decisions[size]
        facts, words = (np.frombuffer(each, np.int32) for each in (self._facts, self._words))
        return Experience(decisions, facts, words.reshape(-1, WORDS))


def _gathered(game: Game[Any], rules: Rules, own: Player, fixtures: Array, played: Played, places: int) -> Experience:
    tape, count, room = np.asarray(played.tape, np.int32), -1, 32
    decisions, lengths = np.zeros(len(tape), DECISION), played.rows["actions"].copy()
    while count < 0:
        facts, words = np.empty(room * len(tape) + MOST_FACTS, np.int32), np.empty((room * len(tape), WORDS), np.int32)
        count, room = _gather(game)(
            own.memory.copy(), game.pack(rules), fixtures, lengths, tape, places,
            new_record(engine_for(game).workspace), np.empty((rules.side_count(), RECALLED_ACTIONS), np.int32),
            decisions, facts, words,
        ), room * 4  # fmt: skip
    used = decisions[:count]
    return Experience(used, facts[: used["fact_count"].sum()], words[: used["count"].sum()])


@cache
def _gather(game: Game[Any]) -> Any:
    deal = compiled_loop.deal_factions if factions_of(game.rules) else compiled_loop.deal_nothing
    bound = bindings(game) | {"start": game.start, "deal": deal}
    return specialise(gathering.gather, bound, (engine_for(game).workspace, game.packed))
