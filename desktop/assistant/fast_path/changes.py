"""Puts together the call for a request to change, add or delete records."""

from connectors import Filter, Operation, tr
from desktop.assistant.arguments.calls import ChangeCall
from desktop.assistant.arguments.conditions import filter_atoms
from desktop.assistant.arguments.slot import Atom
from desktop.assistant.arguments.understanding import Unclear
from desktop.assistant.dictionary.index import Fit
from desktop.assistant.fast_path.conditions import ReadConditions
from desktop.assistant.fast_path.dates import as_filter, doubt_about, period_of, read_dates
from desktop.assistant.fast_path.intent import VERBS
from desktop.assistant.fast_path.narrowing import read_conditions
from desktop.assistant.fast_path.new_records import NewRecord
from desktop.assistant.fast_path.new_values import NewValueReader
from desktop.assistant.fast_path.phrase import GLUE, Phrase
from desktop.assistant.mentions.mention import Mention


class ChangeReader:
    def __init__(self, phrase: Phrase, verbs: list[Mention], earlier: tuple[Filter, ...]) -> None:
        self._phrase, self._dataset, self._verbs, self._earlier = phrase, phrase.dataset, verbs, earlier
        self._conditions = ReadConditions(phrase)
        self._new = NewValueReader(phrase, self._conditions)

    def call(self) -> ChangeCall:
        phrase = self._phrase
        op = self._operation()
        phrase.claim(
            [Atom("op", op)],
            *self._verbs,
            hint="" if self._verbs else tr("I took this as a request to change the record."),
        )
        phrase.use(
            *phrase.doing("if", "rows"),
            *(each for each in phrase if each.has_tag("quantifier")),
            *(each for each in phrase.doing(*VERBS) if each.kind == "word"),
        )
        if op == "create":
            NewRecord(phrase, self._new).read()
            return ChangeCall(op=op, dataset=phrase.result.dataset, values=self._new.values)
        if op == "update":
            self._targets()
        filters = self._filters()
        if op == "update" and not self._new.values and not phrase.result.unclear:
            phrase.result.open.add("target")
        if not filters and not phrase.result.unclear:
            phrase.result.open.add("record")
        for mention in phrase:
            if phrase.is_thing(mention) or any(
                phrase.names(mention, name) for name in (*self._new.values, *(item.field for item in filters))
            ):
                phrase.use(mention)
        return ChangeCall(op=op, dataset=phrase.result.dataset, filters=filters, values=self._new.values)

    def _operation(self) -> Operation:
        if any(verb.has_role("delete") for verb in self._verbs):
            # "Remove the discount on…" is about one field, and must not take the whole record.
            target = self._phrase.after(
                next(verb for verb in self._verbs if verb.has_role("delete")),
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
                self._new.set(field, None, target)
                return "update"
            return "delete"
        creates = next((verb for verb in self._verbs if verb.has_role("create")), None)
        if creates:
            target = self._phrase.after(creates)
            adds_a_field = self._phrase.field(target, own=True, sure=True) and not self._phrase.is_thing(target)
            return "update" if adds_a_field else "create"
        return "update"

    def _labels_a_value(self, mention: Mention) -> bool:
        near = (self._phrase.before(mention, ""), self._phrase.after(mention, ""))
        return any(self._phrase.names(mention, sense.field) for each in near if each for sense in each.meaning("value"))

    def _targets(self) -> None:
        phrase = self._phrase
        start = min((verb.start for verb in self._verbs), default=0)
        links = [
            each
            for each in phrase.mentions
            if (each.has_role("to") or (each in self._verbs and each.has_tag("states_a_value")))
            and (each.start >= start or phrase.field(phrase.before(each)))
        ]
        # The last "to" gives the new value. An earlier one does only if a verb or a field of its own stands between.
        taken: Mention | None = None
        for link in reversed(links):
            named = self._field_before(link)
            between = phrase.between(link, taken) if taken else []
            if taken is None or any(
                each in self._verbs or (named and (each.has_role("and") or each.kind == "pause")) for each in between
            ):
                count = len(self._new.values)
                self._target_after(link, named)
                taken = link if len(self._new.values) > count else taken
        if not self._new.values and not phrase.result.unclear:
            self._target_without_link()
        elif len(self._verbs) > len(self._new.values):
            self._typed_target(after=self._verbs[-1].start)
        owner = self._dataset.owner_field
        hands_over = any(
            verb.has_role("assign", "take_over") and not verb.has_tag("needs_a_target") for verb in self._verbs
        )
        if hands_over and owner and owner not in self._new.values:
            atoms = [Atom("set", value, name) for name, value in self._new.values.items()]
            phrase.claim(atoms, hint=tr("The request speaks of a new owner, and this is not one."))

    def _field_before(self, link: Mention) -> Mention | None:
        """The field that is being set: the nearest one named since the last value was set."""
        phrase = self._phrase
        earlier = [each for each in phrase.sentence(link) if each.start < link.start]
        for mention in reversed(earlier):
            if mention.has_role("to") and mention.kind == "word":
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
        if not target or target.used or target.kind in ("stop", "pause"):
            return
        fields = [phrase.index.fields[sense.field] for sense in named.meaning("field")] if named else []
        own = [sense for sense in target.meaning("value") if not phrase.index.fields[sense.field].link]
        matching = [sense for sense in own if any(field.name == sense.field for field in fields)]
        if any(verb.has_tag("renames") for verb in self._verbs) and (
            title := self._dataset.find(self._dataset.name_field)
        ):
            self._new.free_target(title, target, link, None)
        elif target.has_role("me") and (owner := self._dataset.find(self._dataset.owner_field)) and phrase.me:
            self._new.set(owner, phrase.me[0], target, link)
        elif matching or (own and (named is None or not self._takes_free_values(named, target))):
            self._new.known_target(target, link, named if matching else None)
        elif named and (field := self._new.field_for(named, target)):
            self._new.free_target(field, target, named, link)
        elif target.kind == "unknown" and named is None:
            assigned = self._dataset.owner_field if any(verb.has_role("assign") for verb in self._verbs) else None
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

    def _target_without_link(self) -> None:
        """ "Raj is taking over…", "give Raj…", "mark them won", "give it a 10% discount"."""
        phrase = self._phrase
        values = [each for each in phrase if each.meaning("value") and not phrase.names_a_record([each])]
        for verb in self._verbs:
            near = phrase.before(verb) if verb.has_role("take_over") else phrase.after(verb, *GLUE)
            following = phrase.after(near, "")
            ends = not following or following.kind in ("pause", "stop") or following.has_role("filler")
            if (
                near
                and near in values
                and (ends or verb.has_role("assign", "take_over"))
                and not (following.has_role("possessive"))
            ):
                self._new.known_target(near)
                return
        one_record = phrase.names_a_record() or self._earlier
        if one_record and not self._typed_target(after=0) and len(values) == 1:
            self._new.known_target(values[0])

    def _typed_target(self, after: int) -> bool:
        """A number, date or address, for the nearest field named. "By 10,000" is a step, and no new value."""
        phrase = self._phrase
        typed = [each for each in phrase if each.kind in ("number", "literal", "period") and each.start >= after]
        fields = [each for each in phrase if phrase.field(each, own=True) and not phrase.is_thing(each)]
        for mention in typed:
            cue = phrase.before(mention, "filler")
            if cue.has_role("by", "above", "below", "at_least", "at_most", "between"):
                phrase.result.unused += [phrase.words([cue, mention])] if cue.has_role("by") else []
                phrase.use(*([cue, mention] if cue.has_role("by") else []))
                continue
            for named in sorted(fields, key=lambda each: abs(each.start - mention.start)):
                if field := self._new.field_for(named, mention):
                    self._new.free_target(field, mention, named, None)
                    return True
        return False

    def _filters(self) -> tuple[Filter, ...]:
        phrase = self._phrase
        read_conditions(phrase, self._conditions)
        found = self._conditions.found
        dates = read_dates(phrase, self._conditions)
        for mention in dates.periods[:1]:
            name = dates.named.name if dates.named else str(self._dataset.date_field)
            hint = doubt_about(mention) if dates.named else tr("The request does not say which date it means.")
            phrase.result.claims.pop(Atom("date_field", name), None)
            self._conditions.add(as_filter(name, period_of(mention)), mention, hint=hint)
        filters = tuple(condition.filter for condition in found)
        names_a_record = any(item.field in (self._dataset.key, self._dataset.name_field) for item in filters)
        if names_a_record and not any(each.has_tag("condition") for each in phrase.mentions):
            for item in (item for item in filters if item.field not in (self._dataset.key, self._dataset.name_field)):
                mentions = next(each.mentions for each in found if each.filter == item)
                if min(each.start for each in mentions or phrase.mentions) > self._record_at():
                    phrase.claim(
                        filter_atoms(item), *mentions, hint=tr("I took this as a condition, not as a new value.")
                    )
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
            and (not filters or any(each.has_role("that") and each.has_tag("several") for each in phrase.mentions))
            else filters
        )

    def _record_at(self) -> int:
        return next((each.start for each in self._phrase.mentions if self._phrase.names_a_record([each])), 0)
