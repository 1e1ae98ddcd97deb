import json

import pytest
from pytest import approx

from desktop.assistant.conversation.form import FormEdit
from desktop.assistant.model_access.costs import Budget, Price
from desktop.workspace import Workspace
from tests.shop import TODAY, Chat, field, first, total, write_lines

PROFIT = {"dataset": "lines", "measures": [{"aggregate": "sum", "field": "Profit"}]}
WIN = {
    "op": "update",
    "dataset": "deals",
    "filters": [{"field": "deal_name", "values": ["Town Hall"]}],
    "values": {"status": "Won"},
}


@pytest.fixture
def own(tmp_path):
    with Workspace(tmp_path / "workspace", today=TODAY) as workspace:
        yield Chat.on_files(workspace, write_lines(tmp_path))


def afresh(chat):
    return Chat(chat.workspace, chat.about)


def test_our_region_is_asked_once_then_remembered_seen_and_forgotten(own):
    assistant = own.workspace.assistant
    assert own.ask("sales in our region").status == "needs_input"
    assert first(own.ask("isles")) == approx(total(Region="Isles"))
    turn = afresh(own).ask("profit in our region")
    assert (first(turn), field(turn, "filter:Region").origin) == (approx(total("Profit", Region="Isles")), "remembered")
    assert [(each.word, each.value) for each in assistant.glossary.synonyms] == [("our region", "Isles")]
    assistant.glossary = assistant.glossary.without("our region")
    assert afresh(own).ask("profit in our region").status == "needs_input"


def test_a_corrected_form_teaches_the_word_until_it_is_forgotten(own):
    own.run(own.ask("how much dough did we make", accept=False), {"0/measures": FormEdit(value=["Sum of Profit"])})
    turn = afresh(own).ask("dough in Ayr")
    assert (first(turn), field(turn, "measures").origin) == (approx(total("Profit", City="Ayr")), "remembered")
    [lesson] = own.workspace.assistant.lessons.all()
    own.workspace.assistant.lessons.forget(lesson.id)
    assert afresh(own).ask("dough in Ayr").answer.figures == ()


@pytest.mark.parametrize(("asked", "lessons"), [("sales in Ayr", 0), ("sales in Ayr, the dough", 1)])
def test_changing_an_answer_is_a_correction_only_where_it_assumed_something(own, asked, lessons):
    assistant = own.workspace.assistant
    changed = own.run(assistant.reopen(own.ask(asked).id), {"0/measures": FormEdit(value=["Sum of Profit"])})
    assert first(changed) == approx(total("Profit", City="Ayr"))
    assert len(assistant.lessons.all()) == lessons


def test_an_accepted_request_is_shown_for_a_similar_one_and_can_be_exported(driven, model, tmp_path):
    model.will_call("query", **PROFIT).will_say("{r1.1}").will_say("Hm.")
    driven.run(driven.ask("what stays in our pocket when the dust settles", accept=False))
    afresh(driven).ask("what stays in the pocket once the dust settles")
    assert "done right: what stays in our pocket" in model.told
    assert driven.workspace.assistant.lessons.export(tmp_path / "set.jsonl") == 1
    [call] = json.loads((tmp_path / "set.jsonl").read_text())["messages"][-1]["tool_calls"]
    assert json.loads(call["function"]["arguments"])["measures"] == [{"field": "Profit"}]


def test_what_was_cancelled_never_seen_or_rejected_teaches_nothing(driven, model):
    assistant, desk = driven.workspace.assistant, driven.workspace.desk
    model.will_call("query", **PROFIT)
    assistant.cancel(driven.ask("crunch the pocket money", accept=False).id)
    model.will_call("query", **PROFIT).will_say("{r1.1}")
    afresh(driven).ask("crunch the pocket money", accept=True)
    for decide in (lambda draft: desk.reject(draft, "no"), desk.submit):
        assert assistant.lessons.all() == []
        model.will_call("draft_change", **WIN).will_say("Drafted.")
        decide(driven.run(afresh(driven).ask("clinch Town Hall", accept=False)).drafts[0])
    assert [lesson.request for lesson in assistant.lessons.all()] == ["clinch Town Hall"]


def test_the_ledger_prices_each_request_and_a_spent_budget_stops_a_run(driven, model):
    costs = driven.workspace.assistant.costs
    costs.set_price("scripted", Price(input=10, cached=1, output=100))
    model.will_call("query", **PROFIT).will_say("{r1.1}")
    usage = driven.ask("crunch profit").usage
    assert (usage.input_tokens, usage.output_tokens, usage.cost) == (200, 40, approx(0.006))
    assert set(usage.parts) == {"instructions", "tools", "history", "results"}
    assert sum(usage.parts.values()) == approx(200, abs=4)
    assert costs.months() == {"2026-05": usage}
    costs.budget = Budget(cost=0.005)
    stopped = driven.ask("crunch profit again")
    assert (stopped.status, "budget" in stopped.answer.text, len(model.requests)) == ("failed", True, 2)
    assert driven.ask("total profit").status == "answered"


def test_the_fiscal_year_is_the_companys(own):
    own.workspace.assistant.glossary = own.workspace.assistant.glossary.but(fiscal_start=7)
    assert field(own.ask("sales last fiscal year"), "period").value == "2024-07-01/2025-06-30"
