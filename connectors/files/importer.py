"""One sheet, from text to a described Parquet file."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from connectors.description import ROW, Dataset
from connectors.files import numbers, vocabulary
from connectors.files.columns import Column, survey
from connectors.files.defaults import with_defaults
from connectors.files.fields import FieldMaker, Stored, mixed_currencies
from connectors.files.header import find_header, head_of, unique_names
from connectors.files.job import Answers, Job, Sheet
from connectors.files.month_columns import unfold_months
from connectors.files.staging import check_rows, stage
from connectors.files.stray_rows import drop_stray_rows
from connectors.i18n import tr
from connectors.tables import literal, quoted

MOST_JOINS = 12


@dataclass
class Imported:
    dataset: Dataset
    parquet: Path
    # The same for every file with these headers.
    shape: str
    answers: Answers


def import_sheet(job: Job, sheet: Sheet, answers_for: Callable[[str], Answers]) -> Imported | None:
    """None if the sheet has no rows of data. The dataset is named after the sheet."""
    head = head_of(sheet, job.path.name)
    said = len(sheet.reading)
    header = find_header(sheet, head)
    if header is None:
        return None
    shape = hashlib.sha256(json.dumps([sheet.separator, *map(str.lower, header.names)]).encode()).hexdigest()
    answers = answers_for(shape)
    if "header_row" in answers:
        del sheet.reading[said:]
        header = find_header(sheet, head, answers["header_row"])
    if header is None or not header.sample:
        return None
    check_rows(job, sheet, header)
    stage(job, sheet, header)
    drop_stray_rows(job, sheet, header)
    given = unique_names(header.names)
    unnamed = {name for name, written in zip(given, header.names, strict=True) if not written}
    names = unfold_months(job, sheet, header, given)
    [(rows,)] = job.run("SELECT count(*) FROM raw")
    if not rows:
        return None
    job.progress(tr("Working out the columns of {count:,} rows…").format(count=rows))
    columns = [survey(job, name, place, answers.get(f"kind:{name}")) for place, name in enumerate(names)]
    columns = [column for column in columns if column.filled or column.name not in unnamed]
    maker = FieldMaker(job, sheet, columns, answers)
    stored = [item for column in columns for item in maker.fields(column)]
    _apply_currency_column(sheet, columns, stored)
    job.progress(tr("Saving {count:,} rows…").format(count=rows))
    parquet = sheet.file.with_suffix(".parquet")
    _save(job, stored, parquet)
    unread = [
        tr("{count:,} cells in {field} could not be read, and count as empty.").format(
            count=item.field.unread_cells, field=item.field.name
        )
        for item in stored
        if item.field.unread_cells
    ]
    dataset = Dataset(
        name=sheet.name,
        label=sheet.name,
        source=job.path.name,
        fields=tuple(item.field for item in stored),
        operations=("create", "update", "delete"),
        rows=rows,
        reading=(*sheet.reading, *unread),
        cautions=tuple(sheet.cautions),
    )
    return Imported(with_defaults(dataset, stored, rows), parquet, shape, answers)


def _save(job: Job, stored: list[Stored], parquet: Path) -> None:
    """DuckDB takes minutes to plan hundreds of joins, so the columns of a wide table are looked up in batches."""
    batches: list[list[Stored]] = [[]]
    for item in stored:
        if item.join and sum(bool(other.join) for other in batches[-1]) == MOST_JOINS:
            batches.append([])
        batches[-1].append(item)
    selects = [
        f"SELECT raw.rowid + 1 AS {ROW}, {', '.join(f'{item.sql} AS {quoted(item.field.name)}' for item in batch)}"
        f" FROM raw {' '.join(item.join for item in batch)}"
        for batch in batches
    ]
    rows = selects[0]
    if len(selects) > 1:
        for place, select in enumerate(selects):
            job.run(f"CREATE OR REPLACE TABLE batch{place} AS {select} ORDER BY 1")
        others = range(1, len(selects))
        rows = "SELECT batch0.*" + "".join(f", batch{place}.* EXCLUDE ({ROW})" for place in others)
        rows += " FROM batch0" + "".join(f" POSITIONAL JOIN batch{place}" for place in others)
    job.run(f"COPY ({rows}) TO {literal(str(parquet))} (FORMAT parquet)")


def _apply_currency_column(sheet: Sheet, columns: list[Column], stored: list[Stored]) -> None:
    """A column of currencies gives the amounts their unit, or warns that they have several."""
    column = next((c for c in columns if c.kind == "text" and c.filled and c.name in vocabulary.CURRENCY), None)
    if column is None:
        return
    currencies = {value.upper() for value in column.sample}
    measures = [item for item in stored if item.field.role == "measure" and not item.field.unit]
    amounts = [item for item in measures if item.field.name in vocabulary.MONEY]
    if len(currencies) > 1 and measures:
        names = ", ".join(item.field.name for item in amounts or measures)
        sheet.cautions.append(mixed_currencies(names, currencies, column.name))
    elif unit := numbers.currency_in(min(currencies)):
        for item in amounts:
            item.field = item.field.but(unit=unit)
