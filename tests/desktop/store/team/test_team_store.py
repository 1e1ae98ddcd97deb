"""What the database refuses, tried with a plain SQL client, and how desks fare when it is down."""

import io
import json
import subprocess
import sys
import time

import psycopg
import pytest

from connectors import InvalidInput, NotPermitted, Unavailable
from connectors.network.libpq import secured
from desktop.approvals import wording
from desktop.approvals.team import Membership
from desktop.cli import main
from desktop.store.team.server import options_of
from tests.desktop.approvals.office import PROPOSALS, REFUND, TASK, deal, drafted, mail, records, server, submitted
from tests.desktop.store.team.postgres import password_of

Refused = psycopg.errors.InsufficientPrivilege


def save(client, draft, kind="signature", **changes):
    body = draft.but(revision=draft.revision + 1, **changes)
    content = json.dumps({"state": body.state})
    return client.execute("SELECT save_draft(%s, %s, %s)", [body.model_dump_json(), kind, content]).fetchone()[0]


def more(draft):
    [row] = draft.change.rows
    return draft.change.but(rows=(row.but(after=row.after | {"amount": 1000}),))


def until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_a_reps_login_cannot_sign_as_the_manager_nor_leave_the_manager_off(team):
    draft, rep = submitted(team["rep"], REFUND), team.sql("rep")
    own = draft.signatures[0]
    managers = own.but(person="manager", seat="manager", title=draft.signers[0].title)
    attempts = [
        {"state": "approved", "signatures": (own, managers)},
        {"state": "approved", "signatures": (own, own.but(seat="manager"))},
        {"state": "approved"},
        {"state": "approved", "signers": ()},
        {"state": "running"},
        {"id": "new", "state": "approved", "signers": ()},
        {"id": "new", "state": "approved", "signatures": (own, managers)},
        {"id": "new", "requester": "marketer"},
        {"id": "new", "state": "done"},
    ]
    for attempt in attempts:
        with pytest.raises(Refused):
            save(rep, draft, **attempt)
    with pytest.raises(Refused):
        rep.execute("SET ROLE manager")
    assert save(team.sql("manager"), draft, state="approved", signatures=(own, managers))


def test_nobody_alters_a_signed_draft(team):
    draft, rep = submitted(team["rep"], REFUND), team.sql("rep")
    managers = draft.signatures[0].but(person="manager", seat="manager", title=draft.signers[0].title)
    with pytest.raises(Refused):
        save(team.sql("manager"), draft, state="approved", signatures=(*draft.signatures, managers), change=more(draft))
    signed = team["manager"].desk.approve(draft.id)
    for kind, state in (("signature", "approved"), ("intent", "running"), ("edit", "draft")):
        with pytest.raises(Refused):
            save(rep, signed, kind, state=state, change=more(draft))
    assert rep.execute("SELECT body FROM drafts").fetchall() == [(signed.model_dump_json(),)]


def test_a_reps_login_reads_no_other_drafts_and_writes_no_table(team):
    own, other = submitted(team["rep"], REFUND), submitted(team["marketer"], mail("x@other.example"))
    rep = team.sql("rep")
    for sql in ("SELECT id FROM drafts", "SELECT DISTINCT subject FROM log", "SELECT DISTINCT draft FROM draft_people"):
        assert rep.execute(sql).fetchall() == [(own.id,)]
    assert "other.example" not in str(rep.execute("SELECT * FROM log_content").fetchall())
    assert not save(rep, other.but(revision=0), "decision", state="withdrawn")
    with pytest.raises(Refused):
        save(rep, other, "decision", state="withdrawn")
    for sql in (
        "UPDATE log SET person = 'manager'",
        "DELETE FROM log",
        "TRUNCATE log",
        "DELETE FROM log_content",
        "UPDATE log_head SET seq = 0",
        "UPDATE drafts SET state = 'approved'",
        "UPDATE people SET admin = true",
        "INSERT INTO draft_people VALUES ('x', 'rep', true, 0)",
        "SELECT record('signature', 'x', '{}')",
        "SELECT save_policy(2, '{}', '{}')",
        "SELECT put_policy(2, '{}', '{}')",
        "SELECT erase('{policy}', '9')",
    ):
        with pytest.raises(Refused):
            rep.execute(sql)
    stranger = team.sql("stranger")
    assert [stranger.execute(f"SELECT * FROM {t}").fetchall() for t in ("policy", "drafts", "log")] == [[], [], []]


def test_the_manager_judges_from_the_draft_alone_and_it_runs_when_the_reps_app_opens(team):
    draft = submitted(team["rep"], PROPOSALS)
    manager = team["manager"]
    shown = manager.desk.get(draft.id)
    assert not manager.desk.holds_data(shown)
    assert sum(values["value"] for values in shown.context.values()) > 824_000
    assert shown.described.field("value").unit == "¥"
    assert "runs when the requester's app is next open" in wording.status(manager.desk.approve(draft.id))
    manager.watch()
    with team.open("rep") as app:
        app.watch()
        until(lambda: manager.desk.get(draft.id).state == "done")
    assert records(manager, "opportunities", stage="Proposal", region="East China")


def test_two_desks_do_not_write_one_record_at_once(team):
    key = records(team["rep"], "opportunities", region="East China")[0]["opportunity_id"]
    team.set_policy(rules=(team["rep"].policy.organisation.rules[-1].but(more_records_than=0),))
    first, second = (submitted(team[person], deal(key, value=1)) for person in ("rep", "marketer"))
    first, _ = (team["manager"].desk.approve(draft.id) for draft in (first, second))
    save(team.sql("rep"), first, "intent", state="running")
    with pytest.raises(Unavailable, match="Another desk"):
        team["marketer"].desk.run(second.id)
    assert team["rep"].desk.get(first.id).state == "not_done"
    assert team.finished(second).state == "done"


def test_with_the_store_down_reading_works_drafts_are_kept_and_nothing_is_signed(team, monkeypatch):
    rep, waiting, approved = team["rep"], submitted(team["rep"], REFUND), submitted(team["rep"], PROPOSALS)
    manager = team["manager"]
    manager.desk.approve(approved.id)
    apply = rep.sample.apply
    monkeypatch.setattr(rep.sample, "apply", lambda *given: (server().stop(), apply(*given))[1])
    monkeypatch.setattr(rep.sample, "outcome_of", lambda _: None)
    try:
        with pytest.raises(Unavailable, match="will not be sent again"):
            rep.desk.run(approved.id)
        draft = drafted(rep, TASK)
        for act in (lambda: rep.desk.submit(draft.id), lambda: manager.desk.approve(waiting.id)):
            with pytest.raises(Unavailable, match="nothing can be signed"):
                act()
        assert "has not been sent" in wording.status(rep.desk.get(draft.id))
        assert (rep.desk.get(draft.id).signatures, records(rep, "tasks", subject="Call back")) == ((), ())
        assert len(manager.desk.waiting_for_me()) == 1
    finally:
        server().start()
    monkeypatch.undo()
    assert [team["rep"].desk.get(approved.id).state, rep.desk.submit(draft.id).state] == ["done", "done"]


def test_from_an_empty_database_to_a_signed_refund_by_command_line(team, tmp_path, capsys, monkeypatch):
    address = server().database()

    def run(person, *words, password=None):
        monkeypatch.setattr(sys, "stdin", io.StringIO(f"{password or password_of(person)}\n"))
        status = main(["--workspace", str(team.folder(person)), "--today", "2026-11-16", *map(str, words), "--json"])
        return status, json.loads(capsys.readouterr().out)

    assert "holds no team store" in run("manager", "team", "join", address, "--login", "manager")[1]["text"]
    init = ("team", "init", address, "--login", "owner", "--admin", "manager")
    assert [run("owner", *init)[0], run("owner", *init)[0]] == [0, 1]
    assert "did not accept" in run("manager", "team", "join", address, "--login", "manager", password="no")[1]["text"]
    assert "not one of the team" in run("rep", "team", "join", address, "--login", "rep")[1]["text"]
    run("manager", "team", "join", address, "--login", "manager")
    (tmp_path / "people.csv").write_text(
        "Login,Name,Title,Boss,Roles\nrep,李伟,Sales rep,manager,Sales;East\n", "utf-8"
    )
    assert run("manager", "policy", "import-people", tmp_path / "people.csv")[1]["people"] == 2
    policy = run("manager", "policy", "show")[1] | {
        "rules": [{"reason": {"label": "it is money"}, "dataset": "refunds"}]
    }
    (tmp_path / "policy.json").write_text(json.dumps(policy))
    assert run("manager", "policy", "set", tmp_path / "policy.json")[0] == 0
    run("rep", "team", "join", address, "--login", "rep")
    assert (
        run("rep", "policy", "set", tmp_path / "policy.json")[0]
        == run("rep", "--as", "manager", "drafts", "list")[0]
        == 1
    )
    with team.open("rep") as rep:
        key = drafted(rep, REFUND).id
    steps = [("rep", "submit"), ("manager", "approve"), ("rep", "run"), ("manager", "show")]
    assert [run(who, "drafts", act, key)[1]["state"] for who, act in steps] == ["waiting", "approved", "done", "done"]
    assert run("manager", "audit", "verify")[1]["log"] == "team"
    kept = b"".join(path.read_bytes() for path in team.folder("rep").glob("workspace.sqlite*"))
    assert password_of("rep").encode() not in kept


def test_desks_may_know_the_server_by_different_addresses(team):
    draft, manager = submitted(team["rep"], REFUND), team["manager"]
    manager.join(
        Membership(address=team.address.replace("127.0.0.1", "localhost"), login="manager"), password_of("manager")
    )
    assert manager.desk.approve(manager.desk.waiting_for_me()[0].id).id == draft.id


def test_a_desk_that_polls_holds_no_connection(team):
    manager = team["manager"]
    manager.join(manager.team.but(poll_seconds=1), password_of("manager"))
    manager.watch()
    submitted(team["rep"], REFUND)
    until(manager.desk.waiting_for_me)
    held = "SELECT count(*) FROM pg_stat_activity WHERE usename = 'manager' AND datname = current_database()"
    client = team.sql("rep")
    until(lambda: client.execute(held).fetchone() == (0,))


def test_identity_is_the_login(team):
    assert team["rep"].people == ()
    with pytest.raises(InvalidInput, match="cannot act as anyone else"):
        team["rep"].view_as("manager")
    with pytest.raises(NotPermitted):
        team["rep"].join(Membership(address=team.address, login="stranger"), password_of("stranger"))
    assert team["rep"].person.id == "rep"


def test_an_address_beyond_this_computer_demands_a_checked_certificate():
    assert secured(options_of("db.example.com/countersign"))["sslmode"] == "verify-full"
    for wrong in ("", "db.example.com", "a:secret@db.example.com/x", "db:port/x", "db/x?password=secret"):
        with pytest.raises(InvalidInput):
            options_of(wrong)


def test_psycopg_is_not_loaded_without_a_team():
    code = "import sys; from desktop.cli import main; main(['drafts', 'list']); sys.exit('psycopg' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).returncode == 0
