"""The bundled games on paper, read back from the PDF."""

import re
from collections import Counter

import pytest

from ballast.cli.options import rule_layers
from ballast.experiments.running.cells import rules_of
from ballast.experiments.studies.reading import read_study
from ballast.reports.print.document import parts_to_read
from ballast.reports.print.pages import PAPERS
from ballast.reports.rulebook.playtest_sheet import playtest_sheet
from ballast.sim.games.naval.rules import STANDARD_PIECES
from ballast.sim.wording.voice import Voice
from tests.pdfs import (
    MM,
    boxes,
    card_texts,
    drawing_in,
    edges,
    headed,
    inside,
    piece_texts,
    printed,
    rules_text,
    text_in,
)

TANKS = (
    *("deck.size=11", "deck.uturn=1", "deck.shield=2", "deck.fire=3", "hand.opening=2", "map=three-way"),
    *("sides.2.units=3", "house.hill=15", "house.passes=3", "reinforcements=true", "shot.range=5"),
)
SEA = "\n".join(["." * 9] * 5 + ["##.....##"] + ["." * 9] * 5)
SHIPS = (
    *(f"map={SEA}", "house.strait_turns=160", "house.quiet_turns=60", "sides.2.pieces.cruiser.count=5"),
    *("pieces.carrier.count=1", "pieces.minelayer.count=1", "pieces.nuclear_submarine.count=1"),
    *("pieces.battleship.armour=true", "pieces.брандер.count=1", "pieces.брандер.explodes=true"),
)
SMALL = ("deck.size=4", "hand.opening=2", "units=1", "map=1..2")


def tanks():
    return printed("partial-turn", *TANKS)


def russian_tanks():
    return printed("partial-turn", *TANKS, paper="letter", language="ru")


def ships():
    return printed("naval", *SHIPS, language="ru")


def study_of(game, sets):
    return read_study({"game": game, "rules": rule_layers([], list(sets))})


def test_there_are_as_many_of_each_card_as_the_rules_have():
    names = [re.search(r"(Move|Left|Right) \d|Fire|U-turn|Shield", text)[0] for text in card_texts(tanks())]
    turns = {"Left 2": 1, "Left 1": 1, "Right 2": 1}
    assert Counter(names) == {"Move 1": 1, "Move 2": 1, **turns, "Fire": 3, "U-turn": 1, "Shield": 2}


def test_a_card_has_its_value_in_two_corners_and_each_suit_its_own_picture():
    assert card_texts(tanks())[1].startswith("2 2 Move 2 2 cells forwards or backwards.")
    drawn = {
        drawing_in(page, box)
        for page in headed(tanks(), "Cards")
        for box in [(a + 1, b + 1, c - 1, d - 1) for a, b, c, d in boxes(page, 63, 88)]
    }
    assert len(drawn) == 6


@pytest.mark.parametrize(("pages", "size"), [(tanks, (297, 210)), (russian_tanks, (279.4, 215.9))])
def test_backs_line_up_with_fronts_even_on_a_part_filled_sheet(pages, size):
    fronts = headed(pages(), "Cards", "Карты")
    assert [(page.page_number, len(boxes(page, 63, 88))) for page in fronts] == [(1, 8), (3, 3)]
    for front in fronts:
        back = pages()[front.page_number]
        assert (back.width / MM, back.height / MM) == pytest.approx(size, abs=0.01) and back.bbox == front.bbox
        turned_over = [(size[0] - (a + c) / 2, (b + d) / 2) for a, b, c, d in boxes(front, 63, 88)]
        middles = [((a + c) / 2, (b + d) / 2) for a, b, c, d in boxes(back, 53, 78)]
        assert middles == [pytest.approx(each, abs=0.02) for each in turned_over]


def test_every_cut_between_cards_has_a_mark_at_both_ends():
    page = tanks()[0]
    marks = Counter(edges(each)[0] for each in page.lines if each["width"] == 0 and 2.25 < each["height"] / MM < 2.35)
    assert marks == {x: 2 for box in boxes(page, 63, 88) for x in (box[0], box[2])}


def cells_of(pages, size):
    found = [(page, box) for page in headed(pages, "Map", "Игровое поле") for box in boxes(page, size, size)]
    named = {re.search(r"[a-z]+\d+", text_in(page, box))[0]: (page, box) for page, box in found}
    assert len(named) == len(found)
    return named


@pytest.mark.parametrize(
    ("pages", "size", "columns", "rows"),
    [(tanks, 27, "abcdefgh", 11), (russian_tanks, 27, "abcdefgh", 11), (ships, 25, "abcdefghi", 11)],
)
def test_the_board_has_each_cell_once_at_the_stated_size(pages, size, columns, rows):
    cells = cells_of(pages(), size)
    assert set(cells) == {f"{column}{row + 1}" for column in columns for row in range(rows)}
    assert re.search(f"{size} (mm|мм)", cells["a1"][0].extract_text())


@pytest.mark.parametrize(
    ("game", "sets", "pages", "size"), [("partial-turn", TANKS, tanks, 27), ("naval", SHIPS, ships, 25)]
)
def test_cells_look_alike_only_if_their_terrain_is_the_same(game, sets, pages, size):
    study, signs = study_of(game, sets), {}
    rows = study.played.board(rules_of(study)).rows
    for name, (page, (a, b, c, d)) in cells_of(pages(), size).items():
        look = drawing_in(page, (a + 0.5, b + 4, c - 0.5, d - 0.5)), text_in(page, (a, b + 5, c, d))
        signs.setdefault(look, set()).add(rows[-int(name[1:])][ord(name[0]) - ord("a")])
    assert all(len(alike) == 1 for alike in signs.values()) and len(signs) >= len(set("".join(rows)))


def test_the_parts_of_a_board_say_how_they_join():
    upper, lower = (page.extract_text() for page in headed(tanks(), "Map"))
    assert "✂ to part 2" in upper and "glue part 1 here" in lower
    assert all(name in lower for name in ("Forest", "Water", "Wall", "The hill", "Side 3’s base"))


def test_each_side_has_its_tanks_and_the_house_rules_have_their_tracks():
    pages = headed(tanks(), "Counters")
    marks = Counter(text_in(page, box) for page in pages for box in boxes(page, 25, 25))
    assert (marks["1"], marks["2"], marks["3"]) == (2, 3, 2)
    steps = Counter(text_in(page, box) for page in pages for box in boxes(page, 14, 14))
    assert (steps["15"], steps["16"], steps["0"]) == (3, 0, 7)
    assert (
        sum(len(boxes(page, 12, 12)) for page in pages) == 7 + 7
    )  # a shield for each tank, and a marker for each track
    plain = " ".join(page.extract_text() for page in headed(printed("partial-turn", *SMALL), "Counters"))
    assert "Side 2’s tanks" in plain and not re.search("Shields|hill|Walls|Passes", plain)


@pytest.mark.parametrize(("side", "cruisers"), [(1, 4), (2, 5)])
def test_there_are_as_many_of_each_piece_as_the_rules_have(side, cruisers):
    assert Counter(piece_texts(ships(), side)) == {
        "Форт": 1, "Мина": 6, "Линкор 27 эскадра, броня": 2, "Крейсер 18 эскадра": cruisers, "Эсминец 12 эскадра": 6,
        "Сторожевик 8 эскадра": 6, "Торпедный катер 5 скорость 2 торпеды ☐": 4, "Тральщик 4 тралит": 5,
        "Подлодка 3 торпеды ☐☐": 3, "Атомная подлодка 3 ракеты ☐": 1, "Минный заградитель 3 буксирует": 1,
        "Авианосец 6 вылеты ☐☐☐": 1, "Брандер 1 взрывается": 1,
    }  # fmt: skip


def test_a_piece_has_no_skill_of_which_the_rules_sheet_says_nothing():
    sets = [f"pieces.{kind}.count=0" for kind in STANDARD_PIECES if kind not in ("fort", "battleship")]
    sets += ["squadron.summing=none", *(f"pieces.battleship.{each}=true" for each in ("sweeps", "tows", "armour"))]
    pages = printed("naval", "board.width=3", "board.height=2", "board.home_rows=1", *sets)
    assert piece_texts(pages, 1) == ["Fort", "Battleship 27", "Battleship 27"]


def test_the_enemy_sees_whose_a_piece_is_and_nothing_else():
    looks = []
    for side in (1, 2):
        pages = headed(ships(), f"Флот стороны {side}")
        faces = [(page, (a + 0.1, b + 0.1, c - 0.1, b + 22.9)) for page in pages for a, b, c, _ in boxes(page, 22, 46)]
        assert len(faces) > 40 and not any(inside(page.chars, face) for page, face in faces)
        looks.append({drawing_in(page, face) for page, face in faces})
    assert len(looks[0]) == len(looks[1]) == 1 and looks[0] != looks[1]


def test_a_ship_with_every_skill_still_fits_its_piece():
    fields = "count=2 power=1000000 speed=3 torpedoes=99 missiles=5 flights=5 squadron=true sweeps=true tows=true"
    sets = [f"pieces.ace.{each}" for each in f"{fields} armour=true explodes=true".split()]
    sets += [f"pieces.{kind}.count=0" for kind in STANDARD_PIECES if kind not in ("fort", "mine")]
    pages = printed("naval", "board.width=9", "board.height=2", "board.home_rows=1", *sets, language="ru")
    assert piece_texts(pages, 1)[-1].endswith("броня, взрывается торпеды __/99 ракеты ☐☐☐☐☐ вылеты ☐☐☐☐☐")


@pytest.mark.parametrize("pages", [tanks, russian_tanks, ships])
def test_every_page_is_grey_within_its_margins_and_has_a_true_ruler(pages):
    for page in pages():
        things = page.chars + page.lines + page.rects + page.curves
        assert len(inside(things, (6.9, 6.9, page.width / MM - 6.9, page.height / MM - 6.9))) == len(things)
        shades = {each[use] for each in things for use in ("stroking_color", "non_stroking_color")}
        assert all(len(set(shade)) == 1 for shade in shades if isinstance(shade, tuple)) and not page.images
        assert any(abs(line["width"] / MM - 100) < 0.01 for line in page.lines)


@pytest.mark.parametrize("pages", [russian_tanks, ships])
def test_fonts_are_embedded_and_the_viewer_is_told_not_to_scale(pages):
    document = pages()[0].pdf.doc
    objects = [document.getobj(number) for number in document.xrefs[0].get_objids()]
    fonts = [each for each in objects if isinstance(each, dict) and "BaseFont" in each]
    assert fonts and all("FontFile2" in font["FontDescriptor"].resolve() for font in fonts)
    assert document.catalog["ViewerPreferences"].resolve()["PrintScaling"].name == "None"


@pytest.mark.parametrize("pages", [russian_tanks, ships])
def test_a_russian_game_has_no_english_on_any_page(pages):
    for page in pages():
        text = page.extract_text(use_text_flow=True)
        assert set(re.findall("[A-Za-z]{3,}", text)) <= {"Letter", "Partial", "Turn", "ballast", "playtests"}
        assert "Длина линейки" in text


@pytest.mark.parametrize("language", ["en", "ru"])
@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize(("game", "sets"), [("partial-turn", TANKS), ("naval", SHIPS)])
def test_the_rules_fit_two_pages_with_every_key_turned_on(game, sets, paper, language):
    study = study_of(game, sets)
    rules, _ = parts_to_read(study.origin, rules_of(study), PAPERS[paper], Voice(language), pytest.fail)
    assert 1 <= len(rules.pages) <= 2


def test_a_changed_rule_changes_its_sentence():
    short, long = (rules_text(printed("partial-turn", *SMALL, f"shot.range={cells}")) for cells in (7, 9))
    assert "7 cells" in short and short != long and short.replace("7 cells", "9 cells") == long


def test_the_playtest_sheet_has_the_columns_that_are_read():
    study, page = study_of("naval", SHIPS), ships()[-1]
    heads = [text_in(page, edges(rect)) for rect in page.rects if abs(rect["height"] / MM - 11) < 0.01]
    assert heads == [column.heading for column in playtest_sheet(study.origin, rules_of(study), "ru").columns]
    assert page.width > page.height and len(page.rects) > 10 * len(heads)
