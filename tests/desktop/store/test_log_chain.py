"""The log and the policy's place in it, on both stores."""

import sqlite3
from contextlib import closing
from datetime import date, timedelta

import pytest

from connectors import InvalidInput, NotPermitted, Unavailable
from desktop.approvals import activity as activity_module
from desktop.approvals.activity import LogSearch, in_words
from tests.desktop.approvals.office import REFUND, TASK, drafted, records, submitted

TAMPERING = {
    "changed": ["UPDATE log SET person = 'marketer' WHERE seq = 2"],
    "been changed": ["UPDATE log_content SET content = '{}' WHERE seq = 2"],
    "Entry 2 has been removed": ["DELETE FROM log WHERE seq = 2"],
    "newest entries": ["DELETE FROM log WHERE seq = (SELECT max(seq) FROM log)"],
    "no erasure is recorded": ["DELETE FROM log_content WHERE seq = 2"],
    "out of order": [f"UPDATE log SET seq = {new} WHERE seq = {old}" for old, new in ((2, 99), (3, 2), (99, 3))],
}


def test_verify_finds_a_changed_a_removed_and_a_reordered_entry(office):
    submitted(office["rep"], TASK)
    activity, team = office["manager"].activity, bool(office.address)
    if team:
        db = office.sql("owner")
        db.execute("DROP TRIGGER append_only ON log")
    else:
        db = office.enter_context(
            closing(sqlite3.connect(office.folder("rep") / "workspace.sqlite", isolation_level=None))
        )
        db.executescript("DROP TRIGGER log_no_update; DROP TRIGGER log_no_delete")
    for table in ("log", "log_content"):
        db.execute(f"CREATE TEMP TABLE old_{table} AS SELECT * FROM {table}")
    for fault, statements in TAMPERING.items():
        assert activity.verify(team=team).fault is None
        for statement in statements:
            db.execute(statement)
        assert fault in activity.verify(team=team).fault
        for table in ("log", "log_content"):
            db.execute(f"DELETE FROM {table}")
            db.execute(f"INSERT INTO {table} SELECT * FROM old_{table}")


def test_the_log_is_searched_in_plain_words_and_erased_without_breaking(office):
    team = bool(office.address)
    refund, waiting = submitted(office["rep"], REFUND), submitted(office["rep"], REFUND)
    submitted(office["rep"], TASK)
    office["manager"].desk.approve(refund.id)
    office.finished(refund)
    activity = office["manager"].activity

    def found(**search):
        return [in_words(entry) for entry in activity.entries(LogSearch(**search), team=team)]

    assert found(record="a-1024", person="Wang") == ["Signed the change to A-1024 in Refunds"]
    assert found(system="CRM")[0] == "Receipt for the change to A-1024 in Refunds: Done"
    assert found(system="mail") == found(first=date.today() + timedelta(1)) == []
    assert not list(office["marketer"].activity.entries(LogSearch(), team=team))
    with pytest.raises(NotPermitted):
        office["rep"].activity.erase(LogSearch(record="A-1024"), team=team)
    assert activity.erase(LogSearch(record="A-1024"), team=team).entries >= 4
    assert {entry.subject for entry in activity.entries(LogSearch(record="A-1024"), team=team)} == {waiting.id}
    erased = office["rep"].desk.get(refund.id)
    assert (erased.state, "A-1024" in erased.model_dump_json()) == ("done", False)
    assert activity.verify(team=team).fault is None
    assert found(record="Call back")


def test_content_older_than_the_policy_keeps_is_erased(office, monkeypatch):
    draft = submitted(office["rep"], TASK)
    office.set_policy(keep_days=30)
    office["manager"].activity.apply_retention()
    assert not office["rep"].desk.get(draft.id).erased
    later = type("Later", (date,), {"today": lambda: date.today() + timedelta(32)})
    monkeypatch.setattr(activity_module, "date", later)
    office["manager"].activity.apply_retention()
    assert office["rep"].desk.get(draft.id).erased
    assert office["manager"].activity.verify(team=bool(office.address)).fault is None


def test_of_two_edits_of_one_policy_the_second_is_refused(office):
    manager = office["manager"]
    seen, organisation = manager.policy.version, manager.policy.organisation
    office.set_policy(expiry_days=3)
    with pytest.raises(InvalidInput, match="Someone else changed"):
        manager.save_policy(organisation.but(expiry_days=4), seen)
    assert office["rep"].policy.organisation.expiry_days == 3


def test_a_full_disk_loses_nothing_confirmed_and_writes_nothing_unrecorded(alone):
    rep = alone["rep"]
    done, unsigned = submitted(rep, TASK), drafted(rep, TASK)
    with rep.store._database.reading() as db:
        db.execute(f"PRAGMA max_page_count = {db.execute('PRAGMA page_count').fetchone()[0]}")
    with pytest.raises(Unavailable, match="disk is not full"):
        rep.desk.submit(unsigned.id, reason="Because " * 4000)
    with alone.open("rep") as again:
        assert [again.desk.get(draft.id).state for draft in (done, unsigned)] == ["done", "draft"]
        assert len(records(again, "tasks", subject="Call back")) == 1
        assert again.activity.verify().fault is None
