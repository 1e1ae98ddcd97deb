"""The real window on real servers."""

from desktop.ui.answer.marks import Mark
from desktop.ui.kit.table import RowsView
from tests.connectors.systems import postgres_data, tryton_server
from tests.connectors.systems.tryton_server import decimal
from tests.contract.shop import shop_data
from tests.desktop.ui.driver import cells


def connected(user, kind, name, typed, *, writing=False):
    connections = user.workspace.connections
    connections.save(connections.add(kind, name, typed).but(writing=writing))
    user.window.pages.begin({name: ()})
    user.settle()


def test_a_question_is_answered_from_postgresql_on_columns_with_spaces_and_capitals(start):
    data = shop_data()
    with postgres_data.running() as server:
        user = start()
        connected(user, "postgres", "Tills", postgres_data.typed_for(postgres_data.database_with(server, data)))
        user.answer("Total amount for Paint sold in 2024")
        painted = [row for row in data["tickets"] if row['Kind "of" goods'] == "Paint"]
        in_2024 = [row for row in painted if row["Sold on"] and row["Sold on"].year == 2024]
        assert f"{sum(row['Amount'] or 0 for row in in_2024):,.2f}" in user.text(user.last)
        assert f"{sum(not row['Sold on'] for row in painted)} row has no Sold on" in user.text(user.last)
        user.click(user.all(Mark, user.last)[0])
        assert "Tills (PostgreSQL)" in user.text(user.page.panel)
        shown = [cell for row in cells(user.page.panel.findChild(RowsView)) for cell in row]
        assert {row["Ticket ID"] for row in in_2024} == {cell for cell in shown if cell.startswith("T-")}


def test_an_opportunity_in_tryton_changes_once_signed_and_not_if_it_was_edited_there(start, tmp_path):
    with tryton_server.running(tmp_path) as (tryton, _):
        keys = [
            tryton.new("sale.opportunity", description=name, amount=decimal(1000))
            for name in ("Harbour renewal", "Quay upgrade")
        ]

        def amounts():
            return [float(row["amount"]["decimal"]) for row in tryton.call("sale.opportunity.read", keys, ["amount"])]

        user = start()
        connected(user, "tryton", "CRM", tryton.typed(), writing=True)
        user.answer("Set the amount of Harbour renewal to 2,500")
        user.click("Review")
        assert amounts() == [1000, 1000]
        user.click("Sign and apply")
        assert "Done. Read back" in user.text(user.page.panel)
        assert amounts() == [2500, 1000]

        user.answer("Set the amount of Quay upgrade to 3,000")
        user.click("Review")
        tryton.call("sale.opportunity.write", keys[1:], {"amount": decimal(1200)})
        user.click("Sign and apply")
        assert user.workspace.desk.get(user.last.turn.drafts[0]).state == "stale"
        assert "changed after this draft was made" in user.text(user.page.panel)
        assert amounts() == [2500, 1200]
