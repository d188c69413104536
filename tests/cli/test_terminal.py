"""A designer's text stays text in the terminal."""

import re

from ballast.cli.playing import print_cards
from ballast.cli.terminal import print_table, say
from tests.card_tables import made_up


def test_markup_and_escape_sequences_are_shown_and_never_obeyed(capsys):
    say("[bold]a\x1b[31mb\x9b2J\nЯ")
    print_table(["name"], [["\x1b]0;title"]])
    assert capsys.readouterr().out == "[bold]a?[31mb?2J\nЯ\nname\n?]0;title\n"


def test_a_table_of_cards_is_short_and_leads_with_its_faults(capsys):
    print_cards(made_up(300, ["[bold]Mill\x1b", "two\nlines"]))
    head, *rows, note, sheets = (re.split(" {2,}", line) for line in capsys.readouterr().out.strip().splitlines())
    assert head == ["Card", "Cost", "Fair price", "Taken on offer", "Ban (% points)", "Fault"] and len(rows) == 30
    assert rows[0][:3] + rows[0][4:] == ["[bold]Mill?", "2", "5 (confirmed)", "+18 (16 to 20)", "Too strong"]
    assert rows[1][:3] == ["two lines", "4", "8 (not confirmed)"]
    assert "all 300 cards" in note[0] and "wares.csv" in sheets[0]
