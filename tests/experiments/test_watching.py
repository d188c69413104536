"""Which games a report shows."""

import pytest

import ballast
from ballast.cli.browsing import print_replay
from ballast.experiments.results import watching
from tests.reports.studies import read

NEVER = "A game that never ended: "


def replays_of(folder, **study):
    ballast.run({"game": "dice-race", "games": 40} | study, out=folder, jobs=1, report=True)
    return {each["title"]: each for each in read(folder, "evidence.json")["replays"]}, read(folder, "summary.json")


@pytest.mark.parametrize(
    "study",
    [
        {"kind": "tournament", "bots": ["heuristic", "walker", "random", "casual", "novice"]},
        {"kind": "audit", "only": ["dominance", "completion"]},
        {"second_opinion": "walker"},
    ],
    ids=["tournament", "audit", "second-opinion"],
)
def test_each_line_up_with_unfinished_games_gets_one_replay(tmp_path, study):
    replays, summary = replays_of(tmp_path, rules={"limits.turns": 9}, **study)
    stalled = {frozenset(cell["bots"]) for cell in summary["cells"] if cell["unfinished"]}
    shown = {title.removeprefix(NEVER): each["film"] for title, each in replays.items() if title.startswith(NEVER)}
    assert len(shown) == len(stalled) and any("walker" in title for title in shown)
    assert {frozenset(game["bots"]) for game in shown.values()} == stalled
    for title, game in shown.items():
        assert set(title.split(" against ")) - {"itself"} == set(game["bots"])
        assert game["result"]["outcome"] == "unfinished" and not game["cut"]


def test_a_game_that_does_not_fit_keeps_its_opening(tmp_path, monkeypatch):
    monkeypatch.setattr(watching, "SHOWN_TURNS", 10)
    monkeypatch.setattr(watching, "OPENING_TURNS", 4)
    replays, _ = replays_of(tmp_path, bots=["walker"], rules={"limits.turns": 20})
    game = replays[f"{NEVER}walker against itself"]["film"]
    assert (game["cut"], game["frames"][-1]["turn"], game["result"]["turns"]) == (True, 4, 20)
    assert "is cut after 4 of the game’s 20 turns" in (tmp_path / "report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("turns", "title"),
    [("11..18", "A game with the recommended rules"), ("90..99", "A game with the nearest rules found")],
)
def test_a_tunings_answer_gets_a_replay(tmp_path, turns, title):
    replays, summary = replays_of(tmp_path, kind="tune", vary={"goal": [12, 26]}, targets={"turns": turns}, games=800)
    tuning = summary["tuning"]
    assert replays[title]["cell"] == tuning["finalists"][tuning["recommended"]]["cell"]
    assert len(replays[title]["film"]["board"]["rows"][0]) == 27


def test_the_terminal_tells_each_action_beside_its_notation(tmp_path, capsys):
    ballast.run({"game": "partial-turn", "bots": ["random"], "games": 4, "rules": {"limits.turns": 4}}, out=tmp_path)
    capsys.readouterr()
    print_replay(tmp_path, "0", False, None, False)
    ends = [line for line in capsys.readouterr().out.splitlines() if line.endswith("[end]")]
    assert [line[:12] for line in ends] == [f"   {turn}  Side {2 - turn % 2}" for turn in (1, 2, 3, 4)]
    assert all("ends its turn and draws" in line for line in ends)
