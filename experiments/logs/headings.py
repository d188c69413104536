"""The usual names of a log's columns, and the fields that they stand for."""

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property, lru_cache

from ballast.experiments.logs.words import phrases, plain, side_in
from ballast.sim.errors import InputError, nearest, quote
from ballast.sim.keys.overlay import find_value
from ballast.sim.keys.params import Rules, parameters
from ballast.sim.protocol import MAX_SIDES

RULE = "rules."  # before a rule's key, which makes it a field
SKIP = "skip"
OF_A_BOT = ("bot", "bot_side", "own_side")
OUTCOMES = ("winner", "result", "starter_won")

_NAMES = {
    "first": "first, first player, 1st, 1st player, first side, first move, first mover, first turn, starter, "
    "starting player, starting side, start player, started by, went first, goes first, who went first, who started, "
    "who starts, first to play, first seat, starting seat, первый, первый игрок, первый ход, "
    "кто начал, кто начинал",
    "second": "second, second player, 2nd, 2nd player, went second",
    "winner": "winner, winners, winner s, won by, who won, victor, winning side, winning player, winning team, "
    "winning faction, winner name, winner side, winning seat, winner seat, победитель, кто победил",
    "result": "result, results, outcome, won, win, win loss, win lose, won lost, w l, victory, результат, исход",
    "starter_won": "starter won, starter wins, first won, first player won, first player wins, first player win",
    "loser": "loser, losers",
    "finished": "finished, completed, complete",
    "reason": "reason, ending, end reason, ended by, how it ended, how, end condition, win condition, victory type, "
    "victory condition, win type, концовка, причина",
    "turns": "turns, turn count, turns played, turns taken, final turn, length turns, length in turns, "
    "duration turns, ходы, ходов",
    "rounds": "rounds, round count, rounds played, turns each, turns per player, turns per side, length rounds, "
    "length in rounds, раунды, раундов",
    "full_rounds": "full rounds",
    "minutes": "minutes, mins, min, minutes played, минуты, минут",
    "duration": "duration, play time, playtime, playing time, time played, time taken, elapsed, длительность",
    "hours": "hours, hrs",
    "seconds": "seconds, secs",
    "mm:ss": "mm ss",
    "time": "time, время",
    "length": "length",
    "start": "start, started, start time, time start, time started, started at, began, begin, начало",
    "end": "end, ended, end time, time end, time ended, ended at, finish, finish time, finished at, конец",
    "sides": "sides, # p, # players, player count, players count, number of players, no of players, no players, "
    "num players, n players, # of players, игроков",
    "players": "players, player names, who played, testers, playtesters, игроки",
    "points": "points, score, scores, final score, final scores, vp, team score, очки, счёт",
    "factions": "factions, faction, roles, фракции",
    "version": "version, rules version, rule version, rules, ruleset, rule set, ver, v, rev, revision, build, "
    "prototype, variant, iteration, версия, версия правил",
    "opponent": "opponent, opponents, against, vs, versus, played against, opponent type, company, соперник",
    "bot": "bot, bots, ai, automa, vs bot, vs ai, against bot, against a bot, bot level, bot name, "
    "bot difficulty, ai level, ai difficulty, automa level",
    "bot_side": "bot side, bot s side, bot seat, bot s seat, ai side, ai seat",
    "own_side": "own side, my side, my seat, human side, human seat, person s side",
    "game": "game, game name, game title, игра",
}
_FIELDS = {name: field for field, names in _NAMES.items() for name in phrases(names)}
_UNITS = {
    "minutes": "min|mins|minutes|m|мин", "hours": "h|hr|hrs|hours|h mm|hh mm|h mm ss|hh mm ss",
    "seconds": "s|sec|secs|seconds", "mm:ss": "m ss|mm ss|min sec",
}  # fmt: skip
LENGTHS = (*_UNITS, "duration", "length", "time")  # the fields that say how long a game took, the surest first
_OF_A_SIDE = {
    "points": "points|score|pts|vp|vps|очки", "faction": "faction|role|character|фракция", "player": "name|player",
}  # fmt: skip
_FILLER = re.compile(r"^(?:(?:the|total|game|number of|no of|num|n|# of|#) )+| total$")
_ABOUT_PLAY = {"first", *OUTCOMES, "turns", "rounds", "full_rounds", "points", "end", *LENGTHS}


@lru_cache(maxsize=4096)
def usual_field(heading: str) -> str | None:
    """Such as `winner`, `points.2` for a side's, or `points.ada` for what may be a player's."""
    if plain(heading).startswith(("game #", "game no")):
        return None
    field = _field(plain(heading))
    # A note in brackets is passed over, unless it may change what is counted.
    if not field and (found := re.fullmatch(r"([^(\[]+)[(\[]([^()]*)[)\]]", heading.strip())):
        field = _field(plain(found[1]))
        return None if field in ("turns", "points", *LENGTHS) and plain(found[2]) not in ("total", "all") else field
    return field


def _field(words: str) -> str | None:
    bare = _FILLER.sub("", words)
    if field := _FIELDS.get(words) or _FIELDS.get(bare):
        return field
    for unit, spellings in _UNITS.items():
        if (found := re.fullmatch(rf"(.+?) (?:in )?(?:{spellings})", bare)) and _FIELDS.get(found[1]) in LENGTHS:
            return unit
    if not words.isdigit() and (side := side_in(words)) and side <= MAX_SIDES:
        return f"player.{side}"
    for kind, spellings in _OF_A_SIDE.items():
        if found := re.fullmatch(rf"(?:{spellings}) (?:of |for )?(.+)|(.+?) (?:s )?(?:{spellings})", words):
            whose = found[1] or found[2]
            if (side := side_in(whose)) and side <= MAX_SIDES:
                return f"{kind}.{side}"
            if kind == "points":
                return f"points.{whose}"
    return None


def is_about_play(field: str) -> bool:
    return field.partition(".")[0] in _ABOUT_PLAY


class RuleHeadings:
    """A rule heads a column by its key, by its key's words or by its label."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules

    @cached_property
    def _keys(self) -> dict[str, str]:
        keys = [each for each in parameters(self._rules, cards=False) if not each.is_pattern]
        labels = [plain(each.label) for each in keys]
        own = {label: each.key for label, each in zip(labels, keys, strict=True) if labels.count(label) == 1}
        return own | {plain(each.key): each.key for each in keys}

    def key(self, heading: str) -> str | None:
        if "." in heading:
            with suppress(InputError):
                return find_value(type(self._rules), heading)[0].name
        return self._keys.get(plain(heading))

    def misspelled(self, heading: str) -> str | None:
        return nearest(heading, self._keys.values(), cutoff=0.85) if "." in heading else None


def read_options(columns: Mapping[str, str], rules: Rules) -> tuple[dict[str, str], tuple[str, ...]]:
    """What `--column` gave: a heading for each field, and the headings to skip."""
    fields: dict[str, str] = {}
    skipped: list[str] = []
    for typed, heading in columns.items():
        if plain(typed) in (SKIP, "ignore"):
            skipped += [each.strip() for each in heading.split(",") if each.strip()]
            continue
        usual = None if typed.startswith(RULE) else usual_field(typed)
        key = RuleHeadings(rules).key(typed.removeprefix(RULE))
        if not (field := f"{RULE}{key}" if key and (not usual or "." in key) else usual):
            raise InputError(
                f"--column: {quote(typed)} is neither a field nor one of the game’s rules. The fields are "
                f"{', '.join(_NAMES)}, player.N, points.N, faction.N and {SKIP}."
            )
        if field in fields:
            raise InputError(f"--column gives {field} twice. Keep one.")
        fields[field] = "" if plain(heading) == "none" else heading.strip()
    return fields, tuple(skipped)
