"""Partial Turn's rules in force, in the order in which a player needs them. Players call its units tanks."""

from ballast.sim.games.partial_turn import names
from ballast.sim.games.partial_turn.rulebook import endings, pieces, turns
from ballast.sim.games.partial_turn.rulebook.facts import each_side
from ballast.sim.games.partial_turn.rulebook.terms import terms
from ballast.sim.games.partial_turn.rules import PartialTurnRules
from ballast.sim.wording.parts import Rulebook, Section, both_ways, section, sentences, when, who_starts
from ballast.sim.wording.voice import Voice


def rulebook(rules: PartialTurnRules, language: str) -> Rulebook:
    parts = (
        endings.aim, pieces.box, _set_up, turns.turn, turns.cards, turns.shooting, pieces.ground, pieces.draw_pile,
        endings.hold, endings.verdict, endings.limit,
    )  # fmt: skip
    screen, paper = both_ways(parts, rules, language)
    noted = endings.noted(rules, Voice(language))
    return Rulebook(names.title(language), screen, paper, tuple(terms(rules)), noted, has_draws=False)


def _set_up(rules: PartialTurnRules, say: Voice) -> Section:
    choice = say.by_hand(
        "Each player picks a flag, and is the side with its number.",
        "Каждый игрок выбирает себе флаг и играет за сторону с этим номером.",
    )
    alternation = say("The sides take turns.", "Стороны ходят по очереди.")
    order = say(
        "The sides take turns in the order of the numbers on their flags.",
        "Стороны ходят по кругу, в порядке номеров на их флагах.",
    )
    tanks = each_side(rules, say, lambda own: say("has {n:tank/tanks}", "берёт {n:танк/танка/танков}", n=own.units))
    placing = say(
        "Beginning with the side that starts, put them down in turn, one at a time, each on an empty cell of your "
        "base and facing any of the four edges of the map. Your base is the cells that touch your flag, at an edge or "
        "a corner, and that a tank can drive on.",
        "Начиная с того, кто ходит первым, по очереди ставьте по одному танку на свободную клетку своей базы, "
        "направив его к любому из четырёх краёв поля. Ваша база — это проходимые для танка клетки, которые касаются "
        "вашего флага стороной или углом.",
    )
    return section(
        say("Setting up", "Подготовка к игре"),
        sentences(
            choice, who_starts(rules.first, say), order if rules.side_count() > 2 else alternation, tanks, placing
        ),
        _deal(rules, say),
    )


def _deal(rules: PartialTurnRules, say: Voice) -> str:
    given = [
        say(
            "Side {side} gets one {card} card from the deck before it is shuffled.",
            "До того как колоду перетасуют, сторона {side} получает из неё карту «{card}».",
            side=side,
            card=names.card_name(own.opening_card, say.language),
        )
        for side, own in enumerate(rules.terms(), 1)
        if own.opening_card
    ]
    counted_in = say(
        "A card that was given beforehand counts as one of these.", "Карта, выданная заранее, входит в это число."
    )
    instead = say(
        "The side that starts gets {n:card/cards} instead.",
        "Исключение — тот, кто ходит первым: он получает {n:карту/карты/карт}.",
        n=rules.hand.first_player or 0,
    )
    return sentences(
        *given,
        say.by_hand(
            "When all the tanks are down, shuffle the deck.", "Когда все танки расставлены, перетасуйте колоду."
        ),
        each_side(
            rules, say, lambda own: say("is then dealt {n:card/cards}", "получает {n:карту/карты/карт}", n=own.opening)
        ),
        when(rules.hand.first_player, instead),
        when(given, counted_in),
        say(
            "Keep your cards secret, but not how many you hold.", "Свои карты не показывайте, но их число не скрывайте."
        ),
    )
