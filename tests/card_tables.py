"""Made-up tables of cards, for the tests of what shows them."""

import random

from pydantic import TypeAdapter

from ballast.experiments.schema.cards import CardRow, CardTable, Holders, Price
from ballast.experiments.schema.figures import Figure, Metric

NAMES = ["Mill", "Smith", "Forge", "Idol", "Hovel"]


def figure(value, reach=0.02):
    return Figure(value=value, low=value - reach, high=value + reach)


def made_up(size=30, names=NAMES, noun="card", costs=True, unit="share"):
    """The first five are too strong, a pair, a dud that was not tested, and outdone. Bans are tested for 45."""
    chance, scale = random.Random(size), 1 if unit == "share" else 50

    def holders(label=""):
        had, could = (figure(scale * chance.uniform(0.4, 0.6), scale * 0.02) for _ in range(2))
        return Holders(label=label, taken=figure(chance.uniform(0.1, 0.9)), had=had, could=could)

    def ban(value):
        return figure(scale * value, scale * 0.02)

    rows = [
        CardRow(
            name=names[number] if number < len(names) else f"Plain {number}",
            copies=2, cost=chance.randint(1, 7) if costs else None, adapted=number < 3,
            seen=figure(chance.uniform(0.5, 0.9)), unused=figure(chance.uniform(0.1, 0.5)),
            whole=holders(), stages=[holders(each) for each in ("early", "middle", "late")],
            skills=[holders(each) for each in ("random", "trained")],
            ban=ban(chance.gauss(0.02, 0.012)) if number < 45 else None,
        )
        for number in range(size)
    ]  # fmt: skip
    strong, one, other, dud, outdone = rows[:5]
    strong.fault, strong.ban = "strong", ban(0.18)
    one.fault, one.other, one.ban = "pair", other.name, ban(0.11)
    other.fault, other.other, other.ban = "pair", one.name, ban(0.105)
    dud.fault, dud.ban, dud.whole.had = "dud", None, Figure()
    outdone.fault, outdone.other = "outdone", strong.name
    if costs:
        strong.cost, one.cost, other.cost = 2, 4, 4
        strong.price = Price(key="cards.a.cost", cost=5, confirmed=True, ban=ban(0.03), taken=figure(0.4), tried=[4, 5])
        one.price = Price(key="cards.b.cost", cost=8, confirmed=False, ban=ban(0.08), taken=figure(0.5), tried=[6, 8])
    word = "score" if unit == "share" else unit
    return CardTable(
        noun=noun, cost_label="cost", bot="trained", games=2000, rows=rows, sheets=["wares.csv"] * costs,
        score=Metric(label=word, unit=unit, score=True), ban=Metric(label=f"{word} lost", unit=unit, change=True),
        even=scale * 0.5, typical=ban(0.02), margin=scale * 0.03,
    )  # fmt: skip


def stored(table):
    return TypeAdapter(CardTable).dump_python(table, mode="json")
