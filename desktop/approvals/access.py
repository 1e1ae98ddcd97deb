"""A connector as one person may use it. Every read and preview on every route goes through here."""

from collections.abc import Mapping

from connectors import (
    Cell,
    Change,
    ChangeRequest,
    Connector,
    Dataset,
    Evidence,
    Filter,
    Group,
    Measure,
    NotPermitted,
    Query,
    RowOutcome,
    StopSignal,
    tr,
)
from connectors.sql import SqlResult

# A short fixed list, such as the stages of a deal, says nothing about anyone's rows.
FEW_STATES = 8


class Access(Connector):
    def __init__(self, connector: Connector, scope: dict[str, tuple[Filter, ...]]) -> None:
        self.name = connector.name
        self.speaks_sql = connector.speaks_sql
        self._connector = connector
        self._scope = scope

    def scope(self, dataset: str) -> tuple[Filter, ...]:
        return self._scope.get(dataset, ())

    def home(self, dataset: str) -> dict[str, Cell]:
        """The values that keep a new record inside the scope."""
        return {item.field: item.values[0] for item in self.scope(dataset) if item.op == "is"}

    def describe(self) -> tuple[Dataset, ...]:
        return self._connector.describe()

    def dataset_at(self, name: str, version: str | None) -> Dataset:
        return self._connector.dataset_at(name, version)

    def query(self, query: Query, stop: StopSignal | None = None) -> Evidence:
        return self._connector.query(query.but(filters=self._within_scope(query.dataset, query.filters)), stop)

    def run_sql(
        self, sql: str, permitted: Mapping[str, tuple[Filter, ...]], stop: StopSignal | None = None
    ) -> SqlResult:
        scoped = {dataset: self._within_scope(dataset, filters) for dataset, filters in permitted.items()}
        return self._connector.run_sql(sql, scoped, stop)

    def preview(self, request: ChangeRequest) -> Change:
        self.check_values(request.dataset, request.values)
        if request.op == "create":
            home = self.home(request.dataset)
            request = request.but(values=home | {k: v for k, v in request.values.items() if v is not None})
        change = self._connector.preview(request.but(filters=self._within_scope(request.dataset, request.filters)))
        for row in change.rows:  # A system may fill in values of its own, which could move a record out of scope.
            self.check_values(request.dataset, row.after)
        return change

    def apply(self, change: Change, token: str) -> tuple[RowOutcome, ...]:
        raise NotPermitted(tr("Only a signed draft can change anything."))

    def visible_values(self, dataset: str, field: str) -> tuple[str, ...]:
        """A field's values, without those that occur only in rows that this person may not see."""
        described = self.dataset(dataset).field(field)
        if not self.scope(dataset) or not described.values:
            return described.values
        if (
            described.closed
            and len(described.values) <= FEW_STATES
            and all(item.field != field for item in self.scope(dataset))
        ):
            return described.values
        counted = Query(dataset=dataset, measures=(Measure(aggregate="count"),), group_by=(Group(field=field),))
        return tuple(str(line.keys[0]) for line in self.query(counted.but(order="highest")).lines if line.keys[0])

    def check_filters(self, dataset: str, filters: tuple[Filter, ...]) -> None:
        """Refuse to be asked for rows outside the scope, which would otherwise look like a plain zero."""
        for item in filters:
            for value in item.values if item.op == "is" else ():
                self.check_values(dataset, {item.field: value})

    def check_values(self, dataset: str, values: dict[str, Cell]) -> None:
        for item in self.scope(dataset):
            value = values.get(item.field)
            if item.op == "is" and value is not None and value not in item.values:
                field = self.dataset(dataset).field(item.field)
                allowed = ", ".join(field.shown_value(str(own)) for own in item.values)
                raise NotPermitted(
                    tr("You have access to {allowed} only, so I cannot use {asked}.").format(
                        allowed=allowed, asked=field.shown_value(str(value))
                    ),
                    tr("Ask your manager if you need more."),
                )

    def _within_scope(self, dataset: str, filters: tuple[Filter, ...]) -> tuple[Filter, ...]:
        return (*filters, *(item for item in self.scope(dataset) if item not in filters))
