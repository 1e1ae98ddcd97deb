from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import date
from typing import get_args

import pytest

from connectors import Evidence, Filter, Group, InvalidInput, Measure, Period, Query, Stopped, StopSignal, Threshold
from connectors.contract.aggregates import Aggregate
from connectors.contract.query import Grain
from tests.contract import oracle
from tests.contract.subjects import subjects_of

COUNT = Measure(aggregate="count")
COMPARISONS = tuple(oracle.COMPARE)
AWKWARD = (
    "'",
    '"',
    "%",
    "_",
    "*",
    "\\",
    ".*",
    "a_b",
    "' OR '1'='1",
    "x'); --",
    "?",
    "$1",
    "{0}",
    "五金",
    "\0",
    "\ud83d",
)


@pytest.fixture(scope="module")
def subjects(connector):
    return subjects_of(connector)


@pytest.fixture(scope="module")
def facts(subjects):
    """The smallest dataset that is rich enough to tell one meaning of a query from another."""
    rich = [
        subject
        for subject in subjects
        if len(subject.records) >= 100
        and subject.dataset.date_field
        and min(len(subject.names("measure")), len(subject.names("dimension"))) >= 2
    ]
    assert rich, "the system needs 100 dated rows with two measures and two dimensions"
    return min(rich, key=lambda subject: len(subject.records))


@pytest.fixture
def total(facts):
    return Measure(field=facts.names("measure")[0])


@pytest.fixture
def groups(facts):
    names = facts.names("dimension")
    return Group(field=names[0]), Group(field=names[-1])


def middle(values):
    return values[len(values) // 2]


def test_every_aggregate_of_every_measure(subjects):
    for subject in subjects:
        measures = [Measure(aggregate=a, field=name) for name in subject.names("measure") for a in get_args(Aggregate)]
        distinct = [Measure(aggregate="count_distinct", field=name) for name in subject.names("dimension")]
        subject.check(measures=(COUNT, *measures, *distinct))


def test_evidence_says_where_and_when(facts, total):
    evidence = facts.ask(measures=(total,), period=Period(start=date(2000, 1, 1)))
    assert (evidence.connection, evidence.source) == (facts.connector.name, facts.dataset.source)
    assert (evidence.query.measures, evidence.query.date_field) == ((total,), facts.dataset.date_field)
    assert evidence.fetched_at.tzinfo is not None
    assert Evidence.model_validate_json(evidence.model_dump_json()) == evidence


@pytest.mark.parametrize("role", ["dimension", "measure", "date"])
def test_every_operator_on_every_kind_of_field(facts, total, role):
    for name in facts.names(role):
        values = facts.values(name)
        cases = [("empty", ()), ("not_empty", ()), ("between", (values[0], middle(values)))]
        cases += [(op, chosen) for op in ("is", "is_not") for chosen in (values[:1], (values[0], values[-1]))]
        cases += [(op, (middle(values),)) for op in COMPARISONS]
        for op, chosen in cases:
            facts.check(measures=(total,), filters=(Filter(field=name, op=op, values=chosen),))


def test_contains_ignores_case(facts, groups):
    name = groups[0].field
    parts = tuple(value[1:-1].swapcase() for value in facts.values(name)[:2])
    assert facts.check(filters=(Filter(field=name, op="contains", values=parts),)).records


def test_filters_narrow_each_other(facts, total, groups):
    record = next(record for record in facts.records if all(record[group.field] for group in groups))
    filters = tuple(Filter(field=group.field, values=(record[group.field],)) for group in groups)
    assert 0 < facts.check(measures=(total,), filters=filters).rows < len(facts.records)
    contradiction = (filters[0], filters[0].but(op="is_not"))
    assert facts.check(measures=(total,), filters=contradiction).rows == 0


def test_no_matching_rows_gives_no_figure_rather_than_zero(facts, total, groups):
    nothing = (Filter(field=groups[0].field, values=("no such value",)),)
    assert facts.check(measures=(total, COUNT), filters=nothing).lines[0].values == (None, 0)
    assert facts.check(measures=(total,), filters=nothing, group_by=groups).lines == ()
    assert facts.check(filters=nothing).records == ()


def test_a_period_includes_both_ends_on_any_date_field(facts, total):
    for name in facts.names("date"):
        days = [date.fromisoformat(day) for day in facts.values(name)]
        for start, end in ((days[1], days[-2]), (days[2], days[2]), (None, middle(days)), (middle(days), None)):
            assert facts.check(measures=(total,), period=Period(start=start, end=end), date_field=name).rows


def test_rows_with_no_date_are_counted_beside_a_period(facts, total):
    for name in facts.names("date"):
        undated = sum(record[name] is None for record in facts.records)
        notes = facts.ask(measures=(total,), period=Period(start=date(1900, 1, 1)), date_field=name).notes
        assert any(note.startswith(f"{undated} ") for note in notes) == (undated > 0)


def test_a_period_needs_a_date(facts, total, groups):
    with pytest.raises(InvalidInput):
        facts.ask(measures=(total,), period=Period(start=date(2000, 1, 1)), date_field=groups[0].field)


def test_groups(subjects):
    for subject in subjects:
        measures = (COUNT, *(Measure(field=name) for name in subject.names("measure")[:1]))
        subject.check(measures=measures, group_by=tuple(Group(field=name) for name in subject.names("dimension")[:2]))


@pytest.mark.parametrize("grain", get_args(Grain))
def test_grains(facts, total, groups, grain):
    by_date = Group(field=facts.dataset.date_field, grain=grain)
    facts.check(measures=(total,), group_by=(by_date,))
    facts.check(measures=(total,), group_by=(groups[0], by_date))


def test_a_ratio_divides_aggregates_and_never_by_zero(facts, total, groups):
    other = facts.names("measure")[1]
    ratios = (total.but(per=Measure(field=other)), total.but(per=COUNT), COUNT.but(per=Measure(field=other)))
    facts.check(measures=ratios)
    facts.check(measures=ratios, group_by=groups)
    zero = (Filter(field=other, values=(0,)),)
    assert facts.check(measures=ratios[:1], filters=zero).lines[0].values == (None,)


def test_a_measure_can_take_in_part_of_the_rows(facts, total, groups):
    part = (Filter(field=groups[1].field, values=facts.values(groups[1].field)[:1]),)
    parts = (total.but(aggregate=aggregate, only=part) for aggregate in get_args(Aggregate))
    shares = (total.but(only=part, per=total), COUNT.but(only=part, per=COUNT))
    facts.check(measures=(*parts, *shares), group_by=groups[:1])


def test_periods_can_be_counted(facts, total):
    periods = [Measure(aggregate="count_distinct", field=facts.dataset.date_field, grain=g) for g in get_args(Grain)]
    facts.check(measures=(*periods, total.but(per=periods[2])))


@pytest.mark.parametrize("op", COMPARISONS)
def test_having(facts, groups, op):
    counts = sorted(line.values[0] for line in facts.ask(measures=(COUNT,), group_by=groups).lines)
    for value in (middle(counts), counts[-1] + 1):
        facts.check(measures=(COUNT,), group_by=groups, having=Threshold(op=op, value=value))


@pytest.mark.parametrize("order", [None, "highest", "lowest"])
def test_groups_are_ordered_limited_and_paged(facts, total, groups, order):
    for measure in (total, COUNT):  # Counts tie, and ties go by key.
        for limit, offset in ((None, 0), (3, 0), (3, 2), (0, 0), (5, 10_000)):
            facts.check(measures=(measure,), group_by=groups, order=order, limit=limit, offset=offset)


@pytest.mark.parametrize("order", ["highest", "lowest"])
def test_a_limit_within_each_group(facts, total, groups, order):
    evidence = facts.check(measures=(total,), group_by=groups, order=order, limit=1, limit_within=True)
    assert len(evidence.lines) > 1
    facts.check(measures=(COUNT,), group_by=groups, order=order, limit=2, limit_within=True)


@pytest.mark.parametrize("order", ["highest", "lowest"])
def test_records_are_ordered_with_empty_cells_last(facts, order):
    for role in ("measure", "date", "dimension"):
        facts.check(order=order, order_field=facts.names(role)[-1])
        facts.check(order=order, order_field=facts.names(role)[0], limit=7, offset=3)


def test_pages_hold_every_record_once(facts):
    pages = [facts.check(limit=45, offset=offset) for offset in range(0, len(facts.records) + 45, 45)]
    keys = [facts.dataset.key_of(record) for page in pages for record in page.records]
    assert keys == list(map(facts.dataset.key_of, facts.records))


@pytest.mark.systems_with("relations")
def test_a_relation_never_multiplies_a_total(subjects):
    linked = [(subject, field) for subject in subjects for field in subject.dataset.fields if field.link]
    assert linked, "the system needs two related datasets"
    for subject, field in linked:
        measures = (COUNT, *(Measure(field=name) for name in subject.names("measure")[:1]))
        evidence = subject.check(measures=measures, group_by=(Group(field=field.name),))
        assert sum(line.values[0] for line in evidence.lines) == subject.dataset.rows
        if field.kind == "number":
            with pytest.raises(InvalidInput):
                subject.ask(measures=(Measure(field=field.name),))


@pytest.mark.systems_with("relations")
def test_rows_with_no_partner_are_counted_beside_the_figure(subjects):
    for subject in subjects:
        for relation in subject.dataset.relations:
            key = f"{relation.target}.{relation.target_field}"
            alone = sum(record[key] is None for record in subject.records)
            evidence = subject.check(measures=(COUNT,), filters=(Filter(field=key, values=subject.values(key)[:1]),))
            assert any(note.startswith(f"{alone} ") for note in evidence.notes) == (alone > 0)


def test_an_unknown_field_is_refused_wherever_it_stands(facts, total):
    name = 'no "such" field'
    for parts in (
        {"measures": (Measure(field=name),)},
        {"measures": (total.but(per=Measure(field=name)),)},
        {"measures": (total.but(only=(Filter(field=name, op="empty"),)),)},
        {"measures": (total,), "filters": (Filter(field=name, values=("x",)),)},
        {"measures": (total,), "group_by": (Group(field=name),)},
        {"measures": (total,), "period": Period(start=date(2000, 1, 1)), "date_field": name},
        {"filters": (Filter(field=name, op="empty"),)},
        {"order_field": name},
    ):
        with pytest.raises(InvalidInput, match=name):
            facts.ask(**parts)


def test_a_query_that_makes_no_sense_is_refused(facts, total, groups):
    text, day = groups[0].field, facts.dataset.date_field
    for parts in (
        {"measures": (Measure(field=text),)},
        {"measures": (Measure(aggregate="sum"),)},
        {"filters": (Filter(field=text),)},
        {"filters": (Filter(field=total.field, op="between", values=(1,)),)},
        {"filters": (Filter(field=total.field, op="above", values=("plenty",)),)},
        {"filters": (Filter(field=total.field, op="above", values=("nan",)),)},
        {"filters": (Filter(field=total.field, op="above", values=(None,)),)},
        {"filters": (Filter(field=day, values=("2023-02-30",)),)},
        {"filters": (Filter(field=text, op="is_not", values=("",)),)},
        {"measures": (total,), "group_by": groups, "having": Threshold(op="above", value=float("inf"))},
        {"measures": (total,), "having": Threshold(op="above", value=1)},
        {"limit": -1},
        {"offset": -1},
    ):
        with pytest.raises(InvalidInput):
            facts.ask(**parts)
            pytest.fail(f"answered {parts}")


def test_quotes_and_wildcards_stay_text(facts, groups):
    name = groups[0].field
    for text in (*AWKWARD, *facts.values(name)[:8], facts.values(name)[0] + "\0"):
        for op in ("is", "contains"):
            facts.check(measures=(COUNT,), filters=(Filter(field=name, op=op, values=(text,)),))


class PressedOnceReading(StopSignal):
    """Stop, pressed just as the connector begins to wait for its system."""

    @contextmanager
    def interrupting(self, interrupt):
        with super().interrupting(interrupt):
            self.stop()
            yield


def test_stop_ends_a_read_and_leaves_the_connector_usable(facts, total):
    pressed = StopSignal()
    pressed.stop()
    for stop in (pressed, PressedOnceReading()):
        with pytest.raises(Stopped):
            facts.connector.query(Query(dataset=facts.dataset.name, measures=(total,)), stop)
    facts.check(measures=(total,))


def test_threads_read_side_by_side(facts, total, groups):
    def check(limit):
        return len(facts.check(measures=(total,), group_by=groups, limit=limit).lines)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(check, range(1, 9))) == list(range(1, 9))
