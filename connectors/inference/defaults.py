"""The fields that a request means when it names none: the key, the name, the date, the figure and the owner."""

from dataclasses import dataclass

from connectors.contract.description import ROW, Dataset, Field
from connectors.inference import vocabulary as words

# With no header to go by, fewer rows than this may well be all different by chance.
ENOUGH_ROWS = 2
# A column with longer cells than this is free text.
LONG_TEXT = 80


@dataclass
class SurveyedColumn:
    field: Field
    sql: str
    # A table of `v` and `meaning` to look the column's cells up in, as a join to `raw`.
    join: str = ""
    filled: int = 0
    distinct: int = 0


def with_defaults(dataset: Dataset, stored: list[SurveyedColumn], rows: int) -> Dataset:
    texts = [item for item in stored if item.field.kind == "text" and item.field.role != "text" and item.filled]
    owner = _owner(texts)
    key = _key(texts, rows)
    name = _name(texts, key, rows)
    fields = tuple(field.but(role="name") if field.name == name else field for field in dataset.fields)
    gaps = {item.field.name for item in stored if item.field.kind != "text" and item.filled < rows}
    fields = tuple(field.but(has_gaps=True) if field.name in gaps else field for field in fields)
    dates = [item.field for item in stored if item.field.kind == "date"]
    measures = [item.field for item in stored if item.field.role == "measure"]
    return dataset.but(
        fields=fields,
        key=key.name if key else ROW,
        name_field=name,
        owner_field=owner,
        date_field=min(dates, key=_date_rank).name if dates else None,
        main_measure=min(measures, key=_measure_rank).name if measures else None,
    )


def _key(texts: list[SurveyedColumn], rows: int) -> Field | None:
    """The key cannot be changed, so a column that is only unique by chance, such as a status, must not be it."""
    unique = [item.field for item in texts if item.distinct == item.filled == rows]
    lasting = [field for field in unique if field.name not in words.PHONE and field.name not in words.POSTAL]
    identifiers = [field for field in lasting if field.role == "identifier"]
    if identifiers:
        return min(identifiers, key=_key_rank)
    first = texts[0].field if texts else None
    return first if first in lasting and first and first.name not in words.CLASS and rows >= ENOUGH_ROWS else None


def _name(texts: list[SurveyedColumn], key: Field | None, rows: int) -> str | None:
    """The record's own name: one that most records do not share."""
    told = [item for item in texts if item.field.role == "name"]
    varied = [
        item
        for item in texts
        if item.field.role == "dimension"
        and item.distinct > rows / 2
        and (item.field == key or words.rank(item.field.name, words.OWNER) == len(words.OWNER))
    ]
    named = sorted(
        (item for item in varied if item.field.name in words.NAME),
        key=lambda item: item.field.name in words.PART_OF_NAME,
    )
    others = [item for item in varied if item.field == key or item.field.name in words.PARTY]
    return next((item.field.name for item in (*told, *named, *others)), None)


def _owner(texts: list[SurveyedColumn]) -> str | None:
    owners = [item.field for item in texts if words.rank(item.field.name, words.OWNER) < len(words.OWNER)]
    best = min(
        owners, key=lambda field: (field.role == "identifier", words.rank(field.name, words.OWNER)), default=None
    )
    return best.name if best else None


def _key_rank(field: Field) -> tuple[bool, bool]:
    return not (words.names_a_code(field.name) or field.name in words.SHORT_ID), field.name in words.ROW_NUMBER


def _date_rank(field: Field) -> tuple[bool, int]:
    return field.name in words.LATER_DATE, words.rank(field.name, words.MAIN_DATE)


def _measure_rank(field: Field) -> tuple[bool, bool, int, bool]:
    return (
        field.aggregate != "sum",
        field.name in words.SIDE_AMOUNT,
        words.rank(field.name, words.MAIN_MEASURE),
        not field.unit,
    )
