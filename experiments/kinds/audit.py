"""An audit: what is wrong with this game?"""

from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from dataclasses import replace
from typing import Any

from ballast.experiments.findings.judge.budget import judge
from ballast.experiments.findings.judge.harm import cure, is_problem, with_nudges, worst_view
from ballast.experiments.findings.judge.judgement import Judgement
from ballast.experiments.findings.judge.order import Order, for_audit
from ballast.experiments.findings.measure import tables, topics
from ballast.experiments.findings.measure.cards.claims import Suspicion
from ballast.experiments.findings.measure.effects import Effect, Exploit, Level, Nudge
from ballast.experiments.findings.measure.exploit import Rival
from ballast.experiments.findings.measure.levers import Levers
from ballast.experiments.findings.measure.probes import Probes
from ballast.experiments.findings.measure.rulings import Rulings
from ballast.experiments.findings.measure.targets import readings
from ballast.experiments.findings.say import bots, phrases
from ballast.experiments.findings.say.findings import remark
from ballast.experiments.kinds import steps
from ballast.experiments.kinds.base import Conclusion, Kind
from ballast.experiments.kinds.card_audit import Cards, card_player, with_effort_for_cards
from ballast.experiments.running.cells import Entry
from ballast.experiments.schema.findings import Finding
from ballast.experiments.statistics.experimenter import Experimenter
from ballast.experiments.statistics.measurer import Measurer
from ballast.experiments.statistics.measures import Measure
from ballast.experiments.studies.grid import show
from ballast.experiments.studies.keys import presets
from ballast.experiments.studies.study import Study
from ballast.sim.errors import InputError, unknown
from ballast.sim.inputs.shell import command
from ballast.sim.keys.cards import has_lists
from ballast.sim.plain import bar_to_search

TOPICS: dict[str, type[topics.Topic]] = {
    "fairness": topics.Fairness, "length": topics.Lengths, "waste": topics.Waste, "skill": topics.Skill,
    "dominance": topics.Styles, "completion": topics.Completion, "worth": topics.Worth, "reliance": topics.Reliance,
    "luck": topics.Luck, "ruling": Rulings, "runaway": topics.Runaway, "factions": tables.Factions,
    "difficulty": tables.Difficulty, "exploit": Rival, "cards": Cards,
}  # fmt: skip
BASE_WEIGHT = 4  # the rules' own series gets more games, as much is measured against it


class Audit(Kind):
    def __init__(self, study: Study) -> None:
        is_of_cards = set(study.only) == {"cards"}
        study = with_effort_for_cards(study) if is_of_cards else study
        super().__init__(study)
        if wrong := [topic for topic in study.only if topic not in TOPICS]:
            raise InputError(f"only: {unknown('topic', wrong[0], TOPICS)}")
        if len(set(self.bots)) > 1:
            raise InputError("bots: an audit takes one bot, for all sides. It brings in the others that it needs.")
        self.only = study.only or tuple(name for name in TOPICS if name != "cards" or has_lists(study.played.rules))
        if is_of_cards:
            self.bots = (card_player(study, self.bots[0]),)
        base = self.cells.add(self.cell())
        self.probes = probes = Probes(study, base.cell)
        self.topics = [topic(self.cells, probes) for name, topic in TOPICS.items() if name in self.only]
        self.cards = next((each for each in self.topics if isinstance(each, Cards)), None)
        self.weight = 1 if is_of_cards else BASE_WEIGHT
        personal = [base, *(entry for each in self.topics if each.personal for entry in each.entries)]
        if not is_of_cards or self.study.targets:
            self.panel.cover(personal)
        self.settle([base])
        self.question = "What is wrong with these rules?"
        if self.cards and len(self.topics) == 1:
            noun, meant_level = self.cards.cards.noun, self.cards.cards.meant_level
            self.question = f"Which {noun}s are out of line?" if meant_level else f"What is each {noun} worth?"
        self.notes: list[str] = []
        self.judged: list[Judgement] = []
        self.nudges: dict[int, list[Nudge]] = {}  # by the id of a problem's effect

    def play(self, experimenter: Experimenter) -> None:
        games = dict.fromkeys(self.scope.entries, self.weight * self.games)
        for topic in self.topics:
            games |= {entry: max(games.get(entry, 0), topic.weight * self.games) for entry in topic.entries}
        if self.cards:
            self.cards.first_look(experimenter)
        self.panel.play_after(experimenter, games)
        if self.cards:
            with nullcontext() if self.study.only else experimenter.unasked("The cards were not audited", self.notes):
                self.cards.inquire(experimenter, self.scope)
        self.judged, levers = self._judge(experimenter.measurer), None
        with experimenter.unasked("The search for fair prices was given up", self.notes):
            if self.cards:
                self.cards.price(self.judged)
        with experimenter.unasked("The search for the keys that move the problems was given up", self.notes):
            for each in for_audit(_apart_from_cards(self.judged)).first:
                if (way := cure(each)) and each.effect.read:
                    levers = levers or Levers(self.cells, experimenter, self.games)
                    self.nudges[id(each.effect)] = levers.nudges(worst_view(each).entries, each.effect.read, way[0])

    def rivalled(self) -> Sequence[Entry]:
        return [each.entries[0] for each in self.topics if isinstance(each, Rival) and each.entries]

    def tabled(self) -> Sequence[Entry]:
        others = [entry for entry in self.cells.entries if entry.cell.role == tables.ROLE]
        return sorted([*self.scope.entries, *others], key=lambda entry: entry.sides)

    def described_measures(self) -> Mapping[str, Measure]:
        """Also those of its probes, where they are not the usual shares of the wins."""
        if self.probes.scoring.has_rivals and not self.probes.scoring.for_points:
            return self.measures
        probes = [*self.probes.all().values(), *self.probes.handicaps()]
        return self.measures | {probe.measure.name: probe.measure for probe in probes}

    def _judge(self, measurer: Measurer) -> list[Judgement]:
        scope = self.observe(measurer)
        effects: list[Effect] = [effect for topic in self.topics for effect in topic.effects(scope)]
        return judge([*readings(self.targets, scope), *effects])

    def conclude(self, measurer: Measurer, folder: str) -> Conclusion:
        judged = [with_nudges(each, self.nudges.get(id(each.effect))) for each in self.judged or self._judge(measurer)]
        order, sections = for_audit(_apart_from_cards(judged)), dict[str, Any]()
        for topic in self.topics:
            sections |= topic.sections(self.scope)
        tunings = [self._tuning(each, folder) for each in order.first]
        step = next(filter(None, tunings), None) or self._other_step(order, folder)
        conclusion = self.concluded(judged, order, step, **sections)
        for finding, tuning in zip(conclusion.findings, tunings, strict=False):
            finding.command = command(tuning.arguments) if tuning else None
        conclusion.findings += [*(found for table in sections.get("leagues", ()) for found in bots.mix(table))]
        if self.cards:
            self.cards.add_to(conclusion, judged, folder)
        conclusion.findings += self._remarks(conclusion.findings)
        conclusion.notes += [*self.notes, *self._what_more_would_add(_apart_from_cards(judged))]
        if "luck" in self.study.only and not self.study.played.has_chance:
            conclusion.notes += [f"{self.study.played.title} has no chance in it, so there is no luck to measure."]
        return conclusion

    def _remarks(self, findings: Sequence[Finding]) -> list[Finding]:
        """Why a topic has no finding."""
        why = {"dominance": "This game has no styles of play to set against each other."}
        if bar_to_search(self.study.played, self.probes.rules):
            why["skill"] = "Skill was not measured, as search cannot play this game. Give a bot of your own with --bot."
        if self.study.played.has_chance:
            why["luck"] = (
                f"Luck cannot be told from the games of {self.bots[0]}, which plays a deal the same way every time."
            )
        asked = {
            "runaway": "No side was ever ahead, so there is no leader to follow. A game says who is with `standing`.",
            "factions": "There are no factions to compare. They must be declared, and left empty to be dealt.",
            "difficulty": "Difficulty is measured only where all sides play as one team.",
            "exploit": "No rival was trained, as the effort is 0.",
        }
        why |= {topic: text for topic, text in asked.items() if topic in self.study.only}
        found = {each.topic for each in findings}
        return [remark(topic, text) for topic, text in why.items() if topic in self.only and topic not in found]

    def _tuning(self, problem: Judgement, folder: str) -> steps.Step | None:
        """By the bots and at the table that have the problem, where it is a figure of their own games."""
        if isinstance(problem.effect, Exploit) and is_problem(problem):
            return self._house_rules()
        if not (problem.nudges and (way := cure(problem))):
            return None
        cell = worst_view(problem).entries[0].cell if isinstance(problem.effect, Level) else self.cell()
        seated = cell.bots
        playing = seated if len(set(seated)) > 1 else seated[:1] if self.study.bots or seated[0] != self.bots[0] else ()
        step = steps.on_rules(
            self.study, "Find rules that mend the worst problem.", "tune", folder, cell.changes, playing
        )
        vary = [part for each, _ in problem.nudges for part in ("--vary", f"{each.difference.key}={each.values}")]
        return replace(step, arguments=(*step.arguments, *vary, "--target", f"{way[1].metric}={way[1].spelled()}"))

    def _house_rules(self) -> steps.Step | None:
        """No number mends a game in which waiting wins, but the game may come with rules that do."""
        if steps.DECISIVE not in presets(self.study.roster) or self.study.rules:
            return None
        why = "Try the house rules that give a side a reason to come out."
        return steps.Step(why, ("audit", self.study.game_path, "--rules", steps.DECISIVE))

    def _other_step(self, order: Order, folder: str) -> steps.Step | None:
        open_ones = [each for each in order.first if each.status == "uncertain" and not is_problem(each)]
        for each in order.first:
            if each.effect.topic == "ruling" and (reading := getattr(each.effect, "differences", None)):
                step = steps.on_rules(self.study, "See all that the weightiest ruling changes.", "compare", folder, {})
                change = "--change", f"{reading[0].key}={show(reading[0].after)}"
                return replace(step, arguments=(*step.arguments, *change))
        rules = steps.on_rules(self.study, "See which keys there are to try.", "rules", folder, {})
        return steps.with_more_games(self.study, self.games, open_ones, folder) or rules

    def _what_more_would_add(self, judged: Sequence[Judgement]) -> list[str]:
        open_ones = [each for each in judged if each.own == "uncertain"]
        if not (within := [each for each in open_ones if each.growth <= 4]):
            return []
        named = phrases.listed(list(dict.fromkeys(each.effect.topic for each in within)), len(TOPICS))
        return [
            f"A longer audit, with --games {4 * self.games}, would probably settle {len(within)} of the "
            f"{len(open_ones)} open questions, on {named}."
        ]


def _apart_from_cards(judged: Sequence[Judgement]) -> list[Judgement]:
    """Claims on cards share the budget of error, but are told card by card."""
    return [each for each in judged if not isinstance(each.effect, Suspicion)]
