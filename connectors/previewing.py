"""The rows that a change would write, found through a connector's own reads."""

from connectors.base.errors import InvalidInput
from connectors.base.i18n import tr
from connectors.connector import Connector
from connectors.contract.change import MOST_RECORDS, Change, ChangeRequest, RowChange
from connectors.contract.query import Query
from connectors.rules import checked_values


def previewed(connector: Connector, request: ChangeRequest, account: str) -> Change:
    dataset = connector.dataset(request.dataset)
    values = checked_values(dataset, request.op, request.values)
    change = Change(connection=connector.name, account=account, dataset=dataset.name, rows=())
    if request.op == "create":
        return change.but(rows=(RowChange(op="create", label=dataset.label_of(values), after=values),))
    matching = connector.query(Query(dataset=dataset.name, filters=request.filters, limit=MOST_RECORDS))
    if not matching.complete:
        too_many = tr("{count:,} records match, and one draft can change at most {most:,}.")
        cut_short = tr("Not every record could be searched, so the draft might miss some.")
        raise InvalidInput(
            too_many.format(count=matching.rows, most=MOST_RECORDS) if matching.rows > MOST_RECORDS else cut_short,
            tr("Narrow the request."),
        )
    rows = []
    for record in matching.records:
        after = {name: value for name, value in values.items() if record[name] != value}
        touched = [field.name for field in dataset.stored_fields] if request.op == "delete" else list(after)
        if touched:
            before = {name: record[name] for name in touched}
            key, label = dataset.key_of(record), dataset.label_of(record)
            rows.append(RowChange(op=request.op, record=key, label=label, before=before, after=after))
    return change.but(rows=tuple(rows), unchanged=matching.rows - len(rows))
