"""Asking, which is the naval game's usual attack, and the fight that may follow."""

from ballast.sim.games.naval.rulebook.facts import has_mines, joiners
from ballast.sim.games.naval.rules import NavalRules
from ballast.sim.wording.parts import Section, section, sentences, when
from ballast.sim.wording.voice import Voice


def asking(rules: NavalRules, say: Voice) -> Section:
    where = say("next to it: in front, behind, left or right", "рядом с ним: спереди, сзади, слева или справа")
    if rules.combat.direction == "forward":
        where = say(
            "straight in front of it, on the way to the enemy’s back row",
            "прямо перед ним, на соседней клетке в сторону последнего ряда противника",
        )
    ask = say(
        "A ship attacks by asking an enemy piece that is {where}. The ship stays where it is.",
        "Обычная атака — это запрос. Корабль запрашивает фишку противника, которая стоит {where}. "
        "Сам он остаётся на месте.",
        where=where,
    )
    point = say.by_hand(
        "Point to both, and ask what the enemy’s piece is. Do not show your own yet.",
        "Укажите на обе фишки и спросите, что стоит у противника. Свой корабль пока не показывайте.",
    )
    explosion = say(
        "If it is a ship that explodes, there is no fight: it and your ship both sink, whatever yours is. "
        "When such a ship asks, it fights as any other does.",
        "Если это корабль, который взрывается, боя нет: тонет и он, и ваш корабль, каким бы тот ни был. "
        "Когда такой корабль делает запрос сам, он сражается как обычно.",
    )
    return section(
        say("Asking", "Запрос и бой"),
        sentences(ask, point),
        say("If the piece is the fort, you win the game.", "Если это форт, вы выиграли партию."),
        when(has_mines(rules), _mine(rules, say)),
        when(rules.any_ship("explodes"), explosion),
        _fight(rules, say),
    )


def _mine(rules: NavalRules, say: Voice) -> str:
    sweep = say(
        "A ship that sweeps mines removes the mine and is not hurt.",
        "Корабль, который тралит мины, снимает мину и остаётся цел.",
    )
    unshown = say.by_hand(
        "Say that yours sweeps, without showing it.", "Скажите, что ваш корабль тралит мины, но не показывайте его."
    )
    return sentences(
        say("If it is a mine, the mine and your ship both sink.", "Если это мина, она гибнет вместе с вашим кораблём."),
        when(rules.any_ship("sweeps"), sentences(sweep, unshown)),
    )


def _fight(rules: NavalRules, say: Voice) -> str:
    ship = say("any other ship", "любой другой корабль") if rules.any_ship("explodes") else say("a ship", "корабль")
    ties = {
        "both": say("both lose the fight and sink", "оба проигрывают бой и тонут"),
        "none": say("nothing sinks", "никто не тонет"),
        "attacker_wins": say("the side that asked wins the fight", "бой выигрывает атакующий"),
        "defender_wins": say("the side that was asked wins the fight", "бой выигрывает защищающийся"),
    }
    return say(
        "If it is {ship}, there is a fight. Both ships are shown, and the one with less power sinks. "
        "With equal power, {tie}.",
        "Если это {ship}, начинается бой. Оба корабля показывают, и тот, чья сила меньше, тонет. "
        "При равной силе {tie}.",
        ship=ship,
        tie=ties[rules.combat.tie],
    )


def squadrons(rules: NavalRules, say: Voice) -> Section:
    title, squadron = say("Squadrons", "Эскадры"), rules.squadron
    if not (kinds := joiners(rules)):
        return section(title)
    alike = say("of the same kind", "быть того же типа")
    if squadron.summing == "mixed":
        alike = say("of any kind that joins squadrons", "тоже уметь входить в эскадру (тип неважен)")
    beside = say("the first ship, with which the fight began", "первым кораблём — тем, который вступил в бой")
    if squadron.reach == "chain":
        beside = say("any ship of the squadron", "любым кораблём этой эскадры")
    joining = say(
        "If your ship in a fight is one that joins squadrons, you may add others to it, and their powers add up. "
        "Each must be {alike}, and already lie edge to edge with {beside}. A squadron has at most {n:ship/ships}.",
        "Если ваш корабль в бою умеет входить в эскадру, к нему можно присоединить другие, и их силы сложатся. "
        "Каждый из них должен {alike} и уже стоять рядом (не по диагонали) с {beside}. "
        "В эскадре может быть не больше {n:корабля/кораблей/кораблей}.",
        alike=alike,
        beside=beside,
        n=squadron.max_size,
    )
    explosive = say(
        "A ship that explodes cannot join the squadron of the side that was asked.",
        "Корабль, который взрывается, не может войти в эскадру защищающегося.",
    )
    order = say(
        "The side that was asked shows its ship and its whole squadron first. Only then does the side that asked show "
        "its own ship and choose its squadron.",
        "Сначала защищающийся показывает свой корабль и всю свою эскадру. Только после этого атакующий показывает "
        "свой корабль и собирает эскадру.",
    )
    loss = say("The whole of the losing squadron sinks.", "Проигравшая эскадра тонет целиком.")
    if rules.combat.losses == "ship":
        loss = say(
            "Only the first ship of the losing squadron sinks.", "В проигравшей эскадре тонет только первый корабль."
        )
    may_explode = any(rules.ships()[kind].explodes for kind in kinds)
    return section(title, sentences(joining, when(may_explode, explosive)), sentences(order, loss))
