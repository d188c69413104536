"""The naval game's rules in force, in the order in which a player needs them."""

from ballast.sim.games.naval import names
from ballast.sim.games.naval.rulebook import attacks, endings, pieces
from ballast.sim.games.naval.rulebook.facts import has_mines
from ballast.sim.games.naval.rulebook.terms import terms
from ballast.sim.games.naval.rulebook.weapons import weapons
from ballast.sim.games.naval.rules import NavalRules
from ballast.sim.wording.parts import Rulebook, Section, both_ways, section, sentences, when, who_starts
from ballast.sim.wording.voice import Voice


def rulebook(rules: NavalRules, language: str) -> Rulebook:
    parts = (
        _aim, pieces.box, pieces.fleets, _set_up, _turn, _islands, attacks.asking, attacks.squadrons,
        weapons, endings.hold, endings.verdict, endings.others,
    )  # fmt: skip
    screen, paper = both_ways(parts, rules, language)
    noted = endings.noted(rules, Voice(language))
    return Rulebook(names.title(language), screen, paper, tuple(terms(rules)), noted, has_draws=True)


def _aim(rules: NavalRules, say: Voice) -> Section:
    hold = say("Or hold the strait for long enough.", "Или достаточно долго удерживайте пролив.")
    verdict = say(
        "If nothing sinks for long enough, the stronger fleet wins.",
        "Если долго нет потерь, победителя определяют по очкам.",
    )
    return section(
        say("How to win", "Цель игры"),
        sentences(
            say(
                "Find the enemy’s fort, sail a ship up to it and ask it. Or sink all the enemy’s ships.",
                "Найдите форт противника, подведите к нему корабль и сделайте запрос. "
                "Или потопите все корабли противника.",
            ),
            when(rules.house.strait_turns, hold),
            when(rules.house.quiet_turns, verdict),
        ),
        sentences(
            say(
                "You can see where the enemy’s pieces are, but not what they are.",
                "Вы видите, где стоят фишки противника, но не знаете, что это за фишки.",
            ),
            say.by_hand(
                "Show a piece only when a rule says so, and then turn it back. A piece that is removed is shown and "
                "stays in sight. You may keep notes. There is no referee, so answer truthfully.",
                "Показывайте фишку, только когда этого требуют правила, и потом разворачивайте обратно. Снятые с поля "
                "фишки лежат в открытую. Можно делать заметки. Судьи нет, поэтому отвечайте честно.",
            ),
        ),
    )


def _set_up(rules: NavalRules, say: Voice) -> Section:
    rows = rules.board.home_rows
    home = say("the {n} rows nearest you", "{n:ближайший к вам ряд/ближайших к вам ряда/ближайших к вам рядов}", n=rows)
    return section(
        say("Setting up", "Подготовка к игре"),
        sentences(
            say(
                "The sea is {width:cell/cells} wide and {height} long.",
                "Ширина поля — {width:клетка/клетки/клеток}, длина — {height}.",
                width=rules.board.width,
                height=rules.board.height,
            ),
            say.by_hand(
                "Side 1 sits behind row 1, and side 2 opposite. Stand the screen between you.",
                "Сторона 1 садится у ряда 1, сторона 2 — напротив. Поставьте между собой ширму.",
            ),
            say(
                "In secret, put your pieces anywhere in {home}, one to a cell.",
                "Ваш тыл — это {home}. Втайне от противника расставьте там свои фишки как хотите, по одной на клетку.",
                home=home if rows > 1 else say("the row nearest you", "ближайший к вам ряд"),
            ),
            say.by_hand(
                "Their blank sides face the enemy. Take the screen away when both of you are ready.",
                "Фишки стоят к противнику пустой стороной. Когда оба будут готовы, уберите ширму.",
            ),
            who_starts(rules.first, say),
        ),
    )


def _turn(rules: NavalRules, say: Voice) -> Section:
    either = say(
        "Take turns. Move one ship, or attack once, but not both. You cannot pass.",
        "Игроки ходят по очереди. За ход можно либо передвинуть один корабль, либо один раз атаковать. "
        "Пропускать ход нельзя.",
    )
    both = say(
        "Take turns. Move one ship, or attack once. After a move you may attack as well, with any ship. "
        "You cannot pass.",
        "Игроки ходят по очереди. В свой ход передвиньте один корабль или один раз атакуйте. Передвинув корабль, "
        "можно в тот же ход ещё и атаковать, причём любым кораблём. Пропускать ход нельзя.",
    )
    return section(
        say("Your turn", "Ход игры"),
        both if rules.turn.move_and_attack else either,
        *_moves(rules, say),
    )


def _moves(rules: NavalRules, say: Voice) -> tuple[str, str]:
    tows = has_mines(rules) and rules.any_ship("tows")
    step = say(
        "A step goes one cell forwards, backwards, left or right, to an empty cell.",
        "Шаг — это переход на соседнюю свободную клетку: вперёд, назад, влево или вправо.",
    )
    reach = say("A move is one step.", "За ход корабль делает один шаг.")
    if any(ship.speed > 1 for ship in rules.afloat().values()):
        reach = say(
            "A ship may take as many steps as its speed, or fewer. It may turn on the way, but not end where it began.",
            "Скорость корабля — это наибольшее число его шагов за ход. По пути можно поворачивать, но нельзя "
            "закончить на исходной клетке.",
        )
    still = say("The fort never moves.", "Форт не двигается.")
    if has_mines(rules) and not tows:
        still = say("The fort and the mines never move.", "Форт и мины не двигаются.")
    towing = say(
        "Instead of a ship, you may move a mine one step. One of your ships that tows mines must touch both the "
        "mine’s old cell and its new one, at an edge or a corner.",
        "Вместо корабля можно передвинуть на один шаг свою мину. Для этого один и тот же ваш корабль, который "
        "буксирует мины, должен касаться стороной или углом и старой, и новой клетки мины.",
    )
    unshown = say.by_hand("Do not say that it is a mine.", "Говорить, что это мина, не нужно.")
    return sentences(step, reach, still), when(tows, sentences(towing, unshown))


def _islands(rules: NavalRules, say: Voice) -> Section:
    cells = len(rules.chart().islands)
    told = sentences(
        say(
            "Islands cover {n:cell/cells}. No piece may be put on one or enter it.",
            "Острова занимают {n:клетку/клетки/клеток}. На остров нельзя ни поставить фишку, ни зайти.",
            n=cells,
        ),
        when(rules.any_ship("torpedoes"), say("A torpedo cannot pass an island.", "Торпеда через остров не проходит.")),
        when(
            rules.any_ship("missiles"),
            say("An island stops neither a missile nor its blast.", "Ракете и её взрыву остров не мешает."),
        ),
        when(rules.any_ship("flights"), say("A scout flies over islands.", "Разведчик пролетает над островами.")),
    )
    return section(say("Islands", "Острова"), when(cells, told))
