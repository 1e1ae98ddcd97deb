"""A random table, saved in random styles, gives its own totals by group and month, or a question."""

import csv
import io
import os
import random
from collections import Counter
from datetime import date, timedelta

import pytest

from connectors import AmbiguousFile, Group, Measure, Query
from tests.connectors.files.asking import workbook

SEEDS = range(int(os.environ.get("COUNTERSIGN_TEST_TABLES", "25")))
DATES = ("%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%y", "%m/%d/%y", "%d-%b-%y", "%b %d, %Y", "%Y/%m/%d 09:30")
GROUPS = {"cp1252": ["Zürich", "São Paulo", "North East"], "gb18030": ["华东", "华北", "西南"]}


def written_number(cents, style):
    text = f"{abs(cents) / 100:{style['grouping']}.2f}"
    text = style["currency"].format(text.translate(str.maketrans(",.", style["marks"])))
    return style["negative"].format(text) if cents < 0 else text


def random_file(chance):
    """The file's name and bytes, its true totals, and the true answers to any question."""
    pick, encoding = chance.choice, chance.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252", "gb18030"])
    style = {
        "grouping": pick(["", ","]),
        "marks": pick([",.", ".,", " ,"]),
        "currency": pick(["{}", "{}", "${}", "{} EUR"]),
        "negative": pick(["-{}", "({})"]),
    }
    dates, in_workbook, subtotals = pick(DATES), chance.random() < 0.25, chance.random() < 0.3
    rows, expected = [["Region", "Order ID", "Order Date", "Sales"]], Counter()
    for group in GROUPS.get(encoding) or pick(list(GROUPS.values())):
        subtotal = 0
        for place in range(chance.randint(1, 8)):
            day = date(2023, 1, 1) + timedelta(chance.randrange(500))
            cents = chance.randint(-50_000, 900_000)
            spelling = pick([group, group, f" {group} ", group.upper()]) if place else group
            rows.append([spelling, f"{len(rows):05}", day.strftime(dates), written_number(cents, style)])
            if in_workbook and chance.random() < 0.7:
                rows[-1][2:] = day, cents / 100
            expected[group.lower(), f"{day:%Y-%m}-01"] += cents
            subtotal += cents
        rows += [[f"{group} Total", "", "", written_number(subtotal, style)]] * subtotals + [[]] * pick([0, 0, 1])
    rows += pick([[], [["Total", "", "", written_number(sum(expected.values()), style)]]])
    rows = pick([[], [["Sales report"], []], [["Sales"], ["Printed:", "2024-06-01"]]]) + rows
    rows += pick([[], [[], ["Source: the order system"]]])
    if chance.random() < 0.3:
        rows = [["", *row, *[""] * (5 - len(row))] for row in rows]
    answers = {"date_order": "month_first" if dates.startswith("%m") else "day_first", "encoding": encoding}
    if in_workbook:
        return "data.xlsx", workbook(*rows), expected, answers
    text = io.StringIO()
    quoting = pick([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    csv.writer(text, delimiter=pick(",;\t|"), lineterminator=pick(["\n", "\r\n"]), quoting=quoting).writerows(rows)
    return "data.csv", text.getvalue().encode(encoding), expected, answers


@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_table_gives_its_totals(files, add, seed):
    name, content, expected, answers = random_file(random.Random(seed))
    try:
        add(content, name)
    except AmbiguousFile as asked:
        assert answers[asked.choice] in asked.options
        add(content, name, choices=answers)
    groups = (Group(field="Region"), Group(field="Order Date", grain="month"))
    lines = files.query(Query(dataset="data", measures=(Measure(field="Sales"),), group_by=groups)).lines
    assert {(line.keys[0].lower(), line.keys[1]): round(line.values[0] * 100) for line in lines} == expected
