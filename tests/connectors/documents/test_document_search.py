import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from connectors import InvalidInput
from connectors.documents import Library, quantities


@pytest.mark.parametrize(
    ("query", "document", "line"),
    [
        ("hotel limit Sales", "travel.en.md", "Sales: the hotel limit is ¥800 a night."),
        ("hotel limit Marketing", "travel.en.md", "Marketing: the hotel limit is ¥500 a night."),
        ("What are the limits on hotels for management?", "travel.en.md", "Management: the hotel limit is ¥1,200"),
        ("hotel limit", "travel.en.md", "The hotel limit includes"),
        ("hotel limit Legal", "travel.en.md", "The hotel limit includes"),
        ("refund window", "refund.en.md", "A refund may be requested within 30 days"),
        ("claiming a taxi", "travel.en.md", "Taxis can be claimed up to ¥200"),
        ("市场部的酒店上限是多少？", "travel.zh.md", "市场部：酒店住宿每晚上限 500 元。"),
        ("退款期限", "refund.zh.md", "退款申请须在订单签收之日起 30 天内提出。"),
        ("折扣", "compliance.zh.md", "折扣不得超过标价的 30%"),
    ],
)
def test_the_best_line_answers_the_query(sample, query, document, line):
    hit = sample.search(query)[0]
    assert hit.document == document
    assert hit.text[slice(*hit.best_line)].startswith(line)


@pytest.mark.parametrize(
    "query", ["will it rain in Paris", "巴黎明天会下雨吗", "", "what is the", "是什么", '" OR * NEAR( \0']
)
def test_an_unrelated_query_finds_nothing(sample, query):
    assert sample.search(query) == ()


def test_coverage_is_the_share_of_content_words_found(sample):
    queries = ["what is the hotel limit for Sales", "hotel limit Paris weather", "销售部酒店上限", "酒店天气"]
    assert [sample.search(query)[0].coverage for query in queries] == [1, 0.5, 1, 0.5]


def test_the_querys_language_wins_unless_only_the_other_is_allowed(sample):
    assert {hit.document for hit in sample.search("CRM")} == {"compliance.en.md"}
    assert {hit.document for hit in sample.search("录入 CRM")} == {"compliance.zh.md"}
    assert {hit.document for hit in sample.search("CRM", within=["compliance.zh.md"])} == {"compliance.zh.md"}
    assert sample.search("CRM", within=[]) == ()
    assert len(sample.search("refund", limit=5)) == 5


def test_built_in_documents_are_indexed_on_first_use_and_follow_their_text(tmp_path):
    for limit in (5, 7):
        with closing(Library(tmp_path / "l", [("rules.md", f"# Rules\n\nParking is ${limit}.")])) as library:
            assert (tmp_path / "l").exists() == (limit == 7)
            assert [hit.text for hit in library.search("parking")] == [f"Parking is ${limit}."]
            assert [(d.title, d.built_in) for d in library.documents()] == [("Rules", True)]
            with pytest.raises(InvalidInput, match="cannot be removed"):
                library.remove("rules.md")
    with closing(Library(tmp_path / "l")) as library:
        assert library.search("parking") == ()


def test_threads_and_processes_share_one_library(library, tmp_path):
    file = tmp_path / "notes.md"
    file.write_text("Parking is free.")
    code = (
        "import sys, pathlib as p, connectors.documents as d; d.Library(p.Path(sys.argv[1])).add(p.Path(sys.argv[2]))"
    )
    with (
        subprocess.Popen([sys.executable, "-c", code, tmp_path / "library", file]) as other,
        ThreadPoolExecutor() as pool,
    ):
        assert len(set(pool.map(library.add, [file] * 8))) == 1
    assert other.returncode == 0
    assert len(library.documents()) == len(library.search("parking")) == 1


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("up to ¥1,200 a night.", [("¥1,200", 1200, "¥")]),
        ("within 30 days, or 15%.", [("30 days", 30, "days"), ("15%", 0.15, "%")]),
        ("上限800元，30天内，1.5万元", [("800元", 800, "¥"), ("30天", 30, "days"), ("1.5万元", 15000, "¥")]),
        (
            "10 working days (10 个工作日)",
            [("10 working days", 10, "working days"), ("10 个工作日", 10, "working days")],
        ),
        ("$2m, RMB 2000 or 7", [("$2m", 2_000_000, "$"), ("RMB 2000", 2000, "¥"), ("7", 7, None)]),
        ("1. Drive 5 km\n2) Wait 1 hour\n3、完成", [("5 km", 5, "km"), ("1 hour", 1, "hours")]),
        ("2.5 days, a 30-day term", [("2.5 days", 2.5, "days"), ("30-day", 30, "days")]),
        ("from 5-10%", [("5", 0.05, "%"), ("10%", 0.1, "%")]),
        ("3千克", [("3千克", 3, "kg")]),
        ("限额2000元，-5%", [("2000元", 2000, "¥"), ("-5%", -0.05, "%")]),
        ("In 2024, on 2024-03-05, 5 March or 2024年3月5日 at 9:30", []),
        ("Order A-1024, Q3, section 4.2, 第3条, the 21st", []),
        ("€1.200,50 or 1,5 km", []),
    ],
)
def test_quantities_are_exact_spans(text, expected):
    assert [(text[found.start : found.end], found.value, found.unit) for found in quantities(text)] == expected
