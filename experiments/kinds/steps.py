"""What to try next, as one command that can be copied."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from ballast.experiments.findings.judge.judgement import Judgement
from ballast.experiments.findings.say import phrases
from ballast.experiments.running.cells import rules_of
from ballast.experiments.studies.grid import show
from ballast.experiments.studies.kinds import takes
from ballast.experiments.studies.study import Layer, Study, as_plain
from ballast.sim.errors import InputError
from ballast.sim.inputs.files import Files, is_file
from ballast.sim.inputs.user_code import is_code
from ballast.sim.inputs.yaml_text import to_yaml
from ballast.sim.keys.overlay import read_layer
from ballast.sim.keys.params import to_tree
from ballast.strategies.catalogue import name_in

NEXT_RULES = "next-rules.yaml"
DECISIVE = "decisive"  # the preset of a game's house rules against waiting
_LONGEST_RERUN = 100  # times the games already played
_MOST_SETS = 4


@dataclass(frozen=True)
class Step:
    why: str
    arguments: Sequence[str]  # of the `ballast` command
    files: dict[str, str] = field(default_factory=dict)  # that it needs in the results folder


def again(folder: str, *more: str) -> tuple[str, ...]:
    return "run", f"{folder}/study.yaml", *more


def rules_file(study: Study, changes: Layer, heading: str) -> str:
    return f"# {heading}\n{to_yaml(as_plain(to_tree(rules_of(study, changes))))}"


def with_more_games(study: Study, games: int, open_ones: Sequence[Judgement], folder: str) -> Step | None:
    """The run that would settle the first of these questions that more games can."""
    growth = next((each.growth for each in open_ones if each.growth <= _LONGEST_RERUN), None)
    if not growth or study.precision or (study.kind == "compare" and study.metric):
        return None
    more = phrases.about(games * growth).replace(",", "")
    why = "Add games to this run, as its question is still open."
    return Step(why, again(folder, "--games", more, "--out", folder))


def on_rules(study: Study, why: str, verb: str, folder: str, changes: Layer, bots: Sequence[str] = ()) -> Step:
    """Another command on this run's rules with some changes, typed out where they would mean the same if typed."""
    playing = [part for bot in bots for part in ("--bot", bot)] if all(map(_can_be_named, bots)) else []
    playing += ["--effort", f"{study.effort:g}"] if study.effort is not None and takes(verb, "effort") else []
    playing += ["--time-limit", f"{study.time_limit:g}"] if study.time_limit else []
    if len(changes) > _MOST_SETS or not _can_be_typed(study, changes):
        files = {NEXT_RULES: rules_file(study, changes, "The rules for the next step.")}
        return Step(why, (verb, study.game_path, "--rules", f"{folder}/{NEXT_RULES}", *playing), files)
    rules = ("--rules", f"{folder}/study.yaml") if study.rules else ()
    sets = [part for key, value in changes.items() for part in ("--set", f"{key}={show(value)}")]
    return Step(why, (verb, study.game_path, *rules, *sets, *playing))


def audit(study: Study, why: str, folder: str, changes: Layer) -> Step:
    """By the study's own bot, where it has one."""
    return on_rules(study, why, "audit", folder, changes, study.bots[:1] if len(set(study.bots)) == 1 else ())


def _can_be_named(bot: str) -> bool:
    return not is_code(name_in(bot)) or is_file(Files().folder / name_in(bot))


def _can_be_typed(study: Study, changes: Layer) -> bool:
    with suppress(InputError):
        typed = read_layer(study.played.rules, {key: show(value) for key, value in changes.items()}, Files())
        return typed == read_layer(study.played.rules, changes, study.documents())
    return False
