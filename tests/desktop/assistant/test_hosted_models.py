"""What a hosted model is sent, and what it never is."""

import json
import re

import pytest

from desktop.approvals.activity import LogSearch
from desktop.assistant.model_access.costs import Budget
from desktop.assistant.model_access.masking import Mask
from desktop.models import withheld
from desktop.models.base import Message, ModelInfo, ModelReply, ToolCall
from desktop.workspace import Workspace
from tests.desktop.assistant.statements.conftest import Asker
from tests.scripted_model import ScriptedModel
from tests.shop import TODAY, write_csv

HEADER = ["Staff ID", "Team", "Email", "Phone", "Condition", "Pay"]
CONDITIONS = ["Asthma", "Diabetes", "Migraine", "Eczema", "Anaemia"]
STAFF = [
    (f"S-{n:03}", ["Sales", "Depot"][n % 2], f"p{n}@example.com", f"555-01{n:02}", CONDITIONS[n % 5], 41_111 + n)
    for n in range(10)
]


@pytest.fixture
def staff(tmp_path):
    with Workspace(tmp_path / "workspace", today=TODAY) as workspace:
        yield Asker.on_files(workspace, write_csv(tmp_path / "staff.csv", HEADER, STAFF))


def hosted(**options):
    model = ScriptedModel(**options)
    model.info = ModelInfo(name="scripted", sends_to="models.example.com")
    return model


def sent(model):
    return "\n".join(request.model_dump_json() for request in model.requests)


def reading(staff, sql, request="crunch it"):
    model = hosted().will_call("run_sql", sql=sql).will_say("Here it is.").will_call("decline")
    return staff.to(model, request), sent(model)


def test_an_unrelated_question_sends_only_categories(staff):
    turn, told = reading(staff, "SELECT COUNT(*) FROM staff")
    assert "Depot" in told and not re.search("example.com|555-01|Asthma", told)
    assert "Depot" in turn.sent[0] and "crunch it" in turn.sent[1]


def test_a_value_that_the_request_names_is_sent(staff):
    _, told = reading(staff, "SELECT COUNT(*) FROM staff", "crunch the Asthma lot")
    assert "= 'Asthma'" in told and "Diabetes" not in told


def test_addresses_and_numbers_in_results_are_placeholders_that_code_restores(staff):
    def go_on(request, stop):
        [address] = re.findall(r"\[mail-\w+\]", request.messages[-1].text)[:1]
        sql = json.dumps({"sql": f"SELECT SUM(Pay) FROM staff WHERE Email = '{address}'"})
        return ModelReply(message=Message(role="assistant", calls=(ToolCall(id="c", name="run_sql", arguments=sql),)))

    model = hosted().will_call("run_sql", sql="SELECT Email, Phone FROM staff WHERE staff_id = 'S-003'")
    turn = staff.to(model.will(go_on).will_say("It is {r2.1}."), "crunch S-003")
    assert "41,114" in turn.answer.text and not re.search("p3@|555-01", sent(model))


@pytest.mark.parametrize(
    "private",
    [
        "ann.o'neil+x@mail.example.co.uk",
        "+44 20 7946 0000",
        "(212) 555-0134",
        "13800138000",
        "11010519491231002X",
        "josé@example.com",
        "(415)555-0123",
        "415-555-0123x12",
        "06 12 34 56 78",
    ],
)
def test_what_identifies_a_person_is_masked_in_text_and_in_json(private):
    mask = Mask("salt", ())
    for text in (f"电话{private}。", f"1,{private}", json.dumps({"cell": f"a\n{private}"}, ensure_ascii=False)):
        masked = mask.text(text)
        assert private[-6:] not in masked
        assert mask.reply(ModelReply(message=Message(role="assistant", text=masked))).message.text == text


def test_dates_and_figures_are_not_masked():
    text = "2026-01-05 09:30:00, 2025-01-01..2025-12-31, ¥127,013,807.50, 0.123456789012, A-1024, {r1.12}, [100000000]"
    assert Mask("salt", ()).text(text) == text


@pytest.mark.parametrize("by_policy", [False, True])
def test_a_kept_column_is_neither_described_nor_read(staff, central_policy, by_policy):
    if by_policy:
        central_policy(kept_from_models=["*.pay"])
    else:
        withheld.keep(staff.workspace.store, "Staff.pay", staff.workspace.data_names())
    turn, told = reading(staff, "SELECT * FROM staff")
    assert "Pay" not in told and "41,11" not in told and "4111" not in told
    assert len(turn.answer.tables[0].rows) == len(STAFF)
    turn, told = reading(staff, "SELECT MAX(Pay) FROM staff")
    assert "kept from hosted models" in told and not turn.answer.figures


def test_a_result_with_no_kept_column_is_still_sent(staff):
    withheld.keep(staff.workspace.store, "staff.Pay", staff.workspace.data_names())
    turn, told = reading(staff, "SELECT staff_id, Team FROM staff")
    assert "S-007" in told and not re.search("Pay|41,?11|411,?155|Asthma", told)
    assert "411,155" in turn.answer.in_full


def test_a_kept_figure_is_not_reached_through_a_calculation_or_the_next_turn(staff):
    withheld.keep(staff.workspace.store, "staff.Pay", staff.workspace.data_names())
    model = hosted().will_call("run_sql", sql="SELECT staff_id, Team FROM staff")
    model.will_call("calculate", operation="sum", inputs=["r1.2", "r1.1"]).will_say("{r1.2}").will_call("decline")
    assert staff.to(model, "crunch it").results[1].answer.figures[0].value == 411_165
    staff.ask("and now crunch it differently")
    assert len(model.requests) == 4 and not re.search("411,?1[56]5", sent(model))


def test_an_earlier_answer_about_a_kept_column_stays_out_of_the_history(staff):
    withheld.keep(staff.workspace.store, "staff.Pay", staff.workspace.data_names())
    assert "411,155" in staff.to(model := hosted().will_call("decline"), "total pay").answer.text
    staff.ask("and now crunch it differently")
    assert model.requests and "411,155" not in sent(model)


def test_a_kept_dataset_is_not_sent_to_a_desk_model_elsewhere(staff):
    withheld.keep(staff.workspace.store, "staff", staff.workspace.data_names())
    turn = staff.to(model := hosted(guided=True), "crunch it")
    assert (model.requests, "kept from hosted models" in turn.answer.notes[0]) == ([], True)


def test_a_budget_counts_across_workspaces(staff, tmp_path):
    staff.workspace.assistant.costs.budget = Budget(tokens=200)
    assert reading(staff, "SELECT COUNT(*) FROM staff")[0].usage.model_calls == 2
    with Workspace(tmp_path / "another", today=TODAY) as another:
        turn, told = reading(Asker.on_files(another, tmp_path / "staff.csv"), "SELECT COUNT(*) FROM staff")
    assert (told, "budget" in turn.answer.text) == ("", True)


def test_an_older_workspaces_budget_and_totals_are_carried_over(staff):
    store = staff.workspace.store
    store.set_setting("budget", {"tokens": 50, "cost": None})
    store.usage.add(f"{TODAY:%Y-%m}", "turn", "model", '{"input_tokens": 60}')
    costs = staff.workspace.assistant.costs
    assert (costs.budget, costs.spent(TODAY), costs.spent(TODAY)) == (Budget(tokens=50), (60, 0), (60, 0))


def test_an_apostrophe_is_restored_into_a_statement_doubled():
    mask = Mask("salt", ())
    text = mask.text("o'neil@example.com")
    reply = mask.reply(ModelReply(message=Message(role="assistant", text=f"SELECT 1 WHERE a = '{text}'")))
    assert reply.message.text == "SELECT 1 WHERE a = 'o''neil@example.com'"


def test_a_refusal_lists_no_values_that_the_description_would_not(staff):
    assert "Asthma" not in reading(staff, "SELECT COUNT(*) FROM staff WHERE Condition = 'flu'")[1]
    assert "nearest are" in reading(staff, "SELECT COUNT(*) FROM staff WHERE Team = 'Legal'")[1]


def test_a_kept_document_is_withheld(staff, tmp_path):
    (tmp_path / "pay.md").write_text("# Bonus rules\n\nThe bonus pool is confidential.\n")
    staff.about = {"documents": (staff.workspace.add_document(tmp_path / "pay.md").name,)}
    for name, leaks in ((None, True), ("pay.md", False)):
        if name:
            withheld.keep(staff.workspace.store, name, staff.workspace.data_names())
        staff.to(model := hosted().will_call("search_documents", words="bonus").will_say("See above."), "crunch it")
        assert ("confidential" in sent(model)) == leaks


def test_erasure_takes_a_request_out_of_what_later_turns_sent(staff):
    staff.to(hosted().will_call("decline").will_call("decline"), "crunch Zelda")
    later = staff.ask("and crunch it differently")
    assert "Zelda" in "".join(later.sent)
    staff.workspace.activity.erase(LogSearch(record="crunch Zelda"))
    assert "Zelda" not in staff.workspace.assistant.turn(later.id).model_dump_json()
