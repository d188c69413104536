"""Random numbers, fixtures and the two match loops."""

from collections import Counter

import numpy as np
import pytest

import ballast
from ballast.sim.engine.compiled import engine_for
from ballast.sim.engine.plain_loop import play_plainly
from ballast.sim.keys.overlay import resolve
from ballast.sim.seating import Seeds
from ballast.sim.streams import below, new_stream, next_bits
from ballast.strategies.catalogue import find_bot, find_roster
from tests.playing import make_fixtures


def test_the_generator_gives_splitmix64s_known_answers():
    stream = new_stream(1234567)
    assert [next_bits(stream) for _ in range(3)] == [6457827717110365317, 3203168211198807973, 9817491932198370423]


def test_whole_numbers_are_drawn_evenly():
    stream = new_stream(1)
    counts = Counter(below(stream, 6) for _ in range(6000))
    assert sorted(counts) == list(range(6)) and all(880 < count < 1120 for count in counts.values())


@pytest.mark.parametrize("sides", [2, 3, 4])
def test_a_block_seats_everyone_everywhere_with_every_starter(sides):
    fixtures = make_fixtures(Seeds(1), range(6), sides)
    for block in fixtures.reshape(6, -1):
        assert len(set(block["chance"])) == 1
        for place in range(sides):
            assert len({(list(game["places"][:sides]).index(place), game["first"]) for game in block}) == sides**2
    seatings = [list(game["places"][:sides]) for game in fixtures]
    followers = Counter(seating[(seating.index(0) + 1) % sides] for seating in seatings)
    assert len(followers) == sides - 1 and len(set(followers.values())) == 1
    assert len(set(fixtures["bot_seeds"][:, :sides].ravel())) == len(fixtures) * sides


def test_a_block_depends_only_on_the_seed_and_its_number():
    assert (make_fixtures(Seeds(1), range(9), 2)[20:24] == make_fixtures(Seeds(1), range(5, 6), 2)).all()
    chances = [make_fixtures(seeds, range(50), 2)["chance"] for seeds in (Seeds(1), Seeds(2), Seeds(1, deals=1))]
    assert len(set(np.concatenate(chances))) == 150


@pytest.mark.parametrize(
    ("name", "given"),
    [("dice-race", {"players": 3}), ("naval", {"limits.turns": 300}), ("partial-turn", {"limits.turns": 60})],
)
def test_the_plain_loop_gives_the_compiled_loops_rows(name, given):
    roster = find_roster(name)
    game, rules = roster.game, resolve(roster.game.rules, given)
    sides = rules.side_count()
    players = [find_bot(roster, spec).player(rules, range(sides)) for spec in ["casual", *["random"] * (sides - 1)]]
    fixtures = make_fixtures(Seeds(3), range(2), sides)
    compiled, plain = (
        engine_for(game).play(game.pack(rules), players, fixtures),
        play_plainly(game, rules, players, fixtures),
    )
    assert (compiled.rows == plain.rows).all() and (compiled.heat == plain.heat).all()


@pytest.mark.parametrize("spec", ["random", "random:blunder=0.4", "random:forbid=step"])
def test_the_loop_plays_for_random_as_its_kernel_would(spec):
    roster = find_roster("dice-race")
    game, rules, fixtures = roster.game, roster.game.rules(), make_fixtures(Seeds(3), range(5), 2)
    players = [find_bot(roster, each).player(rules, range(2)) for each in (spec, "casual")]
    assert [each.is_random for each in players] == [True, False]
    compiled = engine_for(game).play(game.pack(rules), players, fixtures)
    assert (compiled.rows == play_plainly(game, rules, players, fixtures).rows).all()


def test_a_table_refuses_what_is_not_legal_and_changes_nothing():
    table = ballast.new_game("dice-race", {"first": 2}, seed=4, first=1)
    before = table.view(1), table.legal()
    for action in ("jump", "", None, 3):
        with pytest.raises(ValueError, match="not legal for side 2"):
            table.play(action)
    assert (table.view(1), table.legal()) == before
    with pytest.raises(ValueError, match="side 2 is to play"):
        table.bot("random", side=1).choose()
    assert ballast.new_game("dice-race", table.rules).rules == table.rules


def test_every_public_name_exists():
    assert {"run", "load", "new_game"} <= set(ballast.__all__)
    assert all(getattr(ballast, name) is not None for name in ballast.__all__)
