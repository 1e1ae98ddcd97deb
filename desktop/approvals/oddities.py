"""What a signer would want pointed out in a change, judged from the data alone."""

from collections.abc import Iterator, Sequence
from datetime import date

from rapidfuzz import fuzz, process

from connectors import Cell, Dataset, Field, RowChange, tr
from connectors.base.i18n import ntr
from desktop.approvals.access import Access
from desktop.approvals.draft import Part
from desktop.approvals.records import matching
from desktop.language import formatting
from desktop.language.concepts import has_ended, is_about, is_contact_detail
from desktop.language.tokens import key_of

TENFOLD = 10
ALIKE = 90
_NAMED = 3


def oddities(part: Part, access: Access, today: date) -> tuple[str, ...]:
    dataset, rows = access.dataset(part.change.dataset), part.change.rows
    if part.is_message or dataset.runs_tool:
        return ()
    found = [each for field in dataset.own_fields for each in _of_a_field(field, rows, today.isoformat())]
    return (*found, *_lookalikes(dataset, [row for row in rows if row.op == "create"], access))


def _of_a_field(field: Field, rows: Sequence[RowChange], today: str) -> Iterator[str]:
    changes = [(row, row.before.get(field.name), row.after[field.name]) for row in rows if field.name in row.after]
    if field.role == "measure":
        odd = [each for each in changes if _is_tenfold(*each[1:])]
        words = tr("{field} changes tenfold or more: {records}.")
    elif field.kind == "date":
        # The day of a visit or of the last contact is past by its nature.
        ahead = is_about(field, "due")
        odd = [(row, old, new) for row, old, new in changes if new and str(new) < today]
        odd = [(row, old, new) for row, old, new in odd if ahead or (old and str(old) >= today)]
        words = tr("{field} is put in the past: {records}.")
    else:
        odd = [each for each in changes if field.role == "dimension" and each[1] and _is_over(field, str(each[1]))]
        words = ntr(
            "{count:,} record is already closed, and its {field} changes: {records}.",
            "{count:,} records are already closed, and their {field} changes: {records}.",
            len(odd),
            field="{field}",
            records="{records}",
        )
    if odd:
        named = [f"{row.label or row.record} ({_moved(field, old, new)})" for row, old, new in odd]
        yield words.format(field=field.shown, records=_some(named))


def _is_over(field: Field, value: str) -> bool:
    return is_about(field, "status") and has_ended(value)


def _is_tenfold(old: Cell, new: Cell) -> bool:
    if not (isinstance(old, int | float) and isinstance(new, int | float) and old and new):
        return False
    return max(abs(old), abs(new)) >= TENFOLD * min(abs(old), abs(new))


def _moved(field: Field, old: Cell, new: Cell) -> str:
    return " → ".join(formatting.cell(field, each) for each in ([new] if old is None else [old, new]))


def _lookalikes(dataset: Dataset, rows: Sequence[RowChange], access: Access) -> Iterator[str]:
    """The same address, or nearly the same name under the same parent records."""
    parents = [each.field for each in dataset.relations]
    telling = [each for each in dataset.own_fields if each.name == dataset.name_field or is_contact_detail(each)]
    named: dict[str, None] = {}
    for field in telling:
        near = {
            text: _alike(text, field)
            for text in {str(row.after[field.name]) for row in rows if row.after.get(field.name)}
        }
        records = matching(access, dataset, field.name, [each for texts in near.values() for each in texts])
        is_name = field.name == dataset.name_field
        for row in rows:
            same = (each for each in records if each[field.name] in near.get(str(row.after.get(field.name)), ()))
            for record in same:
                if not is_name or all(row.after.get(name) in (None, record.get(name)) for name in parents):
                    named[f"{dataset.label_of(record)} ({dataset.key_of(record)})"] = None
    if named:
        yield tr("{data} already has something much like this: {records}.").format(
            data=dataset.shown, records=_some(list(named))
        )


def _alike(text: str, field: Field) -> list[str]:
    if field.kind != "text" or is_contact_detail(field):
        return [text, *(each for each in field.values if each.lower() == text.lower())]
    found = process.extract(text, field.values, scorer=fuzz.token_sort_ratio, processor=key_of, score_cutoff=ALIKE)
    return [text, *(each for each, _, _ in found)]


def _some(names: list[str]) -> str:
    listed = tr("; ").join(names[:_NAMED])
    rest = len(names) - _NAMED
    return tr("{names} and {count:,} more").format(names=listed, count=rest) if rest > 0 else listed
