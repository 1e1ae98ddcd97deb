"""The shapes of statement that a small model does not find by itself. Where its first reply lacks the one that the
request calls for, it is asked again under a grammar of that shape, and fills in the names."""

from collections.abc import Collection
from dataclasses import dataclass, field

from sqlglot import exp

from connectors.engine.duck import literal
from connectors.sql.behind import Basis
from connectors.sql.conditions import conditions_in
from connectors.sql.tree import Tree, branches, is_inside, source_of
from desktop.assistant.desk_model.repairs.figures import is_a_share
from desktop.assistant.gate.grounding import Grounding
from desktop.assistant.mentions.cues import Cues
from desktop.assistant.statements.comparing import period_of
from desktop.assistant.statements.grouping import group_terms
from desktop.assistant.statements.kinds import grain_of
from desktop.assistant.statements.schema import sql_name
from desktop.assistant.statements.table_lines import period_sql

_SHARES = (
    "SELECT {lead?}SUM(CASE WHEN {where} THEN {amount} END) / SUM({amount}){some}{by?}{order?}",
    "SELECT {lead?}COUNT(CASE WHEN {where} THEN 1 END) / COUNT(*){some}{by?}{order?}",
)
_RATIO = "SELECT {lead?}SUM({amount}) / SUM({amount}){some}{by?}{order?}"
_NEVER = "{from} WHERE {also?}{thing} NOT IN (SELECT {thing}{some})"
_EXCEPT = "SELECT {{thing}}{{from}} WHERE {0} {{first}} EXCEPT SELECT {{thing}}{{from}} WHERE {0} {{second}}"
_TOTALS = ("SUM(CASE WHEN {{day}} {{{0}}} THEN {{amount}} ELSE 0 END)", "COUNT(CASE WHEN {{day}} {{{0}}} THEN 1 END)")


@dataclass(frozen=True)
class Shape:
    forms: tuple[str, ...]
    given: dict[str, str] = field(default_factory=dict)


def any_shape(cues: Cues) -> Shape:
    return Shape(("{query}", "{sets}") if cues.doing("not", "or") or cues.marked("both") else ("{query}",))


def lacking(tree: Tree | None, cues: Cues, grounding: Grounding, unused: Collection[str]) -> Shape | None:
    """The shape that the request calls for, unless the statement has it."""
    if cues.two_periods and (grounding.exclusions or cues.growth or cues.doing("compare", "difference", "more")):
        fits = tree and _sets_periods_apart(tree, cues) and (grounding.exclusions or not _excludes(tree))
        return None if fits else _of_two_periods(cues, grounding)
    passed_over = any(each.text in unused for each in grounding.exclusions) if tree else bool(grounding.exclusions)
    # "Not enough in stock" sets one column against another.
    passed_over &= not (tree and any(_is_between_columns(each) for each in tree.root.find_all(exp.LT, exp.GT)))
    passed_over |= bool(grounding.exclusions and tree and _asks_in_vain(tree))
    if (cues.marked("never") or passed_over) and not (tree and _excludes(tree)):
        return _of_exclusion(tree, cues, grounding)
    return _of_a_figure(tree, cues)


def _of_a_figure(tree: Tree | None, cues: Cues) -> Shape | None:
    if tree and cues.marked("duration") and not tree.root.find(exp.DateDiff) and _has_only_dates(tree):
        gap = "AVG({day} - {day})"
        ranked = f"SELECT {{thing}}, {gap}{{some}}{{each}} ORDER BY {gap}{{direction}}"
        return Shape((ranked,) if cues.asks_which else (f"SELECT {gap}{{some}}",))
    if cues.share and not (tree and any(is_a_share(each) or each.find(exp.Div) for each in _outputs(tree))):
        return Shape(_SHARES if cues.said.names else (*_SHARES, _RATIO))
    if cues.bounds_a_count and not (tree and _tests_a_count(tree)):
        groups = "{thing}{some}{each} HAVING COUNT(*){bound}"
        return Shape(
            (f"SELECT COUNT(*) FROM (SELECT {groups})" if cues.doing("count") else f"SELECT {{lead?}}{groups}",)
        )
    if tree and cues.wants_a_total and _lists_rows(tree):
        return Shape(("SELECT SUM({amount}){some}",))
    return None


def _of_exclusion(tree: Tree | None, cues: Cues, grounding: Grounding) -> Shape:
    names = cues.said.names
    if len(names) == 2 and any(names[0].end <= each.start < names[1].start for each in grounding.exclusions):
        values = (f"{sql_name(each.holders[0].field)} = {literal(each.holders[0].value)}" for each in names)
        return Shape((_EXCEPT.format("").replace("  ", " "),), dict(zip(("first", "second"), values, strict=True)))
    outputs = ("COUNT(*)", "COUNT(DISTINCT {thing})") if cues.doing("count") else ("{lead?}{thing}",)
    # With no statement to go by, a negation may as well be a plain condition.
    plain = [] if tree or cues.marked("never") or cues.periods else ["{query}"]
    return Shape((*(f"SELECT {output}{_NEVER}" for output in outputs), *plain))


def _tests_a_count(tree: Tree) -> bool:
    """Each group has one value of what it is grouped by, so to count those says nothing."""
    return any(
        not (isinstance(count.this, exp.Distinct) and count.this.expressions[0] in group_terms(select))
        for count in tree.root.find_all(exp.Count)
        if (select := count.parent_select) and count.find_ancestor(exp.Predicate, exp.Subquery)
    )


def _lists_rows(tree: Tree) -> bool:
    """More than one, that is."""
    dataset = tree.datasets[Basis.of(tree).table.name]
    tested = (tree.field(found.subject) for found in conditions_in(tree.root) if found.op == "is")
    return not tree.root.find(exp.AggFunc, exp.Limit, exp.Distinct) and dataset.find(dataset.key) not in tested


def _is_between_columns(test: exp.Expr) -> bool:
    return all(isinstance(side, exp.Column) for side in test.iter_expressions())


def _asks_in_vain(tree: Tree) -> bool:
    """An EXISTS that looks at nothing outside itself holds for every row or for none."""
    return any(
        all(is_inside(source, test) for column in test.find_all(exp.Column) if (source := source_of(column)))
        for test in tree.root.find_all(exp.Exists)
    )


def _of_two_periods(cues: Cues, grounding: Grounding) -> Shape:
    assert cues.two_periods
    first, second = cues.two_periods
    later, earlier = sorted(cues.two_periods, key=lambda each: str(each.start), reverse=True)
    given = {"first": first, "second": second, "later": later, "earlier": earlier}
    changes = [(total.format("later"), total.format("earlier")) for total in _TOTALS]
    named = [(total.format("first"), total.format("second")) for total in _TOTALS]
    rows, relative = "{some}" if cues.said.names else "{from}", bool(cues.doing("share", "in_percent"))
    if grounding.exclusions and not cues.growth:
        forms = [_EXCEPT.format("{also?}{day}" if cues.said.names else "{day}")]
    elif cues.doing("highest", "lowest"):
        step = "{0} / {1} - 1" if relative and not cues.doing("not") else "{0} - {1}"
        forms = [
            f"SELECT {{thing}}{rows}{{each}} ORDER BY {step.format(*each)}{{direction}} LIMIT {{number}}"
            for each in changes
        ]
    elif cues.asks_which or not (cues.growth or cues.doing("how_much", "difference")):
        forms = [f"SELECT {{thing}}{rows}{{each}} HAVING {a}{{sign}}{b}" for a, b in named]
        picks = cues.asks_which or cues.marked("than")
        forms += [] if picks else [f"SELECT {{lead?}}{a}, {b}{rows}{{each?}}" for a, b in named]
    else:
        step = "{0} - {1}" if cues.doing("difference") and not relative else "{0} / {1} - 1"
        lead = "{lead?}" if cues.doing("by", "each") else ""
        forms = [f"SELECT {lead}{step.format(*each)}{rows}{lead and '{each?}'}" for each in changes]
    return Shape(tuple(forms), {name: period_sql(period) for name, period in given.items()})


def _sets_periods_apart(tree: Tree, cues: Cues) -> bool:
    dated = [(found, period) for found in conditions_in(tree.root) if (period := period_of(found, tree))]
    holders = [
        [found.node.find_ancestor(exp.If, exp.Filter, exp.Select) for found, p in dated if p == each]
        for each in cues.two_periods or ()
    ]
    in_time = any(grain_of(term) for select in branches(tree.root) for term in group_terms(select))
    firsts = [each[0] for each in holders if each and each[0]]
    # A period in WHERE leaves no rows for the other one, beside it in a total.
    narrowed = any(not isinstance(one, exp.Select) and one.parent_select is other for one in firsts for other in firsts)
    apart = len(firsts) == 2 and firsts[0] is not firsts[1] and not narrowed
    totalled = not tree.root.find(exp.Max, exp.Min) or bool(tree.root.find(exp.Sum, exp.Count))
    return (apart and totalled) or (in_time and not cues.growth and not cues.asks_which)


def _has_only_dates(tree: Tree) -> bool:
    """It has two dates to measure between, and reads no figure that could be a duration itself."""
    dates = [field for dataset in tree.datasets.values() for field in dataset.own_fields if field.kind == "date"]
    return len(dates) > 1 and not any(field.role == "measure" for field in tree.fields(tree.root))


def _excludes(tree: Tree) -> bool:
    root = tree.root
    listed = any(each.find(exp.Subquery, exp.Exists) for each in root.find_all(exp.Not)) and not _asks_in_vain(tree)
    unmatched = any(join.side for join in root.find_all(exp.Join)) and bool(root.find(exp.Is))
    return (
        listed
        or unmatched
        or bool(root.find(exp.Except))
        or any(0 in each.values for each in conditions_in(root) if each.subject.find(exp.AggFunc))
    )


def _outputs(tree: Tree) -> list[exp.Expr]:
    return [
        each
        for select in tree.root.find_all(exp.Select)
        for each in (*select.selects, *filter(None, [select.args.get("order"), select.args.get("having")]))
    ]
