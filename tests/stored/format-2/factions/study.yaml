kind: sweep
game: climb.py
seats: rotate
games: 24
seed: 1
second_opinion: null
bots: [random]
rules:
  first: null
  players: 5
  ropes: 0
  height: 0
  factions: []
files:
  climb.py: |2

    from typing import Annotated
    import ballast

    class ClimbRules(ballast.Rules):
        players: Annotated[int, ballast.Whole(1, 8, label="number of players", meaning="Climbers.")] = 3
        ropes: Annotated[int, ballast.Whole(0, 4, label="number of teams", meaning="0 for each alone.")] = 0
        height: Annotated[int, ballast.Whole(0, 40, label="height of the peak", meaning="Below it, all lose.")] = 0
        factions: Annotated[tuple[str, ...], ballast.Factions(*('goats', '<b>$5_$ & co.', 'Крейсер', 'snails', 'yaks', 'choughs'))] = ()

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
        name="climb", version="2b", title="Climb", rules=ClimbRules, verbs=("climb", "rest"), has_chance=True, start=Climb,
        reasons={"summit": "The highest climber wins.", "storm": "Nobody reached the peak."}, scored_by="wins",
        board=lambda rules: ballast.Board(("." * 14,) * rules.players, {".": ballast.Terrain("rock", "#f4f1e8")}),
    )
