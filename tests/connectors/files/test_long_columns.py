"""Columns that start out clean take short cuts, which what comes far below must not deceive."""

from datetime import date, timedelta

import pytest

from tests.connectors.files.asking import cells, total

ROWS = 800
AMOUNTS = [f"{row}.25" for row in range(ROWS)]
DAYS = [str(date(2024, 1, 1) + timedelta(days=row)) for row in range(ROWS)]


def table(header, column):
    return f"{header};Region\n" + "".join(f"{cell};West\n" for cell in column)


@pytest.mark.parametrize(
    ("last", "value", "unread"),
    [("-0.5", -0.5, 0), ("(20)", -20, 0), ("1,234.5", 1234.5, 0), (" 7 ", 7, 0), (" ", None, 0), ("inf", None, 1)],
)
def test_an_amount_that_is_spelt_otherwise_far_down(files, add, last, value, unread):
    dataset = add(table("Sales", [*AMOUNTS, last, "1.5"]))
    assert (cells(files, "Sales")[-2], dataset.field("Sales").unread_cells) == (value, unread)
    assert total(files, "Sales") == sum(map(float, AMOUNTS)) + (value or 0) + 1.5


@pytest.mark.parametrize(("first", "last"), [(".", "."), (",", ","), ("", ","), ("", ".")])
def test_the_decimal_mark_may_show_only_far_down(files, add, first, last):
    add(table("Sales", [*(f"{row}{first and f'{first}0'}" for row in range(ROWS)), f"2{last}5"]))
    assert total(files, "Sales") == sum(range(ROWS)) + 2.5


def test_a_leading_zero_far_down_makes_codes(files, add):
    dataset = add(table("Batch", [*range(1, ROWS), "007", "7"]))
    assert cells(files, "Batch")[-2:] == ["007", "7"]
    assert (dataset.field("Batch").values[0], len(dataset.field("Batch").values)) == ("7", ROWS)


@pytest.mark.parametrize(("last", "is_key"), [(ROWS, True), (1, False), (ROWS - 1, False), ("1.0", False)])
def test_an_id_that_repeats_far_down_is_no_key(add, last, is_key):
    assert (add(table("Order ID", [*range(1, ROWS), last])).key == "Order ID") == is_key


def test_day_numbers_that_repeat_do_not_multiply_rows(files, add):
    add(table("Date", [*range(45_000, 45_000 + ROWS), 45_000]))
    assert cells(files, "Date")[ROWS - 1 :] == ["2025-05-22", "2023-03-15"]


@pytest.mark.parametrize("last", ["2024-03-05", "2024-3-5", " 2024-03-05", "2024-03-05 10:30", "2024/03/05"])
def test_a_day_that_is_spelt_otherwise_far_down(files, add, last):
    dataset = add(table("Date", [*DAYS, last]))
    assert cells(files, "Date") == [*DAYS, "2024-03-05"]
    assert any(field.name == "Date (time)" for field in dataset.fields) == (":" in last)


def test_a_day_that_does_not_exist_is_unread(add):
    assert add(table("Date", [*DAYS, "2023-02-30"])).field("Date").unread_cells == 1


@pytest.mark.parametrize("stray", ["Sales;Region", "319800;Total", "319800;Zwischensumme", "319800;平均", ";"])
def test_a_stray_row_far_down_is_left_out(add, stray):
    assert add(f"{table('Sales', AMOUNTS)}{stray}\n").rows == ROWS
