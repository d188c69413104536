"""The docs lead somewhere, name what exists, and their code runs."""

import re
from pathlib import Path

import pytest

import ballast
from ballast.experiments.checking import Doubt, check_file
from ballast.experiments.studies.reading import bundled_studies
from ballast.strategies.contract import Breach

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def text_of(page):
    return page.read_text(encoding="utf-8")


def saved_files(name):
    return dict(re.findall(r"Save this as `(.+?)`:\n\n```\w+\n(.*?)```", text_of(ROOT / "docs" / name), re.DOTALL))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_a_page_and_its_heading(page):
    for target, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]+))?\)", text_of(page)):
        path = page.parent / target if target else page
        assert path.exists(), target
        headings = re.findall(r"^#+ (.+)", text_of(path), re.MULTILINE) if anchor else []
        assert not anchor or anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]


def test_every_page_and_every_bundled_study_is_mentioned():
    assert all(f"docs/{page.name}" in text_of(PAGES[0]) for page in PAGES[1:])
    named = set(re.findall(r"ballast run ([\w-]+)[ `\n]", text_of(ROOT / "docs/findings.md")))
    assert named == set(bundled_studies())


@pytest.mark.parametrize("name", ["trigger.py", "nim.py", "tricks.py", "clash.py", "high_card.py"])
def test_the_tutorials_code_keeps_the_contract(name, tmp_path):
    (tmp_path / name).write_text((saved_files("own-code.md") | saved_files("kit.md"))[name], encoding="utf-8")
    lines = list(check_file(str(tmp_path / name), None, [], 2))
    assert "games repeat" in lines[-1] and not any(isinstance(line, Doubt) for line in lines)


def test_the_tutorials_planted_fault_is_found(tmp_path):
    text = saved_files("own-code.md")["tricks.py"].replace("random.shuffle(unseen)", "")
    (tmp_path / "tricks.py").write_text(text, encoding="utf-8")
    with pytest.raises(Breach, match=r"`imagine` keeps `self\.hands"):
        list(check_file(str(tmp_path / "tricks.py"), None, [], 2))


def test_the_example_layout_fits_the_fleet(tmp_path):
    (tmp_path / "corner.txt").write_text(saved_files("naval-bots.md")["corner.txt"], encoding="utf-8")
    bot = ballast.new_game("naval").bot(f"heuristic:layout={tmp_path / 'corner.txt'}", 1)
    assert bot.choose() == "place fort a1"
