"""Which datasets describe each other's records, from their headers and their values."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import pairwise

from connectors.contract.description import ROW, Dataset, Field, Relation
from connectors.engine.duck import Run, quoted
from connectors.inference import vocabulary

MOSTLY = 0.6
# With no name to go by, this share of the values must be found.
NEARLY_ALL = 0.9
# Unmatched values beyond this many are another list, and no slips.
MOST_NEAR_MATCHES = 500
MOST_COMPARED = 50_000
FEWEST_SCATTERED = 8
KEY_WORDS = re.compile(r"\b(?:id|no|nr|num|number|code|key|name|ref)\b|#|编号|编码|代码|名称|姓名|号$")


def relations_of(
    dataset: Dataset,
    shelf: Mapping[str, tuple[Dataset, str]],
    run: Run,
    chosen: Mapping[str, tuple[str, str] | None] = {},
) -> tuple[Relation, ...]:
    """`shelf` gives each dataset, with the SQL of its rows. `chosen` is the person's word, by target."""
    relations = []
    for other, their_rows in shelf.values():
        names = chosen.get(other.name)
        if names and (ours := dataset.find(names[0])) and (theirs := other.find(names[1])):
            linked = _relation(ours, shelf[dataset.name][1], other, theirs, their_rows, run, chosen=True)
            relations += [linked[1]] if linked else []
        elif other.name != dataset.name and (names or other.name not in chosen):
            found = (
                _relation(ours, shelf[dataset.name][1], other, theirs, their_rows, run)
                for ours, theirs in _candidates(dataset, other)
            )
            # A linked field is named after its dataset, so there is one way to each: the best.
            if best := max(filter(None, found), key=lambda scored: scored[0], default=None):
                relations.append(best[1])
    return tuple(relations)


def with_codes(dataset: Dataset) -> Dataset:
    """Numbers that point at another dataset's records are never added up."""
    codes = {relation.field for relation in dataset.relations}
    fields = tuple(f.but(role="identifier") if f.name in codes and f.role == "measure" else f for f in dataset.fields)
    measures = [field.name for field in fields if field.role == "measure"]
    main = next(iter(measures), None) if dataset.main_measure in codes else dataset.main_measure
    return dataset.but(fields=fields, main_measure=main)


def _candidates(dataset: Dataset, other: Dataset) -> list[tuple[Field, Field]]:
    pairs = [] if _same_shape(dataset, other) else list(_namesakes(dataset, other))
    key = other.find(other.key)
    if key is None or (_same_shape(dataset, other) and dataset.key in (key.name, ROW)):
        return pairs
    for ours in dataset.fields:
        may_point = ours.name != dataset.key and (_can_link(ours) or (ours.kind == "number" and not ours.unit))
        if may_point and (ours, key) not in pairs and (_is_named_for(ours, key, other) or _shares_codes(ours, key)):
            pairs.append((ours, key))
    return pairs


def _is_named_for(ours: Field, key: Field, other: Dataset) -> bool:
    """`tx_cust_id` and `Customer` both point at the customers, whatever their own key is called."""
    name = vocabulary.words(ours.name)
    if not name.isascii() and name.endswith(key.name) and _subject(key.name, ""):
        return True
    subject = KEY_WORDS.sub("", name).replace("的", "").split()
    if not subject or (ours.kind == "number" and (name.endswith("s") or vocabulary.names_a_figure(name))):
        return False
    word = subject[-1]
    if not word.isascii():
        return any(len(own) > 1 and word.endswith(own) for own in (_subject(key.name, other.label), other.label))
    theirs = [*KEY_WORDS.sub("", vocabulary.words(key.name)).split()[-1:], *vocabulary.words(other.label).split()[-1:]]
    if len(word) > 1 and word == "".join(each[0] for each in vocabulary.words(other.label).split()):
        return vocabulary.names_a_code(name)
    # Only a code's name is cut short: "cost" is no costume.
    shortened = len(word) > 2 and ours.kind == "text" and vocabulary.names_a_code(name)
    return any(_subject(own, own) == word or (shortened and own.startswith(word)) for own in theirs)


def _shares_codes(ours: Field, key: Field) -> bool:
    """Codes and names, unlike row numbers, do not meet by chance."""
    long_codes = ours.role == "identifier" and all(len(value) > 4 for value in ours.values[:20])
    if len(ours.values) < 3 or (_are_counted(ours) and not (long_codes or _are_scattered(ours))):
        return False
    if not key.all_values_listed:
        # Too many to compare here. Those of one pattern are compared in the data.
        patterns = [{re.sub(r"\d", "9", value) for value in each.values[:20]} for each in (ours, key)]
        return ours.role == key.role == "identifier" and not _are_counted(ours) and patterns[0] <= patterns[1]
    return len(set(ours.values) & set(key.values)) >= NEARLY_ALL * len(ours.values)


def _are_scattered(field: Field) -> bool:
    """Such as 510, 520, 640: numbers that were given out, and not counted off."""
    numbers = sorted(int(value) for value in field.values if value.isdecimal())
    return len(numbers) >= FEWEST_SCATTERED and all(later - earlier > 1 for earlier, later in pairwise(numbers))


def _same_shape(one: Dataset, other: Dataset) -> bool:
    ours, theirs = ({vocabulary.words(field.name) for field in dataset.fields} for dataset in (one, other))
    figures = {vocabulary.words(field.name) for field in one.fields if field.kind != "text"}
    shared = ours & theirs
    return len(shared) > 0.7 * max(len(ours), len(theirs)) or (
        len(shared & figures) > 1 and len(shared) > 0.7 * min(len(ours), len(theirs))
    )


def _namesakes(dataset: Dataset, other: Dataset) -> Iterator[tuple[Field, Field]]:
    for ours in filter(_can_link, dataset.fields):
        for theirs in filter(_can_link, other.fields):
            a, b = _subject(ours.name, dataset.label), _subject(theirs.name, other.label)
            both_people = ours.name == dataset.owner_field and theirs.name == other.owner_field
            # "Billing account" is an account. With digits alone, only the same subject will do.
            contained = (a.endswith(b) or b.endswith(a)) and min(len(a.encode()), len(b.encode())) > 3
            is_alike = (both_people or contained) and not all(map(str.isdecimal, ours.values[:20]))
            is_same = vocabulary.words(ours.name) == vocabulary.words(theirs.name) and not _are_counted(ours)
            if a == b or is_alike or is_same:
                yield ours, theirs


def _can_link(field: Field) -> bool:
    if field.kind != "text" or field.role == "text":
        return False
    if (field.name in vocabulary.ROW_NUMBER and _are_counted(field)) or field.name in vocabulary.YEAR:
        return False
    return (
        field.name not in vocabulary.PERIOD and not {value.lower() for value in field.values[:12]} <= vocabulary.YES_NO
    )


def _are_counted(field: Field) -> bool:
    """Any two lists that count their rows have 1, 2 and 3 in common, or A, B and C."""
    return all(value.isdecimal() or len(value) == 1 for value in field.values[:20])


@cache
def _subject(header: str, dataset: str) -> str:
    """What the column names: `Customer ID`, and `id` in `customers`, both name a customer."""
    subject = KEY_WORDS.sub("", vocabulary.words(header)).strip() or vocabulary.words(dataset)
    return re.sub(r"s\b|表$", "", re.sub(r"ies\b", "y", subject)).replace(" ", "")


def _relation(
    ours: Field, our_rows: str, other: Dataset, theirs: Field, their_rows: str, run: Run, *, chosen: bool = False
) -> tuple[tuple[bool, bool, float], Relation] | None:
    a, b = quoted(ours.name), quoted(theirs.name)
    [(their_cells, their_count)] = run(f"SELECT count({b}), count(DISTINCT {b}) FROM {their_rows}")
    unique = their_cells == their_count
    # Two lists of events that both name a region say nothing about each other's rows.
    if not unique and not (theirs.role == "identifier" and ours.role == "identifier"):
        return None
    # A short list may be unique by chance. A list of things starts with them, or is keyed by them.
    if (
        unique
        and not chosen
        and theirs.name not in (other.key, other.name_field, other.fields[0].name)
        and theirs.role != "identifier"
    ):
        return None
    as_text = f"regexp_replace({a}::VARCHAR, '[.]0$', '')" if ours.kind == "number" else a
    our_values = f"SELECT DISTINCT {as_text} AS v FROM {our_rows} WHERE {a} IS NOT NULL"
    their_values = f"SELECT DISTINCT {b} AS v FROM {their_rows} WHERE {b} IS NOT NULL"
    [(our_count, common)] = run(
        f"SELECT count(*), count(t.v) FROM ({our_values}) o LEFT JOIN ({their_values}) t USING (v)"
    )
    near = {}
    if 0 < our_count - common <= MOST_NEAR_MATCHES and their_count <= MOST_COMPARED:
        unmatched = [value for (value,) in run(f"{our_values} EXCEPT {their_values} ORDER BY 1")]
        near = near_matches(unmatched, [value for (value,) in run(their_values)])
    # A list of returns holds few of the orders, but nearly all that it holds are orders.
    share = (common + len(near)) / max(min(our_count, their_count), 1)
    doubtful = share < MOSTLY or (ours.kind == "number" and (common < our_count or not _are_counted(theirs)))
    if not share or (doubtful and not chosen):
        return None
    fields = [field.name for field in other.fields if field.name != theirs.name]
    if fields and not unique:
        # An amount on each line of an order is not the order's amount, even where they happen to agree.
        fields = [name for name in fields if other.field(name).role != "measure"]
        checks = [f"min({quoted(name)}) IS NOT DISTINCT FROM max({quoted(name)})" for name in fields]
        keys = f"SELECT {', '.join(checks) or 'true'} FROM {their_rows} WHERE {b} IS NOT NULL GROUP BY {b}"
        [steady] = run(f"SELECT bool_and(COLUMNS(*)) FROM ({keys})")
        fields = [name for name, is_steady in zip(fields, steady, strict=False) if is_steady]
    relation = Relation(
        field=ours.name, target=other.name, target_field=theirs.name, fields=tuple(fields), near_matches=near
    )
    return (unique, theirs.name == other.key, share * their_count), relation


def near_matches(unmatched: list[str], known: list[str]) -> dict[str, str]:
    """Each value's one counterpart that differs only in spaces, case or punctuation, or by a slip in a long word."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    folded: dict[str, list[str]] = {}
    for value in known:
        folded.setdefault(_fold(value), []).append(value)
    matches, keys = {}, list(folded)
    for value in unmatched:
        found = folded.get(_fold(value), [])
        if not found and len(value) >= 6:
            close = process.extract(_fold(value), keys, scorer=OSA.distance, score_cutoff=1, limit=2)
            found = [other for key, _, _ in close for other in folded[key]]
            found = found if found and _is_slip(value, found[0]) else []
        if len(found) == 1 and _fold(value):
            matches[value] = found[0]
    return matches


def _fold(value: str) -> str:
    """Keeps what tells 1.5 from 15, and C++ from C."""
    return re.sub(r"(?<!\d)[^\w+#]|[^\w+#](?!\d)|_", "", value.casefold())


def _is_slip(one: str, other: str) -> bool:
    """`Drug A` is not `Drug B`, nor `A-1001` `A-1002`, nor `Jon` `Joan`."""
    differing = set(re.findall(r"\w+", one.lower())) ^ set(re.findall(r"\w+", other.lower()))
    return bool(differing) and all(len(word) >= 5 and word.isascii() and word.isalpha() for word in differing)
