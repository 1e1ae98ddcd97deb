"""The shapes of statement that a small model does not find by itself. Where its first reply lacks the one that the
request calls for, it is asked again under a grammar of that shape, and fills in the names."""

from dataclasses import dataclass, field

from sqlglot import exp

from connectors.sql.conditions import conditions_in
from connectors.sql.tree import Tree, branches
from desktop.assistant.driving.tables import period_sql
from desktop.assistant.grounding import Grounding
from desktop.assistant.statements.comparing import period_of
from desktop.assistant.statements.cues import Cues
from desktop.assistant.statements.grouping import group_terms
from desktop.assistant.statements.kinds import grain_of
from desktop.assistant.statements.repairs.figures import is_a_share

_SHARES = (
    "SELECT {lead?}SUM(CASE WHEN {where} THEN {value} END) / SUM({value}){rows}{by?}{order?}",
    "SELECT {lead?}COUNT(CASE WHEN {where} THEN 1 END) / COUNT(*){rows}{by?}{order?}",
    "SELECT {lead?}SUM({value}) / SUM({value}){rows}{by?}{order?}",
)
_NEVER = "{from} WHERE {also?}{column} NOT IN (SELECT {column}{rows})"
_ONE_NOT_THE_OTHER = (
    "SELECT {column}{from} WHERE {also?}{column} {first} EXCEPT SELECT {column}{from} WHERE {also?}{column} {second}"
)
_TOTALS = (
    "SUM(CASE WHEN {{column}} {{{0}}} THEN {{value}} ELSE 0 END)",
    "COUNT(CASE WHEN {{column}} {{{0}}} THEN 1 END)",
)


@dataclass(frozen=True)
class Shape:
    forms: tuple[str, ...]
    given: dict[str, str] = field(default_factory=dict)


def lacking(tree: Tree | None, cues: Cues, grounding: Grounding) -> Shape | None:
    """The shape that the request calls for, unless the statement has it."""
    if cues.two_periods and (grounding.negations or cues.growth or cues.doing("compare", "difference", "more")):
        return None if tree and _sets_periods_apart(tree, cues) else _of_two_periods(cues, grounding)
    if cues.marked("never") and not (tree and _excludes(tree)):
        outputs = ("COUNT(*)", "COUNT(DISTINCT {column})") if cues.doing("count") else ("{lead?}{column}",)
        return Shape(tuple(f"SELECT {output}{_NEVER}" for output in outputs))
    if cues.share and not (tree and any(is_a_share(each) or each.find(exp.Div) for each in _outputs(tree))):
        return Shape(_SHARES)
    return None


def negated(cues: Cues) -> Shape:
    """For a statement that has passed a negation over."""
    outputs = ("COUNT(*)",) if cues.doing("count") else ("{lead?}{column}",)
    return Shape(tuple(f"SELECT {output}{_NEVER}" for output in outputs))


def _of_two_periods(cues: Cues, grounding: Grounding) -> Shape:
    assert cues.two_periods
    first, second = cues.two_periods
    later, earlier = sorted(cues.two_periods, key=lambda each: str(each.start), reverse=True)
    given = {"first": first, "second": second, "later": later, "earlier": earlier}
    pairs = [(total.format("later"), total.format("earlier")) for total in _TOTALS]
    if grounding.negations and not cues.growth:
        forms = [_ONE_NOT_THE_OTHER]
    elif cues.doing("highest", "lowest"):
        step = " / {1} - 1" if cues.doing("share") and not grounding.negations else " - {1}"
        forms = [
            f"SELECT {{column}}{{rows}}{{by}} ORDER BY {a}{step.format(a, b)}{{direction}} LIMIT {{number}}"
            for a, b in pairs
        ]
    elif (
        (cues.doing("compare", "more")
        and not cues.doing("share", "how_much", "difference")
        and not cues.growth)
        or cues.asks_which
    ):
        named = [(total.format("first"), total.format("second")) for total in _TOTALS]
        forms = [f"SELECT {{column}}{{rows}}{{by}} HAVING {a}{{sign}}{b}" for a, b in named]
        forms += [] if cues.asks_which else [f"SELECT {{lead?}}{a}, {b}{{rows}}{{by?}}" for a, b in named]
    else:
        step = " - {1}" if cues.doing("difference") and not cues.doing("share") else " / {1} - 1"
        forms = [f"SELECT {{lead?}}{a}{step.format(a, b)}{{rows}}{{by?}}" for a, b in pairs]
    return Shape(tuple(forms), {name: period_sql(period) for name, period in given.items()})


def _sets_periods_apart(tree: Tree, cues: Cues) -> bool:
    dated = [(found, period) for found in conditions_in(tree.root) if (period := period_of(found, tree))]
    holders = [
        [found.node.find_ancestor(exp.If, exp.Filter, exp.Select) for found, p in dated if p == each]
        for each in cues.two_periods or ()
    ]
    in_time = any(grain_of(term) for select in branches(tree.root) for term in group_terms(select))
    apart = all(holders) and holders[0][0] is not holders[1][0]
    totalled = not tree.root.find(exp.Max, exp.Min) or bool(tree.root.find(exp.Sum, exp.Count))
    return (apart and totalled) or (in_time and not cues.growth and not cues.asks_which)


def _excludes(tree: Tree) -> bool:
    root = tree.root
    listed = any(each.find(exp.Subquery, exp.Exists) for each in root.find_all(exp.Not))
    unmatched = any(join.side for join in root.find_all(exp.Join)) and bool(root.find(exp.Is))
    return listed or unmatched or bool(root.find(exp.Except, exp.Having))


def _outputs(tree: Tree) -> list[exp.Expr]:
    return [
        each
        for select in tree.root.find_all(exp.Select)
        for each in (*select.selects, *filter(None, [select.args.get("order"), select.args.get("having")]))
    ]
