"""Says in plain words what a statement does. Names that its author chose are never taken as an account of it."""

from sqlglot import exp

from connectors.base.i18n import sentences, tr
from connectors.sql.dialects import SECONDS_IN, elapsed_unit
from connectors.sql.tree import Tree, branches, origins, source_of, sources

SIGNS = {"add": "+", "sub": "−", "mul": "×", "div": "÷"}


def describe(tree: Tree) -> str:
    return StatementWording(tree).description()


def column_names(tree: Tree) -> tuple[str, ...]:
    """The author's name for each output, else the field's, else words for it."""
    names = []
    for output in branches(tree.root)[0].selects:
        name, fields = output.alias_or_name, tree.fields(output)
        if name in tree.spellings:
            names.append(tree.spellings[name])
        elif len(fields) == 1 and fields[0].name.lower() == name.lower():
            names.append(fields[0].name)
        else:
            names.append(StatementWording(tree).of(output))
    return tuple(names)


class StatementWording:
    """Each subquery becomes a numbered step before the one that uses it."""

    def __init__(self, tree: Tree, *, brief: bool = False) -> None:
        """`brief` is for a heading, which names no dataset and no step."""
        self._tree, self._brief = tree, brief
        self._steps: list[str] = []
        self._phrases = _phrases()

    def description(self) -> str:
        self._step(self._tree.root)
        if len(self._steps) == 1:
            return self._steps[0]
        return "\n".join(
            tr("Step {number}: {what}").format(number=number, what=step.replace("\n", " "))
            for number, step in enumerate(self._steps, 1)
        )

    def of(self, node: exp.Expr) -> str:
        match node:
            case exp.Column():
                return self._column(node)
            case exp.Literal():
                return f"“{node.name}”" if node.is_string else node.name
            case exp.Query():
                return self._in_short(branches(node)[0]) if self._brief else self._step(node)
            case exp.Cast():
                return self._cast(node)
            case exp.Alias() | exp.Where() | exp.Having() | exp.Qualify() | exp.Escape():
                return self.of(node.this)
            case exp.Paren():
                return f"({self.of(node.this)})"
            case exp.Ordered():
                way = tr("{a} (highest first)") if node.args.get("desc") else tr("{a} (lowest first)")
                return way.format(a=self.of(node.this))
            case exp.Var():
                return node.name.lower()
        return self._calculation(node)

    def _cast(self, node: exp.Cast) -> str:
        joins_a_time = isinstance(node, exp.TryCast) and isinstance(node.this, exp.Concat)
        if joins_a_time and node.to.is_type(*exp.DataType.TEMPORAL_TYPES):
            return self.of(node.this.expressions[0])
        if node.to.is_type(*exp.DataType.INTEGER_TYPES):
            return tr("{a} as a whole number").format(a=self.of(node.this))
        return str(node.this.name) if node.this.is_string else self.of(node.this)

    def _calculation(self, node: exp.Expr) -> str:
        match node:
            case exp.DateDiff() | exp.Div() if (unit := elapsed_unit(node)) in SECONDS_IN:
                gap = node if isinstance(node, exp.DateDiff) else node.this
                return self._phrases[f"{unit}S"].format(a=self.of(gap.expression), b=self.of(gap.this))
            case exp.Round() | exp.Nullif() if self._brief:
                return self.of(node.this)
            case exp.Count() if node.this is None or isinstance(node.this, exp.Star | exp.Literal):
                return tr("the number of rows")
            case exp.Distinct():
                return tr("different {a}").format(a=self._list(node.expressions))
            case exp.Case() | exp.If():
                return self._choice(node)
            case exp.Window():
                return self._window(node)
        if node.key in SIGNS:
            return f"{self.of(node.this)} {SIGNS[node.key]} {self.of(node.expression)}"
        return self._phrase(node)

    def _phrase(self, node: exp.Expr, *, negated: bool = False) -> str:
        negated ^= bool(node.args.get("negate"))
        if isinstance(node, exp.Not):
            return self._phrase(node.this, negated=not negated)
        parts = [self.of(part) for name in node.arg_types for part in _listed(node.args.get(name))]
        key = "empty" if isinstance(node, exp.Is) and isinstance(node.expression, exp.Null) else node.key
        first, rest = parts[0] if parts else "", parts[1:]
        if negated and f"not {key}" in self._phrases:
            key, negated = f"not {key}", False
        template = self._phrases.get(key if rest else f"{key} alone") or self._phrases.get(key)
        if template:
            words = template.format(a=first, b=", ".join(rest), c=rest[0] if rest else "", d=rest[-1] if rest else "")
        elif isinstance(node, exp.Func):
            name = node.name if isinstance(node, exp.Anonymous) else node.sql_name()
            words = f"{name.lower().replace('_', ' ')}({', '.join(parts)})"
        else:
            words = self.of(node) if isinstance(node, exp.Paren | exp.Column) and negated else self._as_written(node)
        return tr("not ({a})").format(a=words) if negated else words

    def _as_written(self, node: exp.Expr) -> str:
        worded = node.copy()
        for column, copy in zip(list(node.find_all(exp.Column)), list(worded.find_all(exp.Column)), strict=True):
            copy.replace(exp.Var(this=self._column(column)))
        return worded.sql("duckdb", comments=False)

    def _column(self, column: exp.Column) -> str:
        field, source, select = self._tree.field(column), source_of(column), column.parent_select
        if field is None:
            found = list(dict.fromkeys(map(self._bracketed, origins(column))))
            words = " / ".join(found) or column.name
        else:
            words = field.shown
        if (
            self._brief
            or source is None
            or select is None
            or (len(sources(select)) == 1 and source is sources(select)[0])
        ):
            return words
        return tr("{field} in {source}").format(field=words, source=self._source(source))

    def _in_short(self, select: exp.Select) -> str:
        words, where = self.of(select.selects[0]), select.args.get("where")
        return self._phrases["filter"].format(a=words, b=self.of(where)) if where else words

    def _bracketed(self, node: exp.Expr) -> str:
        words, select = self.of(node), node.parent_select
        group = select.args.get("group") if select and self._brief and node.find(exp.AggFunc) else None
        if group and group.expressions:
            return tr("{a} for each {b}").format(a=words, b=self._list(group.expressions))
        return f"({words})" if isinstance(node, exp.Binary) else words

    def _source(self, source: exp.Expr) -> str:
        is_table = isinstance(source, exp.Table)
        name = f"“{self._tree.datasets[source.name].shown}”" if is_table else self._step(source)
        select = source.parent_select
        twice = select and sum(other.this == source.this for other in sources(select)) > 1
        return f"{name} ({source.alias_or_name})" if twice else name

    def _choice(self, node: exp.Case | exp.If) -> str:
        is_case = isinstance(node, exp.Case)
        parts = []
        for branch in node.args["ifs"] if is_case else [node]:
            test = self.of(branch.this)
            if is_case and node.this:
                test = self._phrases["eq"].format(a=self.of(node.this), b=test)
            parts.append(tr("{a} if {b}").format(a=self.of(branch.args["true"]), b=test))
        if otherwise := node.args.get("default" if is_case else "false"):
            parts.append(tr("otherwise {a}").format(a=self.of(otherwise)))
        return f"({', '.join(parts)})"

    def _window(self, node: exp.Window) -> str:
        words, select = self.of(node.this), node.parent_select
        named = {window.name: window for window in (select.args.get("windows") if select else None) or ()}
        frame = {**(named[node.alias].args if node.alias in named else {}), **{k: v for k, v in node.args.items() if v}}
        if frame.get("partition_by"):
            words = tr("{a} within each {b}").format(a=words, b=self._list(frame["partition_by"]))
        if frame.get("order"):
            running = isinstance(node.this, exp.Sum | exp.Avg | exp.Count)
            way = tr("{a}, running in order of {b}") if running else tr("{a} in order of {b}")
            words = way.format(a=words, b=self._list(frame["order"].expressions))
        elif not frame.get("partition_by"):
            words = tr("{a} over all lines").format(a=words)
        return f"{words} ({frame['spec'].sql('duckdb').lower()})" if frame.get("spec") else words

    def _step(self, query: exp.Expr) -> str:
        inner = query.unnest()
        lines = self._select(inner) if isinstance(inner, exp.Select) else [self._combination(inner)]
        text = "\n".join([*lines, *self._order_and_limit(inner)])
        if text not in self._steps:
            self._steps.append(text)
        return tr("step {number}").format(number=self._steps.index(text) + 1)

    def _combination(self, query: exp.Expr) -> str:
        ways = {
            "union": tr("Puts {a} and {b} together."),
            "except": tr("Keeps the lines of {a} that are not in {b}."),
            "intersect": tr("Keeps the lines that are in both {a} and {b}."),
        }
        words = ways[query.key].format(a=self._step(query.this), b=self._step(query.expression))
        return sentences(words, tr("Drops repeated lines.")) if query.args.get("distinct") else words

    def _select(self, select: exp.Select) -> list[str]:
        lines = [tr("Reads {a}.").format(a=self._source(source)) for source in sources(select)[:1]]
        lines += map(self._join, select.args.get("joins") or ())
        if where := select.args.get("where"):
            lines.append(tr("Keeps the rows where {a}.").format(a=self.of(where)))
        if group := select.args.get("group"):
            keys = list(group.iter_expressions()) or [s for s in select.selects if not s.find(exp.AggFunc)]
            lines.append(tr("Groups by {a}.").format(a=self._list(keys)))
        for clause in filter(None, map(select.args.get, ("having", "qualify"))):
            lines.append(tr("Keeps the lines where {a}.").format(a=self.of(clause)))
        lines.append(tr("Gives {a}.").format(a="; ".join(map(self.of, select.selects))))
        if distinct := select.args.get("distinct"):
            on = distinct.args.get("on")
            each = tr("Keeps the first line for each {a}.")
            lines.append(each.format(a=self.of(on)) if on else tr("Drops repeated lines."))
        return lines

    def _join(self, join: exp.Join) -> str:
        source, on = self._source(join.this), join.args.get("on")
        if on is None:
            return tr("Pairs every row with every row of {a}.").format(a=source)
        way = {
            "SEMI": tr("Keeps the rows that have a match in {a}, where {b}."),
            "ANTI": tr("Keeps the rows that have no match in {a}, where {b}."),
            "LEFT": tr("Joins {a} where {b}, keeping rows that have no match there."),
            "RIGHT": tr("Joins {a} where {b}, keeping its rows that have no match."),
            "FULL": tr("Joins {a} where {b}, keeping the rows of both that have no match."),
        }
        usual = tr("Joins {a} where {b}, leaving out rows that have no match.")
        return (way.get(join.kind) or way.get(join.side, usual)).format(a=source, b=self.of(on))

    def _order_and_limit(self, query: exp.Expr) -> list[str]:
        lines = []
        if order := query.args.get("order"):
            lines.append(tr("Orders by {a}.").format(a=self._list(order.expressions)))
        if offset := query.args.get("offset"):
            lines.append(tr("Skips the first {a}.").format(a=self.of(offset.expression)))
        if limit := query.args.get("limit"):
            count, options = limit.expression or limit.args.get("count"), limit.args.get("limit_options")
            share = "%" if options and options.args.get("percent") else ""
            lines.append(tr("Keeps the first {a}.").format(a=(self.of(count) if count else "1") + share))
        return lines

    def _list(self, nodes: list[exp.Expr]) -> str:
        return ", ".join(map(self.of, nodes))


def _listed(argument: object) -> list[exp.Expr]:
    return [part for part in (argument if isinstance(argument, list) else [argument]) if isinstance(part, exp.Expr)]


def _phrases() -> dict[str, str]:
    """By kind of node. `a` is its first argument, `b` all the others, `c` the second and `d` the last."""
    return {
        "and": tr("{a} and {b}"),
        "or": tr("{a} or {b}"),
        "eq": tr("{a} is {b}"),
        "neq": tr("{a} is not {b}"),
        "nullsafeneq": tr("{a} is not {b}"),
        "gt": tr("{a} is above {b}"),
        "gte": tr("{a} is at least {b}"),
        "lt": tr("{a} is below {b}"),
        "lte": tr("{a} is at most {b}"),
        "in": tr("{a} is one of {b}"),
        "not in": tr("{a} is none of {b}"),
        "between": tr("{a} is from {c} to {d}"),
        "empty": tr("{a} is empty"),
        "not empty": tr("{a} is not empty"),
        "like": tr("{a} matches {b}"),
        "not like": tr("{a} does not match {b}"),
        "ilike": tr("{a} matches {b}"),
        "not ilike": tr("{a} does not match {b}"),
        "contains": tr("{a} contains {b}"),
        "exists": tr("{a} finds a row"),
        "not exists": tr("{a} finds no row"),
        "sum": tr("the total of {a}"),
        "avg": tr("the average of {a}"),
        "median": tr("the median of {a}"),
        "min": tr("the lowest {a}"),
        "max": tr("the highest {a}"),
        "count": tr("the number of {a} values"),
        "countif": tr("the number of rows where {a}"),
        "stddev": tr("the standard deviation of {a}"),
        "corr": tr("the correlation of {a} with {b}"),
        "filter": tr("{a} where {b}"),
        "round": tr("{a}, rounded to {b} decimals"),
        "round alone": tr("{a}, rounded"),
        "coalesce": tr("{a} (or {b} if empty)"),
        "nullif": tr("{a} (unless it is {b})"),
        "rownumber": tr("the position"),
        "rank": tr("the rank"),
        "denserank": tr("the rank"),
        "lag alone": tr("the previous value of {a}"),
        "lead alone": tr("the next value of {a}"),
        "year": tr("the year of {a}"),
        "quarter": tr("the quarter of {a}"),
        "month": tr("the month of {a}"),
        "extract": tr("the {a} of {b}"),
        "timestamptrunc": tr("the {b} of {a}"),
        "datetrunc": tr("the {a} of {b}"),
        "DAYS": tr("the days from {a} to {b}"),
        "HOURS": tr("the hours from {a} to {b}"),
        "MINUTES": tr("the minutes from {a} to {b}"),
        "SECONDS": tr("the seconds from {a} to {b}"),
        "datediff": tr("the {d}s from {c} to {a}"),
        "timetostr": tr("{a} written as {b}"),
        "lower": tr("{a} in small letters"),
        "upper": tr("{a} in capitals"),
    }
