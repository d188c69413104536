"""What a replay says of an action, and to whom."""

import random
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import ballast
from ballast.sim.engine.narration import Account, apply_and_tell
from ballast.sim.engine.starting import new_match
from ballast.sim.protocol import NOBODY
from tests.sim.naval import positions as naval
from tests.sim.partial_turn import positions as tanks

EXAMPLES = Path(__file__).parents[2] / "examples"
THREE_SIDES = "...... .2..3. ...... ...... .1.... ......"


def tell(table, *actions):
    """The last action's accounts: from above, then by side."""
    match = naval.play(table, *actions[:-1])._match
    action = table._offers()[actions[-1]]
    table._legal = None
    return apply_and_tell(match, action, [None, *range(match.rules.side_count())])


@pytest.mark.parametrize(
    ("south", "north", "rules", "actions", "said"),
    [
        ("cruiser c4", "guard c5 a8", {}, "ask c4 c5",
         "Side 1’s cruiser on c4 asks c5 and finds side 2’s guard. "
         "Side 1’s cruiser (power 18) sinks side 2’s guard (power 8)."),
        ("destroyer c4", "guard c5 d5", {}, "ask c4 c5, join d5",
         "Side 2’s guard on d5 joins the fight. "
         "Side 2’s squadron (guard ×2, power 16) sinks side 1’s destroyer (power 12)."),
        ("cruiser c4", "guard c5 d5", {"combat.losses": "ship"}, "ask c4 c5, join d5",
         "Side 1’s cruiser (power 18) beats side 2’s squadron (guard ×2, power 16) and sinks the guard on c5."),
        ("guard c4", "guard c5", {}, "ask c4 c5", "ties with side 2’s guard (power 8), and both sink."),
        ("guard c4", "guard c5", {"combat.tie": "none"}, "ask c4 c5", "(power 8), and nothing sinks."),
        ("guard c4 d4", "guard c5 d5", {"combat.losses": "ship"}, "ask c4 c5, join d5, join d4",
         "(guard ×2, power 16), and each loses its first ship."),
        ("guard c4", "guard c5", {"combat.tie": "defender_wins"}, "ask c4 c5",
         "Side 2’s guard (power 8) sinks side 1’s guard (power 8), as the tie rule says."),
        ("guard c4", "mine c5, guard a8", {}, "ask c4 c5", "asks c5 and finds side 2’s mine. Both are lost."),
        ("minesweeper c4", "mine c5, guard a8", {}, "ask c4 c5", "finds side 2’s mine. It sweeps the mine."),
        ("guard c4", "fort c5, guard a8", {}, "ask c4 c5", "Side 1’s guard on c4 asks c5 and finds side 2’s fort."),
        ("submarine c2", "cruiser c5", {}, "fire c2 c5", "fires a torpedo at c5, and sinks side 2’s cruiser."),
        ("submarine c2", "mine c5, guard a8", {}, "fire c2 c5", "at c5, but side 2’s mine survives."),
        ("nuclear_submarine c2, guard b4", "fort c6, guard c5 d5, mine b6", {}, "launch c2 c5",
         "The blast destroys side 2’s mine and guard ×2, and side 1’s guard."),
        ("nuclear_submarine c2", "guard a8", {}, "launch c2 c5", "missile at c5. The blast destroys nothing."),
        ("carrier c2", "cruiser c5", {}, "scout c2 c5", "sends a flight over c5, which sees side 2’s cruiser."),
        ("mine b2, minelayer c2", "guard a8", {}, "move b2 b3", "Side 1’s mine is towed from b2 to b3."),
        ("guard c3", "guard c5", {}, "move c3 c4, end", "Side 1 makes no attack."),
    ],
)  # fmt: skip
def test_a_naval_action_is_told_from_above(south, north, rules, actions, said):
    assert tell(naval.position(south, north, rules), *actions.split(", "))[0].text.endswith(said)


def test_a_side_is_told_of_a_naval_piece_only_what_the_rules_showed():
    south, north = "submarine c2, torpedo_boat h1, guard g1, cruiser e2", "mine c5, guard a8"
    assert [each.text for each in tell(naval.position(south, north), "move e2 e3")[1:]] == [
        "Side 1’s cruiser moves from e2 to e3.",
        "Side 1’s unknown ship moves from e2 to e3.",
    ]
    assert [each.text for each in tell(naval.position(south, north), "fire c2 c5")[1:]] == [
        "Side 1’s submarine on c2 fires a torpedo at c5, but side 2’s fort or mine survives.",
        "Side 1’s torpedo boat or submarine on c2 fires a torpedo at c5, but side 2’s mine survives.",
    ]
    assert tell(naval.empty_table(south, north), "place fort a1")[2].text == "Side 1 places a piece in secret."


def test_the_asker_is_not_named_until_the_defender_has_answered():
    table = naval.position("cruiser c4 d4, guard h1, submarine a2", "guard c5 d5")
    assert tell(table, "ask c4 c5")[2].text == "Side 1’s unknown ship on c4 asks c5 and finds side 2’s guard."
    assert tell(table, "done")[2].text == "Side 2 adds no more ships. The asker is side 1’s cruiser."


def test_declining_to_add_a_ship_looks_like_having_none():
    south = "cruiser c4, guard h1"
    alone = tell(naval.position(south, "guard c5 a8, cruiser d5"), "ask c4 c5")[1]
    table = naval.position(south, "guard c5 d5, cruiser a8")
    asked, done = tell(table, "ask c4 c5")[1], tell(table, "done")[1]
    assert not done.noticed
    assert (f"{asked.text} {done.text}", done.strikes) == (alone.text, alone.strikes)
    assert tell(naval.position("guard c3", "guard c5"), "move c3 c4", "end")[2] == Account("", (), False)


def test_a_turn_of_cards_is_told():
    table = tanks.position("a1 n: move3 right1", "c6 s: fire", pile="left2 left2")
    actions = "play move3", "forward a1", "back a2", "play right1", "turn a1"
    assert [tell(table, action)[2].text for action in actions] == [
        "Side 1 plays move3, worth 3 steps.",
        "Side 1’s unit advances from a1 to a2.",
        "Side 1’s unit reverses from a2 to a1.",
        "Side 1 leaves 1 point of its move3 card unused and plays right1, worth 1 quarter turn.",
        "Side 1’s unit on a1 turns right to face east.",
    ]
    assert [each.text for each in tell(table, "end")[1:]] == [
        "Side 1 ends its turn and draws left2 and left2.",
        "Side 1 ends its turn and draws 2 cards.",
    ]


def test_a_side_that_goes_out_is_struck_only_where_the_shot_landed():
    table = tanks.position("a1 n: fire", "a4 s: fire", "f6 s: fire", rows=THREE_SIDES, pile="move1 move1 move1")
    assert tell(table, "play fire", "fire a1")[3] == Account(
        "Side 1’s unit on a1 shoots side 2’s unit on a4. Side 2 has no unit left and is out: "
        "its flag becomes a wall. Side 1 draws 3 cards as a bonus.",
        (("a1", "a4"),),
    )
    table = tanks.position("b3 n: fire", "a4 s: fire", "f6 s: fire", rows=THREE_SIDES)
    assert tell(table, "play fire", "fire b3")[0] == Account(
        "Side 1’s unit on b3 shoots side 2’s flag on b5. "
        "Side 2 is out: its units leave the board and its flag becomes a wall.",
        (("b3", "b5"),),
    )


def as_known(state, side):
    """The state with all that a side cannot see wiped out."""
    known = np.zeros(1, state.dtype)[0]
    known["public"], known["private"][side] = state["public"], state["private"][side]
    return known


CROWDED = {"board": {"width": 9, "height": 10}, "squadron.summing": "mixed", "limits.turns": 150}
CROWDED |= {f"pieces.{kind}.count": 1 for kind in ("nuclear_submarine", "minelayer", "carrier")}
EXTRAS = {"deck.uturn": 2, "deck.shield": 2}


@pytest.mark.parametrize(
    ("game", "rules"),
    [("naval", CROWDED), ("partial-turn", {"map": tanks.drawn(THREE_SIDES), "reinforcements": True} | EXTRAS)],
)
def test_what_a_side_is_told_follows_from_what_it_can_see(game, rules):
    verbs, choice = set(), random.Random(1).choice
    for seed in range(8):
        match = ballast.new_game(game, rules, seed)._match
        while match.player != NOBODY:
            before, action, sides = match.snapshot(), choice(match.legal()), range(match.rules.side_count())
            verbs.add(match.verb(action))
            for side, told in zip(sides, apply_and_tell(match, action, sides), strict=True):
                known = as_known(before, side), action, as_known(match.state, side)
                assert told == match.game.narrate(*known, side, match.rules)
    assert len(verbs) == len(match.game.verbs)


def test_pig_tells_each_roll():
    table, said = ballast.new_game(EXAMPLES / "pig.py"), set()
    while table.player:
        side, had = table.player, table.view(1)["at_stake"]
        text, now = tell(table, "hold" if had >= 20 else "roll")[0].text, table.view(1)
        kind, expected = (
            ("hold", f"holds and banks {had}, for a score of {now['scores'][side - 1]}") if had >= 20
            else ("gain", f"rolls a {now['at_stake'] - had} and has {now['at_stake']} at stake") if now["at_stake"]
            else ("bust", f"rolls a 1 and loses {had or 'the turn'}")
        )  # fmt: skip
        assert text == f"Side {side} {expected}."
        said.add(kind)
    assert said == {"hold", "gain", "bust"}


def test_the_other_examples_tell_their_moves():
    discs = [f"drop {column}" for column in (1, 2, 1, 2, 1, 2, 1)]
    won = tell(ballast.new_game(EXAMPLES / "connect_four.py"), *discs)[0]
    assert won.text == "Side 1 drops a disc onto a4 and makes a line of 4."
    table, choice = ballast.new_game(EXAMPLES / "bughouse.py"), random.Random(1).choice
    for _ in range(150):
        before = {token.cell: token for token in table._match.scene(None).tokens}
        if (told := tell(table, choice(table.legal()))[0]).strikes:
            ((start, end),) = told.strikes
            assert f"{before[start].name} takes a {before[end].name} on {end}" in told.text
            return
    pytest.fail("nothing was taken")


class Heap(ballast.Position):
    def __init__(self, rules, first, random):
        self.player, self.sticks = first, [1, 2, 3]

    def legal(self):
        return ["take"]

    def play(self, action, random):
        self.sticks.pop()

    def view(self, side):
        return {}


HEAP = ballast.PlainGame(
    name="heap", title="Heap", rules=ballast.Rules, verbs=("take",), reasons={}, has_chance=False, start=Heap
)


def told_by(narrate):
    return apply_and_tell(new_match(replace(HEAP, narrate=narrate), ballast.Rules(), 1, 0), "take", [None, 0, 1])


def test_a_plain_game_narrates_from_both_positions_to_sides_numbered_from_one():
    told = told_by(lambda before, action, after, viewer, rules: f"{viewer}: {before.sticks} {action} {after.sticks}")
    assert [each.text for each in told] == [f"{viewer}: [1, 2, 3] take [1, 2]" for viewer in (None, 1, 2)]
    assert told_by(None) == [None] * 3


@pytest.mark.parametrize(
    ("given", "account"),
    [
        (None, None),
        ("", Account("", (), False)),
        (("Hit.", [["a1", "b2"]]), Account("Hit.", (("a1", "b2"),))),
        (("Hit.", [], False), Account("Hit.", (), False)),
    ],
)
def test_what_narrate_may_give(given, account):
    assert told_by(lambda *_: given)[0] == account


@pytest.mark.parametrize("given", [7, ("Hit.", ["a1", "b2"]), ("Hit.", "a1"), ["One.", "Two."]])
def test_anything_else_is_refused(given):
    with pytest.raises(ballast.InputError, match=r"cannot be narrated.*must give a sentence"):
        told_by(lambda *_: given)
