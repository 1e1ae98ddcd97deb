import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from pytest import approx

from desktop.cli import main
from tests.desktop.models.stand_ins import OpenAIStandIn, Raw
from tests.shop import LINES, total, write_csv, write_deals, write_lines


def test_the_json_of_an_answer(countersign, tmp_path):
    reply = countersign("ask", "Sales by region in 2025", "--file", write_lines(tmp_path), "--accept-form")
    assert (reply["status"], reply["route"], reply["unchecked"], reply["drafts"]) == ("answered", "rules", [], [])
    assert reply["usage"].items() >= {"model_calls": 0, "input_tokens": 0, "output_tokens": 0}.items()
    period = {"name": "period", "label": "Period", "value": "2025-01-01/2025-12-31", "origin": "said"}
    assert any(field.items() >= period.items() for field in reply["form"]["fields"])
    isles = next(figure for figure in reply["figures"] if figure["group"] == {"Region": "Isles"})
    assert (isles["label"], isles["value"], isles["unit"], isles["evidence"]) == (
        "Sales",
        approx(total(Region="Isles", year=2025)),
        None,
        "e1",
    )
    rows = sum(line["Order Date"].year == 2025 for line in LINES)
    read = {
        "id": "e1",
        "source": "lines.csv",
        "dataset": "lines",
        "filters": [],
        "period": period["value"],
        "rows": rows,
        "complete": True,
    }
    assert reply["evidence"][0].items() >= read.items()
    assert reply["evidence"][0]["fetched_at"].endswith("Z")


def test_ask_stops_at_the_form_and_a_later_command_runs_it(countersign, tmp_path):
    waiting = countersign("ask", "Sales in Oban", "--file", write_lines(tmp_path))
    assert (waiting["status"], waiting["figures"], waiting["evidence"]) == ("needs_review", [], [])
    assert countersign("ask", "--continue", "--accept-form")["figures"][0]["value"] == approx(total(City="Oban"))
    assert countersign("ask", "and in Ayr?", "--continue", "--accept-form")["figures"][0]["value"] == approx(
        total(City="Ayr")
    )


def test_a_change_reaches_the_copy_only_when_signed_and_can_be_undone(countersign, tmp_path):
    path = write_deals(tmp_path)
    original = path.read_bytes()

    def exported():
        countersign("export", "deals", "--to", tmp_path / "out.csv", "--replace")
        return next(line for line in (tmp_path / "out.csv").read_text("utf-8-sig").splitlines() if "Town Hall" in line)

    [draft] = countersign("ask", "Set Town Hall to won", "--file", path, "--accept-form")["drafts"]
    change = {"op": "update", "record": "0000000000000000005", "field": "status", "before": "Proposal", "after": "Won"}
    change |= {"dataset": "deals"}
    assert (draft["state"], draft["changes"], ",Proposal," in exported()) == ("draft", [change], True)
    countersign("drafts", "run", draft["id"], status=1)
    assert (countersign("drafts", "submit", draft["id"])["state"], ",Won," in exported()) == ("done", True)
    countersign("drafts", "submit", draft["id"], status=1)
    countersign("drafts", "submit", countersign("drafts", "undo", draft["id"])["id"])
    assert ",Proposal," in exported()
    countersign("export", "deals", "--to", path, status=1)
    assert path.read_bytes() == original


def test_a_mail_outside_waits_for_the_boss(countersign):
    [draft] = countersign("--as", "rep", "ask", "Email buyer@outside.example saying it ships today", "--accept-form")[
        "drafts"
    ]
    assert countersign("--as", "rep", "drafts", "submit", draft["id"])["state"] == "waiting"
    for person in ("rep", "marketer"):
        countersign("--as", person, "drafts", "approve", draft["id"], status=1)
    assert countersign("--as", "manager", "drafts", "approve", draft["id"])["state"] == "done"


def test_verify_finds_a_changed_entry(countersign, tmp_path):
    countersign("ask", "Sales in Oban", "--file", write_lines(tmp_path), "--accept-form")
    assert countersign("audit", "verify")["ok"]
    with closing(sqlite3.connect(tmp_path / "workspace" / "workspace.sqlite")) as db, db:
        db.execute("UPDATE log_content SET content = replace(content, 'Oban', 'Ayr')")
    assert countersign("audit", "verify", status=1)["fault_at"] == 2


def test_an_unreadable_file_fails_in_plain_words_with_every_key(countersign, tmp_path):
    (tmp_path / "broken.xlsx").write_bytes(b"PK\x03\x04 not a workbook")
    reply = countersign("ask", "Sales", "--file", tmp_path / "broken.xlsx", status=1)
    assert (reply["status"], reply["figures"], "broken.xlsx" in reply["text"]) == ("failed", [], True)


def test_an_ambiguous_file_is_asked_about_and_the_answer_settles_it(countersign, tmp_path):
    path = write_csv(tmp_path / "days.csv", ["Date", "Sales"], [("01/02/2025", 5), ("03/01/2025", 7)])
    asked = countersign("ask", "Sales in January 2025", "--file", path, "--accept-form")
    assert (asked["status"], asked["figures"]) == ("needs_input", [])
    options = [line.split()[1] for line in asked["text"].splitlines()[1:]]
    replies = [
        countersign("ask", "Sales in January 2025", "--file", path, "--accept-form", "--read-as", each)
        for each in options
    ]
    assert sorted(reply["figures"][0]["value"] for reply in replies) == [5, 7]


@pytest.mark.parametrize(
    ("reply", "words"),
    [(Raw(401, '{"error": {"message": "bad key"}}'), "did not accept the key"), (Raw(200, "<html>Sign in</html>"), "")],
)
def test_a_models_failure_is_status_failed(countersign, tmp_path, monkeypatch, reply, words):
    with OpenAIStandIn() as server:
        server.script(reply)
        for name, value in {"MODEL_URL": server.url, "MODEL": "stand-in", "MODEL_KEY": "secret-key"}.items():
            monkeypatch.setenv(f"COUNTERSIGN_{name}", value)
        failed = countersign("ask", "crunch the lot", "--file", write_lines(tmp_path), status=1)
    assert (failed["status"], words in failed["text"], "secret-key" in str(failed)) == ("failed", True, False)


def test_words_can_be_taught_seen_and_forgotten(countersign, tmp_path):
    path = write_lines(tmp_path)
    countersign("ask", "Sales", "--file", path)
    countersign("dictionary", "add", "up north", "lines", "Region", "Narnia", status=1)
    assert (
        countersign("dictionary", "add", "up north", "lines", "region", "highlands")["synonyms"][0]["value"]
        == "Highlands"
    )
    assert countersign("ask", "sales up north", "--file", path, "--accept-form")["figures"][0]["value"] == approx(
        total(Region="Highlands")
    )
    assert countersign("dictionary", "forget", "up north")["synonyms"] == []


@pytest.mark.parametrize(
    "arguments", [["ask"], ["frobnicate"], ["drafts"], ["export", "x"], ["--today", "soon", "audit", "verify"]]
)
def test_wrong_usage_is_status_2(countersign, arguments):
    countersign(*arguments, status=2)


def test_text_from_a_file_cannot_control_the_terminal(tmp_path, capsys):
    path = write_csv(tmp_path / "odd.csv", ["Region", "Sales"], [("\x1b[2JNorth", 5), ("South", 7)])
    main(["--workspace", str(tmp_path / "workspace"), "ask", "Sales by region", "--file", str(path), "--accept-form"])
    printed = capsys.readouterr().out
    assert ("North" in printed, "\x1b" in printed, "Source: odd.csv" in printed) == (True, False, True)


def test_the_command_line_loads_no_qt(tmp_path):
    script = "import sys; from desktop.cli import main; main(sys.argv[1:]); sys.exit('PySide6' in sys.modules)"
    arguments = ["--workspace", tmp_path, "ask", "Sales last year", "--accept-form"]
    assert (
        "Net sales"
        in subprocess.run([sys.executable, "-c", script, *arguments], capture_output=True, text=True, check=True).stdout
    )
