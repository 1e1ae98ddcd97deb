"""Picks, from what a connector describes, the data that a test needs."""

from dataclasses import dataclass

import pytest

from connectors import Connector, Dataset, Query
from tests.contract import oracle


def own(dataset, role):
    return [field for field in dataset.stored_fields if field.role == role]


def _about(value):
    return None if value is None else pytest.approx(value, rel=1e-9)


@dataclass
class Subject:
    """A dataset, its records, and a check of the connector's answer against the oracle's."""

    connector: Connector
    dataset: Dataset
    records: list

    def names(self, role):
        return [field.name for field in own(self.dataset, role)]

    def values(self, field):
        return sorted({record[field] for record in self.records} - {None})

    def ask(self, **parts):
        return self.connector.query(Query(dataset=self.dataset.name, **parts))

    def check(self, **parts):
        query = Query(dataset=self.dataset.name, **parts)
        evidence, rows = self.connector.query(query), oracle.matching(query, self.dataset, self.records)
        assert evidence.rows == len(rows), query
        if query.measures:
            expected = oracle.lines(query, rows)
            assert [(line.keys, line.rows) for line in evidence.lines] == [(k, n) for k, _, n in expected], query
            figures = [value for line in evidence.lines for value in line.values]
            assert figures == [_about(value) for _, values, _ in expected for value in values], query
            assert evidence.complete
        else:
            if query.order_field:
                rows = oracle.ordered(rows, lambda record: record[query.order_field], query.order)
            expected = oracle.page(query, rows)
            assert list(map(self.dataset.key_of, evidence.records)) == list(map(self.dataset.key_of, expected)), query
            assert evidence.complete == (len(expected) == len(rows))
        return evidence


def subjects_of(connector):
    datasets = connector.describe()
    records = {dataset.name: oracle.all_records(connector, dataset.name) for dataset in datasets}
    return [Subject(connector, dataset, oracle.with_partners(dataset, records)) for dataset in datasets]
