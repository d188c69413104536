"""How a naval game ends, other than at the fort."""

from ballast.sim.games.naval.packing import pack
from ballast.sim.games.naval.rulebook.facts import may_stall, strait
from ballast.sim.games.naval.rules import NavalRules
from ballast.sim.games.naval.state import FIRST_SHIP
from ballast.sim.wording.parts import Ending, Section, giving_up, section, sentences, when
from ballast.sim.wording.voice import Voice


def noted(rules: NavalRules, say: Voice) -> tuple[Ending, ...]:
    return (
        Ending("fort", say("fort", "форт")),
        Ending("fleet", say("fleet", "флот")),
        Ending("strait", say("strait", "пролив"), bool(rules.house.strait_turns)),
        Ending("verdict", say("stronger fleet", "по очкам"), bool(rules.house.quiet_turns)),
        Ending("blocked", say("no move", "нет хода")),
    )


def hold(rules: NavalRules, say: Voice) -> Section:
    title = say("The strait", "Пролив")
    if not rules.house.strait_turns:
        return section(title)
    holder = say(
        "The strait is {cells}, in the middle of the sea. After every turn, the side with more pieces in it "
        "holds it. With equal numbers the holder keeps it, unless it is empty.",
        "Пролив — это {cells} в середине поля. После каждого хода пролив удерживает тот, у кого в нём больше фишек. "
        "Если их поровну, пролив остаётся за тем, кто его удерживал, а пустой пролив ничей.",
        cells=strait(rules, say),
    )
    win = say(
        "Hold it for {n:turn/turns} in a row, counting both sides’ turns, and you win. "
        "If you lose it, you start again from nothing.",
        "Чтобы победить, удерживайте его {n:ход/хода/ходов} подряд, считая ходы обеих сторон. "
        "Если вы потеряли пролив, счёт начинается заново.",
        n=rules.house.strait_turns,
    )
    tally = say.by_hand("Keep the count on your track.", "Отмечайте эти ходы на своём счётчике.")
    return section(title, holder, sentences(win, tally))


def verdict(rules: NavalRules, say: Voice) -> Section:
    title = say("If nothing sinks", "Победа по очкам")
    if not rules.house.quiet_turns:
        return section(title)
    win = say(
        "When no piece has been removed for {n:turn/turns}, counting both sides’ turns, the stronger fleet wins.",
        "Если за {n:ход/хода/ходов}, считая ходы обеих сторон, с поля не снята ни одна фишка, побеждает тот, "
        "у кого больше очков.",
        n=rules.house.quiet_turns,
    )
    tally = say.by_hand(
        "Count those quiet turns on their track, and start again whenever a piece is removed.",
        "Отмечайте такие тихие ходы на счётчике, а когда фишку снимают, начинайте счёт заново.",
    )
    packed = pack(rules)
    strength = say(
        "To find a fleet’s strength, add up the power of its ships that are afloat, and add {n} more for each of them. "
        "If the fleets are equal, the winner is the side in whose turn a piece was last removed or, if none has been, "
        "the side that did not start.",
        "Очки считают так: сложите силу своих уцелевших кораблей и прибавьте по {n} за каждый. "
        "При равенстве побеждает тот, "
        "в чей ход фишку сняли в последний раз, а если ещё не снимали — тот, кто ходил вторым.",
        n=int(packed.strength[FIRST_SHIP] - packed.power[FIRST_SHIP]),
    )
    return section(title, sentences(win, tally, _pause(rules, say)), strength)


def _pause(rules: NavalRules, say: Voice) -> str:
    pause = say(
        "Turns after which somebody holds the strait do not count.",
        "Ходы, после которых кто-то удерживает пролив, не считаются.",
    )
    return when(rules.house.strait_turns, pause)


def others(rules: NavalRules, say: Voice) -> Section:
    stuck = say(
        "If you can neither move nor attack on your turn, you lose. "
        "If both sides lose their last ships at once, it is a draw.",
        "Если в свой ход вы не можете ни двигаться, ни атаковать, вы проиграли. "
        "Если обе стороны теряют последние корабли одновременно, это ничья.",
    )
    forts = say(
        "It is also a draw if one blast destroys both forts. "
        "If it destroys one, that decides the game, whatever else sinks.",
        "Ничья будет и тогда, когда один взрыв уничтожает оба форта. "
        "Если он уничтожил один форт, потери кораблей уже не важны.",
    )
    blows_up_forts = rules.any_ship("missiles") and rules.missile.destroys_fort
    return section(
        say("Other endings", "Другие исходы"), sentences(stuck, when(blows_up_forts, forts)), _limits(rules, say)
    )


def _limits(rules: NavalRules, say: Voice) -> str:
    most = say(
        "The computer stops a game with no winner after {n:turn/turns}, counting both sides’ turns.",
        "Компьютер прерывает партию без победителя через {n:ход/хода/ходов}, считая ходы обеих сторон.",
        n=rules.limits.turns,
    )
    quiet = say(
        "It also stops when no piece has been removed for {n:turn/turns}.",
        "Он прерывает её и тогда, когда за {n:ход/хода/ходов} не снята ни одна фишка.",
        n=rules.limits.quiet_turns,
    )
    return sentences(most, when(may_stall(rules), sentences(quiet, _pause(rules, say))), giving_up(say))
