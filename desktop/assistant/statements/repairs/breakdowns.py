"""Tables, breakdowns and limits that a small model adds or leaves out."""

from sqlglot import exp

from connectors.sql.behind import Basis
from connectors.sql.tree import branches, folded, is_inside, source_of, sources
from desktop.assistant.reader.counts import GRAINS
from desktop.assistant.statements.grouping import aggregates_in, group_terms, is_grouped
from desktop.assistant.statements.kinds import grain_of
from desktop.assistant.statements.repairs.bench import Bench


def drop_idle_joins(bench: Bench) -> None:
    """A table that gives no column can only repeat rows or lose them, unless the request speaks of its rows."""
    spoken = {table for table, mention in bench.cues.said.terms if mention.meaning("records")}
    for select in bench.tree.root.find_all(exp.Select):
        counts = any(isinstance(each, exp.Count) for each in aggregates_in(select))
        for join in reversed(select.args.get("joins") or []):
            used = any(
                source_of(each) is join.this and not is_inside(each, join) for each in select.find_all(exp.Column)
            )
            if used or not isinstance(join.this, exp.Table):
                continue
            name, others = bench.tree.datasets[join.this.name].name, [each.name for each in bench.datasets(select)]
            looked_up = any(link.unique and link.target == name and link.table in others for link in bench.schema.links)
            if looked_up or not (counts or name in spoken or bench.cues.said.unknown_words):
                join.pop()


def drop_unasked(bench: Bench) -> None:
    select, cues = bench.flat, bench.cues
    if select is None or select.args.get("having") or select.args.get("limit") or not aggregates_in(select):
        return
    terms = group_terms(select) or [each.unalias() for each in select.selects if not aggregates_in(each)]
    asked = cues.doing("by", "each", "per", "trend", "compare", *GRAINS) or cues.asks_which or cues.said.unknown_words
    if (
        terms
        and not asked
        and not any(bench.is_named(column) for term in terms for column in term.find_all(exp.Column))
    ):
        select.set("expressions", [each for each in select.selects if aggregates_in(each)] or select.selects)
        select.set("group", None)
        select.set("order", None)


def add_asked(bench: Bench) -> None:
    """ "By region", or "monthly", and one figure for all."""
    select, cues = bench.flat, bench.cues
    if select is None or not is_grouped(select):
        return
    terms = group_terms(select)
    for term in terms:
        if not any(term == each.unalias() for each in select.selects) and not select.args.get("having"):
            shown = any(not aggregates_in(each) for each in select.selects)
            select.set("expressions", select.selects if shown else [term.copy(), *select.selects])
    if terms or not all(aggregates_in(each) for each in select.selects):
        return
    dataset = bench.tree.datasets[Basis.of(bench.tree).table.name]
    dates = [
        c
        for c in select.find_all(exp.Column)
        if (f := bench.tree.field(c)) and f.kind == "date" and c.find_ancestor(exp.Where)
    ]
    dated = dates[0].copy() if dates else dataset.date_field and bench.column(select, dataset.name, dataset.date_field)
    grains = [GRAINS[job] for word in cues.words for job in word.jobs & GRAINS.keys() if job.endswith("ly")]
    grains += [grain for cue in cues.doing("by", "each", "per") if (grain := cues.grain_after(cue))]
    new: exp.Expr | None = exp.TimestampTrunc(this=dated, unit=exp.var(grains[0].upper())) if grains and dated else None
    for cue in cues.doing("by", "each") if new is None else ():
        for table, field in cues.after(cue):
            if field and field.role == "dimension" and not (cue.does("per") and select.find(exp.Div)):
                column = bench.column(select, table, field.name)
                tested = any(each == column for each in select.find_all(exp.Column))
                new = new or (None if tested else column)
    if new:
        select.set("expressions", [new, *select.selects])
        select.group_by(new.copy(), copy=False)


def keep_the_asked_number(bench: Bench) -> None:
    root, cues = bench.tree.root, bench.cues
    counts = [
        int(number.value)
        for cue in cues.marked("position")
        for number in cues.said.numbers
        if 0 <= number.start - cue.end <= 1 and number.value >= 1 and not number.percent
    ]
    if len(counts) == 1 and root.args.get("order"):
        root.set("limit", exp.Limit(expression=exp.Literal.number(counts[0])))


def name_the_codes(bench: Bench) -> None:
    """People know a customer by name, and not by number."""
    root, select = bench.tree.root, branches(bench.tree.root)[0]
    places = [bench.place(each.unalias()) for each in select.selects]
    for output, place in zip(list(select.selects), places, strict=True):
        if place is None:
            continue
        link = bench.schema.pointer(place[0].name, place[1].name)
        owner = bench.schema.tables[link.target] if link else place[0]
        key, name = link.target_field if link else place[1].name, owner.name_field
        if key != owner.key or name in (None, key) or any(each and each[1].role == "name" for each in places):
            continue
        if root is select and bench.flat and (column := bench.column(select, owner.name, str(name))):
            grouped = output.unalias() in group_terms(select) or not is_grouped(select)
            if grouped and not select.args.get("distinct") and not any(map(grain_of, select.selects)):
                select.select(column, copy=False)
                _keep_the_unnamed(select, column)
        elif root is not select and len(select.selects) == 1:
            named = exp.select(*(exp.column(folded(each), quoted=True) for each in (str(name), key)))
            named = named.from_(exp.table_(folded(owner.name), quoted=True))
            bench.replace_root(named.where(exp.column(folded(key), quoted=True).isin(query=root.copy())))
        return


def _keep_the_unnamed(select: exp.Select, column: exp.Column) -> None:
    if all(each.alias_or_name != column.table for each in sources(select)):
        select.append("joins", exp.Join(this=exp.table_(column.table, quoted=True), side="LEFT"))
