"""The topics of an audit that play the rules at every size of table: factions, and how hard a co-operative game is."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from ballast.experiments.findings.measure.effects import Effect, Level
from ballast.experiments.findings.measure.factions import factions
from ballast.experiments.findings.measure.scope import Scope
from ballast.experiments.findings.measure.series import difficulty
from ballast.experiments.findings.measure.topics import Topic
from ballast.experiments.running.cells import Cells
from ballast.experiments.statistics.estimates import ALPHA
from ballast.experiments.studies.grid import describe
from ballast.experiments.studies.table_sizes import other_sizes
from ballast.sim.errors import InputError

ROLE = "players"


class _ByPlayers(Topic):
    personal = True
    weight = 2
    present = ""  # the audit's own table, as a finding names it

    def seat_every_number(self) -> None:
        own, study = self.cells.entries[0], self.cells.study
        key, sizes = other_sizes(study.played, study.rules)
        for change in sizes.values():
            with suppress(InputError):  # a number at which the bot cannot play
                cell = replace(own.cell, bots=own.cell.bots[:1], params=change, changes=change, role=ROLE)
                Cells(study).check(cell)
                self.entries = [*self.entries, self.cells.add(cell, share=True)]
        if key and self.entries:
            self.present = f"with {describe({key.key: key.value})}"

    def widened(self, scope: Scope) -> Scope:
        entries = sorted([*scope.entries, *self.entries], key=lambda entry: entry.sides)
        series = [each for some in scope.players if some.plays(entries) for each in some.kept(entries)]
        return replace(scope, entries=entries, place=self.present).scaled_to(series)


class Factions(_ByPlayers):
    def plan(self) -> None:
        if self.cells.entries[0].seating.dealt:
            self.seat_every_number()

    def effects(self, scope: Scope) -> Iterator[Effect]:
        """A faction is told of at the audit's own table, unless it is clearly off even only at another."""
        wide = self.widened(scope)
        own = {each.subject: each for each in factions(replace(wide, entries=scope.entries)) if self.entries}
        for anywhere in factions(wide):
            here = own.get(anywhere.subject)
            if not (isinstance(here, Level) and isinstance(anywhere, Level)) or _is_off(anywhere) > _is_off(here):
                yield anywhere
            else:
                chosen = {name: getattr(anywhere, name) for name in ("peers", "picked_from", "among", "sound")}
                yield replace(here, **chosen)


def _is_off(effect: Level) -> bool:
    low, high = (end - effect.null for end in effect.estimate.interval(ALPHA / effect.picked_from))
    return low * high > 0 and abs(effect.estimate.value - effect.null) > effect.margin and not effect.owed_to


class Difficulty(_ByPlayers):
    def plan(self) -> None:
        if not self.probes.scoring.has_rivals:
            self.seat_every_number()

    def effects(self, scope: Scope) -> Iterator[Effect]:
        return iter(()) if scope.has_rivals else difficulty(self.widened(scope), scope.entries[0])
