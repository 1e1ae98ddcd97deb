"""Reads thresholds that are about each group's total, and not about single rows."""

from typing import Any

from connectors import Group, Measure, Threshold, tr
from desktop.assistant.arguments.slot import Atom
from desktop.assistant.fast_path.conditions import ReadCondition, ReadConditions
from desktop.assistant.fast_path.counts import counting
from desktop.assistant.fast_path.measures import MeasureReader
from desktop.assistant.fast_path.phrase import Phrase
from desktop.assistant.fast_path.shape import ShapeReader


def read_count_threshold(
    phrase: Phrase, conditions: ReadConditions, measures: MeasureReader, shape: ShapeReader
) -> dict[str, Any]:
    """ "Customers with more than 10 orders" counts each customer's orders."""
    threshold = conditions.on_a_count
    if threshold is None:
        return {}
    phrase.use(threshold.counted)
    shape.read_bare_subject()
    if shape.subject is None:
        threshold.counted.used = False
        return {}
    measures.found.append(counting(phrase, threshold.counted))
    phrase.claim(
        [Atom("having", threshold.having), Atom("measure", measures.found[0])], threshold.counted, *threshold.said
    )
    if counts := phrase.doing("count"):
        phrase.claim([Atom("show", "group_count")], *counts)
    return {"having": threshold.having} | ({"show": "group_count"} if counts else {})


def read_total_threshold(
    phrase: Phrase, conditions: ReadConditions, condition: ReadCondition, measures: MeasureReader, shape: ShapeReader
) -> dict[str, Any]:
    """ "Customers with sales over 10,000", and "how many customers" have them."""
    field = phrase.index.fields[condition.filter.field]
    if field.aggregate != "sum" or field.link or phrase.says("rows"):
        return {}
    if not measures.found and not shape.groups:
        shape.read_bare_subject()
    measure = Measure(field=field.name)
    counted = measures.found[0] if measures.counted and measures.found[0].aggregate == "count_distinct" else None
    if counted and counted.field:
        _count_groups(phrase, counted, measures, shape)
    elif not shape.subject or measures.found not in ([], [measure]):
        return {}
    having = Threshold(op=condition.filter.op, value=condition.filter.values[0])
    measures.found[:] = [measure]
    phrase.claim(
        [Atom("having", having), Atom("measure", measure)], *condition.mentions, hint=conditions.remove(condition)
    )
    return {"having": having} | ({"show": "group_count"} if counted else {})


def _count_groups(phrase: Phrase, counted: Measure, measures: MeasureReader, shape: ShapeReader) -> None:
    field = phrase.index.fields[str(counted.field)]
    shape.groups[Group(field=field.name)] = measures.counted
    phrase.unclaim([Atom("measure", counted)])
    # Where each has only a few rows, as an order does, a single row may be what was meant.
    few_rows_each = len(field.values) * 6 > phrase.dataset.rows and field.role == "identifier"
    hint = tr("I compared each one's total, not its single rows.") if few_rows_each and not phrase.says("sum") else ""
    phrase.claim([Atom("group", Group(field=field.name)), Atom("show", "group_count")], hint=hint)
