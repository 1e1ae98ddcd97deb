"""Each surveyed column as a field, with the SQL that gives its stored values."""

import re
import unicodedata
from dataclasses import dataclass

from connectors.description import Field, Kind, Role
from connectors.files import dates, numbers, vocabulary
from connectors.files.columns import Column, day_sql
from connectors.files.header import unique_names
from connectors.files.job import SPACES, STORED_NUMBER, Answers, Job, Sheet, rows_of, trimmed
from connectors.i18n import tr
from connectors.tables import literal

LONG_TEXT = 80
# What a value has if it may be another value, spelt untidily.
UNTIDY = f"^[{SPACES}{STORED_NUMBER}=']|[{SPACES}.]$|[.]0$|  |[\t\u00a0\u3000’\u0300-\u036f０-ｚ]"
WIDE = "".join(map(chr, range(ord("０"), ord("ｚ") + 1)))


@dataclass
class Stored:
    field: Field
    sql: str
    # A table of `v` and `meaning` to look the column's cells up in, as a join to `raw`.
    join: str = ""
    filled: int = 0
    distinct: int = 0


class FieldMaker:
    """Knows the whole table, because one column's dates or numbers show how to read another's."""

    def __init__(self, job: Job, sheet: Sheet, columns: list[Column], answers: Answers) -> None:
        self._job, self._sheet, self._answers = job, sheet, answers
        self._names = [column.name for column in columns]
        orders = (dates.possible_orders(column.days.values()) for column in columns)
        self._orders = {order for found in orders if found and len(found) == 1 for order in found}
        marks = (numbers.evident_mark(column.shapes) for column in columns if column.kind == "number")
        self._marks = {mark for mark in marks if mark}

    def fields(self, column: Column) -> list[Stored]:
        """The column's own field, and any for what that cannot hold: a time of day, or a currency."""
        return {"text": self._text, "number": self._number, "date": self._date}[column.kind](column)

    def _text(self, column: Column) -> list[Stored]:
        role = _text_role(column)
        told = self._answers.get(f"role:{column.name}")
        role = next((known for known in TEXT_ROLES if known == told), role)
        stored = Stored(_field(column.name, "text", role), column.sql, "", column.filled, column.distinct)
        if role == "text":
            stored.sql = f"CASE WHEN {trimmed(column.sql)} IS NOT NULL THEN ltrim({column.sql}, '{STORED_NUMBER}') END"
        else:
            self._tidy(column, stored)
        return [stored]

    def _tidy(self, column: Column, stored: Stored) -> None:
        """Values that differ only in spaces or letter case become the commonest spelling."""
        run = self._job.run
        # Excel's ways of keeping digits as text, ="007" and '007, and the .0 that programs add to whole numbers.
        wrapped = r"""^(?:="(.*)"|'([-+=@0-9].*)""" + (r"|([0-9]+)[.]0)$" if column.numeric else "())$")
        clean = rf"regexp_replace({trimmed('v')}, {literal(wrapped)}, '\1\2\3')"
        # Some systems' ids differ by case alone.
        by_case = stored.field.role == "identifier" and (column.distinct == column.filled or column.length == 15)
        exact = by_case or column.numeric
        [(untidy, different)] = run(
            f"SELECT count(*) FILTER (regexp_matches(v, {literal(UNTIDY)})),"
            f" {'count(*)' if exact else 'count(DISTINCT hash(lower(v)))'} FROM {column.values}"
        )
        if not untidy and not column.has_blanks and different == column.distinct:
            return
        narrow = f"translate(clean, {literal(WIDE)}, {literal(unicodedata.normalize('NFKC', WIDE))})"
        narrow = f"CASE WHEN regexp_matches(clean, '[０-ｚ]') THEN {narrow} ELSE clean END"
        same = f"regexp_replace(nfc_normalize(replace({narrow}, '’', '''')), {literal(f'[{SPACES}]+')}, ' ', 'g')"
        same = "clean" if exact else f"rtrim(lower({same}), '.')"
        run(
            f"CREATE OR REPLACE TABLE meanings_{column.sql} AS SELECT v, n, clean, first(clean) OVER"
            f" (PARTITION BY {same}"
            " ORDER BY uses DESC, clean = lower(clean), clean = upper(clean), length(clean), clean) AS meaning"
            " FROM (SELECT *, sum(n) OVER (PARTITION BY clean) AS uses"
            f" FROM (SELECT *, {clean} AS clean FROM {column.values}))"
        )
        [(stored.distinct, changed, example)] = run(
            "SELECT count(DISTINCT meaning), sum(n) FILTER (clean <> meaning),"
            f" min([clean, meaning]) FILTER (clean <> meaning) FROM meanings_{column.sql}"
        )
        stored.sql, stored.join = _looked_up(column)
        if changed:
            self._sheet.reading.append(
                tr("In {field}, values that differ only in case or spaces are one: “{written}” is “{value}”.").format(
                    field=column.name, written=example[0], value=example[1]
                )
            )

    def _number(self, column: Column) -> list[Stored]:
        name, sheet = column.name, self._sheet
        mark = numbers.settle_mark(name, column.shapes, self._marks, sheet.separator, self._answers)
        spellings = {shape: shape.spelling for shape in column.shapes if shape.spelling}
        written = {shape: found for shape, found in spellings.items() if STORED_NUMBER not in shape.text}
        # Where both marks are in use, 1,234 could be either, and is not guessed.
        mixed = any(mark not in found.marks for found in written.values())
        percent = any(found.power < 0 for found in spellings.values())
        readable = [
            shape
            for shape, found in spellings.items()
            if not (mixed and found.separated and len(found.marks) > 1)
            and not (percent and found.power >= 0 and not shape.starts_with_zero)
        ]
        unread = column.filled - sum(shape.cells for shape in readable)
        sql = numbers.number_sql(column.sql, readable, mark, all_readable=not unread and not column.has_blanks)
        if mark == ",":
            self._say(tr("Numbers have a decimal comma: 1,5 is one and a half."))
        if any("(" in shape.text for shape in readable):
            self._say(tr("Numbers in brackets are negative."))
        currencies = {found.currency for found in spellings.values() if found.currency}
        if len(currencies) > 1:
            currencies = {numbers.SIGN_OF_CODE.get(currency, currency) for currency in currencies}
        if not percent and not currencies and name in vocabulary.FRACTION and "exchange" not in name.lower():
            percent = bool(self._job.run(f"SELECT max(abs({sql})) <= 1 FROM raw")[0][0])
        unit = "%" if percent else min(currencies) if len(currencies) == 1 else None
        if not unit and not currencies:
            unit = _unit_in(name)
        averaged = percent or vocabulary.is_averaged(name)
        field = _field(name, "number", "measure").but(
            unit=unit, aggregate="average" if averaged else "sum", unread_cells=unread
        )
        if self._answers.get(f"aggregate:{name}") in ("sum", "average"):
            field = field.but(aggregate=self._answers[f"aggregate:{name}"])
        stored = [Stored(field, sql, filled=column.filled - unread)]
        return stored + self._currency(column, currencies) if len(currencies) > 1 else stored

    def _currency(self, column: Column, currencies: set[str]) -> list[Stored]:
        name = self._new_name(f"{column.name} currency")
        signs = {s.text: s.spelling.currency for s in column.shapes if s.spelling and s.spelling.currency}
        cases = " ".join(
            f"WHEN {literal(shape)} THEN {literal(numbers.SIGN_OF_CODE.get(sign, sign))}"
            for shape, sign in signs.items()
        )
        self._sheet.cautions.append(mixed_currencies(column.name, currencies, name))
        return [Stored(_field(name, "text", "dimension"), f"CASE {numbers.shape_sql(column.sql)} {cases} END")]

    def _date(self, column: Column) -> list[Stored]:
        order = dates.settle_order(column.name, column.days, self._orders, self._answers)
        days = {text: day for text, cell in column.days.items() if (day := cell.get(dates.CERTAIN) or cell.get(order))}
        # The example shows the order: its day is not its month.
        ordered = (text for text in days if order and order in column.days[text])
        if text := max(ordered, key=lambda text: days[text].day != days[text].month, default=None):
            self._sheet.reading.append(
                tr("Dates in {field} are {order}: {value} is {day}.").format(
                    field=column.name, order=dates.order_names()[order].lower(), value=text, day=days[text]
                )
            )
        # A day number's fraction is its time.
        time = (
            f"CASE WHEN regexp_full_match({trimmed('v')}, '[0-9]{{5}}[.][0-9]+') THEN (TIME '00:00' + to_seconds("
            f"round({trimmed('v')}::DOUBLE % 1 * 86400)))::VARCHAR"
            f" ELSE nullif(regexp_extract({trimmed('v')}, {literal(dates.TIME)}, 1), '') END"
        )
        self._job.run(
            f"CREATE OR REPLACE TABLE meanings_{column.sql} AS SELECT v, r[2]::DATE AS meaning, {time} AS time"
            f" FROM {column.values} JOIN {rows_of([(text, str(day)) for text, day in days.items()])}"
            f" ON r[1] = {day_sql('v')}"
        )
        read = sum(column.day_counts[text] for text in days)
        field = _field(column.name, "date", "date").but(unread_cells=column.filled - read)
        stored = [Stored(field, *_looked_up(column), filled=read)]
        midnight = r"(0?0:00(:00([.,]0+)?)?|12:00(:00)? ?[Aa][Mm]) ?(Z|UTC|\+00:?00)?"
        if self._job.run(
            f"SELECT 1 FROM meanings_{column.sql} WHERE NOT regexp_full_match(time, '{midnight}') LIMIT 1"
        ):
            name = self._new_name(f"{column.name} (time)")
            stored.append(Stored(_field(name, "text", "text"), f"meanings_{column.sql}.time"))
            self._sheet.reading.append(
                tr("{field} counts by the day as written. Its time of day is kept in {other}.").format(
                    field=column.name, other=name
                )
            )
        return stored

    def _new_name(self, wanted: str) -> str:
        self._names += unique_names([wanted], self._names)
        return self._names[-1]

    def _say(self, text: str) -> None:
        if text not in self._sheet.reading:
            self._sheet.reading.append(text)


TEXT_ROLES: tuple[Role, ...] = ("dimension", "identifier", "name", "text")


def mixed_currencies(name: str, currencies: set[str], other: str) -> str:
    return tr("{field} mixes currencies ({names}), which are not converted. Filter or group by {other}.").format(
        field=name, names=", ".join(sorted(currencies)[:8]), other=other
    )


def _field(name: str, kind: Kind, role: Role) -> Field:
    return Field(name=name, label=vocabulary.readable(name), kind=kind, role=role)


def _looked_up(column: Column) -> tuple[str, str]:
    table = f"meanings_{column.sql}"
    return f"{table}.meaning", f"LEFT JOIN {table} ON {table}.v = raw.{column.sql}"


def _unit_in(name: str) -> str | None:
    """The currency of `Amount (USD)` or `金额（元）`. Not of `金额（万元）`, whose figures are no yuan."""
    found = re.search(
        r"[(（\[]\s*(?:in )?([^()（）\[\]]{1,4})[)）\]]$|[ _]([$€£¥]|USD|EUR|GBP|CNY|usd|eur|gbp|cny)$", name
    )
    text = (found[1] or found[2].upper()) if found else ""
    return numbers.SAME_CURRENCY.get(text, text) if numbers.currency_in(text) == text else None


def _text_role(column: Column) -> Role:
    name, sample = column.name, column.sample
    varied = column.distinct > column.filled / 2
    if name in vocabulary.POSTAL or name in vocabulary.YEAR or name in vocabulary.PERIOD:
        return "dimension"
    if vocabulary.names_a_code(name):
        # A country code is something to group by.
        is_class = vocabulary.words(name).endswith(("code", "代码")) and not varied and column.distinct <= 50
        return "dimension" if is_class or name in vocabulary.CURRENCY else "identifier"
    if name in vocabulary.NOTES and name not in vocabulary.NAME:
        names_a_thing = re.search(r"product|item|material|产品|商品|物料", name.lower()) and column.length <= LONG_TEXT
        is_class = vocabulary.words(name) == "description" and not varied and column.length <= LONG_TEXT / 2
        return "dimension" if names_a_thing or is_class else "text"
    if column.length > LONG_TEXT and varied and name not in vocabulary.NAME:
        return "text"
    coded = bool(sample) and all(re.fullmatch(r"(?=.*\d)[\w./+-]{4,}", value, re.ASCII) for value in sample)
    if coded and name not in vocabulary.NAME and (varied or column.distinct > 50) and column.distinct > 2:
        return "identifier"
    return "identifier" if column.numeric and varied and name not in vocabulary.CLASS else "dimension"
