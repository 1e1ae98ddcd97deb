"""A new value from the old one, another column or a related record."""

from decimal import ROUND_HALF_UP, Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from connectors import Field
from desktop.assistant import FormEdit
from desktop.assistant.arguments.formula import Formula
from tests.desktop.assistant.changes.firm import held_back, marks, new_values

F1 = "WHERE offer_id = 'F1'"


@pytest.mark.parametrize(
    ("request_", "sets", "after", "shown"),
    [
        ("raise F1 by 5%", "Amount = Amount * 1.05", {"Amount": 105.11}, "raise by 5%"),
        ("raise F1 by 5%", "Amount = ROUND(Amount + Amount * 0.05, 2)", {"Amount": 105.11}, "raise by 5%"),
        ("lower F1 by 10%", "Amount = Amount * (1 - 10 / 100.0)", {"Amount": 90.09}, "lower by 10%"),
        ("cut F1 by 20", "Amount = Amount - 20", {"Amount": 80.1}, "take off 20"),
        ("add 2 points of discount to F1", "Discount = Discount + 0.02", {"Discount": 0.12}, "add 2%"),
        ("push F1 two weeks", "close_date = close_date + 14", {"Close Date": "2026-04-14"}, "later by 14 days"),
        ("push F1 a month", "close_date = date(close_date, '+1 month')", {"Close Date": "2026-04-30"}, "a month later"),
        (
            "move F1 3 weeks earlier",
            "close_date = close_date - INTERVAL '3 weeks'",
            {"Close Date": "2026-03-10"},
            "earlier by 3 weeks",
        ),
    ],
)
def test_a_step_is_worked_out_shown_in_words_and_not_marked(firm, request_, sets, after, shown):
    turn = firm.calling(request_, [f"UPDATE offers SET {sets} {F1}"])
    assert new_values(firm.workspace.desk.get(turn.drafts[0])) == {"F1": after}
    assert ([each.shown for each in turn.form.fields if each.name.startswith("set:")], marks(turn)) == ([shown], [])
    assert firm.records("offers")[0]["Amount"] == 100.1


@pytest.mark.parametrize(
    ("request_", "sets"),
    [
        ("cut F1 by 5%", "Amount = Amount * 1.05"),
        ("raise F1 by 5%", "Amount = Amount * 1.5"),
        ("raise F1 by 5%", "Amount = Amount + 5"),
        ("raise F1 by 50", "Amount = 50"),
        ("raise F1 to 500", "Amount = Amount + 500"),
        ("F1's discount 5% higher", "Discount = Discount + 0.05"),
        ("push F1 two weeks", "close_date = current_date + 14"),
        ("push F1 two weeks", "close_date = close_date + 2"),
    ],
)
def test_a_step_that_the_request_may_not_mean_is_marked(firm, request_, sets):
    turn = firm.calling(request_, [f"UPDATE offers SET {sets} {F1}"])
    assert [name for name in marks(turn) if name.startswith("set:")]
    assert "Guessed" in firm.workspace.desk.get(turn.drafts[0]).cautions[0]


@pytest.mark.parametrize(
    "sql",
    [
        "UPDATE offers SET Owner = c.account_manager FROM clients c"
        " WHERE c.client_id = offers.client_id AND Area = 'North'",
        "UPDATE offers o SET Owner = (SELECT account_manager FROM clients WHERE client_id = o.client_id)"
        " WHERE client_id IN (SELECT client_id FROM clients WHERE Area = 'North')",
    ],
)
def test_a_value_can_come_from_a_related_record(firm, sql):
    draft = firm.drafted("give North offers to the account manager", sql)
    assert new_values(draft) == {"F2": {"Owner": "Pat Cole"}, "F3": {"Owner": "Sam Dunn"}}
    assert draft.change.unchanged == 1


def test_a_record_with_two_different_new_values_is_held_back(firm):
    sql = "UPDATE clients SET account_manager = o.Owner FROM offers o WHERE o.client_id = clients.client_id"
    draft = firm.drafted("set every account manager to the offer's owner", sql)
    assert set(new_values(draft)) == {"K2", "K3", "K4"}
    assert list(held_back(draft).values()) == ["Its related records give it more than one new value."]


def test_an_empty_old_value_holds_back_its_row_and_says_why(firm):
    draft = firm.drafted("raise open offers by 10%", "UPDATE offers SET Amount = Amount * 1.1 WHERE Stage = 'Open'")
    assert set(new_values(draft)) == {"F1", "F2", "F5"}
    assert list(held_back(draft).values()) == ["Amount is empty, so there is nothing to work from."]


def test_rows_with_no_key_are_picked_by_any_condition(firm):
    sql = (
        "UPDATE stock SET Quantity = Quantity * 1.1, Price = Price * Quantity WHERE Quantity > Price OR Size = 'large'"
    )
    firm.workspace.desk.submit(firm.drafted("raise the stock by 10%", sql).id)
    assert [(each["Price"], each["Quantity"]) for each in firm.records("stock")] == [
        (10, 3),
        (600, 33),
        (35, 8),
        (35, 8),
    ]


def test_a_record_that_changed_meanwhile_is_stale_and_never_worked_out_again(firm):
    desk, sql = firm.workspace.desk, "UPDATE offers SET Amount = Amount * 2 WHERE offer_id IN ('F1', 'F2')"
    draft = firm.drafted("raise F1 and F2 by 100%", sql)
    desk.submit(firm.drafted("F1 costs 7 now", f"UPDATE offers SET Amount = 7 {F1}").id)
    assert [each.outcome for each in desk.submit(draft.id).receipt.rows] == ["stale", "done"]
    assert [each["Amount"] for each in firm.records("offers")[:2]] == [7, 400]


def test_every_record_is_changed_unmarked_only_if_the_request_says_so(firm):
    sql = "UPDATE stock SET Price = Price + 1"
    assert marks(firm.calling("raise all prices by 1", [sql])) == []
    assert marks(firm.calling("raise the price by 1", [sql])) == ["every"]


def test_with_no_model_a_percentage_is_never_taken_for_an_amount_and_the_form_offers_the_step(firm):
    turn = firm.ask("update F2 amount +5%")
    assert (turn.status, turn.drafts, turn.form.unused) == ("needs_review", (), ("5%",))
    field = next(each for each in turn.form.fields if each.name == "set:Amount")
    way = next(each for each in field.ways if each.label == "raise by … %")
    done = firm.run(turn, {field.key: FormEdit(value=0.05, way=way.key)})
    assert firm.changes(done)[0][2] == {"Amount": 210}


@pytest.mark.parametrize("request_", ["update F2 amount +50", "move the close date of F2 to two weeks later"])
def test_with_no_model_a_number_that_may_be_a_step_is_marked(firm, request_):
    assert [name for name in marks(firm.ask(request_)) if name.startswith("set:")]


def test_a_condition_of_a_kept_statement_can_be_edited(firm):
    sql = "UPDATE offers SET Amount = Amount + 1 WHERE Amount > 450 OR Stage = 'Won'"
    turn = firm.calling("add 1 to offers over 450 or won", [sql], accept=False)
    done = firm.run(turn, {"0/filter:Amount": FormEdit(value=[150], op="above")})
    assert set(new_values(firm.workspace.desk.get(done.drafts[0]))) == {"F2", "F4", "F5"}


@settings(max_examples=60, derandomize=True)
@given(st.integers(100, 10**11), st.integers(-999, 5000))
def test_money_is_rounded_to_the_cent_as_on_paper(cents, tenths_of_a_percent):
    money = Field(name="a", label="Amount", kind="number", role="measure")
    exact = Decimal(cents) * (1000 + tenths_of_a_percent) / 1000
    new = Formula(by=tenths_of_a_percent / 1000, step="percent").applied(cents / 100, money)
    assert new == float(exact.to_integral_value(ROUND_HALF_UP) / 100)
    whole = Formula(by=tenths_of_a_percent / 1000, step="percent").applied(cents / 100, money.but(decimals=0))
    assert whole == int((exact / 100).to_integral_value(ROUND_HALF_UP))
