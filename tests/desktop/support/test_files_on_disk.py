"""Nobody else reads a workspace, no command overwrites unasked, and erasure leaves no copy."""

import errno
import json
import sys

import pytest

from desktop.approvals.activity import LogSearch
from desktop.cli.main import main
from desktop.workspace import Workspace
from tests.desktop.assistant.statements.conftest import Asker
from tests.scripted_model import ScriptedModel
from tests.shop import TODAY, write_csv

ROWS = [("Zelda Quill", "North", 5), ("Bo", "North", 7), ("Cy", "South", 9), ("Di", "South", 2)]


@pytest.fixture
def run(tmp_path, capsys):
    def run(*words, workspace="workspace"):
        status = main(["--workspace", str(tmp_path / workspace), "--json", *map(str, words)])
        return status, json.loads(capsys.readouterr().out)

    return run


@pytest.fixture
def original(tmp_path):
    return write_csv(tmp_path / "sales.csv", ["Customer", "Region", "Sales"], ROWS)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
def test_a_new_an_existing_and_a_restored_workspace_are_private(run, tmp_path):
    run("audit", "verify")
    modes = [(tmp_path / "workspace").stat().st_mode]
    (tmp_path / "workspace").chmod(0o755)
    run("audit", "verify")
    run("backup", "--to", tmp_path / "copy.zip")
    run("restore", tmp_path / "copy.zip", workspace="restored")
    modes += [(tmp_path / name).stat().st_mode for name in ("workspace", "restored")]
    assert [mode & 0o777 for mode in modes] == [0o700] * 3


@pytest.mark.parametrize(
    "command", [("export", "sales", "--to"), ("learned", "export", "--to"), ("doctor", "--bundle")]
)
def test_no_command_overwrites_without_replace(run, original, tmp_path, command):
    run("ask", "total sales", "--file", original, "--accept-form")
    (other := tmp_path / "other.csv").write_text("precious")
    assert (run(*command, other)[0], other.read_text()) == (1, "precious")
    run(*command, other, "--replace")
    assert other.read_bytes() != b"precious"


def test_an_original_is_not_overwritten_even_so(run, original):
    run("ask", "total sales", "--file", original, "--accept-form")
    assert run("learned", "export", "--to", original, "--replace")[0] == 1 and "Zelda" in original.read_text()


def test_a_full_disk_is_said_in_words(run, monkeypatch):
    def full(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Workspace, "catch_up", full)
    status, said = run("ask", "total sales")
    assert (status, said["status"], said["text"].startswith("The disk is full")) == (1, "failed", True)


def test_erasure_leaves_the_name_in_no_report_question_or_learned_request(tmp_path, original):
    with Workspace(tmp_path / "workspace", today=TODAY) as workspace:
        chat, assistant, reports = Asker.on_files(workspace, original), workspace.assistant, workspace.reports
        model = ScriptedModel().will_call("run_sql", sql="SELECT SUM(Sales) FROM sales WHERE Customer = 'Zelda Quill'")
        waiting = chat.to(model.will_say("{r1.1}"), "what did Zelda Quill splurge", accept=False)
        *_, last = assistant.run(waiting.id, {})
        assistant.saved.keep(assistant.saving(last.turn).question)
        for request in ("sales in North", "sales in South"):
            reports.run(reports.begin(turn := chat.ask(request), "manager").id, {})
        assistant.saved.keep(assistant.saving(turn).question)
        assert len(assistant.lessons.all()) == 1
        assert workspace.activity.erase(LogSearch(record="slices")).copies == 0
        erased = workspace.activity.erase(LogSearch(record="zelda quill"))
        assert (erased.copies, "cannot reach" in erased.in_words) == (3, True)
        assert ([each.turn for each in reports.all()], [each.name for each in assistant.saved.all()]) == (
            [turn.id],
            [request],
        )
    holding = [path for path in workspace.folder.rglob("*") if path.is_file() and b"Zelda" in path.read_bytes()]
    assert {path.relative_to(workspace.folder).parts[0] for path in holding} <= {"files"}
