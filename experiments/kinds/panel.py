"""The other bots that play a study's series again, so that no verdict rests on one way of playing."""

import math
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace

from ballast.experiments.findings.measure.scope import SAME_BOTS, Players
from ballast.experiments.running.cells import SECOND, Cell, Cells, Entry
from ballast.experiments.statistics.experimenter import Experimenter
from ballast.experiments.statistics.grades import Grades
from ballast.experiments.statistics.measurer import Measurer
from ballast.experiments.studies.study import Study
from ballast.sim.errors import InputError
from ballast.strategies.catalogue import Entrant, default_bot, with_option
from ballast.strategies.training.options import TrainedOptions

WEAKER_LEVEL = "casual"
BLUNDERS = (0.1, 0.2)  # more than the study's own bots make, where the game has no level or style to offer
PART = 0.4  # of the study's own play, for the whole panel; the rest of a half is for measuring it
_SHORT_SERIES, _PART_OF_SHORT = 1000, 0.27  # with fewer games, setting a series up and measuring it cost more

_PART_OF_TRAINED = 0.5  # of each series; its games cost little beside its training
_FEWEST_BLOCKS, _MOST_PILOT_BLOCKS, _PILOT_SERIES = 2, 16, 4
_SMALL_STUDY = 50  # series, for which even the fewest blocks cost next to nothing


@dataclass(frozen=True)
class Member:
    """One bot for every side, or else the study's own bots with more blunders."""

    study: Study
    bot: str | None = None
    blunders: float = 0.0
    is_trained: bool = False  # for the panel alone

    @property
    def name(self) -> str:
        return self.bot or f"{SAME_BOTS} with {self.blunders:.0%} more blunders"

    def for_(self, spec: str) -> str:
        """Who plays in a bot's place. A verb that it is forbidden stays forbidden."""
        own = self.study.entrant(spec)
        if self.bot:
            return with_option(self.bot, "forbid", own.options.forbid) if own.options.forbid else self.bot
        if self.study.is_random(spec):
            return spec
        return with_option(spec, "blunder", f"{min(1.0, own.options.blunder + self.blunders):g}")


def members_of(study: Study, bots: Sequence[str]) -> list[Member]:
    """The bot that was asked for, or by default one of another strength and one of another temperament.

    An audit and a tuning add a trained bot. Beside random play, its first level shows the way from weak play to strong.
    """
    members, trained = _at_hand(study, bots), study.trained()
    is_trained = all(study.entrant(bot).bot.options is TrainedOptions for bot in bots)
    if not trained or study.second_opinion != "auto" or is_trained:
        return members
    specs = [trained] if members or study.entrant(trained).base else [with_option(trained, "level", "1"), trained]
    return [*members, *(Member(study, spec, is_trained=True) for spec in specs)]


def _at_hand(study: Study, bots: Sequence[str]) -> list[Member]:
    asked, roster = study.second_opinion, study.roster
    if asked not in (None, "auto"):
        if len(set(bots)) > 1:
            raise InputError("second_opinion names one bot, but unlike bots are playing. Use auto, or none.")
        if study.entrant(asked).plays_as(study.entrant(bots[0])):
            raise InputError(f"second_opinion cannot be {asked}: that is the bot that is playing. Name another.")
        return [Member(study, asked)]
    if asked is None or all(study.is_random(bot) for bot in bots):  # any real bot would take many times as long
        return []
    sloppier = [Member(study, blunders=each) for each in BLUNDERS]
    if len(set(bots)) > 1:
        return sloppier
    taken, spare = [study.entrant(bots[0])], [default_bot(roster), *(each.for_(bots[0]) for each in sloppier)]
    weaker, styles = [WEAKER_LEVEL] * (WEAKER_LEVEL in roster.levels), roster.styles
    if taken[0].bot.options is TrainedOptions:  # its earlier self, and the bot that the game came with
        weaker, styles = [with_option(bots[0], "level", "1")], ()
    for offered in (weaker, styles):
        entrants = (study.entrant(spec) for spec in (*offered, *spare))
        taken += [each for each in entrants if _adds_to(taken, each)][:1]
    return [Member(study, each.spec) for each in taken[1:]]


def _adds_to(taken: Sequence[Entrant], other: Entrant) -> bool:
    """Whether it is another player, and one that is not far slower than the study's own."""
    own = taken[0].bot
    slower = other.bot.name == "search" != own.name or other.is_plain > taken[0].is_plain
    slower = slower or (other.needs_training and not (taken[0].needs_training and _trained_alike(taken[0], other)))
    return not slower and other.bot.name != "random" and not any(other.plays_as(each) for each in taken)


def _trained_alike(one: Entrant, other: Entrant) -> bool:
    return bool(vars(one.options)["effort"] == vars(other.options)["effort"])


class Panel:
    """Unless its series are `listed` among the study's own, their games are stored apart from those."""

    def __init__(self, cells: Cells, bots: Sequence[str], listed: bool) -> None:
        self.cells, self.members = cells, members_of(cells.study, bots)
        self.asked = cells.study.second_opinion not in (None, "auto")
        self.listed = listed or self.asked
        self.covered: Sequence[Entry] = ()
        self.twins: list[dict[Entry, Entry]] = []
        self.notes: list[str] = []
        self._left_out: list[str] = []
        self._ledger: Measurer | None = None

    def cover(self, entries: Sequence[Entry]) -> None:
        """Say which series it is to play."""
        self.covered = list(dict.fromkeys(entries))
        if self.listed:
            self._place(self.cells)

    def _place(self, cells: Cells) -> None:
        self.twins = [{entry: cells.add(_twin(entry.cell, e)) for entry in self._played_by(e)} for e in self.members]

    def _played_by(self, member: Member) -> list[Entry]:
        """In an audit, a bot is trained only for the rules as they stand, and not for each gift and ruling."""
        is_spared = member.is_trained and self.cells.study.kind == "audit"
        return [entry for entry in self.covered if not (is_spared and entry.cell.changes)]

    def play_after(self, experimenter: Experimenter, games: Mapping[Entry, int]) -> None:
        """Play these games of the study's own, and then the panel's."""
        covered = sum(games[entry] for entry in self.covered) / sum(games.values())
        experimenter.runner.watcher.foresee(min(math.inf if self.asked else PART, covered * len(self.members)))
        experimenter.play(games)
        self.play(experimenter)

    def play(self, experimenter: Experimenter) -> None:
        """After the study's own games."""
        with nullcontext() if self.asked else experimenter.unasked("No other bots checked the findings", self.notes):
            self._play(experimenter)

    def _play(self, experimenter: Experimenter) -> None:
        """Its share is counted in games and turns, not seconds, so that it repeats."""
        store, side = experimenter.measurer.store, experimenter
        blocks = {entry: store.blocks(entry.index) for entry in self.covered}
        if not (self.members and blocks):
            return
        own = [entry for entry in self.cells.entries if not entry.cell.role.startswith(SECOND)]
        total, covered = (sum(store.blocks(e.index) * e.block_size for e in some) for some in (own, self.covered))
        room = PART if covered >= _SHORT_SERIES * len(blocks) else _PART_OF_SHORT
        share = min(1.0, room * total / covered / max(1, sum(not each.is_trained for each in self.members)))
        if not self.listed:
            if len(blocks) > _SMALL_STUDY and share * max(blocks.values()) < _FEWEST_BLOCKS:
                self.notes = ["Each series has too few games for other bots to check the findings. Give it more."]
                return
            self._place(Cells(self.cells.study))
            side = experimenter.aside(len(self.members) * len(blocks))
        for member, twins in zip(self.members, self.twins, strict=True):
            part = _PART_OF_TRAINED if member.is_trained else share
            part = 1.0 if self.asked else part / self._slowness(experimenter, side, twins, blocks)
            wanted = _part_of(part, twins, blocks)
            side.ensure(wanted)
            side.measurer.limits |= {} if self.listed else wanted
        self._ledger = side.measurer
        self._leave_out_weak()

    def stand_ins(self) -> dict[str, Callable[[str], str]]:
        """The members that need no training of their own, and so can play every candidate of a search."""
        return {each.name: each.for_ for each in self.members if not self._trains_apart(each)}

    def _trains_apart(self, member: Member) -> bool:
        return member.is_trained or (self.asked and member.study.entrant(member.name).needs_training)

    def twins_of(self, name: str) -> dict[Entry, Entry]:
        return self.twins[[each.name for each in self.members].index(name)]

    def train_for(self, experimenter: Experimenter, entries: Sequence[Entry]) -> None:
        """In place of `play`, once the others have played in full: the trained members play these series alone."""
        trained = [each.name for each in self.members if self._trains_apart(each)]
        blocks = {entry: experimenter.measurer.store.blocks(entry.index) for entry in entries}
        self._ledger, self._left_out = experimenter.measurer, trained
        if not (trained and entries):
            self.notes += ["No bot was trained, as the untrained ones confirmed no answer."] * bool(trained)
            return
        with experimenter.unasked("No trained bot checked the findings", self.notes):
            for name in trained:
                twins = {entry: self.twins_of(name)[entry] for entry in entries}
                part = 1 / self._slowness(experimenter, experimenter, twins, blocks)
                experimenter.ensure(_part_of(part, twins, blocks))
            self._left_out = []
            self._leave_out_weak()

    def _leave_out_weak(self) -> None:
        if weak := [
            each.name for each, twins in zip(self.members, self.twins, strict=True) if self._is_weak(each, twins)
        ]:
            self._left_out = weak
            self.notes += [f"{weak[-1]} has learnt little, so no finding leans on it. More --effort may help."]

    def _is_weak(self, member: Member, twins: dict[Entry, Entry]) -> bool:
        if not (member.is_trained and (tutor := self.cells.tutor)):
            return False
        graded = ((tutor.graded(twin, twin.cell.bots[0]), twin.scoring) for twin in twins.values())
        return any(trained and Grades(trained, scoring).outdone_by() for trained, scoring in graded)

    def _slowness(
        self, experimenter: Experimenter, side: Experimenter, twins: dict[Entry, Entry], blocks: dict[Entry, int]
    ) -> float:
        """How many times as long as the study's own its games are, on the first few deals, and at least once."""
        few = list(twins)[:: math.ceil(len(twins) / _PILOT_SERIES)]
        fewest = min(blocks[entry] for entry in few)
        pilot = min(fewest, _MOST_PILOT_BLOCKS, max(_FEWEST_BLOCKS, fewest // 40))
        side.ensure({twins[entry]: pilot for entry in few})
        own, theirs = (
            sum(each.totals["turns"] + each.games for each in measurer.samples(entries, pilot))
            for measurer, entries in ((experimenter.measurer, few), (side.measurer, [twins[entry] for entry in few]))
        )
        return max(1.0, theirs / own)

    def players(self) -> list[Players]:
        """Nobody, until it has played all its games."""
        if self._ledger is None:
            return []
        pairs = zip(self.members, self.twins, strict=True)
        return [Players(each.name, self._ledger, twins) for each, twins in pairs if each.name not in self._left_out]


def _part_of(part: float, twins: Mapping[Entry, Entry], blocks: Mapping[Entry, int]) -> dict[Entry, int]:
    return {
        twin: max(math.floor(part * blocks[entry]), min(blocks[entry], _FEWEST_BLOCKS * max(1, twin.trainings)))
        for entry, twin in twins.items()
    }


def _twin(cell: Cell, member: Member) -> Cell:
    role = SECOND + "_probe" * cell.role.endswith("_probe")
    return replace(cell, bots=tuple(map(member.for_, cell.bots)), role=role)
