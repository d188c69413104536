"""The judge of moves: it offers others, and plays each on in positions that fit what the side knew."""

from collections.abc import Sequence
from random import Random

from ballast.sim.engine.match import AnyMatch
from ballast.sim.game import Game
from ballast.sim.protocol import NOBODY, Outcome
from ballast.strategies.catalogue import Entrant, default_bot, find_bot
from ballast.strategies.review.minds import new_mind
from ballast.strategies.review.moves import Moment, Move, move_of
from ballast.strategies.review.replaying import steps_of
from ballast.strategies.review.worlds import CompiledWorld, world_beside
from ballast.strategies.roster import Roster

_SEARCH = "search:budget=600"
_SLOWEST = 400  # the steps for an action, beyond which a bot cannot play enough rollouts
_LONGEST_ROLLOUT = 2000  # actions
_WIDTH = 12  # the most single actions that are tried in place of a move
_COMPILED_STEPS, _PLAIN_STEPS = 3, 40  # for the game's own part in an action
_SETTING_UP = 4  # imagining a position costs about as much as so many actions


def judge_of(roster: Roster) -> Entrant:
    """The strongest bot that is quick enough to play rollouts."""
    named = [roster.guide.rollout.name] if roster.guide else [*list(roster.levels)[-1:], default_bot(roster)]
    for bot in (find_bot(roster, spec) for spec in named + [_SEARCH] * isinstance(roster.game, Game)):
        if bot.bot.name != "random" and not bot.needs_training and steps_of(bot) <= _SLOWEST:
            return bot if not bot.options.forbid else find_bot(roster, bot.bot.name)
    return find_bot(roster, "random")


class Judge:
    def __init__(self, roster: Roster, match: AnyMatch) -> None:
        self.bot, self.world, self._guide = judge_of(roster), world_beside(match), roster.guide
        self._horizon = roster.guide.horizon if roster.guide and not match.scoring.for_points else None
        self.work = 0.0  # so far, in steps of about a microsecond
        self._steps = steps_of(self.bot) + (_COMPILED_STEPS if isinstance(roster.game, Game) else _PLAIN_STEPS)
        sides, board = range(match.scoring.sides), self.world.match
        players = [self.bot.player(match.rules, sides)]
        players += [find_bot(roster, style).player(match.rules, sides) for style in roster.styles if roster.guide]
        self._advisors = [[new_mind(player, board, side, 0) for player in players] for side in sides]
        self._minds = [advisors[0] for advisors in self._advisors]

    def others(self, moment: Moment, random: Random) -> list[Move]:
        """The moves of the judge and of the styles. With no guide to choose for it, single actions are tried too."""
        world, side = self.world, moment.step.side - 1
        advisors = [] if self.bot.bot.name == "random" else [self._minds[side], *self._advisors[side]]
        moves = [move_of(mind, world, moment.place, random.getrandbits(63)) for mind in advisors]
        self.work += self._steps * sum(_SETTING_UP + 3 * len(move.actions) for move in moves)
        if not self._guide:
            world.imagine(moment.place, 0)
            legal = world.match.legal()
            moves += [Move((action,)) for action in random.sample(legal, min(_WIDTH, len(legal)))]
        played = moment.played.actions
        return list({move.actions: move for move in moves if move.actions != played[: len(move.actions)]}.values())

    def horizon(self, reach: int) -> int | None:
        """The turns after which an imagined game is estimated, at so many times those of `search`."""
        return self._horizon and reach * self._horizon

    def worths(self, moment: Moment, moves: Sequence[Move], seed: int, reach: int) -> list[float]:
        """What the side gets after each move, in one imagined position and with the same luck.

        An estimate is never set against a result, or a win that is only put off would seem to be thrown away.
        """
        tried = [self._roll_out(moment, move, seed, self.horizon(reach)) for move in moves]
        if self._horizon and any(is_over for _, is_over in tried):
            again = zip(moves, tried, strict=True)
            tried = [each if each[1] else self._roll_out(moment, move, seed, None) for move, each in again]
        return [worth for worth, _ in tried]

    def _roll_out(self, moment: Moment, move: Move, seed: int, horizon: int | None) -> tuple[float, bool]:
        """The side's reward or its estimate, and whether the game ended."""
        world, match, random = self.world, self.world.match, Random(seed)
        world.imagine(moment.place, random.getrandbits(63))
        for mind in self._minds:
            mind.restart(random.getrandbits(63))
        last_turn = match.turns + horizon if horizon else float("inf")
        length = move.play(world)
        while (side := match.player) != NOBODY and match.turns < last_turn and length < _LONGEST_ROLLOUT:
            world.play(self._minds[side].decide(world.legal()))
            length += 1
        self.work += self._steps * (_SETTING_UP + length)
        if side == NOBODY and (result := match.ending()).outcome != Outcome.UNFINISHED:
            return match.scoring.reward(result, moment.step.side - 1), True
        return 0.0 if match.scoring.for_points else self._estimate(moment.step.side - 1), False

    def _estimate(self, side: int) -> float:
        """Of a game that has not ended, as `search` makes it."""
        world, scoring = self.world, self.world.match.scoring
        if self._guide and isinstance(world, CompiledWorld) and scoring.has_rivals and not scoring.has_partners:
            return float(self._guide.evaluate(world.match.state, world.match.packed, side))
        return scoring.prospect(world.match.standing, side)
