"""What the naval game is played with."""

from ballast.sim.games.naval.display import signs
from ballast.sim.games.naval.names import piece_name, skill_name
from ballast.sim.games.naval.rulebook.facts import has_mines, skills
from ballast.sim.games.naval.rules import NavalRules
from ballast.sim.wording.parts import Section, section, sentences, when, with_tracks
from ballast.sim.wording.voice import Voice


def box(rules: NavalRules, say: Voice) -> Section:
    first, second = (sum(rules.fleet(side).values()) for side in range(2))
    even = say.by_hand(
        "The game is for two. It has a grid of sea, and {n:piece/pieces} for each side.",
        "Играют двое. В набор входят игровое поле и по {n:фишке/фишки/фишек} для каждой стороны.",
        n=first,
    )
    uneven = say.by_hand(
        "The game is for two. It has a grid of sea, {first:piece/pieces} for side 1 and {second} for side 2.",
        "Играют двое. В набор входят игровое поле, {first:фишка/фишки/фишек} для стороны 1 и {second} для стороны 2.",
        first=first,
        second=second,
    )
    extras = say.by_hand(
        "You also need a pencil, an eraser, and a screen such as a large book.",
        "Ещё понадобятся карандаш, ластик и ширма, например большая книга.",
    )
    tracks = when(rules.house.strait_turns or rules.house.quiet_turns, with_tracks(say))
    return section(
        say("What is in the box", "Состав игры"), sentences(even if first == second else uneven, tracks, extras)
    )


def fleets(rules: NavalRules, say: Voice) -> Section:
    counts = {say("Side {n}", "Стор. {n}", n=side + 1): rules.fleet(side) for side in range(2)}
    if rules.has_equal_fleets():
        counts = {say("How many", "Сколько"): rules.fleet(0)}
    letters, ships, rows = signs(rules.pieces), rules.afloat(), []
    for kind in rules.in_play():
        name = piece_name(kind, say.language) + when(not say.on_paper, f" ({letters[kind]})")
        ship = ships.get(kind)
        facts = (say.number(ship.power), str(ship.speed), _abilities(rules, kind, say)) if ship else ("", "", "")
        rows.append((name, *(str(each[kind]) for each in counts.values()), *facts))
    note = say("Everything but the fort is a ship.", "Все фишки, кроме форта, — корабли.")
    if has_mines(rules):
        note = say("Everything but the fort and the mines is a ship.", "Все фишки, кроме форта и мин, — корабли.")
    facts = say("Power", "Сила"), say("Speed", "Скорость"), say("Special", "Особенности")
    return Section(say("The fleets", "Флот"), (note,), (say("Piece", "Фишка"), *counts, *facts), tuple(rows))


def _abilities(rules: NavalRules, kind: str, say: Voice) -> str:
    ship = rules.ships()[kind]
    stock = (
        when(ship.torpedoes, say("{n:torpedo/torpedoes}", "{n:торпеда/торпеды/торпед}", n=ship.torpedoes)),
        when(ship.missiles, say("{n:missile/missiles}", "{n:ракета/ракеты/ракет}", n=ship.missiles)),
        when(ship.flights, say("{n:scouting flight/scouting flights}", "{n:вылет/вылета/вылетов}", n=ship.flights)),
    )
    return ", ".join([*(skill_name(skill, say.language) for skill in skills(rules, kind)), *filter(None, stock)])
