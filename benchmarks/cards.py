"""Does the audit of cards find what was planted, and nothing where nothing was?

python -m benchmarks.cards [planted] [equal] [example] [large] [--seeds 1 2 3 4 5]
"""

import argparse
import csv
import json
import os
import subprocess
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.common import BALLAST, EXAMPLES, print_table

BAZAAR, HARBOUR = Path(__file__).with_name("bazaar") / "bazaar.py", EXAMPLES / "harbour" / "harbour.py"
HARBOUR_PLANTS = {"Clock Tower": 6, "Customs House": 3}  # by the formula of its other cards
KINDS, EFFORT = 14, 0.15

Cards = list[dict[str, Any]]


@dataclass(frozen=True)
class Plants:
    cheap: str
    dud: str
    pair: tuple[str, str]
    made_with: dict[str, int]  # the fair costs of the first two


def priced_set(random: Random, kinds: int = KINDS) -> Cards:
    """Each card is worth two points more than it costs. One in four gives two of them as coins."""
    cards = []
    for number in range(kinds):
        cost, rebate = random.randint(3, 8), 2 * (number % 4 == 3)
        numbers = {"cost": cost, "points": cost + 2 - rebate, "rebate": rebate, "partner": "", "together": 0}
        cards.append({"name": f"Ware {number + 1}", "copies": 3} | numbers)
    return cards


def equal_set(random: Random) -> Cards:
    """They differ only in name. Cards of one formula will not do: where coins are scarce, the cheap ones are better."""
    cost, gain = random.randint(3, 6), random.randint(1, 3)
    return [card | {"cost": cost, "points": cost + gain, "rebate": 0} for card in priced_set(random)]


def plant(cards: Cards, random: Random) -> Plants:
    """One card is made three or four coins too cheap and one as much too dear. Two are poor unless together."""
    cheap = random.choice(sorted(cards, key=lambda card: -card["cost"])[:4])
    dud, one, other = random.sample([card for card in cards if card is not cheap], 3)
    made_with = {card["name"]: card["cost"] for card in (cheap, dud)}
    cheap["cost"] -= random.randint(3, 4)
    dud["cost"] += random.randint(3, 4)
    for card, partner in ((one, other), (other, one)):
        card |= {"points": card["points"] - 2, "partner": partner["name"], "together": 14}
    return Plants(cheap["name"], dud["name"], (one["name"], other["name"]), made_with)


def write(cards: Cards, path: Path) -> Path:
    with path.open("w", newline="", encoding="utf-8") as file:
        sheet = csv.DictWriter(file, list(dict.fromkeys(column for card in cards for column in card)))
        sheet.writeheader()
        sheet.writerows(cards)
    return path


def audit(game: Path, folder: Path, *more: object) -> tuple[dict[str, Any], float, float]:
    """The cards with a fault, and the seconds until the first figures and until the end."""
    line = [*BALLAST, "audit", game, "--only", "cards", "--out", folder / "run", *more]
    began, first = time.perf_counter(), float("nan")
    with subprocess.Popen(
        list(map(str, line)), stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    ) as running:
        for said in running.stderr or ():
            first = time.perf_counter() - began if said.startswith("First figures") else first
    rows = json.loads((folder / "run" / "summary.json").read_bytes())["cards"]["rows"]
    return {row["name"]: row for row in rows if "fault" in row}, first, time.perf_counter() - began


def generated(seed: int, planted: bool, folder: Path) -> list[object]:
    random, players = Random(seed if planted else -seed - 1000), 2 + (seed % 3 == 0)
    cards = priced_set(random) if planted else equal_set(random)
    plants = plant(cards, random) if planted else None
    sheet = write(cards, folder / "set.csv")
    found, *_ = audit(
        BAZAAR, folder, "--set", f"cards={sheet}", "--set", f"players={players}", "--effort", EFFORT, "--seed", seed
    )
    told = list(_told(plants, found)) if plants else []
    return [seed, players, *told, _others(found)]


def _told(plants: Plants, found: dict[str, Any]) -> Iterator[str]:
    """What it says of each plant, which is taken out of `found`."""
    for name in (plants.cheap, plants.dud):
        yield _priced(found.pop(name, {}), plants.made_with[name])
    rows = [found.pop(name, {}) for name in plants.pair]
    is_named = [row.get("other") for row in rows] == list(plants.pair[::-1]) and rows[0]["fault"] == "pair"
    yield "named" if is_named else f"missed ({', '.join(row.get('fault', 'nothing') for row in rows)})"


def _priced(row: dict[str, Any], made_with: int) -> str:
    price = row.get("price")
    cost = f"{price['cost']:g}{'' if price['confirmed'] else ' (not confirmed)'}" if price else "no price"
    return f"{row.get('fault', 'missed')}: {cost} for {made_with}"


def _others(found: dict[str, Any]) -> str:
    return "; ".join(f"{name} ({row['fault']})" for name, row in found.items()) or "none"


def large_set(random: Random) -> tuple[Cards, dict[str, int]]:
    """300 kinds for Harbour, by the formula of its own list, with one five coins too cheap and one four too dear."""
    cards = []
    for number in range(300):
        cost, income = random.randint(3, 9), int(number % 4 == 3)
        kind, points = random.choice(["boat", "shop", "house", "tower", "inn"]), cost + 2 - 5 * income
        cards.append({"name": f"Lot {number + 1}", "kind": kind, "cost": cost, "points": points, "income": income})
    cheap, dud = next(card for card in cards if card["cost"] == 8), next(card for card in cards if card["cost"] == 4)
    made_with = {card["name"]: card["cost"] for card in (cheap, dud)}
    cheap["cost"], dud["cost"] = 3, 8
    return cards, made_with


def timed(large: bool, folder: Path) -> list[object]:
    """With an empty cache, as a designer first meets it."""
    os.environ["BALLAST_CACHE"] = str(folder / "cache")
    cards, made_with = large_set(Random(1)) if large else ([], HARBOUR_PLANTS)
    more = ["--set", f"cards={write(cards, folder / 'set.csv')}"] if large else []
    found, first, seconds = audit(HARBOUR, folder, *more)
    plants = "; ".join(_priced(found.pop(name, {}), cost) for name, cost in made_with.items())
    return ["300 kinds" if large else "The example", f"{first:.0f}", f"{seconds:.0f}", plants, _others(found)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["planted", "equal", "example", "large"])
    parser.add_argument("--seeds", nargs="+", type=int, default=[1, 2, 3, 4, 5])
    parser.add_argument("--keep", type=Path, help="a folder for the runs")
    options = parser.parse_args()
    with TemporaryDirectory() as scratch:

        def folder(name: str) -> Path:
            (path := (options.keep or Path(scratch)) / name).mkdir(parents=True)
            return path

        for part, plants in (("planted", ["Too cheap", "Dud", "Pair"]), ("equal", [])):
            if part in options.parts:
                rows = (generated(seed, bool(plants), folder(f"{part}-{seed}")) for seed in options.seeds)
                print_table(["Seed", "Players", *plants, "Others named"], rows)
        if parts := [part for part in ("example", "large") if part in options.parts]:
            rows = (timed(part == "large", folder(part)) for part in parts)
            print_table(["Cards", "Seconds to the first figures", "Seconds", "Plants", "Others named"], rows)


if __name__ == "__main__":
    main()
