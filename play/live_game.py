"""A game in progress: its match, its record, its bots, and what each person has been told. Sides count from 1."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import takewhile
from typing import Any

from ballast.play.bots import SEARCH, AnyPlayer
from ballast.play.customs import Formality, customs_of
from ballast.play.telling import KEPT, Log, changes_in_words, scene_as_data
from ballast.sim.engine.match import AnyMatch
from ballast.sim.engine.narration import Account, apply_and_tell
from ballast.sim.engine.sealed import Sealed
from ballast.sim.engine.seated import Seated
from ballast.sim.engine.starting import new_match
from ballast.sim.errors import InputError
from ballast.sim.keys.overlay import resolve
from ballast.sim.keys.sides import factions_of
from ballast.sim.protocol import NOBODY
from ballast.sim.scene import Scene
from ballast.sim.streams import derive
from ballast.sim.table_record import SET_UP, Step, TableRecord
from ballast.strategies.catalogue import Origin, find_game, name_in

_RETOLD = 4 * KEPT  # the last actions, when a game is taken up again; at most three in a row go unnoticed


class LiveGame:
    """Raises InputError unless the record still makes a game."""

    def __init__(self, origin: Origin, record: TableRecord) -> None:
        self.game, self.customs, self.record = find_game(origin), customs_of(origin), record
        self._actions = record.follow(self.game)[1]
        self.rules = resolve(self.game.rules, record.rules)  # without the factions that were dealt
        self.people = [side for side, sitter in enumerate(record.seats, 1) if not sitter.bot]
        self.formalities: list[Formality] = []
        self.is_at_rest = True  # whether the position may be shown to those who are not asked
        self.shown = 0  # the actions that they may know of while it is not, or a formality is waiting
        self._bots: dict[int, Seated] = {}
        self.match = self._start()
        untold = max(0, len(self._actions) - _RETOLD)
        for action in self._actions[:untold]:
            self.match.apply(action)
        self.logs = {side: Log(self.match.scene(side - 1)) for side in self.people}
        for number in range(untold, len(self._actions)):
            self._apply(number, record.steps[number])

    def _start(self) -> AnyMatch:
        record, known = self.record, factions_of(self.game.rules)
        factions = [known.index(name) for name in record.factions]
        return new_match(self.game, self.rules, record.seed, record.first - 1, factions)

    @property
    def player(self) -> int:
        """The side that the engine is waiting for. A plain game may give it as a NumPy number."""
        return int(self.match.player) + 1

    @property
    def asked(self) -> int | None:
        """The side that the table is waiting for."""
        if self.formalities:
            return self.formalities[0].side
        return None if self.record.is_over else self.player

    @property
    def has_secrets(self) -> bool:
        """Whether people who share a screen need a curtain. Choices that are made at once are secrets too."""
        is_sealed = isinstance(getattr(self.match, "position", None), Sealed) or getattr(self.game, "resolve", None)
        return self.game.has_hidden_facts or bool(is_sealed)

    @property
    def is_setting_up(self) -> bool:
        return any(self.customs.is_set_up(self.match.spell(action)) for action in self.match.legal()[:1])

    def legal(self) -> dict[str, Any]:
        return {self.match.spell(action): action for action in self.match.legal()}

    def play(self, action: Any, seconds: float | None, is_bot: bool, hinted: bool = False) -> None:
        match, record, spelled = self.match, self.record, self.match.spell(action)
        turn = SET_UP if self.customs.is_set_up(spelled) else int(match.turns) + 1
        step = Step(self.player, turn, seconds, "bot" if is_bot else "person", hinted)
        to_ask = self.customs.to_ask(match, spelled)
        self._actions.append(action)
        self._apply(len(record.actions), step)
        actions, steps = [*record.actions, spelled], [*record.steps, step]
        self.record = replace(record, actions=actions, steps=steps, result=match.result() or {})
        if not self.is_at_rest:
            chooser = self.player
            is_among = any(each.side == chooser for each in to_ask)
            to_ask = list(takewhile(lambda each: each.side != chooser, to_ask)) * is_among
        # A bot learns nothing from who was asked, so a formality is only for a table with another person at it.
        self.formalities = [each for each in to_ask if any(side != each.side for side in self.people)]

    def _apply(self, number: int, step: Step) -> None:
        action = self._actions[number]
        match, spelled, turns = self.match, self.match.spell(action), self.match.turns
        is_sealed = match.at_once()[0] > 1
        if self.is_at_rest or self.customs.shows_turn(spelled):
            self.shown = number
        was_open = self._open_to()
        accounts = apply_and_tell(match, action, [side - 1 for side in self.people])
        is_open = was_open & self._open_to()
        for side, account in zip(self.people, accounts, strict=True):
            log, scene = self.logs[side], match.scene(side - 1)
            if step.turn == SET_UP and self.customs.lays_out:
                is_first = not log.entries or log.entries[-1].side != step.side
                account = Account(f"Side {step.side} sets up." * is_first, noticed=is_first)
            elif account is None or (is_sealed and not self.game.narrate):
                is_known = side == step.side or (side in is_open and not _buries(log.scene, scene))
                told = f"Side {step.side}: {spelled}." if is_known else f"Side {step.side} plays."
                changes = changes_in_words(log.scene, scene) * (is_sealed or not is_known)
                account = Account(f"{account.text if account else told} {changes}".strip())
            log.add(step.side, step.turn, account, scene)
        is_whole = step.turn == SET_UP or match.turns != turns or match.player == NOBODY
        self.is_at_rest = is_whole or not self.customs.holds_back

    def _open_to(self) -> set[int]:
        """The people from whom no side has a secret now. The kit's picture shows all that anyone knows."""
        if not self.game.has_hidden_facts:
            return set(self.people)
        if self.game.narrate:
            return set()  # it says for itself what each may know
        above = self.match.scene(None)
        return {side for side in self.people if above.groups and self.match.scene(side - 1) == above}

    def resign(self, side: int) -> None:
        """A team gives up with the last of its people. The game goes on while it has a person and a contest."""
        resigned, scoring = sorted([*self.record.resigned, side]), self.match.scoring
        staying = [each for each in self.people if each not in resigned]
        teams = [[each + 1 for each in team] for team in scoring.teams]
        left = [team for team in teams if set(team) & set(staying) or not set(team) & set(resigned)]
        winners = left[0] if len(left) == 1 and scoring.has_rivals else None if staying else []
        self.record = replace(self.record, resigned=resigned, conceded_to=winners)

    def seat(self, players: Mapping[int, tuple[str, AnyPlayer]], seed: int) -> bool:
        """Whether any was not seated yet.

        Each thinks its earlier actions over, to get its memory back. `search` is too slow for that, and needs none.
        """
        if players.keys() == self._bots.keys():
            return False
        match = self._start()
        bots = {side: match.seat(player, int(derive(seed, side)[0])) for side, (_, player) in players.items()}
        for action, step in zip(self._actions, self.record.steps, strict=True):
            if step.by == "bot" and name_in(players[step.side][0]) != SEARCH:
                bots[step.side].decide()
            match.apply(action)
        if any(scene_as_data(match.scene(side - 1)) != scene_as_data(log.scene) for side, log in self.logs.items()):
            raise InputError("The same seed and actions gave another position. All chance must come from its `random`.")
        self.match, self._bots = match, bots
        return True

    def decide(self) -> Any:
        return self._bots[self.player].decide()

    def without_last_move(self, side: int) -> TableRecord | None:
        """The record as it stood before that side's last move, if it has made one."""
        record = self.record
        own = [number for number, step in enumerate(record.steps) if step.side == side]
        if not own:
            return None
        cut, *earlier = (number for number in reversed(own) if record.steps[number].turn == record.steps[own[-1]].turn)
        while earlier and record.actions[cut].partition(" ")[0] in self.customs.follow_ups:
            cut = earlier.pop(0)
        if self.customs.lays_out and record.steps[cut].turn == SET_UP:
            cut = own[0]
        return record.until(cut)


def _buries(before: Scene, after: Scene) -> bool:
    """Whether more lies face down somewhere, which may be what the side chose."""
    return any(now.unseen > was.unseen for was, now in zip(before.groups, after.groups, strict=False))
