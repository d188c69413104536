"""The rules for people with paper pieces, in English and in Russian."""

import ast
import re
from string import Formatter

import pytest

from ballast.reports.rulebook.book import rules_sheet
from ballast.sim.errors import InputError
from ballast.sim.wording.voice import LANGUAGES, Voice
from tests.play.test_rulebook import EVERYTHING, ROOT, book, numbers, printed, rules_for, text

WORDED = ("sim/wording/*.py", "sim/games/*/rulebook/*.py", "reports/rulebook/*.py")


def sheet(game, rules, language):
    return "\n".join(printed(*rules_for(game, rules), language))


def twins():
    for path in (path for pattern in WORDED for path in ROOT.glob(pattern)):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and ast.unparse(node.func) in ("say", "say.by_hand"):
                yield *map(ast.literal_eval, node.args), {each.arg for each in node.keywords}


def test_each_text_has_a_twin_with_the_same_values_and_every_plural_form():
    found = list(twins())
    assert len(found) > 200
    for english, russian, values in found:
        assert numbers([english]) == numbers([russian])
        assert not re.search("[а-яё]", english)
        for words, forms in ((english, 2), (russian, 3)):
            fields = [(name, nouns) for _, name, nouns, _ in Formatter().parse(words) if name]
            assert {name for name, _ in fields} == values, words
            assert all(len(nouns.split("/")) == forms for _, nouns in fields if nouns), words


def test_a_noun_agrees_with_its_number():
    counts = (0, 1, 2, 4, 5, 11, 12, 14, 21, 22, 25, 101, 111, 1002)
    english, russian = (
        [Voice(each)("{n:turn/turns}", "{n:ход/хода/ходов}", n=n) for n in counts] for each in LANGUAGES
    )
    assert [english[1], english[8], english[-1]] == ["1 turn", "21 turns", "1,002 turns"]
    assert ", ".join(russian) == (
        "0 ходов, 1 ход, 2 хода, 4 хода, 5 ходов, 11 ходов, 12 ходов, 14 ходов, 21 ход, 22 хода, 25 ходов, 101 ход, "
        "111 ходов, 1\N{NO-BREAK SPACE}002 хода"
    )


@pytest.mark.parametrize(
    ("game", "rules", "words"),
    [
        ("naval", {}, "по 37 фишек для каждой стороны"),
        ("naval", {"pieces.mine.count": 0}, "по 31 фишке для каждой стороны"),
        ("naval", {"torpedo.range": 1}, "не дальше чем на 1 клетку"),
        ("naval", {"board.home_rows": 3}, "это 3 ближайших к вам ряда"),
        ("naval", {"squadron.max_size": 21}, "не больше 21 корабля"),
        ("naval", {"pieces.Чёрная_жемчужина": {"count": 2, "torpedoes": 5}}, "Чёрная жемчужина | 2 | 1 | 1 | 5 торпед"),
        ("naval", {"pieces.cruiser.armour": True}, "не вредит кораблю с бронёй, мине и форту"),
        ("partial-turn", {"hand.opening": 1}, "получает 1 карту"),
        ("partial-turn", {"deck.size": 41}, "4 танка и колода из 41 карты"),
        ("partial-turn", {"sides.1.opening_card": "left2"}, "получает из неё карту «Налево 2»"),
    ],
)
def test_russian_nouns_have_their_cases(game, rules, words):
    assert words in sheet(game, rules, "ru")


@pytest.mark.parametrize(
    ("game", "rules", "english", "russian"),
    [
        ("naval", {"map": "archipelago"}, "island", "остров"),
        ("naval", {"pieces.guard.armour": True}, "armour", "брон"),
        ("naval", {"pieces.guard.explodes": True}, "explode", "взрыва"),
        ("naval", {"pieces.carrier.count": 1}, "scout", "вылет|разведк"),
        ("naval", {"house.strait_turns": 9}, "strait", "пролив"),
        ("partial-turn", {"deck.uturn": 1}, "u-turn", "разворот"),
        ("partial-turn", {"deck.cards.shield": 1}, "shield", "щит"),
        ("partial-turn", {"house.hill": 9}, "hill|track", "высот|счётчик"),
        ("partial-turn", {"first": None, "map": "crossroads"}, "is out", "выбыва"),
    ],
)
def test_a_rule_is_told_only_when_it_is_on(game, rules, english, russian):
    for language, words in zip(LANGUAGES, (english, russian), strict=True):
        assert re.search(rf"\b({words})", sheet(game, rules, language), re.IGNORECASE)
        assert not re.search(rf"\b({words})", sheet(game, {}, language), re.IGNORECASE)


@pytest.mark.parametrize("game", EVERYTHING)
def test_only_paper_tells_how_things_are_done_by_hand(game):
    on_paper, on_screen = sheet(game, EVERYTHING[game], "en"), text(book(game, EVERYTHING[game]))
    for words in ("in the box", "Draw lots", "track", "no rule for your table"):
        assert words in on_paper
        assert words not in on_screen
    assert "different this time" not in on_paper
    assert "Draw lots" not in sheet(game, {"first": 2}, "en")


@pytest.mark.parametrize("tie", ["attacker_wins", "defender_wins"])
def test_winning_a_tie_is_not_told_as_winning_the_game(tie):
    assert re.search(r"With equal power, [^.]* wins the fight\.", sheet("naval", {"combat.tie": tie}, "en"))


def test_an_opening_card_is_taken_before_the_shuffle_and_the_deal():
    told = sheet("partial-turn", {"sides.2.opening_card": "fire"}, "en")
    assert told.index("one Fire card") < told.index("shuffle the deck") < told.index("counts as one of these")


def test_a_wall_is_explained_where_only_a_fallen_flag_makes_one():
    assert "Wall | 0 | cannot enter" in sheet("partial-turn", {"map": "1...2\n.....\n.....\n..3.."}, "en")
    assert "Wall" not in sheet("partial-turn", {"map": "1...2\n....."}, "en")


@pytest.mark.parametrize(
    ("game", "key", "words"), [("naval", "quiet_turns", "stronger fleet"), ("partial-turn", "passes", "most tanks")]
)
def test_the_aim_has_every_way_to_win(game, key, words):
    assert words in rules_sheet(*rules_for(game, {"house": {key: 1}}), "en").sections[0].paragraphs[0]


def test_the_verdict_is_given_as_a_sum_that_needs_no_average():
    """The powers in play are 27, 18, 12, 8, 5, 4 and 3, whose mean is 11."""
    assert "and add 11 more for each of them" in sheet("naval", {"house.quiet_turns": 50}, "en")


def test_a_strait_is_named_by_its_corners_even_where_one_is_an_island():
    sea = "......\n......\n......\n.#....\n......\n......\n"
    fleet = {f"pieces.{kind}.count": 0 for kind in ("mine", "destroyer", "guard", "minesweeper", "cruiser")}
    rules = {"map": sea, "board.home_rows": 2, "house.strait_turns": 9} | fleet
    assert "The strait is b3 to e4 (but for islands)," in sheet("naval", rules, "en")


@pytest.mark.parametrize(
    ("language", "frame", "sides"),
    [("en", "This is no full rulebook.", "There are 3 sides."), ("ru", "Это не полные правила", "В игре 3 стороны.")],
)
def test_a_users_game_is_framed_as_no_full_rulebook(language, frame, sides):
    lines = printed(*rules_for(ROOT / "examples/harbour/harbour.py", {"rounds": 3}), language)
    assert lines[1].startswith(frame)
    assert any(line.startswith(sides) for line in lines)
    assert "Number of rounds | 3 | The turns that each side has." in lines


def test_another_language_is_refused():
    with pytest.raises(InputError, match=r"language 'de'.*ru"):
        rules_sheet(*rules_for("naval", {}), "de")
