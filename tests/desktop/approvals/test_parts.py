"""Drafts of several parts, under the policy, on one desk and through a team store."""

import json

import pytest
from psycopg.errors import InsufficientPrivilege

from connectors import ChangeRequest, Filter, InvalidInput
from connectors.systems.smtp import Smtp
from desktop.approvals.activity import LogSearch
from desktop.approvals.changes import part_of
from desktop.approvals.team_choice import account_name
from tests.connectors.systems.mail_servers import aiosmtpd
from tests.desktop.approvals.office import TASK, deal, mail, records

INSIDE = "wang.fang@qinglan.example"


def parts(workspace, *requests, connection="sample"):
    access = workspace.access[connection]
    return [part_of(access.preview(each), access) for each in requests]


def sent(workspace, *requests):
    return workspace.desk.submit(workspace.desk.propose_parts(parts(workspace, *requests), "As agreed").id)


def test_the_policy_judges_the_whole(office):
    which = (Filter(field="opportunity_id", values=("OP-301", "OP-302", "OP-303")),)
    three = ChangeRequest(dataset="opportunities", op="update", filters=which, values={"value": 1000})
    assert sent(office["rep"], deal("OP-304", value=5), TASK, mail(INSIDE)).state == "done"
    assert sent(office["rep"], three, TASK, TASK, TASK).awaited == ("manager",)
    assert sent(office["rep"], TASK, mail("ann@elsewhere.example")).awaited == ("manager",)


def test_a_signer_leaves_out_the_first_part_and_the_rest_runs(office):
    draft = sent(office["rep"], deal("OP-301", value=5), TASK, mail("ann@elsewhere.example"))
    done = office.finished(office["manager"].desk.approve(draft.id, leave_out={0}))
    assert [each.outcome for each in done.receipt.rows] == ["done", "done"]
    assert records(office["rep"], "opportunities", opportunity_id="OP-301")[0]["value"] == 420_000
    undo = office["rep"].desk.undo(done.id)
    assert [row.op for row in undo.rows] == ["delete"]
    assert undo.cautions == ("This cannot be undone, and stays: Mail to ann@elsewhere.example.",)


def test_an_edit_in_a_later_part_voids_the_signatures(office):
    draft = sent(office["rep"], TASK, mail("ann@elsewhere.example"))
    edited = office["manager"].desk.edit(draft.id, {1: {"body": "Other words"}})
    assert (edited.state, edited.signatures, edited.rows[1].after["body"]) == ("draft", (), "Other words")
    with pytest.raises(InvalidInput, match="Every record"):
        office["rep"].desk.edit(draft.id, {}, leave_out={0, 1})


def test_erasing_a_draft_leaves_nothing_of_its_later_parts(office):
    draft = sent(office["rep"], TASK, mail(INSIDE, "A private word"))
    office["executive"].activity.erase(LogSearch(record="Call back"), team=bool(office.address))
    stored = office["rep"].desk.get(draft.id)
    assert stored.erased
    assert "private" not in stored.model_dump_json()


@pytest.mark.parametrize("path", [("change", "rows", 0, "after", "to"), ("change", "account"), ("source",)])
def test_the_team_store_refuses_a_signature_that_alters_a_later_part(team, path):
    draft = sent(team["rep"], TASK, mail("ann@elsewhere.example"))
    signature = draft.signatures[0].but(person="manager", seat="manager", title=draft.signers[0].title)
    honest = draft.moved_to("approved", signatures=(*draft.signatures, signature)).model_dump_json()
    altered = json.loads(honest)
    place = altered["more"][0]
    for key in path[:-1]:
        place = place[key]
    place[path[-1]] = "other@elsewhere.example"
    save, content = "SELECT save_draft(%s, 'signature', %s)", '{"state": "approved"}'
    with pytest.raises(InsufficientPrivilege, match="altered"):
        team.sql("manager").execute(save, [json.dumps(altered), content])
    assert team.sql("manager").execute(save, [honest, content]).fetchone() == (True,)


def test_the_team_store_demands_the_signer_of_a_later_part(team):
    rep = team["rep"]
    draft = rep.desk.propose_parts(parts(rep, TASK, mail("ann@elsewhere.example")), "As agreed")
    done = sent(rep, TASK)
    alone = draft.moved_to("approved", signers=(), signatures=done.signatures, expires_at=done.expires_at, sent=True)
    with pytest.raises(InsufficientPrivilege, match="policy"):
        team.sql("rep").execute(
            "SELECT save_draft(%s, 'signature', %s)", [alone.model_dump_json(), '{"state": "approved"}']
        )


def test_a_real_mail_beside_a_change_in_the_sample_is_signed_by_the_account_too(alone):
    rep = alone["rep"]
    with aiosmtpd() as inbox:
        setup = {"host": "127.0.0.1", "port": str(inbox.port), "from": "me@example.com", "security": "none"}
        rep.connections.save(rep.connections.add("smtp", "post", setup).but(writing=True))
        both = [*parts(rep, TASK), *parts(rep, mail("ann@elsewhere.example"), connection="post")]
        done = rep.desk.submit(rep.desk.propose_parts(both, "Tell Ann").id)
    assert (done.state, len(inbox.envelopes)) == ("accepted", 1)
    assert [each.person for each in done.signatures] == ["rep", account_name()]


def test_a_crash_in_the_middle_of_fifty_mails_sends_none_twice(alone, monkeypatch):
    rep = alone["rep"]
    with aiosmtpd() as inbox:
        setup = {"host": "127.0.0.1", "port": str(inbox.port), "from": "me@example.com", "security": "none"}
        rep.connections.save(rep.connections.add("smtp", "post", setup).but(writing=True))
        mails = parts(rep, *(mail(f"p{n}@elsewhere.example") for n in range(50)), connection="post")
        merged = mails[0].with_rows(each.change.rows[0] for each in mails)
        draft = rep.desk.propose_parts([*parts(rep, TASK), merged], "Tell them")
        send = Smtp.send

        def dying(self, *message):
            send(self, *message)
            if len(inbox.envelopes) == 20:
                raise KeyboardInterrupt

        monkeypatch.setattr(Smtp, "send", dying)
        with pytest.raises(KeyboardInterrupt):
            rep.desk.submit(draft.id)
        with alone.open("rep") as restarted:
            restarted.catch_up()
            outcomes = [each.outcome for each in restarted.desk.run(draft.id).receipt.rows]
    assert outcomes == ["done", *["accepted"] * 19, "unknown", *["not_done"] * 30]
    assert len({each.rcpt_tos[0] for each in inbox.envelopes}) == len(inbox.envelopes) == 20
