"""The contract that every bundled bot inherits: legal actions only, same seed same play, and no hidden facts."""

import pytest

from ballast.sim.engine.compiled_match import Match
from ballast.sim.keys.overlay import resolve
from ballast.sim.protocol import NOBODY
from ballast.strategies.catalogue import bots_of, find_bot, find_roster
from ballast.strategies.contract import Trial
from ballast.strategies.hiding.imagining import imagined
from ballast.strategies.inspection import inspect_position
from tests.playing import checksum, play, win_share
from tests.strategies.learners import train
from tests.strategies.naval.test_roster import OPTIONAL_SHIPS

SHORT = {"naval": {"limits.turns": 120}, "partial-turn": {"limits.turns": 30}, "dice-race": {}}
BOTS = [
    (game, "search:budget=60" if name == "search" else name) for game in SHORT for name in bots_of(find_roster(game))
]

# The bot that refits another's options, and the net.
TRAINED = [
    (game, f"trained:effort=0.001,base={base}") for game in ("naval", "partial-turn") for base in ("auto", "none")
]


def trial(game, spec, games=2):
    roster = find_roster(game)
    line_up = [find_bot(roster, spec), find_bot(roster, "heuristic")]
    return Trial(spec, resolve(roster.game.rules, SHORT[game]), line_up, games)


@pytest.mark.parametrize(("game", "spec"), BOTS)
def test_the_same_seed_gives_the_same_play(game, spec):
    """The loop itself refuses any action that was not on offer."""
    blundering = f"{spec}{',' if ':' in spec else ':'}blunder=0.1"
    for each in (spec, blundering):
        assert checksum(game, [each, "random"], 4, SHORT[game]) == checksum(game, [each, "random"], 4, SHORT[game])


@pytest.mark.parametrize(("game", "spec"), [*BOTS, *TRAINED])
def test_choices_do_not_depend_on_hidden_facts(game, spec):
    """A twin bot meets every position with all that it cannot see dealt afresh."""
    setting = trial(game, spec)
    rules, (bot, rival) = setting.rules, setting.line_up
    bot = bot.taught(train(game, spec, SHORT[game])[1].trained) if bot.needs_training else bot
    real, other = (Match(bot.game, rules, 5, 0) for _ in range(2))
    choose, twin = (match.seat(bot.player(rules, [0]), 9).decide for match in (real, other))
    reply, decisions, dealt_afresh = real.seat(rival.player(rules, [1]), 3).decide, 0, 0
    while real.player != NOBODY:
        action = choose() if real.player == 0 else reply()
        assert action in real.legal()
        if real.player == 0:
            state = imagined(real, decisions).state
            for part in state.dtype.names:
                other.state[part] = state[part]
            dealt_afresh += other.view(1) != real.view(1)
            assert twin() == action
            decisions += 1
        real.apply(action)
    assert decisions and (dealt_afresh or game == "dice-race")


@pytest.mark.parametrize("game", SHORT)
def test_games_keep_the_contract_that_users_games_are_held_to(game):
    assert len(trial(game, "casual").play(inspect_position)) == 2


@pytest.mark.parametrize(("game", "verb"), [("naval", "ask"), ("partial-turn", "fire"), ("dice-race", "roll")])
@pytest.mark.parametrize("bot", ["heuristic:blunder=0.3,", "search:budget=60,"])
def test_a_forbidden_verb_is_not_used_even_in_a_blunder(game, verb, bot):
    def uses(spec):
        roster = find_roster(game)
        rules = resolve(roster.game.rules, SHORT[game])
        played = Trial(spec, rules, [find_bot(roster, spec)] * 2, 2).play()
        return sum(action.split()[0] == verb for actions in played for action in actions)

    assert uses(f"{bot}forbid={verb}") == 0 < uses(bot.rstrip(","))


@pytest.mark.parametrize("game", ["naval", "partial-turn"])
def test_the_heuristic_beats_random(game):
    assert win_share(game, ["heuristic", "random"], 400) >= 0.96


def test_search_plays_a_game_that_lends_it_no_guide():
    assert win_share("dice-race", ["search", "random"], 400) > 0.72


@pytest.mark.bounds
@pytest.mark.parametrize(
    ("game", "rules"),
    [
        ("naval", {"limits.turns": 400, "squadron": {"summing": "mixed", "reach": "chain"}, **OPTIONAL_SHIPS}),
        ("partial-turn", {"map": "crossroads", "reinforcements": True, "limits.turns": 60}),
    ],
)
def test_search_plays_with_every_mechanic_in_the_game(game, rules):
    rows, _ = play(game, ["search:budget=40,blunder=0.05"], 4, rules)
    assert (rows["contact_turn"] > 0).any()
