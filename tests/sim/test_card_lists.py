"""Reading card lists as people keep them, and laying keys over them."""

import copy
import pickle
from dataclasses import FrozenInstanceError
from typing import Annotated, Literal

import pytest

import ballast
from ballast.sim.errors import InputError
from ballast.sim.inputs.yaml_text import parse_yaml, to_yaml
from ballast.sim.keys.cards import card_key, has_lists, lists_of
from ballast.sim.keys.overlay import build, find_key, from_tree, read_layer, resolve
from ballast.sim.keys.params import to_tree
from tests.card_lists import CARDS, Ware, read, rules_for, write
from tests.workbooks import edit_sheets, workbook

TWO = (Ware("Mill", copies=2, cost=3), Ware("Well", cost=0))


class Spell(ballast.Card):
    cost: Annotated[int, ballast.Whole(0, 9)]
    odds: float = 0.5
    rare: bool = False
    dice: tuple[str, ...] = ()
    reach: Literal["One", "All"] = "One"
    limit: int | None = 3
    text: str = "plain"


def file_of(tmp_path, content):
    return write(tmp_path / ("cards.csv" if isinstance(content, str) else "cards.xlsx"), content)


@pytest.mark.parametrize(
    "content",
    [
        "Name,Copies,Cost,Points\nMill,2,3,0\nWell,1,0,0\n",
        "Card;QTY;Name;COST;points\nc1;2x;Mill;3,00;\nc2;1;Well;-;-\n",
        "#,Card,Cost,Points\n1,Mill,3,\n2,Well,0,\n1,Mill,3,\n",
        "Card list,,\n\nTitle,Count,,1,Cost (gold),Points\nMill,2,a,b,3,0\n,,,,,\nWell,1,,,0,0\n",
        'Name,Quantity,Text,Cost,Points\nMill,2,"Grind.\nThen bake.",3 gold,0\nWell,1,,0,0\n',
        "Название\tКол-во\tCost\tPoints\nMill\t2\t3💰\t0\nWell\t1\t0💰\t0\n",
        workbook(["Name", "qty", "Cost", "Points"], ["Mill", 2, 3, 0], [], ["Well", 1, 0], merged=["D2:D4"]),
        workbook(["Name", "qty", "Cost", "Points", "Text"], ["Mill", 2, 3, 0, "a"], [None] * 4 + ["b"], ["Well", 1, 0],
                 merged=["A2:A3", "B2:B3", "C2:C3"]),
    ],
)  # fmt: skip
def test_each_shape_gives_the_same_cards_without_a_remark(tmp_path, content):
    assert read(file_of(tmp_path, content)) == (TWO, "")


@pytest.mark.parametrize("text", ["Mill;x;3\nWell;y;0\nMill;x;3\n", "cost,name\n3,Mill\n3,Mill\n0,Well\n"])
def test_columns_name_those_of_a_file_with_no_header(tmp_path, text):
    assert read(file_of(tmp_path, text), columns=["name", "", "cost"])[0] == TWO


@pytest.mark.parametrize(
    ("content", "remark"),
    [
        ("Name,Qty,Cost\nMill,2,3\nWell,1,0\nTotal,3,6\n", "line 4: this row was passed over, as it holds the sums"),
        ("Name,Qty,Cost,Art\nMill,2,3\nWell,1,0\n,,,todo\n", "line 4: this row was passed over, as it has no name"),
        ("Name,Qty,Cost\nMill,2,3\nWell,,0\n", "line 3: the number of copies is blank"),
        ("Name,Cost,Art\nMill,3,a\nWell,0,b\nMill,3,c\n", "line 4: this was read as more copies of an earlier card"),
        (
            "Name,Qty,Cost,Point\nMill,2,3,1\nWell,1,0,1\n",
            "no column points, so every card has its default, 0. If 'point'",
        ),
        ("Name,Number,Cost\nMill,4,3\nWell,2,0\nMill,4,3\n", "column B (Number) was not read"),
        ("Name,Amount,Cost\nMill,2,3\nWell,1,0\n", "column B (Amount) was read as the numbers of copies"),
        (workbook(["Name", "Qty", "Cost"], ["Farms"], ["Mill", 2, 3], ["Well", 1, 0], merged=["A2:C2"]), "row 2: this"),
    ],
)
def test_nothing_is_passed_over_in_silence(tmp_path, content, remark):
    cards, remarks = read(file_of(tmp_path, content))
    assert cards == TWO
    assert remark in remarks


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Name,Cost\nMill,X\n", "line 2, column B (Cost): cost cannot be 'X'"),
        *((f"Name;Cost\nMill;{cost}\n", "cost cannot be") for cost in ("2X", "1k", "2d6", "d4", "3+", "1,000", "1.5")),
        ("Name,Cost\nMill,\n", "line 2, column B (Cost): cost is blank"),
        ("Name,Cost\nMill,3 gold\nWell,2 wood\n", "line 3, column B (Cost): cost is '2 wood' here, and '3 gold'"),
        ("Name,Cost\nMill,3\nmill,2\n", "line 3, column B (Cost): two different cards are named 'mill'"),
        ("Name,Cost\nMill,3\n,2\n", "line 3, column A (Name): this card has no name"),
        ("Name,Cost\nMill,1,000\n", "line 2: '000' stands beyond the last column"),
        ("Name,Cost\nMill,1\nWell,2\nTotal,9\n", "line 4: 'Total' looks like a row of sums"),
        ("Name,Qty,Copies,Cost\nMill,1,2,3\n", "column B (Qty) and column C (Copies) could each be the copies"),
        ("Name,Costs\nMill,3\n", "line 1: there is no column cost. The columns are: Name, Costs. If 'costs'"),
        ("Name,Qty,Cost\nMill,-1,3\n", "copies cannot be -1"),
        ("Name,Cost\nMill,3\nCard,Cost,\n", "line 3: a second header starts here"),
        ("Name,Cost\n", "there are no cards"),
        ("Mill,3\n", "has no header"),
        ("Name,Cost\n" + "".join(f"c{number},1\n" for number in range(2001)), "limit of 2,000 kinds"),
    ],
    ids=lambda text: text[:30],
)
def test_what_is_ambiguous_is_refused_with_its_place(tmp_path, text, message):
    with pytest.raises(InputError) as caught:
        resolve(rules_for(file_of(tmp_path, text)))
    assert message in str(caught.value)


def test_a_workbook_gives_the_sheet_that_is_named_or_the_only_one_that_fits(tmp_path):
    book = workbook(["anchor that pulls?"], title="Ideas")
    for title, rows in (("Wares", [["Name", "Cost"], ["Mill", "=1+2"]]), ("Crew", [["Name", "Level"], ["Ada", "X"]])):
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    path = file_of(tmp_path, book)

    class Crew(ballast.Card):
        level: int

    for card, options, message in (
        (Ware, {}, r"sheet 'Wares', row 2, column B \(Cost\): a formula has no saved value"),
        (Crew, {"sheet": "crew"}, r"sheet 'Crew', row 2, column B \(Level\): level cannot be 'X'"),
        (Ware, {"sheet": "Gear"}, "Unknown sheet 'Gear'"),
        (ballast.Card, {}, "several sheets that could be meant: 'Wares', 'Crew'"),
    ):
        with pytest.raises(InputError, match=message):
            resolve(rules_for(path, card, **options))
    edit_sheets(path, "<f>1+2</f><v", "<f>1+2</f><v>3</v><x")
    assert read(path)[0] == (Ware("Mill", cost=3),)


def test_each_type_of_field_is_read_and_reads_back_from_written_rules(tmp_path):
    text = 'Name,Cost,Odds,Rare,Dice,Reach,Limit,Text\nA,1,25%,x,"d4, d6",all,-,"a, ""b""\n1,2"\nB,2,,,-,,,-\n'
    model = rules_for(file_of(tmp_path, text), Spell)
    first = Spell("A", cost=1, odds=0.25, rare=True, dice=("d4", "d6"), reach="All", limit=None, text='a, "b"\n1,2')
    assert model().cards == (first, Spell("B", cost=2, text=""))
    rules = resolve(model, {"cards.b": {"limit": "none", "odds": "1e-7", "dice": "d8;d8", "text": "=A1 "}})
    assert rules.cards[1] == Spell("B", cost=2, odds=1e-7, dice=("d8", "d8"), limit=None, text="=A1")
    assert resolve(model, parse_yaml(to_yaml(to_tree(rules)), "rules.yaml")) == rules
    assert resolve(model, to_tree(rules, spread=True)) == rules
    with pytest.raises(InputError, match=r"cards\.a\.cost cannot be 10: it takes a whole number from 0 to 9"):
        resolve(model, {"cards.A.cost": 10})


def test_any_name_has_a_key_of_its_own(tmp_path):
    names = ["St. John’s Mill", "Ada, the Bold", "a=b", "1.5", "1,5", "Hit -1", "Hit 1", '"Q"', "Мельница", "水车", "."]
    model = rules_for(file_of(tmp_path, workbook(["Name", "Cost"], *([name, 0] for name in names))))
    keys = [card_key("cards", name, "cost") for name in names]
    assert keys[:2] == ["cards.st_john's_mill.cost", "cards.ada_the_bold.cost"]
    for typed in (keys, [f"CARDS.{name.upper()}.Cost" for name in names]):
        rules = resolve(model, dict(zip(typed, range(len(names)), strict=True)))
        assert [(card.name, card.cost) for card in rules.cards] == list(zip(names, range(len(names)), strict=True))
    assert find_key(model, keys[0]).label == "cost of St. John’s Mill"


def test_another_list_replaces_the_whole_and_keys_lie_over_it(tmp_path):
    model = rules_for(file_of(tmp_path, CARDS))
    other = write(tmp_path / "other.csv", "Name,Cost,Points\nWell,1,0\nInn,4,0\n")
    layers = ({"cards.well.cost": 9}, {"cards.inn.copies": 3, "cards": other})
    rules = build(model, *(read_layer(model, each) for each in layers))
    assert lists_of(rules) == {"cards": (Ware("Well", cost=1), Ware("Inn", copies=3, cost=4))}
    assert from_tree(model, to_tree(rules)) == rules == model(cards=rules.cards)
    assert (has_lists(model), has_lists(ballast.Rules)) == (True, False)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"cards.old_mil.cost": 1}, "Unknown card 'old_mil'. Did you mean 'old_mill'?"),
        ({"cards.well.cots": 1}, "Unknown field 'cots'. Did you mean 'cost'?"),
        ({"cards.well": 1}, "Name a card and one of its fields"),
        ({"cards": "lost.csv"}, "Cannot read lost.csv"),
        ({"cards": [{"name": "A", "cost": 1}] * 2}, "two cards are named 'A'"),
        ({"cards": 3}, "cards cannot be 3"),
    ],
)
def test_a_wrong_key_is_refused(tmp_path, given, message):
    with pytest.raises(InputError) as caught:
        resolve(rules_for(file_of(tmp_path, CARDS)), given)
    assert message in str(caught.value)


def test_a_card_is_a_value():
    mill = TWO[0]
    assert copy.deepcopy(mill) is mill
    assert {pickle.loads(pickle.dumps(mill)), mill, Ware("Mill", cost=4)} == {mill, Ware("Mill", cost=4)}
    with pytest.raises(FrozenInstanceError):
        mill.cost = 1
