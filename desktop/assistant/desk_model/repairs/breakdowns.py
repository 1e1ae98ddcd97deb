"""Tables, breakdowns and limits that a small model adds or leaves out."""

from sqlglot import exp

from connectors import Field
from connectors.sql.behind import Basis
from connectors.sql.conditions import conjuncts
from connectors.sql.tree import branches, folded, is_inside, source_of, sources
from desktop.assistant.desk_model.repairs.bench import RepairContext
from desktop.assistant.statements.grouping import aggregates_in, group_terms, is_grouped
from desktop.assistant.statements.kinds import grain_of
from desktop.language.calendar import GRAINS
from desktop.language.concepts import term_key, wordings
from desktop.language.tokens import fold


def join_afresh(bench: RepairContext) -> None:
    """A small model joins whatever tables it sees. Those that give a column are kept, and linked the shortest way."""
    for select in bench.tree.root.find_all(exp.Select):
        joins, tables = select.args.get("joins") or [], sources(select)
        if not joins or not all(isinstance(each, exp.Table) for each in tables) or any(join.side for join in joins):
            continue
        kept = _tables_needed(bench, select)
        if len(kept) < len(tables) and len({each.name for each in kept}) == len(kept):
            aliases = {each.alias_or_name for each in kept}
            parts = [part for join in joins for part in conjuncts(join.args.get("on"))]
            parts = [part for part in parts if aliases.issuperset(c.table for c in part.find_all(exp.Column))]
            select.set("from_", exp.From(this=kept[0].copy()))
            select.set("joins", [exp.Join(this=each.copy()) for each in kept[1:]])
            if parts:
                select.args["joins"][-1].on(*parts, copy=False) if kept[1:] else select.where(*parts, copy=False)


def _giving_a_column(select: exp.Select) -> list[exp.Expr]:
    links = [part for join in select.args["joins"] for part in conjuncts(join.args.get("on")) if _is_a_link(part)]
    columns = [each for each in select.find_all(exp.Column) if not any(is_inside(each, part) for part in links)]
    return [each for each in sources(select) if any(source_of(column) is each for column in columns)]


def _tables_needed(bench: RepairContext, select: exp.Select) -> list[exp.Expr]:
    said, tables = bench.cues.said, sources(select)
    spoken = {folded(table) for table, mention in said.terms if mention.meaning("records")}
    kept = _giving_a_column(select)
    names = [bench.tree.datasets[each.name].name for each in kept]
    counts = any(each.find(exp.Star) for each in aggregates_in(select))
    # Rows that are counted, or that something must have, give no column.
    children = [each for each in tables if each not in kept and _points_at(bench, each, names)]
    kept += [each for each in children if each.name in spoken]
    is_a_share = kept and select.find(exp.Div) and not select.args.get("group")
    # Rows that give no column would only repeat what is added up.
    adds = any(isinstance(each, exp.Sum | exp.Avg) and not each.find(exp.If) for each in aggregates_in(select))
    if (
        not is_a_share
        and not any(each in kept for each in children)
        and (counts or not kept or (said.unknown_words and len(tables) == 2 and not adds))
    ):
        kept += (children or [each for each in tables if each.name in spoken] or tables)[:1]
    return [each for each in tables if any(each is other for other in kept)]


def _is_a_link(part: exp.Expr) -> bool:
    return isinstance(part, exp.EQ) and all(isinstance(side, exp.Column) for side in part.iter_expressions())


def _points_at(bench: RepairContext, table: exp.Expr, targets: list[str]) -> bool:
    name = bench.tree.datasets[table.name].name
    return any(link.table == name and link.target in targets for link in bench.schema.links)


def list_every_owner(bench: RepairContext) -> None:
    """ "Customers with no visit" are not among those that a join with the visits leaves."""
    select = bench.flat
    tests = conjuncts(select.args.get("where")) if select and len(sources(select)) == 2 else []
    if not (select and len(tests) == 1 and isinstance(tests[0], exp.Not) and tests[0].this.args.get("query")):
        return
    listed, outputs = tests[0].this, [each.unalias() for each in select.selects]
    owners = {place.dataset.name if (place := bench.place(each)) else None for each in outputs}
    tested = bench.place(listed.this)
    if len(owners) != 1 or not (tested and (owner := owners.pop())) or select.args.get("group"):
        return
    link, inner = bench.schema.pointer(tested.dataset.name, tested.field.name), branches(listed.args["query"])[0]
    to_owner = [each for each in bench.schema.links if (each.table, each.target) == (tested.dataset.name, owner)]
    if not link and to_owner and bench.place(inner.selects[0].unalias()) == tested:
        # No order is missing from the list of orders: it is their owners that may be.
        link = to_owner[0]
        inner.set("expressions", [bench.column(inner, link.table, link.field)])
    inside = {each.name for each in listed.args["query"].find_all(exp.Table)}
    kept, other = sorted(sources(select), key=lambda each: each.name != folded(owner))
    if other.name in inside and _points_at(bench, other, [owner]) and (link or tested.dataset.name == owner):
        listed.set("this", bench.column(select, owner, link.target_field if link else tested.field.name))
        select.set("expressions", [each.copy() for each in dict.fromkeys(outputs)])
        select.set("from_", exp.From(this=kept.copy()))
        select.set("joins", None)


def drop_unasked(bench: RepairContext) -> None:
    select, cues = bench.flat, bench.cues
    if select is None or select.args.get("having") or select.args.get("limit") or not aggregates_in(select):
        return
    terms = group_terms(select) or [each.unalias() for each in select.selects if not aggregates_in(each)]
    cued = cues.doing("by", "each", "per", "trend", "compare", *GRAINS)
    # "Per click" divides.
    cued = [each for each in cued if not (each.has_role("per") and select.find(exp.Div))]
    asked = cued or cues.asks_which or cues.said.unknown_words
    if (
        terms
        and not asked
        and not any(bench.is_named(column) for term in terms for column in term.find_all(exp.Column))
    ):
        select.set("expressions", [each for each in select.selects if aggregates_in(each)] or select.selects)
        select.set("group", None)
        select.set("order", None)


def ungroup_the_totalled(bench: RepairContext) -> None:
    """A group for each amount leaves nothing to add up."""
    select = bench.flat
    terms = group_terms(select) if select else []
    totalled = [each.this for each in aggregates_in(select) if isinstance(each, exp.Sum | exp.Avg)] if select else []
    shown = [each.unalias() for each in select.selects] if select else []
    kept = [each.copy() for each in terms if each not in totalled or each in shown]
    if select and 0 < len(kept) < len(terms):
        select.set("group", exp.Group(expressions=kept))


def add_asked(bench: RepairContext) -> None:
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
    grains = [] if select.find(exp.Min, exp.Max) else grains
    grains += [grain for cue in cues.doing("by", "each", "per") if (grain := cues.grain_after(cue))]
    new: exp.Expr | None = exp.TimestampTrunc(this=dated, unit=exp.var(grains[0].upper())) if grains and dated else None
    for cue in cues.doing("by", "each") if new is None else ():
        for table, field in cues.after(cue):
            if field and field.role == "dimension" and not (cue.has_role("per") and select.find(exp.Div)):
                column = bench.column(select, table, field.name)
                tested = any(each == column for each in select.find_all(exp.Column))
                new = new or (None if tested else column)
    if new:
        select.set("expressions", [new, *select.selects])
        select.group_by(new.copy(), copy=False)


def keep_months_apart(bench: RepairContext) -> None:
    """March of one year is not March of the next."""
    select = bench.flat
    for term in group_terms(select) if select and not select.find(exp.Year) else ():
        if select and isinstance(term, exp.Month):
            for month in [
                each for each in select.find_all(exp.Month) if each == term and not each.find_ancestor(exp.Where)
            ]:
                month.replace(exp.TimestampTrunc(this=month.this.copy(), unit=exp.var("MONTH")))


def keep_the_asked_number(bench: RepairContext) -> None:
    root, cues = bench.tree.root, bench.cues
    counts = [
        int(number.value)
        for cue in cues.marked("position")
        for number in cues.said.numbers
        if 0 <= number.start - cue.end <= 1 and number.value >= 1 and not number.percent
    ]
    if len(counts) == 1 and root.args.get("order"):
        root.set("limit", exp.Limit(expression=exp.Literal.number(counts[0])))


def name_the_codes(bench: RepairContext) -> None:
    """People know a customer by name, and not by number."""
    root, select = bench.tree.root, branches(bench.tree.root)[0]
    places = [bench.place(each.unalias()) for each in select.selects]
    for output, place in zip(list(select.selects), places, strict=True):
        if place is None:
            continue
        link = bench.schema.pointer(place.dataset.name, place.field.name)
        owner = bench.schema.tables[link.target] if link else place.dataset
        key, name = link.target_field if link else place.field.name, owner.name_field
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


def give_whole_names(bench: RepairContext) -> None:
    """A person is not known by a first name alone."""
    select = bench.flat
    for output in list(select.selects) if select else ():
        place = bench.place(output.unalias())
        halves = [each for each in place.dataset.own_fields if _is_half_a_name(each)] if place else []
        if select and place and place.field in halves and not bench.cues.said.has(fold(place.field.label)):
            shown = [bench.tree.field(each.unalias()) for each in select.selects]
            missing = (bench.column(select, place.dataset.name, each.name) for each in halves if each not in shown)
            select.select(*filter(None, missing), copy=False)


def _is_half_a_name(field: Field) -> bool:
    return term_key(field.label) in map(term_key, wordings("people", "half_a_name"))


def _keep_the_unnamed(select: exp.Select, column: exp.Column) -> None:
    if all(each.alias_or_name != column.table for each in sources(select)):
        select.append("joins", exp.Join(this=exp.table_(column.table, quoted=True), side="LEFT"))
