"""At most once: lost replies, crashes, races, and any order of steps."""

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from benchmarks.at_most_once import kills, races
from connectors import CountersignError, OutcomeUnknown
from desktop.approvals.draft import NEXT
from tests.desktop.approvals.office import PROPOSALS, TASK, deal, drafted, records
from tests.support import needs


class Died(BaseException):
    pass


def failing_after_the_write(workspace, monkeypatch, failure):
    apply, sent = workspace.sample.apply, []

    def applied(change, token):
        sent.append(apply(change, token))
        raise failure

    monkeypatch.setattr(workspace.sample, "apply", applied)
    return sent


def test_a_crash_after_the_write_is_looked_up_and_never_sent_again(office, monkeypatch):
    rep = office["rep"]
    sent, draft = failing_after_the_write(rep, monkeypatch, Died()), drafted(rep, TASK)
    with pytest.raises(Died):
        rep.desk.submit(draft.id)
    assert rep.desk.get(draft.id).state == "running"
    assert office.finished(draft).state == "done"
    assert len(sent) == len(records(rep, "tasks", subject="Call back")) == 1


@pytest.mark.parametrize(("happened", "state"), [(True, "accepted"), (False, "not_done")])
def test_where_the_system_cannot_tell_the_person_decides(office, monkeypatch, happened, state):
    rep = office["rep"]
    sent = failing_after_the_write(rep, monkeypatch, OutcomeUnknown("No reply."))
    monkeypatch.setattr(rep.sample, "outcome_of", lambda _: None)
    draft = rep.desk.submit(drafted(rep, TASK).id)
    assert [draft.state, office.finished(draft).state, rep.desk.run(draft.id).state] == ["unknown"] * 3
    assert (rep.desk.settle(draft.id, happened=happened).state, len(sent)) == (state, 1)


def test_an_update_whose_reply_was_lost_is_read_back(alone, monkeypatch):
    rep = alone["rep"]
    failing_after_the_write(rep, monkeypatch, OutcomeUnknown("No reply."))
    monkeypatch.setattr(rep.sample, "outcome_of", lambda _: None)
    key = records(rep, "opportunities", region="East China")[0]["opportunity_id"]
    assert rep.desk.submit(drafted(rep, deal(key, value=1)).id).state == "done"


@pytest.mark.parametrize("trial", [kills, races])
def test_a_seeded_sample_of_kills_and_races(office, trial):
    import multiprocessing

    needs("fork" in multiprocessing.get_all_start_methods(), "killing a process at a chosen line needs fork")
    assert sum(trial(office.folder("rep"), office.address, runs=4, seed=4).values()) == 4


def test_any_order_of_steps_writes_only_what_was_signed_and_only_once(office, monkeypatch):
    desks = {person: office[person] for person in ("rep", "manager", "marketer")}
    written = []
    for workspace in desks.values():
        monkeypatch.setattr(workspace.sample, "apply", lambda change, token: written.append((token, change)) or 1 / 0)
    change = desks["rep"].access["sample"].preview(PROPOSALS)
    acts = {
        "submit": lambda desk, key: desk.submit(key),
        "approve": lambda desk, key: desk.approve(key),
        "approve some": lambda desk, key: desk.approve(key, leave_out={0}),
        "edit": lambda desk, key: desk.edit(key, {0: {"stage": "Won"}}),
        "send back": lambda desk, key: desk.send_back(key, "Why?"),
        "reject": lambda desk, key: desk.reject(key, "No"),
        "withdraw": lambda desk, key: desk.withdraw(key),
        "run": lambda desk, key: desk.run(key),
    }
    likely = [("rep", "submit"), ("manager", "approve"), ("manager", "approve some"), ("rep", "run")]

    class Steps(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            self.draft = desks["rep"].desk.propose(change, "Close them")

        @rule(step=st.sampled_from(likely) | st.tuples(st.sampled_from(list(desks)), st.sampled_from(list(acts))))
        def take(self, step):
            person, act = step
            try:
                after = acts[act](office[person].desk, self.draft.id)
            except CountersignError:
                assert office["rep"].desk.get(self.draft.id) == self.draft
                return
            assert person != "marketer"
            assert self.draft.state in NEXT
            self.draft = after

        @invariant()
        def only_signed_rows_were_sent_and_once(self):
            sent = [change for token, change in written if token == self.draft.id]
            assert sent == ([self.draft.change] if self.draft.receipt else [])
            if sent or self.draft.state == "approved":
                needed = ["rep", "manager"] if len(self.draft.change.rows) > 5 else ["rep"]
                assert [each.person for each in self.draft.signatures][: len(needed)] == needed
                assert all(set(self.draft.change.row_hashes()) <= set(each.rows) for each in self.draft.signatures)
            assert self.draft.state != "draft" or not self.draft.signatures

    quick = settings(max_examples=6, stateful_step_count=10, derandomize=True, deadline=None, database=None)
    run_state_machine_as_test(Steps, settings=settings(quick, suppress_health_check=list(HealthCheck)))
    assert written
