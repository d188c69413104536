"""The plays in an export from the BG Stats app."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from ballast.experiments.logs.durations import minutes_in
from ballast.experiments.logs.export import Export, Play, Score, checked, damage
from ballast.experiments.logs.logged import Logged, Outcome, Unread
from ballast.experiments.logs.request import MOST_TURNS, Entry, Faults, Request, counted
from ballast.experiments.logs.rule_sets import RuleSet
from ballast.experiments.logs.sheet_remarks import rounds_remark
from ballast.experiments.logs.words import count_in, plain, points_in, side_in
from ballast.sim.errors import InputError, quote, unknown
from ballast.sim.keys.sides import factions_of
from ballast.sim.protocol import MAX_SIDES


def read_export(source: str, data: Any, request: Request) -> list[Entry]:
    """Of an export that has been cut down to one game."""
    export = checked(source, data)
    request.pick(source, (title.name.strip() or f"game {title.id}" for title in export.games))
    reader, entries, plays = _PlayReader(export, request), [], []
    for number, written in enumerate(export.plays, 1):
        place = f"{source}, play {number}"
        try:
            plays.append(play := Play.model_validate(written))
        except ValidationError as error:
            entries.append(Entry((number, repr(written)), None, (Unread(place, f"Its {damage(error)}"),)))
            continue
        place += f" ({play.play_date[:16]})" if re.fullmatch(r"[-0-9: T]+", play.play_date[:16]) else ""
        identity, age = play.uuid.casefold() or (number, play), (play.modification_date,)
        try:
            entries.append(Entry(identity, *reader.read(place, play), age))
        except InputError as error:
            entries.append(Entry(identity, None, (Unread(place, str(error)),), age))
    request.remarks += reader.remarks(source, plays)
    return entries


class _PlayReader:
    def __init__(self, export: Export, request: Request) -> None:
        self._request, self._titles = request, {title.id: title for title in export.games}
        self._automas = {each.id: request.bot_named(each.name or "bot") for each in export.players if each.is_automa}
        self._factions = {plain(name): name for name in factions_of(request.game.rules)}
        boards = [heading for heading in request.skipped if plain(heading) == "board"]
        rounds = [heading for heading in [request.columns.get("full_rounds", "")] if plain(heading) == "rounds"]
        request.used_headings |= {*boards, *rounds}
        self._reads_board, self._has_full_rounds = not boards and request.columns.get("version") != "", bool(rounds)

    def remarks(self, source: str, plays: list[Play]) -> Iterator[str]:
        title = next(iter(self._titles.values()))
        yield f"{source}: {quote(title.name.strip())} was read, which has {counted(len(plays), 'play')}."
        if title.cooperative != self._request.rule_sets.under({}).is_cooperative:
            has, but = ("co-operative", "rivals") if title.cooperative else ("a game of rivals", "only one team")
            yield f"{source} has it as {has}, but these rules have {but}. Check that it is the same game."
        if self._reads_board and any(play.board.strip() for play in plays):
            yield f"{source}: each board or variant was read as a version. To pool them, give --column skip=board."
        if not self._has_full_rounds and any(play.rounds != "0" and len(play.player_scores) > 1 for play in plays):
            yield rounds_remark(source, "rounds")

    def read(self, place: str, play: Play) -> tuple[Logged, tuple[Unread, ...]]:
        if play.game_ref_id not in self._titles:
            raise InputError("It is of a game that the export does not list.")
        if play.ignored:
            raise InputError("It is marked in BG Stats to be ignored for statistics.")
        scores, bots = self._seated(play)
        roles = [score.team_role.strip() or score.role.strip() for score in scores]
        has_sides = sorted(side_in(role) or 0 for role in roles) == list(range(1, len(scores) + 1))
        if has_sides:
            scores = [scores[at] for at in sorted(range(len(scores)), key=lambda at: side_in(roles[at]) or 0)]
        rule_set, faults = self._request.rule_sets.under({}, len(scores)), Faults(place)
        seats = tuple(self._automas.get(score.player_ref_id) for score in scores)
        game = Logged(
            bots=bots, seats=seats if any(seats) else (),
            place=place, company="against a bot" if bots else "people", has_sides=has_sides and bool(scores),
            version=(" ".join(play.board.split()) or None) if self._reads_board else None,
            first=faults.attempt(_starter, scores, play.uses_teams), points=faults.attempt(_points, scores, rule_set),
            factions=None if has_sides else faults.attempt(self._faction_list, roles),
            minutes=faults.attempt(minutes_in, play.duration_min),
        )  # fmt: skip
        if self._has_full_rounds or len(scores) == 1:
            rounds = faults.attempt(count_in, play.rounds, "rounds", MOST_TURNS)
            game = replace(game, turns=rounds * rule_set.sides if rounds else None)
        if ending := faults.attempt(self._ending, play, scores, rule_set):
            game = replace(game, outcome=ending[0], winners=ending[1])
        return rule_set.completed(game), faults.unread()

    def _seated(self, play: Play) -> tuple[list[Score], tuple[str, ...]]:
        """Those who had a side, and the automas that took part. In a co-operative game those have no side."""
        scores = [score for score in play.player_scores if not score.is_onlooker]
        people = [score for score in scores if score.player_ref_id not in self._automas]
        if scores and not people:
            raise InputError("Only non-players played it. Bots’ games are not playtests.")
        seated = people if self._request.rule_sets.under({}).is_cooperative else scores
        if len(seated) > MAX_SIDES:
            raise InputError(f"It has {len(seated)} players, and a game has at most {MAX_SIDES}.")
        is_in_order = all(score.seat_order > 0 for score in seated)
        bots = {self._automas[score.player_ref_id] for score in scores if score not in people}
        return sorted(seated, key=lambda score: score.seat_order * is_in_order), tuple(sorted(bots))

    def _ending(self, play: Play, scores: list[Score], rule_set: RuleSet) -> tuple[Outcome, tuple[int, ...]]:
        teams = {score.team for score in scores if score.winner and score.team and play.uses_teams}
        winners = tuple(side for side, score in enumerate(scores, 1) if score.winner or score.team in teams)
        has_automa_won = any(score.winner and not score.is_onlooker for score in play.player_scores)
        is_cooperative = self._titles[play.game_ref_id].cooperative
        if scores and (is_cooperative or (rule_set.is_cooperative and (winners or has_automa_won))):
            return ("win", tuple(range(1, len(scores) + 1))) if winners else ("loss", ())
        if not winners:
            raise InputError("Nobody is marked as the winner, which could be a draw, or an outcome that was not noted.")
        if len(winners) == len(scores) and not (self._request.game.has_points and any(each.score for each in scores)):
            return "draw", ()  # the app has no other way to note one
        return "win", winners

    def _faction_list(self, roles: list[str]) -> tuple[str, ...] | None:
        if not (self._factions and any(roles)):
            return None
        if not all(roles):
            raise InputError("Only some of the players have a role, so no factions were read.")
        if wrong := [role for role in roles if plain(role) not in self._factions]:
            raise unknown("faction", wrong[0], self._factions.values())
        return tuple(self._factions[plain(role)] for role in roles)


def _starter(scores: list[Score], uses_teams: bool) -> int | None:
    starters = [side for side, score in enumerate(scores, 1) if score.start_player]
    teams = {(uses_teams and scores[side - 1].team) or side for side in starters}
    if len(teams) > 1:
        raise InputError("Several players are marked as the starter.")
    return starters[0] if starters else None


def _points(scores: list[Score], rule_set: RuleSet) -> tuple[float, ...] | None:
    if not (points := [points_in(score.score) for score in scores if score.score.strip()]):
        return None
    if len(points) < len(scores) and not (rule_set.is_cooperative and len(points) == 1):
        raise InputError("Only some of the players have a score, so none was read.")
    return tuple(points) if len(points) == len(scores) else tuple(points * len(scores))
