"""Targets on bans, and the tuning of many cards at once."""

import pytest

import ballast
from ballast.cli.describing import print_metrics
from ballast.experiments.findings.measure.probes import Probes
from ballast.experiments.results.carrying_out import plan
from ballast.experiments.running.runner import Watcher
from ballast.experiments.studies.reading import read_study
from ballast.reports.page import write_report
from tests.experiments.stalls import FAIR, stalls
from tests.experiments.test_tuning import chosen
from tests.studying import finding, findings, played, rows, run, summary_of

pytestmark = pytest.mark.filterwarnings("ignore:Plain Python plays")
PLANTED = {"St. John's Mill": (2, 6), "Мельница": (3, 4)}
EVERY = {"targets": {"ban.*": "..5%"}, "vary": {"cards.*.cost": "1..9"}, "games": 600}


def planned(**keys):
    return plan(read_study(keys))


def test_the_planted_cards_get_the_least_cost_that_mends_them_and_no_other_changes(tmp_path):
    summary = summary_of(**stalls(tmp_path, PLANTED) | EVERY | {"targets": {"ban.*": "..9%"}, "games": None})
    assert chosen(summary) == {"cards.st_john's_mill.cost": 6, "cards.мельница.cost": 4}
    assert summary["targets_met"] and summary["tuning"]["trials"] <= 8
    assert {each["subject"] for each in findings(summary, "target")} == {f"ban.{name}" for name in PLANTED}
    assert finding(summary, "bans")["text"] == "The other 6 bans are in range, with no change of their own."


def test_it_repeats_from_its_seed_resumes_and_is_reported(tmp_path, monkeypatch):
    def stop_midway(_, tried, most):
        if tried == 1:
            raise KeyboardInterrupt

    targets = dict.fromkeys(["ban.barn", "ban.inn", "ban.dock", "ban.well"], "..9%")
    keys = stalls(tmp_path, {"Barn": (4, 5)}) | EVERY | {"targets": targets, "games": 250}
    whole = run(tmp_path / "whole", **keys)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Watcher, "search", stop_midway)
        run(tmp_path / "broken", **keys)
    assert ballast.load(tmp_path / "broken").summary["partial"]
    resumed = run(tmp_path / "broken", **keys)
    assert resumed.summary["tuning"] == whole.summary["tuning"] and rows(resumed).equals(rows(whole))
    assert chosen(resumed.summary) == {"cards.barn.cost": 5}
    page = write_report(resumed.folder).read_text(encoding="utf-8")
    assert "4 of 4 bans are shown to be in range, against 3 before" in page and "Every ban" in page


@pytest.mark.parametrize(
    ("vary", "changes"),
    [
        ({"cards.inn.points": "0..9"}, {"cards.inn.points": 3}),
        ({"cards.inn.upkeep": "-3..9"}, {"cards.inn.upkeep": 2}),
        ({"cards.inn.points": "4..5", "cards.inn.cost": "3..4"}, {"cards.inn.cost": 4, "cards.inn.points": 4}),
        ({"cards.inn.cost": "3,13,14"}, {"cards.inn.cost": 14}),
    ],
    ids=["less is weaker", "more is weaker", "a second number", "past an illegal value"],
)
def test_the_way_to_turn_a_number_is_found_from_play(tmp_path, vary, changes):
    summary = summary_of(**stalls(tmp_path, {"Inn": (3, 5)}), vary=vary, targets={"ban.inn": "..5%"}, games=600)
    assert chosen(summary) == changes and summary["targets_met"]


def test_a_change_that_another_made_needless_is_undone(tmp_path):
    """The barn is a point too good only while the inn is cheap."""
    more = """
import dataclasses

def start(rules, first, random):
    extra = rules.cards[0].cost < 5
    cards = [dataclasses.replace(card, points=card.points + extra * (card.name == "Barn")) for card in rules.cards]
    return Stalls(rules.model_copy(update={"cards": cards}), first, random)

GAME = dataclasses.replace(GAME, start=start)
"""
    keys = stalls(tmp_path, {"Inn": (4, 5)}, more) | EVERY
    kind, _ = played(**keys | {"targets": dict.fromkeys(["ban.inn", "ban.barn"], "..5%")})
    assert any(each.cell.changes.get("cards.barn.cost") == 6 for each in kind.cells.entries)
    assert [[change.key for change in each.changes] for each in kind.finalists] == [[], ["cards.inn.cost"]]


def test_a_band_raises_a_card_that_is_too_weak(tmp_path):
    keys = stalls(tmp_path, {"Inn": (5, 3)}) | EVERY | {"targets": {"ban.inn": "10%..40%"}}
    assert chosen(summary_of(**keys)) == {"cards.inn.cost": 2}


def test_a_card_that_no_value_mends_is_named_and_left_as_it_was(tmp_path):
    keys = stalls(tmp_path, {"Inn": (3, 30)}) | EVERY | {"vary": {"cards.*.cost": "3..5"}}
    summary = summary_of(**keys)
    assert not summary["targets_met"] and chosen(summary) == {}
    assert finding(summary, "target")["verdict"] == "missed"
    assert "No value was found that brings Inn into range." in finding(summary, "bans")["text"]


def test_a_named_card_overrides_the_wildcard_however_it_is_spelled(tmp_path):
    targets = {"BAN.st_john's_mill": "..9%", "ban.*": "..5%", "ban.МЕЛЬНИЦА": "1%..7%"}
    kind = planned(**stalls(tmp_path) | EVERY | {"targets": targets})
    ends = {each.metric: each.ends for each in kind.targets}
    named = {"ban.St. John's Mill": (None, 0.09), "ban.Мельница": (0.01, 0.07)}
    assert len(kind.targets) == len(FAIR) and ends == {f"ban.{name}": (None, 0.05) for name in FAIR} | named


def test_one_ban_among_many_cards_builds_one_probe_and_all_have_room(tmp_path, monkeypatch):
    keys, built, ban = stalls(tmp_path, {f"Ware {n}": (1, 1) for n in range(40)}) | EVERY, set(), Probes.ban
    kind = planned(**keys)
    assert kind.schema().stride >= len(kind.cells.entries) * (kind.trials + 3) and len(kind.cells.entries) == 49
    monkeypatch.setattr(Probes, "ban", lambda self, cards: built.add(cards[0].name) or ban(self, cards))
    planned(**keys | {"targets": {"ban.ware 7": "..5%"}})
    assert built == {"Ware 7"}


def test_a_games_own_metric_keeps_its_name(tmp_path):
    own = """
import dataclasses
GAME = dataclasses.replace(GAME, metrics=lambda rules: [ballast.Metric("ban.Inn", "own", "Turns.", ("turns",))])
"""
    keys = stalls(tmp_path, more=own) | {"vary": {"offer": "3,4"}, "games": 50}
    assert finding(summary_of(**keys, targets={"ban.inn": "1..3"}), "target", subject="ban.Inn")["value"] == 2
    with pytest.raises(ballast.InputError, match=r"a metric of its own called ban\.Inn"):
        planned(**keys, targets={"ban.*": "..5%"})


def test_a_distinct_action_is_banned_as_its_verb_would_be_forbidden():
    keys = {"kind": "tune", "vary": {"goal": "11,12"}, "second_opinion": None, "games": 200}
    summary = summary_of(**keys, targets={"ban.ROLL": "-1..1", "reliance.roll": "-1..1"})
    ban, reliance = (finding(summary, "target", subject=name)["value"] for name in ("ban.roll", "reliance.roll"))
    assert ban == reliance != 0


def test_a_piece_is_taken_from_a_side_that_has_it_and_held_against_the_uneven_game():
    rules = {"sides.1.pieces.battleship.count": 0, "sides.2.pieces.battleship.count": 12, "house.quiet_turns": 60}
    keys = {"game": "naval", "kind": "tune", "rules": rules, "vary": {"pieces.guard.power": [8]}, "bots": ["random"]}
    summary = summary_of(**keys, targets={"ban.Battleship": "-1..1"}, games=200, effort=0)
    usual, without = (cell for cell in summary["cells"] if cell["role"].startswith("main"))
    assert without["params"] == {"sides.2.pieces.battleship.count": 0}
    loss = usual["metrics"]["side_2_score"]["value"] - without["metrics"]["side_2_score"]["value"]
    assert finding(summary, "target", subject="ban.battleship")["value"] == pytest.approx(loss, abs=1e-4) and loss > 0.1


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"targets": {"ban.Barm": "..5%"}}, "Unknown card 'Barm'. Did you mean 'Barn'"),
        ({"targets": {"ban.St. John's Mill": "..5%", "ban.st_john's_mill": "..6%"}}, "given twice"),
        ({"targets": {"ban.*": "..5"}}, "it is a share"),
        ({"vary": {"cards.*.cost": "1..9", "offer": "3,4"}}, "offer is not a number of one card"),
    ],
)
def test_what_cannot_be_tuned_is_refused(tmp_path, keys, cause):
    with pytest.raises(ballast.InputError, match=cause):
        planned(**stalls(tmp_path) | EVERY | keys)


def test_the_list_of_metrics_names_a_few_bans(tmp_path, capsys):
    print_metrics(stalls(tmp_path)["game"], [])
    said = " ".join(capsys.readouterr().out.split())
    assert "ban.NAME, for any card (Inn, St. John's Mill, Мельница and 5 more)" in said
