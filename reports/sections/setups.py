"""The mix of layouts that a search for set-ups gives, how it did, and the layouts that it was tried against."""

from collections import Counter
from collections.abc import Iterator

from ballast.experiments.findings.say.phrases import counted, sentences
from ballast.experiments.schema.setups import TOPIC, Layout, SetUps
from ballast.reports import formatting
from ballast.reports.blocks import Chart, Column, Entry, Section, Table
from ballast.reports.charts.layouts import layout_map
from ballast.reports.charts.rows import dots
from ballast.reports.inputs.study import StoredStudy
from ballast.reports.sections.common import row, scale_for


def mix(study: StoredStudy) -> Section | None:
    if not (found := study.summary.setups):
        return None
    intro = sentences(
        "Before each game, roll a die where your rival cannot see it, and set up as it says." * (len(found.mix) > 1),
        f"Each layout is drawn as you see it from your seat. A bot sets up in this way from the file {found.file}.",
        f"The signs: {', '.join(f'{sign} {name}' for sign, name in found.legend.items())}.",
    )
    return Section("Layouts", "How to set up", intro, [chart for each in found.mix for chart in _drawn(each, found)])


def rivals(study: StoredStudy) -> Section | None:
    if not (found := study.summary.setups):
        return None
    intro = (
        f"The search tried {counted(found.tried, 'layout')} in {counted(found.games, 'game')}. Every score here comes "
        "from fresh games. A best reply is the best that it found, so a better one may exist."
    )
    blocks = [_scores(found), *(chart for each in found.others for chart in _drawn(each, found))]
    return Section("Rivals", "What a rival can do", intro, blocks, study.about(TOPIC)[1:])


def _scores(found: SetUps) -> Chart:
    metric, meetings = formatting.SCORE, found.meetings
    columns = [Column("Meeting"), formatting.column("", metric), Column("Unfinished", "", "number")]
    rows = [[Entry(e.label), formatting.entry(e, metric), formatting.share(e.unfinished)] for e in meetings]
    return Chart(
        "How the layouts score",
        "The score of the first named in each meeting, on fresh games; 50% is even.",
        dots([row(each.label, metric, each) for each in meetings], scale_for(metric, 0.5)),
        Table("Meetings", columns, rows),
        formatting.unfinished(each.unfinished for each in meetings),
        [TOPIC],
    )


def _drawn(layout: Layout, found: SetUps) -> Iterator[Chart]:
    for title, picture in layout.titled():
        counts = Counter("".join(picture.rows))
        rows = [[Entry(name), Entry(sign), formatting.count(counts[sign])] for sign, name in found.legend.items()]
        table = Table("Pieces", [Column("Piece"), Column("Sign"), Column("Count", "", "number")], rows)
        yield Chart(title, f"In the file {layout.file}.", layout_map(picture.rows, found.legend, found.secrets), table)
