"""Numbers, dates, conditions and measures in the words that a person reads."""

from datetime import date, datetime, timedelta

from babel.dates import format_date, format_interval
from babel.numbers import format_decimal

from connectors import ROW, Cell, Dataset, Field, Filter, Group, Measure, Period, tr
from connectors.i18n import current_language
from connectors.query import Grain, Operator


def _locale() -> str:
    return "zh_CN" if current_language() == "zh" else "en_GB"


def number(value: float, unit: str | None = None, *, signed: bool = False) -> str:
    if unit == "%":
        text = format_decimal(abs(value), "#,##0.0%" if abs(value) >= 0.001 or not value else "0.000%", locale="en")
    else:
        pattern = "#,##0" if value == int(value) else "#,##0.00" if abs(value) >= 1 else "0.00##"
        text = format_decimal(abs(value), pattern, locale="en")
        text = text if not unit else f"{text} {unit}" if unit.isalpha() else f"{unit}{text}"
    return f"{'-' if value < 0 else '+' if signed and value else ''}{text}"


def day(value: date) -> str:
    return format_date(value, "y年M月d日" if current_language() == "zh" else "d MMM y", locale="en")


def moment(value: datetime) -> str:
    local = value.astimezone()
    return f"{tr('Today') if local.date() == date.today() else day(local.date())} {local:%H:%M}"


def period(value: Period | None) -> str:
    """Always spelled out, both ends included."""
    if value is None or not (value.start or value.end):
        return tr("All dates")
    if value.start is None or value.end is None:
        return (tr("from {day}") if value.start else tr("up to {day}")).format(
            day=day(value.start or value.end or date.min)
        )
    if value.start == value.end:
        return day(value.start)
    if current_language() == "zh":
        return format_interval(value.start, value.end, "yMMMd", locale=_locale())
    first = format_date(value.start, "d MMM" if value.start.year == value.end.year else "d MMM y", locale="en")
    return f"{first} – {day(value.end)}"


def period_name(value: Period) -> str:
    """A whole year, quarter or month by its name; anything else by its dates."""
    if value.start and value.end:
        for grain in ("year", "quarter", "month"):
            if span(value.start, grain) == value:
                return bucket(value.start, grain)
    return period(value)


def span(inside: date, grain: Grain) -> Period:
    """The calendar day, week, month, quarter or year around a day."""
    if grain in ("day", "week"):
        start = inside - timedelta(inside.weekday() if grain == "week" else 0)
        return Period(start=start, end=start + timedelta(6 if grain == "week" else 0))
    months = {"month": 1, "quarter": 3, "year": 12}[grain]
    first = (inside.month - 1) // months * months
    after = date(inside.year + (first + months) // 12, (first + months) % 12 + 1, 1)
    return Period(start=date(inside.year, first + 1, 1), end=after - timedelta(1))


def bucket(start: date, grain: Grain) -> str:
    if grain == "year":
        return tr("{year}").format(year=start.year)
    if grain == "quarter":
        return tr("Q{quarter} {year}").format(quarter=(start.month + 2) // 3, year=start.year)
    if grain == "month":
        return format_date(start, "y年M月" if current_language() == "zh" else "MMM y", locale="en")
    return tr("Week of {day}").format(day=day(start)) if grain == "week" else day(start)


def cell(field: Field | None, value: Cell) -> str:
    if value is None:
        return tr("(empty)")
    if field is None or field.kind == "text":
        return field.shown_value(str(value)) if field else str(value)
    try:
        return day(date.fromisoformat(str(value))) if field.kind == "date" else number(float(value), field.unit)
    except ValueError:  # A value on a form, which has yet to pass the gate.
        return str(value)


def field_name(dataset: Dataset, name: str) -> str:
    field = dataset.find(name)
    if field is None:
        return tr("Row") if name == ROW else name
    clashes = field.link and any(own.shown == field.shown for own in dataset.own_fields)
    return f"{field.shown} ({field.link.dataset})" if field.link and clashes else field.shown


def operator(op: Operator, kind: str = "text") -> str:
    if kind == "date":
        dated = {
            "above": tr("after"),
            "at_least": tr("on or after"),
            "below": tr("before"),
            "at_most": tr("on or before"),
        }
        if op in dated:
            return dated[op]
    return {
        "is": tr("is"),
        "is_not": tr("is not"),
        "above": tr("above"),
        "at_least": tr("at least"),
        "below": tr("below"),
        "at_most": tr("at most"),
        "between": tr("between"),
        "contains": tr("contains"),
        "empty": tr("is empty"),
        "not_empty": tr("is not empty"),
    }[op]


def condition_values(dataset: Dataset, item: Filter) -> str:
    field = dataset.find(item.field)
    values = [cell(field, value) for value in item.values]
    if item.op == "is":
        return tr(" or ").join(values)
    joined = (tr(" and ") if item.op == "between" else tr(" or ")).join(values)
    return f"{operator(item.op, field.kind if field else 'text')} {joined}".strip()


def condition(dataset: Dataset, item: Filter) -> str:
    field = dataset.find(item.field)
    if field and field.link and item.op in ("empty", "not_empty") and _is_partner_key(dataset, field):
        listed = tr("listed in {name}") if item.op == "not_empty" else tr("not listed in {name}")
        return listed.format(name=field.link.dataset)
    pattern = tr("{field}: {values}") if item.op == "is" else "{field} {values}"
    return pattern.format(field=field_name(dataset, item.field), values=condition_values(dataset, item))


def _is_partner_key(dataset: Dataset, field: Field) -> bool:
    return any(field.name == f"{relation.target}.{relation.target_field}" for relation in dataset.relations)


def measure(dataset: Dataset, value: Measure) -> str:
    """Short, for a heading: "Sales", "Average discount"."""
    for metric in dataset.metrics:
        if metric.measure == value:
            return metric.shown
    if value.per:
        return tr("{top} ÷ {bottom}").format(
            top=measure(dataset, value.but(per=None)), bottom=measure(dataset, value.per)
        )
    field = dataset.find(value.field)
    if (
        field
        and value.aggregate == field.aggregate
        and (value.aggregate == "sum" or (field.unit == "%" and field.minimum == 0 and field.maximum == 1))
    ):
        return field.shown
    return formula(dataset, value)


def formula(dataset: Dataset, value: Measure) -> str:
    """Exact, for a source: "Sum of Sales"."""
    if value.per:
        return tr("{top} ÷ {bottom}").format(
            top=formula(dataset, value.but(per=None)), bottom=formula(dataset, value.per)
        )
    if value.field is None:
        return tr("Number of rows")
    return {
        "sum": tr("Sum of {field}"),
        "average": tr("Average {field}"),
        "median": tr("Median {field}"),
        "minimum": tr("Lowest {field}"),
        "maximum": tr("Highest {field}"),
        "count": tr("Rows with a {field}"),
        "count_distinct": tr("Count of distinct {field}"),
    }[value.aggregate].format(field=field_name(dataset, value.field))


def unit_of(dataset: Dataset, value: Measure) -> str | None:
    for metric in dataset.metrics:
        if metric.measure == value and metric.unit:
            return metric.unit
    field = dataset.find(value.field)
    counts = value.aggregate in ("count", "count_distinct")
    if value.per and value.per.aggregate not in ("count", "count_distinct"):
        bottom = dataset.find(value.per.field)
        alike = field is not None and bottom is not None and not counts and field.unit == bottom.unit
        if (
            alike
            and bottom is not None
            and not any(word in bottom.label.lower() for word in ("quantity", "units", "qty", "数量"))
        ):
            return "%"
    return None if counts or field is None else field.unit


def group(dataset: Dataset, value: Group) -> str:
    grains = {"day": tr("Day"), "week": tr("Week"), "month": tr("Month"), "quarter": tr("Quarter"), "year": tr("Year")}
    if value.grain is None:
        return field_name(dataset, value.field)
    name = grains[value.grain]
    return name if value.field == dataset.date_field else f"{name} ({field_name(dataset, value.field)})"


def group_key(dataset: Dataset, value: Group, key: Cell) -> str:
    if value.grain and key is not None:
        return bucket(date.fromisoformat(str(key)), value.grain)
    return cell(dataset.find(value.field), key)
