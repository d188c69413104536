"""Playtests: what do real games say, beside the bots'?"""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property

from ballast.experiments.findings.judge.compatibility import Verdict, judge_pairs
from ballast.experiments.findings.measure.playtests.groups import Group, groups_of
from ballast.experiments.findings.measure.playtests.outcomes import by_outcomes
from ballast.experiments.findings.measure.playtests.pairs import Series, pairs_of
from ballast.experiments.findings.measure.playtests.records import Scrutiny
from ballast.experiments.findings.measure.playtests.rows import figures_of
from ballast.experiments.findings.say import phrases
from ballast.experiments.findings.say.findings import remark
from ballast.experiments.findings.say.playtests import notes, players
from ballast.experiments.findings.say.playtests.figures import TOPIC, say_figure
from ballast.experiments.findings.say.playtests.section import nearest, written
from ballast.experiments.kinds import steps
from ballast.experiments.kinds.base import Conclusion, Kind
from ballast.experiments.kinds.panel import Panel
from ballast.experiments.running.cells import MAIN, Cell, Entry
from ballast.experiments.schema import playtests
from ballast.experiments.schema.findings import Finding
from ballast.experiments.statistics.experimenter import Experimenter
from ballast.experiments.statistics.measurer import Measurer
from ballast.experiments.studies.grid import VARIANT
from ballast.experiments.studies.real_games import log_of
from ballast.experiments.studies.study import Study
from ballast.sim.errors import InputError
from ballast.sim.keys.values import read_number
from ballast.sim.table_record import TableRecord
from ballast.strategies.catalogue import bots_of, split_spec
from ballast.strategies.review.likeness import candidates

CANDIDATE = "candidate"
_CANDIDATES_GAMES, _CANDIDATES_GROUPS = 400, 3
_MOST_LEADING = 4  # of the figures


class Playtests(Kind):
    question = "What do these real games say, beside the bots’?"
    is_about_bots = False

    def __init__(self, study: Study) -> None:
        super().__init__(study)
        if len(self.bots) > 1:
            raise InputError("bots names more than one bot. Playtests take one, which plays in every person’s place.")
        if not study.bots and study.entrant(self.bots[0]).needs_training:
            self.bots = (next(filter(self._is_quick, (each.name for each in study.roster.bots)), self.bots[0]),)
        self.log = log_of(study)
        self.groups, unread = groups_of(study, self.log.games)
        self.unread = [*self.log.unread, *unread]
        if not self.groups:
            raise InputError("\n  ".join(["No game could be read.", *(f"{e.place}: {e.reason}" for e in self.unread)]))
        playable = [each for each in self.groups if self._can_be_played(each)]
        self.series = {group: self._add(group, self.bots[0], MAIN) for group in playable}
        entries = list(dict.fromkeys(self.series.values())) or [self.cells.add(self.cell())]
        known = [each for each in playable if each.version.is_known][:_CANDIDATES_GROUPS]
        self.candidates: dict[str, dict[Group, Entry]] = {}
        for bot in self._candidates():
            with suppress(InputError):  # a style that cannot play under these rules
                self.candidates[bot] = {group: self._add(group, bot, CANDIDATE) for group in known}
        self.scrutiny = Scrutiny(study, [game for group in self.groups for game in group.games])
        self.settle(entries)

    def _candidates(self) -> list[str]:
        usual, own = list(filter(self._is_quick, candidates(self.study.roster))), self.study.entrant(self.bots[0])
        return usual + [own.spec] * (not any(own.plays_as(self.study.entrant(each)) for each in usual))

    def _is_quick(self, spec: str) -> bool:
        """Also that it is the game's own and reads no file, as a record is data that must not bring in any code."""
        roster = self.study.roster
        with suppress(InputError):
            name, options = split_spec(spec)
            if name in (*bots_of(roster), *roster.levels) and None not in map(read_number, options.values()):
                entrant = self.study.entrant(spec)
                return not entrant.needs_training and entrant.bot.name != "search"
        return False

    def _can_be_played(self, group: Group) -> bool:
        is_seated = (
            group.company == playtests.PEOPLE or group.is_seated or (group.version.is_even and bool(group.line_up))
        )
        can_meet = all(each in self.bots or self._is_quick(each) for each in group.opponents)
        return group.version.is_playable and is_seated and can_meet

    def _add(self, group: Group, bot: str, role: str) -> Entry:
        """The bot takes every person's place. A series is named after a version only if it is of that version."""
        version, bots = group.version, tuple(each or bot for each in group.line_up) or (bot,)
        params = {VARIANT: version.label} if version.is_known and version.label else version.changes
        rotate = version.is_even or not group.line_up
        return self.cells.add(Cell(bots=bots, params=params, changes=version.changes, rotate=rotate, role=role), True)

    @cached_property
    def panel(self) -> Panel:
        """The people are the second opinion."""
        panel = Panel(self.cells, self.bots[:1], listed=False)
        panel.members = []
        return panel

    def shown(self) -> Sequence[Entry]:
        return ()

    def real_games(self) -> Sequence[tuple[str, TableRecord]]:
        return [(place, record) for place, record, _ in self.scrutiny.reviews]

    def may_change(self, key: str) -> bool:
        """A log grows, and the way to read it is mended, from one run to the next."""
        played = (self.study.game, *(name for name, _ in self.study.files_of(*self.bots)))
        is_log = key.startswith("files.") and key.removeprefix("files.") not in played
        return is_log or key.partition(".")[0] in ("columns", "variants")

    def play(self, experimenter: Experimenter) -> None:
        few = dict.fromkeys(self.cells.entries, min(self.games, _CANDIDATES_GAMES))
        experimenter.play(few | dict.fromkeys(self.scope.entries, self.games))
        self.scrutiny.carry_out(experimenter.runner.watcher)

    def conclude(self, measurer: Measurer, folder: str) -> Conclusion:
        series = {each: Series(measurer, each) for each in self.cells.entries if measurer.store.blocks(each.index)}
        figures = {group: figures_of(self.study.played, group) for group in self.groups}
        own = {group: series.get(entry) for group, entry in self.series.items()}
        pairs = [pair for group in self.groups for pair in pairs_of(group, figures[group], own.get(group))]
        verdicts = judge_pairs(pairs, self.study.seed)
        tried = {
            bot: {group: series[entry] for group, entry in entries.items() if entry in series}
            for bot, entries in self.candidates.items()
        }
        ranking = by_outcomes(pairs, tried)
        groups = [written(group, figures[group], verdicts, self.series.get(group)) for group in self.groups]
        section = playtests.Playtests(
            games=groups[0].games, pace=next((each.value for each in groups[0].paces), None), metrics=groups[0].metrics,
            bot=self.bots[0], logged=sum(each.games for each in groups), groups=groups,
            described={name: each.measure.described() for some in figures.values() for name, each in some.items()},
            nearest=nearest(self.scrutiny.likeness, ranking), reviews=self.scrutiny.written(),
            unread=[playtests.Unread(place=e.place, reason=e.reason, whole=e.is_whole) for e in self.unread],
            remarks=list(self.log.remarks),
        )  # fmt: skip
        paces = [(group, pace) for group, each in zip(self.groups, groups, strict=True) for pace in each.paces]
        paces.sort(key=lambda each: each[1].where != "table")
        timed, (first, rest) = [players.say_pace(*each) for each in paces], self._said(verdicts)
        first += [*timed[:1], *filter(None, [players.say_nearest(self.scrutiny.likeness, ranking)])]
        told = [notes.RANDOM] * (self.study.is_random(self.bots[0]) and any(pair.bots for pair in pairs))
        told += [*notes.on_games(groups), *notes.on_rules(self.study, self.groups, list(self.series))]
        told += [*notes.on_seats(self.groups), *notes.on_starters(self.groups)]
        has_records = any(game.record for group in self.groups for game in group.games)
        told += [*notes.on_what_is_missing(section, len(self.candidates), has_records)]
        told += [*self.scrutiny.notes, *[notes.SAME_PEOPLE] * bool(pairs)]
        step = self._step(section.nearest, paces[0][1] if paces else None, folder)
        return Conclusion([*first, *rest, *timed[1:]], len(first), step, {"playtests": section}, told)

    def _said(self, verdicts: Sequence[Verdict]) -> tuple[list[Finding], list[Finding]]:
        """The leading findings, and the rest: the first group's main figures, what differs, and others' results."""

        def rank(each: Verdict) -> int:
            is_first = each.pair.is_main and each.pair.group is self.groups[0]
            return [is_first, each.compatible is False, each.pair.measure.score, True].index(True)

        told = [each for each in verdicts if each.pair.is_main or each.compatible is False]
        told.sort(key=lambda each: (rank(each), not each.pair.is_main, -len(each.pair.group.games)))
        said = [say_figure(each, self.series.get(each.pair.group), self.bots[0]) for each in told]
        if not said:
            games = phrases.counted(sum(len(each.games) for each in self.groups), "game")
            said = [remark(TOPIC, f"The log has {games}, but no winner or length that can be set beside the bots’.")]
        leading = max(1, sum(rank(each) < 3 for each in told[:_MOST_LEADING]))
        return said[:leading], said[leading:]

    def _step(self, found: playtests.Nearest | None, pace: playtests.Pace | None, folder: str) -> steps.Step:
        version = self.groups[0].version
        own_pace = "their pace" if found else "these people’s pace"
        how = [*["the bot nearest to these people"] * bool(found), *[own_pace] * bool(pace)]
        why = "Look for faults in the rules" + f", with {' and '.join(how)}" * bool(how)
        changes, bots = version.changes if version.is_playable else {}, [found.bot] if found else self.study.bots
        step = steps.on_rules(self.study, f"{why}.", "audit", folder, changes, bots)
        return steps.Step(
            step.why, [*step.arguments, *(["--pace", players.as_option(pace)] if pace else [])], step.files
        )
