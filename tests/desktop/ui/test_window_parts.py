"""Inputs, charts and the look, each on its own."""

from datetime import UTC, datetime

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from connectors import InvalidInput
from connectors.base.i18n import speaking
from desktop.assistant.conversation.answer import Answer, Chart, Column, Figure, Series, Span, Table
from desktop.assistant.conversation.turn import Passage
from desktop.assistant.explore.sources import FigureSource
from desktop.assistant.tools.result_layout import MOST_BARS
from desktop.ui.answer.axis import Axis, short
from desktop.ui.answer.card import AnswerCard, copied
from desktop.ui.answer.chart import ChartView
from desktop.ui.answer.marks import Mark
from desktop.ui.answer.parts import AnswerPart
from desktop.ui.answer.sentence import Sentence
from desktop.ui.answer.source import SourcePanel
from desktop.ui.form.maps import maps, placed_on_a_map
from desktop.ui.kit.controls import Button
from desktop.ui.kit.inputs import ValueInput
from desktop.ui.kit.picker import Picker
from desktop.ui.kit.tasks import Tasks
from desktop.ui.kit.text import Prose
from desktop.ui.kit.tokens import DARK, LIGHT
from tests.desktop.ui.driver import Key


def figures(*values):
    return tuple(Figure(label="Profit", value=v, evidence="e1", shown=f"{v:,}", formula="Sum") for v in values)


@pytest.fixture
def shown(nothing_left_behind):
    widgets = []

    def shown(widget):
        widgets.append(widget)
        widget.resize(640, widget.sizeHint().height())
        widget.show()
        QApplication.processEvents()
        return widget

    yield shown
    for widget in widgets:
        widget.deleteLater()


@pytest.mark.parametrize(
    ("kind", "unit", "typed", "value"),
    [
        ("number", None, "1,250.5", 1250.5),
        ("number", "%", "7", 0.07),
        ("number", "%", "12.5%", 0.125),
        ("number", "¥", "¥-3", -3),
        ("number", None, "1234567890123456789", 1234567890123456789),
        ("date", None, "3 Apr 2025", "2025-04-03"),
        ("date", None, "2025年4月3日", "2025-04-03"),
        ("text", None, "007", "007"),
        ("text", None, " ", None),
    ],
)
def test_typed_values_are_read_exactly(shown, kind, unit, typed, value):
    control = shown(ValueInput("Field", None, kind, unit=unit))
    control.control.setText(typed)
    assert control.value() == value


@pytest.mark.parametrize(("kind", "typed"), [("number", "1,5"), ("number", "nan"), ("date", "03/04/2025")])
def test_values_that_could_be_misread_are_refused(shown, kind, typed):
    control = shown(ValueInput("Field", None, kind))
    control.control.setText(typed)
    with pytest.raises(InvalidInput):
        control.value()


def test_a_long_list_is_searched_and_picked_by_keyboard(shown):
    picker = shown(Picker("Customer", {f"c{n}": f"Customer {n}" for n in range(20_000)}, ["c1"], several=True))
    QTest.keyClick(picker, Key.Key_Space)
    search = QApplication.activePopupWidget().search
    QTest.keyClicks(search, "customer 1999")
    QTest.keyClick(search, Key.Key_Down)
    QTest.keyClick(search, Key.Key_Return)
    assert picker.chosen == ["c1", "c19990"]


@pytest.mark.parametrize("values", [(98, 99, 100), (-5, 20), (-3, -2), (0, 0), (0.001, 0.004), (1, 2), ()])
def test_an_axis_holds_zero_and_every_value(values):
    axis = Axis.over(values)
    assert 0 in axis.ticks
    assert all(0 <= axis.fraction(value) <= 1 for value in values)
    assert len({short(tick, None) for tick in axis.ticks}) == len(axis.ticks)


@pytest.mark.parametrize(
    ("kind", "values", "shape"),
    [
        ("bar", (5, -3, 0), "columns"),
        ("bar", range(-10, 30), "bars"),
        ("comparison", (1, 2), "columns"),
        ("line", range(400), "line"),
        ("share", (1, 2, 3), "ring"),
        ("share", (4, -1), "columns"),
    ],
)
def test_a_chart_takes_a_shape_that_is_true_to_its_values(shown, kind, values, shape):
    series = Series(label="Profit", figures=tuple(range(len(values))))
    chart = Chart(kind=kind, title="Profit", categories=tuple(f"Part {v}" for v in values), series=(series,))
    view = shown(AnswerCard(Answer(figures=figures(*values)), [AnswerPart(charts=[chart])], ())).findChild(ChartView)
    image = view.grab().toImage()
    assert view.shape == shape
    painted = {image.pixel(x, y) for x in range(0, image.width(), 2) for y in range(image.height())}
    assert QColor(LIGHT.series[0]).rgb() in painted


def test_a_chart_that_the_answer_has_cut_is_not_cut_again(shown):
    places = tuple(range(MOST_BARS))
    series = Series(label="Profit", figures=places)
    chart = Chart(kind="bar", title="Profit", categories=tuple(f"Part {at}" for at in places), series=(series,))
    view = shown(AnswerCard(Answer(figures=figures(*places)), [AnswerPart(charts=[chart])], ())).findChild(ChartView)
    assert view.accessibleName() == "Chart: Profit"


def test_every_figure_has_a_mark_and_markup_stays_text(shown):
    spans = (
        Span(text="<img src='x'> 🙂 sold "),
        Span(text="5", figure=0),
        Span(text=" against "),
        Span(text="7", figure=1),
        Span(text=", about "),
        Span(text="40%", unchecked=True),
    )
    card = shown(AnswerCard(Answer(spans=spans, figures=figures(5, 7), headline=(0,)), [AnswerPart(spans)], ()))
    sentence = card.findChild(Sentence)
    assert sentence.toPlainText() == "<img src='x'> 🙂 sold 5  against 7 , about 40% (not checked)"
    first, second = sentence.findChildren(Mark)
    assert 0 < first.geometry().right() < second.x()
    assert [mark.position for mark in card.findChildren(Mark)] == [0, 1]


def test_copied_text_cannot_run_in_a_spreadsheet():
    columns = (Column(label="Name"), Column(label="Profit", numeric=True))
    table = Table(columns=columns, rows=((Span(text="=1+1"), Span(text="-5", figure=0)),))
    assert copied(Answer(figures=figures(-5), tables=(table,))).endswith("'=1+1\t-5")


@pytest.mark.parametrize(
    ("value", "unit", "english", "chinese"),
    [(4_820_310, "¥", "¥4.82M", "¥482万"), (-123_456_789, None, "-123M", "-1.23亿"), (0.124, "%", "12.4%", "12.4%")],
)
def test_charts_count_in_the_steps_of_the_language(value, unit, english, chinese):
    with speaking("zh"):
        assert short(value, unit) == chinese
    assert short(value, unit) == english


def test_figures_stay_beside_their_right_to_left_names(shown):
    spans = (Span(text="שלום "), Span(text="5", figure=0), Span(text="; محمد علي "), Span(text="7", figure=1))
    sentence = shown(AnswerCard(Answer(spans=spans, figures=figures(5, 7)), [AnswerPart(spans)], ())).findChild(
        Sentence
    )
    line, text = sentence.document().begin().layout().lineAt(0), sentence.toPlainText()
    places = [line.cursorToX(text.index(character) + 1)[0] for character in "ש5م7"]
    assert places == sorted(places)


@pytest.mark.parametrize(
    ("values", "codes"),
    [
        (["华东", "中南", "东北地区"], "E SC NE"),
        (["East China", "South China", "Central China"], "E S C"),
        (["Shanxi", "Shaanxi Province", "内蒙古自治区", "香港特别行政区", "Overseas"], "SX SN NM HK"),
        (["TX", "new york", "加利福尼亚州", "Washington", "Washington, D.C."], "TX NY CA WA DC"),
        (["East", "West", "Central", "South"], ""),
        (["North", "East", "South"], ""),
        (["Georgia", "France", "Spain"], ""),
        (["East China"], ""),
    ],
)
def test_only_the_places_of_a_map_get_one(values, codes):
    placed = placed_on_a_map({value: value for value in values})
    assert [tile.code for tile in (placed.values if placed else ())] == codes.split()


def test_the_maps_are_whole_and_no_tiles_overlap():
    assert [len(each.tiles) for each in maps()] == [7, 6, 34, 51]
    for each in maps():
        cells = [(t.left + x, t.top + y) for t in each.tiles for x in range(t.width) for y in range(t.height)]
        assert len(cells) == len(set(cells))


def luminance(colour):
    parts = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in QColor(colour).getRgbF()[:3]]
    return 0.2126 * parts[0] + 0.7152 * parts[1] + 0.0722 * parts[2] + 0.05


@pytest.mark.parametrize("c", [LIGHT, DARK])
def test_text_meets_wcag_aa_contrast(c):
    pairs = [(ink, ground) for ink in (c.text, c.muted, c.accent) for ground in (c.page, c.card, c.sunken)]
    pairs += [c.of(tone) for tone in ("good", "warn", "bad", "accent")]
    pairs += [(c.on_action, c.action), (c.side_text, c.side_chosen), (c.side_muted, c.side), (c.side, c.badge)]
    for pair in pairs:
        darker, lighter = sorted(map(luminance, pair))
        assert lighter / darker >= 4.5, pair


def test_the_second_half_of_a_double_click_presses_nothing(shown):
    pressed = []
    button = shown(Button("Sign and apply", lambda: pressed.append(True)))
    QTest.mouseDClick(button, Qt.MouseButton.LeftButton)
    QTest.mouseRelease(button, Qt.MouseButton.LeftButton)
    assert pressed == []
    QTest.mouseClick(button, Qt.MouseButton.LeftButton)
    assert pressed == [True]


def test_a_quoted_figure_is_highlighted_in_its_passage(shown, qtbot):
    passage = Passage(
        id="p1", document="Travel", heading="Hotels", text="🙂 Up to 800 a night.", fetched_at=datetime.now(UTC)
    )
    figure = figures(800)[0].but(quote=(8, 11))
    tasks = Tasks(shown(QWidget()))
    tasks.begin()
    panel = shown(SourcePanel(figure, lambda: FigureSource(figure=figure, passage=passage), {}, None, tasks))
    qtbot.waitUntil(lambda: tasks.idle)
    block = next(each for each in panel.findChildren(Prose) if each.toPlainText() == passage.text).document().begin()
    marked = [(run.start, run.length) for run in block.textFormats() if run.format.background().style().value]
    # The emoji is two units long to Qt.
    assert marked == [(9, 3)]
