"""The real loop, gate and store, with a scripted model."""

import json
import threading

import pytest
from pytest import approx

from connectors import NotPermitted, Query, StopSignal, Unavailable
from desktop.assistant.conversation.events import Paused
from desktop.assistant.conversation.form import FormEdit
from desktop.assistant.gate.gate import Limits
from desktop.assistant.tool_model.prompt import INSTRUCTIONS
from desktop.models.base import Abilities, Message, ModelReply
from desktop.models.sizes import sizes
from desktop.workspace import Workspace
from tests.shop import DEALS, GOODS, TODAY, ZONES, Chat, field, first, marks, total, write_deals

# The fast path cannot take these.
ASK = "crunch sales in Oban"
SALES = [{"aggregate": "sum", "field": "Sales"}]
OBAN = {"dataset": "lines", "measures": SALES, "filters": [{"field": "City", "values": ["Oban"]}]}


def discount(name, value):
    return {
        "op": "update",
        "dataset": "deals",
        "filters": [{"field": "deal_name", "values": [name]}],
        "values": {"discount": value},
    }


def stored(chat, name, column):
    return next(
        row[column]
        for row in chat.workspace.access["files"].query(Query(dataset="deals")).records
        if row["deal_name"] == name
    )


def test_code_resolves_the_period_and_fills_in_the_figure(driven, model):
    model.will_call("query", **OBAN, period="last year").will_say("Oban sold {r1.1} in {r1.period}.")
    turn = driven.ask(f"{ASK} last year")
    assert turn.answer.text == f"Oban sold {total(City='Oban', year=2025):,.2f} in 2025."
    assert (turn.route, turn.answer.unchecked, turn.usage.model_calls) == ("model", [], 2)
    assert [span.figure for span in turn.answer.spans if span.figure is not None] == [0]


def test_a_number_that_the_model_types_is_marked_where_it_stands(driven, model):
    model.will_call("query", **OBAN).will_say(
        "The top 3 came to {r1.1}, up 12% from 4,500 on 2025-01-04, or two million."
    )
    turn = driven.ask(f"{ASK}, top 3")
    assert turn.answer.unchecked == ["12%", "4,500", "2025-01-04", "two million"]
    assert "12% (not checked)" in turn.answer.in_full


def test_an_invented_answer_has_no_figure_and_says_nothing_was_read(driven, model):
    model.will_say("Sales were 98,000.")
    turn = driven.ask(ASK)
    assert (turn.answer.figures, turn.answer.unchecked) == ((), ["98,000"])
    assert "Nothing was read" in turn.answer.notes[0]


def test_what_the_model_adds_is_guessed_and_what_it_drops_is_unused(driven, model):
    filters = [{"field": "Category", "values": ["paint"]}, {"field": "Region", "op": "is", "values": ["Isles"]}]
    model.will_call("query", dataset="lines", measures=SALES, filters=filters, period="2024-01-01/2024-06-30")
    waiting = driven.ask("crunch sales in Oban in 2025 outside the Isles", accept=False)
    assert marks(waiting) == [
        "filter:Category",
        "period",
        "Oban",
        "2025",
        "outside",
    ]


@pytest.mark.parametrize(
    ("tool", "arguments", "told"),
    [
        ("query", OBAN | {"filters": [{"field": "City", "values": ["Obann"]}]}, "The nearest are: Oban"),
        ("query", OBAN | {"measures": [{"aggregate": "sum", "field": "Turnip"}]}, "no field called"),
        ("query", OBAN | {"measures": [{"aggregate": "sum", "field": "City"}]}, "does not hold numbers"),
        ("query", OBAN | {"dataset": "payroll"}, "Choose one of: lines, deals"),
        ("query", OBAN | {"limit": 0}, "limit: Input should be greater"),
        ("query", OBAN | {"period": "whenever"}, "could not work out the dates"),
        ("query", OBAN | {"where": "1=1"}, "Extra inputs"),
        ("query", '{"dataset": "lines", ', "could not be read as JSON"),
        ("calculate", {"operation": "sum", "inputs": ["r1.1", "77"]}, "neither a figure"),
        ("run_sql", {"sql": "DELETE FROM lines"}, "SELECT"),
        ("wire_money", {}, "no tool called"),
    ],
)
def test_a_refusal_goes_back_to_the_model_which_corrects_itself(driven, model, tool, arguments, told):
    model.will_call_together((tool, arguments)).will_call("query", **OBAN).will_say("{r1.1}")
    turn = driven.ask(ASK)
    assert told in model.requests[1].messages[-1].text
    assert (first(turn), len(turn.evidence)) == (approx(total(City="Oban")), 1)


def test_twelve_reads_and_an_update_take_one_form_and_one_signature(driven, model):
    names = [("City", city) for cities in ZONES.values() for city in cities] + [
        ("Product", each) for goods in GOODS.values() for each in goods
    ]
    for name, value in names:
        model.will_call("query", **OBAN | {"filters": [{"field": name, "values": [value]}]})
    model.will_call("draft_change", **discount("Town Hall", 0.15)).will_say("Drafted.")
    waiting = driven.ask(
        f"crunch {', '.join(value for _, value in names)}, then set Town Hall's discount to 15%", accept=False
    )
    turn = driven.run(waiting)
    assert not any(isinstance(event, Paused) for event in driven.events)
    assert (len(turn.evidence), len(turn.drafts), stored(driven, "Town Hall", "discount")) == (12, 1, 0)
    [row] = driven.workspace.desk.get(turn.drafts[0]).change.rows
    assert (row.before, row.after) == ({"discount": 0}, {"discount": 0.15})
    assert driven.workspace.desk.submit(turn.drafts[0]).state == "done"


def test_a_later_step_uses_a_result_unasked_and_stops_at_a_guess(driven, model):
    model.will_call("query", dataset="lines", measures=SALES, group_by=[{"field": "City"}])
    model.will_call("query", **OBAN).will_call("query", **OBAN | {"filters": [{"field": "Product", "values": ["Saw"]}]})
    turn = driven.run(driven.ask("crunch sales by city and dig into the leader", accept=False))
    assert turn.results[1].call.origins["filter:City"] == "found"
    assert (turn.status, field(turn, "filter:Product").origin) == ("needs_review", "guessed")


def test_calls_of_one_step_run_side_by_side_and_can_be_combined(driven, model, monkeypatch):
    together, query = threading.Barrier(2, timeout=20), driven.workspace.files.query

    def meet(asked, stop=None):
        if stop:
            together.wait()
        return query(asked, stop)

    monkeypatch.setattr(driven.workspace.files, "query", meet)
    model.will_call_together(("query", OBAN), ("query", OBAN | {"filters": [{"field": "City", "values": ["Ayr"]}]}))
    model.will_call("calculate", operation="difference", inputs=["r1.1", "r2.1"]).will_say("The gap is {r3.1}.")
    turn = driven.ask(f"{ASK} less Ayr")
    assert first(turn) == approx(total(City="Oban") - total(City="Ayr"))
    assert len(driven.workspace.assistant.source(turn, 0).readings) == 2


def test_the_model_is_told_what_the_person_changed_on_the_form(driven, model):
    model.will_call("query", **OBAN).will_say("{r1.1}")
    turn = driven.run(driven.ask(ASK, accept=False), {"0/filter:City": FormEdit(value=["Ayr"])})
    assert first(turn) == approx(total(City="Ayr"))
    assert "the_person_changed_your_call_to" in model.told


def test_of_two_drafts_only_the_signed_one_is_written_and_the_model_hears_of_both(driven, model):
    for name in ("Town Hall", "School Roof"):
        model.will_call("draft_change", **discount(name, 0.15)).will_say("Drafted.")
    model.will_say("Noted.")
    [signed], [declined] = (
        driven.ask(f"haggle: set {name} to 15% off").drafts for name in ("Town Hall", "School Roof")
    )
    driven.workspace.desk.submit(signed)
    assert driven.workspace.desk.reject(declined, "").state == "rejected"
    assert (stored(driven, "Town Hall", "discount"), stored(driven, "School Roof", "discount")) == (0.15, 0.1)
    driven.ask("anything amiss")
    assert "Town Hall: done" in model.told
    assert "School Roof: declined by the person" in model.told


def test_an_edited_draft_is_written_as_edited_and_its_signature_does_not_cover_a_retry(driven, model):
    desk = driven.workspace.desk
    model.will_call("draft_change", **discount("Town Hall", 0.15)).will_say("Drafted.")
    [draft] = driven.ask("haggle: set Town Hall to 15% off").drafts
    desk.edit(draft, {0: {"discount": 0.1}})
    assert desk.submit(draft).change.rows[0].after == {"discount": 0.1}
    model.will_call("draft_change", **discount("Town Hall", 0.15)).will_say("Drafted.")
    [retry] = driven.ask("haggle again").drafts
    assert "changed discount from 0.15 to 0.1" in model.told
    assert (desk.get(retry).state, desk.get(retry).signatures, stored(driven, "Town Hall", "discount")) == (
        "draft",
        (),
        0.1,
    )


def test_a_waiting_draft_survives_a_restart_and_nothing_is_written_until_it_is_signed(tmp_path):
    with Workspace(tmp_path / "workspace", today=TODAY) as workspace:
        [draft] = Chat.on_files(workspace, write_deals(tmp_path)).ask("Set Town Hall to won").drafts
    with Workspace(tmp_path / "workspace", today=TODAY) as workspace:
        chat = Chat(workspace, {})
        assert stored(chat, "Town Hall", "status") == "Proposal"
        assert (workspace.desk.submit(draft).state, stored(chat, "Town Hall", "status")) == ("done", "Won")


@pytest.mark.parametrize(
    "claim", ["I've created the follow-up task.", "The task has been added.", "Done!", "已为您创建跟进任务。"]
)
@pytest.mark.parametrize("request_", ["jot down a nudge about Town Hall", "add a nudge about Town Hall"])
def test_a_claimed_write_is_not_believed(driven, model, claim, request_):
    model.will_say(claim)
    turn = driven.ask(request_)
    assert (turn.status, turn.drafts) == ("answered", ())
    assert turn.answer.text == "Nothing was changed, created or sent: no draft was made."


def test_a_draft_is_never_called_done(driven, model):
    model.will_call("draft_change", **discount("Town Hall", 0.15)).will_say("Done, Town Hall is updated.")
    text = driven.ask("haggle: set Town Hall to 15% off").answer.text
    assert ("Done" in text, "Nothing has changed" in text) == (False, True)


def test_a_cut_off_call_is_neither_run_nor_guessed(driven, model):
    for _ in range(Limits.refusals):
        model.will_call_together(
            ("draft_change", discount("Town Hall", 0.15)), ("draft_message", '{"body": "Dear A'), cut_off=True
        )
    turn = driven.ask("haggle: set Town Hall to 15% off")
    assert "cut short" in model.requests[1].messages[-1].text
    assert (turn.status, turn.drafts, "cut short" in turn.answer.text) == ("failed", (), True)


@pytest.mark.parametrize(
    "written",
    [
        '<tool_call>{"name": "query", "arguments": %s}</tool_call>',
        'Let me look.\n```json\n{"tool": "query", "parameters": %s}\n```',
        "<function=query>%s</function>",
    ],
)
def test_a_call_written_as_text_goes_through_the_gate_and_the_form(driven, model, written):
    model.will_say(written % json.dumps(OBAN)).will_say("{r1.1}")
    waiting = driven.ask(ASK, accept=False)
    assert (waiting.status, first(driven.run(waiting))) == ("needs_review", approx(total(City="Oban")))


def test_markup_that_cannot_be_read_is_never_the_answer(driven, model):
    for _ in range(Limits.refusals):
        model.will_say('<tool_call>{"name": "query", "arguments": {"data')
    turn = driven.ask(ASK)
    assert (turn.status, "tool_call" in turn.answer.text, "did not run" in turn.answer.text) == ("failed", False, True)


def test_endless_repeats_stop_with_what_was_found(driven, model):
    for _ in range(30):
        model.will_call("query", **OBAN)
    turn = driven.ask(ASK)
    assert (len(model.requests), len(turn.evidence), first(turn)) == (
        1 + Limits.refusals,
        1,
        approx(total(City="Oban")),
    )
    assert ("Found so far" in turn.answer.text, "unfinished" in turn.answer.text) == (True, True)


@pytest.mark.parametrize(
    ("limits", "reason"),
    [(Limits(model_calls=2), "all its steps"), (Limits(tokens=200), "allowance"), (Limits(seconds=0), "too long")],
)
def test_each_limit_ends_in_a_plain_account(driven, model, limits, reason):
    driven.workspace.assistant.limits = limits
    for year in range(2020, 2030):
        model.will_call("query", **OBAN, period=f"since {year}")
    turn = driven.ask(ASK)
    assert (turn.status, reason in turn.answer.text, len(model.requests) <= 2) == ("failed", True, True)


def test_a_long_id_sent_as_a_number_keeps_every_digit(driven, model, tmp_path):
    key = DEALS[0][0]
    filters = [{"field": "deal_id", "values": [int(key)]}]
    model.will_call("draft_change", op="update", dataset="deals", filters=filters, values={"status": "Won"})
    model.will_say("Drafted.")
    waiting = driven.ask(f"clinch {key}", accept=False)
    assert field(waiting, "filter:deal_id").value == [key]
    done = driven.workspace.desk.submit(driven.run(waiting).drafts[0])
    driven.workspace.export("files", Query(dataset="deals"), tmp_path / "out.csv")
    assert (done.state, done.change.rows[0].record) == ("done", key)
    assert f"{key},Harbour Refit,ana.silva@shop.example,Won" in (tmp_path / "out.csv").read_text("utf-8-sig")


def test_stop_starts_nothing_from_a_slow_reply_and_the_next_question_is_taken(driven, model):
    stop = StopSignal()
    model.will_hang()
    presser = threading.Thread(target=lambda: model.waiting.wait(20) and stop.stop())
    presser.start()
    turn = driven.ask(ASK, stop=stop)
    presser.join()
    assert (turn.status, turn.evidence) == ("stopped", ())
    assert first(driven.ask("sales in Ayr")) == approx(total(City="Ayr"))


def test_a_reply_that_arrives_after_stop_runs_no_tool(driven, model):
    stop = StopSignal()
    late = ModelReply(message=Message(role="assistant", text=json.dumps({"name": "query", "arguments": OBAN})))
    model.will(lambda request, _: stop.stop() or late)
    turn = driven.ask(ASK, stop=stop)
    assert (turn.status, turn.evidence) == ("stopped", ())


@pytest.mark.parametrize(
    "error", [Unavailable("The model is down.", "Try later."), NotPermitted("Wrong key.", "Enter another.")]
)
def test_a_model_that_fails_leaves_the_request_and_a_next_step(driven, model, error):
    model.will(error)
    turn = driven.ask(ASK)
    assert (turn.status, str(error) in turn.answer.text) == ("failed", True)
    assert driven.workspace.assistant.turns(driven.conversation.id)[-1].request == ASK


def test_a_chat_that_outgrows_the_window_keeps_the_instructions_tools_and_question(driven, model):
    model.abilities = Abilities(window=4096)
    for number in range(8):
        model.will_say("Some long thoughts. " * 40)
        turn = driven.ask(f"ponder topic {'abcdefgh'[number] * 5} " + "at length " * 60)
    request = model.requests[-1]
    assert sum(sizes(request).values()) + request.max_tokens <= 4096
    assert request.instructions.startswith(INSTRUCTIONS)
    assert (request.tools, "hhhhh" in request.messages[-1].text, "aaaaa" in model.told) == (
        model.requests[0].tools,
        True,
        False,
    )
    assert any("left out" in note for note in turn.answer.notes)


def test_the_start_of_the_prompt_is_the_same_for_every_step_and_request(driven, model):
    model.will_call("query", **OBAN).will_say("{r1.1}").will_say("Hello.")
    driven.ask(ASK)
    driven.ask("crunch away")
    assert len({(request.instructions, repr(request.tools)) for request in model.requests}) == 1
    assert model.requests[1].messages[:1] == model.requests[0].messages


def test_a_constant_in_sql_is_not_checked_and_the_source_shows_the_statement(driven, model):
    sql = 'SELECT sum("Sales") AS sales, 42 AS answer FROM lines WHERE "City" = \'Oban\''
    model.will_call("run_sql", sql=sql).will_say("")
    waiting = driven.ask(ASK, accept=False)
    assert field(waiting, "filter:City").value == ["Oban"]
    turn = driven.run(waiting)
    assert ([each.value for each in turn.answer.figures], turn.answer.unchecked) == (
        [approx(total(City="Oban"))],
        ["42"],
    )
    assert "'Oban'" in driven.workspace.assistant.source(turn, 0).readings[0].statement


def test_every_step_is_on_the_record(driven, model):
    model.will_call("query", **OBAN | {"dataset": "nope"}).will_call(
        "draft_change", **discount("Town Hall", 0.15)
    ).will_say("Ok")
    waiting = driven.ask("haggle over Town Hall", accept=False)
    driven.workspace.desk.submit(driven.run(waiting, {"0/set:discount": FormEdit(value=0.2)}).drafts[0])
    kinds = [entry.kind for entry in driven.workspace.store.log.entries() if entry.kind != "file"]
    assert kinds == [
        "request",
        "verdict",
        "route",
        "edit",
        "call",
        "draft",
        "result",
        "answer",
        "signature",
        "intent",
        "receipt",
    ]
    assert driven.workspace.store.log.verify().fault is None
