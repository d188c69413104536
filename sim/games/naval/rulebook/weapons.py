"""The naval game's attacks from afar: torpedoes, missiles and scouting flights."""

from ballast.sim.games.naval.rulebook.facts import has_armour, has_mines
from ballast.sim.games.naval.rules import NavalRules
from ballast.sim.wording.parts import Section, section, sentences, when
from ballast.sim.wording.voice import Voice


def weapons(rules: NavalRules, say: Voice) -> Section:
    tellers = {"torpedoes": _torpedo, "missiles": _missile, "flights": _flight}
    told = [tell(rules, say) for stock, tell in tellers.items() if rules.any_ship(stock)]
    title = say("Other attacks", "Другие атаки")
    if not told:
        return section(title)
    shots = {
        "torpedoes": say("a torpedo", "торпеду"),
        "missiles": say("a missile", "ракету"),
        "flights": say("a scouting flight", "вылет"),
    }
    stock = sentences(
        say(
            "Instead of asking, a ship may attack with {shot}, if it has one left. "
            "The table of the fleets says how many it has for the whole game.",
            "Вместо запроса корабль может потратить на атаку {shot} из своего запаса. "
            "Запас указан в таблице и даётся на всю партию.",
            shot=say.listed((shot for stock, shot in shots.items() if rules.any_ship(stock)), say("or", "или")),
        ),
        say.by_hand(
            "Point to your ship and its target, and say what you use, but do not show the ship. Tick the shot off "
            "in pencil, on the face of the piece that only you can see. Rub the ticks out after the game.",
            "Укажите на свой корабль и на цель и объявите, что применяете, но корабль не показывайте. Потраченное "
            "отмечайте карандашом на той стороне фишки, которую видите только вы. После партии отметки сотрите.",
        ),
    )
    return section(title, stock, *told)


def _torpedo(rules: NavalRules, say: Voice) -> str:
    mines, sinks_mines, armour = has_mines(rules), rules.torpedo.sinks_mines, has_armour(rules)
    run = say(
        "A torpedo runs at most {n:cell/cells} along a row or a column, at an enemy piece with only water between.",
        "Торпеда идёт по горизонтали или вертикали не дальше чем на {n:клетку/клетки/клеток}. Цель — фишка "
        "противника, и на пути к ней должна быть только вода.",
        n=rules.torpedo.range,
    )
    sinks = say("It sinks any ship, however strong.", "Торпеда топит любой корабль, каким бы сильным он ни был.")
    if armour:
        sinks = say(
            "It sinks any ship that is not armoured, however strong.",
            "Торпеда топит любой корабль без брони, каким бы сильным он ни был.",
        )
    spared = (
        when(armour, say("an armoured ship", "кораблю с бронёй")),
        when(mines and not sinks_mines, say("a mine", "мине")),
        say("the fort", "форту"),
    )
    harmless = say(
        "It is spent in vain on {spared}.",
        "Она не вредит {spared}, но всё равно тратится.",
        spared=say.listed(filter(None, spared), say("or", "и")),
    )
    unshown = say.by_hand(
        "The owner then says only “no effect”, and does not show the piece.",
        "Тогда хозяин фишки говорит только «цела» и не показывает её.",
    )
    mine = when(mines and sinks_mines, say("It sinks a mine too.", "Мину она тоже уничтожает."))
    return sentences(run, sinks, mine, harmless, unshown)


def _missile(rules: NavalRules, say: Voice) -> str:
    flies = say(
        "A missile flies at most {n:cell/cells} along a row or a column, over anything, to a cell that you choose, "
        "even an empty one.",
        "Ракета летит поверх любых фишек по горизонтали или вертикали не дальше чем на {n:клетку/клетки/клеток}, "
        "в любую клетку по вашему выбору, даже в пустую.",
        n=rules.missile.range,
    )
    blast = say("Its blast covers that cell alone.", "Взрыв накрывает только эту клетку.")
    if rules.missile.radius:
        blast = say(
            "Its blast covers {n} by {n} cells, with that one in the middle.",
            "Взрыв накрывает квадрат {n} на {n} с центром в этой клетке.",
            n=2 * rules.missile.radius + 1,
        )
    sinks = say("Every ship there sinks, even your own.", "Там гибнут все корабли, даже ваши.")
    if has_mines(rules):
        sinks = say("Every ship and mine there sinks, even your own.", "Там гибнут все корабли и мины, даже ваши.")
    fort = sentences(
        say("The blast does nothing to a fort.", "Форту взрыв не вредит."),
        say.by_hand("A fort in it is shown.", "Попавший под взрыв форт показывают."),
    )
    if rules.missile.destroys_fort:
        fort = say(
            "The blast destroys a fort too, and the side that loses its fort loses the game.",
            "Взрыв уничтожает и форт; кто остался без форта, тот проиграл.",
        )
    armour = when(has_armour(rules), say("Armour is no help.", "Броня не спасает."))
    return sentences(flies, blast, sinks, armour, fort)


def _flight(rules: NavalRules, say: Voice) -> str:
    return say(
        "A scouting flight makes the enemy show you one piece that is at most {n:step/steps} from your ship, "
        "counting rows plus columns, whatever lies between.",
        "Вылет — это разведка: противник показывает выбранную вами фишку. От вашего корабля до неё должно быть не "
        "больше {n:шага/шагов/шагов} по горизонтали и вертикали в сумме; что стоит на пути, неважно.",
        n=rules.flight.range,
    )
