"""One row of a designer's sheet, as a game."""

from collections.abc import Mapping
from dataclasses import dataclass

from ballast.experiments.logs import words
from ballast.experiments.logs.columns import NAMING
from ballast.experiments.logs.durations import Colon, minutes_between, minutes_in
from ballast.experiments.logs.headings import LENGTHS, OF_A_BOT, OUTCOMES, RULE
from ballast.experiments.logs.logged import Logged, Outcome, Unread
from ballast.experiments.logs.opponents import BOT, opponents_in
from ballast.experiments.logs.players import STARTER, Players, Who, is_like_a_name
from ballast.experiments.logs.request import MOST_TURNS, Faults, Request
from ballast.experiments.logs.rule_sets import RuleSet
from ballast.experiments.logs.words import count_in, names_in, number_in, plain, points_in
from ballast.sim.errors import InputError, nearest, quote, unknown
from ballast.sim.inputs.sheets import Row
from ballast.sim.keys.sides import factions_of
from ballast.sim.protocol import MAX_SIDES

_NO_WINNER = words.DRAWN | words.NOBODY
_LIMIT = "turn limit"
_OWN_RESULTS = (words.WON | words.LOST) - words.phrases("0, 1, all, team, game, the game, game won")
_SETTING = ("game", "version", "sides", "factions", "start", "faction", "player", "rules", *NAMING, *OF_A_BOT)


@dataclass(frozen=True)
class Layout:
    """What holds for all the rows of a sheet."""

    fields: Mapping[str, int]
    colon: Colon
    names: frozenset[str]
    takes_new_names: bool
    has_numbered_winners: bool  # in some games against a bot, the winner is given by side
    goes_by_order: bool  # or as the starter, or the one after
    may_hide_a_bot: bool  # a bot is named only where it started or won


class RowReader:
    """A value that cannot be read is noted and left out. InputError means that the whole row must be."""

    def __init__(self, row: Row, layout: Layout, request: Request) -> None:
        self._place, self._layout, self._request = row.place, layout, request
        self._factions = {plain(name): name for name in factions_of(request.game.rules)}
        self._faults = Faults(row.place)
        self._texts: dict[str, str] = {}
        for field, column in layout.fields.items():
            if (cell := row.cells.get(column)) and cell.flaw:
                fault = f"In the column for {field}, {cell.flaw}"
                if field.partition(".")[0] in ("version", "rules", "sides", "bot", "opponent"):
                    raise InputError(fault)
                self._faults.reasons.append(fault)
            elif cell and not words.is_blank(cell.text):
                self._texts[field] = row.name(column) if field == "version" else cell.text
        self._opponents = opponents_in(self._texts, request)
        self._texts = dict(self._opponents.texts)

    def read(self) -> tuple[Logged, tuple[Unread, ...]]:
        if all(field.partition(".")[0] in _SETTING for field in self._texts):
            raise InputError(" ".join(self._faults.reasons) or "It says nothing of how a game went.")
        rule_set = self._rule_set()
        players = self._players(rule_set)
        # Where people and bots are told apart by name alone, the starter's side cannot be matched to any of them.
        names_all = self._is_duel(rule_set) or (self._opponents.is_declared and len(players.listed) == rule_set.sides)
        is_by_name = names_all and not (players.seated or rule_set.is_cooperative or self._layout.has_numbered_winners)
        if "first" in self._texts and not (is_by_name and words.side_in(self._texts["first"])):
            self._faults.attempt(players.read_first, self._texts["first"])
        outcome = self._faults.attempt(self._outcome, players)
        self._check_company(rule_set, players)
        numbers = players.numbering(is_by_name or any(owner in players.listed for owner in self._of("points")))
        winners = [numbers[who] if numbers else int(who) for who in players.winners]
        game = Logged(
            place=self._place, company="against a bot" if self._opponents.named else "people",
            bots=self._opponents.bots, seats=self._seats(players, numbers),
            version=self._texts.get("version"), has_sides=not numbers,
            first=(numbers[players.first] if numbers else int(players.first)) if players.first else None,
            outcome=outcome, winners=tuple(sorted(winners)), reason=self._faults.attempt(self._reason),
            points=self._faults.attempt(self._points, rule_set, numbers),
            factions=self._faults.attempt(self._faction_list, rule_set.sides, numbers),
            turns=self._faults.attempt(self._turns, rule_set.sides), minutes=self._faults.attempt(self._minutes),
        )  # fmt: skip
        facts = (game.first, game.outcome, game.points, game.turns, game.minutes, game.version, self._count())
        if not any(facts):
            raise InputError(" ".join(self._faults.reasons) or "It says nothing of how a game went.")
        return rule_set.completed(game), self._faults.unread()

    def _of(self, kind: str) -> dict[str, str]:
        return {field.partition(".")[2]: text for field, text in self._texts.items() if field.startswith(f"{kind}.")}

    def _by_side(self, kind: str) -> dict[int, str]:
        if kind == "faction" and "factions" in self._texts:
            return dict(enumerate(names_in(self._texts["factions"]), 1))
        return {int(side): text for side, text in self._of(kind).items() if side.isdecimal()}

    def _names(self, field: str) -> list[str]:
        names = names_in(self._texts.get(field, ""))
        return [name for name in names if words.side_in(name) is None and plain(name) not in words.NOBODY]

    def _count(self) -> int | None:
        text = self._texts.get("players", "")
        is_count = number_in(text.casefold().removesuffix("players").removesuffix("p")) is not None
        text = self._texts.get("sides", text if is_count else "")
        return 1 if plain(text) == "solo" else (count_in(text, "players", MAX_SIDES) or None) if text else None

    def _rule_set(self) -> RuleSet:
        rule_sets = self._request.rule_sets
        changes = {key: rule_sets.value(key, text) for key, text in self._of(RULE.rstrip(".")).items()}
        if count := self._count():
            return rule_sets.under(changes, count)
        numbered = [side for kind in ("player", "points", "faction") for side in self._by_side(kind)]
        opponents = [name for name in self._names("opponent") if plain(name) not in words.PEOPLE]
        names = {*self._names("players"), *opponents} if "players" in self._texts else ()
        scorers = 0 if len(self._of("points")) < 2 else len(self._of("points"))
        if (count := max(0, *numbered, len(names), len(self._names("players")), scorers)) > MAX_SIDES:
            raise InputError(f"It names {count} players, and a game has at most {MAX_SIDES}.")
        # One name alone is that of somebody who played all the sides, unless the game can be played alone.
        return rule_sets.under(changes, count if count > 1 or rule_sets.under(changes).is_cooperative else None)

    def _players(self, rule_set: RuleSet) -> Players:
        seated: dict[str, int | None] = {}
        for side, text in (*self._by_side("player").items(), *self._by_side("faction").items()):
            seated[plain(text)] = side if seated.get(plain(text), side) == side else None
        names = [name for field in ("players", "second", "loser", "opponent") for name in self._names(field)]
        scorers = [owner for owner in self._of("points") if not owner.isdecimal()]
        is_duel = self._is_duel(rule_set)
        if written := self._faults.attempt(self._bot_side, rule_set):
            seated.setdefault(BOT, written)
        if is_duel and (bot_side := seated.get(BOT)):
            side = 3 - bot_side
            said = [self._texts.get(field, "") for field in ("first", "winner")] * (side not in seated.values())
            own = [name for name in said if is_like_a_name(name) and not (words.order_in(name) or words.side_in(name))]
            own = [name for name in own if not nearest(name, self._opponents.bots, cutoff=0.65)]
            seated = dict.fromkeys([*words.PEOPLE - words.WON, *map(plain, own)], side) | seated
        names += [BOT] * is_duel
        listed = [name for name in dict.fromkeys([*map(plain, names), *scorers]) if name not in seated]
        if "second" in self._texts and (first := plain(self._texts.get("first", ""))) in self._layout.names:
            listed = list(dict.fromkeys([first, *listed]))
        takes_new_names = self._layout.takes_new_names or (is_duel and not self._layout.has_numbered_winners)
        return Players(rule_set, seated, listed, self._layout.names, takes_new_names)

    def _outcome(self, players: Players) -> Outcome | None:
        is_cut_short = plain(self._texts.get("finished", "")) in words.NO | words.UNFINISHED
        is_conceded = plain(self._texts.get("reason", self._texts.get("result", ""))) in words.RESIGNED
        if (is_cut_short and not (is_conceded and "winner" in self._texts)) or plain(
            self._texts.get("result", "")
        ) in words.UNFINISHED:
            return "unfinished"
        winner, result = (self._texts.get(field, "") for field in ("winner", "result"))
        if plain(result) in words.DRAWN and len(names_in(winner)) == 1 and plain(winner) not in _NO_WINNER:
            raise InputError(f"The outcome is {quote(result)}, but the winner is {quote(winner)}.")
        if plain(result) in words.DRAWN:
            return "draw"
        for field in (field for field in OUTCOMES if field in self._texts):
            text = self._texts[field]
            if field == "starter_won":
                return players.read_starter_won(text)
            if self._is_duel(players.rule_set) and plain(text) in _OWN_RESULTS and "?" not in text:
                return players.read_own_result(plain(text) in words.WON, BOT)
            return players.read_outcome(text)
        if plain(self._texts.get("reason", "")) in words.UNFINISHED:
            return "unfinished"
        if self._layout.fields.keys() & set(OUTCOMES):
            raise InputError("No outcome is written.")
        return None

    def _reason(self) -> str | None:
        known, text = self._request.endings, self._texts.get("reason", "")
        if text and plain(text) not in {*known, *words.UNFINISHED, *words.DRAWN}:
            russian = [word for word in known if not (word.isascii() or text.isascii())]
            raise unknown("ending", text, dict.fromkeys([*known.values(), *russian]))
        if _LIMIT in (plain(self._texts.get(field, "")) for field in ("winner", "result", "reason")):
            return known.get(plain(text), _LIMIT)
        return known.get(plain(text or self._texts.get("result", "")))

    def _is_duel(self, rule_set: RuleSet) -> bool:
        """Whether it is a game of one person against one bot."""
        is_one = self._opponents.is_declared and list(self._opponents.named) == [BOT]
        return is_one and rule_set.sides == len(rule_set.teams) == 2

    def _bot_side(self, rule_set: RuleSet) -> int | None:
        field = "bot_side" if "bot_side" in self._texts else "own_side" if self._is_duel(rule_set) else ""
        if field not in self._texts:
            return None
        if not 1 <= (side := words.side_in(self._texts[field]) or 0) <= rule_set.sides:
            raise InputError(
                f"{quote(self._texts[field])} is no side of this game, whose sides are 1 to {rule_set.sides}."
            )
        return side if field == "bot_side" else 3 - side

    def _seats(self, players: Players, numbers: dict[Who, int] | None) -> tuple[str | None, ...]:
        """Empty unless the row would tell who won whatever the outcome, lest only some outcomes count in a score."""
        named, sides = self._opponents.named, players.rule_set.sides
        given: Mapping[Who, int | None] = numbers or dict(players.seated.items())
        bots = {given.get(name): bot for name, bot in named.items()}
        is_duel = self._is_duel(players.rule_set)
        if not (self._opponents.is_declared and all(bots)) or STARTER in given:
            return ()
        is_unmatched = self._layout.has_numbered_winners or (self._layout.goes_by_order and not players.first)
        if numbers and (is_unmatched or not (is_duel or len(players.listed) == sides)):
            return ()
        return tuple(bots.get(side) for side in range(1, sides + 1)) if len(bots) < sides else ()

    def _check_company(self, rule_set: RuleSet, players: Players) -> None:
        named = {*players.listed, *(who for who in (players.first, *players.winners) if isinstance(who, str))}
        if self._layout.may_hide_a_bot and not self._opponents.named and 0 < len(named) < rule_set.sides:
            raise InputError(
                "Other rows name a bot, and this one does not say whether one played. Add a column headed Opponent."
            )

    def _points(self, rule_set: RuleSet, numbers: dict[Who, int] | None) -> tuple[float, ...] | None:
        sides = range(1, rule_set.sides + 1)
        if not (texts := self._by_side("points")) and (text := self._texts.get("points")):
            is_shared = rule_set.is_cooperative and number_in(text) is not None
            texts = dict.fromkeys(sides, text) if is_shared else dict(enumerate(words.scores_in(text), 1))
        if texts and numbers and not rule_set.is_cooperative:
            raise InputError("The scores are by side, but the row does not say which side each player had.")
        if not texts and (named := self._of("points")):
            seats = {plain(name): side for side, name in self._by_side("player").items()}
            if not (order := numbers or seats):
                raise InputError("The scores are by name, but the row does not say which side each player had.")
            texts = {number: named[name] for name, number in order.items() if isinstance(name, str) and name in named}
        if texts and sorted(texts) != list(sides):
            raise InputError(f"There is not one score for each of the {rule_set.sides} sides.")
        return tuple(points_in(texts[side]) for side in sides) if texts else None

    def _faction_list(self, sides: int, numbers: dict[Who, int] | None) -> tuple[str, ...] | None:
        if numbers:
            named = tuple(self._factions[who] for who in numbers if isinstance(who, str) and who in self._factions)
            return named if len(named) == sides else None
        if not (texts := self._by_side("faction")) or not self._factions:
            return None
        if wrong := [text for text in texts.values() if plain(text) not in self._factions]:
            raise unknown("faction", wrong[0], self._factions.values())
        if sorted(texts) != list(range(1, sides + 1)):
            raise InputError(f"There is not one faction for each of the {sides} sides.")
        return tuple(self._factions[plain(texts[side])] for side in sorted(texts))

    def _turns(self, sides: int) -> int | None:
        if "turns" in self._texts:
            return count_in(self._texts["turns"], "turns", MOST_TURNS) or None
        text = self._texts.get("full_rounds") or (self._texts.get("rounds") if sides == 1 else None)
        return (sides * count_in(text, "rounds", MOST_TURNS) or None) if text else None

    def _minutes(self) -> float | None:
        for unit in (field for field in LENGTHS if field in self._texts):
            return minutes_in(self._texts[unit], unit, self._layout.colon)
        if "start" in self._texts and "end" in self._texts:
            return minutes_between(self._texts["start"], self._texts["end"])
        return None
