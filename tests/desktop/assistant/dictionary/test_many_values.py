from hypothesis import given, settings
from hypothesis import strategies as st

from connectors import Dataset, Field
from desktop.assistant.dictionary import index
from desktop.assistant.dictionary.index import Index
from desktop.language.tokens import key_of, keys_of, words_of

WORDS = [
    "Lady",
    "ladies",
    "Shelf",
    "shelves",
    "Box",
    "boxes",
    "the",
    "Zoë",
    "客户",
    "华东",
    "17",
    "a@b",
    "Customer",
    "O'Neil",
]
names = st.lists(st.sampled_from(WORDS), min_size=1, max_size=4).map(" ".join)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(names, min_size=1, max_size=30, unique=True), st.sampled_from(["name", "identifier"]))
def test_values_that_are_searched_mean_what_they_would_if_listed(values, role):
    padding = [f"Filler {number}" for number in range(index.FEW_VALUES)]
    field = Field(name="c", label="Customer", kind="text", role=role, values=(*values, *padding))
    dataset = Dataset(name="d", label="D", source="d.csv", fields=(field,))
    listed, most = Index("files", dataset, (), ()), index.MANY_VALUES
    try:
        index.MANY_VALUES = index.FEW_VALUES
        searched = Index("files", dataset, (), ())
    finally:
        index.MANY_VALUES = most
    for key in {*map(key_of, values), *words_of(" ".join(WORDS))}:
        assert sorted(searched.look_up(key, one_word=True)) == sorted(listed.look_up(key, one_word=True))
        assert searched.has_value_like(f"{key}x") == listed.has_value_like(f"{key}x")


@settings(derandomize=True, max_examples=200)
@given(st.lists(st.text(max_size=8), max_size=5))
def test_keys_in_bulk_are_each_texts_own(texts):
    assert keys_of(texts) == list(map(key_of, texts))
