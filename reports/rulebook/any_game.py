"""The rules of a user's game or one of OpenSpiel's, from what it declares anyway."""

import ast
import re
from collections.abc import Iterator
from typing import Any

from ballast.experiments.findings.say.phrases import capital
from ballast.sim.game import AnyGame
from ballast.sim.keys.card import COPIES, Card, card_fields
from ballast.sim.keys.card_cells import as_cell
from ballast.sim.keys.cards import lists_of
from ballast.sim.keys.params import Parameter, Rules, parameters, unset_values
from ballast.sim.keys.sides import FACTIONS, factions_of, teams_of
from ballast.sim.wording.parts import Section, section, sentences, when, who_starts
from ballast.sim.wording.terms import ENGLISH, Term, starter
from ballast.sim.wording.voice import Voice
from ballast.strategies.catalogue import Origin, find_game

_FOR_PROGRAMMERS = re.compile(r"`|\w\.(?:py|csv|xlsx)\b|\bpip install\b|^It shows |to make your own\.$")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+")
_LIST_ITEM = r"\n(?=\s*(?:[-*•]|\d+[.)])\s)"


def sections(origin: Origin, rules: Rules, is_usual: bool, say: Voice) -> tuple[Section, ...]:
    game, described = find_game(origin), _description(origin)
    frame = say.by_hand(
        "This is no full rulebook. It has only what the game says of itself, so ask its designer for the rest.",
        "Это не полные правила: здесь только то, что указал в игре её автор, и его текст не переведён. "
        "Остальное попросите автора объяснить.",
    )
    caution = say(
        "Where this differs from a table here, the table is right.",
        "Если описание расходится с таблицами, верны таблицы.",
    )
    return (
        section(say("About this sheet", "Об этом листе"), frame),
        section(say("How to play", "Как играть"), *described, when(described and not is_usual, caution)),
        section(say("Who plays", "Кто играет"), _sides(game, rules, say), _factions(rules, say)),
        _endings(game, say),
        _settings(rules, say),
        *_cards(rules, say),
        *(Section(each.title, (each.note,) * bool(each.note), each.header, each.rows) for each in game.exhibits(rules)),
    )


def terms(rules: Rules, other: Rules) -> Iterator[Term]:
    """A card that only one of the two rule sets has is one term, and not one for each of its fields."""
    unset, own, others = unset_values(rules), _card_names(rules), _card_names(other)
    yield starter(rules.first)
    fields = [each for each in parameters(rules) if each.card and each.card in others]
    keys = [*_keys(rules), *fields]
    labels = [each.label for each in keys]
    for each in keys:
        label = each.label if labels.count(each.label) == 1 else f"{each.label} ({re.sub('[._]', ' ', each.key)})"
        yield Term(capital(label), _value(each, unset, ENGLISH), whole=each.value if "\n" in str(each.value) else None)
    yield from (Term(f"The card {name}", "in the game" if name in own else "left out") for name in own | others)


def _card_names(rules: Rules) -> dict[str, None]:
    return dict.fromkeys(card.name for cards in lists_of(rules).values() for card in cards)


def _keys(rules: Rules) -> list[Parameter]:
    told_elsewhere = {"first", *lists_of(rules), *[FACTIONS] * bool(factions_of(type(rules)))}
    return [each for each in parameters(rules, cards=False) if not each.is_pattern and each.key not in told_elsewhere]


def _value(each: Parameter, unset: dict[str, Any], say: Voice) -> str:
    value, nothing = unset.get(each.key) if each.value is None else each.value, say("none", "нет")
    if isinstance(value, str):
        return value.strip("\n") if "\n" in value else value.replace("_", " ") or nothing
    return nothing if value in (None, []) else say.number(value) if type(value) is int else cell_text(value, say)


def in_words(key: str) -> str:
    return capital(re.sub("[._]", " ", key).strip())


def field_labels(card: Card) -> dict[str, str]:
    """As the cards and the sheet both have them."""
    return {name: capital(each.kind.label) or in_words(name) for name, each in card_fields(type(card)).items()}


def cell_text(value: object, say: Voice) -> str:
    if isinstance(value, bool):
        return say("yes", "да") if value else say("no", "нет")
    return as_cell(value)


def _settings(rules: Rules, say: Voice) -> Section:
    unset = unset_values(rules)
    rows = [(capital(each.label), _value(each, unset, say), each.kind.meaning) for each in _keys(rules)]
    width = 3 if any(meaning for *_, meaning in rows) else 2
    header = say("Rule", "Правило"), say("This time", "Значение"), say("What it means", "Пояснение")
    return Section(say("The settings", "Настройки"), (), header[:width], tuple(row[:width] for row in rows))


def _endings(game: AnyGame[Any], say: Voice) -> Section:
    reasons = dict.fromkeys(game.reasons.values())
    aim = when(game.scored_by == "points", say("The game is played for points.", "Игра идёт на очки."))
    lead = say("It is over when this can be said:", "Партия заканчивается в таком случае:")
    if len(reasons) > 1:
        lead = say("It is over when one of these can be said:", "Партия заканчивается в любом из этих случаев:")
    return section(say("How it ends", "Конец игры"), sentences(aim, lead), *reasons)


def _description(origin: Origin) -> list[str]:
    """The paragraphs of the file's docstring, without the sentences that are about the file."""
    docstring = ast.get_docstring(ast.parse(origin.code or "")) or ""
    paragraphs = (_SENTENCE_END.split(" ".join(each.split())) for each in re.split(rf"\n\s*\n|{_LIST_ITEM}", docstring))
    kept = (sentences(*(each for each in paragraph if not _FOR_PROGRAMMERS.search(each))) for paragraph in paragraphs)
    return list(filter(None, kept))


def _sides(game: AnyGame[Any], rules: Rules, say: Voice) -> str:
    count, teams = rules.side_count(), teams_of(rules)
    if count == 1:
        return say("You play alone.", "Вы играете в одиночку.")
    together = [
        say("Sides {those} are a team.", "Стороны {those} — одна команда.", those=say.listed(str(n + 1) for n in team))
        for team in teams
        if len(team) > 1
    ]
    if len(teams) == 1:
        together = [say("They all win or lose together.", "Все выигрывают или проигрывают вместе.")]
    return sentences(
        say("There are {n} sides.", "В игре {n:сторона/стороны/сторон}.", n=count),
        *together,
        when(game.has_starter, who_starts(rules.first, say)),
    )


def _factions(rules: Rules, say: Voice) -> str:
    if not (names := factions_of(type(rules))):
        return ""
    fixed = (
        say("Side {side} plays as {name}.", "Сторона {side} играет за фракцию «{name}».", side=side, name=name)
        for side, name in enumerate(getattr(rules, FACTIONS), 1)
    )
    return sentences(*fixed) or say(
        "Each side is dealt a faction. The factions are {names}.",
        "Каждой стороне достаётся фракция. Фракции: {names}.",
        names=say.listed(names),
    )


def _cards(rules: Rules, say: Voice) -> Iterator[Section]:
    for key, cards in lists_of(rules).items():
        fields = card_fields(type(cards[0]))
        labels = field_labels(cards[0]) | {COPIES: say("Copies", "Сколько")}
        meanings = (
            f"{labels[name]}: {each.kind.meaning}"
            for name, each in fields.items()
            if each.kind.meaning and name != COPIES
        )
        rows = tuple(
            (card.name, *(cell_text(getattr(card, name), say) for name in fields)) for card in cards if card.copies
        )
        yield Section(in_words(key), tuple(meanings), (say("Card", "Карта"), *labels.values()), rows)
