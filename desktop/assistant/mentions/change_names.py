"""The names in a request for a change, and whether each picks records or is a new value."""

import re
from collections.abc import Iterator

from connectors import Field
from desktop.assistant.dictionary.record_kinds import is_free_text
from desktop.assistant.mentions.change_terms import follows
from desktop.assistant.mentions.said import Holder, Name, Said
from desktop.language.concepts import wordings
from desktop.language.tokens import is_chinese

_SHORTEST_NAME = 3


def names_in(said: Said) -> list[Name]:
    """Also the first word of a longer name, where the word is nothing else: "Redfern's", "ask marcus"."""
    request, articles = said.request, {each.start for each in said.words if each.has_tag("article")}
    # In "draft a mail", the word is no stage.
    found = [each for each in said.names if each.end + 1 not in articles or (each.start and not each.text.islower())]
    for at, token in enumerate(request.tokens):
        forms, text = {token.key, token.key.removesuffix("s")}, said.text[token.start : token.end]
        taken = any(each.start <= token.start < each.end for each in said.names)
        heading = any(
            each.start <= token.start < each.end and (each.meaning("field") or each.meaning("records"))
            for _, each in said.terms
        )
        if taken or heading or len(token.key) < _SHORTEST_NAME:
            continue
        # An ordinary word is a value where it describes the records or a field: "sent quotes", "at sent stage".
        described = {
            table
            for table, each in said.terms
            if 0 <= each.start - token.end <= 1 and (each.meaning("records") or each.meaning("field"))
        }
        unusual = request.is_unusual(range(at, at + 1))
        holders = (
            [
                each
                for each in _values_of(said)
                if (each.table in described and each.value.lower() == text.lower())
                or (unusual and " " in each.value and each.value.partition(" ")[0].lower() in forms)
            ]
            if described or unusual
            else []
        )
        if 0 < len({each.value for each in holders}) <= 2:
            found.append(Name(token.start, token.end, text, tuple(holders), False))
    return sorted(found, key=lambda each: each.start)


def mentions_of(said: Said, table: str, field: Field) -> list[tuple[int, int]]:
    """Chinese has no spaces, so a heading may have been read as the end of a longer name."""
    terms = (each for own, each in said.terms if own == table)
    found = [
        (each.start, each.end) for each in terms if any(sense.field == field.name for sense in each.meaning("field"))
    ]
    spelt = re.finditer(re.escape(field.label), said.text) if is_chinese(field.label) and len(field.label) > 1 else ()
    return found or [match.span() for match in spelt]


def _values_of(said: Said) -> Iterator[Holder]:
    for table, index in said.dictionary.indexes.items():
        for field in index.dataset.stored_fields:
            if field.role in ("name", "dimension") and not is_free_text(field, index.dataset):
                yield from (Holder(table, field.name, value) for value in field.values)


def is_possessive(name: Name, said: Said) -> bool:
    after, written = said.folded[name.end :].lstrip(), said.folded[name.start : name.end]
    if re.match(r"[\u4e00-\u9fff]{1,3}的", after):  # 已签约状态的: it describes the records.
        return True
    plural = (
        not name.exact and written.endswith("s") and not any(written in each.value.lower() for each in name.holders)
    )
    return (
        after.startswith(wordings("changes", "owns"))
        or written.endswith("'s")
        or plural
        or follows(said, name.start, "owned")
    )


def is_a_new_value(name: Name, said: Said) -> bool:
    takes_over = any(0 <= each.start - name.end <= 1 for each in said.doing("take_over"))
    return takes_over or (follows(said, name.start, "becomes") and not is_possessive(name, said))
