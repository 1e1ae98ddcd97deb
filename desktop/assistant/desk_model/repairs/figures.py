"""Figures that a small model works out row by row, where totals are meant."""

from sqlglot import exp

from connectors.sql.conditions import condition_at, conditions_in, conjuncts, constant, is_constant
from connectors.sql.tree import folded, own
from desktop.assistant.arguments.slot import Atom
from desktop.assistant.desk_model.repairs.bench import RepairContext, over, rebuild, without
from desktop.assistant.statements.comparing import period_of
from desktop.assistant.statements.grouping import aggregates_in, group_terms, is_grouped
from desktop.assistant.statements.kinds import adds_up
from desktop.assistant.statements.schema import repeated_key
from desktop.language.concepts import noun_of

_COUNT = exp.Count(this=exp.Star())


def count_codes(bench: RepairContext) -> None:
    """Codes and names cannot be added up."""
    for total in list(bench.tree.root.find_all(exp.Sum)):
        if (field := bench.tree.field(total.this)) and field.role in ("identifier", "name"):
            total.replace(exp.Count(this=total.this))


def count_what_passes(bench: RepairContext) -> None:
    """A test has a value in every row, whether or not it holds."""
    for count in bench.tree.root.find_all(exp.Count):
        if isinstance(count.this, exp.Predicate):
            count.set("this", exp.case().when(count.this, "1"))


def drop_invented_factors(bench: RepairContext) -> None:
    for product in list(bench.tree.root.find_all(exp.Mul)):
        factor = product.expression
        if (
            is_constant(factor)
            and bench.grounding.trace(Atom("constant", constant(factor)), (), ()).origin == "guessed"
        ):
            product.replace(product.this)


def leave_unrounded(bench: RepairContext) -> None:
    for rounded in list(bench.tree.root.find_all(exp.Round)) if "round" not in bench.cues.said.folded else ():
        rounded.replace(exp.Paren(this=rounded.this))


def total_bare_amounts(bench: RepairContext) -> None:
    """ "Sales in the West" is one figure, and "sales by city" one for each."""
    select, cues = bench.flat, bench.cues
    if select is None or is_grouped(select) or select.args.get("limit") or select.args.get("distinct"):
        return
    amounts = [each.unalias() for each in select.selects if _is_an_amount(each, bench)]
    others = [each.unalias() for each in select.selects if not _is_an_amount(each, bench)]
    lists = cues.doing("list", "which_one", "who", "rank", "rows") or cues.said.names_records
    tested = (bench.place(found.subject) for found in conditions_in(select) if found.op == "is")
    if any(place and place.field.name == place.dataset.key for place in tested):
        return
    repeats = all((place := bench.place(each)) and place.field.role == "dimension" for each in others)
    if (
        amounts
        and (cues.doing("sum", "how_much") or not lists)
        and (not others or (repeats and cues.doing("by", "each")))
    ):
        for amount in amounts:
            amount.replace(_totalled(amount, bench))


def divide_totals(bench: RepairContext) -> None:
    """A rate is the ratio of two totals, and not the average of each row's ratio."""
    for select in bench.tree.root.find_all(exp.Select):
        kinds = (exp.Avg, exp.Sum, exp.Min, exp.Max) if select.args.get("group") else (exp.Avg, exp.Sum)
        for total in aggregates_in(select):
            if isinstance(total, kinds) and _is_a_ratio(total.this, bench):
                total.replace(_totalled(total.this.unnest(), bench))


def time_in_the_asked_unit(bench: RepairContext) -> None:
    """One date less another is days, where hours or minutes were asked for."""
    units = [unit for unit in ("HOUR", "MINUTE", "SECOND") if bench.cues.marked(f"{unit.lower()}s")]
    for gap in bench.tree.root.find_all(exp.DateDiff) if len(units) == 1 else ():
        if gap.text("unit").upper() == "DAY" and not gap.find_ancestor(exp.Mul, exp.Div):
            gap.set("unit", exp.var(units[0]))


def take_the_median(bench: RepairContext) -> None:
    root = bench.tree.root
    if bench.cues.doing("median") and not root.find(exp.Median, exp.PercentileCont, exp.Quantile):
        for average in list(root.find_all(exp.Avg)):
            average.replace(exp.Median(this=average.this))


def total_first(bench: RepairContext) -> None:
    """The average order, or the median customer, is taken over their totals and not over their lines."""
    select = bench.flat
    outer = (
        [each for each in aggregates_in(select) if isinstance(each, exp.Avg | exp.Median | exp.Max | exp.Min)]
        if select
        else []
    )
    outer = [each for each in outer if each.find_ancestor(exp.Order, exp.Having) is None]
    if select is None or len(outer) != 1 or select.args.get("having"):
        return
    figure, terms = outer[0], group_terms(select)
    field, nested = bench.tree.field(figure.this), figure.this.find(exp.AggFunc)
    counts = bool(field and field.role == "identifier")
    if not (nested or (isinstance(figure, exp.Avg | exp.Median) and (counts or adds_up(figure.this, bench.tree)))):
        return
    if nested and terms and isinstance(figure, exp.Min | exp.Max) and len(select.selects) > 1:
        figure.replace(figure.this)
        return
    unit = _unit(bench, select, terms, plainly=bool(nested or counts))
    if unit is None:
        if nested:
            figure.replace(type(figure)(this=nested.this) if isinstance(nested, exp.Sum) else figure.this)
        return
    same = unit is not None and any(unit == term or _identifies(bench, term, unit) for term in terms)
    keys = [] if same else [term.copy() for term in terms]
    inner = without(select, "group", "order", "limit", "distinct")
    total = figure.this.copy() if nested else _COUNT.copy() if counts else exp.Sum(this=figure.this.copy())
    named = [exp.alias_(key, key.name or f"group{at}", quoted=True) for at, key in enumerate(keys)]
    inner.set("expressions", [*named, exp.alias_(total, "total")])
    outputs, result = [exp.column(each.alias, quoted=True) for each in named], type(figure)(this=exp.column("total"))
    new = over(inner.group_by(*keys, unit), *outputs, result).group_by(*outputs)
    if keys and (order := select.args.get("order")) and aggregates_in(order):
        new.set(
            "order",
            exp.Order(expressions=[exp.Ordered(this=result.copy(), desc=order.expressions[0].args.get("desc"))]),
        )
        new.set("limit", select.args.get("limit"))
    rebuild(select, new)


def _unit(bench: RepairContext, select: exp.Select, terms: list[exp.Expr], *, plainly: bool) -> exp.Expr | None:
    """What each total is of."""
    cues = bench.cues
    for dataset in bench.datasets(select):
        key = repeated_key(dataset)
        column = key and bench.column(select, dataset.name, key.name)
        named = [field for cue in cues.doing("average", "median", "per") for _, field in cues.after(cue)[:2]]
        if column and (key in named or cues.marked("each_order")):
            return column
    of_totals = plainly or cues.doing("sum", "running")
    if terms and of_totals and not cues.doing("by") and (plainly or cues.doing("per")):
        return terms[0].copy()
    for cue in cues.doing("per") if of_totals else ():
        for table, field in cues.after(cue):
            dataset = bench.schema.tables[table]
            if column := bench.column(select, table, field.name if field else dataset.key):
                return column
    return None


def _identifies(bench: RepairContext, term: exp.Expr, unit: exp.Expr) -> bool:
    one, other = bench.place(term), bench.place(unit)
    return bool(
        one and other and bench.schema.related(one.dataset.name, one.field.name, other.dataset.name, other.field.name)
    )


def share_of_the_whole(bench: RepairContext) -> None:
    """A share's part is tested inside its figure. In WHERE, it narrows the whole too."""
    select, cues = bench.flat, bench.cues
    if select is None or not (cues.share or cues.marked("rate")) or select.find(exp.Subquery):
        return
    where = conjuncts(select.args.get("where"))
    inside = [part for output in select.selects for each in own(output, exp.If) for part in conjuncts(each.this)]
    tests = list(dict.fromkeys([*inside, *where]))
    figures = [each for each in select.selects if aggregates_in(each)]
    if any(is_a_share(each) for each in figures):
        if len(set(inside)) == 1 and inside[0] in where and not group_terms(select):
            kept = [each.copy() for each in where if each != inside[0]]
            select.set("where", exp.Where(this=exp.and_(*kept)) if kept else None)
        return
    part = [each for each in tests if not _is_of_the_whole(each, bench)]
    amounts = [
        c
        for each in figures
        for c in each.find_all(exp.Column)
        if adds_up(c, bench.tree) and not c.find_ancestor(exp.Predicate)
    ]
    if not part or not figures:
        return
    chosen = exp.case().when(exp.and_(*part), amounts[0].copy() if amounts else exp.Literal.number(1))
    top, bottom = (
        (exp.Sum(this=chosen), exp.Sum(this=amounts[0].copy())) if amounts else (exp.Count(this=chosen), _COUNT.copy())
    )
    whole = [each.copy() for each in tests if each not in part]
    share = exp.Div(this=top, expression=bottom)
    select.set("where", exp.Where(this=exp.and_(*whole)) if whole else None)
    select.set("expressions", [*(each.copy() for each in group_terms(select)), share])
    for ordered in select.args["order"].expressions if select.args.get("order") else ():
        ordered.set("this", share.copy())


def is_a_share(figure: exp.Expr) -> bool:
    """Its two sides differ, and the narrower is on top."""
    if (ratio := figure.find(exp.Div)) is None:
        return bool(isinstance(average := figure.find(exp.Avg), exp.Avg) and average.find(exp.If))
    sides = [[each.this for each in side.find_all(exp.AggFunc)] for side in (ratio.this, ratio.expression)]
    narrowed = [bool(side.find(exp.If, exp.Filter)) for side in (ratio.this, ratio.expression)]
    if ratio.expression.find(exp.Window, exp.Subquery):
        return True
    return (
        all(sides)
        and sides[0] != sides[1]
        and narrowed != [False, True]
        and not any(s.find(exp.AggFunc) for s in sides[1])
    )


def _is_of_the_whole(test: exp.Expr, bench: RepairContext) -> bool:
    """In "what share of 2025 sales was web", and "the share of urgent tickets that…", what follows "of"."""
    found, said = condition_at(test), bench.cues.said
    if found is None or period_of(found, bench.tree):
        return found is not None
    names = [each for each in said.names if any(holder.value in found.values for holder in each.holders)]
    cue = (bench.cues.doing("share") or bench.cues.marked("rate"))[0]
    follows = bool(names) and names[0].start >= cue.end
    others = [each for each in said.names if each.start < cue.start]
    return follows and (
        bool(others) or (names[0].start - cue.end <= len(" of the ") and said.folded[names[0].end :].count(" ") > 2)
    )


def count_each_once(bench: RepairContext) -> None:
    """ "How many customers", of a dataset with several rows for each."""
    select, cues = bench.flat, bench.cues
    counts = [each for each in aggregates_in(select) if isinstance(each, exp.Count)] if select else []
    if select is None or len(set(counts)) != 1 or isinstance(counts[0].this, exp.Distinct | exp.Case):
        return
    nouns = [each for cue in cues.doing("count")[:1] for each in cues.after(cue)]
    own_tables = {each.name for each in bench.datasets(select)}
    pointed = {link.target: link for link in bench.schema.links if link.table in own_tables and link.unique}
    if any(field is None and table in own_tables - pointed.keys() for table, field in nouns):
        return
    named = next((table for table, field in nouns if field is None), None)
    bare = len(select.selects) == 1 and not any(map(select.args.get, ("where", "group", "joins")))
    if named and bare and not cues.said.unknown_words and len({each.start for _, each in cues.said.terms}) == 1:
        rebuild(select, exp.select(_COUNT.copy()).from_(exp.table_(named, quoted=True)))
        return
    counted = bench.place(counts[0].this)
    columns = [
        bench.column(select, table, field.name)
        if field
        else bench.column(select, pointed[table].table, pointed[table].field)
        for table, field in nouns
        if (field.role not in ("measure", "date") and table in own_tables if field else table in pointed)
    ]
    if (
        counted
        and (
            cues.doing("distinct")
            or cues.marked("kinds")
            or bench.schema.pointer(counted.dataset.name, counted.field.name)
        )
        and not group_terms(select)
    ):
        columns.append(counts[0].this.copy() if not nouns else None)
    if (column := next(filter(None, columns), None)) and column not in group_terms(select):
        for count in counts:
            count.set("this", exp.Distinct(expressions=[column.copy()]))


def count_by_code(bench: RepairContext) -> None:
    """Two customers can have one name."""
    for count in bench.tree.root.find_all(exp.Count):
        counted = count.this.expressions[0] if isinstance(count.this, exp.Distinct) else None
        place = bench.place(counted) if counted else None
        if place and counted and place.field.role != "identifier" and not bench.cues.said.has("name"):
            codes = (each for each in place.dataset.own_fields if each.role == "identifier")
            thing = noun_of(place.field.label)
            if code := next(
                (each for each in codes if noun_of(each.label) == thing != place.field.label.lower()), None
            ):
                counted.set("this", exp.to_identifier(folded(code.name), quoted=True))


def count_the_groups(bench: RepairContext) -> None:
    """ "How many customers have…" is one number, and not a count for each."""
    select, cues = bench.flat, bench.cues
    if (
        select
        and select.args.get("having")
        and cues.doing("count")
        and not cues.doing("each", "by", "which", "list", "who")
    ):
        terms = group_terms(select)
        if terms and all(aggregates_in(each) for each in select.selects):
            inner = without(select, "order", "limit")
            inner.set("expressions", [terms[0].copy()])
            rebuild(select, over(inner, _COUNT.copy()))


def _is_an_amount(node: exp.Expr, bench: RepairContext) -> bool:
    return adds_up(node, bench.tree) or _is_a_ratio(node.unalias(), bench)


def _is_a_ratio(node: exp.Expr, bench: RepairContext) -> bool:
    node = node.unnest()
    if isinstance(node, exp.Mul) and is_constant(node.expression):
        node = node.this.unnest()
    return isinstance(node, exp.Div) and all(adds_up(side, bench.tree) for side in (node.this, node.expression))


def _totalled(node: exp.Expr, bench: RepairContext) -> exp.Expr:
    if not _is_a_ratio(node, bench):
        return exp.Sum(this=node.copy())
    node = node.copy()
    ratio = node.find(exp.Div)
    assert ratio is not None
    for side in ("this", "expression"):
        ratio.set(side, exp.Sum(this=ratio.args[side].unnest()))
    return node
