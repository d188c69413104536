"""A tuning: what to change and print, before and after, and the finalists. No trial's figure is shown."""

from collections.abc import Iterator

from ballast.experiments.findings.say.phrases import capital, listed, sentences
from ballast.experiments.schema.summary import Aim, Finalist, Tuning
from ballast.experiments.studies.grid import show
from ballast.reports import formatting
from ballast.reports.blocks import Chart, Column, Entry, Key, Section, Table
from ballast.reports.charts.canvas import COLOURS
from ballast.reports.charts.rows import Name, dots, stacks
from ballast.reports.inputs.study import StoredStudy
from ballast.reports.sections import redrawn, tuned_cards
from ballast.reports.sections.common import MOST_ROWS, row, scale_of
from ballast.reports.sections.effects import changes_table
from ballast.reports.sections.rules import exhibit_table
from ballast.sim.keys.labels import the


def section(study: StoredStudy) -> Section | None:
    if not (tuning := study.summary.tuning):
        return None
    best = tuning.finalists[tuning.recommended]
    title = "The changes to make" if tuning.success else "The changes that come nearest"
    blocks: list[Chart | Table] = [changes_table(best.changes, title)] if best.changes else []
    blocks = redrawn.blocks(study, tuning, tuning.redrawn) if tuning.redrawn else blocks
    if cards := [aim for aim in tuning.targets if aim.card]:
        blocks.append(tuned_cards.bans(study, tuning, cards))
    blocks += [_before_and_after(study, tuning, aim) for aim in tuning.targets if not aim.card]
    blocks += [*_keys(tuning), _finalists(study, tuning), *_to_print(study, tuning)]
    space = f"{tuning.space:,}" if tuning.space < 10**12 else "over a million million"
    tried = formatting.counted(tuning.trials, "map") if tuning.redrawn else f"{tuning.trials:,} of {space} rule sets"
    present = " and the present rules" * any(each.present for each in tuning.finalists)
    intro = sentences(
        f"The search tried {tried}, in {formatting.counted(tuning.games, 'game')}.",
        f"It skipped {tuning.skipped:,} that were not legal." * bool(tuning.skipped),
        f"The best of many is partly luck, so the finalists{present} were played again on fresh seeds.",
        "Only those figures are shown.",
    )
    findings = [each for each in study.summary.findings if each.topic != "target"]
    return Section("Tuning", "Before and after", intro, blocks, findings)


def _role(tuning: Tuning, finalist: Finalist) -> str:
    if finalist is tuning.finalists[tuning.recommended]:
        return "Recommended" if tuning.success else "Nearest"
    return "Before" if finalist.present else "Finalist"


def _name(tuning: Tuning, finalist: Finalist) -> str:
    """They are numbered from 1, whether or not the present rules come before them."""
    role, number = _role(tuning, finalist), tuning.finalists.index(finalist) + (not tuning.finalists[0].present)
    return f"{role} {number}" if role == "Finalist" else role


def _changed(finalist: Finalist) -> str:
    return listed([f"{each.label}: {show(each.after)}" for each in finalist.changes], 8) or "the present rules"


def _before_and_after(study: StoredStudy, tuning: Tuning, aim: Aim) -> Chart:
    name, metric, best = aim.metric, study.metric(aim.metric), tuning.finalists[tuning.recommended]
    finalists = sorted(tuning.finalists, key=lambda each: (not each.present, each is not best))
    rows, table, bots = [], [], list(best.panel) or list(filter(None, [tuning.second_bot]))
    for each in finalists:
        figure = each.figures.get(name)
        again = [(each.panel.get(bot, {}) if best.panel else each.second or {}).get(name) for bot in bots]
        mark = formatting.MARKS[figure.verdict] if figure else ""
        rows.append(row("Present rules" if each.present else _name(tuning, each), metric, figure, *again, mark=mark))
        table.append([Entry(_changed(each)), *(formatting.entry(one, metric) for one in (figure, *again))])
    before, after = (formatting.stated(each.figures.get(name), metric) for each in (finalists[0], best))
    columns = [
        Column("Rules"),
        formatting.column(name, metric),
        *(Column(f"With {bot}", "", "figure") for bot in bots),
    ]
    stays, moves = ("are", "go") if formatting.is_plural(metric) else ("is", "goes")
    course = f"{stays} {after}" if before == after else f"{moves} from {before} to {after}"
    return Chart(
        f"{capital(the(metric.label))} {course}",
        f"It should be {formatting.wanted(aim, metric)}.",
        dots(rows, scale_of(study, name), ["the study’s own bots", *bots] if bots else []),
        Table(capital(metric.label), columns, table),
        formatting.unfinished_in(study.summary.cells[each.cell] for each in finalists) * metric.score,
        [f"target:{name}"],
    )


def _keys(tuning: Tuning) -> Iterator[Chart]:
    if len(tuning.keys) > 1:
        keys = tuning.keys[:MOST_ROWS]
        names = [Name(f"{capital(each.label)} ({each.key})", f"about {each.share:.0%}") for each in keys]
        rows = [[Entry(capital(each.label), each.key), formatting.share(each.share)] for each in tuning.keys]
        yield Chart(
            f"{capital(the(keys[0].label))} mattered most in the search",
            "Each key’s part in moving the targets’ figures.",
            stacks(names, [[each.share] for each in keys], [Key("", COLOURS[0])], "Part of the movement (%)"),
            Table("Keys that mattered", [Column("Key", kind="keyed"), Column("Part", "", "number")], rows),
            "A rough ranking from the search’s own games. It has no interval, and establishes nothing.",
        )


def _finalists(study: StoredStudy, tuning: Tuning) -> Table:
    cards, aims = [aim for aim in tuning.targets if aim.card], [aim for aim in tuning.targets if not aim.card]
    columns = [Column("Rules"), *[Column("Bans in range")] * bool(cards)]
    columns += [formatting.column(aim.metric, study.metric(aim.metric)) for aim in aims]
    has_plateau = any(each.plateau is not None for each in tuning.finalists)
    rows = []
    for each in tuning.finalists:
        entries = [Entry(_name(tuning, each), _changed(each))]
        entries += [Entry(f"{tuned_cards.in_range(each, cards):,} of {len(cards):,}")] * bool(cards)
        for aim in aims:
            figure = each.figures.get(aim.metric)
            entry = formatting.entry(figure, study.metric(aim.metric))
            entries.append(
                entry._replace(text=f"{formatting.MARKS[figure.verdict][0]} {entry.text}") if figure else entry
            )
        rows.append([*entries, Entry(_meets(tuning, each)), *[formatting.share(each.plateau)] * has_plateau])
    note = sentences(
        "✓ met, ✕ missed, ? undecided. Where targets conflict, these rows show the trade-off.",
        "The plateau is the share of nearby rule sets tried that also lay within the targets." * has_plateau,
    )
    columns += [Column("Meets all"), *[Column("Plateau", "", "number")] * has_plateau]
    return Table("The finalists", columns, rows, note, ["tuning", "second_opinion"])


def _meets(tuning: Tuning, finalist: Finalist) -> str:
    """A bot that was trained for the recommended finalist has not played the others."""
    unasked = tuning.finalists[tuning.recommended].panel.keys() - finalist.panel.keys()
    return "no" if not finalist.meets else "with the untrained bots" if unasked else "yes"


def _to_print(study: StoredStudy, tuning: Tuning) -> Iterator[Table]:
    lead = "To print" if tuning.success else "The nearest rules"
    for variant in study.evidence.variants:
        if variant.cell == tuning.finalists[tuning.recommended].cell:
            for exhibit in (study.evidence.exhibits[index] for index in variant.exhibits):
                yield exhibit_table(exhibit, f"{lead}: {exhibit.title[:1].lower()}{exhibit.title[1:]}")
