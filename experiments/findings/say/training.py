"""Sentences on how good a trained bot is, and on what a rival gains on a bot."""

import math
from typing import TYPE_CHECKING

from ballast.experiments.findings.judge.harm import is_problem
from ballast.experiments.findings.judge.judgement import Judgement
from ballast.experiments.findings.measure.effects import Exploit
from ballast.experiments.findings.say import phrases
from ballast.experiments.findings.say.evidence import Evidence, Scale, Wording
from ballast.experiments.schema.findings import Finding
from ballast.experiments.statistics.grades import Grades
from ballast.experiments.statistics.measures import SHARE, TURNS, Measure

if TYPE_CHECKING:
    from ballast.strategies.training.trained import Trained

_UNFINISHED, _LENGTH = Measure("", "", "", SHARE), Measure(TURNS, "", "", TURNS)
_LONGER = 1.5  # times as many turns, from which play is called slower or quicker
_UNLIKE, _OFTEN = 1.4, 1.0  # a verb is told of if one uses it so many times as often, and this often in a hundred
_HABITS_TOLD = 3


def grades(name: str, graded: Grades, place: str = "", cells: list[int] | None = None) -> Finding:
    evidence, measure, outdone = Evidence(), graded.measure, graded.outdone_by()
    scale = evidence.scale(f"{measure.label} of {name} on fresh games", measure, line=graded.even)
    scale = Scale(scale.plot, scale.unit, scale.change, signed=measure.change)
    figures = [f"{scale.estimate(each.against, graded.score(each))} against {each.against}" for each in graded.final]
    verb = "scores" if graded.scoring.has_rivals else f"leads in {measure.label.removeprefix('lead in ')} by"
    where = f"{evidence.fact('Where', place)}, " if place else ""
    text = phrases.capital(f"{where}on fresh games, {name} {verb} {phrases.listed(figures, len(figures))}.")
    if len(graded.scoring.teams) > 2:
        even = evidence.fact("Even", phrases.amount(round(graded.even, 3), measure.unit))
        text += f" It plays alone at a table of the other, where {even} is even."
    if (most := max(graded.final, key=lambda each: each.unfinished)).unfinished >= phrases.SHOWN_UNFINISHED:
        share = evidence.fact("Unfinished", phrases.amount(most.unfinished, SHARE, 1))
        counted = "even" if graded.scoring.has_rivals else "lost"
        text += f" Unfinished games count as {counted}; most are against {most.against}, at {share}."
    base = graded.trained.base
    if base and not (outdone or graded.trained.against or graded.score(graded.final[0]).interval()[0] > graded.even):
        text += f" It is not shown to beat {base}, whose options it refits, so it may play no better."
    if outdone:
        why = "is not shown to beat random" if outdone.against == "random" else f"is well behind {outdone.against}"
        text = f"{name} has learnt little: it {why}. {text} More effort may help, as in trained:effort=5."
    found = Finding(topic="training", subject=name, metric=None, status="measured", text=text, cells=cells or [])
    found.evidence, found.against = evidence.written(), graded.final[0].against
    score = graded.score(graded.final[0])
    return found.at(score.value, *score.interval())


def habits(rival: "Trained", target: str) -> str:
    """The verbs that it uses most differently, if any."""
    unlike = {verb: math.log((own + 0.1) / (other + 0.1)) for verb, (own, other) in rival.habits.items()}
    told = [verb for verb in unlike if abs(unlike[verb]) > math.log(_UNLIKE) and max(rival.habits[verb]) >= _OFTEN]
    told = sorted(told, key=lambda verb: -abs(unlike[verb]))[:_HABITS_TOLD]
    parts = [
        f"{phrases.listed(verbs)} {way} often"
        for way, sign in (("more", 1), ("less", -1))
        if (verbs := [f"“{verb}”" for verb in told if sign * unlike[verb] > 0])
    ]
    return f"It uses {', and '.join(parts)} than {target} does." if parts else ""


def exploit(judged: Judgement, effect: Exploit, evidence: Evidence) -> Wording:
    scale, target = evidence.of(effect), evidence.fact("Trained against", effect.target)
    figure, alone = scale.own(judged), not effect.entries[0].scoring.has_rivals
    who = f"a bot trained to do better than {target}" if alone else f"a rival trained against {target}"
    gains = f"{who} gains {figure}{'' if alone else ' over even'}"
    if judged.own != "established":
        sure = f"no more than {evidence.bound(judged)}" if judged.slight else "nothing that is sure"
        point = f"{phrases.capital(who)} gains {sure}: {figure}. A better one might gain more."
        return Wording(point, scale, figure, caveat=False)
    turns, usual_turns = (each.value for each in effect.turns)
    waits = effect.stalls or turns > _LONGER * usual_turns
    lead = "Waiting wins, and then games do not end" if is_problem(judged) else f"{target} can be beaten"
    lead = f"{target} is not the best play" if alone else lead
    pace = "It waits." if waits and not alone else "It presses on sooner." if usual_turns > _LONGER * turns else ""
    differs = phrases.sentences(pace, habits(effect.rival, target) if effect.rival else "")
    differs = evidence.fact("What it does differently", differs or "It uses the same actions, but at other moments.")
    point = f"{lead}: {gains}, and the best one would gain at least that."
    return Wording(point, scale, figure, more=phrases.sentences(differs, _when_all_do(effect, evidence)))


def _when_all_do(effect: Exploit, evidence: Evidence) -> str:
    who, names = "both sides play" if effect.entries[0].sides == 2 else "all play", ("the rival", effect.target)
    parts = []
    if effect.turns[0].known:
        length = evidence.scale("turns in a game among its like", _LENGTH)
        own, usual = (length.estimate(name, each) for name, each in zip(names, effect.turns, strict=True))
        parts.append(f"a game lasts {own}, against {usual} with {effect.target}")
    if any(each.value > 0 for each in effect.unfinished):
        share = evidence.scale("games unfinished among its like", _UNFINISHED)
        own, usual = (share.estimate(name, each) for name, each in zip(names, effect.unfinished, strict=True))
        parts.append(f"{own} of games never end, against {usual}")
    return f"When {who} that way, {', and '.join(parts)}." if parts else ""
