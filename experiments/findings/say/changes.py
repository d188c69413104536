"""Sentences on what changing a key does: effects, rulings, interactions and break-even points."""

import math
from dataclasses import replace

from ballast.experiments.findings.judge.harm import matters
from ballast.experiments.findings.judge.judgement import Judgement, View
from ballast.experiments.findings.measure.effects import BreakEven, Interaction, Shift, Tier
from ballast.experiments.findings.say import phrases
from ballast.experiments.findings.say.evidence import Evidence, Scale, Wording
from ballast.experiments.statistics.estimates import ALPHA
from ballast.experiments.statistics.measures import COUNT, SHARE, TURNS
from ballast.experiments.studies.grid import VARIANT, show
from ballast.sim.keys.labels import the

_LISTED_LEVELS = 6
_NEARLY_SLIGHT = 3  # margins; an effect that could be larger keeps a key from being said to hardly matter at all


def shift(judged: Judgement, effect: Shift, evidence: Evidence) -> Wording:
    cause, label, unit = evidence.fact("What changes", _cause(effect)), the(effect.measure.label), effect.measure.unit
    scale = _changes_in(effect, evidence)
    places, change = phrases.course(effect.before[1].value, effect.after[1].value, judged.ends, unit)
    figure = scale.quote(effect.players, change, judged.ends, places)
    levels = evidence.scale(f"{effect.measure.label}, with {effect.players}", effect.measure)
    each = [f"{levels.estimate(name, mean, places)} with {name}" for name, mean in effect.levels]
    start, end = (
        phrases.amount(mean.value, shown, places, effect.measure.change)
        for (_, mean), shown in ((effect.before, SHARE if unit == SHARE else COUNT), (effect.after, unit))
    )
    course, rises = f"from {start} to {end}, a change of {figure}", judged.value > 0
    if judged.slight and not (judged.own == "established" and effect.measure.score):
        point = _hardly(judged, effect, evidence, cause)
    elif judged.own != "established":
        point = f"{cause} makes no clear difference to {label}: it went {course}."
    elif effect.measure.name == TURNS:
        point = f"{cause} makes games {'longer' if rises else 'shorter'}: {course}."
    else:
        point = f"{cause} {'raises' if rises else 'lowers'} {label}{' a little,' * (not matters(judged))} {course}."
    doubt = f"what {cause} does to {label}: the change runs"
    said = Wording(phrases.capital(point), scale, figure, doubt, _related(judged, evidence))
    if effect.axis and not effect.axis.numbers and 2 < len(each) <= _LISTED_LEVELS and matters(judged):
        return replace(said, opening=f"For {effect.players}, {label} is {phrases.listed(each, _LISTED_LEVELS)}.")
    return said


def _changes_in(effect: Shift, evidence: Evidence, title: str = "") -> Scale:
    return replace(evidence.of(effect, title or f"change in {effect.measure.label}"), signed=True)


def _cause(effect: Shift) -> str:
    if effect.axis is None:
        given = [each.doing() for each in effect.differences if not each.follows]
        return given[0] if len(given) == 1 else "the change"
    if effect.axis.name == VARIANT:
        return f"playing “{effect.after[0]}” instead of “{effect.before[0]}”"
    return f"changing {the(effect.axis.label)} from {effect.before[0]} to {effect.after[0]}"


def _hardly(judged: Judgement, effect: Shift, evidence: Evidence, cause: str) -> str:
    """A key hardly matters at all only in its own line, where nothing related to it does."""
    what, label = cause, the(effect.measure.label)
    if effect.axis and len(effect.axis) > 2:
        what = "the choice of variant" if effect.axis.name == VARIANT else f"{the(effect.axis.label)}"
        cause = what if effect.axis.name == VARIANT else f"changing {what} among the values tried"
    size = f"no difference larger than {evidence.bound(judged)}" if judged.bound > 1e-9 else "no difference at all"
    if not judged.related or effect.tier == Tier.ASKED:
        return f"{cause} makes {size} to {label}."
    if any(matters(each) or each.bound > _NEARLY_SLIGHT * each.effect.margin for each in judged.related):
        return f"{what} hardly matters to {label}: it makes {size}."
    so_far = "" if all(each.slight for each in judged.related) else ", as far as these games show"
    return f"{what} hardly matters{so_far}: it makes {size} to {label}."


def _related(judged: Judgement, evidence: Evidence) -> str:
    """The other things that a key moves, and the main ones that it does not."""
    moved, varies, still, unclear = [], [], [], []
    for each in judged.related:
        effect = each.effect
        assert isinstance(effect, Shift)
        label, steps = the(effect.measure.label), f"from {effect.before[0]} to {effect.after[0]}"
        scale = _changes_in(effect, evidence, f"change in {effect.measure.label}" + f", {steps}" * bool(effect.axis))
        figure, _ = scale.own(each), [scale.view(view) for view in each.views]
        assert isinstance(judged.effect, Shift)
        other_steps = (effect.before[0], effect.after[0]) != (judged.effect.before[0], judged.effect.after[0])
        if each.holds is False:
            varies.append(label)
        elif matters(each):
            moved.append(f"{label} by {figure}{f' {steps}' * other_steps}")
        elif each.slight:
            still.append(label)
        elif each.own == "established":
            moved.append(f"{label} a little, by {figure}{f' {steps}' * other_steps}")
        else:
            unclear.append(label)
    return phrases.sentences(
        (moved and f"It {'does move' if judged.slight else 'also moves'} {phrases.listed(moved)}.") or "",
        (varies and f"What it does to {phrases.listed(varies)} depends on the players.") or "",
        (still and f"It hardly moves {phrases.listed(still, last='or')}.") or "",
        (unclear and f"No change is shown in {phrases.listed(unclear, last='or')}.") or "",
    )


def ruling(judged: Judgement, effect: Shift, evidence: Evidence) -> Wording:
    said = shift(replace(judged, related=(), bound=math.inf), effect, evidence)
    name = evidence.fact("Ruling", f"The ruling on {the(effect.differences[0].label)}")
    if judged.own == "ruled_out":
        point = f"{name} does not change the verdict: no other reading moves a main figure by its margin."
    else:
        point = f"{name} {'matters' if judged.own == 'established' else 'may matter'}. {said.point}"
    others = [the(each.effect.differences[0].label) for each in judged.related if isinstance(each.effect, Shift)]
    more = f"The next to matter: {evidence.fact('Other rulings', phrases.listed(others))}." if others else ""
    doubt = f"whether t{name[1:]} matters: {_cause(effect)} moves {the(effect.measure.label)} by anything"
    return replace(said, point=point, more=more, doubt=doubt)


def interaction(judged: Judgement, effect: Interaction, evidence: Evidence) -> Wording:
    first, second = (the(axis.label) for axis in effect.axes)
    pair, steps = f"the effect of {first} on {the(effect.measure.label)}", "from {} to {}".format(*effect.steps)
    parts = replace(evidence.scale(f"{pair}, {steps}", effect.measure, True, 0.0), signed=True)
    here, there = (f"{parts.estimate(f'{second} at {name}', each)} at {name}" for name, each in effect.parts)
    scale = replace(evidence.of(effect, "the difference between those"), signed=True)
    if judged.slight:
        point = f"{pair} depends on {second} by no more than {evidence.bound(judged)}."
    else:
        verb = "depends" if judged.own == "established" else "may depend"
        point = f"{pair} {verb} on {second}: going {steps} changes it by {here}, and by {there}."
    doubt = f"whether {pair} depends on {second}: the difference runs"
    return Wording(phrases.capital(point), scale, scale.own(judged), doubt)


def break_even(judged: Judgement, effect: BreakEven, evidence: Evidence) -> Wording:
    """A key that takes whole numbers has no values in between, so only those that can be printed are named."""
    assert judged.bracket
    key, label, where = the(effect.axis.label), the(effect.measure.label), evidence.place(effect)
    scale, whole = evidence.of(effect, f"{effect.measure.label} by {effect.axis.label}"), _is_whole(effect)
    shown = range(judged.bracket[0], judged.bracket[1] + 1)
    scores = {
        at: f"{scale.estimate(show(effect.places[at]), effect.scores[at])} at {show(effect.places[at])}" for at in shown
    }

    def near(view: View) -> str:
        if math.isnan(view.value):
            return evidence.fact(f"Nearest to even with {view.bot}", "none of the values tried")
        ends = (math.nan, math.nan) if whole else view.ends
        digits = 0 if whole else phrases.decimals(*ends, view.value)
        span = f" ({' to '.join(phrases.number(end, digits) for end in ends)})" if math.isfinite(sum(ends)) else ""
        return evidence.fact(f"Nearest to even with {view.bot}", phrases.number(view.value, digits) + span)

    own, others = (
        near(View(effect.players, judged.value, judged.ends)),
        [f"{near(e)} with {e.bot}" for e in judged.views],
    )
    nearest = min(shown, key=lambda at: abs(effect.places[at] - judged.value))
    low, high = effect.scores[nearest].interval(ALPHA)
    told = phrases.listed([scores[at] for at in sorted({shown[0], nearest, shown[-1]})])
    if judged.holds is False:
        point = f"It depends on the players where {label} is even: {where}{key} comes nearest at "
        point += f"{phrases.listed([f'{own} with {effect.players}', *others])}."
        return Wording(point, scale, caveat=False, more=f"With {effect.players} it is {told}.")
    if whole and effect.places[shown[-1]] - effect.places[shown[0]] == 1:
        point = f"{where}{label} jumps past even between two neighbouring values of {key}: it is {told}."
    elif whole and not (low <= effect.null <= high):
        point = f"{where}{label} should come nearest to even with {key} at about {own}: it is {told}."
    else:
        point = f"{where}{label} {'comes nearest to' if whole else 'is about'} even with {key} at {own}: it is {told}."
    return Wording(phrases.capital(point), scale)


def _is_whole(effect: BreakEven) -> bool:
    return all(type(place) is int for place in effect.places)
