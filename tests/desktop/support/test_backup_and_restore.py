import json
import sqlite3
import threading
import zipfile
from contextlib import closing, suppress

import pytest
from filelock import FileLock

from connectors import CountersignError, Query, Unavailable
from desktop.cli import main
from desktop.support import backup
from desktop.support.backup import back_up
from desktop.support.restore import restore
from desktop.workspace import Workspace
from tests.desktop.approvals.office import REFUND, TASK, TODAY, drafted, mail, records, submitted


@pytest.fixture
def saved(countersign, deals, tmp_path):
    countersign("files", "add", deals)
    countersign("backup", "--to", path := tmp_path / "周五 的 备份.zip")
    return path


def rewritten(path, change):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    change(members)
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)


def test_a_restored_workspace_answers_as_before(saved, countersign, tmp_path, capsys):
    head, other = countersign("audit", "verify")["head"], str(tmp_path / "新 的" / "工作区 2")
    assert main(["--workspace", other, "restore", str(saved), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["head"] == head
    assert main(["--workspace", other, "ask", "total amount", "--source", "files", "--accept-form", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["figures"][0]["value"] == 350


def test_nothing_is_overwritten(saved, countersign, folder, hashed, tmp_path):
    before = hashed(folder), saved.read_bytes()
    assert "has not been touched" in countersign("restore", saved, status=1)["text"]
    assert "has not been touched" in countersign("backup", "--to", saved, status=1)["text"]
    assert "inside its workspace" in countersign("backup", "--to", folder / "copy.zip", status=1)["text"]
    assert "could not be written" in countersign("backup", "--to", tmp_path / "no" / "copy.zip", status=1)["text"]
    assert (hashed(folder), saved.read_bytes()) == before


def test_no_backup_of_a_missing_or_damaged_workspace(countersign, folder, tmp_path):
    to = tmp_path / "copy.zip"
    assert "no workspace" in countersign("backup", "--to", to, status=1)["text"]
    Workspace(folder).close()
    (folder / "files" / "tables.sqlite").write_text("damaged" * 100)
    assert "tables.sqlite is damaged" in countersign("backup", "--to", to, status=1)["text"]
    assert not to.exists()


STORE = "workspace/workspace.sqlite"
FAULTS = {
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:-200]),
    "one byte": lambda path: path.write_bytes(path.read_bytes().replace(b"PAR1", b"PAR2", 1)),
    "no zip": lambda path: path.write_text("Deal,Amount"),
    "gone": lambda path: path.unlink(),
    "no manifest": lambda path: rewritten(path, lambda members: members.pop(backup.MANIFEST)),
    "a file less": lambda path: rewritten(path, lambda members: members.pop("workspace/files/tables.sqlite")),
    "bad database": lambda path: rewritten(path, lambda members: members.update({STORE: members[STORE][:9000]})),
    "newer backup": lambda path: rewritten(path, lambda members: members.update({backup.MANIFEST: '{"format": 2}'})),
    # The header holds the user version at byte 60.
    "newer store": lambda path: rewritten(path, lambda m: m.update({STORE: m[STORE][:63] + b"c" + m[STORE][64:]})),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_bad_backup_leaves_nothing_behind(fault, saved, tmp_path):
    FAULTS[fault](saved)
    with pytest.raises(CountersignError, match="newer version" if "newer" in fault else "nothing was restored"):
        restore(saved, tmp_path / "elsewhere" / "restored")
    assert list(tmp_path.glob("elsewhere/*")) == []


def test_a_broken_chain_is_told_and_does_not_cost_the_data(saved, folder, tmp_path):
    with closing(sqlite3.connect(folder / "workspace.sqlite")) as db, db:
        db.execute("UPDATE log_content SET content = '1'")
    back_up(folder, tmp_path / "later.zip")
    assert "has been changed" in restore(tmp_path / "later.zip", tmp_path / "restored").chain.fault


def test_secrets_and_the_copies_of_migrations_are_left_out(countersign, depot, pipe, folder, tmp_path):
    pipe(depot.token)
    countersign("connections", "add", "depot", "stock", "--set", f"url={depot.url}")
    countersign("connections", "test", "stock")
    (folder / "workspace.sqlite.format-1.bak").write_text("erased since")
    countersign("backup", "--to", tmp_path / "copy.zip")
    with zipfile.ZipFile(tmp_path / "copy.zip") as archive:
        everything = b"".join(map(archive.read, archive.namelist()))
    assert depot.url.encode() in everything
    assert depot.token.encode() not in everything
    assert b"erased since" not in everything


def test_a_backup_taken_during_signing_agrees_with_itself(alone, tmp_path):
    rep, enough = alone["rep"], threading.Event()
    submitted(rep, TASK)

    def sign():
        while not enough.wait(0.03):
            submitted(rep, TASK)

    signing = threading.Thread(target=sign)
    signing.start()
    try:
        for number in range(3):
            back_up(rep.folder, tmp_path / f"{number}.zip")
    finally:
        enough.set()
        signing.join()
    for number in range(3):
        assert restore(tmp_path / f"{number}.zip", tmp_path / str(number)).chain.fault is None
        with Workspace(tmp_path / str(number), today=TODAY, person="rep") as restored:
            states = [draft.state for draft in restored.desk.drafts()]
            assert set(states) <= {"done", "withdrawn"}
            assert len(records(restored, "tasks", subject="Call back")) == states.count("done")


def test_a_backup_waits_for_a_write_that_is_under_way(saved, folder, tmp_path, monkeypatch):
    monkeypatch.setattr(backup, "_PATIENCE_SECONDS", 0.05)
    with FileLock(folder / "executor.lock"), pytest.raises(Unavailable, match="too busy"):
        back_up(folder, tmp_path / "later.zip")


def test_a_file_that_is_removed_meanwhile_starts_the_backup_again(saved, folder, tmp_path, monkeypatch):
    chain_of = backup.integrity.chain_of

    def once_the_databases_are_copied(*given):
        monkeypatch.setattr(backup.integrity, "chain_of", chain_of)
        with Workspace(folder) as workspace:
            workspace.files.remove("deals")
            workspace.files.shelf.discard_replaced()
        for path in folder.glob("files/*.parquet"):
            path.unlink()
        return chain_of(*given)

    monkeypatch.setattr(backup.integrity, "chain_of", once_the_databases_are_copied)
    back_up(folder, tmp_path / "later.zip")
    restore(tmp_path / "later.zip", tmp_path / "restored")
    with Workspace(tmp_path / "restored") as restored:
        assert restored.files.describe() == ()


def test_a_draft_that_was_open_is_never_sent_from_the_restored_workspace(office, tmp_path):
    rep = office["rep"]
    unsigned, waiting = drafted(rep, mail("wang.fang@example.com")), submitted(rep, REFUND)
    back_up(rep.folder, tmp_path / "copy.zip")
    office["manager"].desk.approve(waiting.id)  # In a team, it now stands approved, for its desk to run.

    assert restore(tmp_path / "copy.zip", tmp_path / "restored").held_back == 2
    with Workspace(tmp_path / "restored", today=TODAY, person="rep") as restored:

        def written():
            return [restored.sample.query(Query(dataset=name)).records for name in ("outbox", "refunds")]

        before = written()
        restored.catch_up()
        assert restored.desk.carry_out() == []
        for draft in (unsigned, waiting):
            for step in (restored.desk.submit, restored.desk.run, restored.desk.again):
                with pytest.raises(CountersignError):
                    step(draft.id)
        if not office.address:
            restored.view_as("manager")
            with suppress(CountersignError):
                restored.desk.approve(waiting.id)
            restored.view_as("rep")
        assert written() == before
        assert "may have been sent since" in restored.desk.get(unsigned.id).note
        assert submitted(restored, TASK).state == "done"


def test_what_was_done_before_the_backup_can_still_be_undone(alone, tmp_path):
    done = submitted(alone["rep"], TASK)
    back_up(alone["rep"].folder, tmp_path / "copy.zip")
    restore(tmp_path / "copy.zip", tmp_path / "restored")
    with Workspace(tmp_path / "restored", today=TODAY, person="rep") as restored:
        assert restored.desk.submit(restored.desk.undo(done.id).id).state == "done"
