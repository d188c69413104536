"""What the search has found, as files and as the series that measure it on fresh seeds."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Any

from ballast.experiments.findings.say.phrases import capital
from ballast.experiments.schema import setups as schema
from ballast.experiments.setups.arena import Mix, Pair, Rival, line_up, numbered
from ballast.experiments.setups.search import Search
from ballast.strategies.drafting import FACES, Drafter, faces_in_words

MIX = "mix.txt"
# The other files that bots of the finals may read, with their titles.
TITLES = {
    "single.txt": "The best single layout",
    "well-known.txt": "The best layout with {trait}",
    "reply.txt": "The best reply to the mix",
    "reply-to-single.txt": "The best reply to the best single layout",
    "reply-to-well-known.txt": "The best reply without {trait}",
    "reply-in-style.txt": "The best reply to the mix in another style",
}


class Test(Enum):
    """A meeting of the finals, by its label."""

    USUAL = "The mix against {bot}’s own set-up"
    KNOWN = "The mix against that set-up, with a rival that knows the mix"
    REPLY = "The mix against the best reply to it"
    STYLED = "The mix against the best reply in any style"
    SINGLE = "The best single layout against the best reply to it"
    TRAIT = "The best layout with {trait} against the best reply without one"


@dataclass(frozen=True)
class Finals:
    drafter: Drafter[Any]
    bot: str
    mix: Mix
    meetings: dict[Test, tuple[Mix, Rival]]
    prefix: str  # of the files' names, if the study's own bot reads a file of such a name

    @classmethod
    def found_by(cls, search: Search, drafter: Drafter[Any], bot: str, styles: Sequence[str], prefix: str) -> "Finals":
        mix, single, with_trait = search.run(), search.single(), search.with_trait()
        reply = search.reply(mix)
        assert reply
        styled = search.styled_reply(mix, reply, styles)
        without = search.reply(with_trait, lambda each: not drafter.has_trait(each)) if with_trait else None
        other = search.reply(single, lambda each: each != single[0][0])
        if other and with_trait == single and not drafter.has_trait(other.mix[0][0]):
            without = other
        meetings = {
            Test.USUAL: (mix, Rival(bot, knows=False)),
            Test.KNOWN: (mix, Rival(bot)),
            Test.REPLY: (mix, reply),
            Test.STYLED: (mix, styled if styled.bot != bot else None),
            Test.SINGLE: (single, other),
            Test.TRAIT: (with_trait, without),
        }
        return cls(drafter, bot, mix, {test: (own, rival) for test, (own, rival) in meetings.items() if rival}, prefix)

    @property
    def names(self) -> dict[Mix, str]:
        """A layout that has two parts to play keeps the file of the first."""
        own = {test: meeting[0] for test, meeting in self.meetings.items()}
        theirs = {test: meeting[1].mix for test, meeting in self.meetings.items()}
        parts = [own.get(Test.SINGLE), own.get(Test.TRAIT)]
        parts += map(theirs.get, (Test.REPLY, Test.SINGLE, Test.TRAIT, Test.STYLED))
        names = {self.mix: MIX}
        for mix, name in zip(parts, TITLES, strict=True):
            names |= {mix: name} if mix and mix not in names else {}
        return names

    def file_of(self, mix: Mix) -> str:
        return self.prefix + self.names[mix]

    def bots(self, test: Test) -> Pair:
        return line_up(self.drafter, self.bot, *self.meetings[test], self.file_of)

    def label(self, test: Test) -> str:
        return test.value.format(bot=self.bot, trait=self.drafter.trait)

    def played_files(self) -> dict[str, str]:
        return {self.file_of(mix): self._text(mix) for mix in self.names}

    def files(self) -> dict[str, str]:
        """With each layout of the mix by itself."""
        apart = {self._face_file(faces): self._text(((layout, FACES),)) for layout, faces in numbered(self.mix)}
        return apart | self.played_files()

    def in_the_mix(self) -> list[schema.Layout]:
        return [
            self._written(layout, f"On {faces_in_words(faces)}", self._face_file(faces), faces)
            for layout, faces in numbered(self.mix)
        ]

    def others(self) -> list[schema.Layout]:
        return [
            self._written(mix[0][0], TITLES[name].format(trait=self.drafter.trait), self.file_of(mix), ())
            for mix, name in self.names.items()
            if name != MIX
        ]

    def _face_file(self, faces: range) -> str:
        return f"{self.prefix}die-{faces_in_words(faces, '-')}.txt"

    def _text(self, mix: Mix) -> str:
        legend = ", ".join(f"{sign} {name}" for sign, name in self.drafter.legend().items())
        return f"# As seen from your seat, front row first.\n# {legend}\n\n{self.drafter.spell(numbered(mix))}"

    def _written(self, layout: Hashable, title: str, file: str, faces: Sequence[int]) -> schema.Layout:
        pictures = [schema.Picture(side=side, rows=list(rows)) for side, rows in self.drafter.pictures(layout).items()]
        return schema.Layout(title=capital(title), file=file, faces=list(faces), pictures=pictures)
