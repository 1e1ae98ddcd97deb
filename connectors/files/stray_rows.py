"""Takes out of `raw` the rows that are not records: empty ones, totals, footers and repeated headers."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from connectors.base.i18n import ntr, tr
from connectors.engine.duck import literal
from connectors.files.header import Header, is_value
from connectors.files.job import SPACES, STORED_NUMBER, Answers, ImportJob, Sheet, trimmed
from connectors.files.numbers import is_number
from connectors.files.reading import MOST_LISTED, LeftOutRow, Why, line_of
from connectors.files.tally import Tally

# These patterns are valid in Python and in DuckDB.
TOTAL = (
    r"(?:(?:grand|sub|overall)[- ]?)?totals?|sum|summe|gesamt(?:summe)?|zwischensumme|average|"
    r"合\s*计|总\s*计|小\s*计|共计|累计|汇总|总和|平均值?"
)
LABEL = rf"(?i:^[\s*=-]*(?:{TOTAL})[\s*:：=-]*(?:[(（].*[)）])?\s*$)"
ANY_LABEL = (
    rf"{LABEL}|(?i:^[\s*]*(?:grand |sub-?)?totals?\b|\b(?:sub-?)?total[\s:]*$|^sum of)"
    r"|^(?:合计|总计|小计)|(?:合计|总计|小计|汇总)[\s:：]*$"
)
# Matches whatever `ANY_LABEL` does and little else, and is far quicker to compile.
LABEL_SIGN = r"(?i:total|\bsum(?:me)?\b|gesamt|zwischensumme|average)|计|汇总|总和|平均"
_ANY_LABEL = re.compile(ANY_LABEL)
NOTE = re.compile(
    r"(?i)[:：©]|^[-=*_#(`]|\b(?:page|rows?|records?|generated|exported|printed|confidential|source|end|notes?)\b"
    r"|\S+ \S+ \S+ \S+|制表|注|来源|导出|共.*条|第.*页"
)
LAST_ROWS = 30


@dataclass
class StrayRow:
    row: int
    cells: list[str]

    @property
    def label(self) -> str:
        return next((cell for cell in self.cells if is_total_label(cell)), "")

    @property
    def words(self) -> list[str]:
        return [cell for cell in self.cells if cell and not is_number(cell) and cell not in "-–—"]


@dataclass
class Dropped:
    # Some of the `count` rows. Empty ones are in neither.
    listed: list[LeftOutRow]
    count: int
    rewritten: bool


def is_total_label(cell: str) -> bool:
    return bool(_ANY_LABEL.search(cell))


def drop_stray_rows(job: ImportJob, sheet: Sheet, header: Header, tallies: list[Tally], answers: Answers) -> Dropped:
    """Rewrites `raw` only if there are such rows."""
    columns = [f"c{place}" for place in range(len(header.names))]
    extent = _extent(job, columns, tallies)
    repeated = _repeated_headers(job, header, tallies)
    unwanted = _holding(columns, _told(answers, "leave_out"))
    told = _rows(job, unwanted, MOST_LISTED)
    [(told_count,)] = job.run(f"SELECT count(*) FROM raw WHERE {unwanted}") if told else [(0,)]
    # What the person has said of a row comes before any sign.
    decided = {*_told(answers, "keep"), *_told(answers, "leave_out")}
    totals, footers = (
        [found for found in rows if decided.isdisjoint(map(str.lower, found.cells))]
        for rows in _totals_and_footers(job, sheet, header, tallies, extent, repeated)
    )
    if told:
        said = tr("Rows that you chose to leave out: {count:,}, such as “{text}”.")
        sheet.cautions.append(said.format(count=told_count, text=_shown(told[0])))
    _explain(sheet, totals, footers, repeated)
    strays = [*repeated, *totals, *footers]
    rewritten = bool(extent.blanks or told or strays)
    if rewritten:
        numbers = ", ".join(str(row) for row in (-1, *(found.row for found in strays)))
        # A new table, so that rowid has no gaps.
        job.run(
            f"CREATE OR REPLACE TABLE raw AS FROM raw WHERE NOT ({extent.is_blank} OR {unwanted}"
            f" OR rowid IN ({numbers})) ORDER BY rowid"
        )
    listed = [
        *(_left_out("told", found, next((c for c in found.cells if c.lower() in decided), "")) for found in told),
        *(_left_out("note", found, next(filter(None, found.cells))) for found in footers),
        *(_left_out("total", found, found.label or next(filter(None, found.cells))) for found in totals[:MOST_LISTED]),
        *(_left_out("header", found, "") for found in repeated[:MOST_LISTED]),
    ]
    return Dropped(listed, told_count + len(strays), rewritten)


class _Extent(NamedTuple):
    rows: int
    last_filled: int
    blanks: int
    # As SQL.
    is_blank: str


def _extent(job: ImportJob, columns: list[str], tallies: list[Tally]) -> _Extent:
    [(rows,)] = job.run("SELECT count(*) FROM raw")
    if any(tally.filled == rows for tally in tallies):
        return _Extent(rows, rows - 1, 0, "false")
    # Trimming every cell is slow, so the first character is tried first.
    first = f"ascii(coalesce({', '.join(columns)}))"
    starts_plainly = f"{first} BETWEEN 33 AND 126 OR {first} BETWEEN {ord('一')} AND {ord('鿿')}"
    blank = f"CASE WHEN {starts_plainly} THEN false ELSE coalesce({', '.join(map(trimmed, columns))}) IS NULL END"
    [(end, blanks)] = job.run(
        "SELECT coalesce(max(rowid) FILTER (NOT blank), 0), count_if(blank)"
        f" FROM (SELECT rowid, {blank} AS blank FROM raw)"
    )
    return _Extent(rows, end, blanks, blank)


def _repeated_headers(job: ImportJob, header: Header, tallies: list[Tally]) -> list[StrayRow]:
    named = [(tally, cell) for tally, cell in zip(tallies, header.cells, strict=True) if cell]
    if len(named) < 2 or any(tally.shapes and not is_number(cell) for tally, cell in named):
        return []
    repeats = " AND ".join(f"contains({tally.sql}, {literal(cell)})" for tally, cell in named[:3])
    return [found for found in _rows(job, repeats) if found.cells == header.cells]


def _totals_and_footers(
    job: ImportJob, sheet: Sheet, header: Header, tallies: list[Tally], extent: _Extent, repeated: list[StrayRow]
) -> tuple[list[StrayRow], list[StrayRow]]:
    """A `plain` column is known to hold no total's label."""
    with_words, with_numbers = _shares(header)
    wordy = [place for place, share in enumerate(with_words) if share > 0.5][:3]
    always = [place for place, share in enumerate(with_words) if share >= 0.75]
    figures = [place for place, share in enumerate(with_numbers) if share > 0.5]
    places = [f"c{place}" for place in wordy if not tallies[place].plain]
    if not (tallies[0].plain and tallies[0].filled == extent.rows):
        places.append(f"coalesce({', '.join(f'c{place}' for place in range(len(header.names)))})")
    labels = " OR ".join(f"regexp_matches({cell}, {literal(ANY_LABEL)})" for cell in places) or "false"
    repeated_rows = {found.row for found in repeated}
    labelled = [found for found in _rows(job, labels) if found.label and found.row not in repeated_rows]
    last = _rows(job, f"rowid >= {extent.last_filled - LAST_ROWS} AND NOT {extent.is_blank}")
    footers = _footers(header, figures, last, {found.row for found in labelled})
    last = [found for found in last if found not in footers]
    return _totals(job, sheet, always, [found for found in labelled if found not in footers], last[-1:]), footers


def _explain(sheet: Sheet, totals: list[StrayRow], footers: list[StrayRow], repeated: list[StrayRow]) -> None:
    if totals:
        sheet.cautions.append(
            ntr("{count:,} total row was left out.", "{count:,} total rows were left out.", len(totals))
        )
        sheet.reading += [tr("Left out as a total: {text}").format(text=_shown(found)) for found in totals[:5]]
    sheet.reading += [tr("Left out as a note under the table: {text}").format(text=_shown(found)) for found in footers]
    if footers:
        sheet.cautions.append(
            tr("The notes under the table, from “{text}”, were left out.").format(text=_shown(footers[0]))
        )
    if repeated:
        sheet.reading.append(tr("Rows that repeat the header were left out: {count:,}.").format(count=len(repeated)))


def _told(answers: Answers, option: str) -> list[str]:
    told = (choice for choice in answers if choice.startswith("row:") and answers[choice] == option)
    return [choice.removeprefix("row:").strip().lower() for choice in told]


def _holding(columns: list[str], texts: list[str]) -> str:
    """SQL for whether a row has one of these in a cell."""
    cells = ", ".join(f"lower({trimmed(column)})" for column in columns)
    return f"list_has_any([{cells}], [{', '.join(map(literal, texts))}])" if texts else "false"


def _left_out(why: Why, found: StrayRow, cell: str) -> LeftOutRow:
    return LeftOutRow(why=why, text=line_of(found.cells), cell=cell)


def _rows(job: ImportJob, condition: str, most: int | None = None) -> list[StrayRow]:
    if condition == "false":
        return []
    found = job.run(f"SELECT rowid, * FROM raw WHERE {condition} ORDER BY rowid LIMIT {literal(most)}")
    return [StrayRow(row, [(cell or "").strip(SPACES + STORED_NUMBER) for cell in cells]) for row, *cells in found]


def _shares(header: Header) -> tuple[list[float], list[float]]:
    """For each column, how many of the first records have words in it, and how many a number."""
    records = [row for row in header.sample[:50] if not any(map(is_total_label, row))]
    numbers = set(filter(is_number, {cell for row in records for cell in row}))
    worded = [row for row in records if not numbers.issuperset(filter(None, row))]
    places = range(len(header.names))
    return (
        [
            sum(bool(row[place]) and row[place] not in numbers for row in worded) / (len(worded) or 1)
            for place in places
        ],
        [sum(row[place] in numbers for row in records) / (len(records) or 1) for place in places],
    )


def _footers(header: Header, figures: list[int], last: list[StrayRow], labelled: set[int]) -> list[StrayRow]:
    counts = sorted(sum(map(bool, row)) for row in header.sample)
    usual = counts[len(counts) * 3 // 4] if counts else 0
    footers: list[StrayRow] = []
    for found in reversed(last):
        filled = [(place, cell) for place, cell in enumerate(found.cells) if cell]
        place, text = filled[0]
        has_figure = any(is_number(found.cells[place]) for place in figures)
        if len(filled) >= usual or len(filled) > max(1, usual // 2) or is_value(text):
            break
        if has_figure and (found.row in labelled or not text.endswith((":", "："))):
            break
        above = [row[place] for row in header.sample[:20] if row[place] and sum(map(bool, row)) >= usual]
        out_of_place = bool(above) and all(map(is_value, above))
        like_a_note = NOTE.search(text) and sum(bool(NOTE.search(cell)) for cell in above) <= len(above) / 2
        is_rule = len(filled) == 1 and len(text) > 2 and not any(map(str.isalnum, text))
        after_total = any(0 < found.row - row <= 5 for row in labelled)
        # Several cells may be a record with gaps, such as an open deal, wherever it stands.
        is_note = (
            (like_a_note or after_total or footers) if len(filled) == 1 else like_a_note and re.search("[:：]", text)
        )
        if not (out_of_place or is_rule or is_note):
            break
        footers.insert(0, found)
    return footers


def _totals(
    job: ImportJob, sheet: Sheet, always: list[int], labelled: list[StrayRow], last: list[StrayRow]
) -> list[StrayRow]:
    """A firm may be called Total. A total lacks the words that records `always` have, or adds up the rows above it."""

    def gaps(found: StrayRow) -> int:
        return sum(found.cells[place] in ("", "-") for place in always)

    labelled_rows = {found.row for found in labelled}
    certain: list[StrayRow] = []
    doubtful: list[StrayRow] = []
    for found in labelled:
        exact, alone = re.search(LABEL, found.label), len(found.words) == 1
        is_last = all(row in labelled_rows for row in range(found.row, last[0].row + 1)) if last else False
        # An account may be called Total, and a rating Average. Nothing else is called Subtotal.
        is_plain = re.search(r"(?i)\w.?total|计", found.label)
        # "East Total" is one, but "Total Wine" with one detail missing may be a customer.
        worded = exact or is_last or gaps(found) > 1 or not found.label.lower().startswith("total")
        is_bare = (alone and worded) or (exact and gaps(found) * 2 >= len(always) - 1)
        is_certain = (gaps(found) and is_bare) or (exact and alone and (is_last or is_plain))
        (certain if is_certain else doubtful).append(found)
    # The last row may be a total with no label at all.
    doubtful += [found for found in last if not found.label and gaps(found) and len(found.words) <= (len(always) > 2)]
    adding_up = _adding_up(job, doubtful, certain) if doubtful else set()
    # Rows with one label stand or fall together, so that a chance sum drops no record.
    votes = Counter[str]()
    for found in doubtful:
        votes[found.label] += 1 if found.row in adding_up else -1
    kept = [found for found in doubtful if votes[found.label] <= 0]
    if suspect := [found for found in kept if re.search(LABEL, found.label) and "total" in found.label.lower()]:
        sheet.cautions.append(
            tr("Rows marked “{text}” are counted as records, because they do not add up the rows above.").format(
                text=suspect[0].label
            )
        )
    return sorted(certain + [found for found in doubtful if votes[found.label] > 0], key=lambda found: found.row)


def _adding_up(job: ImportJob, doubtful: list[StrayRow], certain: list[StrayRow]) -> set[int]:
    """The rows with a number that is the sum of its column since the top, or since an earlier total."""
    places = sorted({place for found in doubtful for place, cell in enumerate(found.cells) if is_number(cell)})
    # The decimal mark is not settled yet, so both are tried.
    values = [
        f"TRY_CAST(replace(regexp_replace(replace(c{place}, '(', '-'), '[^-0-9{mark}]', '', 'g'), ',', '.') AS DOUBLE)"
        for place in places
        for mark in ".,"
    ]
    if not values:
        return set()
    listed = f"IN ({', '.join(str(found.row) for found in doubtful + certain)})"
    sums = ", ".join(f"coalesce(sum({value}) FILTER (rowid NOT {listed}) OVER (ORDER BY rowid), 0)" for value in values)
    found = job.run(
        f"SELECT * FROM (SELECT rowid AS place, [{', '.join(values)}], [{sums}] FROM raw)"
        f" WHERE place {listed} ORDER BY 1"
    )
    top: tuple[int, list[float], list[float]] = (-1, [], [0.0] * len(values))
    rows = set()
    for place, (previous, (row, own, running)) in enumerate(pairwise([top, *found])):
        for start, _, before in (previous, top, *found[max(0, place - 30) : place]):
            sums_match = [
                abs(value - (total - earlier)) <= (0.011 if value % 1 else 0.5)
                for value, total, earlier in zip(own, running, before, strict=True)
                if value
            ]
            if any(sums_match) and (row - start > 2 or sum(sums_match) * 2 >= len(sums_match)):
                rows.add(row)
    return rows


def _shown(found: StrayRow) -> str:
    return line_of(found.cells)[:80]
