"""Card lists for tests, and a small game that plays one."""

from typing import Annotated

import ballast
from ballast.sim.keys.params import listings_of

CARDS = "Name,Qty,Cost,Points\nOld Mill,2,3,4\nWell,3,1,1\nBarn,1,2,2\n"

# Each side in turn takes the card that it draws, if it can pay for it.
GAME = """
from typing import Annotated

import ballast


class Ware(ballast.Card):
    cost: int
    points: int = 0


class Rules(ballast.Rules):
    cards: Annotated[tuple[Ware, ...], ballast.Sheet(SHEET)] = ()
    purse: Annotated[int, ballast.Whole(1, 99)] = 12


class Stall(ballast.Position):
    def __init__(self, rules, first, random):
        self.deck = [card for card in rules.cards for _ in range(card.copies)]
        self.player, self.purse, self.points = first, rules.purse, [0, 0]

    def view(self, side):
        return {"purse": self.purse, "points": list(self.points)}

    def legal(self):
        return ["draw"]

    def play(self, action, random):
        card = random.choice(self.deck)
        self.purse -= max(1, card.cost)
        self.points[self.player - 1] += card.points
        self.player, self.turns = 3 - self.player, self.turns + 1
        if self.purse <= 0:
            self.finish(1 if self.points[0] > self.points[1] else 2, "spent")


GAME = ballast.PlainGame(
    name="stall", title="Stall", rules=Rules, start=Stall, verbs=("draw",), reasons={"spent": "The purse is empty."},
    default_bot="random", has_chance=True,
)
"""


class Ware(ballast.Card):
    cost: int
    points: int = 0


def write(path, content):
    path.parent.mkdir(exist_ok=True)
    if hasattr(content, "save"):
        content.save(path)
    else:
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def stall(folder, content=CARDS, file="cards.csv", more="", fields=""):
    """The path of the game, with this list beside it."""
    if content is not None:
        write(folder / file, content)
    text = GAME.replace("SHEET", f"{file!r}{more}").replace("    points: int = 0\n", f"    points: int = 0\n{fields}")
    return str(write(folder / "stall.py", text))


def rules_for(path, card=Ware, **options):
    class Rules(ballast.Rules):
        cards: Annotated[tuple[card, ...], ballast.Sheet(path, **options)] = ()

    return Rules


def read(path, card=Ware, **options):
    """The cards, and the reader's remarks as one text."""
    rules = rules_for(path, card, **options)
    listing = listings_of(rules)["cards"]
    return rules().cards, " ".join(listing.rows_in(listing.sheet.file)[1])
