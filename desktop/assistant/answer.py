"""An answer, as data. Each figure in it was computed by code and knows its evidence."""

from typing import Literal

from connectors import Cell, Filter, Value


class Figure(Value):
    label: str
    value: int | float
    unit: str | None = None
    group: dict[str, Cell] = {}
    evidence: str
    # Further evidence that went into it: the earlier period of a growth, the whole of a share.
    other_evidence: tuple[str, ...] = ()
    shown: str
    formula: str
    # Narrows the evidence's rows to this figure's group.
    filters: tuple[Filter, ...] = ()
    # For a figure quoted from a document: where it stands in the passage.
    quote: tuple[int, int] | None = None


class Span(Value):
    """A run of the answer's text. `figure` is a position in `Answer.figures`; its source mark shows that plus one."""

    text: str
    figure: int | None = None
    # A number that a model typed. Shown as "not checked" where it stands.
    unchecked: bool = False


class Column(Value):
    label: str
    numeric: bool = False


class Table(Value):
    title: str = ""
    columns: tuple[Column, ...]
    rows: tuple[tuple[Span, ...], ...]


class Series(Value):
    label: str
    # A position in `Answer.figures` for each category, or None where there is no figure.
    figures: tuple[int | None, ...]


class Chart(Value):
    """bar: one series over groups. line: series over time. comparison: series side by side. share: parts of a whole."""

    kind: Literal["bar", "line", "comparison", "share"]
    title: str
    categories: tuple[str, ...]
    series: tuple[Series, ...]


class Answer(Value):
    spans: tuple[Span, ...] = ()
    figures: tuple[Figure, ...] = ()
    # The figures to show large.
    headline: tuple[int, ...] = ()
    tables: tuple[Table, ...] = ()
    charts: tuple[Chart, ...] = ()
    # What must be read beside the figures: incomplete results, rows left out, words not used.
    notes: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        return "".join(span.text for span in self.spans)

    @property
    def unchecked(self) -> list[str]:
        return [span.text for span in self.spans if span.unchecked]

    @classmethod
    def saying(cls, text: str) -> "Answer":
        return cls(spans=(Span(text=text),))
