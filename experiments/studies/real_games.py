"""The logs that a study of playtests names, and the versions of the rules that they name in turn."""

from dataclasses import replace
from pathlib import Path

from ballast.experiments.logs.logged import Log
from ballast.experiments.logs.sources import read_logs
from ballast.experiments.studies.keys import KeyReader, presets
from ballast.experiments.studies.study import Layer, Study
from ballast.sim.errors import InputError, quote, within
from ballast.sim.inputs.files import Files, is_file
from ballast.sim.keys.overlay import build
from ballast.sim.keys.values import fold

_ENDINGS = (".yaml", ".yml")


def with_logs(study: Study, files: Files) -> Study:
    """The study with its logs among its files, and a variant for each version that is a preset or a rules file."""
    if not study.sources:
        raise InputError("A study of playtests needs sources: a table, a BG Stats export or a folder from `play`.")
    log, variants = log_of(study, files), dict(study.variants)
    if not log.games:
        lines = [*(f"{each.place}: {each.reason}" for each in log.unread), *log.remarks]
        opening = f"No game of {study.played.title} could be read from {', '.join(study.sources)}."
        raise InputError("\n  ".join([opening, *lines]))
    for version in dict.fromkeys(filter(None, (each.version for each in log.games))):
        if variant_named(study, version) is None and (name := _rules_named(study, version, files.folder)):
            with within(f"The version {quote(version)}"):
                variants[version] = KeyReader(study.roster, replace(files, texts={})).rules(name)
    return study.model_copy(update={"files": files.texts | study.files, "variants": variants})


def log_of(study: Study, files: Files | None = None) -> Log:
    """Without `files`, it is read from the study's own copies, of which all has been said that there is to say."""
    files, game = files or Files(texts=dict(study.files), warn=lambda _: None), study.played
    return read_logs(study.sources, game, build(game.rules, study.rules), files, study.name, study.columns)


def variant_named(study: Study, version: str) -> Layer | None:
    alike = [changes for name, changes in study.variants.items() if fold(name) == fold(version)]
    return study.variants.get(version, alike[0] if len(alike) == 1 else None)


def _rules_named(study: Study, version: str, folder: Path) -> str | None:
    """A rules file beside a log or in the study's folder, or else a preset. A log cannot lead to any other folder."""
    names = [version] if version.casefold().endswith(_ENDINGS) else [version + ending for ending in _ENDINGS]
    folders = [*(Path(source).parent for source in study.sources), Path()]
    paths = (each / name for each in folders for name in names if Path(name).name == name)
    found = next((path.as_posix() for path in paths if is_file(folder / path)), None)
    return found or (version if fold(version).replace("_", "-") in presets(study.roster) else None)
