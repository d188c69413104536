"""What `new` writes: a working game in a folder of its own."""

import json
import re
import sys
import unicodedata
from pathlib import Path

from ballast.cli.terminal import say
from ballast.configs import FOLDER
from ballast.sim.errors import InputError, quote, unknown
from ballast.sim.inputs.shell import command
from ballast.sim.inputs.writing import write_whole

_SHEET = "cards.csv"
_CHECK = ("Check it after each change to its rules:", ["check"])
_AUDIT = ("Look for faults in the rules:", ["audit"])
_NEXT = {
    "card": [
        _CHECK,
        (f"Put your own cards in {_SHEET}, and see which are too strong or too weak:", ["audit", "--only", "cards"]),
        ("See what a change to the rules does:", ["sweep", "--vary", "rounds=4..6"]),
    ],
    "dice": [_CHECK, ("See what a change to the rules does:", ["sweep", "--vary", "tokens=2..4"]), _AUDIT],
    "board": [_CHECK, ("See what a change to the rules does:", ["sweep", "--vary", "mine=2..4"]), _AUDIT],
}
_ALSO = {"cards": "card", "die": "dice", "dices": "dice", "boards": "board"}
_LONGEST_STEM = 40
_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")  # Windows keeps these names for itself


def write_game(kind: str, name: str) -> None:
    word = re.sub(r"[\s_-]*games?$", "", kind.strip().casefold())
    if (word := _ALSO.get(word, word)) not in _NEXT:
        raise unknown("kind of game", kind, _NEXT)
    if not name.strip():
        raise InputError(f"The game needs a name, as in: {command(['new', word, 'my-game'])}")
    folder, source = Path(name), FOLDER / "games" / word
    title = re.sub(r"(?i)\.py$", "", folder.resolve().name).strip() or "Game"
    stem = _stem(title)
    text = (source / "game.py").read_text(encoding="utf-8").replace('name="my_game"', f'name="{stem}"')
    text = text.replace('title="My game"', f"title={json.dumps(title, ensure_ascii=False)}")
    game = folder / f"{stem}.py"
    files = {game: text} | ({folder / _SHEET: (source / _SHEET).read_text(encoding="utf-8")} if word == "card" else {})
    taken = [path for path in files if path.exists() or path.is_symlink()]
    if taken or folder.is_file():
        raise InputError(
            f"{quote(str((*taken, folder)[0]))} already exists, so nothing was written. Give another name."
        )
    folder.mkdir(parents=True, exist_ok=True)
    for path, content in files.items():
        write_whole(path, content)
    say(f"Wrote {' and '.join(map(str, files))}.")
    for advice, (verb, *options) in _NEXT[word]:
        say(f"\n{advice}\n  {command([verb, game, *options])}")


def _stem(title: str) -> str:
    """A file name that every system takes, and that hides no module which the game might import."""
    text = unicodedata.normalize("NFC", title).casefold()
    kept = "".join(sign if unicodedata.category(sign)[0] in "LMN" else " " for sign in text)
    stem = "_".join(kept.split())[:_LONGEST_STEM].rstrip("_") or "game"
    is_taken = stem in sys.stdlib_module_names or stem in ("ballast", "numpy") or _DEVICES.fullmatch(stem)
    return f"{stem}_game" if is_taken else stem
