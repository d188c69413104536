"""Games and bots that import their neighbours and read data."""

import json
import os
import shutil
from pathlib import Path

import openpyxl
import pytest

import ballast
from ballast.experiments.checking import check_file
from ballast.experiments.results.lookup import find_replay
from ballast.experiments.studies.reading import read_study
from ballast.sim.inputs import readings
from ballast.sim.inputs.packing import pack, unpack
from ballast.sim.inputs.yaml_text import read_yaml, to_yaml
from tests.studying import EXAMPLES

pytestmark = pytest.mark.filterwarnings("ignore:Plain Python", "ignore:.*names Python code")

DUEL = """
import ballast
from helpers import hit

class Duel(ballast.Position):
    def __init__(self, rules, first, random):
        self.player, self.life = first, [12, 12]

    def legal(self):
        return ["draw", "pass"]

    def play(self, action, random):
        self.turns += 1
        self.life[self.player - 1] -= hit()
        if min(self.life) <= 0:
            self.finish(self.player, "knockout")
        self.player = 3 - self.player

    def view(self, side):
        return {}

GAME = ballast.PlainGame(
    name="duel", title="Duel", rules=ballast.Rules, verbs=("draw", "pass"), reasons={"knockout": "No life is left."},
    has_chance=False, start=Duel,
)
"""
HEAD = "import csv, glob, importlib, json, os, sys\nfrom pathlib import Path\nHERE = Path(__file__).resolve().parent\n"
EARLY = {"helpers.py": HEAD + "HIT = int((HERE / 'cards.csv').read_text())\ndef hit(): return HIT"}
# It swallows every error, so a worker that lacked the file would play on with a wrong number.
LATE = {"helpers.py": "def hit():\n    try: return int(open('cards.csv').read())\n    except: return 1"}
TURNS = {4: 5, 6: 3}  # by the hit


@pytest.fixture(autouse=True)
def working_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write_duel(folder="duel", **files):
    for name, text in ({"duel.py": DUEL, "cards.csv": "4\n"} | EARLY | files).items():
        Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
        Path(folder, name).write_text(text)
    return {"game": f"{folder}/duel.py", "games": 8, "second_opinion": None}


def hitting(expression):
    return {"helpers.py": f"{HEAD}def hit():\n    return int({expression})"}


def by_hand(game="duel/duel.py"):
    table = ballast.new_game(game)
    while table.player:
        table.play("draw")
    return table.result["turns"]


def lengths(study, out):
    return ballast.run(study, out, jobs=1, report=False).games.collect()["turns"].to_list()


def stored(out):
    return read_yaml(Path(out, "study.yaml"))


@pytest.mark.parametrize("helpers", [EARLY, LATE], ids=["as it loads", "during play"])
def test_a_run_belongs_to_the_files_that_it_read(helpers):
    helpers = helpers | {"duel.py": f"{DUEL}# Editors leave spaces at the ends of lines.  \n\t\n"}
    keys = write_duel(**helpers, **{"notes.txt": "secret"})
    assert lengths(keys, "duel/out") == [5] * 8
    assert "secret" not in Path("duel/out/study.yaml").read_text()
    for name, text in (("cards.csv", "6\n"), ("helpers.py", "def hit(): return 6")):
        write_duel(**helpers | {name: text})
        with pytest.raises(ballast.InputError, match=f"{name} has changed"):
            lengths(keys | {"games": 12}, "duel/out")
        assert by_hand() == 3
    write_duel(**helpers, **{"notes.txt": "edited"})
    assert lengths(keys, "duel/out") == [5] * 8

    shutil.move("duel/out", "kept")
    shutil.rmtree("duel")
    assert find_replay(ballast.load("kept"), 3, print).result["turns"] == 5
    Path("kept/study.yaml").write_text(Path("kept/study.yaml").read_text().replace("games: 8", "games: 12"))
    assert lengths("kept/study.yaml", "kept") == [5] * 12


def test_check_finds_the_data_from_any_folder():
    write_duel(**hitting("open('cards.csv').read()"))
    assert "repeat" in list(check_file("duel/duel.py", None, [], 2))[-1]


@pytest.mark.parametrize(
    "expression",
    [
        "next(csv.reader(open('cards.csv', newline='')))[0]",
        "json.loads(Path('cards.csv').read_bytes())",
        "open(os.path.join(os.path.dirname(os.path.abspath(__file__)), 'cards.csv')).read()",
        "(HERE.parent / 'duel/cards.csv').read_text()",
        "__import__('numpy').loadtxt('cards.csv')",
        "__import__('numpy').fromfile(HERE / 'cards.csv', sep=',')[0]",
        "__import__('pandas').read_csv('cards.csv', header=None)[0][0]",
        "__import__('pandas').read_excel(HERE / 'cards.xlsx', header=None)[0][0]",
        "__import__('polars').read_csv('cards.csv', has_header=False).item()",
        "__import__('openpyxl').load_workbook('cards.xlsx').active['A1'].value",
        "len(list(HERE.glob('deck/*.card')))",
        "len(glob.glob('**/*.card', recursive=True))",
        "len(os.listdir('deck'))",
        "open((f := __import__('tempfile').NamedTemporaryFile()).name).read() + open('cards.csv').read()",
        "os.chdir(HERE / 'deck') or open('../cards.csv').read()",
        "(HERE / 'deck').mkdir(exist_ok=True) or len(list((HERE / 'deck').iterdir()))",
        "sum(len(files) for _, _, files in os.walk(HERE / 'deck'))",
        "6 if os.path.exists('deck/5.card') else 4",
        "importlib.import_module('parts.numbers').HIT",
        "sys.path.append(str(HERE / 'parts')) or __import__('base').HIT + 0 * len(sys.path.pop())",
    ],
)
def test_each_way_to_read_sees_an_edit(expression):
    for hit, turns in TURNS.items():
        files = {"cards.csv": f"{hit}\n", "parts/numbers.py": "from .base import HIT", "parts/base.py": f"HIT = {hit}"}
        write_duel(**hitting(expression), **files, **{f"deck/{card}.card": "" for card in range(hit)})
        book = openpyxl.Workbook()
        book.active["A1"] = hit
        book.save("duel/cards.xlsx")
        assert by_hand() == turns


def test_a_file_in_the_working_folder_serves_unless_there_is_one_beside_the_game():
    write_duel(**hitting("open('deck.txt').read()"))
    for hit, turns in TURNS.items():
        Path("deck.txt").write_text(str(hit))
        assert by_hand() == turns
    Path("duel/deck.txt").write_text("4")
    with pytest.warns(UserWarning, match="beside the code"):
        assert by_hand() == 5


def test_neighbours_of_one_name_do_not_collide():
    for hit in TURNS:
        write_duel(f"v{hit}", **hitting("__import__('late').HIT"), **{"late.py": f"HIT = {hit}"})
    assert [by_hand(f"v{hit}/duel.py") for hit in (4, 6, 4)] == [5, 3, 5]


def test_a_bot_has_its_folder_too_and_its_log_is_left_alone():
    keys = write_duel() | {"bots": "bots/bot.py"}
    bot = (
        "import os, helpers\ndef choose():\n    if not os.path.exists('log.txt'): open('log.txt', 'w').write('head')\n"
        "    with open('log.txt', 'a') as log: log.write('.')\n    return helpers.word()"
    )
    helpers = "def word(): return open('word.txt').read()"
    write_duel("bots", **{"bot.py": bot, "helpers.py": helpers, "word.txt": "draw"})
    assert lengths(keys, "out") == lengths(keys, "out") == [5] * 8
    assert Path("log.txt").read_text().startswith("head" + "." * 40)
    Path("bots/word.txt").write_text("pass")
    with pytest.raises(ballast.InputError, match=r"word\.txt has changed"):
        lengths(keys, "out")


@pytest.mark.parametrize("at_load", ["NEW = not os.path.exists('log')", "if os.path.exists('log'): os.remove('log')"])
def test_a_log_that_was_looked_for_does_not_block_resuming(at_load):
    keys = write_duel(**{"helpers.py": f"{HEAD}{at_load}\ndef hit(): return open('log', 'a').write('four')"})
    assert lengths(keys, "out") == [5] * 8
    assert Path("log").read_text().startswith("four")
    Path("duel/duel.py").write_text(DUEL + "\n")
    assert lengths("out/study.yaml", "out") == [5] * 8
    assert lengths(keys, "other") == lengths(keys | {"games": 12}, "other")[:8]


def test_a_compiled_game_is_never_served_stale_constants():
    pig = (EXAMPLES / "pig.py").read_text().replace("public.at_stake += face", "public.at_stake += worth()")
    worth = "import ballast\n@ballast.kernel\ndef worth(): return HIT\nHIT = int(open('cards.csv').read())\nworth()"
    for hit in TURNS:
        write_duel(**{"pig.py": f"{pig}\nfrom helpers import worth", "helpers.py": worth, "cards.csv": str(hit)})
        table = ballast.new_game("duel/pig.py")
        while not table.view(table.player)["at_stake"]:
            table.play("roll")
        assert table.view(table.player)["at_stake"] == hit
    Path("duel/helpers.py").write_text("import ballast\n@ballast.kernel\ndef worth():\n    return MISSPELT")
    with pytest.raises(ballast.PlayError, match=r"duel/helpers\.py, line 4: .*MISSPELT"):
        lengths({"game": "duel/pig.py", "games": 4}, "out")


@pytest.mark.parametrize(
    ("helpers", "cause"),
    [
        ("\nx = (", r"duel/helpers\.py, line 2: SyntaxError"),
        ("\n\nopen('lost.csv')", r"duel/helpers\.py, line 3: FileNotFoundError.*'lost\.csv'"),
        ("try: open('huge')\nexcept Exception: hit = None", "huge is larger than the limit of 20 MB"),
        ("open('noise', 'rb')", "With noise, .* limit of 3 MB"),
        ("[open(f'{n}.card') for n in range(9)]", r"With 4\.card, duel/duel\.py reads more than the limit of 5 files"),
    ],
)
def test_a_folder_that_cannot_be_used_is_refused_before_play(helpers, cause, monkeypatch):
    monkeypatch.setattr(readings, "MAX_FILES", 5)
    keys = write_duel(**{"helpers.py": helpers, "huge": ""}, **{f"{n}.card": "" for n in range(9)})
    os.truncate("duel/huge", 20_000_001)
    Path("duel/noise").write_bytes(os.urandom(3_000_000))
    with pytest.raises(ballast.InputError, match=cause):
        lengths(keys, "out")
    assert not Path("out").exists()


def test_an_error_in_play_names_the_neighbour():
    with pytest.raises(ballast.PlayError, match=r"duel/helpers\.py, line 5: ZeroDivisionError"):
        lengths(write_duel(**hitting("1 / 0")), "out")
    assert "Mend duel/helpers.py" in json.dumps(ballast.load("out").summary)


def test_a_stored_study_does_not_guess_at_a_file_that_it_lacks():
    files = {"gone.py": DUEL, "gone.py reads helpers.py": LATE["helpers.py"]}
    with pytest.raises(ballast.PlayError, match=r"no copy of cards\.csv"):
        lengths({"game": "gone.py", "files": files, "games": 8}, "out")
    assert ballast.load("out").games.collect().is_empty()


def test_names_in_a_study_are_never_written_to(tmp_path):
    climb = "../" * 30 + str(tmp_path / "climbed.txt")
    game, names = f"{tmp_path}/planted/game.py", [f"./{climb}", str(tmp_path / "absolute.txt")]
    helpers = f"def hit(): return int(open({climb!r}).read()) + int(open({names[1]!r}).read())"
    files = {game: DUEL, f"{game} reads helpers.py": helpers, "../x": "x"} | {
        f"{game} reads {name.replace('//', '/')}": "2" for name in names
    }
    assert lengths({"game": game, "files": files, "games": 4, "second_opinion": None}, "out") == [5] * 4
    assert os.listdir(tmp_path) == ["out"] and not (tmp_path.parent / "x").exists()  # noqa: PTH208


@pytest.mark.parametrize(
    "data", [b"", b"a,b\n1,2\n", b"a\r\nb \r\n", b"\xef\xbb\xbfa\n", b"\xff\0\n", b"#.#\n #\n\nx", "é\u00a0\n".encode()]
)
def test_any_bytes_come_back_from_a_study_file(data):
    Path("study.yaml").write_text(to_yaml({"files": {"a.py reads a": pack(data), "b": "b"}}), encoding="utf-8")
    assert unpack(stored(".")["files"]["a.py reads a"], "a") == data


@pytest.mark.parametrize("helpers", [EARLY, LATE])
def test_a_comparison_with_an_earlier_run_says_that_it_cannot_show_an_edit(helpers):
    write_duel(**helpers)
    ballast.run({"game": "duel/duel.py", "games": 4}, "before", jobs=1, report=False)
    study, said = {"game": "duel/duel.py", "kind": "compare", "against": "before"}, []
    read_study(study, warn=said.append)
    Path("duel/cards.csv").write_text("6\n")
    read_study(study, warn=said.append)
    (warning,) = [each for each in said if "another version" in each]
    assert "cards.csv. Both sets of rules" in warning
