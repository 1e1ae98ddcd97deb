"""Where a chart's bars stand, as fractions of the plot, for the renderers that draw their own."""

import math
from collections.abc import Iterable
from typing import Any

from babel.numbers import format_compact_decimal

from connectors.base.i18n import Language
from role_templates.document import Chart
from role_templates.frozen import Number
from role_templates.wording import width


def drawn(chart: Chart, language: Language, *, letters: int) -> dict[str, Any]:
    """`letters` is how many fit across the plot, which decides how many columns get a name."""
    references = chart.reference.values if chart.reference else (None,) * len(chart.categories)
    low, high = _range([*chart.series.values, *references])

    def bar(value: Number) -> dict[str, float]:
        return {"start": (min(value or 0, 0) - low) / (high - low), "length": abs(value or 0) / (high - low)}

    count, shorts = len(chart.categories), [short(value, chart.unit, language) for value in chart.series.values]
    step = math.ceil(count * (max(map(width, chart.categories)) + 1) / letters)
    labelled = count * max(map(width, shorts)) * (1.5 if chart.reference else 1) <= letters
    columns = [chart.series]
    for series in chart.beside:  # As many as leave half the width to the names and the bars.
        if sum(max(map(width, each.shown)) + 2 for each in (*columns, series)) <= letters // 2:
            columns.append(series)
    bars = [
        {
            "label": label if chart.kind != "time" or place % step == 0 else "",
            "short": shorts[place] if labelled else "",
            "tone": chart.series.tones[place] if chart.series.tones else "plain",
            "bar": bar(chart.series.values[place]),
            "reference": bar(references[place]),
            "cells": [
                {"text": each.shown[place], "tone": each.tones[place] if each.tones else "plain"} for each in columns
            ],
        }
        for place, label in enumerate(chart.categories)
    ]
    paired = [chart.series.name, chart.reference.name] if chart.reference else []
    return chart.model_dump(include={"kind", "title", "across", "note", "marks"}) | {
        "bars": bars,
        "zero": -low / (high - low),
        "heads": [each.name for each in columns],
        "legend": paired,
    }


def short(value: Number, unit: str | None, language: Language) -> str:
    """For the top of a column: 1.41M, or 141万."""
    if value is None:
        return ""
    if unit == "%":
        return f"{value:.1%}"
    rounded = float(f"{value:.3g}")
    return format_compact_decimal(rounded, locale=language, fraction_digits=2) if abs(value) >= 1 else f"{rounded:g}"


def _range(values: Iterable[Number]) -> tuple[float, float]:
    """It always takes in zero, and is never empty."""
    known = [0, *filter(None, values)]
    return min(known), max(known) if max(known) > min(known) else 1
