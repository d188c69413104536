"""The rule sheet gives what a designer must put on the table."""

import pytest

import ballast
from ballast.cli.describing import print_rules
from ballast.reports.page import write_report
from tests.reports.studies import edited, page_text, read


def line(page, key):
    return page.locator(".sheet > div", has=page.get_by_text(key, exact=True))


def value(page, key):
    return " ".join(line(page, key).locator(".value").inner_text().split())


def test_unset_keys_show_what_they_come_to_and_the_map_has_its_key(played, visit):
    folder = played("partial-turn")
    page = visit(folder / "report.html")
    assert {key: value(page, key) for key in ("deck.move", "hand.first_player", "shot.range", "first")} == {
        "deck.move": "10 worked out", "hand.first_player": "5 worked out", "shot.range": "no limit",
        "first": "each side in turn",
    }  # fmt: skip
    assert "none" not in " ".join(page.locator(".sheet .value").all_inner_texts())
    signs = dict(each.split("\xa0") for each in line(page, "map").locator(".signs > span").all_inner_texts())
    assert set(signs) == set("".join(line(page, "map").locator("pre").inner_text().split()))
    assert (signs["."], signs["3"]) == ("field", "flag of side 3")
    assert [rule["key"] for rule in read(folder, "evidence.json")["rules"] if rule["signs"]] == ["map"]


def test_a_sides_own_key_is_on_the_sheet_even_if_only_the_variants_have_it(tmp_path, visit):
    study = {"game": "partial-turn", "bots": ["random"], "games": 4, "vary": {"sides.2.units": [1, 3]}}
    ballast.run(study | {"rules": {"sides.1.turn.draw": 1, "limits.turns": 20}}, out=tmp_path, jobs=1)
    page = visit(tmp_path / "report.html")
    assert value(page, "sides.2.units") == "1, 3 varied"
    assert value(page, "sides.1.hand.limit") == "5 worked out, may vary"


def test_a_table_that_only_some_variants_have_names_them(copy_of):
    folder = copy_of("compare")
    with edited(folder, "evidence.json") as evidence:
        evidence["exhibits"][1]["title"] = "Long track"
    write_report(folder)
    assert "Long track · " in page_text(folder)


@pytest.mark.parametrize(
    ("key", "shown"), [("deck.move", "12 (unset)"), ("deck.fire", "4"), ("shot.range", "no limit (unset)")]
)
def test_the_rules_command_gives_the_same_values(capsys, key, shown):
    print_rules("partial-turn", [{"deck.fire": 4}])
    (row,) = (each for each in capsys.readouterr().out.splitlines() if each.startswith(f"{key} "))
    assert row.removeprefix(key).strip().startswith(f"{shown}  ")
