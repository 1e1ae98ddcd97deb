"""Short ways to use a CRM's connector."""

from contextlib import closing, contextmanager
from uuid import uuid4

from connectors import ChangeRequest, Filter, Group, Measure, Query
from tests.contract.shop import opener_of


@contextmanager
def using(kind, server, folder, dataset, **typed):
    with server, closing(opener_of(kind, folder, server.typed(**typed))()) as connector:
        connector.describe()
        server.requests.clear()
        yield Use(connector, dataset)


class Use:
    def __init__(self, connector, dataset):
        self.connector, self.dataset = connector, connector.dataset(dataset)

    def ask(self, *filters, **parts):
        return self.connector.query(Query(dataset=self.dataset.name, filters=filters, **parts))

    def cells(self, field, *filters, **parts):
        return [record[field] for record in self.ask(*filters, **parts).records]

    def totals(self, field, by, grain=None):
        self.evidence = self.ask(measures=(Measure(field=field),), group_by=(Group(field=by, grain=grain),))
        return {line.keys[0]: line.values[0] for line in self.evidence.lines}

    def draft(self, key=None, /, **values):
        """With no key, of a new record."""
        filters = (Filter(field=self.dataset.key, values=(key,)),) if key else ()
        op = "update" if key else "create"
        return self.connector.preview(ChangeRequest(dataset=self.dataset.name, op=op, filters=filters, values=values))

    def write(self, change):
        [outcome] = self.connector.apply(change, uuid4().hex)
        return outcome


def where(field, op, *values):
    return Filter(field=field, op=op, values=values)
