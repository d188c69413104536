"""What one side has been told of a game. All of it comes from that side's own scenes and accounts."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from ballast.sim.engine.narration import Account, listed
from ballast.sim.scene import Face, Group, Scene, Token

KEPT = 60  # entries
_MOST_CHANGES = 8  # in the words for one action


@dataclass(frozen=True)
class Entry:
    """An action that the side noticed, with any that followed which it did not."""

    side: int
    turn: int
    text: str
    strikes: tuple[tuple[str, str], ...]
    before: tuple[Token, ...]
    after: tuple[Token, ...]

    def as_data(self) -> dict[str, Any]:
        before, after = set(self.before), set(self.after)
        shifts = {"came": tokens_as_data(after - before), "went": tokens_as_data(before - after)}
        return {"side": self.side, "turn": self.turn, "text": self.text, "strikes": self.strikes, **shifts}


class Log:
    def __init__(self, scene: Scene) -> None:
        self.scene, self.count = scene, 0
        self.entries: list[Entry] = []
        self._sent: list[dict[str, Any]] = []

    def add(self, side: int, turn: int, account: Account, scene: Scene) -> None:
        entry = Entry(side, turn, account.text, account.strikes, self.scene.tokens, scene.tokens)
        if account.noticed or not self.entries:
            self.count += 1
        else:
            last, _ = self.entries.pop(), self._sent.pop()
            strikes = tuple(dict.fromkeys(last.strikes + entry.strikes))
            entry = replace(last, text=f"{last.text} {entry.text}".strip(), strikes=strikes, after=entry.after)
        self.scene = scene
        self.entries, self._sent = [*self.entries, entry][-KEPT:], [*self._sent, entry.as_data()][-KEPT:]

    def as_data(self) -> list[dict[str, Any]]:
        return list(self._sent)


def tokens_as_data(tokens: Any) -> list[dict[str, Any]]:
    """Sorted, as a game's own order might follow that of a secret set-up."""
    written = (
        {
            "cell": str(cell),
            "side": int(side),
            "sign": str(sign),
            "name": str(name),
            "facing": way,
            "marked": bool(mark),
        }
        for cell, side, sign, name, way, mark in tokens
    )
    return sorted(written, key=lambda token: (token["cell"], token["side"], token["sign"], token["name"]))


def scene_as_data(scene: Scene) -> dict[str, Any]:
    groups = [
        {"label": str(label), "side": int(side), "kind": kind, "faces": list(map(_face, faces)), "unseen": int(unseen)}
        for label, side, kind, faces, unseen in scene.groups
    ]
    return {"tokens": tokens_as_data(scene.tokens), "notes": [str(note) for note in scene.notes], "groups": groups}


def _face(face: Face) -> dict[str, Any]:
    return {"name": str(face.name), "cost": str(face.cost), "lines": [list(map(str, line)) for line in face.lines]}


def changes_in_words(before: Scene, after: Scene) -> str:
    """For an action whose own spelling may be a secret."""
    groups = {(group.side, group.label): group for group in before.groups}
    changes = [
        *_token_changes(before.tokens, after.tokens),
        *filter(None, (_group_change(groups.get((now.side, now.label), now), now) for now in after.groups)),
        *(str(note).removesuffix(".") for note in after.notes if note not in before.notes),
    ]
    return " ".join(f"{change[:1].upper()}{change[1:]}." for change in changes[:_MOST_CHANGES])


def _token_changes(before: tuple[Token, ...], after: tuple[Token, ...]) -> Iterator[str]:
    for verb, these, those in (("leaves", before, after), ("comes to", after, before)):
        places = {(token.cell, token.side) for token in those}
        for token in sorted(these, key=lambda token: (token.cell, token.side, token.name)):
            if (token.cell, token.side) not in places:
                yield f"side {token.side}’s {token.name} {verb} {token.cell}"


def _group_change(before: Group, after: Group) -> str:
    if before == after:
        return ""
    name = f"side {after.side}’s {after.label}" if after.side else f"the {after.label}"
    old, new = ([face.name for face in group.faces] for group in (before, after))
    if after.kind == "counter" and old and new:
        return f"{name}: from {old[0]} to {new[0]}"
    if after.kind != "cards":
        return f"{name}: {listed(new)}" if new else ""
    gained, lost = (list((Counter(one) - Counter(other)).elements()) for one, other in ((new, old), (old, new)))
    if (unseen := after.unseen - before.unseen) and (after.side or not (gained or lost)):
        (gained if unseen > 0 else lost).append("a card" if abs(unseen) == 1 else f"{abs(unseen)} cards")
    clauses = [f"{verb} {listed(cards)}" for verb, cards in (("loses", lost), ("gains", gained)) if cards]
    return f"{name} {', and '.join(clauses)}" if clauses else ""
