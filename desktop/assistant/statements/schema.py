"""The datasets as a statement's tables: what each is called there, and how they are linked."""

import re
from collections import deque
from collections.abc import Collection
from copy import copy
from dataclasses import dataclass
from functools import cached_property

from connectors import ROW, Dataset, Field
from connectors.inference.vocabulary import ROW_NUMBER
from desktop.assistant.dictionary.dictionary import Dictionary

_RESERVED = re.compile(
    "all|case|cast|check|column|default|desc|end|from|group|in|is|join|left|limit|on|order|right|select|table|to|union|"
    "when|where|window|with"
)
TIME_OF_DAY = " (time)"


def sql_name(name: str) -> str:
    """A name as a model is given it: one that needs no quotes, where there is one."""
    plain = name if name.isidentifier() else "_".join(re.findall(r"[^\W_]+", name.replace("%", " pct "))).lower()
    return plain if plain.isidentifier() and not _RESERVED.fullmatch(plain.lower()) else f'"{plain or name}"'


@dataclass(frozen=True)
class ForeignKey:
    """Each row of `table` has at most one partner in `target`, where `unique` holds."""

    table: str
    field: str
    target: str
    target_field: str
    unique: bool

    @property
    def reverse(self) -> "ForeignKey":
        return ForeignKey(self.target, self.target_field, self.table, self.field, False)


class Schema:
    """Tables go by their names in the dictionary, which tell apart two systems' datasets of one name."""

    def __init__(self, dictionary: Dictionary) -> None:
        self.dictionary = dictionary
        indexes = {name: index for name, index in dictionary.indexes.items() if not index.dataset.sends_messages}
        self.tables = {name: index.dataset.but(name=name) for name, index in indexes.items()}
        known = {(index.connection, index.dataset.name): name for name, index in indexes.items()}
        self.links = [
            ForeignKey(
                name, relation.field, target, relation.target_field, self._is_unique(target, relation.target_field)
            )
            for name, index in indexes.items()
            for relation in index.dataset.relations
            if (target := known.get((index.connection, relation.target)))
        ]

    def with_tables(self, tables: dict[str, Dataset]) -> "Schema":
        other = copy(self)
        other.tables = tables
        return other

    def system(self, table: str) -> str:
        return self.dictionary.indexes[table].connection

    def related(self, table: str, field: str, other: str, other_field: str) -> bool:
        """Whether two columns name the same things: one points at the other, or both at a third."""
        return not self._reach(table, field).isdisjoint(self._reach(other, other_field))

    def path(self, starts: Collection[str], end: str) -> list[ForeignKey] | None:
        """The shortest chain of links from one of some tables to another. Links to keys are tried first."""
        for links in (self._key_links, self.links):
            steps = [*links, *(link.reverse for link in links)]
            queue: deque[tuple[str, list[ForeignKey]]] = deque((start, []) for start in starts)
            seen = set(starts)
            while queue:
                table, taken = queue.popleft()
                if table == end:
                    return taken
                for link in steps:
                    if link.table == table and link.target not in seen:
                        seen.add(link.target)
                        queue.append((link.target, [*taken, link]))
        return None

    def pointer(self, table: str, field: str) -> ForeignKey | None:
        links = [link for link in self._key_links if (link.table, link.field) == (table, field)]
        return links[0] if links else None

    @cached_property
    def _key_links(self) -> list[ForeignKey]:
        return [link for link in self.links if link.unique]

    def _is_unique(self, table: str, field: str) -> bool:
        dataset = self.tables[table]
        return field in (dataset.key, dataset.name_field)

    def _reach(self, table: str, field: str) -> set[tuple[str, str]]:
        ends = {(link.target, link.target_field) for link in self.links if (link.table, link.field) == (table, field)}
        return {(table, field), *ends}


def repeated_key(dataset: Dataset) -> Field | None:
    """The order of an order line: the code that leads the row, and that several rows share."""
    if dataset.key != ROW and dataset.key not in ROW_NUMBER:
        return None
    pointers = {relation.field for relation in dataset.relations if len(relation.fields) > 1}
    codes = [field for field in dataset.own_fields[:2] if field.role == "identifier" and field.name != dataset.key]
    return next((field for field in codes[:1] if field.name not in pointers), None)
