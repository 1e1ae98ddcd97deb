"""The sample's people sign for the sample only."""

import pytest

from connectors import ChangeRequest, InvalidInput, NotPermitted, SigningRule, Term
from desktop.approvals.activity import LogSearch
from desktop.approvals.draft import Signer
from desktop.approvals.team_choice import account_name
from desktop.store.register import DraftRow
from tests.desktop.approvals.office import mail
from tests.shop import write_csv

MAIL = {"host": "127.0.0.1", "port": "9", "from": "me@example.com", "security": "none"}


def own_draft(workspace, tmp_path):
    workspace.add_file(write_csv(tmp_path / "stock.csv", ["Item ID", "Count"], [("a1", 1), ("a2", 2)]))
    change = workspace.access["files"].preview(ChangeRequest(dataset="stock", op="update", values={"Count": 0}))
    return workspace.desk.propose(change, "Clear the stock")


def test_a_change_to_ones_own_file_is_signed_as_the_account_whoever_is_viewed(alone, tmp_path):
    draft = own_draft(alone["rep"], tmp_path)
    done = alone["marketer"].desk.submit(draft.id)
    assert (done.state, [each.person for each in done.signatures]) == ("done", [account_name()])
    assert {each.person for each in alone["rep"].activity.entries(LogSearch())} == {account_name()}
    assert [each.id for each in alone["executive"].desk.drafts()] == [draft.id]


def test_no_made_up_person_countersigns_a_real_mail(alone):
    rep = alone["rep"]
    rep.connections.save(rep.connections.add("smtp", "post", MAIL).but(writing=True))
    draft = rep.desk.propose(rep.access["post"].preview(mail("ann@elsewhere.example")), "Tell Ann")
    assert (draft.requester, draft.signers) == (account_name(), ())
    with pytest.raises(NotPermitted):
        alone["executive"].desk.approve(draft.id)


def test_a_rule_that_nobody_could_sign_for_is_refused(alone):
    with pytest.raises(InvalidInput, match="Rule 1: Without a team"):
        alone.set_policy(rules=(SigningRule(reason=Term(label="it matters"), connection="files"),))


def test_a_draft_that_waited_for_a_made_up_person_comes_back_to_its_owner(alone, tmp_path):
    with alone.open("rep") as old:
        draft = own_draft(old, tmp_path)
        boss = Signer(person="manager", title=Term(label="Sales manager"), reasons=())
        waiting = draft.moved_to("waiting", requester="rep", signers=(boss,))
        old.store.drafts.save(DraftRow(draft.id, 2, "waiting", {"rep", "manager"}, waiting.model_dump_json()))
        old.store.set_setting("drafts_taken_over", None)
    assert alone["manager"].desk.waiting_for_me() == []
    assert alone["manager"].desk.submit(draft.id).signatures[0].person == account_name()
