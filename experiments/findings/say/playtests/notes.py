"""What a reader must know of the games behind the figures."""

from collections.abc import Iterator, Sequence

from ballast.experiments.findings.measure.playtests.groups import Group
from ballast.experiments.findings.say import phrases
from ballast.experiments.findings.say.playtests.figures import games_of
from ballast.experiments.schema import playtests
from ballast.experiments.schema.findings import NO_MODEL
from ballast.experiments.studies.study import Study

RANDOM = f"The bots here played at random. {NO_MODEL} Name a better bot with --bot."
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
            f"Unfinished: {_games(unfinished)}. Such a game has no result, and one that people gave up has no length "
            "either. If long games are the ones given up, whole games will look too short."
        )
    if no_result:
        yield f"No result could be read for {_games(no_result)}. Such a game is in no score."
    helps = [f"{what} in {_games(n)}" for what, n in (("hints", hinted), ("take-backs", taken_back)) if n]
    if helps:
        yield f"People used {' and '.join(helps)}. Such games count, and may flatter their play."


def on_rules(study: Study, groups: Sequence[Group], compared: Sequence[Group]) -> Iterator[str]:
    """Why some groups have no bots beside them, or bots that played other rules."""
    title, own = study.played.title, "the rules that you gave" if study.rules else "the game’s default rules"
    versions = [each.version for each in groups if each.version.is_playable and not each.version.is_known]
    if names := list(dict.fromkeys(filter(None, (each.name for each in versions)))):
        yield (
            f"The log names version{'s' * (len(names) > 1)} {phrases.listed(names, 8)} but not "
            f"{'their' if len(names) > 1 else 'its'} rules. The bots played {own} instead, at the same number of "
            f"players, so those games are not tested. To tie a version to its rules, save them beside the log as "
            f"{names[0]}.yaml, or give --variants a table with a name column and one for each key that differs."
        )
    alone: dict[str, list[Group]] = {}
    for group in (each for each in groups if each not in compared):
        alone.setdefault(_why_alone(title, group), []).append(group)
    for why, some in alone.items():
        games = phrases.listed([games_of(each, len(each.games)) for each in some])
        yield f"No bots’ figures stand beside {games}: {why}."


def _why_alone(title: str, group: Group) -> str:
    version = group.version
    if version.scoring.sides != version.rules.side_count():
        return f"{title} cannot be set to that number of players. Check that the log is of this game"
    if not version.is_playable:
        return "their rules cannot be laid over those that you gave. Leave out --rules and --set"
    if not group.opponents:
        return "a bot played on for someone who resigned"
    if not (group.is_seated or (group.line_up and version.is_even)):
        return "the log does not say which side the bot had. Columns such as Player 1 and Player 2 can say so"
    if not any(each.record for each in group.games):
        return (
            "only a quick bot of the game’s own plays unasked. If that opponent is one of Ballast’s, name it with --bot"
        )
    return "such an opponent is slow, needs training or comes from a file. To have it play, name it with --bot"


def on_seats(groups: Sequence[Group]) -> Iterator[str]:
    games = [each for group in groups if group.version.scoring.has_rivals for each in group.games]
    if count := sum(bool(each.bots and not each.seats) for each in games):
        yield (
            f"For {_games(count)} against a bot, the log does not say which player was the bot, and such a game is "
            "in no score. Name the bot under Opponent and give winners by name, or add a column headed Bot side."
        )


def on_starters(groups: Sequence[Group]) -> Iterator[str]:
    """The bots take turns to start, so a score that people got by starting is not quite the same figure."""
    for group in (each for each in groups if each.line_up and each.version.rules.first is None):
        games = [each for each in group.games if each.seats and each.first]
        started = sum(each.seats[each.first - 1] is None for each in games if each.first)
        due = len(games) * group.line_up.count(None) / len(group.line_up)
        if abs(started - due) > max(1.5, len(games) / 4):
            yield (
                f"A person started {started:,} of the {games_of(group, len(games))}, but the bots take turns to "
                "start. Any gain from starting is therefore part of the gap between the two scores."
            )


def on_what_is_missing(found: playtests.Playtests, candidates: int, has_records: bool) -> Iterator[str]:
    if not any(each.paces for each in found.groups):
        whose = " between people" * any(each.company != playtests.PEOPLE for each in found.groups)
        yield f"There is no pace, as no game{whose} has both its minutes and its number of turns."
    if not found.nearest:
        why = "only one quick bot plays this game" if candidates < 2 else "no game of known rules has a figure to go by"
        remedy = " Records from `ballast play` would let the people’s choices tell." * (not has_records)
        yield f"No nearest bot is named, as {why}.{remedy}"


def _games(count: int) -> str:
    return phrases.counted(count, "game")
