"""When the desk model's plan and the fast path's reading count as the same change."""

import pytest

from connectors import Filter
from desktop.assistant.desk_model.planner import _is_alike


@pytest.mark.parametrize(
    ("op", "day", "alike"),
    [("below", "2026-04-01", True), ("at_most", "2026-04-30", False), ("at_least", "2026-03-31", False)],
)
def test_bounds_on_a_date_agree_only_on_one_side_and_within_a_day(op, day, alike):
    ours = Filter(field="Close Date", op="at_most", values=("2026-03-31",))
    assert _is_alike(ours, ours.but(op=op, values=(day,))) == alike
