"""What a `Query` means, in plain Python over a dataset's records. It shares no code with any connector."""

import math
import operator
import statistics
from collections import defaultdict
from datetime import date, timedelta

from connectors import Query

PAGE = 20_000
COMPARE = {"above": operator.gt, "at_least": operator.ge, "below": operator.lt, "at_most": operator.le}
AGGREGATE = {"sum": math.fsum, "average": statistics.fmean, "median": statistics.median, "minimum": min, "maximum": max}


def all_records(connector, name):
    records = []
    while page := connector.query(Query(dataset=name, limit=PAGE, offset=len(records))).records:
        records += page
    return records


def with_partners(dataset, records_by_dataset):
    """The records with their linked fields. Partners that disagree about a field leave it empty."""
    records = [dict(record) for record in records_by_dataset[dataset.name]]
    for relation in dataset.relations:
        for field in dataset.fields:
            if field.link and field.link.dataset == relation.target:
                offered = defaultdict(set)
                for partner in records_by_dataset[relation.target]:
                    if None not in (partner[relation.target_field], partner[field.link.field]):
                        offered[partner[relation.target_field]].add(partner[field.link.field])
                agreed = {key: min(values) for key, values in offered.items() if len(values) == 1}
                for record in records:
                    record[field.name] = agreed.get(record[relation.field])
    return records


def passes(cell, op, values):
    if op in ("empty", "not_empty"):
        return (cell is None) == (op == "empty")
    if op == "is_not":
        return cell not in values
    if cell is None:
        return False
    if op == "is":
        return cell in values
    if op == "contains":
        return any(value.lower() in cell.lower() for value in values)
    if op == "between":
        return values[0] <= cell <= values[1]
    return COMPARE[op](cell, values[0])


def _filtered(filters, records):
    for item in filters:
        records = [record for record in records if passes(record[item.field], item.op, item.values)]
    return records


def matching(query, dataset, records):
    records = _filtered(query.filters, records)
    if query.period:
        field = query.date_field or dataset.date_field
        ends = (str(query.period.start or date.min), str(query.period.end or date.max))
        records = [record for record in records if passes(record[field], "between", ends)]
    return records


def figure(measure, records):
    if measure.per:
        top, bottom = figure(measure.but(per=None), records), figure(measure.per, records)
        return top / bottom if bottom and top is not None else None
    if measure.only:
        part = figure(measure.but(only=()), _filtered(measure.only, records))
        return 0 if part is None and measure.aggregate == "sum" else part
    if measure.field is None:
        return len(records)
    cells = [key_of(measure, record) for record in records if record[measure.field] is not None]
    if measure.aggregate in ("count", "count_distinct"):
        return len(cells if measure.aggregate == "count" else set(cells))
    return AGGREGATE[measure.aggregate](cells) if cells else None


def key_of(group, record):
    cell = record[group.field]
    if cell is None or group.grain in (None, "day"):
        return cell
    day = date.fromisoformat(cell)
    if group.grain == "week":
        return str(day - timedelta(days=day.weekday()))
    months = {"month": 1, "quarter": 3, "year": 12}[group.grain]
    return str(date(day.year, (day.month - 1) // months * months + 1, 1))


def ordered(items, value_of, order):
    """Stable, with empty values last in either direction."""
    filled = [item for item in items if value_of(item) is not None]
    return sorted(filled, key=value_of, reverse=order == "highest") + [i for i in items if value_of(i) is None]


def page(query, items):
    return items[query.offset :][: query.limit]


def lines(query, rows):
    """(keys, values, row count) for each group of the matching rows."""
    groups = defaultdict(list) if query.group_by else {(): rows}
    for record in rows if query.group_by else ():
        groups[tuple(key_of(group, record) for group in query.group_by)].append(record)
    found = [
        (keys, tuple(figure(measure, groups[keys]) for measure in query.measures), len(groups[keys]))
        for keys in sorted(groups, key=lambda keys: [(key is None, key) for key in keys])
    ]
    if query.having:
        found = [line for line in found if passes(line[1][0], query.having.op, (query.having.value,))]
    if query.order:
        found = ordered(found, lambda line: line[1][0], query.order)
    if not query.limit_within:
        return page(query, found)
    within = defaultdict(list)
    for line in ordered(found, lambda line: line[0][0], "lowest"):
        within[line[0][0]].append(line)
    return [line for group in within.values() for line in group[: query.limit]]
