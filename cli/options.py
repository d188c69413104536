"""The options of the commands that play. They share one table, and each option but the last few is a study key."""

import inspect
from collections.abc import Callable
from typing import Annotated, Any

import typer

from ballast.experiments.studies.kinds import takes

PLAYING_COMMANDS = {
    "sweep": "What happens as I change these keys?",
    "tournament": "Which way of playing wins? Every pair of bots meets.",
    "compare": "What does this change do?",
    "audit": "What is wrong with my game?",
    "tune": "Which numbers should I print?",
    "setups": "How should I set up, against a rival that knows my habits?",
    "playtests": "What do our real games say, beside the bots’?",
    "run": "Play a study from a YAML file, or a bundled one by name. Options override its keys.",
}


def _one(flag: str, metavar: str, text: str) -> Any:
    """Every value comes in as text, so that the study's own readers check it and word the errors."""
    return Annotated[str | None, typer.Option(flag, metavar=metavar, help=text)]


def _many(flag: str, metavar: str, text: str) -> Any:
    return Annotated[list[str] | None, typer.Option(flag, metavar=metavar, help=text)]


def _switch(flag: str, text: str) -> Any:
    return Annotated[bool, typer.Option(flag, help=text)]


Game = Annotated[
    str,
    typer.Argument(metavar="GAME", help="naval, partial-turn, openspiel:NAME, or a game of your own in a .py file."),
]
RulesFiles = Annotated[
    list[str] | None, typer.Option("--rules", metavar="FILE", help="A rules file or a preset, laid over the defaults.")
]
Sets = Annotated[list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="One key, laid over those.")]
Open = Annotated[bool, typer.Option("--open", help="Open the report in a browser.")]
Jobs = Annotated[str | None, typer.Option("--jobs", metavar="N", help="Cores to use (default: all).")]
Cluster = Annotated[
    str | None, typer.Option("--cluster", metavar="ADDRESS", help="Play on the workers of this Dask scheduler.")
]
TimeLimit = Annotated[
    str | None,
    typer.Option("--time-limit", metavar="SECONDS", help="How long one call of your own code may take (default 60)."),
]

_STUDY = Annotated[str, typer.Argument(metavar="STUDY", help="A YAML file, or a bundled study's name.")]
_SOURCES = Annotated[
    list[str],
    typer.Argument(metavar="SOURCE...", help="A CSV or XLSX table, a BG Stats export, or a folder from `play`."),
]
_OPTIONS = {
    "title": _one("--title", "TEXT", "The report's heading."),
    "rules": RulesFiles,
    "sets": Sets,
    "name": _one("--name", "TEXT", "Which game of a BG Stats export, or which sheet of a workbook, to read."),
    "columns": _many("--column", "FIELD=HEADER", "A column of a log that has an unusual name, such as winner=Victor."),
    "vary": _many("--vary", "KEY=VALUES", "Values to try: 3,4 or 4..16 or 4..16:2. Several keys make a grid."),
    "edit": _many("--edit", "KEY=N", "Redraw at most N cells of a map, as in map=4. With no target, for fair sides."),
    "lock": _many("--lock", "CELLS", "Cells that --edit leaves alone, such as c4,a1:h2,water."),
    "draw": _many("--draw", "KEY=WxH", "Draw a new fair map with no symmetry, as in map=9x11."),
    "sides": _one("--sides", "N", "The number of sides on that new map (default: as now)."),
    "together": _many("--together", "KEY,KEY", "Varied keys that step side by side instead of crossing."),
    "samples": _one("--samples", "N", "Play N variants spread over the grid instead of all of it."),
    "variants": _one("--variants", "FILE", "Named variants, as a CSV or XLSX table with a name column."),
    "change": _many("--change", "KEY=VALUE", "The change to try."),
    "against": _one("--against", "DIR", "Compare with the rules of an earlier run."),
    "only": _many(
        "--only",
        "TOPIC,…",
        "fairness, completion, length, waste, skill, dominance, worth, reliance, luck, ruling, runaway, factions, "
        "difficulty, exploit, cards.",
    ),
    "search": _switch("--search", "Add the search bot to the ladder and the styles (slow)."),
    "effort": _one("--effort", "N", "How long the bots train that check the findings (default 1); 0 trains none."),
    "bots": _many("--bot", "SPEC", "Such as heuristic:blunder=0.1 or my_bot.py. One for all sides, or one for each."),
    "seats": _one("--seats", "rotate|fixed", "fixed keeps the n-th bot on side n."),
    "second_opinion": _one("--second-opinion", "BOT", "A bot to play it again in place of the panel; or none."),
    "games": _one("--games", "N", "Games in each series (default 2,000)."),
    "precision": _one("--precision", "P", "Stop a series once its headline is known to ±P; --games is then the cap."),
    "metric": _one("--metric", "NAME", "The headline metric."),
    "margin": _one("--margin", "M", "The smallest difference in the headline that matters."),
    "targets": _many("--target", "METRIC=LOW..HIGH", "What balanced means, such as first_player_score=48%..52%."),
    "strict": _switch("--strict", "Exit with status 3 unless every target is met."),
    "trials": _one("--trials", "N", "The most variants to try (default 200), maps (600) or, roughly, layouts (400)."),
    "aim": _one("--aim", "own|panel", "panel makes every bot of the panel meet the targets, not only the study's own."),
    "pace": _one("--pace", "SECONDS", "A person's time for a turn, to give lengths in minutes."),
    "seed": _one("--seed", "N", "The same seed gives the same results (default 1)."),
    "time_limit": TimeLimit,
    "out": _one("--out", "DIR", "The results folder (default: under runs/). A stopped run there carries on."),
    "jobs": Jobs,
    "cluster": Cluster,
    "open_it": Open,
}


def rule_layers(files: list[str] | None, sets: list[str] | None) -> list[Any]:
    from ballast.experiments.studies.ranges import read_pairs

    return [*(files or ()), read_pairs(sets or (), "--set torpedo.range=3")]


def playing_command(name: str) -> Callable[..., None]:
    """A function whose signature lists the options that mean something to this command."""

    def command(
        subject: str, out: str | None, jobs: str | None, cluster: str | None, open_it: bool, **keys: Any
    ) -> None:
        from ballast.cli.playing import play
        from ballast.cli.watching import watched

        keys["rules"] = rule_layers(keys["rules"], keys.pop("sets"))
        given = {key: value for key, value in keys.items() if value is not None and value is not False}
        with watched():  # reading the study sets its limit
            play(subject if name == "run" else {"kind": name, "game": subject}, given, out, jobs, cluster, open_it)

    def parameter(key: str, annotation: Any, **default: Any) -> inspect.Parameter:
        return inspect.Parameter(key, inspect.Parameter.KEYWORD_ONLY, annotation=annotation, **default)

    parameters = [parameter("subject", _STUDY if name == "run" else Game)]
    parameters += [parameter("sources", _SOURCES)] * takes(name, "sources") + [
        parameter(key, annotation, default=False if annotation.__origin__ is bool else None)
        for key, annotation in _OPTIONS.items()
        if name == "run" or takes(name, key)
    ]
    command.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    command.__annotations__ = {each.name: each.annotation for each in parameters}
    return command
