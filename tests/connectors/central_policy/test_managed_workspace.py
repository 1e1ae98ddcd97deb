"""The sample, the language, retention and shared files under a central policy."""

import json
import shutil
import threading
from datetime import date, timedelta
from pathlib import Path

import pytest

from connectors import Measure, Metric, NotPermitted
from desktop.approvals import activity
from desktop.approvals.team_choice import account_name
from desktop.assistant.dictionary.company import CompanyDictionary
from desktop.assistant.dictionary.glossary import DatasetDefaults, Glossary
from desktop.preferences import Preferences
from desktop.store import shares
from desktop.workspace import Workspace


def test_with_the_sample_hidden_only_own_files_answer(with_sample, central_policy, countersign, deals, tmp_path):
    assert countersign("ask", "Net sales last year", "--accept-form")["figures"]
    with Workspace(tmp_path / "workspace") as workspace:
        workspace.save_policy(workspace.policy.organisation.but(expiry_days=3), 0)
        assert workspace.documents.documents()
    central_policy(hide_sample=1)
    answer = countersign("ask", "Net sales last year", "--accept-form")
    assert (answer["figures"], "Add a file" in answer["text"]) == ([], True)
    assert countersign("ask", "Total amount", "--file", deals, "--accept-form")["figures"][0]["value"] == 1450.5
    countersign("ask", "Net sales", "--source", "sample", status=1)
    assert "hide_sample" in countersign("--as", "rep", "drafts", "list", status=1)["text"]
    [draft] = countersign("ask", "Set the stage of Alder to Won", "--file", deals, "--accept-form")["drafts"]
    with Workspace(tmp_path / "workspace") as workspace:
        assert (workspace.person.name, workspace.people, workspace.documents.documents()) == (account_name(), (), ())
        assert workspace.desk.submit(draft["id"]).state == "done"
        workspace.save_policy(workspace.policy.organisation.but(expiry_days=5), 0)
        report = workspace.reports.begin(workspace.reports.last_answer())
    countersign("report", "--accept-form", "--role", "rep", "--to", tmp_path / "out")
    with Workspace(tmp_path / "workspace") as workspace, pytest.raises(NotPermitted, match="No mail system"):
        workspace.reports.send(workspace.reports.get(report.id), "ann@example.com")
    central_policy()
    with Workspace(tmp_path / "workspace") as workspace:
        assert (workspace.person.id, workspace.policy.organisation.expiry_days) == ("manager", 3)
        assert [each.title for each in workspace.assistant.conversations()] == ["Net sales last year"]


def test_the_language_wins_over_the_environment_and_the_persons_choice(central_policy, countersign):
    Preferences("en").save()
    central_policy(language="zh")
    assert "没有" in countersign("connections", "test", "x", status=1)["text"]
    central_policy()
    assert countersign("connections", "test", "x", status=1)["text"].startswith("There is no")


def test_retention_is_applied_before_any_command(central_policy, countersign, deals, tmp_path, monkeypatch):
    def kept(**keys):
        central_policy(hide_sample=True, **keys)
        countersign("drafts", "list")
        with Workspace(tmp_path / "workspace") as workspace:
            workspace.activity.apply_retention()
            return len(workspace.assistant.conversations())

    class Later(date):
        @classmethod
        def today(cls):
            return date.today() + timedelta(days=40)

    central_policy(hide_sample=True)
    countersign("ask", "Total amount", "--file", deals, "--accept-form")
    with Workspace(tmp_path / "workspace") as workspace:
        workspace.save_policy(workspace.policy.organisation.but(keep_days=5), 0)
    monkeypatch.setattr(activity, "date", Later)
    assert kept(keep_days=60) == kept(keep_days="30") == 1
    central_policy(hide_sample=True, keep_days=30)
    countersign("drafts", "list")
    assert kept(keep_days=60) == 0


def test_shared_files_win_outlast_their_share_and_leave_no_trace(share, central_policy, countersign, deals, tmp_path):
    def groups():
        return len(countersign("ask", "Amount by patch", "--file", deals, "--accept-form")["figures"])

    central_policy(hide_sample=True)
    countersign("ask", "Total amount", "--file", deals, "--accept-form")
    own = countersign("dictionary", "add", "patch", "deals", "Stage")
    by_stage = groups()
    central_policy(hide_sample=True, **share)
    assert groups() == by_stage + 1
    assert countersign("dictionary", "list")["fiscal_start"] == 4
    for command in (["fiscal-year", 7], ["add", "patch", "deals", "Deal"], ["forget", "patch"]):
        assert "set by your organisation" in countersign("dictionary", *command, status=1)["text"]
    shutil.rmtree(Path(share["shared_skills"]).parent)
    assert groups() == by_stage + 1
    assert "month-end" in [each["name"] for each in countersign("skills", "list")["skills"]]
    [file] = countersign("report", "--accept-form", "--role", "finance", "--to", tmp_path / "out")["files"]
    assert "What the company wants to read" in Path(file).read_text()
    with Workspace(tmp_path / "workspace") as workspace:
        problems = workspace.managed_problems()
    assert [each.key for each in problems if "The last copy is used" in each.message] == list(share)
    central_policy(hide_sample=True)
    assert countersign("dictionary", "list") == own
    assert "month-end" not in [each["name"] for each in countersign("skills", "list")["skills"]]


def test_faulty_shared_files_are_named_and_removed_ones_go(share, central_policy, tmp_path):
    central_policy(**share)
    skills, templates = Path(share["shared_skills"]), Path(share["shared_report_templates"])
    with Workspace(tmp_path / "workspace") as workspace:
        assert workspace.managed_problems() == []
        Path(share["shared_dictionary"]).write_text(json.dumps({"synonym": []}))
        (skills / "month-end.md").rename(skills / "broken.md")
        (skills / "broken.md").write_text("nothing")
        (templates / "finance.toml").write_text("version = 9")
        assert [each.key for each in workspace.managed_problems()] == list(share)
        assert "month-end" not in workspace.skills.skills()
        (skills / "huge.md").write_bytes(b" " * (shares.MOST_BYTES + 1))
        assert "huge.md is larger than 2 MB" in workspace.managed_problems()[0].message


def test_a_share_that_hangs_holds_nothing_up(share, central_policy, countersign, deals, monkeypatch):
    answers, readers = threading.Event(), set()

    def hang(_):
        readers.add(threading.current_thread().name)
        answers.wait()
        raise OSError

    monkeypatch.setattr(shares, "_content", hang)
    monkeypatch.setattr(shares, "PATIENCE_SECONDS", 0.2)
    central_policy(hide_sample=True, **share)
    try:
        assert countersign("ask", "Total amount", "--file", deals, "--accept-form")["figures"]
    finally:
        answers.set()
    assert readers == {"share"}


def test_shared_measures_and_defaults_lie_over_a_persons_own(tmp_path):
    def glossary(aggregate, *labels, **defaults):
        metrics = [Metric(label=each, measure=Measure(field="Amount", aggregate=aggregate)) for each in labels]
        return Glossary(habits=(DatasetDefaults(connection="files", dataset="deals", metrics=metrics, **defaults),))

    (tmp_path / "copy").write_text(glossary("average", "Size", date_field="Closed").model_dump_json())
    own = glossary("median", "size", "Mine", date_field="Opened", main_measure="Amount")
    [habits] = CompanyDictionary(tmp_path / "copy").over(own).habits
    assert [(each.label, each.measure.aggregate) for each in habits.metrics] == [
        ("Size", "average"),
        ("Mine", "median"),
    ]
    assert (habits.date_field, habits.main_measure) == ("Closed", "Amount")
