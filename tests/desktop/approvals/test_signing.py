"""Who signs what, on both stores."""

import json
import time
from datetime import UTC, datetime, timedelta

import pytest

from connectors import CountersignError, InvalidInput, NotPermitted, SigningRule, Term
from desktop.approvals import wording
from desktop.approvals.people import without
from desktop.cli import main
from tests.desktop.approvals.office import PROPOSALS, REFUND, TASK, TODAY, deal, drafted, mail, records, submitted


def rule(**conditions):
    return SigningRule(reason=Term(label="the test says so"), **conditions)


def test_a_refund_waits_for_the_manager_and_nobody_else(office):
    draft = submitted(office["rep"], REFUND)
    assert (draft.state, draft.awaited) == ("waiting", ("manager",))
    assert wording.who_signs(draft.signers) == "Wang Fang (Sales manager) signs too, because it is a refund."
    for person in ("rep", "marketer", "executive"):
        with pytest.raises(CountersignError):
            office[person].desk.approve(draft.id)
    assert not records(office["rep"], "refunds", order="A-1024")
    assert [each.id for each in office["manager"].desk.waiting_for_me()] == [draft.id]
    office["manager"].desk.approve(draft.id)
    assert office.finished(draft).state == office["manager"].desk.get(draft.id).state == "done"
    assert [refund["amount"] for refund in records(office["rep"], "refunds", order="A-1024")] == [100]
    with pytest.raises(InvalidInput, match="already been run"):
        office["manager"].desk.approve(draft.id)


def test_the_signature_binds_to_the_rows_that_remain_and_undo_meets_the_same_policy(office):
    draft = submitted(office["rep"], PROPOSALS)
    signed = office["manager"].desk.approve(draft.id, leave_out={1})
    assert len(signed.signatures[-1].rows) == len(draft.change.rows) - 1
    assert office.finished(draft).state == "done"
    left = records(office["rep"], "opportunities", stage="Proposal", region="East China")
    assert [each["opportunity_id"] for each in left] == [draft.change.rows[1].record]
    undo = office["rep"].desk.submit(office["rep"].desk.undo(draft.id).id)
    office["manager"].desk.approve(undo.id)
    assert office.finished(undo).state == "done"
    assert len(records(office["rep"], "opportunities", stage="Proposal", region="East China")) == len(draft.change.rows)


def test_a_managers_edit_needs_the_requesters_signature_again(office):
    draft = submitted(office["rep"], REFUND)
    edited = office["manager"].desk.edit(draft.id, {0: {"amount": 60}})
    assert (edited.state, edited.signatures) == ("draft", ())
    with pytest.raises(InvalidInput, match="not been signed"):
        office["manager"].desk.approve(draft.id)
    office["rep"].desk.submit(draft.id)
    with pytest.raises(InvalidInput, match="changed while"):
        office["manager"].desk.approve(draft.id, seen=draft.revision)
    office["manager"].desk.approve(draft.id)
    office.finished(draft)
    assert [refund["amount"] for refund in records(office["rep"], "refunds", order="A-1024")] == [60]


def test_a_closed_draft_refuses_a_signature_and_says_why(office):
    rep, manager = office["rep"], office["manager"]
    withdrawn, rejected, returned = (submitted(rep, REFUND) for _ in range(3))
    rep.desk.withdraw(withdrawn.id)
    office["manager"].desk.reject(rejected.id, "Too late")
    manager.desk.send_back(returned.id, "Which lot?")
    assert "Which lot?" in wording.status(office["rep"].desk.get(returned.id))
    office.set_policy(expiry_days=0.2 / 86_400)
    expired = submitted(office["rep"], REFUND)
    time.sleep(0.25)
    assert office["manager"].desk.waiting_for_me() == []
    for draft, why in ((withdrawn, "withdrawn"), (rejected, "rejected"), (expired, "expired")):
        with pytest.raises(InvalidInput, match=why):
            manager.desk.approve(draft.id, seen=draft.revision)
    assert [draft.state for draft in rep.desk.carry_out()] == ["expired"]
    assert rep.desk.again(expired.id).change == expired.change


def test_of_two_drafts_on_one_record_the_second_is_stale(office):
    rep = office["rep"]
    key = records(rep, "opportunities", region="East China")[0]["opportunity_id"]
    first, second = (drafted(rep, deal(key, value=value)) for value in (1, 2))
    assert [rep.desk.submit(draft.id).state for draft in (first, second)] == ["done", "stale"]
    with pytest.raises(InvalidInput, match="no longer applies"):
        rep.desk.submit(second.id)


def test_a_record_changed_after_signing_is_held_back_row_by_row(office):
    draft = submitted(office["rep"], PROPOSALS)
    submitted(office["rep"], deal(draft.change.rows[2].record, stage="Won"))
    office["manager"].desk.approve(draft.id)
    done = office.finished(draft)
    assert done.state == "partly_done"
    assert [at for at, row in enumerate(done.receipt.rows) if row.outcome != "done"] == [2]


def test_each_condition_of_a_rule_is_weighed(office):
    """The team store refuses a list of signers that is not its own, so this also holds the two to each other."""
    record = records(office["rep"], "opportunities", region="East China")[0]
    discount, value = deal(record["opportunity_id"], discount=0.29), record["value"]
    inside = office["rep"].person.email
    cases = [
        ({"connection": "sample"}, {"connection": "crm"}, TASK),
        ({"dataset": "tasks"}, {"dataset": "refunds"}, TASK),
        ({"operations": ("create",)}, {"operations": ("delete", "update")}, TASK),
        ({"fields": ("discount",)}, {"fields": ("stage",)}, discount),
        ({"more_records_than": 0}, {"more_records_than": 1}, TASK),
        ({"amount_field": "amount", "amount_above": 99.99}, {"amount_field": "amount", "amount_above": 100}, REFUND),
        (
            {"amount_field": "value", "amount_above": value - 1},
            {"amount_field": "value", "amount_above": value},
            discount,
        ),
        (
            {"outside_domains": (inside.split("@")[1],)},
            {"outside_domains": (inside.split("@")[1], "Other.example")},
            mail(f"{inside}; x@OTHER.example"),
        ),
    ]
    for met, missed, request in cases:
        if "connection" in missed and not office.address:
            continue  # Alone, a rule for any system but the sample is refused.
        office.set_policy(rules=(rule(**met), rule(**missed, signers=("executive",))))
        assert submitted(office["rep"], request).awaited == ("manager",), met


def test_several_signers_each_sign_and_nobody_countersigns_their_own(office):
    office.set_policy(rules=(rule(signers=("boss", "boss of boss", "rep", "marketer")),))
    draft = submitted(office["rep"], TASK)
    assert draft.awaited == ("manager", "executive", "marketer")
    assert office["marketer"].desk.approve(draft.id).state == "waiting"
    with pytest.raises(NotPermitted):
        office["marketer"].desk.approve(draft.id)
    assert office["executive"].desk.approve(draft.id).state == "waiting"
    office["manager"].desk.approve(draft.id)
    assert office.finished(draft).state == "done"


def test_a_deputy_signs_during_the_absence_only_and_never_their_own(office):
    draft, own = submitted(office["rep"], REFUND), submitted(office["marketer"], mail("x@other.example"))
    today = datetime.now(UTC).date()
    office.set_person("manager", deputy="marketer", away_from=today + timedelta(2), away_until=today + timedelta(3))
    assert office["marketer"].desk.waiting_for_me() == []
    office.set_person("manager", away_from=today - timedelta(1))
    assert [each.id for each in office["marketer"].desk.waiting_for_me()] == [draft.id]
    with pytest.raises(NotPermitted, match="their own"):
        office["marketer"].desk.approve(own.id)
    signature = office["marketer"].desk.approve(draft.id).signatures[-1]
    assert (signature.person, signature.seat, office.finished(draft).state) == ("marketer", "manager", "done")


def test_what_waits_for_a_leaver_passes_to_their_boss(office):
    draft, manager = submitted(office["rep"], REFUND), office["manager"]
    office.set_policy(people=without(office["executive"].policy.organisation, "manager").people)
    with pytest.raises(NotPermitted):
        manager.catch_up()
        manager.desk.approve(draft.id)
    assert manager.access["sample"].describe() == ()
    assert submitted(office["rep"], REFUND).awaited == ("executive",)
    office["executive"].desk.approve(draft.id)
    assert office.finished(draft).state == "done"


def test_the_signer_is_given_what_was_read_and_what_the_records_were_chosen_by(office, capsys):
    def asked(request):
        who = ("--workspace", str(office["rep"].folder), "--today", str(TODAY), "--as", "rep", "--json")
        main([*who, "ask", request, "--accept-form"])
        key = json.loads(capsys.readouterr().out)["drafts"][0]["id"]
        office["rep"].desk.submit(key, reason="They asked")
        return office["manager"].desk.get(key)

    refund = asked("Refund order A-1024")
    assert refund.reason == "They asked"
    assert any("Delivered" in each.finding for each in refund.evidence)
    quiet = asked("Mark my proposals with last contact more than 6 weeks ago as lost")
    assert all(values["last_contact"] < str(TODAY - timedelta(weeks=6)) for values in quiet.context.values())


def test_own_files_need_one_signature(office, tmp_path):
    (tmp_path / "deals.csv").write_text("Deal,Stage\n" + "".join(f"D{n},Open\n" for n in range(9)))
    rep = office["rep"]
    rep.add_file(tmp_path / "deals.csv")
    change = rep.access["files"].preview(PROPOSALS.but(dataset="deals", filters=(), values={"Stage": "Won"}))
    assert rep.desk.submit(rep.desk.propose(change, "All won").id).state == "done"
