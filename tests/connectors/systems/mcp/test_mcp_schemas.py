import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from connectors import Dataset, InvalidInput
from connectors.rules import checked_values
from connectors.systems.mcp.cells import TOOL, arguments_in, cells_of, fields_of
from connectors.systems.mcp.inputs import check_arguments, inputs_of
from connectors.systems.mcp.schema import flaw_in
from tests.connectors.systems.mcp.servers import BOOKING, STAY


def having(**properties):
    return {"type": "object", "properties": properties}


TREE = having(top={"$ref": "#/$defs/Node"}) | {
    "$defs": {"Node": having(name={"type": "string"}, next={"$ref": "#/$defs/Node"})}
}


def test_references_nulls_lists_and_nested_objects_become_inputs():
    inputs = {each.name: (each.label, each.shape, each.required) for each in inputs_of(BOOKING, STAY, items=True)}
    assert inputs == {
        "room": ("Room", "choice", True),
        "nights": ("Nights", "number", True),
        "guests.0.name": ("Guests 1 · Name", "text", True),
        "guests.0.age": ("Guests 1 · Age", "number", False),
        "guests.1.name": ("Guests 2 · Name", "text", False),
        "guests.1.age": ("Guests 2 · Age", "number", False),
        "arrives": ("Arrives", "date", False),
        "bill_to.city": ("Bill to · City", "text", False),
        "bill_to.postcode": ("Bill to · Postcode", "text", False),
        "extras": ("Extras", "choices", False),
        "breakfast": ("Breakfast", "flag", False),
        "note": ("Note", "text", False),
    }


@pytest.mark.parametrize(
    ("part", "shape"),
    [
        ({"type": ["string", "null"]}, "text"),
        ({"oneOf": [{"const": "a"}, {"const": "b"}]}, "choice"),
        ({"anyOf": [{"type": "integer"}, {"type": "number"}]}, "number"),
        ({"allOf": [{"type": "boolean"}]}, "flag"),
        ({"anyOf": [{"type": "string"}, having(a={})]}, "json"),
        ({"type": "object"}, "json"),
        ({"type": "array"}, "json"),
        (True, "json"),
    ],
)
def test_each_way_to_describe_a_value_has_an_input(part, shape):
    assert flaw_in(having(x=part)) is None
    assert [each.shape for each in inputs_of(having(x=part), {}, items=True)] == [shape]


def test_a_schema_that_holds_itself_ends_in_one_input():
    assert flaw_in(TREE) is None
    assert inputs_of(TREE, {}, items=True)[-1].shape == "json"


@pytest.mark.parametrize(
    ("schema", "flaw"),
    [
        (having(x={"$ref": "#/$defs/Nothing"}), "invalid"),
        (having(x={"$ref": "#/properties/x"}), "invalid"),
        (having(x={"type": "strnig"}), "invalid"),
        (having(x={"type": "string", "pattern": "("}), "invalid"),
        (having(x={"$ref": "other.json#/a"}), "outside"),
        ({"type": "array"}, "not_an_object"),
        (having(x={"description": "a" * 70_000}), "too_large"),
    ],
)
def test_a_schema_that_cannot_be_used_says_why(schema, flaw):
    assert flaw_in(schema) == flaw


@pytest.mark.parametrize(
    ("wrong", "said"),
    [
        ({"nights": 31}, "Nights does not fit"),
        ({"nights": 1.5}, "Nights does not fit"),
        ({"room": "huge"}, "Room does not fit"),
        ({"guests": [{"age": 3}]}, "Guests 1 · Name cannot be empty"),
        ({"bill_to": {"postcode": "1"}}, "City cannot be empty"),
        ({"arrives": "soon"}, "Arrives does not fit"),
        ({"nights": float("nan")}, "cannot be sent"),
        ({"note": "a" * 200_001}, "at most 200 KB"),
    ],
)
def test_arguments_are_checked_against_the_whole_schema(wrong, said):
    check_arguments(BOOKING, STAY | {"note": None})
    with pytest.raises(InvalidInput, match=said):
        check_arguments(BOOKING, STAY | wrong)


SCALARS = st.none() | st.booleans() | st.integers() | st.sampled_from([0.1, "", "1", "Yes", "small", "20260101", "a\0"])
NAMES = st.sampled_from([*BOOKING["properties"], "city", "a.b", TOOL])
VALUES = st.recursive(SCALARS, lambda part: st.lists(part, max_size=2) | st.dictionaries(NAMES, part), max_leaves=4)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.sampled_from([BOOKING, {"type": "object", "additionalProperties": True}]), st.dictionaries(NAMES, VALUES))
def test_a_draft_gives_back_exactly_the_arguments_that_it_was_made_from(schema, arguments):
    dataset = Dataset(name="t", label="T", source="s", fields=fields_of("t", schema), key=TOOL, operations=("create",))
    cells = checked_values(dataset, "create", cells_of("t", schema, arguments))
    assert json.dumps(arguments_in(schema, cells), sort_keys=True) == json.dumps(arguments, sort_keys=True)
