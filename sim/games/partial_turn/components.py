"""What there is to cut out of Partial Turn: the deck, the map, the tanks, and what the rules in force keep count of."""

from collections.abc import Collection, Iterator
from itertools import combinations

from ballast.sim.components.parts import COUNTER_CELL, Components, Counter, Deck, Field, Ground, PictureCard, Track
from ballast.sim.components.shapes import emblem, placed
from ballast.sim.games.partial_turn import grid, names, pictures
from ballast.sim.games.partial_turn.rulebook.facts import deck
from ballast.sim.games.partial_turn.rules import PartialTurnRules
from ballast.sim.wording.voice import Voice

_SHIELD_MARKER = 12  # millimetres; it lies on a tank and leaves the gun in sight


def components(rules: PartialTurnRules, language: str) -> Components:
    say = Voice(language)
    return Components(
        names.title(language),
        decks=(Deck("", tuple(_card(card, copies, rules, say) for card, copies in deck(rules).items() if copies)),),
        field=_map(rules, say),
        counters=tuple(_counters(rules, say)),
        tracks=tuple(_tracks(rules, say)),
    )


def _card(card: str, copies: int, rules: PartialTurnRules, say: Voice) -> PictureCard:
    suit = names.suit_of(card)
    value = card.removeprefix(suit)
    return PictureCard(
        name=names.card_name(card, say.language),
        copies=copies,
        index=value,
        icon=pictures.ICONS[suit],
        picture=pictures.SCENES[suit],
        text=_reminder(suit, int(value or 1), rules, say),
    )


def _reminder(suit: str, points: int, rules: PartialTurnRules, say: Voice) -> str:
    steps = say("{n:cell/cells} forwards or backwards.", "{n:клетка/клетки/клеток} вперёд или назад.", n=points)
    turns = say("{n:quarter turn/quarter turns}", "{n:поворот/поворота/поворотов} на 90°", n=points)
    shot = say("One tank fires straight ahead.", "Один танк стреляет вперёд.")
    back = say("\nOr bring back a destroyed tank.", "\nИли верните уничтоженный танк.")
    texts = {
        "move": steps,
        "left": turns + say(" to the left.", " налево."),
        "right": turns + say(" to the right.", " направо."),
        "fire": shot + back * rules.reinforcements,
        "uturn": say("Turn one tank half round.", "Разверните один танк на 180°."),
        "shield": say(
            "Put a shield on one of your tanks.\nIt stops one shot.",
            "Положите щит на свой танк.\nОн отразит один выстрел.",
        ),
    }
    return texts[suit] + say("\nYour tanks may share them.", "\nМожно делить между танками.") * (points > 1)


def _map(rules: PartialTurnRules, say: Voice) -> Field:
    terrain = rules.terrain()
    legend = {sign: Ground(names.terrain_name(sign, say.language), drawn) for sign, drawn in pictures.GROUND.items()}
    legend["hill"] = Ground(say("The hill", "Высота"), pictures.BARE_HILL)
    legend["wooded hill"] = Ground(say("The hill, in forest", "Высота в лесу"), pictures.GROUND["^"] + pictures.HILL)
    wooded = {cell for cell in rules.hill() if terrain.ground[cell] == grid.Ground.FOREST}
    areas: dict[str, Collection[int]] = {"hill": set(rules.hill()) - wooded, "wooded hill": wooded}
    for side, cells in enumerate(terrain.bases, 1):
        legend[str(side)] = Ground(say("Side {n}’s flag", "Флаг стороны {n}", n=side), pictures.flag(side))
        legend[f"base {side}"] = Ground(say("Side {n}’s base", "База стороны {n}", n=side), pictures.base(side))
        areas[f"base {side}"] = cells
    rows = tuple(
        tuple(
            (sign, *(area for area in areas if grid.cell_at(column, row) in areas[area]))
            for column, sign in enumerate(line)
        )
        for row, line in reversed(list(enumerate(reversed(terrain.rows))))
    )
    return Field(say("Map", "Игровое поле"), COUNTER_CELL, rows, legend)


def _counters(rules: PartialTurnRules, say: Voice) -> Iterator[Counter]:
    units = [own.units for own in rules.terms()]
    for side, count in enumerate(units, 1):
        name = say("Side {n}’s tanks", "Танки стороны {n}", n=side)
        yield Counter(name=name, copies=count, picture=pictures.tank(emblem(side)))
    if rules.has_shields():
        yield Counter(name=say("Shields", "Щиты"), copies=sum(units), picture=pictures.SHIELD, size=_SHIELD_MARKER)
    if len(units) > 2:
        name = say("Walls, to cover the flag of a side that is out", "Стены: закройте флаг выбывшей стороны")
        yield Counter(name=name, copies=len(units) - 2, picture=pictures.WALL)
    if rules.house.hill:
        name = say("The hill’s counter, for its holder", "Жетон высоты, для её владельца")
        yield Counter(name=name, copies=1, picture=pictures.BARE_HILL)


def _tracks(rules: PartialTurnRules, say: Voice) -> Iterator[Track]:
    markers = {side: placed(emblem(side), 0.5, 0.52, 0.7) for side in range(1, rules.side_count() + 1)}
    if rules.house.hill:
        for side, marker in markers.items():
            name = say("Side {n}: turns of holding the hill", "Сторона {n}: баллы за высоту", n=side)
            yield Track(name=name, last=rules.house.hill, marker=marker)
    if rules.house.passes:
        yield Track(
            name=say("Passes through the deck", "Проходы колоды"), last=rules.house.passes, marker=pictures.PILE
        )
        for side, marker in markers.items():
            name = say("Side {n}: ground gained", "Сторона {n}: продвижение", n=side)
            yield Track(name=name, last=_most_ground(rules), marker=marker)


def _most_ground(rules: PartialTurnRules) -> int:
    """A unit beside the farthest flag is this much nearer to it than its own flag is."""
    flags = [divmod(flag, grid.STRIDE) for flag in rules.terrain().flags]
    return max(abs(one[0] - other[0]) + abs(one[1] - other[1]) for one, other in combinations(flags, 2)) - 1
