"""Puts together the call for a request to change, add or delete records."""

import re

from connectors import Cell, Field, Filter, Operation, tr
from desktop.assistant.calls import ChangeCall
from desktop.assistant.dictionary.concepts import field_about, is_about
from desktop.assistant.dictionary.index import FEW_VALUES, Fit
from desktop.assistant.language.calendar import shifted
from desktop.assistant.language.tokens import is_chinese
from desktop.assistant.reader.conditions import Conditions
from desktop.assistant.reader.dates import as_filter, doubt_about, period_of, read_dates
from desktop.assistant.reader.mentions import Mention
from desktop.assistant.reader.phrase import GLUE, Phrase
from desktop.assistant.reader.understanding import Unclear

VERBS = ("update", "assign", "take_over", "delete", "create")


def change_verbs(phrase: Phrase) -> list[Mention]:
    """The verbs that ask for a change, as opposed to asking about one or ruling one out."""
    verbs = [
        each for each in phrase.mentions if each.does(*VERBS) and each.kind == "word" and _is_a_command(phrase, each)
    ]
    if any(_is_negated(phrase, verb) for verb in verbs):
        phrase.result.intent, phrase.result.leaves_alone = "read", True
        return []
    return [verb for verb in verbs if not _is_in_a_question(phrase, verb)]


def is_question(phrase: Phrase) -> bool:
    return any(_is_in_a_question(phrase, each) for each in phrase.mentions if each.kind == "term")


def _is_a_command(phrase: Phrase, verb: Mention) -> bool:
    """ "The change in sales" and "how much did we make" have no verb of change."""
    before, after = phrase.before(verb, ""), phrase.after(verb, "")
    if before and (
        before.text.lower() in ("the", "a", "an", "any", "percent", "percentage", "%", "biggest")
        or (before.kind == "term" and verb.does("growth"))
    ):
        return False
    if (
        after
        and after.text.lower() in ("in", "of", "up", "for")
        and not verb.does("take_over")
        and verb.text.lower() != "set"
    ):
        return False
    asks_figure = phrase.says(
        "count", "how_much", "average", "each", "growth", "share", "highest", "lowest"
    ) and not verb.does("growth")
    return not (asks_figure and not any(each.does("to") for each in phrase.sentence(verb)) and not verb.does("delete"))


def _is_negated(phrase: Phrase, verb: Mention) -> bool:
    before = phrase.before(verb, *GLUE, "to")
    if before and before.does("not") and not before.used:
        return True
    opening = [each for each in phrase.sentence(verb) if each.start < verb.start]
    return any(
        each.text.lower() in ("don't", "dont", "never", "hold off", "不要", "别", "不用", "先别") for each in opening
    ) and not any(each.kind == "pause" for each in opening[-3:])


def _is_in_a_question(phrase: Phrase, mention: Mention) -> bool:
    sentence = phrase.sentence(mention)
    first = next(
        (
            each
            for each in sentence
            if each.text.lower() not in ("so", "and", "hey", "hi", "ok", "um", "please") and each.kind != "pause"
        ),
        mention,
    )
    opens = first.does("asks", "which", "who", "count", "how_much") or first.text.lower() in (
        "is",
        "are",
        "does",
        "do",
        "have",
        "how",
        "where",
    )
    wonders = any(each.does("asks") and (is_chinese(each.text) or each.text.lower() == "whether") for each in sentence)
    checks = any(
        each.text.lower() in ("check", "know", "see", "wondering", "remember")
        and (later := phrase.after(each))
        and (later.does("if", "asks"))
        for each in sentence
    )
    return opens or wonders or checks


class Change:
    def __init__(self, phrase: Phrase, verbs: list[Mention], earlier: tuple[Filter, ...]) -> None:
        self._phrase, self._dataset, self._verbs, self._earlier = phrase, phrase.dataset, verbs, earlier
        self._conditions = Conditions(phrase)
        self._values: dict[str, Cell] = {}

    def call(self) -> ChangeCall:
        phrase = self._phrase
        op = self._operation()
        phrase.claim([("op", op)], *self._verbs)
        phrase.use(*phrase.doing("if", "rows"), *(each for each in phrase.doing(*VERBS) if each.kind == "word"))
        if op == "create":
            self._new_record()
            return ChangeCall(op=op, dataset=phrase.result.dataset, values=self._values)
        if op == "update":
            self._targets()
        filters = self._filters()
        if op == "update" and not self._values and not phrase.result.unclear:
            phrase.result.open.add("target")
        if not filters and not phrase.result.unclear:
            phrase.result.open.add("record")
        for mention in phrase:
            if phrase.is_thing(mention) or any(
                phrase.names(mention, name) for name in (*self._values, *(item.field for item in filters))
            ):
                phrase.use(mention)
        return ChangeCall(op=op, dataset=phrase.result.dataset, filters=filters, values=self._values)

    def _operation(self) -> Operation:
        if any(verb.does("delete") for verb in self._verbs):
            # "Remove the discount on…" is about one field, and must not take the whole record.
            target = self._phrase.after(
                next(verb for verb in self._verbs if verb.does("delete")),
                *GLUE,
                over=lambda each: bool(each.meaning("value")),
            )
            field = self._phrase.field(target, own=True, sure=True)
            if (
                field
                and target
                and not self._phrase.is_thing(target)
                and not target.meaning("records")
                and not self._labels_a_value(target)
            ):
                self._set(field, None, target)
                return "update"
            return "delete"
        creates = next((verb for verb in self._verbs if verb.does("create")), None)
        if creates:
            target = self._phrase.after(creates)
            adds_a_field = self._phrase.field(target, own=True, sure=True) and not self._phrase.is_thing(target)
            return "update" if adds_a_field else "create"
        return "update"

    def _labels_a_value(self, mention: Mention) -> bool:
        near = (self._phrase.before(mention, ""), self._phrase.after(mention, ""))
        return any(self._phrase.names(mention, sense.field) for each in near if each for sense in each.meaning("value"))

    def _set(self, field: Field, value: Cell, *mentions: Mention | None, hint: str = "") -> None:
        self._values[field.name] = value
        self._phrase.claim([("set", field.name, value)], *mentions, hint=hint)

    def _targets(self) -> None:
        phrase = self._phrase
        first_verb = self._verbs[0]
        links = [
            each for each in phrase.doing("to") if each.start > first_verb.start or phrase.field(phrase.before(each))
        ]
        # "Assigned to Lena" describes the records, unless it is what is asked for.
        for link in reversed(links):
            named = self._field_before(link)
            if self._values and not (named and self._joined(named)):
                continue
            self._target_after(link, named)
        if not self._values and not phrase.result.unclear:
            self._target_without_link()
        for verb in self._verbs:
            if (
                verb.does("assign")
                and self._dataset.owner_field
                and self._dataset.owner_field not in self._values
                and self._values
            ):
                for atom in [("set", name, value) for name, value in self._values.items()]:
                    hint = tr("I took “{word}” to mean this.").format(word=verb.text)
                    phrase.claim([atom], hint=hint if verb.text.lower() not in ("give", "转") else "")

    def _joined(self, named: Mention) -> bool:
        return any(
            each.does("and") or each.kind == "pause" for each in self._phrase.mentions if each.start > named.start
        )

    def _field_before(self, link: Mention) -> Mention | None:
        """The field that is being set: the nearest one named since the last value was set."""
        phrase = self._phrase
        earlier = [each for each in phrase.sentence(link) if each.start < link.start]
        for mention in reversed(earlier):
            if mention.does("to") and mention.kind == "word":
                return None
            field = phrase.field(mention, own=True)
            if field is None or mention.used or mention.meaning("records") or self._labels_a_value(mention):
                continue
            # In "move the customer to Raj", "customer" is the record and not its name.
            if mention.senses[0].fit >= Fit.EXACT or field.name not in (self._dataset.key, self._dataset.name_field):
                return mention
        return None

    def _target_after(self, link: Mention, named: Mention | None) -> None:
        phrase = self._phrase
        target = phrase.after(
            link,
            "filler",
            "place",
            "possessive",
            "to",
            over=lambda each: bool(each.meaning("field")) and not each.meaning("value") and not each.used,
        )
        if target is None or target.used or target.kind in ("stop", "pause"):
            return
        fields = [phrase.index.fields[sense.field] for sense in named.meaning("field")] if named else []
        own = [sense for sense in target.meaning("value") if not phrase.index.fields[sense.field].link]
        matching = [sense for sense in own if any(field.name == sense.field for field in fields)]
        if (
            target.does("me")
            and (owner := self._dataset.find(self._dataset.owner_field))
            and phrase.person.name in owner.values
        ):
            self._set(owner, phrase.person.name, target, link)
        elif matching or (own and (named is None or not self._takes_free_values(named, target))):
            self._known_target(target, link, named if matching else None)
        elif named and (field := self._field_for(named, target)):
            self._free_target(field, target, named, link)
        elif target.kind == "unknown" and named is None:
            assigned = self._dataset.owner_field if any(verb.does("assign") for verb in self._verbs) else None
            phrase.result.unclear.append(Unclear(target.text, assigned, is_target=True))
            phrase.use(target, link)

    def _takes_free_values(self, named: Mention, target: Mention) -> bool:
        field = self._phrase.field(named, own=True, sure=True)
        return (
            field is not None
            and named.senses[0].fit >= Fit.SYNONYM
            and (field.role != "dimension" or target.senses[0].fit == Fit.PART)
            and field.kind == "text"
        )

    def _known_target(self, target: Mention, *others: Mention | None) -> None:
        phrase = self._phrase
        senses, label, hint = self._conditions.field_of(target)
        field = phrase.index.fields[senses[0].field]
        if field.name in (self._dataset.key, self._dataset.name_field) and not any(
            phrase.names(each, field.name) for each in others
        ):
            return
        if len({sense.value for sense in senses}) > 1:
            phrase.result.unclear.append(
                Unclear(target.text, field.name, tuple((field.name, sense.value) for sense in senses), is_target=True)
            )
            phrase.use(target, label, *others)
        elif field.name not in self._values:
            self._set(field, senses[0].value, target, label, *others, hint=hint)

    def _field_for(self, named: Mention, target: Mention) -> Field | None:
        phrase = self._phrase
        if target.kind == "period":
            return phrase.field(named, "date", own=True)
        numeric = phrase.field(named, "measure", own=True) if target.number else None
        textual = [phrase.index.fields[sense.field] for sense in named.meaning("field")]
        textual = [field for field in textual if field.kind == "text" and not field.link]
        # An address goes to the field that holds each record's own, not to the one that holds its owner's.
        textual.sort(key=lambda field: "@" in target.text and field.name == self._dataset.owner_field)
        return numeric or next(iter(textual), None)

    def _free_target(self, field: Field, target: Mention, named: Mention, link: Mention | None) -> None:
        phrase = self._phrase
        if field.kind == "date":
            period, length = period_of(target), target.period.length if target.period else None
            period = (
                target.period.upcoming
                if target.period and target.period.upcoming and not is_about(field, "contacted")
                else period
            )
            day = (
                shifted(phrase.request.calendar.today, *length)
                if length and "ago" not in target.text
                else period.start or period.end
            )
            vague = not length and period.start != period.end
            hint = tr("“{words}” could mean other dates.").format(words=target.text) if vague else doubt_about(target)
            self._set(field, str(day), named, link, target, hint=hint)
        elif field.kind == "number" and target.number:
            value = target.number.value
            self._set(
                field,
                value / 100 if field.unit == "%" and not target.number.percent and abs(value) > 1 else value,
                named,
                link,
                target,
            )
        elif (
            field.role == "dimension" and (field.closed or len(field.values) <= FEW_VALUES) and target.kind != "literal"
        ):
            phrase.result.unclear.append(Unclear(target.text, field.name, is_target=True))
            phrase.use(named, link, target)
        else:
            run = self._text_from(target, to_the_end=field.role == "text")
            self._set(field, target.text if target.kind == "literal" else self._spelt(run), named, link, *run)

    def _text_from(self, first: Mention, *, to_the_end: bool) -> list[Mention]:
        run = [first]
        for mention in (
            self._phrase.mentions[self._phrase.mentions.index(first) + 1 :] if first.kind != "literal" else ()
        ):
            ends = (
                mention.kind == "word"
                or (mention.kind == "pause" and mention.text not in "()")
                or mention.meaning("field")
            )
            if mention.kind == "stop" or (
                ends and not to_the_end and mention.start > run[-1].end - (mention.kind == "pause")
            ):
                break
            run.append(mention)
        return run

    def _spelt(self, run: list[Mention]) -> str:
        """With the "+" or "(" that a phone number begins with."""
        lead = re.search(r"[+(]*$", self._phrase.request.text[: run[0].start])
        for mention in self._phrase.mentions:
            mention.used = mention.used or (lead is not None and lead.start() <= mention.start < run[0].start)
        return (lead[0] if lead else "") + self._phrase.words(run)

    def _target_without_link(self) -> None:
        """ "Raj is taking over…", "give Raj…", "mark Riley won", "give it a 10% discount"."""
        phrase, dataset = self._phrase, self._dataset
        values = [
            each
            for each in phrase
            if each.meaning("value")
            and not any(
                sense.field in (dataset.key, dataset.name_field) and sense.fit > Fit.PART for sense in each.senses
            )
        ]
        for verb in self._verbs:
            near = (
                phrase.before(verb)
                if verb.does("take_over")
                else phrase.after(verb, "filler")
                if verb.does("assign")
                else None
            )
            following = phrase.after(near, "")
            if near in values and near and not (following and following.does("possessive")):
                self._known_target(near)
                return
        for mention in phrase:
            named = next(
                (
                    each
                    for each in (
                        phrase.after(mention, ""),
                        phrase.before(mention, *GLUE, over=lambda other: other.text == ":"),
                    )
                    if each and phrase.field(each, own=True, sure=True) and not phrase.is_thing(each)
                ),
                None,
            )
            if named and mention.kind in ("number", "literal", "period") and (field := self._field_for(named, mention)):
                self._free_target(field, mention, named, None)
                return
        one_record = (
            any(
                sense.field in (dataset.key, dataset.name_field)
                for each in phrase
                if each not in values
                for sense in each.meaning("value")
            )
            or self._earlier
        )
        if len(values) == 1 and one_record:
            self._known_target(values[0])

    def _filters(self) -> tuple[Filter, ...]:
        phrase = self._phrase
        found = self._conditions.read()
        dates = read_dates(phrase, self._conditions)
        for mention in dates.periods[:1]:
            name = dates.named.name if dates.named else str(self._dataset.date_field)
            hint = doubt_about(mention) if dates.named else tr("The request does not say which date it means.")
            phrase.result.claims.pop(("date_field", name), None)
            self._conditions.add(as_filter(name, period_of(mention)), mention, hint=hint)
        filters = tuple(condition.filter for condition in found)
        names_a_record = any(item.field in (self._dataset.key, self._dataset.name_field) for item in filters)
        refers_back = (
            self._earlier
            and phrase.says("that")
            and not names_a_record
            and not phrase.result.unclear
            and not any(each.kind == "unknown" for each in phrase)
        )
        return (
            (*self._earlier, *filters)
            if refers_back
            and (
                not filters
                or any(each.text.lower() in ("those", "these", "这些", "那些", "其中") for each in phrase.mentions)
            )
            else filters
        )

    def _new_record(self) -> None:
        phrase, dataset = self._phrase, self._dataset
        for mention in phrase:
            named = phrase.before(mention, *GLUE, "to", over=lambda other: other.text == ":")
            named = (
                named
                if named and not named.used and phrase.field(named, own=True) and not named.meaning("records")
                else None
            )
            if mention.kind in ("number", "period", "literal") or (named and mention.kind == "unknown"):
                field = self._field_for(named, mention) if named else self._field_by_kind(mention)
                if field and field.name != dataset.name_field:
                    self._free_target(field, mention, named or mention, None)
        self._new_name()
        for mention in phrase:
            if any(not phrase.index.fields[sense.field].link for sense in mention.meaning("value")):
                self._known_target(mention)
        owner = dataset.find(dataset.owner_field)
        if owner and owner.name not in self._values and phrase.person.name in owner.values:
            self._values[owner.name] = phrase.person.name
            phrase.claim([("set", owner.name, phrase.person.name)], *phrase.doing("mine"), origin="default")
        phrase.use(
            *(
                each
                for each in phrase
                if phrase.is_thing(each) or any(phrase.names(each, name) for name in self._values)
            )
        )

    def _field_by_kind(self, mention: Mention) -> Field | None:
        dataset = self._dataset
        if mention.kind == "period":
            return (
                dataset.find(dataset.date_field)
                if sum(field.kind == "date" for field in dataset.own_fields) == 1
                else None
            )
        if mention.kind == "number":
            return dataset.find(dataset.main_measure) if mention.number and not mention.number.percent else None
        own = [
            field
            for field in dataset.own_fields
            if field.name != dataset.owner_field and any("@" in value for value in field.values[:3])
        ]
        return next(iter(own), field_about(dataset, "email", "text")) if "@" in mention.text else None

    def _new_name(self) -> None:
        """The new record's name is quoted, follows "called" or a colon, or is the name that the data does not have."""
        phrase, field = self._phrase, self._dataset.find(self._dataset.name_field)
        if field is None:
            return

        def could_be(each: Mention | None) -> bool:
            return (
                each is not None
                and not each.used
                and (
                    each.kind in ("unknown", "literal")
                    or any(sense.field == field.name for sense in each.meaning("value"))
                )
            )

        introduced = [
            phrase.after(each, "")
            for each in phrase.mentions
            if each.does("named") or each.text in (":", "：") or phrase.names(each, field.name)
        ]
        names = [
            each
            for each in phrase
            if could_be(each)
            and (each.proper or each.kind == "literal" or is_chinese(each.text) or phrase.request.text.islower())
        ]
        first = next((each for each in (*introduced, *names) if could_be(each)), None)
        if first is None:
            return
        run = [first]
        sentence_like = first.kind == "unknown" and first in introduced and not first.text[0].isupper()
        while (
            (later := phrase.after(run[-1], ""))
            and not later.used
            and first.kind != "literal"
            and later.kind not in ("pause", "stop")
        ):
            if not (sentence_like or (later.proper and (could_be(later) or later.kind == "word"))):
                break
            run.append(later)
        taken = tr("A record with this name already exists.") if phrase.words(run) in field.values else ""
        self._set(field, phrase.words(run), *run)
        if taken:
            phrase.claim([("set", field.name, self._values[field.name])], *run, origin="default", hint=taken)
