"""One worksheet of a report: text that stays text, formulas stored with their values, and native charts."""

import re
from collections.abc import Sequence
from datetime import date
from typing import Any

from xlsxwriter.utility import xl_rowcol_to_cell

from role_templates.document import one_line
from role_templates.frozen import Amount, Number
from role_templates.look import INK, LINE, MUTED, Look
from role_templates.wording import shortened, width

LONGEST_CELL = 32_767


class Book:
    def __init__(self, workbook: Any, look: Look) -> None:
        self.workbook, self.look = workbook, look
        self._styles: dict[str, Any] = {}

    def style(self, **properties: Any) -> Any:
        key = repr(properties)
        if key not in self._styles:
            usual = {"font_name": "Arial", "font_size": 10, "font_color": INK, "valign": "vcenter"}
            self._styles[key] = self.workbook.add_format(usual | properties)
        return self._styles[key]

    def sheet(self, title: str, widths: Sequence[float]) -> "Worksheet":
        """Under the nearest name that Excel allows."""
        name = re.sub(r"[][:*?/\\']", " ", title).strip()[:26] or "1"
        taken = {"history", *(each.name.casefold() for each in self.workbook.worksheets())}
        names = (name, *(f"{name} ({count})" for count in range(2, len(taken) + 3)))
        return Worksheet(self, self.workbook.add_worksheet(next(n for n in names if n.casefold() not in taken)), widths)


class Worksheet:
    def __init__(self, book: Book, worksheet: Any, widths: Sequence[float]) -> None:
        self._book, self.worksheet, self._widths = book, worksheet, widths
        self.row = 0
        worksheet.hide_gridlines(2)
        worksheet.set_paper(9)
        worksheet.set_margins(0.5, 0.5, 0.6, 0.6)
        worksheet.fit_to_pages(1, 0)
        if sum(widths) > 130:
            worksheet.set_landscape()
        for column, each in enumerate(widths):
            worksheet.set_column(column, column, each)

    def line(self, text: str, size: float = 10, **style: Any) -> None:
        """A paragraph across the sheet. Excel does not fit a merged row's height itself."""
        across = self._widths[:8]
        lines = -(-width(text) * size * 1.1 // (sum(across) * 10)) or 1
        wrapped = self._book.style(font_size=size, text_wrap=True, **style)
        self.worksheet.set_row(self.row, lines * size * 1.4 + 5)
        if len(across) > 1:
            self.worksheet.merge_range(self.row, 0, self.row, len(across) - 1, "", wrapped)
        self.worksheet.write_string(self.row, 0, text, wrapped)
        self.row += 1

    def title(self, text: str, *under: str) -> None:
        self.line(text, 15, bold=True)
        for each in filter(None, under):
            self.line(each, 9, font_color=MUTED)
        self.row += 1

    def heads(self, names: Sequence[str], numeric: Sequence[bool]) -> None:
        for column, (name, right) in enumerate(zip(names, numeric, strict=True)):
            look = {"bold": True, "font_color": "#ffffff", "bg_color": self._book.look.ink, "text_wrap": True}
            style = self._book.style(**look, align="right" if right else "left", indent=0 if right else int(column > 0))
            self.worksheet.write_string(self.row, column, name[:LONGEST_CELL], style)
        lines = max(-(-width(name) * 1.15 // room) for name, room in zip(names, self._widths, strict=False))
        self.worksheet.set_row(self.row, min(lines, 4) * 14 + 7)
        self.row += 1

    def put(self, column: int, value: Number | str | date, formula: str = "", **style: Any) -> None:
        style |= {"bottom": 1, "bottom_color": LINE}
        if formula:
            shown = self._book.style(**style, align="right")
            self.worksheet.write_formula(self.row, column, formula, shown, "" if value is None else value)
        elif isinstance(value, str):
            shown = self._book.style(**style, num_format="@", align="left", indent=int(column > 0))
            self.worksheet.write_string(self.row, column, one_line(value)[:LONGEST_CELL], shown)
        else:
            self.worksheet.write(self.row, column, value, self._book.style(**style))

    def cell(self, column: int, row: int | None = None, *, fixed: bool = False) -> str:
        return str(xl_rowcol_to_cell(self.row if row is None else row, column, fixed, fixed))

    def chart(self, title: str, first: int, plotted: Sequence[Amount], number: str, *, upright: bool) -> Any:
        """Of the rows from `first`, under their heads: their figures in column B, and the earlier ones in C."""
        count, columns = len(plotted), [1, 2] if any(each.before is not None for each in plotted) else [1]
        figures = [figure for each in plotted for figure in (each.now, each.before) if figure]
        chart, name = self._book.workbook.add_chart({"type": "column" if upright else "bar"}), self.worksheet.name
        font, look = {"name": "Arial", "size": 9, "color": INK}, self._book.look
        labelled = not upright or count <= 6
        series = [
            {
                "name": [name, first - 1, column],
                "categories": [name, first, 0, first + count - 1, 0],
                "values": [name, first, column, first + count - 1, column],
                "fill": {"color": colour},
                "gap": 55,
                "data_labels": {"value": True, "num_format": number, "font": font} if labelled and leads else None,
            }
            for column, colour, leads in zip(columns, (look.colour, look.second_colour), (True, False), strict=False)
        ]
        for each in series[::-1] if upright else series:
            chart.add_series(each)
        names = {"num_font": font, "line": {"color": LINE}, "label_position": "low", "major_tick_mark": "none"}
        values = {
            "num_font": font,
            "num_format": number,
            "line": {"none": True},
            "visible": not labelled,
            "major_gridlines": {"visible": not labelled, "line": {"color": LINE}},
        }
        # Bars start at zero, and leave room for their labels.
        low, high = min([0, *figures]), max([0, *figures])
        room = (high - low) * 0.2
        values |= (
            {"min": low and low - room, "max": high and high + room} if labelled and room else {"min": low and None}
        )
        chart.set_x_axis(names if upright else values)
        chart.set_y_axis(values if upright else names | {"reverse": True})
        # A title that looks like a formula would be read as one.
        chart.set_title({"name": f" {shortened(title, 80)}".replace("!", "！"), "name_font": font | {"size": 11}})
        chart.set_legend({"position": "bottom", "font": font} if len(series) > 1 else {"none": True})
        chart.set_chartarea({"border": {"none": True}})
        return chart

    def place(self, chart: Any, rows: int, row: int | None = None) -> None:
        chart.set_size({"width": min(sum(self._widths) * 7, 900), "height": rows * 20 - 10})
        self.worksheet.insert_chart(self.row if row is None else row, 0, chart)
