"""The words and numbers that people write in a log of games."""

import math
import re
import unicodedata

from ballast.sim.errors import InputError, quote
from ballast.sim.inputs.tables import SUMS
from ballast.sim.keys.values import read_number
from ballast.sim.result import MOST_POINTS

_LONGEST = 200  # characters; what is longer is prose


def plain(text: str) -> str:
    """Its words alone, in lower case: `Won-by:` and `wonBy` are both `won by`, and `P1` is `p 1`."""
    text = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", unicodedata.normalize("NFKC", text[:_LONGEST]))
    return " ".join(re.findall(r"[0-9]+|[^\W0-9_]+|#", text.casefold().replace("ё", "е"))) or text.strip()


def phrases(text: str) -> frozenset[str]:
    return frozenset(plain(each) for each in text.split(","))


YES = phrases("yes, y, true, ✓, ✔, 1, да")
NO = phrases("no, n, false, 0, нет")
WON = YES | phrases(
    "win, won, w, victory, success, we won, players, players won, the players, all, team, победа, победили, выиграли"
)
LOST = NO | phrases(
    "loss, lost, lose, l, defeat, fail, failed, failure, we lost, game, the game, game won, поражение, проиграли"
)
DRAWN = phrases("draw, drawn, a draw, tie, tied, a tie, tie game, stalemate, ничья, вничью")
UNFINISHED = phrases(
    "abandoned, unfinished, not finished, did not finish, didn't finish, dnf, incomplete, aborted, stopped, "
    "stopped early, called off, out of time, ran out of time, turn limit, не доиграли, недоиграли, не доиграна, "
    "недоиграна, недоигранная, не окончена, не закончена, не закончили, прервана, бросили"
)
RESIGNED = phrases(
    "resigned, resignation, resign, conceded, concession, surrender, surrendered, forfeit, "
    "сдача, сдался, сдалась, сдались"
)
NOBODY = phrases("nobody, no one, none, neither, no winner, никто, нет победителя")
PEOPLE = phrases("human, humans, person, people, friend, player, players, pvp, self, me")
TOTALS = phrases(", ".join([*SUMS, "average, averages, avg, mean, median, overall, среднее"]))
_UNKNOWN = phrases("-, --, –, —, ?, ??, ???, n/a, na, nan, null, unknown, not recorded, tbd")
_BOT = re.compile(r"\b(bots?|ai|automa|computer|cpu|heuristic|бот)\b")
_ANY_BOT = phrases("a, an, the, vs, bot, bots, ai, automa, computer, cpu, бот")
_LEVEL = re.compile(r"(random|search|trained|novice|casual|expert)\b")  # of a bot only where it is an opponent
_SIDE = re.compile(r"(?:(?:side|player|seat|p|s|#|игрок|сторона) )?#? ?([0-9]{1,3}|one|two|three|four)")
_SPELLED = {"one": 1, "two": 2, "three": 3, "four": 4}
_ORDINALS = ["first, 1st, starter, starting, start, первый", "second, 2nd, второй", "third, 3rd", "fourth, 4th"]
_ORDER = {
    f"{word}{noun}": place for place, words in enumerate(_ORDINALS, 1) for word in phrases(words)
    for noun in ("", " player", " mover", " игрок")
}  # fmt: skip
_TERM = r"[0-9]{1,10}(?:[.,][0-9]{1,2})?"


def is_blank(text: str) -> bool:
    return not text or plain(text) in _UNKNOWN


def is_bot(name: str, is_opponent: bool = False) -> bool:
    return bool(_BOT.search(plain(name)) or (is_opponent and _LEVEL.match(plain(name))))


def is_level(name: str) -> bool:
    return bool(_LEVEL.fullmatch(plain(name)))


def without_bot(name: str) -> str:
    """The words of a bot's name that tell it from other bots."""
    return " ".join(word for word in plain(name).split() if word not in _ANY_BOT)


def side_in(text: str) -> int | None:
    """The side in `2`, `P2` or `side 2`."""
    if (number := number_in(text)) is not None:
        return int(number) if number.is_integer() and number >= 0 else None
    found = None if text.endswith("?") else _SIDE.fullmatch(plain(text))
    return None if not found else _SPELLED.get(found[1]) or int(found[1])


def order_in(text: str) -> int | None:
    """The place in the order of play, in `first` or `2nd player`."""
    return _ORDER.get(plain(text).removeprefix("the "))


def names_in(text: str) -> list[str]:
    parts = re.split(r"[,;/&+|\n]|\s(?:and|vs?\.?|versus|и)\s", text[: 5 * _LONGEST], flags=re.IGNORECASE)
    return [part.strip() for part in parts if part.strip()]


def number_in(text: str) -> float | None:
    """A decimal comma is taken, but not where it could part thousands."""
    text = unicodedata.normalize("NFKC", text.strip()) if text.isdecimal() else text.strip()
    if found := re.fullmatch(r"(-?[0-9]+|-?[0-9]{1,3}(?:[ ,.][0-9]{3})+)[.,]([0-9]{1,2})", text):
        text = f"{re.sub('[ ,.]', '', found[1])}.{found[2]}"
    number = None if "%" in text else read_number(text)
    return None if number is None else float(number)


def count_in(text: str, what: str, most: int) -> int:
    number = number_in(re.sub(rf" ?({what}|p|ход|хода|ходов)$", "", text, flags=re.IGNORECASE))
    if number is None or not number.is_integer() or not 0 <= number <= most or re.search(r"\.[0-9]{3}$", text):
        raise InputError(f"{quote(text)} is not a number of {what} from 1 to {most:,}.")
    return int(number)


def points_in(text: str) -> float:
    """A number, or a sum such as `12+3*4-1`."""
    bare = re.sub(r" ?([-+*]) ?", r"\1", text.strip().replace("−", "-").replace("×", "*").replace("x", "*"))
    points = None if re.search(r"[1-9][0-9]*\.[0-9]{3}$", bare) else number_in(bare)
    if points is None and len(bare) <= _LONGEST and re.fullmatch(rf"[-+]?{_TERM}([-+*]{_TERM})*", bare):
        terms = re.findall(r"[-+]?[^-+]+", bare.replace(",", "."))
        points = sum(math.prod(map(float, term.split("*"))) for term in terms)
    if points is None or abs(points) > MOST_POINTS:
        raise InputError(f"The score {quote(text)} is neither a number nor a whole sum.")
    return points


def scores_in(text: str) -> list[str]:
    """Each side's, in `41-38` or `41, 38, -2`."""
    return [each.strip() for each in re.split(r"[,;/:–]|(?<=[0-9]) ?-", text[:_LONGEST])]
