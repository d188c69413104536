"""`ballast new`, and the games that it writes."""

import shlex
from pathlib import Path

import pytest
import typer.main

import ballast
from ballast.cli.main import app
from ballast.cli.new_game import write_game
from ballast.experiments.checking import Doubt, check_file
from ballast.experiments.studies.reading import read_study
from ballast.sim.inputs import shell


@pytest.fixture
def new(tmp_path, monkeypatch, capsys):
    """Gives the commands that are printed, each as its words after `ballast`."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(shell, "WINDOWS", False)

    def run(*arguments):
        typer.main.get_command(app).main(["new", "--", *arguments], standalone_mode=False)
        return [shlex.split(line)[1:] for line in capsys.readouterr().out.splitlines() if line.startswith("  ballast ")]

    return run


@pytest.mark.parametrize("kind", ["Cards", "dice", "BOARD game"])
def test_each_kind_keeps_the_contract_and_has_the_key_that_it_suggests(new, kind):
    commands = new(kind, "Tiny Towns")
    assert len(commands) == 3 and commands[0] == ["check", "Tiny Towns/tiny_towns.py"]
    lines = list(check_file(commands[0][1], None, [], 3))
    assert lines[-1] == "Tiny Towns: games repeat from their seeds." and not any(isinstance(x, Doubt) for x in lines)
    _, game, _, varied = next(each for each in commands if each[0] == "sweep")
    study = read_study({"game": game, "vary": dict([varied.split("=")])})
    assert study.roster.game.default_bot == "trained"


def test_the_card_game_plays_with_an_edited_sheet(new):
    assert new("card", "town")[1] == ["audit", "town/town.py", "--only", "cards"]
    Path("town/cards.csv").write_text("Name,Cost,Points,Income,Copies\nOld Mill,1,7,0,5\n", encoding="utf-8")
    table = ballast.new_game("town/town.py", first=1)
    table.play("buy Old Mill")
    assert (table.view(1)["points"], table.view(1)["coins"]) == (7, 6)


@pytest.mark.parametrize(
    ("name", "file"),
    [
        ("random", "random/random_game.py"),
        ("Замок №2!", "Замок №2!/замок_2.py"),
        ("-it's $5", "./-it's $5/it_s_5.py"),
        ("games/naval.py", "games/naval.py/naval.py"),
        ("Rome: 476", "Rome: 476/rome_476.py"),
        ('"?"', './"?"/game.py'),
    ],
)
def test_any_name_gives_a_game_that_loads(new, name, file):
    assert new("dice", name)[0] == ["check", file]
    assert ballast.new_game(file).legal()[0] == "score"


@pytest.mark.parametrize("existing", ["town", "town/cards.csv", "town/town.py"])
def test_nothing_is_overwritten(new, tmp_path, existing):
    Path(existing).parent.mkdir(exist_ok=True)
    Path(existing).write_text("mine", encoding="utf-8")
    with pytest.raises(ballast.InputError, match="already exists"):
        new("card", "town")
    assert [path.read_text(encoding="utf-8") for path in tmp_path.rglob("*") if path.is_file()] == ["mine"]


@pytest.mark.parametrize(("kind", "name", "message"), [("bord", "x", "Did you mean 'board'"), ("dice", " ", "a name")])
def test_bad_input_is_named(kind, name, message):
    with pytest.raises(ballast.InputError, match=message):
        write_game(kind, name)
