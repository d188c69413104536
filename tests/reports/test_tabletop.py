"""Cards, dice and counters in the replay viewer, in Chromium."""

from pathlib import Path

import pytest

import ballast
from ballast.experiments.results.replays import Replay
from ballast.reports.inputs.evidence import Playback
from ballast.reports.inputs.reading import shaped
from ballast.reports.sections.replays import _first_half
from ballast.reports.viewer import write_viewer
from ballast.sim.errors import InputError
from ballast.strategies.catalogue import origin_of
from tests.reports.studies import overhang
from tests.sim.kit import bazaar


def played_through(path):
    """The playback of a game, and its last position."""
    table, actions = ballast.new_game(str(path), seed=3, first=1), []
    while table.player:
        actions.append(table.legal()[0])
        table.play(actions[-1])
    replay = Replay(origin_of(str(path)), table._match.rules, 3, 0, ("a", "b", "c"), tuple(actions), table.result)
    return replay.playback(), table._match.position


@pytest.fixture(scope="module")
def game():
    return played_through(bazaar.__file__)


def test_each_view_has_faces_for_what_it_sees_and_backs_for_the_rest(game, visit, tmp_path):
    playback, last = game
    write_viewer(tmp_path / "game.html", playback, "Game")
    page = visit(tmp_path / "game.html", 390)
    page.keyboard.press("End")
    area = page.locator(".area.side-2")
    hand, stall = (area.locator(".pile", has_text=name) for name in ("hand", "stall"))
    assert hand.locator("bdi").all_inner_texts() == sorted(card.name for card in last.hand[2])
    assert stall.locator(".cost").all_inner_texts() == [str(card.cost) for card in sorted(last.stall[2])]
    assert [die.get_attribute("aria-label") for die in area.locator(".die").all()] == sorted(map(str, last.cup[2]))
    assert area.locator(".tally").all_inner_texts() == [f"points {last.points[2]}", f"purse {last.purse[2]}"]
    assert "<b>Inn</b>" in page.locator("bdi").all_inner_texts() and overhang(page) == 0

    page.get_by_role("button", name="As side 1").click()
    assert (hand.locator(".face").count(), hand.locator(".back").count()) == (0, len(last.hand[2]))
    assert (stall.locator(".face").count(), area.locator(".die.covered").count()) == (3, 2)
    assert area.locator(".tally").all_inner_texts() == [f"points {last.points[2]}", "purse ?"]
    assert page.locator(".now").inner_text() == f"Side 3: {playback['frames'][-1]['action']}"


def test_a_card_that_is_laid_face_down_is_not_named_to_rivals(visit, tmp_path):
    text = Path(bazaar.__file__).read_text(encoding="utf-8")
    text = text.replace("stall = Pile(each=True)", 'stall = Pile(each=True, seen_by="owner", back="ware")')
    (tmp_path / "covered.py").write_text(text, encoding="utf-8")
    write_viewer(tmp_path / "game.html", played_through(tmp_path / "covered.py")[0], "Game")
    page = visit(tmp_path / "game.html")
    page.keyboard.press("End")
    page.get_by_role("button", name="As side 3").click()
    assert page.locator(".now").inner_text().startswith("Side 3: keep ")
    page.get_by_role("button", name="As side 1").click()
    assert page.locator(".now").inner_text() == "Side 3: (unseen)"


def test_a_replay_holds_each_face_once_and_only_what_its_frames_need(game):
    playback = game[0]
    assert [face[0] for face in playback["faces"]].count("Well") == 1
    half = _first_half(shaped(playback, Playback, ""))
    assert 0 < len(half.groups) < len(playback["groups"])
    with pytest.raises(InputError, match="does not hold"):
        shaped(playback | {"faces": []}, Playback, "")
