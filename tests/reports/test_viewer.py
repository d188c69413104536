"""The replay viewer, in Chromium."""

import shutil
from pathlib import Path

import pytest

from ballast.experiments.results.replays import Replay
from ballast.reports.page import write_report
from ballast.reports.sections import replays
from ballast.reports.viewer import write_viewer
from ballast.sim.errors import InputError
from ballast.strategies.catalogue import origin_of
from tests.reports.studies import GAMES, TITLE, overhang, read
from tests.sim.naval import positions as naval
from tests.sim.partial_turn import positions as tanks

STORED = Path(__file__).parents[1] / "stored"
MARKUP = "(parts) => parts.map((part) => part.innerHTML)"
PIECES = "[...document.querySelectorAll('.pieces title')].map((title) => title.textContent).sort()"


def playback_of(folder):
    return read(folder, "evidence.json")["replays"][0]["film"]


def position(game, index, view):
    tokens, notes = set(), []
    for frame in game["frames"][: index + 1]:
        came, went, said = frame["views"][view]
        tokens, notes = tokens - set(went) | set(came), notes if said is None else said
    pieces = [
        f"{cell}: {name} of side {side}" + (f", facing {facing}" if facing else "")
        for cell, side, _, name, facing, _ in (game["tokens"][token] for token in tokens)
    ]
    return sorted(pieces), [game["texts"][note] for note in notes]


@pytest.fixture
def watch(visit, tmp_path):
    def open_viewer(game, width=1280, title=TITLE):
        write_viewer(tmp_path / "game.html", game, title)
        return visit(tmp_path / "game.html", width)

    return open_viewer


def recorded(set_up, *actions):
    """The frames of some actions, from the position on a table."""
    table, numbers = set_up(), []
    for action in actions:
        numbers.append(table._offers()[action])
        table.play(action)
    match = set_up()._match

    class FromHere(Replay):
        def start(self):
            return match

    result = {"outcome": "unfinished", "winner": None, "reason": "turn_limit", "turns": 1}
    bots = ("a",) * match.rules.side_count()
    replay = FromHere(origin_of(match.game.name), match.rules, 0, 0, bots, tuple(numbers), table.result)
    return replay.playback() | {"result": result}


def told(page):
    """The present step's words, and its notation if that is shown."""
    return tuple(page.locator(".now .line > *").all_inner_texts())


def at(page):
    return int(page.locator(".scrub").input_value())


@pytest.mark.parametrize("name", ["naval", "partial-turn"])
def test_scrubbing_shows_each_view_as_it_was_recorded(played, watch, name):
    game = playback_of(played(name))
    page, last = watch(game, 390), len(game["frames"]) - 1
    assert page.locator("h1").inner_text() == TITLE
    for view in range(len(game["bots"]) + 1):
        page.locator(".views button").nth(view).click()
        for index in (last, last // 2, 3):
            page.locator(".scrub").fill(str(index))
            assert at(page) == index or (view and not game["accounts"][game["frames"][index + 1]["told"][view]][2])
            assert (page.evaluate(PIECES), page.locator(".notes li").all_inner_texts()) == position(
                game, at(page), view
            )
    assert overhang(page) == 0


def test_a_side_is_not_told_what_the_enemy_placed(played, watch):
    game = playback_of(played("naval"))
    page = watch(game)
    placed = [n for n, frame in enumerate(game["frames"]) if frame["side"] == 2 and frame["action"].startswith("place")]
    page.locator(".scrub").fill(str(placed[-2]))
    _, kind, cell = (action := game["frames"][placed[-2]]["action"]).split()
    assert told(page) == (f"Side 2 places its {kind} on {cell}.", action)
    page.get_by_role("button", name="As side 1").click()
    assert set(page.locator(".line").all_inner_texts()) == {"Side 2 places a piece in secret."}
    assert page.locator(".marks *").count() == 0


def test_notation_alone_does_not_give_a_set_up_away(played, watch):
    game = playback_of(played("naval"))
    page = watch(game | {"frames": [frame | {"told": []} for frame in game["frames"]]})
    for key in ("ArrowLeft", "v"):
        page.keyboard.press(key)
    assert set(page.locator(".line").all_inner_texts()) == {"Side 2: (unseen)"}


def test_a_side_cannot_see_that_the_enemy_had_a_choice(watch):
    seen = []
    for north, answer in (("guard c5 a8, cruiser d5", []), ("guard c5 d5, cruiser a8", ["done"])):
        page = watch(recorded(lambda north=north: naval.position("cruiser c4, guard h1", north), "ask c4 c5", *answer))
        for key in ("v", "ArrowRight"):
            page.keyboard.press(key)
        seen.append((told(page), page.evaluate(PIECES), page.locator(".position, .marks").evaluate_all(MARKUP)))
    assert seen[0] == seen[1]
    assert seen[0][0][0].endswith("Side 1’s cruiser (power 18) sinks side 2’s guard (power 8).")


def test_only_the_shot_that_was_fired_is_drawn_when_a_side_goes_out(watch):
    sides, rows = ("a1 n: fire", "a4 s: fire", "f6 s: fire"), "...... .2..3. ...... ...... .1.... ......"
    page = watch(recorded(lambda: tanks.position(*sides, rows=rows), "play fire", "fire a1"))
    page.keyboard.press("End")
    assert page.locator(".marks .lost").count() == 2  # the unit, and the flag on b5
    assert page.locator(".marks .shot title").all_text_contents() == ["a1 to a4"]
    assert page.locator(".marks .move").count() == 0


def test_each_game_can_be_chosen_and_a_move_has_its_arrow(played, visit):
    folder = played("partial-turn")
    stored, page = read(folder, "evidence.json")["replays"], visit(folder / "report.html")
    page.get_by_role("combobox", name="Game").select_option(index=len(stored) - 1)
    assert page.locator(".viewer .about").inner_text().startswith(f"Game {stored[-1]['id']}.")
    actions = [frame["action"] or "" for frame in stored[-1]["film"]["frames"]]
    page.locator(".scrub").fill(str(next(n for n, action in enumerate(actions) if action.startswith("forward"))))
    assert told(page)[0].endswith(f"advances from {page.locator('.marks .move title').text_content()}.")


@pytest.mark.parametrize("name", ["sweep", "tournament"])
def test_a_replay_stored_without_narration_still_plays(visit, tmp_path, name):
    folder = shutil.copytree(STORED / "format-1" / name, tmp_path / name)
    game, page = playback_of(folder), visit(write_report(folder))
    page.get_by_role("combobox", name="Speed").select_option(label="Fast")
    page.get_by_role("button", name="Play", exact=True).click()
    page.locator(".result:not(:empty)").wait_for()
    assert told(page)[0].startswith("Side {side}: {action}".format(**game["frames"][-1]))
    assert page.evaluate(PIECES) == position(game, len(game["frames"]), 0)[0]
    assert page.locator(".marks .shot").count() == 0


def test_a_game_too_large_for_the_page_is_cut_and_says_so(copy_of, visit, monkeypatch):
    monkeypatch.setattr(replays, "ROOM", 30_000)
    folder = copy_of("naval")
    game, page = playback_of(folder), visit(write_report(folder))
    page.locator(".viewer").press("End")
    assert 0 < at(page) < len(game["frames"]) - 1
    assert page.evaluate(PIECES) == position(game, at(page), 0)[0]
    assert f"cut after {game['frames'][at(page)]['turn']} of" in page.locator(".cut").inner_text()
    assert page.locator(".cut code").inner_text().startswith(f"ballast replay {folder} ")
    assert page.locator(".result").inner_text().startswith("The replay is cut here")


@pytest.mark.parametrize("alone", [False, True], ids=["report", "alone"])
@pytest.mark.parametrize("name", GAMES)
def test_the_board_the_words_and_play_share_the_screen(played, watch, visit, name, alone):
    game = playback_of(played(name))
    page = watch(game, title="Game 1234 of runs") if alone else visit(played(name) / "report.html")
    lengths = [len(game["accounts"][frame["told"][0]][0]) for frame in game["frames"][1:-1]]
    page.locator(".scrub").fill(str(1 + lengths.index(max(lengths))))
    for width, height in ((1280, 720), (1366, 768), (390, 664)):
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("scrollTo(0, 0)")
        if not alone:
            page.locator("nav").get_by_role("link", name="Replays").click()
        for part in (".board", ".now", "[data-do=play]"):
            box = page.locator(part).bounding_box()
            assert box["y"] >= 0 and box["y"] + box["height"] <= height, (part, width)
        assert page.locator(".board").bounding_box()["height"] >= 240


def test_the_keys_follow_the_viewer_onto_the_screen_and_off_it(played, visit):
    page = visit(played("partial-turn") / "report.html")
    start = at(page)
    page.keyboard.press("End")
    page.wait_for_function("() => scrollY + innerHeight >= document.documentElement.scrollHeight - 1")
    assert at(page) == start
    page.evaluate("document.querySelector('#replays').scrollIntoView()")
    page.keyboard.press("ArrowRight")
    assert at(page) == start + 1

    page.get_by_role("button", name="As side 2").click()
    scrolled = page.evaluate("scrollY")
    page.keyboard.press("Space")
    assert (page.locator("[data-do=play]").inner_text(), page.evaluate("scrollY")) == ("Pause", scrolled)
    page.keyboard.press("Home")
    page.evaluate("document.querySelector('#replays .intro').appendChild(document.createElement('input')).focus()")
    page.keyboard.type("l v")
    assert (page.locator(".intro input").input_value(), at(page)) == ("l v", 0)


def test_the_keyboard_steps_and_finds_the_next_loss(played, watch):
    game = playback_of(played("naval"))
    page = watch(game)
    start, counts = at(page), [len(position(game, n, 0)[0]) for n in range(len(game["frames"]))]
    assert counts[start] == max(counts) > counts[start - 1]  # it opens at the end of set-up
    for key, moved in (("ArrowRight", 1), ("Shift+ArrowRight", 11), ("ArrowLeft", 10), ("Home", -start)):
        page.keyboard.press(key)
        assert at(page) == start + moved
    page.keyboard.press("l")
    loss = next(n for n in range(1, len(counts)) if counts[n] < counts[n - 1])
    assert at(page) == loss
    assert page.locator(".marks .lost").count() == counts[loss - 1] - counts[loss]


def test_play_runs_to_the_result_and_stops(played, watch):
    game = playback_of(played("one-cell"))
    page = watch(game)
    page.get_by_role("combobox", name="Speed").select_option(label="Fast")
    page.get_by_role("button", name="Play").click()
    page.get_by_text(f"Side {game['result']['winner']} wins").wait_for()
    assert page.locator("[data-do=play]").inner_text() == "Play"
    assert at(page) == len(game["frames"]) - 1


def test_a_game_without_a_board_is_told_in_text(watch):
    frames = [
        {"side": None, "action": None, "turn": 0, "standing": [0.5, 0.5], "views": [[[], [], [0]]] * 3},
        {"side": 1, "action": "<b>hold</b>", "turn": 1, "standing": [1, 0], "views": [[[], [], [1]]] * 3},
    ]
    result = {"outcome": "draw", "winner": None, "reason": "no_moves", "turns": 1}
    game = {"bots": ("a", "b"), "first": 1, "result": result, "board": {"rows": (), "legend": {}}}
    page = watch(game | {"tokens": [], "texts": ["0 to 0", "</script>"], "frames": frames})
    page.keyboard.press("End")
    assert not page.locator(".board").is_visible()
    assert told(page) == ("Side 1: <b>hold</b>",)
    assert page.locator(".notes").inner_text() == "</script>"
    assert page.locator(".result").inner_text() == "A draw after 1 turn. Ending: no moves."


def test_a_replay_that_does_not_hold_together_is_refused(played, tmp_path):
    with pytest.raises(InputError, match="does not hold"):
        write_viewer(tmp_path / "game.html", playback_of(played("one-cell")) | {"tokens": []}, "Game")
    assert not list(tmp_path.iterdir())
