"""Makes the rows of a draft: edited, reversed, and with what a signer at another desk needs to judge them."""

from collections.abc import Collection

from connectors import ROW, Cell, Change, ChangeRequest, Dataset, Field, Filter, InvalidInput, RowChange, tr
from connectors.rules import checked_values
from desktop.approvals.access import Access
from desktop.approvals.draft import Draft
from desktop.approvals.executor import present_records
from desktop.approvals.policy_names import field_called

MOST_CHOICES = 100


def with_rows(change: Change, rows: list[RowChange]) -> Change:
    if not rows:
        raise InvalidInput(tr("Every record has been left out."), tr("Keep at least one, or discard the draft."))
    return change.but(rows=tuple(rows))


def edited(row: RowChange, values: dict[str, Cell], dataset: Dataset, access: Access | None) -> RowChange:
    """Without `access`, at a desk that lacks the data, only the dataset's description can be checked."""
    if not values:
        return row
    if row.op != "create" and not values.keys() <= row.after.keys():
        raise InvalidInput(tr("Only the values that this draft changes can be edited."))
    if access:
        # Previewed again, since a system may have rules of its own, or values that follow from others.
        this_one = (Filter(field=dataset.key, values=(row.record,)),) if row.record else ()
        request = ChangeRequest(dataset=dataset.name, op=row.op, filters=this_one, values=row.after | values)
        again = access.preview(request).rows
    after = checked_values(dataset, row.op, row.after | values)
    if access and again:
        row, after = row.but(before=again[0].before | row.before), after | again[0].after
    return row.but(after=after, label=dataset.label_of(after) if row.op == "create" else row.label)


def reverse_of(draft: Draft, access: Access) -> Change:
    """Of the rows that were done."""
    pairs = zip(draft.change.rows, draft.receipt.rows if draft.receipt else (), strict=True)
    done = [row.but(record=receipt.record) for row, receipt in pairs if receipt.outcome == "done"]
    present = present_records(access, draft.change.dataset, [str(row.record) for row in done])
    rows = tuple(_reversed(row, present.get(str(row.record), row.after)) for row in done)
    return draft.change.but(rows=rows, unchanged=0)


def briefed(draft: Draft, access: Access, chosen_by: Collection[str], amounts: Collection[str | None]) -> Draft:
    """With the fields' descriptions and each record's telling values. `amounts` are the fields that rules weigh."""
    dataset, rows = access.dataset(draft.change.dataset), draft.change.rows
    wanted = dict.fromkeys((dataset.main_measure, *chosen_by, dataset.date_field, *amounts))
    telling = [field.name for name in wanted if name and (field := field_called(dataset, name)) and not field.link]
    present = present_records(access, dataset.name, [row.record for row in rows if row.record]) if telling else {}
    context = {key: {name: record.get(name) for name in telling} for key, record in present.items()}
    sides = [*(row.before for row in rows), *(row.after for row in rows), *context.values()]
    names = {dataset.key, dataset.name_field, *(name for side in sides for name in side)}

    def brief(field: Field) -> Field:
        editable = field.closed and any(field.name in row.after for row in rows)
        choices = access.visible_values(dataset.name, field.name)[:MOST_CHOICES] if editable else ()
        used = (str(side[field.name]) for side in sides if field.closed and side.get(field.name) is not None)
        shown = {*choices, *(str(side.get(field.name)) for side in sides)}
        terms = {value: term.term for value, term in field.value_terms.items() if value in shown}
        values = tuple(dict.fromkeys((*choices, *used)))
        return field.but(values=values, value_terms=terms, synonyms=(), first=None, last=None, unread_cells=0)

    fields = tuple(brief(field) for field in dataset.own_fields if field.name in names)
    described = dataset.but(fields=fields, metrics=(), relations=(), usual_filters=(), rows=0, reading=(), cautions=())
    return draft.but(described=described, context=context)


def _reversed(row: RowChange, present: dict[str, Cell]) -> RowChange:
    if row.op == "update":
        return row.but(before=row.after, after=row.before)
    if row.op == "create":
        return row.but(op="delete", before={name: value for name, value in present.items() if name != ROW}, after={})
    after = {name: value for name, value in row.before.items() if value is not None}
    return row.but(op="create", record=None, before={}, after=after)
