from dataclasses import replace
from random import Random
from typing import Annotated
from unittest import mock

import numpy as np
import pytest

import ballast
from ballast.sim.engine.compiled_loop import STAGES
from ballast.sim.engine.match import PlainPlayer
from ballast.sim.engine.plain_loop import GameFailed, play_plainly, steps
from ballast.sim.engine.plain_match import PlainMatch
from ballast.sim.engine.starting import opening
from ballast.sim.keys.sides import factions_of
from ballast.sim.protocol import NOBODY
from ballast.sim.seating import Seating, Seeds
from ballast.strategies import plain_bots
from ballast.strategies.plain_bots import RANDOM, bot_from
from ballast.strategies.roster import Briefing

SIDES = (1, 2, 3)


class Partners(ballast.Rules):
    factions: Annotated[tuple[str, ...], ballast.Factions(*"abcdefgh")] = ()

    def side_count(self):
        return 3

    def teams(self):
        return [[1, 3], [2]]


class Race(ballast.Simultaneous):
    """Any of the sides choose at once, so that one may choose twice running."""

    def __init__(self, rules, first, random):
        self.factions, self.places = rules.factions, dict.fromkeys(SIDES, 0)

    def legal(self, side):
        return ["go 0", "go 1", "go 2"]

    def play(self, actions, random):
        for side, action in actions.items():
            self.places[side] += int(action[-1])
        self.turns += len(actions)
        self.choosers = random.sample(SIDES, random.randint(1, 3))
        if self.turns >= 20:
            self.finish(None, "end")

    def view(self, side):
        return {}

    def standing(self, side):
        return self.places[side] / 50


GAME = ballast.PlainGame(
    name="race", title="Race", rules=Partners, verbs=("go",), reasons={"end": "End."}, start=Race, has_chance=True
)


def table(bot=RANDOM, blocks=5):
    player = PlainPlayer(lambda random: bot.begin(Briefing(bot.options(), None, None, ()), random))
    return [player] * 3, Seating.of(GAME, Partners(), 3).fixtures(Seeds(1), range(blocks))


def test_the_lead_is_that_of_the_standings_whenever_the_player_changes():
    players, fixtures = table()
    for fixture, row in zip(fixtures, play_plainly(GAME, Partners(), players, fixtures).rows, strict=True):
        match, gaps, last = PlainMatch(GAME, Partners(), *opening(GAME, fixture)), [], NOBODY

        def gap(match=match):
            return match.turns, max(match.standing(0), match.standing(2)) - match.standing(1)

        for _ in steps(match, players, fixture):
            gaps, last = gaps + [gap()] * (match.player != last), match.player
        turns, ahead = np.array([*gaps, gap()]).T
        leaders = np.select([ahead > 0, ahead < 0], [0, 1], NOBODY)
        assert row["deficits"][:3].tolist() == np.float32([-ahead.min(), ahead.max(), -ahead.min()]).tolist()
        assert row["lead_changes"] == np.count_nonzero(np.diff(leaders[leaders != NOBODY]))
        assert row["leaders"].tolist() == [leaders[turns <= match.turns * stage // 100][-1] for stage in STAGES]


def test_a_game_without_a_standing_is_not_asked_and_has_no_leader():
    level = replace(GAME, start=type("Level", (Race,), {"standing": ballast.Position.standing}))
    with mock.patch.object(PlainMatch, "standings") as standings:
        rows = play_plainly(level, Partners(), *table()).rows
    assert not standings.called
    assert {*rows["leader"], *rows["leaders"].ravel()} == {NOBODY}


def test_each_game_has_its_own_factions_however_many_deals_a_match_has_seen():
    match, random = PlainMatch(GAME, Partners(), 0, 0, (0, 1, 2)), Random(0)
    for _ in range(600):
        match.restart(0, 0, numbers := random.sample(range(8), 3))
        assert match.own_position.factions == tuple(factions_of(Partners)[each] for each in numbers)


def test_random_draws_as_randrange_does():
    choose, reference = RANDOM.begin(None, Random(7)), Random(7)
    counts = [*range(1, 70)] * 5
    assert [choose(None, [0] * count) for count in counts] == [reference.randrange(count) for count in counts]


def one_return(legal):
    del legal[1:]
    return "fly"


def two_returns(legal):
    if legal:
        return "fly"
    return "go 0"


def no_return(legal):
    if legal:
        legal.clear()


@pytest.mark.parametrize(("choose", "is_hooked"), [(one_return, False), (two_returns, True), (no_return, True)])
def test_an_illegal_action_is_laid_at_its_line_with_a_hook_only_where_several_could_return_it(choose, is_hooked):
    with (
        mock.patch.object(plain_bots, "hooked_call", wraps=plain_bots.hooked_call) as hook,
        pytest.raises(GameFailed) as failure,
    ):
        play_plainly(GAME, Partners(), *table(bot_from(choose, "bot", "bot.py", None), 1))
    assert str(failure.value.error).startswith(f"bot.py, line {choose.__code__.co_firstlineno + 2}: it returned")
    assert "(go 0, go 1, go 2)" in str(failure.value.error)
    assert hook.called == is_hooked
