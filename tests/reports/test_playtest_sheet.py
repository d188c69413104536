"""A printed playtest sheet, filled in as its hints ask and typed up as it stands, is read by `ballast playtests`."""

import csv
import re
from pathlib import Path

import pytest

from ballast.reports.rulebook.playtest_sheet import playtest_sheet
from ballast.sim.wording.voice import LANGUAGES
from tests.experiments.test_logs import HARBOUR, LIFEBOAT, TEAMS, log_of, told
from tests.play.test_rulebook import rules_for

pytestmark = pytest.mark.parametrize("language", LANGUAGES)


class Form:
    def __init__(self, folder, language, game, rules=None):
        self.folder, self.game, self.rules = folder, game, rules or {}
        self.sheet = playtest_sheet(*rules_for(game, self.rules), language)
        self.headings = [column.heading for column in self.sheet.columns]

    def offered(self, column):
        """The words that a column's hint puts in quotes."""
        hint = next(each for each in self.sheet.hints if each.startswith(f"{self.headings[column].split()[0]}"))
        return re.findall("[“«](.+?)[”»]", hint)

    def read(self, *rows):
        with (self.folder / "log.csv").open("w", encoding="utf-8", newline="") as file:
            above = [[line] for line in (self.sheet.title, *self.sheet.hints)]
            csv.writer(file, delimiter=";").writerows([*above, self.headings, *rows])
        log = log_of(self.folder, "log.csv", game=self.game, rules=self.rules)
        assert not log.unread
        assert [each.partition("over: ")[2] for each in log.remarks if "passed over" in each] == [
            f"'{self.headings[-1]}'."
        ]
        return log


@pytest.mark.parametrize(
    ("game", "rules", "reasons"),
    [
        ("naval", {}, "fort fleet blocked"),
        ("naval", {"house": {"strait_turns": 9, "quiet_turns": 50}}, "fort fleet strait verdict blocked"),
        ("partial-turn", {"map": "crossroads"}, "flag units"),
        ("partial-turn", {"house": {"hill": 9, "passes": 2}, "reinforcements": True}, "flag hill deck"),
    ],
)
def test_each_ending_of_a_bundled_game(tmp_path, language, game, rules, reasons):
    form = Form(tmp_path, language, game, rules)
    log = form.read(*([1, 2, ending, 31, 12, "v1", "…"] for ending in form.offered(2)))
    assert told(log, "reason") == [*reasons.split(), "resigned"]
    assert set(told(log, "first", "winners", "turns", "minutes", "version")) == {(1, (2,), 31, 12, "v1")}


@pytest.mark.parametrize(("game", "outcomes"), [("naval", ["draw", "unfinished"]), ("partial-turn", ["unfinished"])])
def test_games_that_nobody_won_and_a_starter_that_the_rules_fix(tmp_path, language, game, outcomes):
    form = Form(tmp_path, language, game, {"first": 2})
    log = form.read(*([word, "", "", 20] for word in form.offered(0)))
    assert told(log, "first", "outcome", "minutes") == [(2, outcome, 20) for outcome in outcomes]


def test_points_factions_and_a_shared_win(tmp_path, language):
    form = Form(tmp_path, language, HARBOUR, {"players": 5})
    factions, (draw, unfinished, shared) = form.offered(9), form.offered(1)
    log = form.read(*([4, winner, 40, 25, 7, 7, 5, 4, -1, *factions] for winner in (shared, 2, draw, unfinished)))
    assert told(log, "outcome", "winners") == [("win", (1, 2)), ("win", (2,)), ("draw", ()), ("unfinished", ())]
    assert told(log, "first", "points", "factions")[0] == (4, (7, 7, 5, 4, -1), tuple(factions))


def test_teams(tmp_path, language):
    form = Form(tmp_path, language, TEAMS)
    log = form.read(
        *([1, team, ending, 80, 6] for team, ending in zip(form.offered(1)[:2], form.offered(2), strict=False))
    )
    assert told(log, "winners", "reason") == [((1, 3), "mate"), ((2, 4), "time")]


@pytest.mark.parametrize("sailors", [1, 3])
def test_a_game_that_all_win_or_lose_together(tmp_path, language, sailors):
    form = Form(tmp_path, language, LIFEBOAT, {"sailors": sailors})
    log = form.read(*([word, "", 14, 9, 5] for word in form.offered(0)))
    assert told(log, "outcome") == ["win", "loss", "unfinished"]
    assert told(log, "turns", "minutes", "points")[0] == (14, 9, (5,) * sailors)


def test_units_and_other_spellings_that_players_add(tmp_path, language):
    log = Form(tmp_path, language, "naval").read(
        ["Сторона 1", "сторона 2", "ФОРТ", "31 ход", "25 минут"], [2, "Недоиграли", "", "42 хода", "1 час 5 мин"]
    )
    assert told(log, "first", "outcome", "reason", "turns", "minutes") == [
        (1, "win", "fort", 31, 25),
        (2, "unfinished", None, 42, 65),
    ]


def test_a_slip_in_a_russian_ending_is_answered_in_its_words(tmp_path, language):
    headings = ",".join(Form(tmp_path, language, "naval").headings)
    (tmp_path / "log.csv").write_text(f"{headings}\n1,2,пралив,31\n", encoding="utf-8")
    assert "Did you mean 'пролив'?" in log_of(tmp_path, "log.csv").unread[0].reason


def test_a_winner_that_is_also_the_name_of_an_ending(tmp_path, language):
    source = Path(TEAMS).read_text(encoding="utf-8")
    (tmp_path / "drawn.py").write_text(source.replace('"mate"', '"draw"'), encoding="utf-8")
    form = Form(tmp_path, language, str(tmp_path / "drawn.py"))
    assert told(form.read([1, "draw", "draw", 80, 6]), "outcome", "reason") == [("draw", "draw")]
