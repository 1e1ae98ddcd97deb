from contextlib import closing
from itertools import count
from uuid import uuid4

import pytest

from connectors import ROW, ChangeRequest, Filter, InvalidInput, Measure, NotPermitted, Query
from connectors.contract.change import MOST_RECORDS
from tests.contract.oracle import all_records
from tests.contract.racing import two_processes
from tests.contract.subjects import own

pytestmark = pytest.mark.systems_with("write")
_fresh = count(900_001)


class Book:
    """The biggest dataset that takes new records and changes. The tests share it, and assume nothing of its rows."""

    def __init__(self, connector):
        able = [dataset for dataset in connector.describe() if {"create", "update"} <= set(dataset.operations)]
        able = [dataset for dataset in able if own(dataset, "measure") and own(dataset, "date")]
        assert able, "the system needs dated records with a measure that can be created and updated"
        self.connector, self.dataset = connector, max(able, key=lambda dataset: dataset.rows)
        self.number = next(f.name for f in own(self.dataset, "measure") if f.writable and f.maximum is None)
        free = [
            field
            for field in self.dataset.own_fields
            if field.kind == "text" and field.writable and not field.closed and field.name != self.dataset.key
        ]
        self.text = next(field.name for field in free if not field.one_line)

    def records(self):
        return {self.dataset.key_of(record): record for record in all_records(self.connector, self.dataset.name)}

    def cells(self):
        """Without those that a system moves by itself, such as the day of the last change."""
        names = [field.name for field in self.dataset.stored_fields if field.writable]
        return {key: {name: record[name] for name in names} for key, record in self.records().items()}

    def keys(self, how_many=1):
        return list(self.records())[:how_many]

    def preview(self, op, keys=(), values=None):
        filters = (Filter(field=self.dataset.key, values=tuple(keys)),) if keys else ()
        return self.connector.preview(
            ChangeRequest(dataset=self.dataset.name, op=op, filters=filters, values=values or {})
        )

    def update(self, keys):
        return self.preview("update", keys, {self.number: next(_fresh)})

    def create(self, **values):
        model = next(iter(self.records().values()))
        required = {field.name: model[field.name] for field in self.dataset.own_fields if field.required}
        return self.preview("create", values=required | {self.number: next(_fresh)} | values)

    def apply(self, change):
        return self.connector.apply(change, uuid4().hex)


@pytest.fixture
def book(connector):
    return Book(connector)


def states(outcomes):
    return [outcome.state for outcome in outcomes]


def test_a_preview_shows_old_and_new_values_and_writes_nothing(book):
    before, description, keys = book.records(), book.connector.describe(), book.keys(2)
    change = book.preview("update", keys, {book.number: "123456.5"})
    assert [(row.record, row.before, row.after) for row in change.rows] == [
        (key, {book.number: before[key][book.number]}, {book.number: 123456.5}) for key in keys
    ]
    assert (change.connection, change.dataset) == (book.connector.name, book.dataset.name)
    if "delete" in book.dataset.operations:
        [deletion] = book.preview("delete", keys[:1]).rows
        assert deletion.before == {field.name: before[keys[0]][field.name] for field in book.dataset.own_fields}
    book.create()
    assert book.records() == before
    assert book.connector.describe() is description


def test_an_update_changes_its_cells_and_no_others(book, opener):
    expected, change = book.cells(), book.update(book.keys(3))
    assert states(book.apply(change)) == ["written"] * 3
    for row in change.rows:
        expected[row.record] |= row.after
    assert book.cells() == expected
    with closing(opener()) as reopened:
        assert Book(reopened).cells() == expected
    evidence = book.connector.query(Query(dataset=book.dataset.name, measures=(Measure(field=book.number),)))
    assert evidence.lines[0].values[0] == pytest.approx(sum(record[book.number] or 0 for record in expected.values()))


def test_records_that_need_no_change_are_counted_and_left_out(book):
    first, second = book.keys(2)
    values = {book.number: next(_fresh)}
    book.apply(book.preview("update", [first], values))
    change = book.preview("update", [first, second], values)
    assert ([row.record for row in change.rows], change.unchanged) == ([second], 1)


def test_a_change_that_matches_nothing_has_no_rows(book):
    nothing = (Filter(field=book.text, values=("no such value",)),)
    request = ChangeRequest(dataset=book.dataset.name, op="update", filters=nothing, values={book.number: 1})
    assert book.connector.preview(request).rows == ()


def test_a_cell_can_be_emptied_and_filled_again(book):
    [key] = book.keys()
    for value in (1.25, None, 0.1 + 0.2 if book.dataset.field(book.number).decimals is None else 0.3):
        assert states(book.apply(book.preview("update", [key], {book.number: value}))) == ["written"]
        assert book.records()[key][book.number] == value


@pytest.mark.parametrize("text", ['O\'Hara said "no"; -- 100%_\\n', "=1+1 <b>华东</b> 🙂\nsecond line", "null", "007"])
def test_written_text_comes_back_as_it_was(book, text):
    [key] = book.keys()
    book.apply(book.preview("update", [key], {book.text: text}))
    found = book.connector.query(Query(dataset=book.dataset.name, filters=(Filter(field=book.text, values=(text,)),)))
    assert [(book.dataset.key_of(record), record[book.text]) for record in found.records] == [(key, text)]
    field = book.connector.dataset(book.dataset.name).field(book.text)
    assert field.role == "text" or text in field.values


@pytest.mark.parametrize("text", ["nul\0byte", "half a pair \ud83d"])
def test_text_that_cannot_be_stored_is_refused_before_it_spoils_the_data(book, text):
    with pytest.raises(InvalidInput):
        book.preview("update", book.keys(), {book.text: text})


def test_a_new_record_holds_its_values(book):
    before, change = book.records(), book.create()
    [created] = book.apply(change)
    assert created.state == "written"
    assert set(book.records()) - set(before) == {created.record}
    assert change.rows[0].after.items() <= book.records()[created.record].items()
    assert book.connector.dataset(book.dataset.name).rows == len(before) + 1


@pytest.mark.systems_with("delete")
def test_the_key_of_a_deleted_record_is_not_used_again(book):
    before = book.records()
    [created] = book.apply(book.create())
    assert states(book.apply(book.preview("delete", [created.record]))) == ["written"]
    assert book.records() == before
    assert book.connector.dataset(book.dataset.name).rows == len(before)
    assert book.apply(book.create())[0].record not in {*before, created.record}


@pytest.mark.systems_with("delete")
def test_a_deleted_record_can_be_made_again_but_not_twice(book):
    if book.dataset.key == ROW:
        pytest.skip("the dataset has no key of its own")
    [key] = book.keys()
    deletion = book.preview("delete", [key])
    book.apply(deletion)
    assert key not in book.records()
    again = book.preview("create", values=deletion.rows[0].before)
    assert states([*book.apply(again), *book.apply(again)]) == ["written", "stale"]
    assert deletion.rows[0].before.items() <= book.records()[key].items()


def test_a_new_date_widens_the_described_range(book):
    name = next(field.name for field in own(book.dataset, "date") if field.writable)
    book.apply(book.preview("update", book.keys(), {name: "2099-12-31"}))
    assert str(book.connector.dataset(book.dataset.name).field(name).last) == "2099-12-31"


def test_only_the_rows_changed_meanwhile_are_stale(book):
    changed, deleted, touched_elsewhere = keys = book.keys(3)
    change, meanwhile = book.update(keys), book.update([changed])
    book.apply(meanwhile)
    deletes = "delete" in book.dataset.operations
    book.apply(book.preview("delete", [deleted]) if deletes else book.update([deleted]))
    book.apply(book.preview("update", [touched_elsewhere], {book.text: "kept"}))
    outcomes = book.apply(change)
    assert [(outcome.record, outcome.state, bool(outcome.reason)) for outcome in outcomes] == [
        (changed, "stale", True),
        (deleted, "stale", True),
        (touched_elsewhere, "written", False),
    ]
    records = book.records()
    assert records[changed][book.number] == meanwhile.rows[0].after[book.number]
    assert (deleted not in records) == deletes
    assert records[touched_elsewhere][book.text] == "kept"


@pytest.mark.systems_with("delete")
def test_a_deletion_is_stale_if_any_field_changed(book):
    keys = book.keys()
    deletion = book.preview("delete", keys)
    book.apply(book.update(keys))
    assert states(book.apply(deletion)) == ["stale"]
    assert keys[0] in book.records()


def test_a_change_for_another_account_writes_nothing(book):
    before = book.records()
    for change in (book.update(book.keys()), book.create()):
        assert states(book.apply(change.but(account="another"))) == ["stale"]
    assert book.records() == before


def test_the_same_token_writes_once_and_its_outcome_can_be_asked_for(book, opener):
    before, change, token = book.records(), book.create(), uuid4().hex
    assert book.connector.outcome_of(token) == ()
    outcomes = book.connector.apply(change, token)
    with closing(opener()) as reopened:
        assert reopened.outcome_of(token) == outcomes
        assert reopened.apply(change, token) == outcomes
    assert len(book.records()) == len(before) + 1


@pytest.mark.systems_with("remote")
@pytest.mark.parametrize("op", ["create", "update"])
def test_a_write_that_loses_its_reply_is_never_doubled(book, system, opener, op):
    before, token = book.records(), uuid4().hex
    change = book.create() if op == "create" else book.update(book.keys())
    (system.lose_next_write_reply or system.stand_in.lose_next_write_reply)()
    outcomes = book.connector.apply(change, token)
    assert states(outcomes) in ([["written"], ["unknown"]] if op == "create" else [["written"]])
    with closing(opener()) as reopened:
        assert reopened.apply(change, token) == reopened.outcome_of(token) == outcomes
    records = book.records()
    assert len(records) == len(before) + (op == "create")
    [key] = [key for key, record in records.items() if record[book.number] == change.rows[0].after[book.number]]
    assert outcomes[0].record in (key, None)


def test_a_change_with_no_rows_can_be_applied_again(book):
    nothing, token = book.update(book.keys()).but(rows=()), uuid4().hex
    assert book.connector.apply(nothing, token) == book.connector.apply(nothing, token) == ()


@pytest.mark.systems_with("versions")
def test_an_earlier_version_reads_the_data_as_it_was(book):
    query = Query(dataset=book.dataset.name)
    earlier = book.connector.query(query)
    book.apply(book.update(book.keys()))
    again, now = book.connector.query(query.but(version=earlier.version)), book.connector.query(query)
    assert (again.records, again.version) == (earlier.records, earlier.version)
    assert now.records != earlier.records
    assert now.version != earlier.version


@pytest.mark.parametrize("version", ["from another system", "999999.999999"])
def test_an_unknown_version_reads_the_present_and_says_so(book, version):
    query = Query(dataset=book.dataset.name, limit=1)
    assert book.connector.query(query.but(version=version)).version == book.connector.query(query).version


def test_values_that_do_not_fit_are_refused(book):
    keys, day = book.keys(), next(field.name for field in own(book.dataset, "date") if field.writable)
    for values in ({}, {"no such field": 1}, {book.number: "plenty"}, {book.number: "inf"}, {day: "31/02"}):
        with pytest.raises(InvalidInput):
            book.preview("update", keys, values)
    with pytest.raises((InvalidInput, NotPermitted)):
        book.preview("update", keys, {book.dataset.key: "1"})


def test_every_described_limit_is_kept(connector):
    for dataset in connector.describe():
        refused = [(op, {}, NotPermitted) for op in ("create", "update", "delete") if op not in dataset.operations]
        for field in dataset.fields if "update" in dataset.operations else ():
            wrong = [
                *(["not a choice"] if field.closed else []),
                *([None] if field.required else []),
                *([] if field.minimum is None else [field.minimum - 0.001]),
                *([] if field.maximum is None else [field.maximum + 0.001]),
            ]
            if field.writable and field.name != dataset.key:
                refused += [("update", {field.name: value}, InvalidInput) for value in wrong]
            else:
                refused.append(("update", {field.name: "1"}, NotPermitted))
        for op, values, error in refused:
            with pytest.raises(error):
                connector.preview(ChangeRequest(dataset=dataset.name, op=op, values=values))


def test_the_bounds_themselves_are_allowed(book):
    [key] = book.keys()
    bounds = [(field.name, bound) for field in book.dataset.own_fields for bound in (field.minimum, field.maximum)]
    for name, bound in [(book.number, 0), *(pair for pair in bounds if pair[1] is not None)]:
        book.apply(book.preview("update", [key], {name: bound}))
        assert book.records()[key][name] == bound


@pytest.mark.systems_with("delete")
def test_a_draft_holds_every_matching_record_or_is_refused(connector):
    for dataset in connector.describe():
        if "delete" in dataset.operations:
            everything = ChangeRequest(dataset=dataset.name, op="delete")
            if dataset.rows <= MOST_RECORDS:
                assert len(connector.preview(everything).rows) == dataset.rows
            else:
                with pytest.raises(InvalidInput):
                    connector.preview(everything)


def test_two_processes_on_one_system(book, opener):
    with two_processes() as race:
        for _ in range(2):
            [key] = book.keys()
            rivals = [book.update([key]), book.update([key])]
            results = race(*((opener, "apply", change, uuid4().hex) for change in rivals))
            verdicts = states(outcome for [outcome] in results)
            assert sorted(verdicts) == ["stale", "written"]
            assert book.records()[key][book.number] == rivals[verdicts.index("written")].rows[0].after[book.number]

        rows = len(book.records())
        first, second = race(*[(opener, "apply", book.create(), uuid4().hex)] * 2)
        assert first == second
        assert len(book.records()) == rows + 1

        [first], [second] = race(*((opener, "apply", book.create(), uuid4().hex) for _ in range(2)))
        assert first.record != second.record
        assert len(book.records()) == rows + 3
