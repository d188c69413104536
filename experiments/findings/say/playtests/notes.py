"""What a reader must know of the games behind the figures."""

from collections.abc import Iterator, Sequence

from ballast.experiments.findings.measure.playtests.groups import Group
from ballast.experiments.findings.say import phrases
from ballast.experiments.findings.say.playtests.figures import games_of
from ballast.experiments.schema import playtests
from ballast.experiments.studies.study import Study

SAME_PEOPLE = (
    "The intervals take each game as a fresh try. If the same few people played them all, the figures are true of "
    "those people alone, with their habits and what they have learnt so far, and another table may differ by more."
)


def on_games(groups: Sequence[playtests.Group]) -> Iterator[str]:
    unfinished, resigned, no_result, hinted, taken_back = (
        sum(getattr(each, name) for each in groups)
        for name in ("unfinished", "resigned", "no_result", "hinted", "taken_back")
    )
    if len(groups) > 1:
        games = sum(each.games for each in groups)
        yield f"The {games:,} games fall into {len(groups):,} groups by rules and company, which are never pooled."
    if resigned:
        yield f"Resigned: {_games(resigned)}. A resignation counts as a result, but its game’s length does not count."
    if unfinished:
        yield (
            f"Unfinished: {_games(unfinished)}. Those have no result, and one that people gave up has no length "
            "either. If long games are the ones given up, whole games will look too short."
        )
    if no_result:
        yield f"No result could be read for {_games(no_result)}, so those are in no score."
    helps = [f"{what} in {_games(n)}" for what, n in (("hints", hinted), ("take-backs", taken_back)) if n]
    if helps:
        yield f"People used {' and '.join(helps)}. Those games count, and may flatter their play."


def on_rules(study: Study, groups: Sequence[Group], compared: Sequence[Group]) -> Iterator[str]:
    """Why some groups have no bots beside them, or bots that played other rules."""
    title, own = study.played.title, "the rules that you gave" if study.rules else "the game’s default rules"
    versions = [each.version for each in groups if each.version.is_playable and not each.version.is_known]
    if names := list(dict.fromkeys(filter(None, (each.name for each in versions)))):
        yield (
            f"The log names version{'s' * (len(names) > 1)} {phrases.listed(names, 8)} but not "
            f"{'their' if len(names) > 1 else 'its'} rules. The bots played {own} instead, at the same number of "
            f"players, so nothing is tested. To tie a version to its rules, save them beside the log as "
            f"{names[0]}.yaml, or give --variants a table with a name column and one for each key that differs."
        )
    for group in (each for each in groups if each not in compared):
        games, version = games_of(group, len(group.games)), group.version
        if version.scoring.sides != version.rules.side_count():
            why = f"no key of {title} gives that number of players. Check that the log is of this game"
        elif not version.is_playable:
            why = "their rules cannot be laid over those that you gave. Leave out --rules and --set"
        elif group.opponents:
            why = "that opponent is slow, needs training or comes from a file. To have it play, name it with --bot"
        else:
            why = "it is not known which seats the bot had throughout"
        yield f"No bots’ figures stand beside the {games}: {why}."


def _games(count: int) -> str:
    return phrases.counted(count, "game")
