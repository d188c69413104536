"""The replay viewer, in Chromium."""

import pytest

from ballast.reports.viewer import write_viewer
from ballast.sim.errors import InputError
from tests.reports.studies import TITLE, overhang, read

PIECES = "[...document.querySelectorAll('.pieces title')].map((title) => title.textContent).sort()"


def film_of(folder):
    return read(folder, "evidence.json")["replays"][0]["film"]


def position(film, index, view):
    tokens, notes = set(), []
    for frame in film["frames"][: index + 1]:
        came, went, said = frame["views"][view]
        tokens, notes = tokens - set(went) | set(came), notes if said is None else said
    pieces = [
        f"{cell}: {name} of side {side}" + (f", facing {facing}" if facing else "")
        for cell, side, _, name, facing, _ in (film["tokens"][token] for token in tokens)
    ]
    return sorted(pieces), [film["texts"][note] for note in notes]


@pytest.fixture
def watch(visit, tmp_path):
    def open_viewer(film, width=1280):
        write_viewer(tmp_path / "game.html", film, TITLE)
        return visit(tmp_path / "game.html", width)

    return open_viewer


def at(page):
    return int(page.locator(".scrub").input_value())


@pytest.mark.parametrize("name", ["naval", "partial-turn"])
def test_scrubbing_shows_each_view_as_it_was_filmed(played, watch, name):
    film = film_of(played(name))
    page, last = watch(film, 390), len(film["frames"]) - 1
    assert page.locator("h1").inner_text() == TITLE
    for view in range(len(film["bots"]) + 1):
        page.locator(".views button").nth(view).click()
        for index in (last, last // 2, 3):
            page.locator(".scrub").fill(str(index))
            assert (page.evaluate(PIECES), page.locator(".notes li").all_inner_texts()) == position(film, index, view)
    assert overhang(page) == 0


def test_a_side_is_not_told_what_the_enemy_placed(played, watch):
    film = film_of(played("naval"))
    page = watch(film)
    placed = [n for n, frame in enumerate(film["frames"]) if frame["side"] == 2 and frame["action"].startswith("place")]
    page.locator(".scrub").fill(str(placed[-1]))
    assert page.locator(".log li").last.inner_text() == f"Side 2: {film['frames'][placed[-1]]['action']}"
    page.get_by_role("button", name="As side 1").click()
    assert set(page.locator(".log .side-2").all_inner_texts()) == {"Side 2: (unseen)"}


def test_the_keyboard_steps_and_finds_the_next_loss(played, watch):
    film = film_of(played("naval"))
    page = watch(film)
    start, counts = at(page), [len(position(film, n, 0)[0]) for n in range(len(film["frames"]))]
    assert counts[start] == max(counts) > counts[start - 1]  # it opens at the end of set-up
    for key, moved in (("ArrowRight", 1), ("Shift+ArrowRight", 11), ("ArrowLeft", 10), ("Home", -start)):
        page.keyboard.press(key)
        assert at(page) == start + moved
    page.keyboard.press("l")
    loss = next(n for n in range(1, len(counts)) if counts[n] < counts[n - 1])
    assert at(page) == loss
    assert page.locator(".marks .lost").count() == counts[loss - 1] - counts[loss]


def test_play_runs_to_the_result_and_stops(played, watch):
    film = film_of(played("one-cell"))
    page = watch(film)
    page.get_by_role("combobox", name="Speed").select_option(label="Fast")
    page.get_by_role("button", name="Play").click()
    page.get_by_text(f"Side {film['result']['winner']} wins").wait_for()
    assert page.locator("[data-do=play]").inner_text() == "Play"
    assert at(page) == len(film["frames"]) - 1


def test_a_game_without_a_board_is_told_in_text(watch):
    frames = [
        {"side": None, "action": None, "turn": 0, "standing": [0.5, 0.5], "views": [[[], [], [0]]] * 3},
        {"side": 1, "action": "<b>hold</b>", "turn": 1, "standing": [1, 0], "views": [[[], [], [1]]] * 3},
    ]
    result = {"outcome": "draw", "winner": None, "reason": "no_moves", "turns": 1}
    film = {"bots": ("a", "b"), "first": 1, "result": result, "board": {"rows": (), "legend": {}}}
    page = watch(film | {"tokens": [], "texts": ["0 to 0", "</script>"], "frames": frames})
    page.keyboard.press("End")
    assert not page.locator(".board").is_visible()
    assert page.locator(".log li").last.inner_text() == "Side 1: <b>hold</b>"
    assert page.locator(".notes").inner_text() == "</script>"
    assert page.locator(".result").inner_text() == "A draw after 1 turn. Ending: no moves."


def test_a_film_that_does_not_hold_together_is_refused(played, tmp_path):
    with pytest.raises(InputError, match="does not hold"):
        write_viewer(tmp_path / "game.html", film_of(played("one-cell")) | {"tokens": []}, "Game")
    assert not list(tmp_path.iterdir())
