"""Folders that are damaged, incomplete or very large."""

import random
import re
import shutil

import pytest

import ballast
from ballast.experiments.statistics.experimenter import Experimenter
from ballast.reports.page import write_report
from ballast.reports.sections.tables import MOST_FIGURES
from ballast.sim.errors import InputError
from tests.reports.studies import KINDS, STUDIES, edited, overhang, page_text

FILES = ["run.json", "summary.json", "evidence.json"]
PARTIAL = "Partial report"


@pytest.mark.parametrize("content", [b"", b'{"format": 1, "cel', b"[]", b"\xff\xfe\x00", b'{"format": 1}'])
@pytest.mark.parametrize("name", FILES)
def test_a_damaged_file_is_named_and_the_old_report_kept(copy_of, name, content):
    folder = copy_of("one-cell")
    before = page_text(folder)
    (folder / name).write_bytes(content)
    with pytest.raises(InputError, match=re.escape(f"{folder / name} is damaged")):
        write_report(folder)
    assert page_text(folder) == before


@pytest.mark.parametrize("name", FILES[:2])
def test_a_missing_file_is_named(copy_of, name):
    folder = copy_of("one-cell")
    (folder / name).unlink()
    with pytest.raises(InputError, match=name):
        write_report(folder)


@pytest.mark.parametrize(
    ("name", "path", "value", "cause"),
    [
        ("summary.json", ["verdict", 0], 999, "names no finding"),
        ("summary.json", ["cells", 0, "point"], [9, 9], "outside its axes"),
        ("summary.json", ["cells", 0, "metrics", "turns", "value"], float("nan"), "cells.0.metrics.turns.value"),
        ("summary.json", ["findings", 0], "text", "should be an object"),
        ("evidence.json", ["cells", 0, "cell"], 999, "names cells"),
        ("evidence.json", ["cells", 0, "board", "rows", 0], ".", "ragged"),
        ("evidence.json", ["replays", 0, "film", "tokens"], [], "does not hold"),
        ("run.json", ["game"], None, "game"),
    ],
)
def test_a_wrong_shape_is_named_with_its_cause(copy_of, name, path, value, cause):
    folder = copy_of("two-keys")
    with edited(folder, name) as content:
        for step in path[:-1]:
            content = content[step]
        content[path[-1]] = value
    with pytest.raises(InputError, match=f"{name}.*{cause}"):
        write_report(folder)


def mangle(content, chance):
    """Drop or replace one value, at any depth."""
    key = chance.choice(list(content) if isinstance(content, dict) else range(len(content)))
    if isinstance(content[key], dict | list) and content[key] and chance.random() < 0.8:
        mangle(content[key], chance)
    elif chance.random() < 0.3:
        del content[key]
    else:
        content[key] = chance.choice([None, 0, -1, 10**9, 1e90, "", "x", [], {}, True])


@pytest.mark.parametrize("kind", KINDS)
def test_a_mangled_file_gives_a_report_or_is_named(played, copy_of, kind):
    folder, chance = copy_of(kind), random.Random(kind)
    for name in ["summary.json", "evidence.json", "summary.json"]:
        with edited(folder, name) as content:
            mangle(content, chance)
        try:
            assert write_report(folder).exists()
        except InputError as error:
            assert name in str(error)
        shutil.copy(played(kind) / name, folder)


def test_a_report_without_its_evidence_is_partial(copy_of, visit):
    folder = copy_of("tune")
    assert PARTIAL not in page_text(folder)
    (folder / "evidence.json").unlink()
    page = visit(write_report(folder))
    assert "evidence.json is missing" in page.locator(".partial").inner_text()
    assert page.locator("#tuning img").count() > 0


@pytest.mark.parametrize("harm", [lambda part: part.unlink(), lambda part: part.write_bytes(part.read_bytes()[:-9])])
def test_a_report_without_all_its_games_is_partial(copy_of, harm):
    folder = copy_of("one-cell")
    harm(next((folder / "games").glob("*.parquet")))
    write_report(folder)
    assert re.search(f"{PARTIAL}.*do not back these figures.*{re.escape(str(folder / 'games'))}", page_text(folder))


def test_a_report_of_a_run_that_was_killed_is_partial(copy_of):
    folder = copy_of("one-cell")
    with edited(folder, "run.json") as run:
        run["complete"] = False
    write_report(folder)
    assert PARTIAL in page_text(folder)


@pytest.mark.parametrize("cells_played", [0, 1])
@pytest.mark.parametrize("kind", ["one-key", "two-keys", "many-keys", "compare", "tournament", "audit", "tune"])
def test_an_interrupted_run_gets_a_partial_report(tmp_path, monkeypatch, kind, cells_played):
    play = Experimenter.play

    def interrupted(experimenter, games):
        play(experimenter, dict(list(games.items())[:cells_played]))
        raise KeyboardInterrupt

    monkeypatch.setattr(Experimenter, "play", interrupted)
    with pytest.raises(KeyboardInterrupt):
        ballast.run({"game": "dice-race", "games": 20} | STUDIES[kind], out=tmp_path, jobs=1)
    assert PARTIAL in page_text(tmp_path)
    assert "Carry on where it stopped" in page_text(tmp_path)


def test_a_game_without_a_film_gets_its_command(copy_of, visit):
    folder = copy_of("one-cell")
    with edited(folder, "evidence.json") as evidence:
        for replay in evidence["replays"]:
            replay["film"] = None
    commands = visit(write_report(folder)).locator("#replays code").all_text_contents()
    ids = [replay["id"] for replay in evidence["replays"]]
    assert commands == [f"ballast replay {folder} {each} --html game-{each}.html" for each in ids]


def test_a_hundred_cells_weigh_under_five_megabytes(played):
    assert (played("100-cells") / "report.html").stat().st_size < 5_000_000


def test_ten_thousand_cells_still_open(copy_of, visit):
    folder, levels = copy_of("100-cells"), list(range(100))
    with edited(folder, "summary.json") as summary:
        summary["cells"] = [cell | {"point": [row, n]} for row in levels for n, cell in enumerate(summary["cells"])]
        for axis in summary["axes"]:
            axis |= {"levels": list(map(str, levels)), "numbers": levels}
    page = visit(write_report(folder), 390)
    table = page.locator("#tables-1")
    for _ in range(2):
        table.get_by_role("button", name="Series", exact=True).click()
    assert table.locator("tbody td").first.inner_text() == "9999"
    measured = {
        name for cell in summary["cells"] for name, each in cell["metrics"].items() if each["value"] is not None
    }
    kept, metrics = MOST_FIGURES // 10_000, len(measured)
    assert f"10,000 series and {kept} of {metrics} metrics" in table.inner_text()
    assert overhang(page) == 0
