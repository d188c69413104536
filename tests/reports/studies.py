"""Small studies of every kind, and ways to look into their reports."""

import base64
import csv
import json
import re
from contextlib import contextmanager
from xml.etree import ElementTree

HOSTILE = ["<script>", "</script>", "<!--", "$5_$", "[/x]", "_a", "Крейсер", "巡洋艦", "{{ 7 * 7 }}", '"&amp;']
FORMULAS = ["=1+1", "@SUM(A1)"]
LONG = ["the third printing, with the longer track that the publisher asked for in the autumn", "W" * 70]
TITLE = "</title><script>alert(1)</script> $5_$ [/x] Крейсер"

STUDIES = {
    "one-cell": {"pace": 20, "targets": {"first_player_score": "48%..52%", "turns": "2..30"}, "games": 2000},
    "one-key": {"vary": {"sides.1.head_start": "0..6"}, "rules": {"sides.2.head_start": 3}, "second_opinion": "casual"},
    "two-keys": {"vary": {"goal": [6, 9, 12], "faces": [2, 6]}, "rules": {"limits.turns": 14}},
    "many-keys": {"vary": {"goal": "6..30", "faces": "2..12", "stir": "0..2"}, "samples": 40},
    "compare": {"kind": "compare", "change": {"goal": 20}},
    "tournament": {"kind": "tournament", "bots": ["heuristic", "walker", "random", "casual"]},
    "audit": {"kind": "audit"},
    "tune": {"kind": "tune", "vary": {"goal": "6..30:6", "faces": [2, 6]}, "targets": {"turns": "8..12"}},
    "naval": {"game": "naval", "bots": ["random"], "games": 8, "rules": {"limits.turns": 300}},
    "partial-turn": {"game": "partial-turn", "bots": ["random"], "games": 36, "rules": {"map": "three-way"}},
    "hostile": {
        "title": TITLE,
        "variants": {name: {"goal": 6 + number} for number, name in enumerate([*HOSTILE, *FORMULAS, *LONG])},
    },
    "long-grid": {"variants": {name: {"goal": 6 + len(name) % 9} for name in LONG}, "vary": {"faces": "2..12"}},
    "100-cells": {"vary": {"goal": "6..25", "faces": "2..6"}, "games": 20},
    "four-sides": {"kind": "audit", "rules": {"players": 4}, "pace": 20, "targets": {"turns_p90": "..30"}},
    "variants-meet": {"kind": "tournament", "vary": {"faces": [1, 2]}, "rules": {"players": 3}, "games": 300},
    "mended": {"kind": "audit", "rules": {"limits.turns": 11}, "games": 400, "only": "completion,skill,fairness"},
    "never-ends": {"vary": {"goal": "20..22"}, "rules": {"limits.turns": 2}, "targets": {"first_player_score": "0..1"}},
}  # fmt: skip
KINDS = ["one-cell", "one-key", "two-keys", "many-keys", "compare", "tournament", "audit", "tune"]
GAMES = ["naval", "partial-turn"]


def read(folder, name):
    return json.loads((folder / name).read_bytes())


@contextmanager
def edited(folder, name):
    content = read(folder, name)
    yield content
    (folder / name).write_text(json.dumps(content), encoding="utf-8")


def page_text(folder):
    return (folder / "report.html").read_text(encoding="utf-8")


def pictures(folder):
    return [base64.b64decode(each).decode() for each in re.findall(r'svg\+xml;base64,([^"]+)"', page_text(folder))]


def texts_in(svg):
    return [each.text for each in ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")]


def downloaded(page, card):
    with page.expect_download() as download:
        card.get_by_role("button", name="Download CSV").click()
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def overhang(page):
    """How far the page scrolls sideways."""
    return page.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth")
