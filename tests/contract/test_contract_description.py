from collections import Counter
from contextlib import closing

import pytest

from connectors import ROW, Dataset, InvalidInput, Query
from tests.contract.subjects import subjects_of


@pytest.fixture(scope="module")
def subjects(connector):
    return subjects_of(connector)


def test_the_description_is_one_object_until_something_changes(connector, opener):
    assert connector.describe()
    assert connector.describe() is connector.describe()
    with closing(opener()) as again:
        assert again.describe() == connector.describe()


def test_the_description_survives_json(connector):
    for dataset in connector.describe():
        assert Dataset.model_validate_json(dataset.model_dump_json()) == dataset


def test_names_are_unique_and_everything_has_a_label(connector):
    datasets = connector.describe()
    for named in (datasets, *(dataset.fields for dataset in datasets)):
        assert len({item.name for item in named}) == len(named)
        assert all(item.label for item in named)
    assert all(dataset.source for dataset in datasets)


def test_every_field_that_is_pointed_at_exists_and_fits(connector):
    for dataset in connector.describe():
        assert dataset.key == ROW or dataset.field(dataset.key).link is None
        for name, kind in (
            (dataset.date_field, "date"),
            (dataset.main_measure, "number"),
            (dataset.owner_field, "text"),
        ):
            assert name is None or dataset.field(name).kind == kind
        assert dataset.name_field is None or dataset.find(dataset.name_field)
        for field in dataset.fields:
            assert field.role != "measure" or field.kind == "number"
            assert field.role != "date" or field.kind == "date"
            assert not field.closed or field.values
            assert (
                not field.target or connector.dataset(field.target.dataset).field(field.target.field).kind == "number"
            )
            assert not field.link or (
                connector.dataset(field.link.dataset).find(field.link.field) and not field.writable
            )
        for relation in dataset.relations:
            target = connector.dataset(relation.target)
            assert dataset.field(relation.field).kind == target.field(relation.target_field).kind
            assert all(map(target.find, relation.fields))
        for usual in dataset.usual_filters:
            assert all(map(dataset.find, usual.unless))
            assert connector.query(Query(dataset=dataset.name, filters=(usual.filter,), limit=1)).rows
        for metric in dataset.metrics:
            assert connector.query(Query(dataset=dataset.name, measures=(metric.measure,))).lines
        assert not dataset.sends_messages or all(map(dataset.find, ("to", "subject", "body")))


def test_row_counts_and_keys_are_true(subjects):
    for subject in subjects:
        assert subject.dataset.rows == len(subject.records)
        assert len(subject.values(subject.dataset.key)) == len(subject.records)


def test_cells_values_and_date_ranges_are_as_described(subjects):
    for subject in subjects:
        for field in subject.dataset.stored_fields:
            values = subject.values(field.name)
            assert {type(value) for value in values} <= ({int, float} if field.kind == "number" else {str})
            assert all(field.checked(value) == value for value in values)
            if field.kind == "date" and values:
                assert (str(field.first), str(field.last)) == (values[0], values[-1])
            if field.kind == "text" and field.role != "text" and field.all_values_listed:
                assert set(values) <= set(field.values)
            assert max(Counter(field.values).values(), default=1) == 1


def test_an_unknown_dataset_is_refused_with_the_known_ones(connector):
    with pytest.raises(InvalidInput) as refusal:
        connector.query(Query(dataset="no such data"))
    assert connector.describe()[0].name in refusal.value.next_step
