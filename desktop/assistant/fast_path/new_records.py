"""Reads the values of a record that is to be added."""

from connectors import Field, tr
from desktop.assistant.arguments.slot import Atom
from desktop.assistant.fast_path.new_values import NewValueReader
from desktop.assistant.fast_path.phrase import GLUE, Phrase
from desktop.assistant.mentions.mention import NOTHING, Mention
from desktop.language.concepts import field_about
from desktop.language.tokens import is_chinese


class NewRecord:
    def __init__(self, phrase: Phrase, new: NewValueReader) -> None:
        self._phrase, self._dataset, self._new = phrase, phrase.dataset, new

    def read(self) -> None:
        phrase, dataset = self._phrase, self._dataset
        for mention in phrase:
            named = phrase.before(mention, *GLUE, "to", over=lambda other: other.is_colon)
            named = (
                named
                if named and not named.used and phrase.field(named, own=True) and not named.meaning("records")
                else NOTHING
            )
            if mention.kind in ("number", "period", "literal") or (named and mention.kind == "unknown"):
                field = self._new.field_for(named, mention) if named else self._field_by_kind(mention)
                if field and field.name != dataset.name_field:
                    self._new.free_target(field, mention, named or mention, None)
        self._new_name()
        for mention in phrase:
            if any(not phrase.index.fields[sense.field].link for sense in mention.meaning("value")):
                self._new.known_target(mention)
        owner = dataset.find(dataset.owner_field)
        if owner and owner.name not in self._new.values and phrase.me:
            self._new.values[owner.name] = phrase.me[0]
            phrase.claim([Atom("set", phrase.me[0], owner.name)], *phrase.doing("mine"), origin="default")
        phrase.use(
            *(
                each
                for each in phrase
                if phrase.is_thing(each) or any(phrase.names(each, name) for name in self._new.values)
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
            main = self._new.as_entered(dataset.find(dataset.main_measure))
            return main if mention.number and not mention.number.percent else None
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
        introduced = [
            phrase.after(each, "")
            for each in phrase.mentions
            if each.has_role("named") or each.is_colon or phrase.names(each, field.name)
        ]
        lower = phrase.request.text.islower()
        names = [each for each in phrase if each.proper or each.kind == "literal" or is_chinese(each.text) or lower]
        first = next((each for each in (*introduced, *names) if _could_name(each, field)), None)
        if (action := self._action()) and not (first and first.kind == "literal"):
            first, introduced = action, [action]
        if first is None:
            return
        run = [first] if first.kind == "literal" else self._name_from(first, field, introduced=first in introduced)
        taken = tr("A record with this name already exists.") if phrase.words(run) in field.values else ""
        self._new.set(field, phrase.words(run), *run)
        if taken:
            phrase.claim([Atom("set", self._new.values[field.name], field.name)], *run, origin="default", hint=taken)

    def _action(self) -> Mention | None:
        """ "A task to call Bai Xue" is named for what is to be done."""
        phrase = self._phrase
        following = (phrase.after(each, "") for each in phrase.mentions if each.meaning("records"))
        action = phrase.after(next((each for each in following if each.has_role("to")), NOTHING), "")
        is_plain = action and not action.proper and action.kind in ("unknown", "word")
        return action if is_plain and not action.has_role("filler") else None

    def _name_from(self, first: Mention, field: Field, *, introduced: bool) -> list[Mention]:
        run = [first]
        while (later := self._phrase.after(run[-1], "")) and not later.used and later.kind not in ("pause", "stop"):
            goes_on = introduced and (not first.text[0].isupper() or later.kind == "unknown")
            if not (goes_on or (later.proper and (_could_name(later, field) or later.kind == "word"))):
                break
            run.append(later)
        while len(run) > 1 and run[-1].kind == "word":
            run.pop()
        return run


def _could_name(mention: Mention, field: Field) -> bool:
    listed = any(sense.field == field.name for sense in mention.meaning("value"))
    return not mention.used and (mention.kind in ("unknown", "literal") or listed)
