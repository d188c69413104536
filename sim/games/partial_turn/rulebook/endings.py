"""How a game of Partial Turn is won, or ends."""

from ballast.sim.games.partial_turn.rulebook.facts import hill
from ballast.sim.games.partial_turn.rules import PartialTurnRules
from ballast.sim.wording.parts import Ending, Section, giving_up, section, sentences, when
from ballast.sim.wording.voice import Voice


def noted(rules: PartialTurnRules, say: Voice) -> tuple[Ending, ...]:
    return (
        Ending("flag", say("flag", "флаг")),
        Ending("units", say("tanks", "танки"), not rules.reinforcements),
        Ending("hill", say("hill", "высота"), bool(rules.house.hill)),
        Ending("deck", say("deck", "колода"), bool(rules.house.passes)),
    )


def aim(rules: PartialTurnRules, say: Voice) -> Section:
    title = say("How to win", "Цель игры")
    hold = say(
        "You can also win by holding the hill for long enough.",
        "Победит и тот, кто достаточно долго владеет высотой.",
    )
    spent = say(
        "If the game lasts until the deck has run out for the last time, the side with the most tanks wins.",
        "Если колода кончилась в последний раз, а победителя нет, выигрывает тот, у кого больше танков.",
    )
    also = sentences(when(rules.house.hill, hold), when(rules.house.passes, spent))
    if rules.side_count() == 2:
        flag = say("Shoot the enemy’s flag.", "Попадите во флаг противника.")
        either = say(
            "Shoot the enemy’s flag, or destroy all the enemy’s tanks.",
            "Попадите во флаг противника или уничтожьте все его танки.",
        )
        return section(title, sentences(flag if rules.reinforcements else either, also))
    last = say(
        "Be the last of the {n} sides left in the game.",
        "Побеждает та из {n} сторон, которая останется в игре последней.",
        n=rules.side_count(),
    )
    out = say(
        "A side is out when its flag is shot{or_tanks}. Its tanks leave the board, its cards are discarded, and its "
        "flag becomes a wall.",
        "Сторона выбывает, когда в её флаг попали{or_tanks}. Её танки снимают с поля, карты уходят в сброс, "
        "а флаг становится стеной.",
        or_tanks=when(
            not rules.reinforcements, say(", or when it loses its last tank", " или когда она потеряла последний танк")
        ),
    )
    wall = say.by_hand("Cover it with a wall counter.", "Накройте его жетоном стены.")
    return section(title, sentences(last, also), sentences(out, wall))


def hold(rules: PartialTurnRules, say: Voice) -> Section:
    title = say("The hill", "Высота")
    if not rules.house.hill:
        return section(title)
    taking = say(
        "The hill is {cells}. The side whose first turn comes last holds it at first. You take it by ending your turn "
        "with a tank on it, while no enemy tank is on it. You keep it, even if you drive away, until another side "
        "takes it.",
        "Высота — это {cells}. В начале игры ею владеет тот, кто ходит последним. Чтобы захватить высоту, закончите "
        "ход так, чтобы на ней стоял ваш танк и не было чужих. Даже если вы уедете, она останется вашей, пока её не "
        "захватит другой.",
        cells=hill(rules, say),
    )
    passing = say("A side that puts the holder out gets the hill.", "Кто выбил владельца из игры, получает и высоту.")
    counting = say(
        "Each time you end your turn as its holder, you count one, and you never lose what you have counted. "
        "Reach {n} and you win.",
        "Каждый раз, когда вы заканчиваете свой ход владельцем высоты, вы получаете балл. Баллы не сгорают. "
        "Наберите {n:балл/балла/баллов}, и вы победили.",
        n=rules.house.hill,
    )
    tally = say.by_hand(
        "The holder keeps the hill’s counter, and each side counts on its track.",
        "Владелец держит у себя жетон высоты, а баллы каждый отмечает на своём счётчике.",
    )
    return section(title, sentences(taking, when(rules.side_count() > 2, passing)), sentences(counting, tally))


def verdict(rules: PartialTurnRules, say: Voice) -> Section:
    title = say("When the deck runs out", "Когда кончается колода")
    if not rules.house.passes:
        return section(title)
    times = say("{n:time/times}", "{n:раз/раза/раз}", n=rules.house.passes)
    end = say(
        "When the discards have been shuffled into a new deck {times}, the game ends with that turn. "
        "The side with the most tanks on the board wins.",
        "Когда сброс перетасован в новую колоду {times}, текущий ход доигрывают, и партия заканчивается. "
        "Побеждает тот, у кого на поле больше танков.",
        times=say("once", "один раз") if rules.house.passes == 1 else times,
    )
    ties = say(
        "A tie goes to {hill}the most ground gained, then to the first to have gained that much, "
        "then to the last to start.",
        "При равенстве побеждает тот, {hill}чьё продвижение больше, затем — кто достиг его раньше, "
        "затем — кто в первом круге ходил позже.",
        hill=when(
            rules.house.hill,
            say("the highest count for the hill, then to ", "у кого больше баллов за высоту, затем — "),
        ),
    )
    ground = say(
        "A tank’s ground is how many steps nearer it is than your own flag to the flag of an enemy still in the game, "
        "counting rows plus columns over anything. Whenever a turn ends, even the last, the side that is next to play "
        "notes its best tank’s ground, if that beats its record. The record is what counts, and is never lost.",
        "Продвижение танка — это на сколько шагов он ближе, чем ваш флаг, к флагу любого невыбывшего противника; шаги "
        "считают по горизонтали и вертикали, не глядя на местность. После каждого хода, даже последнего, тот, чья "
        "очередь ходить, отмечает продвижение своего лучшего танка, если оно больше прежнего рекорда. "
        "В зачёт идёт рекорд.",
    )
    tally = say.by_hand(
        "Mark the shuffles and each record on its track, and remember who reached a record first.",
        "Проходы колоды и рекорды отмечайте на счётчиках; при равных рекордах запомните, кто поставил свой раньше.",
    )
    return section(title, sentences(end, ties), sentences(ground, tally))


def limit(rules: PartialTurnRules, say: Voice) -> Section:
    most = say(
        "The computer stops a game with no winner after {n:turn/turns}, counting every side’s turns.",
        "Компьютер прерывает партию без победителя через {n:ход/хода/ходов}, считая ходы всех сторон.",
        n=rules.limits.turns,
    )
    return section(say("If nobody wins", "Если никто не победил"), sentences(most, giving_up(say)))
