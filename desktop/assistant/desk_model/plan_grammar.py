"""The plans that a desk model may write. Each thing in the request has its place, and the model chooses its column."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from connectors import Dataset, Field
from connectors.engine.duck import literal
from desktop.assistant.arguments.addressees import addressings
from desktop.assistant.arguments.calls import MessageCall
from desktop.assistant.conversation.listed import THEM
from desktop.assistant.desk_model.plan_data import Pick, PlanData, Reachable
from desktop.assistant.desk_model.plan_terms import PlanTerms
from desktop.assistant.dictionary import record_kinds
from desktop.assistant.statements.schema import sql_name
from desktop.assistant.statements.table_lines import period_sql
from desktop.language.concepts import is_contact_detail
from desktop.language.numerals import Numeral

_TEXT = r'''"'" [^'\n{}]{1,80} "'"'''
_NEW_LINE = r'"\n"'


class Place(NamedTuple):
    """The alternatives for one step of a plan, and whether it can do without."""

    options: Iterable[str]
    needed: bool = False
    # Where the request has it. A model follows that order, and would skip what came earlier in another.
    start: int = 0


class PlanGrammar:
    def __init__(self, terms: PlanTerms, data: PlanData) -> None:
        self._terms, self._data, self._schema, self._said = terms, data, data.schema, terms.said
        self._rules: dict[str, str] = {}
        # The values that the plan being described must pick its records by.
        self._picked: set[str] = set()

    def text(self) -> str:
        data = self._data
        added = [Place([self._add(name, None)]) for name in self._schema.tables if data.may_add(name)]
        alone = "" if self._said.doing("each") else self._in_order(added, _NEW_LINE)
        named = (
            self._in_order([Place([_text(each)], True) for each in data.recipients], '", "') if data.may_mail else ""
        )
        to_the_named = named and f'"MAIL " {named} ": " {self._mail([])}'
        plans = (
            [to_the_named]
            if to_the_named and data.only_mails
            else [*map(self._block, data.sources), alone, to_the_named]
        )
        root = self._rule([*plans, "" if any(plans) and data.must_mail else '"NONE"'])
        return "\n".join([f"root ::= {root}", *(f"{name} ::= {rule}" for name, rule in self._rules.items())])

    def _rule(self, options: Iterable[str]) -> str:
        """The name of a new rule, or nothing if there is no option."""
        if not (found := list(dict.fromkeys(filter(None, options)))):
            return ""
        self._rules[name := f"r{len(self._rules)}"] = " | ".join(found)
        return name

    def _in_order(self, places: Iterable[Place], between: str) -> str:
        """At least one, and each at most once. A small model that is free to repeat itself does."""
        found = [(rule, each.needed) for each in places if (rule := self._rule(each.options))]
        options = []
        for at, (first, needed) in enumerate(found):
            options.append(
                " ".join([first, *(f"({between} {rule})" + "?" * (not must) for rule, must in found[at + 1 :])])
            )
            if needed:
                break
        return self._rule(options)

    def _block(self, table: str) -> str:
        data, dataset = self._data, self._schema.tables[table]
        deletes = "delete" in dataset.operations and self._said.doing("delete")
        makes = any(name != table and data.must_add(name) for name in self._schema.tables)
        sets_a_name = any(data.is_surely_set(table, each) for each in dataset.stored_fields)
        picks = list(
            data.picks(
                table, has_other_work=bool(self._terms.has_steps or makes or data.must_mail or deletes or sets_a_name)
            )
        )
        self._picked = {value for each in picks if each.needed for values in each.values.values() for value in values}
        adds = [
            Place([self._add(name, table)], data.must_add(name))
            for name in self._schema.tables
            if name != table and data.may_add(name)
        ]
        ways = addressings(MessageCall(each=table, to=""), self._schema.dictionary) if data.may_mail else []
        mails = Place(
            [f"{_text(f'MAIL {sql_name(each.name)}: ')} {self._mail(data.columns(table))}" for each in ways],
            data.must_mail,
        )
        only_changes = not (data.must_mail or any(each.needed for each in adds))
        sets = (
            self._sets(dataset, table, updating=True, all_of_it=only_changes) if "update" in dataset.operations else ""
        )
        steps = self._terms.has_steps and not any(each.needed for each in adds)
        change = Place([sets and f'"SET " {sets}', '"DELETE"' if deletes else ""], steps)
        actions = self._in_order([change, *adds, mails], _NEW_LINE)
        if not actions or (data.must_mail and not ways):
            return ""
        places = [
            each for place in self._tests(table, picks) if (each := place._replace(options=list(place.options))).options
        ]
        tests = self._in_order(sorted(places, key=lambda each: each.start), '" AND "')
        where = tests and f'(" WHERE " {tests})' + "?" * (not any(each.needed for each in places))
        return f"{_text(f'FROM {sql_name(table)}')} {where} {_NEW_LINE} {actions}"

    def _mail(self, columns: Sequence[Reachable]) -> str:
        """It greets by name, and can have no placeholder that nothing fills."""
        fields = (each for each in columns if "." not in each.written or self._data.is_named(each.table, each.field))
        names = [f"{{{each.written.rpartition('.')[2].strip(chr(34))}}}" for each in fields]
        piece = self._rule([r"[^|{}\[\]\n]", *map(_text, names)])
        greeting = self._rule(map(_text, ("Dear {name}, ", "Hi {first name}, ", "{name}，")))
        has_names = columns or all("@" not in each and "#" not in each for each in self._data.recipients)
        return f'{piece}{{1,70}} " | " {greeting if has_names else ""} {piece}{{1,300}}'

    def _add(self, table: str, source: str | None) -> str:
        sets = self._sets(self._schema.tables[table], source, updating=False, all_of_it=False)
        return sets and f"{_text(f'ADD {sql_name(table)} SET ')} {sets}"

    def _sets(self, dataset: Dataset, source: str | None, *, updating: bool, all_of_it: bool) -> str:
        """With `all_of_it`, no other line could take the request's numbers and dates."""
        fields = [each for each in dataset.stored_fields if each.writable and each.name != dataset.key]
        fields = [each for each in fields if updating or not (source and self._schema.pointer(dataset.name, each.name))]
        columns = self._data.columns(source) if source else []
        texts = (self._set_text(dataset, each, columns, updating) for each in fields if each.kind == "text")
        numbers = [
            each for each in fields if each.kind == "number" and self._data.is_meant(dataset, each, surely=not updating)
        ]
        dates = [each for each in fields if each.kind == "date" and self._data.is_meant(dataset, each)]
        if record_kinds.is_a_log(dataset):
            days = [each for each in self._terms.days if each <= self._terms.today] or [self._terms.today]
            timing = [Place(_assignments((each, day) for each in dates for day in days), True)]
        else:
            timing = list(self._set_dates(dataset, dates, columns, updating, all_of_it))
        amounts = (
            Place(
                _assignments(
                    (each, value)
                    for each in self._nearest(dataset, numbers, number)
                    for value in self._amounts(number, each, columns, updating)
                ),
                all_of_it or (updating and (self._terms.has_steps or self._data.are_notes)),
            )
            for number in self._terms.amounts
        )
        return self._in_order([*texts, *amounts, *timing], '", "')

    def _nearest(self, dataset: Dataset, fields: list[Field], number: Numeral) -> list[Field]:
        columns = [Reachable(dataset.name, each.name, each) for each in fields]
        return [each.field for each in self._data.nearest(columns, number.start)]

    def _set_text(self, dataset: Dataset, field: Field, columns: list[Reachable], updating: bool) -> Place:
        data = self._data
        others = [each for each in _alike(columns, field) if not (updating and each.written == sql_name(field.name))]
        values = data.to_set(dataset.name, field, self._picked, updating=updating)
        copied = [
            each.written
            for each in others
            if data.is_named(each.table, each.field) or (values and "." not in each.written)
        ]
        copied = [each for each in copied if "." not in each] or copied
        # Someone who is named for it is not to be passed over for the record's own owner.
        given_to = bool(values) and not updating and (not data.are_notes or record_kinds.holds_people(field, dataset))
        options = _assignments((field, each) for each in (*map(literal, values), *(() if given_to else copied)))
        is_named = data.is_named(dataset.name, field) and field.role not in ("dimension", "identifier")
        names_it = not updating and (field.name == dataset.name_field or record_kinds.is_subject(field))
        given = is_named and not values and not data.must_mail and self._said.doing("update", "create")
        if not field.closed and (
            names_it or given or (not updating and is_contact_detail(field) and "@" in self._said.text)
        ):
            options.append(f"{_text(f'{sql_name(field.name)} = ')} {_TEXT}")
        return Place(options, names_it or given_to or (updating and data.is_surely_set(dataset.name, field)))

    def _amounts(self, number: Numeral, field: Field, columns: list[Reachable], updating: bool) -> Iterator[str]:
        terms = self._terms
        named = [each.written for each in _alike(columns, field) if self._data.is_named(each.table, each.field)]
        starts = dict.fromkeys([*([sql_name(field.name)] if updating else []), *named])
        outright, step = terms.as_a_value(number, field), terms.as_a_step(number, field)
        yield from [outright] if outright else []
        yield from (f"{start} {sign} {step}" for start in starts for sign in terms.signs if step)

    def _set_dates(
        self, dataset: Dataset, dates: list[Field], columns: list[Reachable], updating: bool, all_of_it: bool
    ) -> Iterator[Place]:
        terms = self._terms
        own = [each for each in columns if each.field.kind == "date" and "." not in each.written]
        named = [each.written for each in own if self._data.is_named(each.table, each.field)]

        def moved(field: Field, length: str) -> Iterator[tuple[Field, str]]:
            starts = [sql_name(field.name), *named] if updating else named or [each.written for each in own]
            return ((field, f"{start} {sign} {length}") for start in dict.fromkeys(starts) for sign in terms.signs)

        steps = [[pair for each in dates for pair in moved(each, length)] for length in terms.steps_in_time]
        days = [[(each, day) for each in dates] for day in terms.days]
        if updating and self._data.are_notes:
            for each in dates:
                beside = terms.days_beside(self._data.words_for(dataset.name, each))
                yield Place(_assignments((each, day) for day in beside), True)
        elif not updating:
            yield Place(
                _assignments(pair for pairs in (*steps, *days) for pair in pairs), record_kinds.is_work(dataset)
            )
        elif not (steps or days):
            yield Place(
                _assignments((each, other) for each in dates for other in named if other != sql_name(each.name))
            )
        else:
            # With a task beside it, a date goes to the record only if the request names one of its dates.
            wanted = all_of_it or any(self._data.is_named(dataset.name, each) for each in dates)
            yield from (Place(_assignments(pairs), all_of_it) for pairs in (*steps, *days) if wanted)

    def _tests(self, table: str, picks: list[Pick]) -> Iterator[Place]:
        terms, data, columns = self._terms, self._data, self._data.columns(table)
        if data.listed:
            yield Place([_text(THEM)], data.follows_a_read)
        if data.listed and data.follows_a_read:
            return
        near = [each for each in columns if each.table == table or data.is_named(each.table, each.field)]
        for pick in picks:
            tests = (
                test for column, values in pick.values.items() for test in self._text_tests(column, values, pick.needed)
            )
            yield Place(tests, pick.needed, pick.start)
        for column in near:
            for word in data.words_in(column) if column.table == table else ():
                yield Place([_text(f"{column.written} LIKE {literal(f'%{word}%')}")], True, self._said.text.find(word))
        lacking = [each for each in near if data.is_lacking(each)]
        lacking = [each for each in lacking if each.table == table] or lacking
        yield Place(
            (_text(f"{each.written} IS NULL") for each in lacking), True, min(map(data.position, lacking), default=0)
        )
        for sign, number in terms.bounds:
            numeric = data.nearest([each for each in near if each.field.kind == "number"], number.start)
            pairs = ((each, terms.written(number, each.field)) for each in numeric)
            yield Place((_text(f"{each.written} {sign} {value}") for each, value in pairs if value), True, number.start)
        dated = [each for each in near if each.field.kind == "date"]
        dated = [each for each in dated if data.is_named(each.table, each.field)] or dated
        for when in (*([period_sql(each)] for each in terms.stretches), *terms.tests_in_time):
            yield Place(
                [_text(f"{each.written} {test}") for each in dated for test in when], True, len(self._said.text)
            )

    def _text_tests(self, column: Reachable, values: list[str], needed: bool) -> Iterator[str]:
        """Names that must all be used are alternatives, or some of them are left out."""
        written, negated = list(map(literal, dict.fromkeys(values))), bool(self._said.doing("not", "rest"))
        if written[1:]:
            yield from (
                _text(f"{column.written} {sign} ({', '.join(written)})") for sign in ("IN", "NOT IN")[: 1 + negated]
            )
        if not (written[1:] and needed) or negated or self._data.are_notes:
            yield from (
                _text(f"{column.written} {sign} {each}") for each in written for sign in ("=", "<>")[: 1 + negated]
            )


def _assignments(pairs: Iterable[tuple[Field, str]]) -> list[str]:
    return [_text(f"{sql_name(field.name)} = {value}") for field, value in pairs]


def _alike(columns: Iterable[Reachable], field: Field) -> list[Reachable]:
    if field.kind != "text":
        return [each for each in columns if (each.field.kind, each.field.unit) == (field.kind, field.unit)]
    return [
        each
        for each in columns
        if field.role == "dimension" and not set(each.field.values[:50]).isdisjoint(field.values)
    ]


def _text(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
