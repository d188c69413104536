"""What to try next where a bot of a tuning's panel is not won over, and neither games nor trials would help."""

from collections.abc import Sequence

from ballast.experiments.kinds.steps import DECISIVE, Step, again
from ballast.experiments.running.cells import rules_of
from ballast.experiments.statistics.estimates import MANY_UNFINISHED
from ballast.experiments.studies.keys import KeyReader, presets
from ballast.experiments.studies.study import Study
from ballast.experiments.tuning.finals import Finalist, needs_trainings
from ballast.sim.inputs.files import Files
from ballast.strategies.catalogue import with_option

_MOST_TRAININGS = 24


def house_rules(study: Study, best: Finalist, folder: str) -> Step | None:
    """For a bot that leaves many games unfinished, unless those rules are in force or among the keys being tuned."""
    stalls = any(each.effect.estimate.unfinished > MANY_UNFINISHED for each in best.still_open)
    if not (best.unconvinced and stalls and DECISIVE in presets(study.roster)):
        return None
    layer = KeyReader(study.roster, Files()).rules(str(presets(study.roster)[DECISIVE]))
    if layer.keys() & study.vary.keys() or rules_of(study, layer) == rules_of(study):
        return None
    why = "Tune again with the house rules that give a side a reason to come out."
    return Step(why, again(folder, "--rules", DECISIVE))


def more_trainings(study: Study, best: Finalist, rules: Sequence[str]) -> Step | None:
    """A sweep of the answer, which `rules` names. It can judge no target on an audit's measure."""
    for bot, judged in best.theirs.items():
        stuck = {each.effect.measure.name for each in judged if needs_trainings(each)} - best.candidate.probes.keys()
        targets = [each.target for each in best.candidate.readings if each.measure.name in stuck]
        if targets and (more := 2 * study.entrant(bot).trainings) <= _MOST_TRAININGS:
            arguments = ["sweep", *rules, "--bot", with_option(bot, "trainings", str(more))]
            arguments += ["--pace", f"{study.pace:g}"] if study.pace else []
            arguments += [part for each in targets for part in ("--target", f"{each.metric}={each.spelled()}")]
            return Step("Check those rules with more trainings, as more games would not settle it.", arguments)
    return None
