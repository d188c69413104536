"""What Partial Turn is played with."""

from collections import Counter

from ballast.sim.games.partial_turn.grid import name_of
from ballast.sim.games.partial_turn.names import card_name, suit_of, terrain_name
from ballast.sim.games.partial_turn.rulebook.facts import deck, has
from ballast.sim.games.partial_turn.rules import PartialTurnRules
from ballast.sim.wording.parts import Section, section, sentences, when, with_tracks
from ballast.sim.wording.voice import Voice


def box(rules: PartialTurnRules, say: Voice) -> Section:
    contents = say.by_hand(
        "The game is for {sides:player/players}. It has a map, {tanks:tank/tanks} and a deck of {cards:card/cards}. "
        "A tank’s gun shows which way it faces.",
        "Игра рассчитана на {sides:игрока/игроков/игроков}. В набор входят игровое поле, "
        "{tanks:танк/танка/танков} и колода из {cards:карты/карт/карт}. Куда направлен танк, показывает его пушка.",
        sides=rules.side_count(),
        cards=sum(rules.copies()),
        tanks=sum(own.units for own in rules.terms()),
    )
    shields = say.by_hand("There is a shield marker for each tank.", "На каждый танк есть по жетону щита.")
    tracks = when(rules.house.hill or rules.house.passes, with_tracks(say))
    return section(
        say("What is in the box", "Состав игры"),
        sentences(contents, when(has(rules, "shield"), shields), tracks),
    )


def ground(rules: PartialTurnRules, say: Voice) -> Section:
    terrain = rules.terrain()
    enters, barred = say("can drive on it", "проезжают"), say("cannot enter", "не проезжают")
    crosses = say("fly over it", "пролетают")
    forest = say(
        "stop in it, even if it is empty, and hit any tank there; a tank in it can shoot out",
        "застревают даже в пустом лесу, но танк в нём поражают; из леса стрелять можно",
    )
    effects = {
        ".": (enters, crosses),
        "^": (enters, forest),
        "~": (barred, crosses),
        "#": (barred, say("stop at it", "не пролетают")),
    }
    counts = Counter("".join(terrain.rows))
    met = {*counts, *"#" * (rules.side_count() > 2)}  # a fallen flag becomes a wall
    rows = tuple(
        (terrain_name(sign, say.language), str(counts[sign]), *effects[sign]) for sign in effects if sign in met
    )
    note = sentences(
        say(
            "It is {width:cell/cells} wide and {height} long.",
            "Ширина поля — {width:клетка/клетки/клеток}, длина — {height}.",
            width=len(terrain.rows[0]),
            height=len(terrain.rows),
        ),
        *(
            say(
                "Side {side}’s flag is on {cell}.",
                "Флаг стороны {side} стоит на {cell}.",
                side=side,
                cell=name_of(flag),
            )
            for side, flag in enumerate(terrain.flags, 1)
        ),
        say("No tank can drive onto a flag.", "На клетку с флагом заезжать нельзя."),
    )
    header = say("Terrain", "Местность"), say("Cells", "Клеток"), say("Tanks", "Танки"), say("Shots", "Снаряды")
    return Section(say("The map", "Игровое поле"), (note,), header, rows)


def draw_pile(rules: PartialTurnRules, say: Voice) -> Section:
    note = say(
        "All sides draw from one deck of {n:card/cards}. When a card is needed and the deck is empty, the discards are "
        "shuffled into a new one, with any card that has just been played. With no discards either, nothing is drawn.",
        "Колода из {n:карты/карт/карт} одна на всех. Когда нужно взять карту, а колода пуста, весь сброс, включая "
        "только что сыгранную карту, перетасовывают в новую колоду. Если пуст и сброс, карту не берут.",
        n=sum(rules.copies()),
    )
    suits: dict[str, dict[str, int]] = {}
    for card, count in deck(rules).items():
        if count:
            suits.setdefault(suit_of(card), {})[card] = count
    rows = tuple(
        (card_name(suit, say.language), str(sum(cards.values())), _values(cards, say)) for suit, cards in suits.items()
    )
    header = say("Card", "Карта"), say("How many", "Сколько"), say("Of which", "Из них")
    return Section(say("The deck", "Колода"), (note,), header, rows)


def _values(cards: dict[str, int], say: Voice) -> str:
    """A row for each of nine values would take up much of a sheet."""
    return ", ".join(
        say("{n} marked {value}", "«{value}» — {n} шт.", n=count, value=card[-1])
        for card, count in cards.items()
        if card[-1].isdigit()
    )
