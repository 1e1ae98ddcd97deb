"""What goes onto the clipboard: tables for a spreadsheet and charts for a mail, each with its source."""

import csv
import io
from collections.abc import Sequence
from html import escape

from PySide6.QtCore import QBuffer, QMimeData, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QImage, QImageWriter, QPainter
from PySide6.QtWidgets import QApplication

from connectors.export import FORMULA, HARMLESS
from desktop.assistant import Answer, Chart, Figure, Span, Table, formatting
from desktop.ui.answer.plot import Plot
from desktop.ui.answer.sentence import as_text
from desktop.ui.kit.text import sized
from desktop.ui.kit.tokens import BODY, GAP, LIGHT, PAD, TINY

_PICTURE_WIDTH, _SHARPNESS = 720, 2
_CELL = f"padding:3px 10px;border-bottom:1px solid {LIGHT.line};"
# Excel then keeps "007" and "1-2" as they are.
_AS_TEXT = "text-align:left;mso-number-format:'\\@'"


def copied(answer: Answer, source: Sequence[str] = ()) -> str:
    """The text, each table with tabs between its cells, then the notes and the source."""
    blocks = [[[_inert(line)] for line in _said(answer)], *(_cells(table, answer.figures) for table in answer.tables)]
    blocks.append([[_inert(line)] for line in (*answer.notes, *source)])
    return "\n".join(map(_tabbed, filter(None, blocks))).rstrip("\n")


def answer_data(answer: Answer, source: Sequence[str]) -> QMimeData:
    said = "".join(f"<p>{escape(_inert(line))}</p>" for line in _said(answer))
    tables = "".join(_html_table(table, answer.figures) for table in answer.tables)
    return _data(copied(answer, source), said + tables + _small_print([*answer.notes, *source]))


def chart_data(chart: Chart, answer: Answer, source: Sequence[str]) -> QMimeData:
    """The picture carries its title and source too, for programs that take only that."""
    plot, lines = Plot(chart, answer.figures), [*answer.notes, *source]
    image, png = _picture(plot, "\n".join(lines)), QBuffer()
    QImageWriter(png, b"png").write(image)
    encoded = bytes(png.data().toBase64().data()).decode()
    described = escape(" ".join([plot.title, *lines]))
    html = f'<p><img src="data:image/png;base64,{encoded}" width="{_PICTURE_WIDTH}" alt="{described}"></p>'
    data = _data("\n".join(map(_inert, [plot.title, *lines])), html)
    data.setImageData(image)
    return data


def _data(text: str, html: str) -> QMimeData:
    data = QMimeData()
    data.setText(text)
    data.setHtml(f'<html><head><meta charset="utf-8"></head><body>{html}</body></html>')
    return data


def _said(answer: Answer) -> list[str]:
    return "".join(map(as_text, answer.spans)).splitlines()


def _tabbed(rows: list[list[str]]) -> str:
    text = io.StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(rows)
    return text.getvalue()


def _cells(table: Table, figures: Sequence[Figure]) -> list[list[str]]:
    """A column's currency moves into its heading, so that a spreadsheet in any country takes the cells as numbers."""
    units = [
        {figures[span.figure].unit for row in table.rows if (span := row[place]).figure is not None}
        for place in range(len(table.columns))
    ]
    moved = [next(iter(each)) if len(each) == 1 and each != {"%"} else None for each in units]

    def cell(span: Span, unit: str | None) -> str:
        return _inert(
            formatting.number(figures[span.figure].value) if unit and span.figure is not None else as_text(span)
        )

    headings = [
        f"{each.label} ({unit})" if unit else each.label for each, unit in zip(table.columns, moved, strict=True)
    ]
    return [[*map(_inert, headings)], *([*map(cell, row, moved)] for row in table.rows)]


def _html_table(table: Table, figures: Sequence[Figure]) -> str:
    def line(tag: str, cells: list[str]) -> str:
        styles = ("text-align:right" if column.numeric else _AS_TEXT for column in table.columns)
        pairs = zip(styles, map(escape, cells), strict=True)
        return "<tr>" + "".join(f'<{tag} style="{_CELL}{style}">{text}</{tag}>' for style, text in pairs) + "</tr>"

    headings, *rows = _cells(table, figures)
    body = "".join(line("td", cells) for cells in rows)
    return f'<table style="border-collapse:collapse">{line("th", headings)}{body}</table>'


def _small_print(lines: Sequence[str]) -> str:
    return "".join(f'<p style="color:{LIGHT.muted};font-size:9pt">{escape(_inert(line))}</p>' for line in lines)


def _inert(text: str) -> str:
    """A spreadsheet would run text that begins like a formula, and start a new cell at a tab or a line's end."""
    text = " ".join(text.split())
    return f"'{text}" if FORMULA.match(text) and not HARMLESS.fullmatch(text) else text


def _picture(plot: Plot, small_print: str) -> QImage:
    """Always on white, as a mail is."""
    heading, small = sized(QApplication.font(), BODY, QFont.Weight.DemiBold), sized(QApplication.font(), TINY)
    room, wrapping = _PICTURE_WIDTH - 2 * PAD, Qt.TextFlag.TextWordWrap
    title = QFontMetrics(heading).boundingRect(QRect(PAD, PAD, room, 0), wrapping, plot.title)
    area = QRect(PAD, title.bottom() + GAP, room, plot.height)
    foot = QFontMetrics(small).boundingRect(QRect(PAD, area.bottom() + GAP, room, 0), wrapping, small_print)
    image = QImage(_PICTURE_WIDTH * _SHARPNESS, (foot.bottom() + PAD) * _SHARPNESS, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(_SHARPNESS)
    image.fill(QColor(LIGHT.card))
    with QPainter(image) as painter:
        for font, ink, place, text in (
            (heading, LIGHT.text, title, plot.title),
            (small, LIGHT.muted, foot, small_print),
        ):
            painter.setFont(font)
            painter.setPen(QColor(ink))
            painter.drawText(QRect(PAD, place.top(), room, place.height()), wrapping, text)
        plot.paint(painter, QRectF(area), LIGHT)
    return image
