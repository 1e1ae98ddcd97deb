"""Spoils one condition of a right statement, as a model might."""

import csv
import random
import re
from collections.abc import Iterator
from pathlib import Path

import sqlglot
from python_calamine import CalamineWorkbook
from sqlglot import exp

from benchmarks.questions.cases import Question
from connectors.sql.conditions import Condition, conditions_in, drop

_OPPOSITE = {exp.EQ: exp.NEQ, exp.NEQ: exp.EQ, exp.GT: exp.LT, exp.LT: exp.GT, exp.GTE: exp.LTE, exp.LTE: exp.GTE}


def spoiled(question: Question) -> str | None:
    """It gets another value or the opposite sign, or is left out. None if it compares nothing with a constant."""
    chance = random.Random(question.id)
    root = sqlglot.parse_one(question.gold_sql, dialect="duckdb")
    conditions = [each for each in conditions_in(root) if each.values]
    if not conditions:
        return None
    found, way = chance.choice(conditions), chance.choice(["value", "value", "sign", "drop"])
    if way == "sign" and type(found.node) in _OPPOSITE:
        found.node.replace(_OPPOSITE[type(found.node)](**found.node.args))
    elif way == "drop" and found.node.find_ancestor(exp.Where, exp.Having):
        drop(found.node)
    else:
        literal = list(found.node.find_all(exp.Literal, bfs=False))[-1]
        literal.set("this", _another(literal, found, question, chance))
    return root.sql("duckdb")


def _another(literal: exp.Literal, found: Condition, question: Question, chance: random.Random) -> str:
    if year := re.match(r"(?:19|20)\d\d(?!\d)", literal.name):
        return f"{int(year[0]) + 1}{literal.name[4:]}"
    others = sorted(set(_cells(question, found.subject.name)) - {"", *map(str, found.values)})
    if literal.is_string:
        return chance.choice(others or ["other"])
    return f"{float(literal.name) * 2 + 3:g}"


def _cells(question: Question, column: str) -> Iterator[str]:
    for file in map(Path, question.files):
        if file.suffix == ".csv":
            header, *rows = csv.reader(file.read_text("utf-8-sig").splitlines())
        else:
            header, *rows = CalamineWorkbook.from_path(file).get_sheet_by_index(0, load_merged_cells=False).to_python()
        for place, name in enumerate(header):
            if str(name).lower() == column.lower():
                yield from (str(row[place]) for row in rows if place < len(row))
