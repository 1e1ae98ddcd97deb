"""Right values for the shop, worked out in plain Python."""

from collections import defaultdict

from tests.shop import LINES


def totals_by(name, field="Sales", keep=lambda line: True):
    totals = defaultdict(float)
    for line in filter(keep, LINES):
        totals[line[name]] += line[field]
    return dict(totals)


def rows(turn):
    return [[turn.answer.value_of(span) for span in row] for row in turn.answer.tables[0].rows]


def column(turn):
    return sorted(row[0] for row in rows(turn))
