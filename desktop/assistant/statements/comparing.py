"""Makes both sides of a comparison the same sort of thing, and each stretch of dates one condition."""

import re
from collections.abc import Iterator
from datetime import date

from sqlglot import exp

from connectors import Field, InvalidInput, Period, tr
from connectors.contract.operators import SEARCHES
from connectors.contract.query import Grain
from connectors.inference.vocabulary import YES_NO
from connectors.sql.conditions import Condition, condition_at, conditions_in, conjuncts, drop, is_constant, predicate
from connectors.sql.dialects import SECONDS_IN, days_between
from connectors.sql.tree import Tree, branches, folded, origins, source_of
from desktop.assistant.statements.kinds import OverTime, field_behind, grain_of, kind_of
from desktop.assistant.statements.schema import TIME_OF_DAY
from desktop.language.calendar import DAY, around

_YES = {"yes", "y", "true", "1", "是"}
_DAY = re.compile(r"(\d{4})(?:[-/](\d\d?)(?:[-/](\d\d?))?)?(?:[ T](?:00:00(?::00)?|23:59:59\S*))?[-%]*")
_PARTS_OF_A_DAY = ("24", "24.0", "1440", "86400")
_NUMBER = re.compile(r"-?\d+(\.\d+)?")


def align(tree: Tree) -> None:
    for cast in list(tree.root.find_all(exp.Cast)):
        if cast.to.is_type("DATE") and kind_of(cast.this, tree) == "date":
            cast.replace(cast.this)
    for gap in reversed(list(tree.root.find_all(exp.Sub))):
        if all(kind_of(side, tree) == "date" for side in (gap.this, gap.expression)):
            gap.replace(days_between(gap.expression, gap.this))
    for elapsed in list(tree.root.find_all(exp.DateDiff)):
        _time_by_the_clock(elapsed, tree)
    for interval in list(tree.root.find_all(exp.Interval)):
        if isinstance(interval.parent, exp.Predicate) and interval.text("unit").upper().startswith("DAY"):
            interval.replace(exp.Literal.number(interval.this.name))
    _spell_out_flags(tree)
    for found in conditions_in(tree.root):
        _align(found, tree)
    _join_months_to_years(tree)
    _join_periods(tree)
    _read_digits_as_numbers(tree)


def match_listed_codes(tree: Tree) -> None:
    """One file may hold as numbers the codes that another holds as text."""
    for test in tree.root.find_all(exp.In):
        selects = branches(test.args["query"]) if test.args.get("query") else []
        sides = [test.this, *(each.selects[0].unalias() for each in selects)]
        kinds = [field.kind if (field := tree.field(side)) else None for side in sides]
        for side, kind in zip(sides, kinds, strict=True) if set(kinds) == {"text", "number"} else ():
            if kind == "text":
                side.replace(exp.TryCast(this=side.copy(), to=exp.DataType.build("DOUBLE")))


def check_kinds(tree: Tree) -> None:
    """The engine would refuse these only once it has rows."""
    for found in conditions_in(tree.root):
        field = tree.field(found.subject)
        for value in found.values if field and field.kind != "text" and found.op not in SEARCHES else ():
            if field and ":" not in str(value):
                field.checked(value)
    for test in tree.root.find_all(exp.Predicate):
        if isinstance(test, exp.Between) and all(map(is_constant, test.iter_expressions())):
            raise InvalidInput(tr("A condition must be about a field."))


def period_of(found: Condition, tree: Tree) -> Period | None:
    """The days that a condition on a date lets through."""
    if kind_of(found.subject, tree) != "date" or grain_of(found.subject):
        return None
    return _span(found, "day") if all(len(str(value)) == len("2000-01-01") for value in found.values) else None


def within(subject: exp.Expr, period: Period) -> exp.Expr:
    days = [str(day) for day in (period.start, period.end) if day]
    op = "between" if len(days) == 2 else "at_least" if period.start else "at_most"
    return predicate(subject, op, days, dates=True)  # type: ignore[arg-type]


def is_flag(field: Field) -> bool:
    return bool(field.values) and {value.lower() for value in field.values[:3]} <= YES_NO


def _align(found: Condition, tree: Tree) -> None:
    subject, field = found.subject, field_behind(found.subject, tree)
    if isinstance(subject, exp.Lower | exp.Upper) and tree.field(subject.this) and found.exact:
        subject, field = subject.this, tree.field(subject.this)
    dated = grain_of(subject) or (OverTime(subject, "day") if kind_of(subject, tree) == "date" else None)
    if found.values in (("",), ("NULL",), ("null",)) and found.op in ("is", "is_not"):
        found.node.replace(predicate(subject, "empty" if found.op == "is" else "not_empty", ()))
    elif dated and found.values:
        if period := _span(found, dated.grain):
            found.node.replace(within(dated.date, period))
        elif any(":" in str(value) for value in found.values):
            _add_time_of_day(subject, tree)
    elif field and found.exact and found.values:
        values, texts = found.values, [str(value) for value in found.values]
        if field.kind == "text" and found.op in ("is", "is_not"):
            values = tuple(texts)
        elif field.kind == "number" and found.op not in SEARCHES and all(map(_NUMBER.fullmatch, texts)):
            values = tuple(field.checked(value) for value in values)
            if field.unit == "%" and all(1 < float(text) <= 100 for text in texts):
                values = tuple(float(text) / 100 for text in texts)
        found.node.replace(predicate(subject, found.op, values))


def _span(found: Condition, grain: Grain) -> Period | None:
    units = [_unit(value, grain) for value in found.values]
    if not units or not all(units) or (len(units) > 1 and found.op != "between"):
        return None
    start, end = units[0].start if units[0] else None, units[-1].end if units[-1] else None
    assert start and end
    spans = {
        "is": Period(start=start, end=end),
        "contains": Period(start=start, end=end),
        "between": Period(start=start, end=end),
        "at_least": Period(start=start),
        "at_most": Period(end=end),
        "above": Period(start=end + DAY) if end < date.max else None,
        "below": Period(end=start - DAY) if start > date.min else None,
    }
    return spans.get(found.op)


def _unit(value: object, grain: Grain) -> Period | None:
    """The year, month or day that a constant names."""
    parts = _DAY.fullmatch(str(value))
    if parts is None:
        return None
    try:
        day = date(int(parts[1]), int(parts[2] or 1), int(parts[3] or 1))
        return around(day, grain if parts[3] else "month" if parts[2] else "year")
    except (ValueError, OverflowError):
        return None


def _add_time_of_day(column: exp.Expr, tree: Tree) -> None:
    field, source = tree.field(column), source_of(column) if isinstance(column, exp.Column) else None
    if field and source and (time := tree.datasets[source.name].find(field.name + TIME_OF_DAY)):
        own = exp.column(folded(time.name), table=source.alias_or_name, quoted=True)
        moment = exp.Concat(expressions=[column.copy(), exp.Literal.string(" "), own], coalesce=True)
        column.replace(exp.TryCast(this=moment, to=exp.DataType.build("TIMESTAMP")))


def _time_by_the_clock(gap: exp.DateDiff, tree: Tree) -> None:
    """A date's time of day is a field of its own, which hours and minutes between two dates need."""
    unit, product = gap.text("unit").upper(), gap.find_ancestor(exp.Mul, exp.Select)
    scaled = isinstance(product, exp.Mul) and any(each.name in _PARTS_OF_A_DAY for each in product.iter_expressions())
    if unit in SECONDS_IN and (unit != "DAY" or scaled):
        for end in (gap.this, gap.expression):
            _add_time_of_day(end, tree)
        if unit != "SECOND" and gap.find(exp.TryCast):
            seconds = days_between(gap.expression, gap.this, "SECOND")
            elapsed = exp.Div(this=seconds, expression=exp.Literal.number(SECONDS_IN[unit]))
            gap.replace(exp.Paren(this=elapsed) if isinstance(gap.parent, exp.Binary) else elapsed)


def _spell_out_flags(tree: Tree) -> None:
    """A column of yes and no, taken for a truth value."""
    for column in list(tree.root.find_all(exp.Column)):
        field, parent = tree.field(column), column.parent
        if not (field and is_flag(field)):
            continue
        yes = next((value for value in field.values if value.lower() in _YES), "true")
        if isinstance(parent, exp.EQ | exp.NEQ | exp.Is) and parent.this is column:
            other = parent.expression
            said = str(other.this).lower() if isinstance(other, exp.Boolean | exp.Literal) else ""
            if said in YES_NO and said not in map(str.lower, field.values if other.is_string else ()):
                holds = (said in _YES) != isinstance(parent, exp.NEQ)
                parent.replace(predicate(column, "is" if holds else "is_not", [yes]))
        elif isinstance(parent, exp.Where | exp.Connector | exp.Not):
            column.replace(predicate(column, "is", [yes]))
        elif isinstance(parent, exp.Sum | exp.Avg):
            column.replace(exp.case().when(predicate(column, "is", [yes]), "1").else_("0"))


def _together(tree: Tree) -> Iterator[list[Condition]]:
    """Each set of conditions that must all hold."""
    for node in list(tree.root.find_all(exp.And)):
        if not isinstance(node.parent, exp.And):
            yield [found for part in conjuncts(node) if (found := condition_at(part))]


def _join_months_to_years(tree: Tree) -> None:
    for conditions in _together(tree):
        for part in conditions:
            by_month = isinstance(part.subject, exp.Month) or part.subject.text("format") == "%m"
            if part.op != "is" or len(part.values) > 1 or not (by_month or isinstance(part.subject, exp.Quarter)):
                continue
            year = next((each for each in conditions if each.subject == part.subject.this), None)
            period, number = period_of(year, tree) if year else None, str(part.values[0])
            if year and period and period.start and period == around(period.start, "year") and number.isdigit():
                month = int(number) * (1 if by_month else 3)
                if 1 <= month <= 12:
                    days = around(period.start.replace(month=month), "month" if by_month else "quarter")
                    year.node.replace(within(year.subject, days))
                    drop(part.node)


def _join_periods(tree: Tree) -> None:
    for conditions in _together(tree):
        dated = [(found, period) for found in conditions if (period := period_of(found, tree))]
        for first, start in ((found, period.start) for found, period in dated if not period.end):
            last = next((each for each in dated if each[0].subject == first.subject and not each[1].start), None)
            if last and start and last[1].end and start <= last[1].end:
                first.node.replace(within(first.subject, Period(start=start, end=last[1].end)))
                drop(last[0].node)
                dated.remove(last)


def _read_digits_as_numbers(tree: Tree) -> None:
    """Codes are kept as text, and 10 would come before 9."""
    for column in list(tree.root.find_all(exp.Column)):
        field, parent = tree.field(column), column.parent
        if not (field and field.kind == "text" and field.values and all(map(_NUMBER.fullmatch, field.values[:50]))):
            continue
        ranked = isinstance(parent, exp.GT | exp.GTE | exp.LT | exp.LTE | exp.Between | exp.Min | exp.Max)
        worked = isinstance(parent, exp.Sum | exp.Avg | exp.Add | exp.Sub | exp.Mul | exp.Div)
        if (ranked or worked) and max(map(len, field.values[:50])) < 16:
            column.replace(exp.TryCast(this=column.copy(), to=exp.DataType.build("DOUBLE")))
            for other in parent.iter_expressions() if parent else ():
                if is_constant(other) and other.is_string and _NUMBER.fullmatch(other.name):
                    other.replace(exp.Literal.number(other.name))
    for ordered in list(tree.root.find_all(exp.Ordered)):
        field = field_behind(ordered.this, tree)
        digits = field and field.kind == "text" and field.values and all(map(str.isdecimal, field.values[:50]))
        select = ordered.parent.parent if ordered.parent else None
        if digits and isinstance(select, exp.Select) and not select.args.get("distinct"):
            named = isinstance(ordered.this, exp.Column) and not ordered.this.table
            term = origins(ordered.this)[0].copy() if named else ordered.this
            ordered.set("this", exp.TryCast(this=term, to=exp.DataType.build("DOUBLE")))
