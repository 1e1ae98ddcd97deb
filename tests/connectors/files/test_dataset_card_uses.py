from connectors import Field
from desktop.ui.files.dataset_card import _line


def test_a_measure_that_its_system_defines_is_not_said_to_add_up():
    margin = Field(name="margin", label="Margin", kind="number", role="measure")
    assert [_line(field)[2] for field in (margin, margin.but(defined=True))] == [
        "Adding up",
        "Worked out by its system",
    ]
