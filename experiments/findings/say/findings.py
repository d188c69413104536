"""A judged effect as a finding: its point, who played it and who agrees, its doubts, and the evidence for all three."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from ballast.experiments.findings.judge.harm import is_good, is_problem
from ballast.experiments.findings.judge.judgement import Judgement
from ballast.experiments.findings.judge.order import Order
from ballast.experiments.findings.measure.effects import BreakEven, Duel, Exploit, Gain, Length, Level, Reading, Shift
from ballast.experiments.findings.measure.scope import SAME_BOTS
from ballast.experiments.findings.say import bots, changes, phrases, series, tables, training
from ballast.experiments.findings.say.evidence import AS_NAMED, Evidence, Scale, Wording
from ballast.experiments.schema.figures import Range, plain
from ballast.experiments.schema.findings import Finding, Lever, Opinion
from ballast.experiments.statistics.estimates import MANY_UNFINISHED

Sayer = Callable[[Judgement, Any, Evidence], Wording]
_PLACES_NAMED = 4

_SAYERS: dict[str, Sayer] = {
    "fairness": series.score, "completion": series.completion, "waste": series.waste, "target": series.target,
    "effect": changes.shift, "ruling": changes.ruling, "interaction": changes.interaction,
    "break_even": changes.break_even, "dominance": bots.dominance, "worth": bots.worth, "reliance": bots.reliance,
    "luck": bots.luck, "draws": series.waste, "factions": tables.faction, "matchups": tables.matchup,
    "runaway": tables.runaway, "difficulty": tables.difficulty, "exploit": training.exploit,
}  # fmt: skip


@dataclass(frozen=True)
class Voice:
    asked: bool = False  # the other opinion was asked for by name, so its figure is always given

    def say_all(self, order: Order) -> list[Finding]:
        """Each effect gains its key's `rank` among the keys, by its size on that metric."""
        findings = [self.say(each) for each in (*order.first, *order.rest)]
        ranks: Counter[str | None] = Counter()
        for each in sorted((one for one in findings if one.topic == "effect"), key=lambda one: -abs(one.value or 0)):
            ranks[each.metric] += 1
            each.rank = ranks[each.metric]
        return findings

    def say(self, judged: Judgement) -> Finding:
        effect, evidence = judged.effect, Evidence()
        said = _sayer(judged)(judged, effect, evidence)
        if judged.holds is False and said.doubt:
            parts = [_it_depends(judged, said), said.more]
        else:
            parts = [said.point, self._who(judged, said, evidence), said.more]
        parts += [_unfinished(judged, evidence), _why_uncertain(judged, evidence) if said.caveat else ""]
        text = phrases.sentences(said.opening, *parts, _sound(judged, evidence), _keys(judged, evidence))
        opinions = [Opinion(bot=each.bot, agrees=each.agrees).at(each.value, *each.ends) for each in judged.views]
        found = Finding(
            topic=effect.topic, subject=effect.subject, metric=effect.measure.name, status=judged.status, text=text,
            established=judged.status == "established", problem=is_problem(judged), good=is_good(judged),
            holds=judged.holds, opinions=opinions, second_opinion=next(iter(opinions), None), verdict=judged.verdict,
            cells=[entry.index for entry in effect.entries], evidence=evidence.written(),
        )  # fmt: skip
        _add_details(found, judged)
        return found.at(judged.value, *judged.ends)

    def _who(self, judged: Judgement, said: Wording, evidence: Evidence) -> str:
        """Who played, and what the others made of it. Their figures are given where those are the news."""
        effect = judged.effect
        played = f"Played by {evidence.fact('Played by', effect.players)}" if effect.players else ""
        if isinstance(effect, Length) and effect.shortest:
            return ""
        if isinstance(effect, BreakEven) and judged.holds is False:
            return ""
        in_full = (
            self.asked
            or effect.measure.is_length
            or isinstance(effect, Reading)
            or effect.topic in ("luck", "difficulty")
        )
        groups: dict[bool | None, list[str]] = {}
        for view in judged.views:
            figure = "" if isinstance(effect, BreakEven) else said.scale.view(view)
            groups.setdefault(view.agrees, []).append(f"{view.bot}, at {figure}," if in_full and figure else view.bot)
        parts = [played]
        for agrees, names in sorted(groups.items(), key=lambda group: not group[0]):
            one = len(names) == 1 and not names[0].startswith(SAME_BOTS)
            names[1:] = [name.removeprefix(f"{SAME_BOTS} ") for name in names[1:]]
            verb = f"agree{'s' * one}" if agrees else f"leave{'s' * one} it open"
            parts.append(f"{phrases.listed(names)} {verb}")
        text = "; ".join(filter(None, parts))
        return f"{text if played else phrases.capital(text)}." if text else ""


def _sayer(judged: Judgement) -> Sayer:
    effect = judged.effect
    if effect.topic == "length":
        return series.length if isinstance(effect, Length) else series.first_round
    if effect.topic == "skill":
        return series.score if isinstance(effect, Level) else bots.duel if isinstance(effect, Duel) else bots.handicap
    return _SAYERS[effect.topic]


def _it_depends(judged: Judgement, said: Wording) -> str:
    figures = [(judged.value, f"{said.own} with {judged.effect.players or AS_NAMED}")]
    figures += [(view.value, f"{said.scale.view(view)} with {view.bot}") for view in judged.views]
    lowest, *between, highest = (text for _, text in sorted(figures))
    middle = f" It is {phrases.listed(between)}." if between else ""
    return f"It depends on the players {said.doubt} from {lowest} to {highest}.{middle}"


def _unfinished(judged: Judgement, evidence: Evidence) -> str:
    """The share stands beside every score, and beside any other figure that it may have bent."""
    effect, share = judged.effect, judged.effect.estimate.unfinished
    if effect.measure.name == "unfinished_rate" or isinstance(effect, Length | Exploit):
        return ""
    if not effect.measure.score and share <= MANY_UNFINISHED:
        return ""
    text = evidence.fact("Unfinished", phrases.unfinished_aside(share, several=len(effect.entries) != 1))
    return text if share >= phrases.SHOWN_UNFINISHED else ""


def _why_uncertain(judged: Judgement, evidence: Evidence) -> str:
    effect = judged.effect
    if judged.own != "uncertain" or judged.holds is False:
        return ""
    if judged.needed:
        more = evidence.fact("Further games that would settle it", phrases.about(judged.needed))
        return f"About {more} more games for each series would probably tell."
    if effect.measure.score and effect.estimate.unfinished > MANY_UNFINISHED:
        return "Those could change the answer, so more games will not settle it."
    if effect.estimate.of_trainings > effect.lasting:
        return "The bot’s trainings differ too much to tell. Give it more of them, as in trained:trainings=6."
    if effect.lasting:
        return "Too few samples to tell; more games alone would not do."
    near_the_edge = isinstance(effect, Reading) and math.isfinite(sum(judged.ends))
    return "It lies too near the edge to tell." if near_the_edge else "Too few games to tell."


def _sound(judged: Judgement, evidence: Evidence) -> str:
    """Of several variants, those that a problem spares."""
    effect = judged.effect
    if not (isinstance(effect, Level) and effect.place and effect.among > 1 and is_problem(judged)):
        return ""
    if not effect.sound:
        return "No variant is shown to be free of it."
    places = [place.removeprefix("with ") for place in effect.sound]
    more = [f"and {len(places) - _PLACES_NAMED:,} more"] * (len(places) > _PLACES_NAMED)
    named = "; ".join([*places[:_PLACES_NAMED], *more])
    return f"These look free of it: {evidence.fact('Free of it', named)}."


def _keys(judged: Judgement, evidence: Evidence) -> str:
    if not judged.nudges:
        return "" if judged.nudges is None else "No small change to any one key was seen to move it."
    plot = evidence.scale("what each key does to it", judged.effect.measure, line=0.0).plot
    scale, parts = Scale(plot, judged.effect.measure.unit, change=True, signed=True), []
    for nudge, _ in judged.nudges:
        step = nudge.difference.doing()
        parts.append(f"{step}, by {scale.estimate(f'{step} ({nudge.difference.key})', nudge.change)}")
    lead = "What moves it most" if judged.nudges[0][1] else "No key that was tried clearly moves it. The likeliest"
    return f"{lead}: {'; '.join(parts)}."


def _add_details(found: Finding, judged: Judgement) -> None:
    """The keys that only some kinds of finding have."""
    effect = judged.effect
    if effect.measure.score or effect.estimate.unfinished > MANY_UNFINISHED:
        found.unfinished = effect.estimate.unfinished
    if judged.own == "uncertain":
        found.games, found.games_needed = effect.estimate.games, judged.needed
    if judged.nudges:
        found.keys = [
            Lever(key=each.difference.key, to=each.difference.after, clear=clear).at(
                each.change.value, *each.change.interval()
            )
            for each, clear in judged.nudges
        ]
    if isinstance(effect, Shift):
        found.before, found.after = plain(effect.before[1].value), plain(effect.after[1].value)
        found.levels = [effect.before[0], effect.after[0]] if effect.axis else None
        if effect.topic == "ruling":
            found.label, found.reading = effect.differences[0].label, effect.differences[0].after
    elif isinstance(effect, Gain):
        found.label, found.idle, found.cells = effect.label, effect.idle, found.cells[:-1]
    elif isinstance(effect, Duel):
        found.against = effect.against
    elif isinstance(effect, Exploit):
        found.against, found.unfinished = effect.target, effect.estimate.unfinished
    elif isinstance(effect, Reading):
        found.target = Range(low=effect.target.low, high=effect.target.high)
    elif isinstance(effect, Length) and effect.shortest:
        found.cells.insert(0, effect.shortest.entries[0].index)


def remark(topic: str, text: str, cells: Sequence[int] = ()) -> Finding:
    """A finding with no figure."""
    return Finding(topic=topic, subject=None, metric=None, status="measured", text=text, cells=list(cells))
