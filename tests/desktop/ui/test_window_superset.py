"""The real window on a real Superset."""

import pytest

from desktop.ui.answer.marks import Mark
from desktop.ui.kit.table import RowsView
from tests.connectors.systems.retail import in_year, margin
from tests.connectors.systems.superset_server import retail_orders, superset
from tests.desktop.ui.driver import cells


@pytest.mark.slow
def test_questions_about_a_column_and_a_defined_metric_are_answered_from_superset(start):
    name, _ = retail_orders()
    user = start()
    connections = user.workspace.connections
    connections.save(connections.add("superset", "Dashboards", superset().typed).but(datasets=(name,)))
    user.window.pages.begin({"Dashboards": ()})
    user.settle()

    user.answer("Total cost in 2024")
    assert f"{sum(row['cost'] for row in in_year(2024)):,.2f}" in user.text(user.last)

    user.answer("Margin by region in 2024")
    north = [row for row in in_year(2024) if row["region"] == "North"]
    assert f"{margin(north):.1%}" in user.text(user.last)
    user.click(user.all(Mark, user.last)[0])
    panel = user.text(user.page.panel)
    assert "Dashboards (Superset)" in panel
    assert "Sum of" not in panel
    assert len(cells(user.page.panel.findChild(RowsView))) == len(north)
