"""The blank sheet on which players note their games, under headings that `ballast playtests` reads."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ballast.sim.game import AnyGame
from ballast.sim.keys.params import Rules
from ballast.sim.keys.sides import factions_of, fixed_factions, teams_of
from ballast.sim.wording.parts import Rulebook, sentences, when
from ballast.sim.wording.voice import Voice
from ballast.strategies.catalogue import Origin, find_game


@dataclass(frozen=True)
class Column:
    heading: str
    width: float = 1  # beside the others; 1 has room for a number


@dataclass(frozen=True)
class PlaytestSheet:
    title: str
    hints: tuple[str, ...]
    columns: tuple[Column, ...]


_Part = tuple[list[Column], str]  # some columns, and what to write in them


def playtest_sheet(origin: Origin, rules: Rules, language: str) -> PlaytestSheet:
    game, say = find_game(origin), Voice(language, on_paper=True)
    book = game.rulebook(rules, language) if game.rulebook else None
    parts = [
        *_starter(game, rules, say), _outcome(rules, book, say), *_ending(game, book, say), _length(say),
        *_points(game, rules, say), *_factions(rules, say), _remarks(say),
    ]  # fmt: skip
    opening = say(
        "Fill in a row for each game, even one that you give up. Leave empty what you do not know.",
        "Заполняйте по строке на каждую партию, даже брошенную. Чего не знаете, оставьте пустым.",
    )
    closing = say(
        "Afterwards type the table into a spreadsheet, with these headings. The command ballast playtests reads it.",
        "Потом перенесите записи в электронную таблицу с теми же заголовками: её читает команда ballast playtests.",
    )
    return PlaytestSheet(
        say("{game}: playtest sheet", "{game}: журнал партий", game=book.title if book else game.title),
        (opening, *(hint for _, hint in parts), closing),
        tuple(column for columns, _ in parts for column in columns),
    )


def _part(heading: str, width: float, hint: str) -> _Part:
    return [Column(heading, width)], f"{heading}: {hint}"


def _choice(words: list[str], say: Voice) -> str:
    return say.listed((say("“{word}”", "«{word}»", word=word) for word in words), say("or", "или"))


def _starter(game: AnyGame[Any], rules: Rules, say: Voice) -> Iterator[_Part]:
    if game.has_starter and not rules.first and len(teams_of(rules)) > 1:
        hint = say("the number of the side that started.", "номер стороны, которая ходила первой.")
        yield _part(say("First", "Кто начал"), 1.2, hint)


def _outcome(rules: Rules, book: Rulebook | None, say: Voice) -> _Part:
    teams, unfinished = teams_of(rules), say("unfinished", "не доиграли")
    if len(teams) == 1:
        words = [say("win", "победа"), say("loss", "поражение"), unfinished]
        return _part(say("Result", "Результат"), 2, f"{_choice(words, say)}.")
    winner = say("the number of the side that won", "номер победившей стороны")
    names = [str(side) for side in range(1, len(teams) + 1)]
    if len(teams) < rules.side_count():
        names = [say("team {n}", "команда {n}", n=name) for name in names]
        winner = ", ".join(
            f"{_choice([name], say)} ({_members(team, say)})" for name, team in zip(names, teams, strict=True)
        )
    others = [say("draw", "ничья")] * (not book or book.has_draws) + [unfinished]
    hint = say(
        "{winner}; if nobody won, {others}.",
        "{winner}; если победителя нет — {others}.",
        winner=winner,
        others=_choice(others, say),
    )
    shared = say(
        "Write a shared win like this: {example}.",
        "Общую победу записывайте так: {example}.",
        example=_choice([say.listed(names[:2])], say),
    )
    return _part(say("Winner", "Победитель"), 2, sentences(hint, when(not book and len(teams) > 2, shared)))


def _members(team: tuple[int, ...], say: Voice) -> str:
    sides = say.listed(str(side + 1) for side in team)
    return f"{say('sides', 'стороны') if len(team) > 1 else say('side', 'сторона')} {sides}"


def _ending(game: AnyGame[Any], book: Rulebook | None, say: Voice) -> Iterator[_Part]:
    words = [name.replace("_", " ") for name in game.reasons]
    if book:
        words = [each.word for each in book.endings if each.can_happen]
    if len(words) > 1:
        hint = say(
            "what decided the game, which is {words}.",
            "что решило исход партии — {words}.",
            words=_choice([*words, say("resigned", "сдался")], say),
        )
        yield _part(say("Ending", "Концовка"), 2, hint)


def _length(say: Voice) -> _Part:
    turns, minutes = say("Turns", "Ходов"), say("Minutes", "Минут")
    hint = say(
        "{turns}: those of all sides together, if you counted them. {minutes}: from the first turn to the last.",
        "{turns}: сколько их сделали все стороны вместе, если вы считали. {minutes}: от первого хода до последнего.",
        turns=turns,
        minutes=minutes,
    )
    return [Column(turns), Column(minutes, 1.2)], hint


def _points(game: AnyGame[Any], rules: Rules, say: Voice) -> Iterator[_Part]:
    """A game in plain Python does not declare whether it gives points, unless it is played for them."""
    if not game.has_points:
        return
    heading = say("Points", "Очки")
    unless = when(game.scored_by != "points", say(", if the game has one", ", если он в игре есть"))
    if len(teams_of(rules)) == 1:
        yield _part(heading, 1.1, say("the final score{unless}.", "итоговый счёт{unless}.", unless=unless))
    else:
        hint = say("each side’s final score{unless}.", "итоговый счёт каждой стороны{unless}.", unless=unless)
        yield _by_side(heading, 1.1, rules), f"{heading}: {hint}"


def _factions(rules: Rules, say: Voice) -> Iterator[_Part]:
    if (names := factions_of(type(rules))) and not fixed_factions(rules):
        heading = say("Faction", "Фракция")
        hint = say(
            "what each side played as, which is {names}.",
            "за кого играла каждая сторона — {names}.",
            names=_choice(list(names), say),
        )
        yield _by_side(heading, 1.6, rules), f"{heading}: {hint}"


def _by_side(heading: str, width: float, rules: Rules) -> list[Column]:
    return [Column(f"{heading} {side}", width) for side in range(1, rules.side_count() + 1)]


def _remarks(say: Voice) -> _Part:
    hint = say("your name for these rules, if you try several.", "ваше название этих правил, если вы пробуете разные.")
    columns, hint = _part(say("Version", "Версия"), 1.2, hint)
    return [*columns, Column(say("Notes", "Заметки"), 4)], hint
