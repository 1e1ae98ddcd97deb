"""Turns months that are laid out as columns into rows, so that they can be asked about by period."""

import re
from datetime import date

from connectors.base.i18n import tr
from connectors.engine.duck import literal
from connectors.files import dates
from connectors.files.header import Header, unique_names
from connectors.files.job import ImportJob, Sheet, trimmed
from connectors.files.numbers import is_number
from connectors.files.stray_rows import is_total_label
from connectors.inference import vocabulary

FEWEST_MONTHS = 2


def unfold_months(job: ImportJob, sheet: Sheet, header: Header, names: list[str]) -> list[str]:
    """Rewrites `raw` where it has months as columns. Gives its columns' names either way."""
    figures = [place for place in range(len(names)) if _holds_numbers(header, place)]
    dated = {place: found for place in figures if (found := _split(header.names[place]))}
    periods = list(dict.fromkeys(period for _, period in dated.values()))
    if len(periods) < FEWEST_MONTHS or len(set(dated.values())) < len(dated):
        return names
    totals = [
        p for p in figures if p not in dated and (is_total_label(names[p]) or names[p].upper() in ("YTD", "全年"))
    ]
    kept = [place for place in range(len(names)) if place not in dated and place not in totals]
    year = _year_sql(job, sheet, header, {names[place]: place for place in kept})
    # A figure that belongs to the whole row, such as a yearly target, must not be there twelve times.
    once = [p for p in kept if p in figures and header.names[p] and _is_figure(names[p])]
    measures = list(dict.fromkeys(measure for measure, _ in dated.values()))
    columns = {found: f"c{place}" for place, found in dated.items()}
    selects = []
    for order, period in enumerate(periods):
        cells = [
            *("NULL" if order and place in once else f"c{place}" for place in kept),
            _period_sql(period, year, wraps=isinstance(period, int) and period < _first_month(periods)),
            *(columns.get((measure, period), "NULL") for measure in measures),
        ]
        listed = ", ".join(f"{cell}::VARCHAR AS c{place}" for place, cell in enumerate(cells))
        selects.append(f"SELECT rowid AS line, {order} AS month, {listed} FROM raw")
    job.run(
        f"CREATE OR REPLACE TABLE raw AS SELECT * EXCLUDE (line, month) FROM ({' UNION ALL '.join(selects)})"
        " ORDER BY line, month"
    )
    sheet.cautions.append(
        tr("The columns from {first} to {last} were turned into one row for each month.").format(
            first=names[min(dated)], last=names[max(dated)]
        )
    )
    if year is None and isinstance(periods[0], int):
        sheet.reading.append(tr("The months have no year. Put it in the file's name to ask about them by period."))
    sheet.reading += [tr("{field} adds up the months, and was left out.").format(field=names[p]) for p in totals]
    sheet.reading += [tr("{field} is kept on each record's first month only.").format(field=names[p]) for p in once]
    chinese = re.search("[\u4e00-\u9fff]", "".join(names))
    month, value = ("月份", "数值") if chinese else ("Month", "Value")
    return unique_names([*(names[place] for place in kept), month, *(measure or value for measure in measures)])


def _is_figure(name: str) -> bool:
    return not (vocabulary.names_a_code(name) or name in vocabulary.YEAR or name in vocabulary.THING)


def _holds_numbers(header: Header, place: int) -> bool:
    cells = [row[place] for row in header.sample[:50] if row[place].strip("-")]
    return sum(map(is_number, cells)) >= len(cells) / 2


def _split(name: str) -> tuple[str, date | int] | None:
    """`Sales Jan 2024` is Sales in that month. A month with no year is its number."""
    parts = name.replace("_", " ").replace("月", "月 ").replace("月 份", "月份 ").split()
    cuts = [(parts[:cut], parts[cut:]) for cut in range(len(parts))]
    for measure, period in sorted([*cuts, *((b, a) for a, b in cuts if a)], key=lambda cut: len(cut[0])):
        text = " ".join(period)
        days = dates.readings(text, expected=len(text) == 6)
        day = days.get(dates.CERTAIN) or next((day for day in days.values() if day.day == 1), None)
        if found := day or dates.month_number(text):
            return " ".join(measure), found
    return None


def _year_sql(job: ImportJob, sheet: Sheet, header: Header, others: dict[str, int]) -> str | None:
    for name, place in others.items():
        if vocabulary.words(name) in ("year", "年", "年份", "年度"):
            return f"TRY_CAST(regexp_extract({trimmed(f'c{place}')}, '[0-9]{{4}}') AS INTEGER)"
    for text in (" ".join(header.titles[:1]), sheet.name, job.path.stem):
        years = set(re.findall(r"(?<![\d/.-])(?:19|20)\d\d(?![-/.]?\d)|(?<=\D-)20\d\d(?![-/.]?\d)", text))
        if len(years) == 1:
            sheet.cautions.append(
                tr("The months are taken to start in {year}, from “{text}”.").format(year=min(years), text=text[:60])
            )
            return str(min(years))
    return None


def _first_month(periods: list[date | int]) -> int:
    return periods[0] if isinstance(periods[0], int) else periods[0].month


def _period_sql(period: date | int, year: str | None, *, wraps: bool) -> str:
    """A year that starts in April `wraps` into the next one for January."""
    if isinstance(period, date):
        return literal(period.isoformat())
    if year is None:
        from babel.dates import get_month_names

        return literal(get_month_names("wide", locale="en")[period])
    return f"make_date({year} + {int(wraps)}, {period}, 1)"
