"""A turn of Partial Turn: playing cards, what each does, and shooting."""

from ballast.sim.games.partial_turn.names import card_name
from ballast.sim.games.partial_turn.rulebook.facts import deck, each_side, has
from ballast.sim.games.partial_turn.rules import PartialTurnRules, Terms
from ballast.sim.wording.parts import Section, section, sentences, when
from ballast.sim.wording.voice import Voice


def turn(rules: PartialTurnRules, say: Voice) -> Section:
    fewest = rules.turn.min_cards
    face_up = say.by_hand(
        "Lay them one at a time, face up, on the discard pile, which anyone may look through.",
        "Карты кладут по одной в сброс лицом вверх; просматривать сброс может любой.",
    )
    unused = say(
        "You may throw a card away without using it, and that counts as playing it.",
        "Карту можно сбросить, ничего по ней не делая: она всё равно считается сыгранной.",
    )
    run_out = say(
        "If you run out of cards, you may end your turn anyway.",
        "Если карты на руке кончились, ход можно закончить и так.",
    )
    return section(
        say("Your turn", "Ход игры"),
        sentences(each_side(rules, say, lambda own: _plays(own, fewest, say)), face_up, unused, when(fewest, run_out)),
        sentences(
            each_side(rules, say, lambda own: _draws(own, say)),
            say("Nobody has to discard for holding too many.", "Сбрасывать лишние карты не нужно."),
        ),
    )


def _plays(own: Terms, fewest: int, say: Voice) -> str:
    most = own.max_cards
    if not fewest:
        return say(
            "plays at most {most:card/cards} in a turn, and may play none",
            "играет за ход не больше {most:карты/карт/карт} и может не играть ни одной",
            most=most,
        )
    if fewest == most:
        return say("plays {most:card/cards} in a turn", "играет за ход {most:карту/карты/карт}", most=most)
    return say(
        "plays {fewest} to {most:card/cards} in a turn",
        "играет за ход от {fewest} до {most:карты/карт/карт}",
        fewest=fewest,
        most=most,
    )


def _draws(own: Terms, say: Voice) -> str:
    if not own.draw:
        return say("draws no cards at the end of its turn", "в конце своего хода карт не берёт")
    return say(
        "draws {n:card/cards} at the end of its turn, but stops when it holds {limit} or more",
        "в конце своего хода берёт из колоды {n:карту/карты/карт}, но прекращает добор, если на руке уже "
        "{limit} или больше",
        n=own.draw,
        limit=own.limit,
    )


def cards(rules: PartialTurnRules, say: Voice) -> Section:
    effects = {
        "move": say(
            "each point drives a tank one cell forwards or backwards, without turning, onto an empty cell that it can "
            "enter.",
            "за каждое очко танк, не поворачиваясь, проезжает одну клетку вперёд или назад, если она свободна и "
            "проходима.",
        ),
        "left": say(
            "each point turns a tank a quarter turn to its left.",
            "за каждое очко танк поворачивается на месте на четверть оборота налево.",
        ),
        "right": say(
            "each point turns a tank a quarter turn to its right.",
            "за каждое очко танк поворачивается на месте на четверть оборота направо.",
        ),
        "fire": say("one tank shoots once.", "один танк делает один выстрел."),
        "uturn": say("one tank turns half round.", "один танк разворачивается на месте кругом."),
        "shield": say(
            "put a shield marker on one of your tanks that has none. It moves with the tank. A flag cannot have one.",
            "положите жетон щита на свой танк, у которого щита нет. Жетон ездит вместе с танком. "
            "Флагу щит дать нельзя.",
        ),
    }
    points = say(
        "The number on a card is its points. You may share them among your tanks, and need not use them all. "
        "What is left is lost when you play another card or end your turn.",
        "Число на карте — это её очки. Их можно делить между своими танками и необязательно тратить все. "
        "Остаток сгорает, когда вы играете следующую карту или заканчиваете ход.",
    )
    return section(
        say("The cards", "Карты"),
        when(any(count and card[-1].isdigit() for card, count in deck(rules).items()), points),
        *(f"{card_name(suit, say.language)}: {effect}" for suit, effect in effects.items() if has(rules, suit)),
    )


def shooting(rules: PartialTurnRules, say: Voice) -> Section:
    title = say("Shooting", "Стрельба")
    if not has(rules, "fire"):
        return section(title)
    reach = say("any distance", "на любое расстояние")
    if rules.shot.range:
        reach = say("at most {n:cell/cells}", "не дальше чем на {n:клетку/клетки/клеток}", n=rules.shot.range)
    shot = say(
        "A tank shoots straight ahead, {reach}. It destroys the first tank or flag in its way, unless terrain stops "
        "the shot first. You cannot shoot at your own, or through them.",
        "Танк стреляет прямо перед собой {reach} и уничтожает первый танк или флаг на пути снаряда, если тот не "
        "застрянет раньше (см. таблицу местности). "
        "Стрелять в свои танки и флаг или сквозь них нельзя.",
        reach=reach,
    )
    shield = say(
        "A shot at a tank with a shield only removes the marker, and goes no further.",
        "Выстрел в танк со щитом только снимает жетон, и дальше снаряд не летит.",
    )
    back = say(
        "Instead of shooting, a Fire card can bring back one of your destroyed tanks, on an empty cell of your base "
        "and facing any way. It can move and turn at once, but cannot shoot until your next turn.",
        "Вместо выстрела картой «Огонь» можно вернуть свой уничтоженный танк: поставьте его на свободную клетку базы, "
        "направив куда хотите. Ездить и поворачиваться он может сразу, а стрелять — только со следующего вашего хода.",
    )
    return section(
        title,
        sentences(shot, when(has(rules, "shield"), shield)),
        when(rules.bonus.cards, _bonus(rules, say)),
        when(rules.reinforcements, back),
    )


def _bonus(rules: PartialTurnRules, say: Voice) -> str:
    draw = say(
        "Each time you destroy a tank, you draw {n:bonus card/bonus cards} at once, however many you hold.",
        "За каждый уничтоженный танк сразу возьмите {n:призовую карту/призовые карты/призовых карт}, сколько бы карт "
        "ни было на руке.",
        n=rules.bonus.cards,
    )
    longer = say(
        "That does not let you play more cards in the turn.", "Играть в этот ход больше карт, чем обычно, нельзя."
    )
    if rules.bonus.extends_turn:
        longer = say(
            "You may also play {n:more card/more cards} in that turn.",
            "Кроме того, в этот ход можно сыграть на {n:карту/карты/карт} больше.",
            n=rules.bonus.cards,
        )
    shield = say("Removing a shield earns nothing.", "За сбитый щит награды нет.")
    return sentences(draw, longer, when(has(rules, "shield"), shield))
