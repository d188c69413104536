"""Every kind of result, from a game of either kind, and the errors for those that cannot be."""

import numpy as np
import pytest

import ballast
from ballast.sim.engine.compiled import engine_for
from ballast.sim.engine.plain_loop import play_plainly
from ballast.sim.engine.starting import new_match
from ballast.sim.keys.overlay import resolve
from ballast.sim.seating import Seating, Seeds
from ballast.strategies.catalogue import find_bot, find_roster
from tests.studying import EXAMPLES, summary_of

GAME = """from typing import Annotated
import ballast

class OneRules(ballast.Rules):
    {keys}
    def side_count(self):
        return {sides}
    def teams(self):
        return {teams}

class One(ballast.Position):
    def __init__(self, rules, first, random):
        self.player, self.rules = first, rules
    def legal(self):
        return ["go 1", "go 2", "go 3"]
    def play(self, action, random):
        self.turns, pick = 1, int(action[-1])
        self.finish({ending})
    def view(self, side):
        return {{}}

GAME = ballast.PlainGame(
    name="one", title="One", rules=OneRules, verbs=("go",), reasons={{"end": "Over."}}, has_chance=False, start=One,
    scored_by="{scored_by}", {more}
)
"""
USUAL = {"keys": "", "sides": 3, "teams": "super().teams()", "ending": '1, "end"', "scored_by": "wins", "more": ""}
TWO_FACTIONS = 'factions: Annotated[tuple[str, ...], ballast.Factions("elves", "orcs")] = ()'


def study(**parts):
    return {"game": "one.py", "files": {"one.py": GAME.format(**USUAL | parts)}, "games": 90}


def table(tmp_path, rules=None, **parts):
    (tmp_path / "one.py").write_text(GAME.format(**USUAL | parts), encoding="utf-8")
    return ballast.new_game(str(tmp_path / "one.py"), rules)


@pytest.mark.parametrize(
    ("parts", "result", "scores"),
    [
        ({"ending": '[2], "end"'}, {"outcome": "win", "winner": 2}, [0, 1, 0]),
        ({"ending": 'None, "end"'}, {"outcome": "draw", "winner": None}, [1 / 3] * 3),
        ({"ending": '{3, 1}, "end"'}, {"outcome": "win", "winner": None, "winners": [1, 3]}, [0.5, 0, 0.5]),
        ({"ending": '[], "end"'}, {"outcome": "loss", "winner": None, "winners": []}, [0, 0, 0]),
        ({"teams": [[1, 3], [2]]}, {"outcome": "win", "winner": None, "winners": [1, 3]}, [1, 0, 1]),
        (
            {"teams": [[1, 3], [2]], "ending": '[1, 2, 3], "end"'},
            {"outcome": "win", "winner": None, "winners": [1, 2, 3]},
            [0.5] * 3,
        ),
        ({"sides": 1, "ending": 'None, "end"'}, {"outcome": "draw", "winner": None, "winners": []}, [0]),
        (
            {"ending": '1, "end", points={3: 0.5, 2: -9, 1: 12}'},
            {"outcome": "win", "winner": 1, "winners": [1], "points": [12, -9, 0.5]},
            [1, 0, 0],
        ),
    ],
)
def test_a_result_and_the_scores_that_come_of_it(tmp_path, parts, result, scores):
    game = table(tmp_path, **parts)
    game.play("go 1")
    assert game.result == result | {"reason": "end", "turns": 1}
    metrics = summary_of(**study(**parts))["cells"][0]["metrics"]
    assert [metrics[f"side_{side + 1}_score"]["value"] for side in range(len(scores))] == pytest.approx(scores)
    points = [metrics[name]["value"] for name in metrics if name.startswith("side") and name.endswith("points")]
    assert points == result.get("points", [])


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ({"sides": 9}, r"one.py, line 6: side_count\(\) gives 9, but a game can have 1 to 8 sides"),
        ({"sides": 0}, r"line 6: side_count\(\) gives 0"),
        ({"teams": [[1, 2], [2, 3]]}, r"one.py, line 8: teams\(\) names side 2 twice"),
        ({"teams": [[1, 1], [2]]}, r"line 8: teams\(\) names side 1 twice"),
        ({"teams": [[0, 1], [2]]}, r"line 8: teams\(\) names 0, which is no side: the sides are 1 to 3"),
        ({"teams": [[1], [2]]}, r"line 8: teams\(\) leaves out side 3"),
        ({"teams": [1, 2, 3]}, r"line 8: teams\(\) gives \[1, 2, 3\]. It must give lists of sides"),
        ({"teams": "self.tems"}, r"one.py, line 9: AttributeError"),
        ({"keys": TWO_FACTIONS}, r"one.py, line 5: there are 3 sides but only 2 factions"),
        ({"keys": TWO_FACTIONS.replace("elves", "Orcs")}, r"one.py, line 5: Factions names 'orcs' twice"),
        ({"scored_by": "chips"}, r"one.py, line 2\d: scored_by cannot be 'chips'"),
    ],
)
def test_a_table_that_cannot_be_seated_is_refused_before_play(tmp_path, parts, message):
    with pytest.raises(ballast.InputError, match=message):
        ballast.run(study(**parts), out=tmp_path / "run")
    assert not (tmp_path / "run").exists()


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ({"ending": '4, "end"'}, "the winner 4 is no side: the sides are 1 to 3"),
        ({"ending": '[1, 0], "end"'}, "the winner 0 is no side"),
        ({"ending": '"elves", "end"'}, "the winner 'elves' is no side"),
        ({"ending": '1, "fin"'}, "the game ended for the reason 'fin'"),
        ({"ending": '1, "end", points=[1, float("nan"), 2]'}, "side 2’s points are nan, but points must be finite"),
        ({"ending": '1, "end", points=[1, 2, -1e999]'}, "side 3’s points are -inf"),
        ({"ending": '1, "end", points=[10**400, 2, 1]'}, "side 1’s points are an enormous number"),
        ({"ending": '1, "end", points=["1", 2, 3]'}, "side 1’s points are '1'"),
        (
            {"ending": '1, "end", points=[1, 2]'},
            r"the points are \[1, 2\], but each of the sides 1 to 3 needs a number",
        ),
        ({"scored_by": "points"}, "the game is scored by points, so finish.. needs them"),
    ],
)
def test_a_result_that_cannot_be_is_laid_at_its_line(parts, message):
    with pytest.raises(ballast.PlayError, match=f"one.py, line 18: {message}"):
        summary_of(**study(**parts))


def test_factions_are_set_by_name_or_dealt_from_the_seed(tmp_path):
    parts = {"keys": TWO_FACTIONS, "sides": 2}
    assert table(tmp_path, {"factions": " [Orcs; 'ELVES'] "}, **parts).rules["factions"] == ["orcs", "elves"]
    assert sorted(table(tmp_path, **parts).rules["factions"]) == ["elves", "orcs"]
    for given, message in (("[orks,elves]", "Did you mean 'orcs'"), (["orcs"], "names 1 for 2 sides")):
        with pytest.raises(ballast.InputError, match=message):
            table(tmp_path, {"factions": given}, **parts)
    keys = study(ending='1 + self.rules.factions.index("orcs"), "end"', **parts)
    cells = summary_of(vary={"factions": "[orcs,elves],[elves,orcs],[]"}, **keys)["cells"]
    assert [cell["metrics"]["faction.orcs.score"]["value"] for cell in cells] == [1, 1, 1]
    assert [cell["metrics"]["side_1_score"]["value"] for cell in cells] == [1, 0, 0.5]


def test_a_games_own_names_stay_its_own_where_ballast_can_do_without():
    more = (
        'counts=ballast.layout(winners="i4", side_1_points="i4"), metrics=lambda rules: '
        '[ballast.Metric(name, name, "", ("games",)) for name in ("win_rate", "loss_rate", "side_1_points")]'
    )
    metrics = summary_of(**study(more=more, ending='1, "end", points=[5, 6, 7]'))["cells"][0]["metrics"]
    assert [metrics[name]["value"] for name in ("win_rate", "loss_rate", "side_1_points")] == [1, 1, 1]


@pytest.mark.parametrize(
    ("parts", "best"),
    [
        ({"ending": '1 if pick == 1 else 2, "end", points=[[1, 9, 5][pick - 1], 0, 0]', "scored_by": "points"}, 2),
        ({"ending": '[[2], [1, 2], [3]][pick - 1], "end"', "teams": [[1, 3], [2]]}, 3),
        ({"ending": '[None, [], [2]][pick - 1], "end"', "teams": [[1, 2, 3]]}, 3),
        ({"ending": '[[1, 2, 3], [], [1, 2]][pick - 1], "end"'}, 3),
    ],
)
def test_search_plays_for_what_its_team_is_scored_by(tmp_path, parts, best):
    game = table(tmp_path, **parts)
    assert {game.bot("search", 1, seed).choose() for seed in range(5)} == {f"go {best}"}


@pytest.mark.parametrize(
    ("game", "rules"),
    [("for-points", {"push": 30}), ("raffle", {"push": 900, "players": 1, "doom": 300})],
)
def test_the_compiled_search_does_too(game, rules):
    assert {ballast.new_game(game, rules).bot("search:budget=40000", 1, seed).choose() for seed in range(5)} == {"push"}


@pytest.mark.bounds
@pytest.mark.parametrize("rules", [{"players": 6, "ties": 40, "doom": 90}, {"players": 4, "partners": "across"}])
def test_the_compiled_loop_and_the_plain_one_give_the_same_rows(rules):
    roster = find_roster("factions")
    rules = resolve(roster.game.rules, rules | {"orcs": 200, "push": 50})
    seating = Seating.of(roster.game, rules, len(rules.teams()))
    players = [find_bot(roster, "random").player(rules, range(rules.players))] * seating.places
    fixtures = seating.fixtures(Seeds(2), range(20))
    compiled = engine_for(roster.game).play(roster.game.pack(rules), players, fixtures).rows
    assert (compiled == play_plainly(roster.game, rules, players, fixtures).rows).all()
    assert len(set(compiled["winners"])) > 3 and np.count_nonzero(compiled["points"]) == len(fixtures) * rules.players


PENNIES = """
from typing import Annotated
import numpy as np
import ballast
from ballast import Outcome, ask, finish, kernel

class PennyRules(ballast.Rules):
    slip: Annotated[int, ballast.Whole(0, 2)] = 0

@kernel
def start(state, rules, chance):
    ask(state.public.status, 1)
    ask(state.public.status, 0)

@kernel
def legal(state, rules, actions):
    actions[0], actions[1] = 0, 1
    return 2

@kernel
def resolve(state, rules, actions, chance, tally):
    state.public.status.turns += 2
    finish(state.public.status, Outcome.WIN, 2 if rules.slip == 1 else int(actions[0] == actions[1]), 0)

@kernel
def points(state, rules, side):
    return np.inf if rules.slip == 2 else 1.0

GAME = ballast.Game(
    name="pennies", title="Pennies", rules=PennyRules, verbs=("show",), reasons={"shown": "Both have shown."},
    has_chance=False, state=ballast.state_layout(ballast.layout(status=ballast.STATUS)), max_actions=2, start=start,
    legal=legal, resolve=resolve, points=points, spell=lambda action, rules: ("show heads", "show tails")[action],
)
"""
PLAIN_PENNIES = """
import ballast

class Pennies(ballast.Simultaneous):
    def __init__(self, rules, first, random):
        pass
    def legal(self, side):
        return ["show heads", "show tails"]
    def play(self, actions, random):
        self.turns += 2
        self.finish(2 if actions[1] == actions[2] else 1, "shown")
    def view(self, side):
        return {}

GAME = ballast.PlainGame(
    name="pennies", title="Pennies", rules=ballast.Rules, verbs=("show",), reasons={"shown": "Both have shown."},
    has_chance=False, start=Pennies,
)
"""


@pytest.mark.parametrize("text", [PENNIES, PLAIN_PENNIES], ids=["compiled", "plain"])
def test_a_sealed_choice_changes_nothing_that_the_next_side_sees_or_does(tmp_path, text):
    (tmp_path / "pennies.py").write_text(text, encoding="utf-8")
    seen = []
    for shown in ("show heads", "show tails"):
        game = ballast.new_game(str(tmp_path / "pennies.py"))
        game.play(shown)
        seen.append((game.view(2), [game.bot("search:budget=40", 2, seed).choose() for seed in range(12)]))
        game.play("show tails")
        assert game.result["winner"] == (2 if shown == "show tails" else 1)
    assert seen[0] == seen[1] and len(set(seen[0][1])) == 2


@pytest.mark.parametrize(
    ("slip", "message"),
    [(1, "line 23: ValueError: finish.. was given a winner that is no side"), (2, "line 26: side 1’s points are inf")],
)
def test_a_compiled_result_that_cannot_be_is_laid_at_its_line(slip, message):
    with pytest.raises(ballast.PlayError, match=f"pennies.py, {message}"):
        summary_of(game="pennies.py", files={"pennies.py": PENNIES}, rules={"slip": slip}, games=8)


def test_a_game_that_draws_nothing_shows_every_hand_from_above():
    game = find_roster(str(EXAMPLES / "kuhn_poker.py")).game
    match = new_match(game, game.rules(), 1, 0)
    above = match.scene(None).notes
    for side in range(2):
        assert f"side {side + 1}, card: {match.view(side)['card']}" in above
