"""One small game in plain Python that can be set at any table: rivals, teams or all together, for wins or points."""

CLIMB = """
from typing import Annotated
import ballast

class ClimbRules(ballast.Rules):
    players: Annotated[int, ballast.Whole(1, 8, label="number of players", meaning="Climbers.")] = 3
    ropes: Annotated[int, ballast.Whole(0, 4, label="number of teams", meaning="0 for each alone.")] = 0
    height: Annotated[int, ballast.Whole(0, 40, label="height of the peak", meaning="Below it, all lose.")] = 0
    # factions

    def side_count(self):
        return self.players

    def teams(self):
        step = self.ropes or self.players
        return [list(range(first, self.players + 1, step)) for first in range(1, step + 1)]

class Climb(ballast.Position):
    def __init__(self, rules, first, random):
        self.rules, self.player = rules, first
        self.at = [int(side == first) for side in range(1, rules.players + 1)]

    def legal(self):
        return ["climb", "rest"]

    def play(self, action, random):
        factions, sides = getattr(self.rules, "factions", ()), self.rules.players
        strong = bool(factions) and factions[self.player - 1] == "goats"
        self.at[self.player - 1] += random.randint(1, 3) + strong if action == "climb" else 1
        self.player, self.turns = self.player % sides + 1, self.turns + 1
        if self.turns == 3 * sides:
            best = max(self.at)
            winners = [side for side, at in enumerate(self.at, 1) if at == best >= self.rules.height]
            self.finish(winners, "summit" if winners else "storm", points=[at - 9 for at in self.at])

    def standing(self, side):
        return self.at[side - 1] / 14

    def view(self, side):
        return {"at": self.at}

    def scene(self, viewer):
        cells = (f"{'abcdefghijklmn'[at]}{side}" for side, at in enumerate(self.at, 1))
        return ballast.Scene(tuple(ballast.Token(cell, side, "C", "climber") for side, cell in enumerate(cells, 1)))

GAME = ballast.PlainGame(
    name="climb", title="Climb", rules=ClimbRules, verbs=("climb", "rest"), has_chance=True, start=Climb,
    reasons={"summit": "The highest climber wins.", "storm": "Nobody reached the peak."}, scored_by="wins",
    board=lambda rules: ballast.Board(("." * 14,) * rules.players, {".": ballast.Terrain("rock", "#f4f1e8")}),
)
"""
FACTIONS = ("goats", "<b>$5_$ & co.", "Крейсер", "snails")

BIDS = """
import ballast

class Bids(ballast.Simultaneous):
    def __init__(self, rules, first, random):
        self.won = [0, 0]

    def legal(self, side):
        return [f"bid {word}{side}" for word in ("a", "b")]

    def play(self, actions, random):
        self.won[actions[1][-2] == actions[2][-2]] += 1
        self.turns += 2
        if self.turns == 6:
            self.finish(1 + (self.won[1] > self.won[0]), "lots")

    def view(self, side):
        return {"won": self.won}

GAME = ballast.PlainGame(
    name="bids", title="Bids", rules=ballast.Rules, verbs=("bid",), reasons={"lots": "Most lots win."},
    has_chance=False, start=Bids,
)
"""


def climb(points=False, factions=False, **study):
    text = CLIMB.replace('"wins"', '"points"') if points else CLIMB
    if factions:
        text = text.replace("# factions", f"factions: Annotated[tuple[str, ...], ballast.Factions(*{FACTIONS})] = ()")
    return {"game": "climb.py", "files": {"climb.py": text}, "bots": ["random"], "second_opinion": "none"} | study


TABLES = {
    "eight": climb(rules={"players": 8, "height": 8}, games=400),
    "teams": climb(rules={"players": 4, "ropes": 2}, games=400),
    "co-op": climb(rules={"ropes": 1}, vary={"height": "5..8", "players": "1..3"}),
    "solo": climb(rules={"players": 1, "height": 6}),
    "points": climb(points=True, factions=True, games=600),
    "factions": climb(factions=True, vary={"players": "2..4"}, games=400),
    "bids": {"game": "bids.py", "files": {"bids.py": BIDS}, "bots": ["random"], "second_opinion": "none"},
}
