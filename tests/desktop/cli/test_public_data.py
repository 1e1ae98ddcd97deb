"""Questions and files that nobody here made."""

import csv
import json
import re

import openpyxl
import pytest
from pytest import approx
from python_calamine import CalamineWorkbook

from tests.support import SHARED_DATA

QUESTIONS = SHARED_DATA / "questions.jsonl"
PLAIN = range(10)
RENAMED = {
    "sub-categories": "shelves", "Sub-Category": "Shelf", "Category": "Aisle", "category": "aisle",
    "sales_agent": "closer", "sales_price": "tag", "Sales": "Intake", "sales": "intake",
    "Profit": "Surplus", "profit": "surplus",
    "Order Date": "Booked On", "Order ID": "Ticket No", "orders": "tickets", "Region": "Patch", "region": "patch",
    "West": "Sunset", "East": "Dawn", "Furniture": "Fittings", "Phones": "Handsets",
    "close_value": "final_sum", "close value": "final sum", "deal_stage": "outcome", "opportunity_id": "bid_ref",
    "deals": "bids", "Won": "Secured", "won": "secured",
    "销售额": "流水", "利润": "净赚", "类别": "门类", "地区": "片区", "华东": "东片",
    "家具": "家居", "订单日期": "成交日",
}  # fmt: skip
NAMES = re.compile("|".join(rf"(?<![A-Za-z]){re.escape(name)}(?![A-Za-z])" for name in RENAMED))


def renamed(text):
    return NAMES.sub(lambda match: RENAMED[match[0]], text) if isinstance(text, str) else text


def question(number):
    return [json.loads(line) for line in QUESTIONS.read_text("utf-8").splitlines() if '"plain"' in line][number]


def check(countersign, asked, paths, rename=lambda text: text):
    files = [part for path in paths for part in ("--file", path)]
    reply = countersign("ask", rename(asked["request"]), *files, "--accept-form", today=asked["today"])
    figures, expected = reply["figures"], asked["expect"]
    if isinstance(expected, dict):
        given = {next(iter(figure["group"].values())): figure["value"] for figure in figures}
        assert given == approx({rename(name): value for name, value in expected.items()})
    else:
        assert figures[0]["value"] == approx(expected)
    assert {figure["evidence"] for figure in figures} <= {
        evidence["id"] for evidence in reply["evidence"] if evidence["rows"]
    }
    assert (reply["route"], reply["form"]["unused"]) == ("rules", [])


@pytest.mark.parametrize("number", PLAIN)
def test_a_plain_question(countersign, shared, number):
    asked = question(number)
    check(countersign, asked, [shared / name for name in asked["files"]])


@pytest.fixture(scope="module")
def copy_of(shared, tmp_path_factory):
    folder, copies = tmp_path_factory.mktemp("renamed"), {}

    def copy(name):
        if name not in copies:
            source = shared / name
            copies[name] = path = folder / f"export_{len(copies)}{source.suffix}"
            if source.suffix == ".csv":
                path.write_text(renamed(source.read_text("utf-8")), "utf-8")
            else:
                book, original = openpyxl.Workbook(write_only=True), CalamineWorkbook.from_path(source)
                for title in original.sheet_names:
                    sheet = book.create_sheet(title)
                    for row in original.get_sheet_by_name(title, load_merged_cells=False).to_python():
                        sheet.append([renamed(cell) for cell in row])
                book.save(path)
        return copies[name]

    return copy


@pytest.mark.parametrize("number", PLAIN)
def test_a_plain_question_with_files_columns_and_values_renamed(countersign, copy_of, number):
    asked = question(number)
    check(countersign, asked, map(copy_of, asked["files"]), renamed)


def test_a_customers_status_changes_in_the_copy_once_signed(countersign, shared, tmp_path):
    path = shared / "workbench" / "customers.csv"
    original = path.read_bytes()

    def status():
        countersign("export", "customers", "--to", tmp_path / "out.csv", "--replace")
        with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
            return next(row["status"] for row in csv.DictReader(file) if row["customer_name"] == "Riley Brown")

    [draft] = countersign("ask", "Update the status of Riley Brown to proposal", "--file", path, "--accept-form")[
        "drafts"
    ]
    assert status() == "Won"
    assert countersign("drafts", "submit", draft["id"])["state"] == "done"
    assert (status(), path.read_bytes()) == ("Proposal", original)
