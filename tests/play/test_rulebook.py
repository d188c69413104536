import re
from pathlib import Path

import pytest

from ballast.experiments.running.cells import rules_of
from ballast.experiments.studies.reading import read_study
from ballast.reports.rulebook.book import rulebook, rules_sheet
from ballast.sim.errors import InputError
from ballast.sim.keys.overlay import build, read_layer
from ballast.sim.keys.params import parameters
from ballast.sim.keys.values import Choice, Switch, Whole, Wholes
from ballast.sim.wording.voice import LANGUAGES

ROOT = Path(__file__).parents[2]
DIFFERENT = "What is different this time"
EVERYTHING = {
    "naval": {
        **{f"pieces.{kind}.count": 2 for kind in ("nuclear_submarine", "minelayer", "carrier")},
        "sides.2.pieces.guard.count": 3,
        "house.strait_turns": 50,
        "house.quiet_turns": 400,
        "pieces.battleship.armour": True,
        "pieces.fireship": {"count": 2, "explodes": True, "squadron": True},
    },
    "partial-turn": {
        "house": {"hill": 9, "passes": 2},
        "sides.2.units": 3,
        "deck": {"cards.move9": 1, "uturn": 2, "shield": 2},
    },
}


def rules_for(game, rules):
    study = read_study({"game": str(game), "rules": rules})
    return study.origin, rules_of(study)


def book(game, rules=None):
    return {section["title"]: section for section in rulebook(*rules_for(game, rules or {}))}


def text(sections, but=None):
    kept = (each for title, each in sections.items() if title != but)
    return "\n".join(
        line for each in kept for line in (each["title"], *each["paragraphs"], *map(" | ".join, each["rows"]))
    )


def printed(origin, rules, language):
    """Each heading, paragraph and row of the sheet."""
    sections = rules_sheet(origin, rules, language).sections
    rows = [" | ".join(row) for each in sections for row in (each.header, *each.rows) if row]
    return [line for each in sections for line in (each.title, *each.paragraphs)] + rows


def numbers(lines):
    return [sorted(re.findall(r"[0-9]+", line)) for line in lines]


def other_values(each, game):
    if isinstance(each.kind, Switch):
        return [not each.value]
    if isinstance(each.kind, Choice):
        return [option for option in each.kind.options[:4] if option != each.value]
    if isinstance(each.kind, Wholes):
        return [[7, 8]]
    if isinstance(each.kind, Whole):
        return [4 if each.value is None else each.value + 1] if each.key != "first" else [2]
    return ["archipelago" if game == "naval" else "open-base"]


@pytest.mark.parametrize("game", EVERYTHING)
def test_every_key_is_listed_as_a_difference_and_changes_both_languages_alike(game):
    base = EVERYTHING[game]
    before, refused = book(game, base), []
    origin, usual = rules_for(game, base)
    sheets = [printed(origin, usual, language) for language in LANGUAGES]
    for each in parameters(usual):
        if re.search(r"pieces\.(cruiser|destroyer|guard|submarine|carrier|minelayer|torpedo_boat)\.", each.key):
            continue  # no rule looks at a ship's name
        for value in () if each.is_pattern else other_values(each, game):
            try:
                rules = build(type(usual), read_layer(type(usual), base), read_layer(type(usual), {each.key: value}))
            except InputError:
                refused.append(each.key)
                continue
            after = {section["title"]: section for section in rulebook(origin, rules)}
            english, russian = (printed(origin, rules, language) for language in LANGUAGES)
            assert english != sheets[0], (each.key, value)
            assert russian != sheets[1], (each.key, value)
            assert numbers(english) == numbers(russian), (each.key, value)
            assert not re.search("[A-Za-z]{2}", " ".join(russian).replace("Fireship", "")), (each.key, value)
            assert text(after, but=DIFFERENT) != text(before, but=DIFFERENT), (each.key, value)
            assert after[DIFFERENT] != before[DIFFERENT], (each.key, value)
    assert refused == {"naval": ["pieces.fort.count"], "partial-turn": []}[game]


@pytest.mark.parametrize("game", EVERYTHING)
def test_no_key_or_notation_is_shown(game):
    assert not re.search(r"_|\w\.\w|[a-z]{3}\d|None|True|False|\bunit|[{}\[\]]", text(book(game, EVERYTHING[game])))


@pytest.mark.parametrize(
    ("game", "rules", "absent"),
    [
        ("naval", {}, "different|missile|blast|scout|tow|strait|stronger fleet|carrier|island|armour|explode"),
        ("naval", {"missile.range": 9, "flight.range": 2, "house.strait_width": 8}, "different|missile|scout|strait"),
        ("partial-turn", {}, "different|hill|bring back|ground|is out|beforehand|shield|u-turn"),
        ("partial-turn", {"house.hill_size": 9, "sides.1.units": 2}, "different|hill|side 1 has"),
    ],
)
def test_rules_that_are_off_are_not_mentioned(game, rules, absent):
    assert not re.search(absent, text(book(game, rules)), re.IGNORECASE)


@pytest.mark.parametrize(
    ("game", "rules", "gone", "difference"),
    [
        ("naval", {"squadron.summing": "none"}, "squadron", ("Who may fight together", "nobody", "ships of one kind")),
        ("naval", {"squadron.max_size": 1}, "squadron", ("Who may fight together", "nobody", "ships of one kind")),
        ("naval", {"pieces.mine.count": 0}, r"\bmines?\b", ("Mine: how many", "none", "6")),
        ("partial-turn", {"bonus.cards": 0}, "bonus|more card", ("Bonus cards for destroying a tank", "none", "3")),
        ("partial-turn", {"reinforcements": True}, "all the enemy", ("Destroyed tanks can come back", "yes", "no")),
    ],
)
def test_a_rule_that_is_turned_off_is_only_a_difference(game, rules, gone, difference):
    sections = book(game, rules)
    assert re.search(gone, text(book(game)), re.IGNORECASE)
    assert not re.search(gone, text(sections, but=DIFFERENT), re.IGNORECASE)
    assert next(iter(sections)) == DIFFERENT
    assert sections[DIFFERENT]["rows"] == (difference,)


def test_the_naval_games_numbers():
    rules = {
        "board": {"width": 17, "height": 13, "home_rows": 4},
        "pieces": {"raider": {"count": 2, "power": 10, "speed": 3, "missiles": 2, "flights": 1}},
        "sides.2.pieces.raider.count": 0,
        "squadron.max_size": 3,
        "combat.tie": "defender_wins",
        "torpedo.range": 1,
        "missile": {"range": 7, "radius": 2},
        "flight.range": 9,
        "limits": {"turns": 2500, "quiet_turns": 80},
        "house": {"strait_turns": 11, "strait_width": 2, "quiet_turns": 90},
    }
    told = text(book("naval", rules))
    for words in (
        "17 cells wide and 13 long",
        "the 4 rows nearest you",
        "Raider (R) | 2 | 0 | 10 | 3 | 2 missiles, 1 scouting flight",
        "Battleship (B) | 2 | 2 | 27 | 1 | joins squadrons",
        "at most 3 ships",
        "With equal power, the side that was asked wins the fight",
        "A torpedo runs at most 1 cell along",
        "A torpedo runs | 1 cell | 4 cells",
        "A missile flies at most 7 cells",
        "covers 5 by 5 cells",
        "at most 9 steps from",
        "The strait is h7 to j7",
        "Hold it for 11 turns",
        "removed for 90 turns, counting both sides’ turns, the stronger fleet wins",
        "no winner after 2,500 turns",
        "also stops when no piece has been removed for 80 turns",
    ):
        assert words in told


def test_partial_turns_numbers():
    rules = {
        "map": "three-way",
        "units": 3,
        "deck.fire": 16,
        "hand": {"opening": 4, "limit": 7, "first_player": 2},
        "turn": {"min_cards": 2, "max_cards": 5, "draw": 1},
        "sides.3": {"units": 1, "turn.max_cards": 2, "turn.draw": 0, "opening_card": "move2"},
        "bonus.cards": 1,
        "shot.range": 6,
        "limits.turns": 77,
        "house": {"hill": 8, "passes": 3},
    }
    sections = book("partial-turn", rules)
    for words in (
        "the last of the 3 sides",
        "Side 1’s flag is on d1. Side 2’s flag is on a10.",
        "Water | 4 |",
        "Each of sides 1 and 2 has 3 tanks. Side 3 has 1 tank.",
        "Each side is then dealt 4 cards. The side that starts gets 2 cards instead.",
        "Side 3 gets one Move 2 card from the deck before it is shuffled. Each side is then dealt",
        "and 2 plays 2 to 5 cards in a turn. Side 3 plays 2 cards in a turn.",
        "and 2 draws 1 card at the end of its turn, but stops when it holds 7 or more. Side 3 draws no cards",
        "straight ahead, at most 6 cells",
        "draw 1 bonus card at once",
        "play 1 more card in",
        "The hill is d6 and e6",
        "Reach 8 and you win",
        "into a new deck 3 times",
        "one deck of 40 cards",
        "Fire cards | 16 | 10",
        "no winner after 77 turns",
    ):
        assert words in text(sections)
    assert sections["The deck"]["rows"] == (
        ("Move", "8", "2 marked 1, 2 marked 2, 2 marked 3, 1 marked 4, 1 marked 5"),
        ("Left", "8", "3 marked 1, 3 marked 2, 2 marked 3"),
        ("Right", "8", "3 marked 1, 3 marked 2, 2 marked 3"),
        ("Fire", "16", ""),
    )


def test_another_map_of_the_same_size_is_a_difference():
    assert book("partial-turn", {"map": "siege"})[DIFFERENT]["rows"] == (
        ("The map", "another, 8 by 11 cells", "the usual one, 8 by 11 cells"),
    )


def test_a_users_game_is_told_from_what_it_declares():
    game = ROOT / "examples/harbour/harbour.py"
    assert DIFFERENT not in book(game)
    sections = book(game, {"rounds": 3, "cards.old_mill.cost": 1, "factions": ["pilots", "masons", "grocers"]})
    assert sections[DIFFERENT]["rows"] == (("Number of rounds", "3", "8"), ("Cost of Old Mill", "1", "8"))
    assert sections["How to play"]["paragraphs"][0] == "Harbour, a market game for two to five."
    assert sections["Cards"]["header"] == ("Card", "Copies", "Cost", "Kind", "Points", "Income", "Bonus")
    for words in (
        "On a turn a side buys one card from the market, or goes fishing for a few coins, which sends the market's",
        "Side 2 plays as masons.",
        "The last round was played.",
        "Number of rounds | 3 | The turns that each side has.",
        "Old Mill | 2 | 1 | tower | 5 | 1 | 0",
    ):
        assert words in text(sections)


def test_another_list_of_cards_is_told_card_by_card():
    cards = [{"name": "Dinghy", "copies": 2, "cost": 2, "kind": "boat", "points": 4}, {"name": "Raft", "cost": 1}]
    rows = book(ROOT / "examples/harbour/harbour.py", {"cards": cards})[DIFFERENT]["rows"]
    assert rows[:2] == (("The card Raft", "in the game", "left out"), ("The card Crab Boat", "left out", "in the game"))
    assert len(rows) == 30


@pytest.mark.parametrize(
    ("game", "present", "absent"),
    [
        ("examples/bughouse.py", "Sides 1 and 3 are a team. Sides 2 and 4 are a team.", "pip install"),
        ("examples/lifeboat.py", "They all win or lose together.", "a team"),
        ("examples/kuhn_poker.py", "The game is played for points.", "It shows"),
        ("configs/games/card/game.py", "On a turn a side buys a card", "your own|csv"),
    ],
)
def test_players_are_told_of_play_and_not_of_the_file(game, present, absent):
    told = text(book(ROOT / game))
    assert present in told
    assert not re.search(absent, told)


def test_a_game_with_no_description_still_has_its_exhibits_and_endings(tmp_path):
    source = (ROOT / "examples/lifeboat.py").read_text(encoding="utf-8").split('"""', 2)[2]
    exhibit = 'exhibits=lambda rules: [ballast.Exhibit("Waves", ("Most",), ((str(rules.storm),),), "Mind them.")],'
    (tmp_path / "boat.py").write_text(source.replace("PlainGame(", f"PlainGame({exhibit}"), encoding="utf-8")
    sections = book(tmp_path / "boat.py", {"storm": 2, "sailors": 1})
    assert list(sections) == [DIFFERENT, "Who plays", "How it ends", "The settings", "Waves"]
    assert "You play alone." in text(sections)
    assert text(sections).endswith("Waves\nMind them.\n2")


def test_one_of_openspiels_games():
    pytest.importorskip("pyspiel")
    sections = book("openspiel:kuhn_poker", {"players": 3})
    assert sections[DIFFERENT]["rows"] == (("Players", "3", "2"),)
    assert "There are 3 sides." in text(sections)
