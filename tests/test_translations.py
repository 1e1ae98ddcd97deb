import io

import pytest
from babel.messages.mofile import write_mo

from connectors.base.i18n import ntr, sentences, speaking, tr
from tests.support import ROOT
from tests.translations import CATALOGUE, bypasses, calls, catalogue, fits, translations


@pytest.fixture
def project(tmp_path):
    (tmp_path / "connectors").mkdir()
    return tmp_path


def test_every_translation_has_the_placeholders_of_its_source():
    pairs = {(each.id[1], each.string[0]) if each.pluralizable else (each.id, each.string) for each in catalogue()}
    assert len(pairs) > 1000
    assert {source: text for source, text in pairs if source and text and not fits(source, text)} == {}


@pytest.mark.parametrize("translation", ["已读取", "{count} 行", "{rows:,} 行", "{count:,} {unit}", "{count:, 行"])
def test_a_translation_with_other_placeholders_is_noticed(translation):
    assert not fits("{count:,} rows read", translation)


def test_every_string_is_translated_and_no_translation_is_left_over():
    known, used = translations(), list(calls(ROOT))
    assert [f"{place}: {text}" for place, text in used if text and not known.get(text)] == []
    assert known.keys() - {text for _, text in used} == set()


def test_the_compiled_catalogue_is_up_to_date():
    write_mo(compiled := io.BytesIO(), catalogue())
    assert compiled.getvalue() == CATALOGUE.with_suffix(".mo").read_bytes(), "Run scripts/translations"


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


def test_sentences_are_spaced_as_their_language_spaces_them():
    assert sentences("Not sent.", "", "Try again.") == "Not sent. Try again."
    assert sentences("未发送。", "请重试。", "") == "未发送。请重试。"


def test_tr_is_only_given_literals():
    assert [place for place, text in calls(ROOT) if text is None] == []


def test_the_product_reads_the_catalogue_and_falls_back_to_english():
    known = {each.id: each.string for each in catalogue() if each.id and not each.pluralizable}
    with speaking("zh"):
        assert {source: tr(source) for source in known} == known
        assert tr("Not in the catalogue") == "Not in the catalogue"


@pytest.mark.parametrize(
    ("language", "count", "said"),
    [("en", 0, "0 rows read"), ("en", 1, "1 row read"), ("en", 1204, "1,204 rows read"), ("zh", 1, "已读取 1 行")],
)
def test_a_count_takes_the_form_that_fits_it(language, count, said):
    with speaking(language):
        assert ntr("{count:,} row read", "{count:,} rows read", count) == said


@pytest.mark.parametrize(
    "call",
    [
        "tr(name)",
        'tr(f"{name}")',
        'tr("a" + name)',
        'tr("{}".format(name))',
        'tr("a" if name else "b")',
        "f'{tr(\"a\")}'",
    ],
)
def test_an_argument_that_is_no_literal_is_noticed(project, call):
    (project / "connectors" / "example.py").write_text(call, encoding="utf-8")
    assert list(calls(project)) == [("connectors/example.py:1", None)]
