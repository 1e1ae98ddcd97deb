"""How far a small model's reading can be trusted. It cannot say, so code looks for the signs."""

import math

from sqlglot import exp

from connectors import tr
from connectors.contract.operators import COMPARISONS
from connectors.sql.behind import Basis
from connectors.sql.conditions import conditions_in
from connectors.sql.tree import Tree, branches
from desktop.assistant.dictionary.index import Fit
from desktop.assistant.mentions.cues import Cues
from desktop.assistant.mentions.mention import TIME_UNITS
from desktop.assistant.statements.grouping import group_terms, is_grouped
from desktop.assistant.statements.kinds import behind
from desktop.assistant.statements.schema import Schema, repeated_key
from desktop.language.concepts import formulas
from desktop.models.base import ModelReply

# The sum of the tokens' log-probabilities, below which a reply is more often wrong than right.
LEAST_SURE = -4.0
_ORDERINGS = (exp.GT, exp.GTE, exp.LT, exp.LTE)


def sureness(reply: ModelReply) -> float:
    return sum(math.log(max(chance, 0.001)) for _, chance in reply.tokens)


def passed_over(tree: Tree, cues: Cues, schema: Schema) -> list[str]:
    """The words for fields that the statement does not read."""
    read = {(dataset.name, field.name) for name, dataset in tree.datasets.items() for field in tree.fields_read(name)}
    tables = {dataset.name for dataset in tree.datasets.values()}
    spans: dict[tuple[int, int], bool] = {}
    for table, mention in cues.said.terms:
        fields = cues.said.dictionary.indexes[table].fields
        for sense in mention.senses:
            if sense.kind == "field" and fields[sense.field].link:
                continue
            of_rows = sense.kind == "records" or (
                sense.kind == "field" and fields[sense.field].role in ("identifier", "name")
            )
            used = sense.kind in ("value", "metric") or (table in tables and of_rows) or (table, sense.field) in read
            used = used or any(
                link.target == table and (link.table, link.field) in read for link in schema.links if of_rows
            )
            span = mention.start, mention.end
            if used or (sense.fit >= Fit.SYNONYM and len(mention.text) > 1):
                spans[span] = spans.get(span, False) or used
    done = [span for span, used in spans.items() if used]
    return [
        cues.said.text[a:b] for (a, b), used in spans.items() if not used and not any(x < b and a < y for x, y in done)
    ]


def mismatches(tree: Tree, cues: Cues) -> list[str]:
    """The words that ask for a kind of answer which the statement does not give."""
    root, select = tree.root, branches(tree.root)[0]
    ranks = root.find(exp.Order, exp.Max, exp.Min, exp.ArgMax, exp.ArgMin)
    compares = root.find(exp.GT, exp.GTE, exp.LT, exp.LTE, exp.Between)
    lists = not is_grouped(select) or select.args.get("group") or root.find(exp.ArgMax, exp.ArgMin)
    measured = any(field.role == "measure" for field in tree.fields(root))
    either = root.find(exp.Or, exp.Union) or any(len(each.values) > 1 for each in conditions_in(root))
    met = {
        ("average",): root.find(exp.Avg, exp.Div) or any("av" in f.name.lower() for f in tree.fields(root)),
        ("median",): root.find(exp.Median, exp.PercentileCont, exp.Quantile),
        ("count",): root.find(exp.AggFunc) or measured,
        ("sum", "running"): root.find(exp.Sum, exp.Add) or measured != bool(root.find(exp.Count)),
        ("highest", "lowest", "maximum", "minimum", "latest", "earliest"): ranks,
        (*COMPARISONS,): compares,
        ("difference",): root.find(exp.Sub, exp.DateDiff),
        ("which_one", "who"): lists or cues.doing("count", "sum", "average"),
        ("or",): either or cues.doing("or_more", "or_less", "exactly"),
        # Those with only such rows are not those with any.
        ("only",): not root.find(exp.Distinct) or root.find(exp.Having, exp.Not, exp.Except),
    }
    return [each.text for jobs, holds in met.items() if not holds for each in cues.doing(*jobs)]


def unasked_breakdown(tree: Tree, cues: Cues) -> list[str]:
    select = branches(tree.root)[0]
    named = {sense.field for _, each in cues.said.terms for sense in each.senses}
    fields = [field for term in group_terms(select) if (field := tree.field(term)) and field.role == "dimension"]
    cued = (
        cues.asks_which or cues.doing("by", "each", "compare") or select.args.get("having") or select.args.get("limit")
    )
    if cued or not fields or any(field.name in named for field in fields):
        return []
    return [tr("The request may not ask for a breakdown by {field}.").format(field=fields[0].shown)]


def counts_lines(tree: Tree, cues: Cues) -> list[str]:
    """Where an order has several rows, to count rows is seldom what is meant."""
    select, dataset = branches(tree.root)[0], tree.datasets[Basis.of(tree).table.name]
    key, counted = repeated_key(dataset), [each.unalias().sql() for each in select.selects]
    if not (key and "COUNT(*)" in counted and len(tree.datasets) == 1):
        return []
    if select.find(exp.Subquery) or cues.said.names_records or any(each.text.isascii() for each in cues.doing("rows")):
        return []
    return [tr("This is taken over single rows, and not over each {thing}.").format(thing=key.shown)]


def rows_for_owners(tree: Tree, cues: Cues) -> list[str]:
    """Those with no won deal are not those with a deal that was not won."""
    root = tree.root
    excludes = any(each.op == "is_not" for each in conditions_in(root))
    of_owners = len(tree.datasets) > 1 or root.find(exp.Group, exp.Distinct)
    if excludes and of_owners and cues.marked("lacks", "never") and not root.find(exp.Subquery, exp.Having, exp.Except):
        return [tr("This leaves out single rows, and not everyone who has such a row.")]
    return []


def unnamed_operands(tree: Tree, cues: Cues) -> list[str]:
    """It sets one field against another, and the request does not say which, or which way round."""
    named = {sense.field for _, each in cues.said.terms for sense in each.senses if sense.fit >= Fit.SYNONYM}
    for node in tree.root.find_all(exp.Sub, exp.DateDiff, *_ORDERINGS):
        sides = [tree.field(behind(each, scaled=True)) for each in (node.this, node.expression)]
        if not (sides[0] and sides[1]) or sides[0] == sides[1]:
            continue
        kinds = [each.kind for each in tree.datasets[Basis.of(tree).table.name].own_fields]
        no_choice = sides[0].kind == "date" and kinds.count("date") <= len(sides)
        which = no_choice or any(each.name in named for each in sides if each)
        if not which or (isinstance(node, _ORDERINGS) and not cues.doing(*COMPARISONS)):
            hint = tr("Check that {first} and {second} are the fields that you mean, and in this order.")
            return [hint.format(first=sides[0].shown, second=sides[1].shown)]
    return []


def is_made_up(tree: Tree, cues: Cues) -> bool:
    """A ratio of fields that the request never names, offered for something that the data does not have."""
    ratio = branches(tree.root)[0].selects[-1].find(exp.Div)
    if not ratio or cues.marked("rate"):
        return False
    if any(cues.said.has(term) for each in tree.datasets.values() for terms, *_ in formulas(each) for term in terms):
        return False
    named = {sense.field for _, each in cues.said.terms for sense in each.senses}
    asked = cues.doing("share", "ratio", "per", "each", "average", "growth", "how_much", "count")
    return not asked and named.isdisjoint(field.name for field in tree.fields(ratio))


def in_another_unit(tree: Tree, cues: Cues) -> list[str]:
    """The words for a unit of time, where the figure is kept in another and not converted."""
    labels = [field.label for field in tree.fields(tree.root) if field.role == "measure"]
    asked = cues.marked(*TIME_UNITS)
    return (
        []
        if tree.root.find(exp.Div, exp.Mul)
        else [w.text for w in asked for each in labels if w.is_another_unit_than(each)]
    )


def in_words(words: list[str]) -> list[str]:
    quoted = tr(", ").join(f"“{each}”" for each in dict.fromkeys(words))
    return [tr("This may not take account of {words}.").format(words=quoted)] if words else []


def unsure() -> str:
    return tr("The model was unsure of this reading. Check that it is what you meant.")
