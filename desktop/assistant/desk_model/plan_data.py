"""The datasets, columns and values that a request gives a plan to choose from."""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from connectors import Dataset, Field, Filter, Query
from connectors.rules import ADDRESS
from desktop.assistant.arguments.addressees import person_field
from desktop.assistant.conversation.listed import THEM, Listed
from desktop.assistant.dictionary import record_kinds
from desktop.assistant.dictionary.index import Fit
from desktop.assistant.dictionary.outboxes import address_field
from desktop.assistant.mentions import change_names, change_terms
from desktop.assistant.mentions.notes import sentences_of
from desktop.assistant.mentions.said import Holder, Name, Said
from desktop.assistant.model_access.findings import own_values
from desktop.assistant.statements.schema import Schema, sql_name
from desktop.assistant.statements.table_lines import filter_sql
from desktop.language.concepts import is_about
from desktop.language.tokens import words_of

MOST_TOLD = FEW_VALUES = 8
_NEXT_TO = _MOST_SOUGHT = 4


class Reachable(NamedTuple):
    table: str
    written: str
    field: Field

    def __hash__(self) -> int:
        return hash(self.written)


class Pick(NamedTuple):
    start: int
    values: dict[Reachable, list[str]]
    needed: bool


class PlanData:
    def __init__(self, said: Said, schema: Schema, listed: Listed | None, *, follows_a_read: bool) -> None:
        self.said, self.schema, self.listed, self.follows_a_read = said, schema, listed, follows_a_read
        self.are_notes = bool(sentences_of(said.text))
        # Beside a task, "send" or "remind" is what the task is about.
        mails = change_terms.has_word(said, "mail") or not change_terms.is_about_tasks(said)
        self.may_mail = bool(schema.dictionary.outboxes) and change_terms.may_ask_for_mail(said) and mails
        self.must_mail = self.may_mail and change_terms.has_word(said, "mail") and not self._sets_an_address

    @cached_property
    def names(self) -> list[Name]:
        """In "open proposals", the narrower name holds."""
        permitted, names = self.schema.dictionary.values, change_names.names_in(self.said)
        sets = [set(each.holders) for each in names]
        wide = [each for each in names if any(other < set(each.holders) for other in sets)]
        kept = (each for each in names if each not in wide or len({h.value for h in each.holders}) == 1)
        return [
            replace(each, holders=tuple(h for h in each.holders if h.value in permitted(h.table, h.field)))
            for each in kept
        ]

    @cached_property
    def sources(self) -> list[str]:
        """The datasets that a plan could be about."""
        said, tables = self.said, self.schema.tables
        if self.listed and self.follows_a_read:
            return [self.listed.dataset]
        named = {name for name in tables if change_terms.names_records(said, name)}
        known = named | {table for table, each in said.terms if any(sense.fit > Fit.PART for sense in each.senses)}
        known |= {each.table for name in self.names for each in name.holders} | {
            self.listed.dataset if self.listed else ""
        }
        known |= {link.table for link in self.schema.links if link.target in known and tables[link.table].operations}
        made = {name for name in tables if record_kinds.is_work(tables[name]) and self.may_add(name)}
        is_made = self.are_notes or (
            said.doing("create", "each") if named - made else said.doing("create") and said.doing("each")
        )
        possible = {name: self._fit(name) for name in tables if name in known and not (is_made and name in made)}
        return [name for name, fit in possible.items() if fit == max(possible.values())] or list(tables)

    def _fit(self, table: str) -> int:
        """How many of the request's words it has a place for. Its own count twice."""
        reachable = {(each.table, each.field.name) for each in self.columns(table)}
        worth: dict[int, int] = {}
        named = [(name.start, each.table, each.field) for name in self.names for each in name.holders]
        for own, each in self.said.terms:
            named += [(each.start, own, sense.field) for sense in each.meaning("field")]
            worth |= {each.start: 2} if own == table and each.meaning("records") else {}
        for start, own, field in (each for each in named if each[1:] in reachable):
            worth[start] = max(
                worth.get(start, 0),
                2 + 2 * (own == table and field == self.schema.tables[own].key) if own == table else 1,
            )
        return sum(worth.values())

    def columns(self, table: str) -> list[Reachable]:
        """Its own, and its parents'."""
        schema, own = self.schema, self.schema.tables[table].stored_fields
        found = [Reachable(table, sql_name(each.name), each) for each in own]
        parents = {link.target for link in schema.links if link.table == table and link.unique}
        parents |= {link.target for link in schema.links if link.table in parents and link.unique}
        for name, parent in schema.tables.items():
            # A column of the same name is the link or a copy, unless it is the parent's own owner or state.
            apart = [
                each
                for each in parent.stored_fields
                if record_kinds.holds_people(each, parent) or is_about(each, "status")
            ]
            fields = (
                each for each in parent.stored_fields if each in apart or each.name not in {field.name for field in own}
            )
            found += [
                Reachable(name, f"{sql_name(name)}.{sql_name(each.name)}", each)
                for each in fields
                if name in parents - {table}
            ]
        return found

    def is_named(self, table: str, field: Field) -> bool:
        return bool(self._mentions(table, field))

    def is_meant(self, dataset: Dataset, field: Field, *, surely: bool = False) -> bool:
        """It is named, or no other of its kind is."""
        alike = [each for each in dataset.stored_fields if each.kind == field.kind]
        return self.is_named(dataset.name, field) or not (
            surely or any(self.is_named(dataset.name, each) for each in alike)
        )

    def is_lacking(self, column: Reachable) -> bool:
        """ "With no owner". "No contact in 90 days" is about a date that is there."""
        said, cues = self.said, self.said.doing("not", "empty")
        timed = any(change_terms.picks_records(each, said) for each in change_terms.lengths(said))
        if self.are_notes or (timed and column.field.kind == "date") or self._values(column.table, column.field):
            return False
        return any(
            min(abs(start - cue.end), abs(cue.start - end)) <= _NEXT_TO
            for start, end in self._mentions(column.table, column.field)
            for cue in cues
        )

    def picks(self, source: str, *, has_other_work: bool) -> Iterator[Pick]:
        """For each name that could pick records, or each run of names of one kind, the columns that hold it."""
        columns, dataset = self.columns(source), self.schema.tables[source]
        found: dict[tuple[Reachable, ...], Pick] = {}
        for name in (each for each in self.names if not self._is_for_a_new_value(each, source)):
            places = {(each.table, each.field) for each in name.holders}
            held = [each for each in columns if (each.table, each.field.name) in places]
            own = [each for each in held if each.table == source]
            if held := [each for each in held if each in own or not own or self._outranks(each, own[0])]:
                fixed = not own or any(self._names_a_record(dataset, each.field) for each in own)
                needed = fixed or change_names.is_possessive(name, self.said) or (has_other_work and not self.are_notes)
                earlier = found.get(key := tuple(held), Pick(name.start, {}, False))
                values = {
                    each: [
                        *earlier.values.get(each, ()),
                        *(h.value for h in name.holders if (h.table, h.field) == (each.table, each.field.name)),
                    ]
                    for each in held
                }
                found[key] = Pick(earlier.start, values, earlier.needed or needed)
        keyed = [each for held, each in found.items() if held[0].field == dataset.find(dataset.key)]
        if keyed and self.are_notes:
            yield keyed[0]
            return
        yield from found.values()
        taken = {column for held in found for column in held}
        for column in (each for each in columns if each.table == source and each not in taken):
            mine = [
                me
                for me in self._values(source, column.field)
                if column.field.name == dataset.owner_field and self.said.doing("mine")
            ][-1:]
            if offered := mine or (self._implied(source, column.field) * (not self._values(source, column.field))):
                yield Pick(
                    self.said.doing("mine")[0].start if mine else self.position(column), {column: offered}, bool(mine)
                )

    def words_for(self, table: str, field: Field) -> list[str]:
        return [self.said.text[start:end] for start, end in self._mentions(table, field)] or [words_of(field.label)[0]]

    def position(self, column: Reachable) -> int:
        return next((start for start, _ in self._mentions(column.table, column.field)), 0)

    def nearest(self, columns: list[Reachable], start: int) -> list[Reachable]:
        """Of several that the request names, a number belongs to the one that is named last before it."""
        before = [(at, each) for each in columns for at, _ in self._mentions(each.table, each.field) if at < start]
        several = len([each for each in columns if self.is_named(each.table, each.field)]) > 1
        last = max((at for at, _ in before), default=0)
        return [each for at, each in before if at == last] if several and before else columns

    def _outranks(self, parents: Reachable, own: Reachable) -> bool:
        return self.is_named(parents.table, parents.field) and not self.is_named(own.table, own.field)

    def _names_a_record(self, dataset: Dataset, field: Field) -> bool:
        return field.role != "dimension" or bool(self.schema.pointer(dataset.name, field.name))

    def _is_for_a_new_value(self, name: Name, source: str) -> bool:
        """In "move it to Won", Won is not where the record stands now. Nor is the one who is to do a task."""
        tables = self.schema.tables
        fields = [(tables[each.table], tables[each.table].field(each.field)) for each in name.holders]
        people = any(record_kinds.holds_people(field, dataset) for dataset, field in fields)
        if (
            people
            and not change_names.is_possessive(name, self.said)
            and any(each != source and self.must_add(each) for each in tables)
        ):
            return True
        settable = any(dataset.name == source and not self._names_a_record(dataset, field) for dataset, field in fields)
        return (settable or people) and change_names.is_a_new_value(name, self.said)

    def to_set(self, table: str, field: Field, picked: Collection[str], *, updating: bool) -> list[str]:
        if updating and (
            field.role == "name" or (self.schema.pointer(table, field.name) and not self.is_named(table, field))
        ):
            return []
        owners = {
            each.value for name in self.names if change_names.is_possessive(name, self.said) for each in name.holders
        }
        tables = self.schema.tables
        holders = (
            each for name in self.names for each in name.holders if each.table != table and self.must_add(each.table)
        )
        doers = [
            each.value
            for each in holders
            if record_kinds.holds_people(tables[each.table].field(each.field), tables[each.table])
        ]
        if updating and not set(doers).isdisjoint(field.values) and not self.is_named(table, field):
            return []
        if updating and self.are_notes:
            return self._new(table, field)
        named = self._values(table, field, anywhere=True)
        free = [each for each in named if each not in owners and each not in picked]
        return self._new(table, field) * updating or free or self._implied(table, field) * (updating and not named)

    def is_surely_set(self, table: str, field: Field) -> bool:
        return bool(self._new(table, field))

    def words_in(self, column: Reachable) -> list[str]:
        """The request's unusual words that a field of free text holds. Its values are not listed, so it is asked."""
        dictionary, field = self.schema.dictionary, column.field
        words = self.said.unknown_words if field.role == "text" and not self.are_notes and not self.may_mail else ()

        def is_held(word: str) -> bool:
            holding = (Filter(field=field.name, op="contains", values=(word,)),)
            query = Query(dataset=dictionary.dataset(column.table).name, filters=holding, limit=1)
            return bool(dictionary.access(column.table).query(query).rows)

        return [word for word in words[:_MOST_SOUGHT] if len(word) > 3 and is_held(word)]

    def may_add(self, table: str) -> bool:
        dataset, named = self.schema.tables[table], change_terms.names_records(self.said, table)
        asked = named and (
            record_kinds.is_work(dataset)
            or bool(self.said.doing("create") and not change_terms.directions(self.said) - {1})
        )
        people = address_field(dataset) is not None and "@" in self.said.text
        in_notes = self.are_notes and (record_kinds.is_for_things_to_do(dataset) or people)
        return "create" in dataset.operations and (asked or in_notes or self.must_add(table))

    def must_add(self, table: str) -> bool:
        """For a plan that is about other records."""
        dataset = self.schema.tables[table]
        if record_kinds.is_a_log(dataset):
            return self.are_notes and change_terms.has_word(self.said, "met")
        return record_kinds.is_for_things_to_do(dataset) and change_terms.names_records(self.said, table)

    @cached_property
    def recipients(self) -> list[str]:
        """Those whom the request names: people, addresses and channels."""
        said = self.said
        people = [
            each.value
            for name in self.names
            for each in name.holders
            if self._is_a_person(each) and not change_names.is_possessive(name, said)
        ]
        boss = self.schema.dictionary.boss if said.doing("boss") else None
        written = [*ADDRESS.findall(said.text), *re.findall(r"#[\w-]+", said.text)]
        return list(dict.fromkeys([*people, *written, *filter(None, [boss])]))

    @property
    def only_mails(self) -> bool:
        """And only to those whom it names."""
        others = any(not any(map(self._is_a_person, name.holders)) for name in self.names)
        return self.must_mail and not (others or self.said.doing("update", "create", "delete"))

    def told(self) -> list[str]:
        values = [each for name in self.names for each in self._told(name)][:MOST_TOLD]
        values += own_values(self.schema)[:1] if self.said.doing("mine") else []
        return [*values, *([f'"{THEM}" are in {sql_name(self.listed.dataset)}: WHERE {THEM}'] if self.listed else [])]

    def _told(self, name: Name) -> list[str]:
        columns: dict[tuple[str, str], list[str]] = {}
        for each in sorted(name.holders, key=lambda each: bool(self.schema.pointer(each.table, each.field))):
            columns.setdefault((each.table, each.field), []).append(each.value)
        shared = len({field for _, field in columns}) < len(columns)
        told = (
            ("" if shared else f"{sql_name(table)}.") + filter_sql(Filter(field=field, values=tuple(values[:6])))
            for (table, field), values in columns.items()
        )
        return list(dict.fromkeys(told))[:2]

    def _mentions(self, table: str, field: Field) -> list[tuple[int, int]]:
        return change_names.mentions_of(self.said, table, field)

    def _values(self, table: str, field: Field, *, anywhere: bool = False) -> list[str]:
        """With `anywhere`, a colleague who has no record here yet counts too."""
        dataset, tables = self.schema.tables[table], self.schema.tables
        people = anywhere and record_kinds.holds_people(field, dataset)
        found = [
            each.value
            for name in self.names
            for each in name.holders
            if (each.table, each.field) == (table, field.name)
            or (people and record_kinds.holds_people(tables[each.table].field(each.field), tables[each.table]))
        ]
        me = dataset.signed_in_as or self.schema.dictionary.person.name
        mine = field.name == dataset.owner_field and self.said.doing("mine", "me") and me in field.values
        return list(dict.fromkeys([*found, *([me] if mine else [])]))

    def _new(self, table: str, field: Field) -> list[str]:
        if field.role != "dimension" or self.schema.pointer(table, field.name):
            return []
        names = (each for each in self.names if change_names.is_a_new_value(each, self.said))
        return [
            each.value for name in names for each in name.holders if (each.table, each.field) == (table, field.name)
        ]

    def _implied(self, table: str, field: Field) -> list[str]:
        """All the states of a record, where a word that the data lacks may stand for one."""
        listed = self.schema.dictionary.values(table, field.name) if field.role == "dimension" else ()
        is_state = len(listed) <= FEW_VALUES and not record_kinds.holds_people(field, self.schema.tables[table])
        return list(listed) if is_state and self.is_named(table, field) else []

    def _is_a_person(self, holder: Holder) -> bool:
        dataset = self.schema.tables[holder.table]
        return address_field(dataset) is not None and dataset.field(holder.field) == person_field(dataset)

    @property
    def _sets_an_address(self) -> bool:
        return "@" in self.said.text and bool(self.said.doing("update", "create"))
