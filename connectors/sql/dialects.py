"""Reads SQL as models write it, in a mix of SQLite, PostgreSQL and MySQL, into DuckDB's terms and with no clock."""

import re
from collections.abc import Collection
from contextlib import suppress
from datetime import date, datetime, time

import sqlglot
from sqlglot import exp
from sqlglot.errors import SqlglotError

from connectors.engine.duck import open_duckdb
from connectors.sql.allowed import CLOCKS, is_allowed
from connectors.sql.conditions import literal_of
from connectors.sql.parsing import readable

_QUOTED = r"""'(?:[^']|'')*'|"[^"]*\""""
# Each dialect gives these its own arguments, so they are kept from the parser.
_FOREIGN = "datediff|timestampdiff|datetime|date|to_char|strftime|date_add|date_sub|dateadd|date_format|julianday|age"
_MARK = "foreign_"
_CLOCKS = CLOCKS | {"curdate", "getdate", "sysdate"}
_LAYOUT = {"YYYY": "%Y", "MM": "%m", "DD": "%d", "Mon": "%b"}
SECONDS_IN = {"SECOND": 1, "MINUTE": 60, "HOUR": 3600, "DAY": 86400}
_EPOCH = "1970-01-01"
# Those that people also give to tables and columns.
KEYWORDS = frozenset({"order", "group", "end", "start", "desc", "check", "default", "table", "column", "to", "rank"})


def read(sql: str, today: date, names: Collection[str] = ()) -> exp.Expr:
    """One statement of any kind. `names` are those that may be keywords too, such as "order"."""
    with readable(sql):
        text = _prepared(sql)
        try:
            parsed = sqlglot.parse(text, dialect="duckdb")
        except SqlglotError:
            parsed = sqlglot.parse(_with_quotes(text, names), dialect="duckdb")
        statements = [each for each in parsed if each and not isinstance(each, exp.Semicolon)]
        root = statements[0] if len(statements) == 1 else exp.Command()
        while isinstance(root, exp.Subquery) and root.is_wrapper:
            root = root.this.pop()
        for node in reversed(list(root.walk())):
            if (own := _in_duckdb(node, today)) is not node:
                node.replace(own)
        _work_out_dates(root)
    return root


def days_between(start: exp.Expr, end: exp.Expr, unit: str = "DAY") -> exp.Expr:
    return exp.DateDiff(this=end, expression=start, unit=exp.var(unit.upper().removesuffix("S")))


def elapsed_unit(node: exp.Expr) -> str | None:
    """The unit of a time between two dates: its own, or the one that its seconds are divided into."""
    if isinstance(node, exp.Div) and elapsed_unit(node.this) == "SECOND":
        return next((unit for unit, seconds in SECONDS_IN.items() if node.expression.name == str(seconds)), None)
    return node.text("unit").upper() if isinstance(node, exp.DateDiff) else None


def _prepared(sql: str) -> str:
    def own(match: re.Match[str]) -> str:
        return f'"{match[1]}"' if match[1] else f"{_MARK}{match[2].lower()}(" if match[2] else match[0]

    return re.sub(rf"(?i){_QUOTED}|`([^`]*)`|\b({_FOREIGN})\s*\(", own, sql)


def _with_quotes(text: str, names: Collection[str]) -> str:
    words = "|".join(re.escape(name) for name in names if name.isascii()) or "(?!)"
    pattern = rf"(?i){_QUOTED}|\b({words})\b(?!\s+by\b|\s*\()"
    return re.sub(pattern, lambda match: f'"{match[1]}"' if match[1] else match[0], text)


def _in_duckdb(node: exp.Expr, today: date) -> exp.Expr:
    name = node.name.lower() if isinstance(node, exp.Anonymous) else node.key
    if name in _CLOCKS:
        return literal_of(str(today), date=True)
    if name.startswith(_MARK) and node.expressions:
        return _function(name.removeprefix(_MARK), [_dated(part, today) for part in node.expressions]) or node
    if name in ("date_part", "datepart") and len(node.expressions) == 2:
        node = exp.Extract(this=exp.var(node.expressions[0].name.upper()), expression=node.expressions[1])
    if isinstance(node, exp.Extract):
        return _extracted(node)
    return _in_one_form(node)


def _in_one_form(node: exp.Expr) -> exp.Expr:
    """Of what SQL can say in two ways."""
    if isinstance(node, exp.Case) and node.this:
        for branch in node.args["ifs"]:
            branch.set("this", exp.EQ(this=node.this.copy(), expression=branch.this))
        node.set("this", None)
    if isinstance(node, exp.WithinGroup) and isinstance(node.this, exp.PercentileCont):
        ordered, share = node.expression.expressions[0], node.this.this
        if share.is_number:
            share = exp.Literal.number(1 - share.to_py()) if ordered.args.get("desc") else share
            return exp.PercentileCont(this=ordered.this, expression=share)
    if isinstance(node, exp.Like):
        return exp.ILike(**node.args)
    if isinstance(node, exp.Sub) and all(side.meta.get("julian") for side in (node.this, node.expression)):
        return days_between(node.expression.this, node.this.this)
    return node


def _dated(node: exp.Expr, today: date) -> exp.Expr:
    return literal_of(str(today), date=True) if node.is_string and node.name.lower() == "now" else node


def _function(name: str, parts: list[exp.Expr]) -> exp.Expr | None:
    match name, parts:
        case "datediff" | "timestampdiff", [unit, start, end]:
            return days_between(_day(start), _day(end), unit.name)
        case "datediff" | "age", [end, start]:
            return days_between(_day(start), _day(end))
        case "julianday", [day]:
            counted = days_between(literal_of(_EPOCH, date=True), _day(day))
            counted.meta["julian"] = True
            return counted
        case "date" | "datetime", [day, *steps]:
            return _stepped(_day(day), steps)
        case "date_add" | "date_sub", [day, step]:
            return exp.Paren(this=(exp.Add if name == "date_add" else exp.Sub)(this=_day(day), expression=step))
        case "dateadd" | "date_add", [unit, count, day]:
            step = exp.Interval(this=exp.Paren(this=count), unit=exp.var(unit.name.upper()))
            return exp.Paren(this=exp.Add(this=_day(day), expression=step))
        case "strftime", [layout, day, *steps] if layout.is_string and "%" in layout.name:
            return exp.TimeToStr(this=_stepped(_day(day), steps), format=layout)
        case "strftime" | "date_format" | "to_char", [day, layout] if layout.is_string:
            own = re.sub("|".join(_LAYOUT), lambda part: _LAYOUT[part[0]], layout.name)
            return exp.TimeToStr(this=_day(day), format=exp.Literal.string(own))
    return None


def _day(node: exp.Expr) -> exp.Expr:
    return exp.cast(node, "DATE") if node.is_string else node


def _stepped(day: exp.Expr, steps: list[exp.Expr]) -> exp.Expr:
    """SQLite's '-7 days' and 'start of month'."""
    for step in steps:
        if start := re.fullmatch(r"start of (\w+)", step.name):
            day = exp.TimestampTrunc(this=day, unit=exp.var(start[1].upper()))
        elif moved := re.fullmatch(r"\+?(-?\d+) (\w+)", step.name):
            interval = exp.Interval(this=exp.Literal.string(moved[1]), unit=exp.var(moved[2].upper()))
            day = exp.Paren(this=exp.Add(this=day, expression=interval))
        elif step.name != "localtime":
            return exp.Anonymous(this="date", expressions=[day, step])
    return day


def _extracted(node: exp.Extract) -> exp.Expr:
    """A difference of dates is a number of days already."""
    part, whole = node.name.upper().removesuffix("S"), node.expression.unnest()
    is_gap = isinstance(whole, exp.DateDiff) or (isinstance(whole, exp.Sub) and not whole.find(exp.Interval))
    if is_gap and part in ("DAY", "EPOCH"):
        return exp.Paren(this=whole) if part == "DAY" else days_between(whole.expression, whole.this, "SECOND")
    parts = {"YEAR": exp.Year, "QUARTER": exp.Quarter, "MONTH": exp.Month}
    return parts[part](this=node.expression) if part in parts and not is_gap else node


def _work_out_dates(root: exp.Expr) -> None:
    """ "A week before the first of this month" becomes the day itself, which a form can show."""

    def is_fixed(node: exp.Expr) -> bool:
        worked = isinstance(node, exp.Add | exp.Sub | exp.Func) and not isinstance(node, exp.Cast | exp.Connector)
        dated = worked and any(cast.to.is_type(*exp.DataType.TEMPORAL_TYPES) for cast in node.find_all(exp.Cast))
        open_ = (exp.Column, exp.Query, exp.AggFunc, exp.Star, exp.Predicate)
        return dated and not node.find(*open_) and all(map(is_allowed, node.walk()))

    fixed = [node for node in root.walk(prune=is_fixed) if is_fixed(node)]
    if not fixed:
        return
    import duckdb

    with open_duckdb() as duck:
        for node in fixed:
            with suppress(duckdb.Error):
                [(value,)] = duck.execute(f"SELECT {node.sql('duckdb')}").fetchall()
                value = value.date() if isinstance(value, datetime) and value.time() == time() else value
                if type(value) in (date, int, str):
                    node.replace(literal_of(str(value), date=True) if isinstance(value, date) else literal_of(value))
