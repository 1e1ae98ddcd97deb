"""A workspace that the released Countersign made, opened by this one."""

import json
import os
import subprocess
import sys
import tarfile
from io import BytesIO

import pytest

from desktop.cli import main
from desktop.workspace import Workspace
from tests.support import ROOT, needs

RELEASE = "53d6346"
USE = """
import json, sys
from contextlib import redirect_stdout
from io import StringIO
from desktop.cli import main

def run(*words):
    with redirect_stdout(printed := StringIO()):
        assert main(["--workspace", "../workspace", *words, "--json"]) == 0, printed.getvalue()
    return json.loads(printed.getvalue())

def drafted(request, *more):
    return run("ask", request, "--accept-form", *more)["drafts"][0]["id"]

made = {"figure": run("ask", "Amount by shop", "--file", "../sales.csv", "--accept-form")["figures"][0]["value"]}
run("report", "--role", "rep", "--to", "../reports", "--accept-form")
run("dictionary", "add", "takings", "sales", "Amount")
made["done"] = drafted("Set the stage of OP-301 to Won", "--as", "rep")
run("drafts", "submit", made["done"], "--as", "rep")
made["unsigned"] = drafted("Set the stage of OP-302 to Lost", "--as", "rep")
made["waiting"] = drafted("Email ann@elsewhere.example saying the samples have been sent", "--as", "rep")
assert run("drafts", "submit", made["waiting"], "--as", "rep")["state"] == "waiting"
made["on a file"] = drafted("Set the shop of Sale ID S1 to York", "--source", "files")
print(json.dumps(made))
"""


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True)
    needs(archive.returncode == 0, f"this is no clone that has commit {RELEASE}")
    with tarfile.open(fileobj=BytesIO(archive.stdout)) as source:
        source.extractall(folder / "source", filter="data")
    rows = [f"S{n},{'York' if n % 3 == 0 else 'Leeds'},{n * 10}" for n in range(1, 10)]
    (folder / "sales.csv").write_text("\n".join(["Sale ID,Shop,Amount", *rows]))
    own = {"COUNTERSIGN_HOME": str(folder / "home"), "COUNTERSIGN_LANGUAGE": "en"}
    done = subprocess.run([sys.executable, "-c", USE], cwd=folder / "source", env=os.environ | own, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    return folder / "workspace", json.loads(done.stdout)


@pytest.fixture
def run(released, capsys):
    def run(*words):
        assert main(["--workspace", str(released[0]), *words, "--json"]) == 0, capsys.readouterr()
        return json.loads(capsys.readouterr().out)

    return run


def test_its_answers_sources_reports_words_and_log_are_whole(released, run):
    folder, made = released
    with Workspace(folder) as workspace:
        assistant = workspace.assistant
        [first] = assistant.turns(assistant.conversations()[-1].id)
        assert first.answer.figures[0].value == made["figure"] == 270
        assert assistant.source(first, 0).readings[0].rows == 6
        assert len(workspace.reports.all()) == 1
    assert run("ask", "Total takings", "--source", "files", "--accept-form")["figures"][0]["value"] == 450
    assert run("audit", "verify")["ok"]


def test_its_drafts_open_sign_run_and_undo(released, run):
    made = released[1]
    assert run("drafts", "submit", made["unsigned"], "--as", "rep")["state"] == "done"
    assert run("drafts", "approve", made["waiting"], "--as", "manager")["state"] == "done"
    assert run("drafts", "submit", made["on a file"])["state"] == "done"
    [change] = run("drafts", "undo", made["done"], "--as", "rep")["changes"]
    assert (change["record"], change["before"]) == ("OP-301", "Won")
