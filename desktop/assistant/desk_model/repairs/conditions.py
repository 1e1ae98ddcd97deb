"""Conditions that a small model invents, drops or joins wrongly."""

import re
from itertools import combinations

from sqlglot import exp

from connectors import Period
from connectors.sql.behind import Basis
from connectors.sql.conditions import Condition, condition_at, conditions_in, conjuncts, drop, predicate
from connectors.sql.tree import branches, sources
from desktop.assistant.arguments.slot import Atom
from desktop.assistant.desk_model.repairs.bench import RepairContext, over, rebuild, without
from desktop.assistant.statements.comparing import period_of, within
from desktop.assistant.statements.grouping import aggregates_in, group_terms
from desktop.assistant.statements.kinds import kind_of
from desktop.assistant.statements.schema import repeated_key
from desktop.assistant.statements.values import place_of
from desktop.language.calendar import DAY
from desktop.language.concepts import is_about, value_about


def drop_invented_values(bench: RepairContext) -> None:
    """One that neither the request nor the data has, and a list of every value that there is."""
    for found in conditions_in(bench.tree.root):
        place = place_of(found.subject, bench.tree)
        if not (place and found.op == "is" and place.field.values) or any(
            _is_said(bench, found, v) for v in found.values
        ):
            continue
        values, explained = set(place.field.values), not bench.cues.said.unknown_words
        absent = values.isdisjoint(found.values) and place.field.all_values_listed
        if _only_narrows(found) and (
            values == set(found.values) or (explained and (absent or not bench.is_named(found.subject)))
        ):
            drop(found.node)


def drop_constant_tests(bench: RepairContext) -> None:
    for test in list(bench.tree.root.find_all(exp.Between)):
        if not test.find(exp.Column):
            drop(test)


def drop_dates_of_codes(bench: RepairContext) -> None:
    """A stretch of days, tested on a receipt's number."""
    for found in conditions_in(bench.tree.root):
        field = bench.tree.field(found.subject)
        days = found.op == "between" and all(re.fullmatch(r"\d{4}-\d\d-\d\d", str(each)) for each in found.values)
        if days and field and field.kind == "text" and field.role == "identifier":
            drop(found.node)


def look_up_names(bench: RepairContext) -> None:
    """A name is sought among the codes that stand for it."""
    for found in conditions_in(bench.tree.root):
        place, select = bench.place(found.subject), found.node.parent_select
        link = place and bench.schema.pointer(place.dataset.name, place.field.name)
        if not (place and link and select and found.op in ("is", "is_not")) or set(found.values) & set(
            place.field.values
        ):
            continue
        for field in bench.schema.tables[link.target].own_fields:
            if set(found.values) <= set(field.values) and field.name != link.target_field:
                found.subject.replace(bench.column(select, link.target, field.name) or found.subject)
                break


def drop_invented_todays(bench: RepairContext) -> None:
    """Nothing in the request sets a date against today."""
    said, today = bench.cues.said, bench.cues.said.calendar.today
    if said.unknown_words or said.numbers or bench.cues.marked("present", "timely"):
        return
    tests = [(found, period) for found in conditions_in(bench.tree.root) if (period := period_of(found, bench.tree))]
    for found, period in tests:
        up_to_today = period.start is None and period.end in (today, today - DAY)
        if up_to_today and _only_narrows(found) and (len(tests) > 1 or not said.periods):
            drop(found.node)


def date_each_amount(bench: RepairContext) -> None:
    """Sales in a period go by their own date, and not by that of a visit to the same customer."""
    for test in bench.tree.root.find_all(exp.If):
        amount, select = bench.place(test.args["true"]), test.parent_select
        for column in list(test.this.find_all(exp.Column)) if amount and select and amount.dataset.date_field else ():
            dated = bench.place(column)
            if amount and select and dated and dated.field.kind == "date":
                path = bench.schema.path([amount.dataset.name], dated.dataset.name) or ()
                if not all(link.unique for link in path):
                    column.replace(bench.column(select, amount.dataset.name, str(amount.dataset.date_field)) or column)


def keep_the_won(bench: RepairContext) -> None:
    """A deal's size, how long it takes, and what was sold, are about the deals that were won."""
    basis = Basis.of(bench.tree)
    dataset = bench.tree.datasets[basis.table.name]
    won, read = value_about(dataset, "won"), [field.name for field in bench.tree.fields_read(basis.table.name)]
    sizes = [bench.tree.field(each.this) for each in basis.select.find_all(exp.Avg, exp.Median)]
    about_size = any(field and field.name == dataset.main_measure for field in sizes)
    about_size |= any(each.find(exp.DateDiff) for each in basis.select.find_all(exp.Avg, exp.Median))
    if (
        won
        and value_about(dataset, "lost")
        and won.field not in read
        and (about_size or bench.cues.said.request.has_role("sold"))
    ):
        column = bench.column(basis.select, dataset.name, won.field)
        basis.select.where(*(predicate(each, "is", won.values) for each in filter(None, [column])), copy=False)


def take_the_requests_dates(bench: RepairContext) -> None:
    tree, asked = bench.tree, bench.cues.periods
    dated = [(found, period) for found in conditions_in(tree.root) if (period := period_of(found, tree))]
    wrong = [
        found
        for found, period in dated
        if bench.grounding.trace(Atom("period", period.iso), (), ()).origin == "guessed"
    ]
    for found in wrong:
        if len(asked) == 1 == len(dated):
            found.node.replace(within(found.subject, asked[0]))
        elif not asked and not bench.cues.said.numbers and _only_narrows(found):
            drop(found.node)
    tests = [each for each in conditions_in(tree.root) if each.values]
    years = {day.year for each in asked for day in (each.start, each.end) if day}
    in_time = dated or any(kind_of(c, tree) == "date" for each in tests for c in each.subject.find_all(exp.Column))
    if len(asked) == 1 and not (in_time or any(str(v) in map(str, years) for each in tests for v in each.values)):
        _add_period(bench, asked[0])


def _add_period(bench: RepairContext, period: Period) -> None:
    basis, said = Basis.of(bench.tree), bench.cues.said
    if len(list(bench.tree.root.find_all(exp.Table))) > len(bench.datasets(basis.select)) or bench.grounding.exclusions:
        return
    named = [(table, sense.field) for table, each in said.terms for sense in each.meaning("field")]
    usual = [
        (each.name, each.date_field) for each in (bench.tree.datasets[basis.table.name], *bench.datasets(basis.select))
    ]
    for table, name in (*named, *usual):
        field = bench.schema.tables[table].find(name)
        if (
            field
            and field.kind == "date"
            and not field.link
            and (column := bench.column(basis.select, table, field.name))
        ):
            basis.select.where(within(column, period), copy=False)
            return


def add_dropped_names(bench: RepairContext) -> None:
    select, said = bench.flat, bench.cues.said
    if select is None or bench.grounding.exclusions or bench.cues.doing("or", "compare") or select.find(exp.Subquery):
        return
    atoms = [Atom("value", value, "", found.op) for found in conditions_in(select) for value in found.values]
    unused, tested = bench.grounding.unused(atoms), [found.subject for found in conditions_in(select)]
    for name in (each for each in said.names if each.exact and each.text in unused):
        for holder in name.holders:
            if (column := bench.column(select, holder.table, holder.field)) and column not in tested:
                select.where(predicate(column, "is", [holder.value]), copy=False)
                break


def keep_the_current(bench: RepairContext) -> None:
    """ "Current staff" have no date of leaving, where that is the one date that a row may lack."""
    basis = Basis.of(bench.tree)
    dataset = bench.tree.datasets[basis.table.name]
    open_ended = [field for field in dataset.own_fields if field.kind == "date" and field.has_gaps]
    read = [bench.tree.field(each.subject) for each in conditions_in(bench.tree.root)]
    states = any(field.role == "dimension" and is_about(field, "status") for field in dataset.own_fields)
    if bench.cues.marked("current") and len(open_ended) == 1 and open_ended[0] not in read and not states:
        column = bench.column(basis.select, dataset.name, open_ended[0].name)
        basis.select.where(*(predicate(each, "empty", ()) for each in filter(None, [column])), copy=False)


def negate_by_owner(bench: RepairContext) -> None:
    """ "Staff who have not done the course", written as those who have."""
    select, negations = bench.flat, bench.grounding.exclusions
    if (
        select is None
        or len(negations) != 1
        or select.find(exp.Not, exp.NEQ, exp.Subquery)
        or select.args.get("having")
    ):
        return
    after = {
        holder.value for name in bench.cues.said.names if name.start >= negations[0].end for holder in name.holders
    }
    tests = [found for found in conditions_in(select) if found.op == "is" and after & set(found.values)]
    owner = next((place for each in _owners(select) if (place := bench.place(each))), None)
    tested = bench.place(tests[0].subject) if len(tests) == 1 else None
    path = bench.schema.path([owner.dataset.name], tested.dataset.name) if owner and tested else None
    if not (owner and path and not path[0].unique and (key := bench.column(select, owner.dataset.name, path[0].field))):
        return
    having = without(select, "distinct", "group", "order", "limit")
    having.set("expressions", [key.copy()])
    having.set("where", exp.Where(this=tests[0].node.copy()))
    parts = conjuncts(select.args.get("where"))
    own = [part.copy() for part in parts if all(each.table == key.table for each in part.find_all(exp.Column))]
    select.set("from_", exp.From(this=next(each for each in sources(select) if each.alias_or_name == key.table).copy()))
    select.set("joins", None)
    select.set(
        "expressions", [each for each in select.selects if all(c.table == key.table for c in each.find_all(exp.Column))]
    )
    select.set("where", exp.Where(this=exp.and_(*own, exp.not_(key.isin(query=having)))))


def exclude_by_owner(bench: RepairContext) -> None:
    """ "Customers who never…" leaves out customers, and not single rows of theirs."""
    select = bench.flat
    for listed in select.find_all(exp.In) if select else ():
        inner = branches(listed.args["query"])[0] if listed.args.get("query") else None
        ours, theirs = bench.place(listed.this), inner and bench.place(inner.selects[0].unalias())
        if not (select and inner and ours and theirs and isinstance(listed.parent, exp.Not)):
            continue
        excluded = {(each.subject.name, each.op, each.values) for each in conditions_in(inner)}
        for found in filter(None, map(condition_at, conjuncts(select.args.get("where")))):
            if (found.subject.name, found.op, found.values) in excluded and ours == theirs and len(excluded) == 1:
                drop(found.node)
        owner = next(iter(_owners(select)), None)
        place = next((bench.place(each) for each in select.find_all(exp.Column) if each == owner), None)
        if (
            ours == theirs
            and ours.field.name == ours.dataset.key
            and place
            and owner
            and place.dataset is ours.dataset
            and len(place.field.values) < place.dataset.rows
        ):
            listed.set("this", owner)
            inner.set("expressions", [bench.column(inner, place.dataset.name, place.field.name)])
            select.distinct(distinct=not aggregates_in(select), copy=False)


def reach_the_extreme(bench: RepairContext) -> None:
    """Nothing is above the highest."""
    for test in list(bench.tree.root.find_all(exp.GT, exp.LT)):
        inner = branches(test.expression)[0] if isinstance(test.expression, exp.Subquery) else None
        extreme = inner.selects[0].unalias() if inner and not inner.args.get("where") else None
        if isinstance(extreme, exp.Max if isinstance(test, exp.GT) else exp.Min) and bench.cues.doing(
            "highest", "lowest"
        ):
            test.replace(exp.EQ(this=test.this, expression=test.expression))


def choose_either(bench: RepairContext) -> None:
    """The request has "or" between two values, and the statement wants both."""
    said, select = bench.cues.said, Basis.of(bench.tree).select
    if select.find(exp.Or):
        return
    spans = [(each.start, {holder.value for holder in each.holders}) for each in said.names]
    spans += [(each.start, {each.value}) for each in said.numbers]  # type: ignore[arg-type]
    tests = [found for part in conjuncts(select.args.get("where")) if (found := condition_at(part))]
    for word in (each for each in bench.cues.doing("or") if each.text.lower() != "either"):
        before = max((each for each in spans if each[0] < word.start), default=None, key=lambda each: each[0])
        after = min((each for each in spans if each[0] > word.start), default=None, key=lambda each: each[0])
        one, other = (next((t for t in tests if side and side[1] & set(t.values)), None) for side in (before, after))
        if one and other and one is not other:
            one.node.replace(exp.paren(exp.or_(one.node.copy(), other.node.copy())))
            drop(other.node)
            return


def want_both(bench: RepairContext) -> None:
    """The request has "both" before two values, and the statement takes either."""
    select = bench.flat
    if select is None or not bench.cues.marked("both") or bench.cues.doing("or", "sum", "by"):
        return
    for found in filter(None, map(condition_at, conjuncts(select.args.get("where")))):
        side_by_side = found.subject in _owners(select) or select.find(exp.Sum, exp.Avg, exp.Having)
        if found.op == "is" and len(found.values) == 2 and not side_by_side:
            found.node.replace(predicate(found.subject, "is", found.values[:1]))
            select.where(predicate(found.subject, "is", found.values[1:]), copy=False)


def test_each_owner(bench: RepairContext) -> None:
    """No row is of two kinds. "Both a and b", and "a but never b", are about all the rows of each customer, say."""
    if (select := bench.flat) is None:
        return
    tests = [found for part in conjuncts(select.args.get("where")) if (found := condition_at(part))]
    for one, other in combinations((each for each in tests if each.op in ("is", "is_not")), 2):
        if one.subject != other.subject or "is" not in (one.op, other.op) or set(one.values) & set(other.values):
            continue
        both = one.op == other.op
        owners = _owners(select) or _orders(bench, select)
        if both and not (owners and (bench.cues.marked("both") or bench.cues.asks_which)):
            one.node.replace(predicate(one.subject, "is", [*one.values, *other.values]))
            drop(other.node)
        elif owners and select.args.get("having") is None:
            _intersect(select, owners, *sorted((one, other), key=lambda each: each.op))
        return


def _owners(select: exp.Select) -> list[exp.Expr]:
    counted = [
        each.this.expressions[0] if isinstance(each.this, exp.Distinct) else each.this
        for each in select.find_all(exp.Count)
    ]
    plain = [each.unalias() for each in select.selects if not aggregates_in(each)]
    return [each.copy() for each in group_terms(select) or plain[:1] or counted if isinstance(each, exp.Column)]


def _orders(bench: RepairContext, select: exp.Select) -> list[exp.Expr]:
    """What several rows share, for a count that names nothing."""
    dataset = bench.datasets(select)[0]
    key = repeated_key(dataset) if bench.cues.marked("both") else None
    return [column] if key and (column := bench.column(select, dataset.name, key.name)) else []


def _intersect(select: exp.Select, owners: list[exp.Expr], one: Condition, other: Condition) -> None:
    counts = bool(aggregates_in(select)) and not select.args.get("group")
    tests = [exp.CountIf(this=predicate(each.subject, "is", each.values)) for each in (one, other)]
    drop(one.node)
    drop(other.node)
    kept = without(select, "distinct", "order", "limit", "group")
    kept.set("expressions", owners)
    kept = kept.group_by(*owners).having(tests[0] > 0, tests[1] > 0 if other.op == "is" else tests[1].eq(0))
    rebuild(select, over(kept, exp.Count(this=exp.Star())) if counts else kept)


def _is_said(bench: RepairContext, found: Condition, value: object) -> bool:
    return bench.grounding.trace(Atom("value", value, found.subject.name, "is"), (), ()).origin != "guessed"


def _only_narrows(found: Condition) -> bool:
    select = found.node.parent_select
    return select in branches(found.node.root()) and any(
        found.node is each for each in conjuncts(select and select.args.get("where"))
    )
