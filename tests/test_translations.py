import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from connectors.base.i18n import sentences, speaking, tr
from scripts.translations import CATALOGUE, ROOT, bypasses, calls, fits, read, update, write

SOURCE = """
plain = tr("Sales & <costs>")
inside = f"{tr('Today')} at noon"
split = tr(
    "{count:,} rows "
    "read"
)
fragment = tr(" and ")
"""


@pytest.fixture
def project(tmp_path):
    (tmp_path / CATALOGUE).parent.mkdir(parents=True)
    (tmp_path / "connectors" / "example.py").write_text(SOURCE, encoding="utf-8")
    write(tmp_path / CATALOGUE, {"Today": "今天", "Gone": "已删除"})
    return tmp_path


def test_every_translation_has_the_placeholders_of_its_source():
    translated = {source: text for source, text in read(ROOT / CATALOGUE).items() if text}
    assert translated
    assert {source: text for source, text in translated.items() if not fits(source, text)} == {}


def test_every_string_is_translated():
    catalogue = read(ROOT / CATALOGUE)
    assert [f"{place}: {text}" for place, text in calls(ROOT) if text and not catalogue.get(text)] == []


def test_no_visible_text_bypasses_tr():
    assert list(bypasses(ROOT)) == []


@pytest.mark.parametrize(
    ("line", "noticed"),
    [
        ('Label("Sales")', True),
        ('Button(f"Open {name}", act, "primary")', True),
        ('notice.say("Saved" if ok else tr("Failed"), "good")', True),
        ('raise InvalidInput(tr("No."), "Try again.")', True),
        ('edit.setPlaceholderText("Any {kind}".format(kind=kind))', True),
        ('parser.add_argument("--to", help="the folder")', True),
        ('NAMES = [tr("Sales")]', True),
        ('class Page:\n    title = tr("Sales")', True),
        ('def page():\n    Label(tr("Sales"), "title"), Label(f"{a} · {b}"), Label(row["name"])', False),
    ],
)
def test_a_bypass_is_noticed(project, line, noticed):
    (project / "connectors" / "example.py").write_text(line, encoding="utf-8")
    assert bool(list(bypasses(project))) == noticed


def test_qt_compiles_the_catalogue_and_finds_the_same_chinese(tmp_path):
    from PySide6.QtCore import QTranslator

    lrelease = shutil.which("pyside6-lrelease", path=Path(sys.executable).parent)
    subprocess.run([lrelease, "-silent", ROOT / CATALOGUE, "-qm", tmp_path / "zh.qm"], check=True)
    translator, catalogue = QTranslator(), read(ROOT / CATALOGUE)
    assert translator.load(str(tmp_path / "zh.qm"))
    assert {source: translator.translate("Countersign", source) for source in catalogue} == catalogue


def test_sentences_are_spaced_as_their_language_spaces_them():
    assert sentences("Not sent.", "", "Try again.") == "Not sent. Try again."
    assert sentences("未发送。", "请重试。", "") == "未发送。请重试。"


def test_tr_is_only_given_literals():
    assert [place for place, text in calls(ROOT) if text is None] == []


def test_the_product_reads_the_catalogue_and_falls_back_to_english():
    catalogue = read(ROOT / CATALOGUE)
    with speaking("zh"):
        assert [tr(source) for source in catalogue] == [text or source for source, text in catalogue.items()]


@pytest.mark.parametrize("argument", ["name", 'f"{name}"', '"a" + name', '"{}".format(name)', '"a" if name else "b"'])
def test_an_argument_that_is_no_literal_is_noticed(project, argument):
    (project / "connectors" / "example.py").write_text(f"tr({argument})", encoding="utf-8")
    assert list(calls(project)) == [("connectors/example.py:1", None)]


def test_an_update_adds_keeps_fills_and_drops(project):
    update(project, {" and ": "和", "Today": ""})
    assert read(project / CATALOGUE) == {
        "Sales & <costs>": "",
        "Today": "今天",
        "{count:,} rows read": "",
        " and ": "和",
    }


def test_moving_code_leaves_the_catalogue_as_it_is(project):
    update(project, {})
    before = (project / CATALOGUE).read_bytes()
    (project / "connectors" / "another.py").write_text('tr(" and ")', encoding="utf-8")
    update(project, {})
    assert (project / CATALOGUE).read_bytes() == before


@pytest.mark.parametrize("translation", ["已读取", "{count} 行", "{rows:,} 行", "{count:,} {unit}", "{count:, 行"])
def test_a_translation_with_other_placeholders_is_refused(project, translation):
    before = (project / CATALOGUE).read_bytes()
    with pytest.raises(SystemExit, match="rows read"):
        update(project, {"{count:,} rows read": translation})
    assert (project / CATALOGUE).read_bytes() == before
