"""A right statement has no mark, and a wrong one has a mark on what is wrong."""

import pytest

from tests.scripted_model import ScriptedModel
from tests.shop import field, first, marks

SUM = "SELECT SUM(Sales - Profit) FROM lines"
WHO = "SELECT Customer FROM lines WHERE"
IN_2025 = "order_date BETWEEN '2025-01-01' AND '2025-12-31'"


@pytest.mark.parametrize(
    ("request_", "where", "marked"),
    [
        ("return what is bleeding out in Oban, as a running total", "City = 'Oban'", []),
        ("crunch Oban", "City = 'Ayr'", ["filter:City", "Oban"]),
        ("crunch Oban", "City <> 'Oban'", ["filter:City"]),
        ("crunch all but Oban", "City = 'Oban'", ["all but"]),
        ("crunch Oban or discounts over 30%", "City = 'Oban' OR Discount > 0.3", []),
        ("crunch discounts over 30%", "Discount < 0.3", ["filter:Discount"]),
        ("crunch discounts over 30%", "Discount >= 0.3", ["filter:Discount"]),
        ("crunch quantities of at least 4", "Quantity > 3", []),
        ("crunch quantities of at least 4", "Quantity >= 7", ["filter:Quantity", "4"]),
        ("crunch last year", IN_2025, []),
        ("crunch last year", "order_date >= '2025-01-01'", ["last year"]),
        ("crunch 2024", IN_2025, ["period", "2024"]),
        ("crunch the lot", IN_2025, ["period"]),
        ("crunch the last 30 days", "order_date >= current_date - INTERVAL 30 DAY", []),
        ("crunch the lot in Inverness", "Sales > 0", ["Inverness"]),
        ("crunch 2025", "YEAR(order_date) <> 2025", ["filter:Year"]),
        ("crunch Oban with no discount", "City = 'Oban' AND Discount = 0", []),
        ("crunch Oban with no discount", "City <> 'Oban' AND Discount = 0", ["filter:City"]),
        ("crunch quantities within 4", "Quantity <= 4", []),
        ("crunch quantities within 4", "Quantity >= 4", ["filter:Quantity"]),
        ("crunch quantities of at least 4, not Oban", "Quantity <= 4 AND City <> 'Oban'", ["filter:Quantity"]),
        ("crunch sales over 500 at 0 profit", "Sales > 500", ["0"]),
        ("crunch those who never had a Saw", f"Customer NOT IN ({WHO} Product = 'Saw')", []),
        ("crunch those who never had a Saw", f"Customer NOT IN ({WHO} Product <> 'Saw')", ["filter:Product"]),
        ("crunch those here last year and not this year", f"Customer IN ({WHO} {IN_2025})", ["not", "this year"]),
        ("crunch Oban where it is above profit", "City = 'Oban' AND Sales > Profit", []),
        ("crunch the big ones", "Sales > Sales", ["measures"]),
    ],
)
def test_the_marks_of_a_statement(shop, request_, where, marked):
    assert marks(shop.sql(f"{SUM} WHERE {where}", request_, accept=False)) == marked


def test_a_comparison_with_a_column_that_was_left_out_is_marked(shop):
    assert marks(shop.sql("SELECT SUM(Sales * 1.0) FROM lines", "crunch sales under profit", accept=False)) != []


@pytest.mark.parametrize("rows", ["City FROM lines", "Town FROM customers JOIN lines USING (Customer)"])
def test_more_than_one_is_not_fewer(shop, rows):
    sql, request = f"SELECT {rows} GROUP BY 1 HAVING COUNT(*) {{}} 1", "places with more than one splurge"
    assert [bool(marks(shop.sql(sql.format(sign), request, accept=False))) for sign in "><"] == [False, True]


def test_a_value_that_stands_for_other_words_says_so(shop):
    waiting = shop.sql(f"{SUM} WHERE Town = 'New York City'", "crunch sales in NYC", accept=False)
    assert (marks(waiting), field(waiting, "filter:Town").hint) == ([], "From “NYC”")


@pytest.mark.parametrize(
    "request_",
    [
        "Do me a favour and mark Town Hall as Lost",
        "Don't forget to mark Town Hall as Lost",
        "别忘了把Town Hall改成Lost",
    ],
)
def test_the_fast_path_does_not_overrule_a_models_draft(deals, request_):
    model = ScriptedModel().will_call(
        "draft_change", sql="UPDATE deals SET status = 'Lost' WHERE deal_name = 'Town Hall'"
    )
    turn = deals.to(model.will_say(""), request_)
    assert (deals.changes(turn), marks(turn)) == ([("update", "Town Hall", {"status": "Lost"})], [])


def test_a_models_reason_for_no_draft_is_kept_beside_codes_own_line(deals):
    model = ScriptedModel().will_call("run_sql", sql="SELECT amount FROM deals WHERE deal_name = 'Town Hall'")
    turn = deals.to(
        model.will_say("No, because it is still a proposal."),
        "If Town Hall is signed, mark it Won, otherwise say why not",
    )
    assert turn.answer.text.startswith("No, because it is still a proposal.")
    assert turn.answer.text.endswith("no draft was made.")


def test_a_figure_that_is_now_so_much_is_no_claim_of_a_write(shop):
    turn = shop.to(ScriptedModel().will_call("run_sql", sql=SUM).will_say("Costs are now {r1.1}."), "crunch it")
    assert turn.answer.text == f"Costs are now {first(turn):,.2f}."


def test_calls_that_are_refused_in_one_step_count_once(shop):
    model = ScriptedModel().will_call_together(
        *[("run_sql", {"sql": f"SELECT nothing{n} FROM lines"}) for n in range(9)]
    )
    turn = shop.to(model.will_call("run_sql", sql=SUM).will_say("{r1.1}"), "crunch it")
    assert (turn.status, turn.refusals) == ("answered", 1)


def test_invented_figures_come_with_word_that_nothing_matched(shop):
    model = ScriptedModel().will_call("run_sql", sql=f"{SUM} WHERE City = 'Inverness'").will_say("It sold 4,200.")
    turn = shop.to(model, "crunch Inverness")
    assert (turn.answer.unchecked, "There is no “Inverness”" in turn.answer.in_full) == (["4,200"], True)


def test_a_rejected_draft_does_not_come_back(deals):
    sql = "UPDATE deals SET status = 'Lost' WHERE deal_name = 'Town Hall'"
    model = ScriptedModel().will_call("draft_change", sql=sql).will_say("").will_call("draft_change", sql=sql)
    deals.workspace.desk.reject(deals.to(model.will_say("Left."), "just bin it: set Town Hall to Lost").drafts[0], "")
    assert deals.ask("no, leave that one be").drafts == ()


def test_marks_stay_out_of_a_mail(sample):
    chat = sample()
    assert marks(chat.sql("SELECT SUM(net_sales) FROM sales WHERE region = 'East China'")) == ["filter:region"]
    chat.workspace._model = None
    [(_, _, mail)] = chat.changes(chat.ask("email that to Zhang Qiang"))
    assert ("East China" in mail["body"], "Guessed" in mail["body"]) == (True, False)


def test_a_model_is_told_who_asks_and_what_the_data_is(sample):
    chat = sample("rep")
    chat.sql("SELECT COUNT(*) FROM visits", "crunch last month")
    told, boss = chat.model.requests[0], chat.workspace.policy.person("manager").name
    assert f"Their boss is {boss}" in told.messages[-1].text
    assert "BETWEEN '2026-04-01' AND '2026-04-30'" in told.messages[-1].text
    assert all(part in told.instructions for part in ("one row for each", "dated by", " -> accounts.", "win rate = "))
