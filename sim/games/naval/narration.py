"""What an action of the naval game did, in sentences."""

from ballast.sim.compile.records import Record
from ballast.sim.engine.calling import plain_parts
from ballast.sim.engine.narration import Account
from ballast.sim.games.naval.display import words
from ballast.sim.games.naval.grid import name_of
from ballast.sim.games.naval.house_display import house_news
from ballast.sim.games.naval.rules import NavalRules
from ballast.sim.games.naval.state import FORT, MINE, Phase, Verb
from ballast.sim.games.naval.witness import Piece, Witness
from ballast.sim.protocol import split_action


def narrate(before: Record, action: int, after: Record, viewer: int | None, rules: NavalRules) -> Account:
    telling = _Telling(plain_parts(before), plain_parts(after), viewer, rules)
    account, news = _tell(telling, action), house_news(telling.before, telling.after, rules)
    return account._replace(text=f"{account.text} {news}".strip()) if news else account


def _tell(telling: "_Telling", action: int) -> Account:
    verb, subject, target = split_action(action)
    if verb == Verb.MOVE:
        return telling.move(subject, target)
    if verb == Verb.PLACE:
        return telling.place(subject, target)
    if verb == Verb.JOIN:
        return telling.join(target)
    if verb == Verb.DONE:
        return telling.done()
    if verb == Verb.END:
        return telling.end()
    attacks = {Verb.ASK: telling.ask, Verb.FIRE: telling.fire, Verb.LAUNCH: telling.launch, Verb.SCOUT: telling.scout}
    return attacks[Verb(verb)](subject, target)


class _Telling(Witness):
    """A method for each verb."""

    def place(self, kind: int, cell: int) -> Account:
        what = f"its {words(self.names[kind])} on {name_of(cell)}" if self.is_own else "a piece in secret"
        over = " Both fleets are now on the board." * (int(self.after["phase"]) != Phase.SET_UP)
        return Account(f"Side {self.side + 1} places {what}.{over}")

    def move(self, cell: int, target: int) -> Account:
        kind = self.kind(self.on(cell))
        verb = "is towed" if kind == self.names[MINE] else "moves"
        return Account(f"Side {self.side + 1}’s {kind} {verb} from {name_of(cell)} to {name_of(target)}.")

    def end(self) -> Account:
        """That a side could have attacked is a secret of its own, and so is that it had a ship to add in `done`."""
        return Account(f"Side {self.side + 1} makes no attack." * self.is_own, noticed=self.is_own)

    def done(self) -> Account:
        return self.fight(f"Side {self.side + 1} adds no more ships." * self.is_own, self.groups(), self.is_own)

    def join(self, cell: int) -> Account:
        groups, ship = self.groups(), self.on(cell)
        groups[self.side].append(ship)
        return self.fight(f"{self.subject(ship)} joins the fight.", groups)

    def ask(self, cell: int, target: int) -> Account:
        asker, asked = self.on(cell), self.on(target)
        text = f"{self.subject(asker)} asks {name_of(target)} and finds {self.owned(asked)}."
        if self.kinds(asked) == 1 << MINE:
            text += " Both are lost." if self.is_lost(asker) else " It sweeps the mine."
        elif self.explodes(asked):
            text += " It blows up, and both are lost."
        elif self.kinds(asked) != 1 << FORT:
            return self.fight(text, {asker.side: [asker], asked.side: [asked]}, has_begun=True)
        return Account(text, ((name_of(cell), name_of(target)),))

    def fire(self, cell: int, target: int) -> Account:
        hit = self.on(target)
        result = f"and sinks {self.owned(hit)}" if self.is_lost(hit) else f"but {self.owned(hit)} survives"
        text = f"{self.subject(self.on(cell))} fires a torpedo at {name_of(target)}, {result}."
        return Account(text, ((name_of(cell), name_of(target)),))

    def launch(self, cell: int, target: int) -> Account:
        clauses = []
        for side in (1 - self.side, self.side):
            was, now = self.before["fleets"][side]["cell"], self.after["fleets"][side]["cell"]
            if lost := [Piece(side, int(number)) for number in (was != now).nonzero()[0]]:
                clauses.append(f"side {side + 1}’s {self.counted(lost)}")
        result = f"The blast destroys {', and '.join(clauses) or 'nothing'}."
        text = f"{self.subject(self.on(cell))} launches a missile at {name_of(target)}. {result}"
        return Account(text, ((name_of(cell), name_of(target)),))

    def scout(self, cell: int, target: int) -> Account:
        seen = self.owned(self.on(target))
        return Account(f"{self.subject(self.on(cell))} sends a flight over {name_of(target)}, which sees {seen}.")

    def fight(
        self, text: str, groups: dict[int, list[Piece]], noticed: bool = True, has_begun: bool = False
    ) -> Account:
        """An action of a fight, and all that followed without a choice."""
        attacker, phase = int(self.before["mover"]), int(self.after["phase"])
        attack, defence = groups[attacker], groups[1 - attacker]
        is_over, sentences = phase < Phase.DEFENDER_GROUPS, [text]
        is_shown_now = int(self.before["phase"]) != Phase.ATTACKER_GROUPS and phase != Phase.DEFENDER_GROUPS
        if is_shown_now and self.viewer == 1 - attacker and not has_begun:
            sentences.append(f"The asker is {self.owned(attack[0])}.")
        if is_over:
            sentences.append(self.outcome(attack, defence))
        strikes = ((self.cell(attack[0]), self.cell(defence[0])),) * (has_begun or is_over)
        return Account(" ".join(filter(None, sentences)), strikes, noticed)

    def outcome(self, attack: list[Piece], defence: list[Piece]) -> str:
        lost = [piece for piece in (*attack, *defence) if self.is_lost(piece)]
        if self.is_lost(attack[0]) == self.is_lost(defence[0]):
            result = "both sink" if len(lost) == len(attack) + len(defence) else "each loses its first ship"
            text = f"{self.force(attack)} ties with {self.force(defence)}, and {result if lost else 'nothing sinks'}"
        else:
            victors, losers = (defence, attack) if self.is_lost(attack[0]) else (attack, defence)
            text = f"{self.force(victors)} sinks {self.force(losers)}"
            if len(lost) < len(losers):
                text = f"{self.force(victors)} beats {self.force(losers)} and sinks the {self.kind(lost[0])}"
                text += f" on {self.cell(lost[0])}"
            text += ", as the tie rule says" * (self.power(victors) == self.power(losers))
        return f"{text[0].upper()}{text[1:]}."
