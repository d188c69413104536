"""A mended or new map for the summary: the drawing before and after, and each bot's figures on both."""

from collections.abc import Sequence

from ballast.experiments.findings.judge.judgement import Judgement
from ballast.experiments.findings.measure.scope import line_up
from ballast.experiments.running.cells import rules_of
from ballast.experiments.schema.figures import Figure, Standing
from ballast.experiments.schema.redrawn import Ground, Redrawn, Showing
from ballast.experiments.statistics.estimates import figure
from ballast.experiments.statistics.measurer import Measurer
from ballast.experiments.tuning.candidates import GAMES_END, Candidate
from ballast.experiments.tuning.finals import Finalist
from ballast.experiments.tuning.maps.space import MapSpace
from ballast.experiments.tuning.space import Point

FILE = "map.txt"
_LENGTH = "turns"  # shown unasked, as a map may be made fair by making it a short race or a long wait


def redrawn(space: MapSpace, point: Point, best: Finalist, present: Finalist | None, measurer: Measurer) -> Redrawn:
    own, after = best.candidate, space.rows_at(point)
    was = {"": present.candidate, **present.candidate.others} if present else {}
    bots = [
        Showing(
            bot=bot or line_up(own.own),
            before=_figures(was[bot], measurer) if bot in was else {},
            after=_figures(version, measurer),
            standing=_standing(best.theirs[bot] if bot else best.judged),
        )
        for bot, version in {"": own, **own.others}.items()
    ]
    ends = GAMES_END.metric
    all_end = not any(some[ends].value for each in bots for some in (each.before, each.after) if some)
    aimed_at = [each.target.metric for each in own.readings if not (each.target is GAMES_END and all_end)]
    return Redrawn(
        key=space.key, file=FILE, before=[] if space.is_new else space.rows, after=after,
        locked=[space.names[cell] for cell in sorted(space.locked)], legend=_legend(space, point),
        metrics=list(dict.fromkeys([*aimed_at, _LENGTH])), bots=bots,
    )  # fmt: skip


def _figures(candidate: Candidate, measurer: Measurer) -> dict[str, Figure]:
    held = {
        each.target.metric: figure(each.estimate.value, *each.exact or each.estimate.interval())
        for each in candidate.readings
    }
    return {_LENGTH: measurer.summaries([candidate.own])[0][_LENGTH]} | held


def _standing(judged: Sequence[Judgement]) -> Standing:
    standings = {each.standing for each in judged}
    return "missed" if "missed" in standings else "met" if standings == {"met"} else "undecided"


def _legend(space: MapSpace, point: Point) -> dict[str, Ground]:
    """The colours, and the names of all but ground, are those of the game's own board, if it has one."""
    study, names = space.study, space.drawing.ground
    layers = [*[{}] * (not space.is_new), *[{space.key: space.text_at(point)}] * bool(point)]
    board = {sign: each for some in layers for sign, each in study.played.board(rules_of(study, some)).legend.items()}
    signs = dict.fromkeys([*names, *sorted(space.drawn + "".join(space.rows_at(point)))])
    return {
        sign: Ground(name=names.get(sign) or board[sign].name, colour=board[sign].colour if sign in board else None)
        for sign in signs
        if sign in names or sign in board
    }
