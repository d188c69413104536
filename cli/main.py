"""The `ballast` command. Each command imports what it needs when it is called, so that `--help` is instant."""

import gc
import os
import sys
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Annotated

import typer

from ballast.cli import options
from ballast.cli.pipes import harden_streams
from ballast.sim.errors import InputError, PlayError

FAILED, BAD_INPUT, INTERRUPTED = 1, 2, 130
_OBJECTS_BETWEEN_COLLECTIONS = 50_000  # Python’s own 700 makes it search the libraries again and again as they load

app = typer.Typer(
    help="Play bots against each other to see what a change of rules does to a tabletop game.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)

Folder = Annotated[Path, typer.Argument(metavar="DIR", help="A results folder.")]


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"ballast {version('ballast-sim')}")
        raise typer.Exit


def _watched(limit: str | None = None, stops: bool = True) -> AbstractContextManager[None]:
    from ballast.cli.watching import watched

    return watched(limit, stops)


@app.callback()
def _common(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    pass


@app.command()
def rules(game: options.Game, rules: options.RulesFiles = None, sets: options.Sets = None) -> None:
    """What can I change, and what have I got?"""
    from ballast.cli.describing import print_rules

    with _watched(stops=False):
        print_rules(game, options.rule_layers(rules, sets))


@app.command()
def bots(game: options.Game) -> None:
    """Who can play this game?"""
    from ballast.cli.describing import print_bots

    with _watched(stops=False):
        print_bots(game)


@app.command()
def metrics(game: options.Game, rules: options.RulesFiles = None, sets: options.Sets = None) -> None:
    """What can be measured?"""
    from ballast.cli.describing import print_metrics

    with _watched(stops=False):
        print_metrics(game, options.rule_layers(rules, sets))


for _name, _question in options.PLAYING_COMMANDS.items():
    app.command(_name, help=_question)(options.playing_command(_name))


@app.command()
def train(
    game: options.Game,
    out: Annotated[Path, typer.Option(metavar="FILE", help="Where to keep it, to play as trained:file=FILE.")],
    rules: options.RulesFiles = None,
    sets: options.Sets = None,
    effort: Annotated[str | None, typer.Option(metavar="N", help="1 is about two minutes of one core.")] = None,
    against: Annotated[str | None, typer.Option(metavar="BOT", help="Train a rival to beat this bot.")] = None,
    base: Annotated[
        str | None, typer.Option(metavar="BOT", help="The bot whose options to refit; none learns from nothing.")
    ] = None,
    impatience: Annotated[str | None, typer.Option(metavar="COST", help="What it pays for each turn.")] = None,
    seed: Annotated[str | None, typer.Option(metavar="N", help="The same seed gives the same bot.")] = None,
    time_limit: options.TimeLimit = None,
    jobs: options.Jobs = None,
    cluster: options.Cluster = None,
) -> None:
    """Give my game a good bot."""
    from ballast.cli.training import train_bot

    chosen = {"effort": effort, "impatience": impatience, "base": base, "against": against}
    with _watched(time_limit):
        train_bot(game, options.rule_layers(rules, sets), chosen, seed, out, jobs, cluster)


@app.command("play")
def play_in_a_browser(
    game: options.Game,
    rules: options.RulesFiles = None,
    sets: options.Sets = None,
    bots: Annotated[
        list[str] | None, typer.Option("--bot", metavar="SPEC", help="The opponent to offer first; or one for each.")
    ] = None,
    port: Annotated[str | None, typer.Option(metavar="N", help="By default the last one, or any that is free.")] = None,
    host: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Where to listen; all lets phones on your network join.")
    ] = None,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Where to keep games (default: under runs/).")] = None,
    seed: Annotated[str | None, typer.Option(metavar="N", help="The same seed gives the same deals.")] = None,
    time_limit: options.TimeLimit = None,
    open_it: Annotated[bool, typer.Option("--open/--no-open", help="Open it in a browser.")] = True,
) -> None:
    """What is it like to play?"""
    from ballast.cli.serving import serve

    serve(game, options.rule_layers(rules, sets), bots or [], port, host, out, seed, time_limit, open_it)


@app.command("print")
def print_and_play(
    game: options.Game,
    out: Annotated[Path, typer.Option(metavar="FILE.pdf", help="The file to write.")],
    rules: options.RulesFiles = None,
    sets: options.Sets = None,
    paper: Annotated[str, typer.Option(metavar="a4|letter", help="The paper in your printer.")] = "a4",
    language: Annotated[str, typer.Option(metavar="en|ru", help="English or Russian.")] = "en",
    changed: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Print only what the tuning in this folder changed.")
    ] = None,
) -> None:
    """What do I cut out?"""
    from ballast.cli.printing import print_game

    with _watched(stops=False):
        print_game(game, options.rule_layers(rules, sets), paper, language, changed, out)


@app.command()
def init(
    study: Annotated[str, typer.Argument(help="A file to write, or a bundled study to copy.")] = "study.yaml",
) -> None:
    """Give me a commented study to start from."""
    from ballast.cli.starting import write_study

    write_study(study)


@app.command()
def new(
    kind: Annotated[str, typer.Argument(metavar="KIND", help="card, dice or board.")],
    name: Annotated[str, typer.Argument(metavar="NAME", help="Its name, and the folder to write it in.")],
) -> None:
    """Give me a working game to start from."""
    from ballast.cli.new_game import write_game

    write_game(kind, name)


@app.command()
def report(folder: Folder, open_it: options.Open = False) -> None:
    """Draw the report again from stored results."""
    from ballast.cli.playing import show_report

    show_report(folder, open_it)


@app.command()
def games(
    folder: Folder,
    where: Annotated[
        list[str] | None,
        typer.Option(
            metavar="COLUMN=VALUE", help="Keep games that match; also !=, <, >. Varied keys count as columns."
        ),
    ] = None,
    sort: Annotated[str | None, typer.Option(metavar="COLUMN", help="Largest first.")] = None,
    ascending: Annotated[bool, typer.Option("--ascending", help="Sort smallest first.")] = False,
    top: Annotated[str, typer.Option(metavar="N", help="How many to list.")] = "20",
) -> None:
    """Which games were odd?"""
    from ballast.cli.browsing import print_games

    print_games(folder, where or [], sort, ascending, top)


@app.command()
def replay(
    folder: Folder,
    game_id: Annotated[str, typer.Argument(metavar="ID", help="A game's id, from `ballast games`.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print its rules, seed, actions and result as JSON.")] = False,
    html: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a page on which to step through it.")] = None,
    boards: Annotated[bool, typer.Option("--boards", help="Print the board after every turn.")] = False,
) -> None:
    """Show me that game."""
    from ballast.cli.browsing import print_replay

    with _watched(stops=False):
        print_replay(folder, game_id, as_json, html, boards)


@app.command()
def check(
    file: Annotated[str, typer.Argument(metavar="FILE", help="The .py file of a game or a bot, or openspiel:NAME.")],
    game: Annotated[str | None, typer.Option(metavar="GAME", help="The game in which to try a bot.")] = None,
    rules: options.RulesFiles = None,
    sets: options.Sets = None,
    games: Annotated[str, typer.Option(metavar="N", help="Games for each check.")] = "20",
    time_limit: options.TimeLimit = None,
) -> None:
    """Does my own game or bot keep the contract?"""
    os.environ["NUMBA_BOUNDSCHECK"] = "1"  # Numba reads it when it is imported
    from ballast.cli.terminal import warn
    from ballast.experiments.checking import Doubt, check_file
    from ballast.strategies.contract import Breach

    try:
        with _watched(time_limit):
            for line in check_file(file, game, options.rule_layers(rules, sets), games, warn):
                print(f"{'?  ' if isinstance(line, Doubt) else 'ok '} {line}", flush=True)
    except Breach as breach:
        raise PlayError(str(breach)) from None


def main() -> None:
    harden_streams()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        app(windows_expand_args=False)  # or `~`, `$` and `*` in a title or a map would be expanded
    except InputError as error:
        _fail(BAD_INPUT, str(error))
    except KeyboardInterrupt:
        _fail(INTERRUPTED, "Interrupted.")
    except OSError as error:
        cause = f"{error.filename}: {error.strerror}." if error.filename else str(error)
        _fail(FAILED, " ".join([cause, *getattr(error, "__notes__", ())]))
    except PlayError as error:
        _fail(FAILED, str(error))
    finally:
        gc.freeze()  # or Python spends half a second on sorting through the libraries' objects as it exits


def _fail(status: int, message: str) -> None:
    print(f"ballast: {message}", file=sys.stderr)
    sys.exit(status)
