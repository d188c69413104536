"""A tuning that asks for a length of play and names no keys varies those that its game offers."""

import math

from ballast.experiments.studies.study import Study
from ballast.sim.inputs.files import Warn
from ballast.sim.keys.overlay import merged
from ballast.sim.keys.values import fold

_LENGTHS = ("turns", "minutes")


def with_offered_keys(study: Study, warn: Warn) -> Study:
    """They are written into the study, so its folder resumes whatever a later release offers."""
    asks_length = any(fold(target.metric).split("_")[0] in _LENGTHS for target in study.targets)
    names_keys = study.vary or study.together or study.edit or study.draw
    if study.kind != "tune" or names_keys or not (asks_length and study.played.adjustable):
        return study
    offer = study.played.adjustable(study.rules)
    if offer.why_start:
        warn(offer.why_start)
    keys = {
        "rules": merged(study.rules, offer.start),
        "vary": {key: list(values) for group in offer.groups for key, values in group.items()},
        "together": tuple(tuple(group) for group in offer.groups if len(group) > 1),
        "trials": study.trials or math.prod(len(next(iter(group.values()))) for group in offer.groups),
        "aim": study.aim or "panel",
    }
    return study.model_copy(update=keys)
