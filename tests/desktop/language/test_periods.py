from contextlib import suppress
from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from connectors import Period
from desktop.language.calendar import Calendar, around, previous
from desktop.language.numerals import numerals_in
from desktop.language.periods import periods_in, resolve
from desktop.language.tokens import fold

CALENDAR = Calendar(date(2026, 5, 9), fiscal_start=4)
seeded = settings(derandomize=True, max_examples=150, deadline=None, database=None)


@pytest.mark.parametrize(
    ("words", "dates"),
    [
        ("last quarter", "2026-01-01/2026-03-31"),
        ("March 2021", "2021-03-01/2021-03-31"),
        ("去年Q4", "2025-10-01/2025-12-31"),
        ("up to 30 April", "../2026-04-30"),
        ("December", "2025-12-01/2025-12-31"),
        ("FY25", "2024-04-01/2025-03-31"),
        ("this fiscal year", "2026-04-01/2027-03-31"),
        ("上个财年", "2025-04-01/2026-03-31"),
        ("Q1 FY2026", "2025-04-01/2025-06-30"),
        ("from January to March 2021", "2021-01-01/2021-03-31"),
        ("Nov to Feb 2024", "2023-11-01/2024-02-29"),
        ("between 2020 and 2021", "2020-01-01/2021-12-31"),
        ("2021年1-3月", "2021-01-01/2021-03-31"),
        ("2022上半年", "2022-01-01/2022-06-30"),
        ("2021年第三季度", "2021-07-01/2021-09-30"),
        ("second half of last year", "2025-07-01/2025-12-31"),
        ("the last quarter of 2021", "2021-10-01/2021-12-31"),
        ("the last 3 months", "2026-02-10/2026-05-09"),
        ("最近三个月", "2026-02-10/2026-05-09"),
        ("上个月", "2026-04-01/2026-04-30"),
        ("last week", "2026-04-27/2026-05-03"),
        ("ytd", "2026-01-01/2026-05-09"),
        ("since March", "2026-03-01/.."),
        ("2021年以来", "2021-01-01/.."),
        ("before 2021", "../2020-12-31"),
        ("March 5, 2021", "2021-03-05/2021-03-05"),
        ("25/12/2021", "2021-12-25/2021-12-25"),
    ],
)
def test_a_period_is_resolved_from_today(words, dates):
    assert resolve(words, CALENDAR).iso == dates


@pytest.mark.parametrize("words", ["31 February 2021", "29 Feb 2021", "soon", "March or whenever", "2021 and 2023"])
def test_what_is_not_one_real_period_is_not_resolved(words):
    assert resolve(words, CALENDAR) is None


def test_a_year_after_a_chinese_comma_is_still_a_year():
    [found] = periods_in(fold("不算华东，2025年上半年的利润"), CALENDAR)
    assert found.period.iso == "2025-01-01/2025-06-30"


def test_a_date_that_reads_both_ways_is_doubtful():
    assert [each.doubtful for each in periods_in("03/04/2021 or 04/04/2021", CALENDAR)] == [True, False]


def test_numbers_are_read_as_people_write_them():
    found = numerals_in(fold("top 3, 30%, $5k, 1,200.50, 3万, 前十, five, 1.5 million"))
    assert [each.value for each in found] == [3, 0.3, 5000, 1200.5, 30000, 10, 5, 1_500_000]


@seeded
@given(st.dates(date(2000, 1, 1), date(2060, 1, 1)), st.sampled_from(["week", "month", "quarter", "year"]))
def test_the_last_period_ends_the_day_before_this_one(today, grain):
    this, last = (resolve(f"{step} {grain}", Calendar(today)) for step in ("this", "last"))
    assert this == around(today, grain)
    assert last.end + timedelta(1) == this.start
    assert last == previous(this)


@seeded
@given(st.lists(st.sampled_from("29 30 feb may q4 fy 2024 9999 to since last years 年 月 0 / -".split()), max_size=6))  # noqa: SIM905
def test_no_jumble_of_date_words_ends_before_it_starts(words):
    for found in periods_in(" ".join(words), CALENDAR):
        with suppress(TypeError):
            assert found.period.start <= found.period.end
        assert Period.from_iso(found.period.iso) == found.period


@pytest.mark.parametrize(
    ("region", "text", "period", "doubtful"),
    [
        ("en_GB.UTF-8", "from 03/04/2026 to 04/30/2026", "2026-03-04/2026-04-30", False),
        ("en_US.UTF-8", "from 03/04/2026 to 30/04/2026", "2026-04-03/2026-04-30", False),
        ("en_GB.UTF-8", "03/04/2026-04/30/2026", "2026-03-04/2026-04-30", False),
        ("en_US.UTF-8", "03/04/2026", "2026-03-04/2026-03-04", True),
        ("de_DE@euro", "03.04.2026", "2026-04-03/2026-04-03", True),
        ("nonsense", "03/04/2026", "2026-04-03/2026-04-03", True),
    ],
)
def test_dates_agree_with_each_other_or_else_follow_the_region(monkeypatch, region, text, period, doubtful):
    monkeypatch.setenv("LC_TIME", region)
    [found] = periods_in(text, Calendar(date(2026, 6, 1)))
    assert (found.period.iso, found.doubtful) == (period, doubtful)
