"""What a sweep or a comparison changes: which metrics are drawn, in what way, and under what title."""

from collections.abc import Iterator, Sequence

from ballast.experiments.findings.say.phrases import capital, listed, sentences
from ballast.experiments.schema.findings import Finding
from ballast.experiments.schema.summary import Change
from ballast.experiments.statistics.measures import SHARE
from ballast.experiments.studies.grid import VARIANT, show
from ballast.reports import formatting
from ballast.reports.blocks import Chart, Column, Entry, Section, Table
from ballast.reports.charts.rows import Name
from ballast.reports.inputs.study import StoredStudy
from ballast.reports.sections import keys
from ballast.reports.sections.common import ranked, size
from ballast.sim.keys.labels import the

_FEWEST_METRICS, _MOST_METRICS = 4, 8
_MOST_PROFILES, _MOST_MOVES = 4, 12
_SMALL_GRID = 36


def section(study: StoredStudy) -> Section | None:
    summary, axes = study.summary, study.summary.axes
    if not axes or not study.main:
        return None
    blocks: list[Chart | Table] = [changes_table(summary.changes, "What was changed")] if summary.changes else []
    draw = keys.one_key if len(axes) == 1 else keys.two_keys if len(axes) == 2 else _many_keys
    blocks += filter(None, (draw(study, name, _title(study, name)) for name in charted(study)))
    if len(axes) > 2 or (len(axes) == 2 and len(study.main) > _SMALL_GRID):
        blocks += _profiles(study)
    if summary.kind == "compare":
        blocks += _largest_moves(study)
        intro = "The present rules and the change, played on the same seeds."
    else:
        varied = listed([the(axis.label) + f" ({axis.name})" * (axis.name != VARIANT) for axis in axes], 8)
        intro = f"Varied: {varied}. Every variant meets the same luck."
    findings = study.about("break_even", "effect", "interaction")
    return Section("Effects", "What changes", intro, [*blocks, *_every_effect(study)], findings)


def charted(study: StoredStudy) -> list[str]:
    """The metrics that get a picture: those of the verdict, the headline, the length, and others that moved."""
    if not study.summary.axes:
        return []
    leading = [each.metric for each in study.verdict if each.topic in ("effect", "interaction", "break_even")]
    headline = study.summary.headline
    if len({cell.rivals for cell in study.main}) > 1 and headline not in leading:  # even moves with the rivals
        headline = study.stakes.edge_of(headline) or headline
    names = list(dict.fromkeys(filter(None, [*leading, headline, "turns"])))
    for name in (each.metric for each in study.about("effect") if each.status == "established" and each.metric):
        is_new = name not in names and name in study.telling and not name.startswith("turns")
        if is_new and (len(names) < _FEWEST_METRICS or len(names) % 2):
            names.append(name)
    return [name for name in names if any(cell[name].value is not None for cell in study.main)][:_MOST_METRICS]


def changes_table(changes: Sequence[Change], title: str) -> Table:
    def shown(value: object) -> Entry:
        return Entry(value if isinstance(value, str) else show(value))

    rows = [[Entry(capital(each.label), each.key), shown(each.before), shown(each.after)] for each in changes]
    return Table(title, [Column("Rule", kind="keyed"), Column("Before"), Column("After")], rows)


def _effects_on(study: StoredStudy, name: str) -> list[Finding]:
    return sorted((each for each in study.about("effect") if each.metric == name), key=lambda each: -abs(size(each)))


def _title(study: StoredStudy, name: str) -> str:
    label, effects = capital(study.metric(name).label), _effects_on(study, name)
    sure = [each for each in effects if each.status == "established"]
    if len(sure) > 1:
        return f"{label}: moved by {listed([the(study.label(each.subject or '')) for each in sure], 3)}"
    if sure:
        return _direction(study, sure[0])
    if any(each.holds is False for each in effects):
        return f"{label}: it depends on the players"
    if effects and all(each.status == "ruled_out" for each in effects):
        return f"{label}: hardly any change"
    return f"{label}: no change is established" if effects else f"{label}, variant by variant"


def _direction(study: StoredStudy, effect: Finding) -> str:
    lead = f"{capital(study.metric(effect.metric).label)}: {'higher' if size(effect) > 0 else 'lower'}"
    if not effect.levels:
        return f"{lead} after the change"
    before, after = effect.levels
    if effect.subject == VARIANT:
        return f"{lead} with “{after}” than with “{before}”"
    return f"{lead} with {the(study.label(effect.subject or ''))} at {after} than at {before}"


def _cause(study: StoredStudy, effect: Finding) -> Name:
    key, levels = effect.subject or "", f": {' → '.join(effect.levels)}" if effect.levels else ""
    return Name(capital(study.label(key)) + levels, "" if key == VARIANT else key)


def _many_keys(study: StoredStudy, name: str, title: str) -> Chart | None:
    if not (effects := _effects_on(study, name)):
        return None
    causes = [_cause(study, each) for each in effects]
    picture, table, note = ranked(effects, causes, formatting.as_change(study.metric(name)))
    caption = "Each key’s effect, averaged over the other keys, the largest first."
    return Chart(title, caption, picture, table, note, [f"effect:{name}"])


def _profiles(study: StoredStudy) -> Iterator[Chart]:
    sure = [each for each in study.verdict if each.topic == "effect" and each.status == "established"]
    for effect in sure[:_MOST_PROFILES]:
        if chart := keys.profile(study, effect.subject or "", effect.metric or "", _direction(study, effect)):
            yield chart


def _largest_moves(study: StoredStudy) -> Iterator[Chart]:
    shares = [each for each in study.about("effect") if study.metric(each.metric).unit == SHARE]
    shares.sort(key=lambda each: (each.status != "established", -abs(size(each))))
    if shares := shares[:_MOST_MOVES]:
        names = [Name(capital(study.metric(each.metric).label)) for each in shares]
        picture, table, note = ranked(shares, names, formatting.as_change(formatting.PERCENT, "change"))
        title = "No share is shown to move"
        if shares[0].status == "established":
            title = f"The largest established move is in {the(study.metric(shares[0].metric).label)}"
        yield Chart(title, "The largest changes in scores and other shares.", picture, table, note)


def _every_effect(study: StoredStudy) -> Iterator[Table]:
    effects, by_key = study.about("effect"), study.summary.kind != "compare"
    columns = [Column("Metric", kind="keyed"), *[Column("Key", kind="keyed")] * by_key, Column("Change", "", "figure")]
    rows = []
    for each in effects:
        metric, cause = formatting.as_change(study.metric(each.metric)), _cause(study, each)
        change = formatting.entry(each, metric)
        rows.append([
            Entry(capital(study.metric(each.metric).label), each.metric or ""),
            *[Entry(cause.text, cause.aside)] * by_key,
            change._replace(text=sentences(change.text, formatting.unit_of(metric))),
            Entry(formatting.MARKS[each.mark]),
        ])  # fmt: skip
    if rows:
        title, note = f"All {formatting.counted(len(rows), 'effect')} tested", formatting.unfinished_in(study.main)
        yield Table(title, [*columns, Column("Finding")], rows, note, ["effect"], folded=True)
