"""Number formats for Office's cells and charts."""

from collections.abc import Iterable

from role_templates.frozen import Number


def number_format(unit: str | None, values: Iterable[Number], *, signed: bool = False, brief: bool = False) -> str:
    """Whole numbers get no decimals. With `brief` nor do large ones, and the largest are in millions or billions."""
    known = [abs(value) for value in values if value is not None]
    whole = all(value == int(value) for value in known) or (brief and max(known) >= 1_000)
    digits = "#,##0" if whole else "#,##0.00" if max(known) >= 1 else "0.00##"
    if brief and (largest := max(known, default=0)) >= 1e8:
        digits = '#,##0.0,,,"B"' if largest >= 1e11 else '#,##0.0,,"M"'
    if unit == "%":
        digits = "0.0%"
    elif unit:
        quoted = unit.replace('"', "")
        digits = f'{digits}" {quoted}"' if unit.isalpha() else f'"{quoted}"{digits}'
    return f"+{digits};-{digits};{digits}" if signed else f"{digits};-{digits}"
