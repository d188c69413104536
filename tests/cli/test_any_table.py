"""What the terminal says of teams, points, factions and eight sides."""

import pytest

import ballast
from ballast.cli.browsing import print_games, print_replay
from ballast.cli.describing import print_metrics
from tests.reports.climb import CLIMB, climb

pytestmark = pytest.mark.filterwarnings("ignore:Plain Python")


def test_a_game_of_teams_is_listed_and_replayed_with_its_winners_factions_and_points(tmp_path, capsys):
    factions = ["goats", "snails"] * 4
    study = climb(factions=True, rules={"players": 8, "ropes": 2, "factions": factions}, games=16)
    games = ballast.run(study, out=tmp_path, jobs=1).games.collect().sort("id").to_dicts()
    game = next(each for each in games if each["winners"] == "1,3,5,7")
    points = [f"{game[f'side_{side}_points']:.0f}".replace("-", "−") for side in range(1, 9)]

    print_games(tmp_path, [f"id={game['id']}"], None, True, "5")
    listed = capsys.readouterr().out
    assert all(text in listed for text in ("1,3,5,7", " / ".join(factions), " / ".join(points)))

    print_replay(tmp_path, str(game["id"]), False, None, False)
    told = capsys.readouterr().out
    assert "Teams: sides 1, 3, 5 and 7 against sides 2, 4, 6 and 8." in told
    assert "and 7 (goats) win together after 24 turns" in told
    assert f"{points[7]} for side 8 (snails)." in told and "8C" in told


def test_a_lone_team_is_offered_its_win_rate_and_not_the_scores_that_repeat_it(tmp_path, capsys):
    (tmp_path / "climb.py").write_text(CLIMB)
    print_metrics(str(tmp_path / "climb.py"), [{"ropes": 1}])
    names = {line.split()[0] for line in capsys.readouterr().out.splitlines() if line}
    assert "win_rate" in names and not names & {"first_player_score", "side_1_score", "bot_2_score"}
