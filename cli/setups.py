"""A mix of layouts, for the terminal."""

from rich.text import Text

from ballast.cli.terminal import say
from ballast.experiments.schema.setups import SetUps


def print_mix(found: SetUps) -> None:
    rolling = "Roll a die in secret, and set" if len(found.mix) > 1 else "Set"
    say(f"\n{rolling} up like this, as seen from your seat, front row first.", "bold")
    for layout in found.mix:
        for title, picture in layout.titled():
            say(f"\n{title} ({layout.file})")
            for row in picture.rows:
                say(Text.assemble(" ", *((f" {sign}", _style(sign, found)) for sign in row)))
    say(f"\n{', '.join(f'{sign} {name}' for sign, name in found.legend.items())}.", "dim")
    say(f"The files are beside the report, and {found.file} holds the whole mix.", "dim")


def _style(sign: str, found: SetUps) -> str:
    return "bold red" if sign in found.secrets else "" if sign in found.legend else "dim"
