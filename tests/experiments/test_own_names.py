"""A game's counters and metrics may have the names of Ballast's own."""

import pytest

import ballast
from ballast.experiments.checking import check_file
from ballast.experiments.results.lookup import find_replay
from tests.studying import rows, run

pytestmark = pytest.mark.filterwarnings("ignore:Plain Python")

COLUMNS = ["turns", "id", "cell", "first", "block", "outcome", "trace", "side_1_bot", "side_2_place", "counter.turns"]
SUMS = ["wins", "draws", "games", "finished", "unfinished", "side_1_points", "bot_1_wins", "ending.over", "own"]
COUNTS = {name: 10 + number for number, name in enumerate(COLUMNS + SUMS)}
TAKEN = ["turns", "draw_rate", "first_player_score", "ending.over", "minutes", "turns_low", "draws", "reliance.go"]

GAME = '''
import ballast

COUNTS = {counts}

class Walk(ballast.Position):
    """The first player wins on the third turn."""

    def __init__(self, rules, first, random):
        self.player = first
        self.counts.update(COUNTS)

    def legal(self):
        return ["go"]

    def play(self, action, random):
        self.turns += 1
        if self.turns == 3:
            self.finish(self.player, "over")
        self.player = 3 - self.player

    def view(self, side):
        return dict()

GAME = ballast.PlainGame(
    name="walk", title="Walk", rules=ballast.Rules, verbs=("go",), reasons=dict(over="It is over."), has_chance=False,
    start=Walk, counts=ballast.layout(**dict.fromkeys(COUNTS, "int32")),
    metrics=lambda rules: [ballast.Metric(name, name, "A count.", of, per) for name, of, per in {metrics}],
)
'''


def written(folder, counts, metrics):
    (folder / "walk.py").write_text(GAME.format(counts=counts, metrics=metrics))
    return str(folder / "walk.py")


def values(results):
    return {name: figure["value"] for name, figure in results.summary["cells"][0]["metrics"].items()}


def test_counters_with_our_names_give_right_figures_and_leave_ours_alone(tmp_path):
    metrics = [(f"mean.{name}", (name,), ()) for name in COUNTS] + [("ratio", ("wins",), ("games",))]
    results = run(tmp_path / "run", game=written(tmp_path, COUNTS, metrics), games=8)
    cell, figures, table = results.summary["cells"][0], values(results), rows(results)
    assert {name: figures[f"mean.{name}"] for name in COUNTS} == COUNTS
    assert figures["ratio"] == pytest.approx(COUNTS["wins"] / COUNTS["games"])
    ours = {"turns": 3, "first_player_score": 1, "side_1_score": 0.5, "draw_rate": 0, "ending.over": 1}
    assert {name: figures[name] for name in ours} == ours
    assert (cell["games"], cell["wins"], cell["draws"], cell["unfinished"]) == (8, [4, 4], 0, 0)
    assert table["id"].to_list() == list(range(8)) and set(table["side_1_bot"]) == {"random"}
    stored = {name: table[f"counter.{name}" if name in COLUMNS else name].unique().item() for name in COUNTS}
    assert stored == COUNTS
    assert find_replay(ballast.load(results.folder), 5, lambda text: None).result["turns"] == table["turns"][5] == 3


def test_a_metric_may_use_our_sums_and_never_replaces_our_metrics(tmp_path):
    metrics = [(name, ("own",), ()) for name in TAKEN] + [("game.turns", ("own",), ("turns",))]
    game = written(tmp_path, {"own": 12}, [*metrics, ("length", ("turns",), ("games",))])
    results = run(tmp_path / "run", game=game, games=8)
    figures = values(results)
    assert [figures[name] for name in ("turns", "draw_rate", "first_player_score", "ending.over")] == [3, 0, 1, 1]
    assert [figures[name] for name in ("length", "game.turns", "game.game.turns")] == [3, 4, 12]
    assert {figures[f"game.{name}"] for name in TAKEN[1:]} == {12}
    assert results.cells["draws"].to_list() == [0]
    assert any("draw_rate goes by game.draw_rate" in line for line in check_file(game, None, [], 1))
