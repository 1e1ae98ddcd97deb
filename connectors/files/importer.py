"""One sheet, from text to a described Parquet file."""

import hashlib
import json
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from connectors.base.errors import UnreadableFile
from connectors.base.i18n import ntr, tr
from connectors.contract.description import ROW, Dataset
from connectors.engine.duck import literal, quoted
from connectors.files import numbers
from connectors.files.columns import RawColumn, survey
from connectors.files.fields import FieldMaker, mixed_currencies
from connectors.files.header import Header, find_header, head_of, unique_names
from connectors.files.job import (
    FEW_COLUMNS,
    PARQUET_IN_GROUPS,
    ROW_GROUP,
    SMALL_GROUP,
    Answers,
    ImportJob,
    Sheet,
    trimmed,
)
from connectors.files.month_columns import unfold_months
from connectors.files.reading import MOST_LISTED, FileReading, LeftOutRow, Unread, line_of
from connectors.files.second_table import cut_second_table, warn_of_table_beside
from connectors.files.staging import check_rows, stage
from connectors.files.stray_rows import LABEL_SIGN, drop_stray_rows
from connectors.files.tally import tally_columns
from connectors.files.text_fields import UNTIDY
from connectors.inference import vocabulary
from connectors.inference.defaults import SurveyedColumn, with_defaults

MOST_JOINS = 12
UNUSUAL = f"{UNTIDY}|{LABEL_SIGN}"
TOP_LINES = 20
UNREAD_LISTED = 8

# Gives the answers for a sheet of this name, from the earlier tables whose origin and answers fit it.
Recall = Callable[[str, Callable[[Mapping[str, str], Mapping[str, str]], bool]], Answers]


@dataclass
class Imported:
    dataset: Dataset
    parquet: Path
    # Each is the same for every file with these headers: `shape` as they are found, and `columns` as corrected.
    shapes: dict[str, str]
    answers: Answers
    reading: FileReading
    # What stands below the table, if that is another table.
    rest: Sheet | None


def import_sheet(job: ImportJob, sheet: Sheet, recall: Recall) -> Imported | None:
    """None if the sheet has no rows of data. The dataset is named after the sheet."""
    head = head_of(sheet, job.path.name)

    @cache
    def header_at(row: str | None) -> tuple[Header | None, list[str]]:
        """With what there is to say of it."""
        trial = replace(sheet, reading=[])
        return find_header(trial, head, row), trial.reading

    def shape_at(row: str | None) -> str:
        header, _ = header_at(row)
        # With no header to know it by, the next file is the one whose name differs only in its digits.
        name = [re.sub(r"\d", "", job.path.stem)] if row == "0" else []
        names = [*name, *map(str.lower, header.names if header else ())]
        return hashlib.sha256(json.dumps([sheet.separator, *names]).encode()).hexdigest()

    def fits(origin: Mapping[str, str], answers: Mapping[str, str]) -> bool:
        row = answers.get("header_row")
        return shape_at(row) == origin["columns"] if row and "columns" in origin else origin["shape"] == shape

    shape = shape_at(None)
    answers = recall(sheet.name, fits)
    told = answers.get("header_row")
    shapes = {"shape": shape, "columns": shape_at(told) if told else shape}
    header, said = header_at(told)
    sheet.reading += said
    if header is None or not header.sample:
        if told:
            raise UnreadableFile(
                tr("“{file}” has no rows of data below row {row}.").format(file=job.path.name, row=told),
                tr("Choose another row as the header."),
            )
        return None
    rest = None if answers.get("tables") == "one" else cut_second_table(sheet, header)
    if rest:
        head = head_of(sheet, job.path.name)
        header = header.within(head)
    warn_of_table_beside(sheet, header)
    check_rows(job, sheet, header)
    job.clear()
    stage(job, sheet, header)
    if not job.run("SELECT 1 FROM raw LIMIT 1"):
        return None
    # A clean table is counted once, and that count also shows that it has no stray rows.
    tallies = tally_columns(job, UNUSUAL)
    dropped = drop_stray_rows(job, sheet, header, tallies, answers)
    given = unique_names(header.names)
    unnamed = {name for name, written in zip(given, header.names, strict=True) if not written}
    names = unfold_months(job, sheet, header, given)
    [(rows,)] = job.run("SELECT count(*) FROM raw")
    if not rows:
        return None
    job.progress(ntr("Working out the columns of {count:,} row…", "Working out the columns of {count:,} rows…", rows))
    if dropped.rewritten or names != given:
        tallies = tally_columns(job, UNUSUAL)
    columns = job.each(
        lambda job, named: survey(job, sheet, named[0], named[1], answers.get(f"kind:{named[0]}")),
        [(name, tally) for name, tally in zip(names, tallies, strict=True) if tally.filled or name not in unnamed],
    )
    maker = FieldMaker(job, sheet, columns, answers, _percentages(sheet, given, names))
    stored = maker.fields()
    _apply_currency_column(sheet, columns, stored)
    job.progress(ntr("Saving {count:,} row…", "Saving {count:,} rows…", rows))
    parquet = sheet.file.with_suffix(".parquet")
    _save(job, stored, rows, parquet)
    unread = [
        ntr(
            "{count:,} cell in {field} could not be read, and counts as empty.",
            "{count:,} cells in {field} could not be read, and count as empty.",
            item.field.unread_cells,
            field=item.field.name,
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
    above = [LeftOutRow(why="above", text=line_of(row)) for row in head[: max(header.row - 1, 0)] if any(row)]
    reading = FileReading(
        header_row=header.row,
        top_lines=tuple(map(line_of, head[: max(TOP_LINES, header.row + 5)])),
        left_out=(*above, *dropped.listed)[:MOST_LISTED],
        rows_left_out=len(above) + dropped.count,
        unread=tuple(_unread(job, columns, stored))[:MOST_LISTED],
        spelt=maker.spelt,
        derived=tuple(item.field.name for item in stored if item.field.name not in names),
        has_second_table=rest is not None,
    )
    return Imported(with_defaults(dataset, stored, rows), parquet, shapes, answers, reading, rest)


def _percentages(sheet: Sheet, given: list[str], names: list[str]) -> set[str]:
    """The columns that a workbook shows as percentages. Months that were unfolded pass that on to their values."""
    shown = {name for place, name in enumerate(given) if place in sheet.percent_columns}
    months = {name for name in given if name not in names}
    return shown | set(names).difference(given) if months and months <= shown else shown


def _unread(job: ImportJob, columns: list[RawColumn], stored: list[SurveyedColumn]) -> Iterator[Unread]:
    cells = {column.name: trimmed(f"raw.{column.sql}") for column in columns}
    for item in (item for item in stored if item.field.unread_cells):
        name = item.field.name
        for text, count in job.run(
            f"SELECT {cells[name]}, count(*) FROM raw {item.join} WHERE ({item.sql}) IS NULL AND {cells[name]} NOT NULL"
            f" GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT {UNREAD_LISTED}"
        ):
            yield Unread(field=name, text=text[:80], cells=count)


def _save(job: ImportJob, stored: list[SurveyedColumn], count: int, parquet: Path) -> None:
    """DuckDB takes minutes to plan hundreds of joins, so the columns of a wide table are looked up in batches."""
    batches: list[list[SurveyedColumn]] = [[]]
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
    group = ROW_GROUP if count > 4 * ROW_GROUP and len(stored) <= FEW_COLUMNS else SMALL_GROUP
    job.run(f"COPY ({rows}) TO {literal(str(parquet))} ({PARQUET_IN_GROUPS.format(group)})")


def _apply_currency_column(sheet: Sheet, columns: list[RawColumn], stored: list[SurveyedColumn]) -> None:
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
