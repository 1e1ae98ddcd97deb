"""Reads what narrows a request: values, their negations, thresholds, and whose records are meant."""

from dataclasses import dataclass
from typing import cast

from connectors import Cell, Field, Filter, Threshold, tr
from connectors.query import Operator
from desktop.assistant.dictionary.concepts import field_about, value_about
from desktop.assistant.dictionary.index import FEW_VALUES, Fit, Sense
from desktop.assistant.language.tokens import is_chinese
from desktop.assistant.reader.mentions import Mention
from desktop.assistant.reader.phrase import GLUE, Phrase
from desktop.assistant.reader.understanding import Unclear
from desktop.assistant.slots.conditions import filter_atoms

COMPARISONS = ("above", "at_least", "below", "at_most")
OPPOSITE: dict[str, Operator] = {"above": "at_most", "at_most": "above", "below": "at_least", "at_least": "below"}


@dataclass
class Condition:
    filter: Filter
    mentions: list[Mention]

    @property
    def start(self) -> int:
        return min((mention.start for mention in self.mentions), default=0)


def ranks_losses(phrase: Phrase, mention: Mention) -> bool:
    """ "The biggest losses" ranks profit from the bottom. It is no condition on rows."""
    near = (phrase.before(mention, "filler"), phrase.after(mention, "filler", "possessive"))
    return mention.does("losing") and (mention.is_("worst_loss") or any(each and each.does("highest") for each in near))


class Conditions:
    def __init__(self, phrase: Phrase) -> None:
        self._phrase = phrase
        self.found: list[Condition] = []
        # "More than 10 orders": the threshold, the word for what is counted, and the words that say it.
        self.on_a_count: tuple[Threshold, Mention, list[Mention]] | None = None

    def read(self) -> list[Condition]:
        phrase = self._phrase
        for mention in phrase:
            if mention.number and (mention.kind == "number" or self._is_amount(mention)):
                self._threshold(mention)
            elif mention.does("negative", "positive", "losing") and not ranks_losses(phrase, mention):
                self._sign(mention)
            elif mention.does("contains"):
                self._contains(mention)
        for mention in phrase:
            if mention.meaning("value"):
                self._value(mention)
            elif (
                mention.does("boss")
                and phrase.dataset.name_field
                and (boss := field_about(phrase.dataset, "boss", "dimension"))
            ):
                mention.kind, mention.senses = "term", [Sense("field", Fit.SYNONYM, boss.name)]
                self.add(Filter(field=str(phrase.dataset.name_field), values=(phrase.person.name,)))
            elif mention.does("mine", "ours") or self._is_about_my_doing(mention):
                self._whose(mention)
        for mention in phrase:
            if mention.meaning("related") and not phrase.field(mention, own=True):
                self._related(mention)
            elif mention.is_("having"):
                self._having_some(mention)
            elif mention.is_("reduced") and (field := phrase.field(mention, "measure")):
                self.add(Filter(field=field.name, op="above", values=(0,)), mention)
            elif mention.does("empty", "not"):
                self._emptiness(mention)
        for mention in phrase.doing("rest"):
            self._the_rest(mention)
        self._only_won()
        return self.found

    def add(self, item: Filter, *mentions: Mention | None, hint: str = "") -> None:
        self._phrase.claim(filter_atoms(item), *mentions, hint=hint)
        self.found.append(Condition(item, [mention for mention in mentions if mention]))

    def _the_rest(self, cue: Mention) -> None:
        """ "The other regions" are those that the request has not named."""
        phrase = self._phrase
        named = phrase.after(cue)
        for condition in [
            each for each in self.found if each.filter.op == "is" and phrase.names(named, each.filter.field)
        ]:
            for atom in filter_atoms(condition.filter):
                phrase.result.claims.pop(atom, None)
            condition.filter = condition.filter.but(op="is_not")
            phrase.claim(filter_atoms(condition.filter), cue, named)
        if any(each.filter.op in ("is_not", "empty") for each in self.found):
            phrase.use(cue)

    def _only_won(self) -> None:
        """In a list of deals, only those that were won have been bought."""
        won, cues = (
            value_about(self._phrase.dataset, "won") if self._phrase.says("sold") else None,
            self._phrase.doing("sold"),
        )
        if won and cues and all(each.filter.field != won.field for each in self.found):
            self.add(won, hint=tr("I took “{word}” to mean this.").format(word=cues[0].text))

    def _is_amount(self, mention: Mention) -> bool:
        """In "over 2000" the number is an amount, unless the data has such a year."""
        cue = self._phrase.before(mention, "filler")
        dated = self._phrase.dataset.find(self._phrase.dataset.date_field)
        if mention.kind != "period" or not (cue and cue.does(*COMPARISONS) and mention.number):
            return False
        is_year = dated and dated.first and dated.last and dated.first.year <= mention.number.value <= dated.last.year
        return not (is_year and cue.is_("over"))

    def _threshold(self, mention: Mention) -> None:
        phrase, numbers, ending = self._phrase, [mention], None
        cue, following = phrase.before(mention, "filler"), phrase.after(mention, "filler")
        op = next((job for job in (*COMPARISONS, "between", "exactly") if cue and cue.does(job)), None)
        upper = phrase.after(following, "filler")
        if (
            following
            and following.does("and", "to")
            and upper
            and upper.number
            and (op == "between" or following.does("to"))
        ):
            op, numbers, ending = "between", [mention, upper], following
        cue = cue if cue and cue.does(*COMPARISONS, "between", "exactly") else None
        adjacent = phrase.after(numbers[-1], "")
        adjacent = (
            phrase.after(adjacent, "")
            if op and adjacent and adjacent.does("place") and not adjacent.does(*COMPARISONS)
            else adjacent
        )
        unit = adjacent if phrase.field(adjacent, "measure", sure=True) else None
        closing = phrase.after(unit or numbers[-1], "filler")
        if closing and closing.does("or_more", "or_less") and not op:
            op, ending = "at_least" if closing.does("or_more") else "at_most", closing
            unit = unit or (
                later if phrase.field(later := phrase.after(closing, "place"), "measure", sure=True) else None
            )
        ranking = phrase.before(mention, "filler")
        if not op and adjacent and adjacent.kind == "unknown":
            return
        if not op and ranking and ranking.does("highest", "lowest", "which", "latest", "earliest"):
            return
        negation = phrase.before(cue, "filler") if cue else None
        negation = negation if negation and negation.does("not") and op in OPPOSITE else None
        counted = phrase.after(mention, "distinct", over=lambda each: bool(each.meaning("value")))
        if op in COMPARISONS and not (unit or negation) and phrase.is_thing(counted) and mention.number and counted:
            self.on_a_count = (
                Threshold(op=op, value=mention.number.value),
                counted,
                [each for each in (cue, mention, ending) if each],
            )
            return
        subject = phrase.before(negation or cue or mention, *GLUE, "which", "how_much", "by")
        if subject and subject.used and self.found and self.found[-1].filter.op in COMPARISONS and not unit:
            subject = None
        if subject and subject.does("and", "again") and self.found and not unit:
            subject = next((each for each in self.found[-1].mentions if phrase.field(each, "measure")), None)
        named = unit or (
            subject if phrase.field(subject, "measure", sure=True) or (subject and subject.does("amount")) else None
        )
        field, hint = self._compared_field(mention, named, op)
        if field is None:
            return
        values = tuple(each.number.value for each in numbers if each.number)
        if field.unit == "%" and not (mention.number and mention.number.percent) and max(map(abs, values)) > 1:
            values = tuple(value / 100 for value in values)
        elif mention.number and mention.number.percent and field.unit != "%":
            hint = tr("{field} is not marked as a percentage, so I took it to hold fractions.").format(
                field=field.shown
            )
        chosen = OPPOSITE[op] if negation and op else cast(Operator, "is" if op in (None, "exactly") else op)
        self.add(Filter(field=field.name, op=chosen, values=values), named, negation, cue, *numbers, ending, hint=hint)

    def _compared_field(self, mention: Mention, named: Mention | None, op: str | None) -> tuple[Field | None, str]:
        phrase, dataset = self._phrase, self._phrase.dataset
        if field := phrase.field(named, "measure"):
            return field, ""
        if mention.number and mention.number.percent:
            percentages = [field for field in dataset.own_fields if field.unit == "%"]
            return (percentages[0] if op and len(percentages) == 1 else None), ""
        if op is None:
            return None, ""
        earlier = [
            field
            for each in phrase.mentions
            if each.start < mention.start and (field := phrase.field(each, "measure", sure=True))
        ]
        field = earlier[-1] if earlier else dataset.find(dataset.main_measure)
        amounts = [each for each in dataset.own_fields if each.role == "measure" and each.unit != "%"]
        sure = (
            named
            or len(amounts) == 1
            or ((earlier or phrase.says("sold")) and field and field.name == dataset.main_measure)
        )
        return field, "" if sure else tr("The request does not say what should be compared with this number.")

    def _sign(self, mention: Mention) -> None:
        phrase = self._phrase
        near = [
            each for each in (phrase.after(mention), phrase.before(mention)) if phrase.field(each, "measure", sure=True)
        ]
        named = None if mention.does("losing") else next(iter(near), None)
        if field := phrase.field(named, "measure") if named else field_about(phrase.dataset, "profit", "measure"):
            self.add(
                Filter(field=field.name, op="above" if mention.does("positive") else "below", values=(0,)),
                mention,
                named,
            )

    def _contains(self, mention: Mention) -> None:
        phrase = self._phrase
        named, text = phrase.before(mention, *GLUE, "which"), phrase.after(mention, "filler")
        field = phrase.field(named, "text", "name", "dimension", "identifier")
        notes = [each for each in phrase.dataset.own_fields if each.role == "text"]
        if text and text.kind in ("literal", "unknown", "term") and (field or len(notes) == 1):
            chosen = field or notes[0]
            self.add(
                Filter(field=chosen.name, op="contains", values=(text.text,)), named if field else None, mention, text
            )

    def _value(self, mention: Mention) -> None:
        phrase = self._phrase
        senses, label, hint = self.field_of(mention)
        field = senses[0].field
        joiner = phrase.before(label if label and label.start < mention.start else mention)
        earlier = self._listed_before(joiner)
        negation = self._negation(mention, field)
        if (
            not negation
            and earlier
            and earlier.filter.op == "is_not"
            and (earlier.filter.field == field or (joiner and joiner.does("or")))
        ):
            negation = joiner
        elif (
            not negation
            and earlier
            and earlier.filter.op == "is_not"
            and joiner
            and joiner.does("and")
            and label is None
            and not any(each.does("place") for each in phrase.between(joiner, mention))
        ):
            negation, hint = joiner, tr("I took this to be left out too.")
        values = tuple(dict.fromkeys(sense.value for sense in senses))
        if len(values) > 1 and senses[0].fit == Fit.PART:
            candidates = tuple((field, value) for value in values)
            phrase.result.unclear.append(Unclear(mention.text, field, candidates, negated=negation is not None))
            phrase.use(mention, label, negation)
            return
        op: Operator = "is_not" if negation else "is"
        same = next((each for each in self.found if (each.filter.field, each.filter.op) == (field, op)), None)
        if same and same is not earlier and not negation and self._settles(same, values, mention, label):
            return
        if negation and (negation.is_("never") or any(each.does("sold") for each in phrase.between(negation, mention))):
            hint = tr("This leaves out those rows, not everyone who has such a row.")
        if same and same is not earlier and not negation and not phrase.says("compare", "difference"):
            hint = tr("I took these to be alternatives.")
        if any(
            each.filter.field == field and each.filter.op != op and set(values) & set(each.filter.values)
            for each in self.found
        ):
            hint = tr("The request both includes this and leaves it out.")
        either = phrase.before(mention)
        phrase.use(
            either if either and either.does("or") and (same or not earlier) else None,
            joiner if same or negation is joiner else None,
        )
        self.add(Filter(field=field, op=op, values=values), negation, label, mention, hint=hint)
        if same:
            self.found.pop()
            same.filter = same.filter.but(values=tuple(dict.fromkeys(same.filter.values + values)))
            same.mentions.append(mention)

    def _settles(self, same: Condition, values: tuple[str, ...], *mentions: Mention | None) -> bool:
        """A value that is named again adds nothing. "Won" narrows "closed", whichever comes first."""
        old, new = set(same.filter.values), set(values)
        one_word = len([each for each in same.mentions if each.meaning("value")]) == 1
        if new < old and one_word:
            for atom in filter_atoms(same.filter):
                del self._phrase.result.claims[atom]
            self._phrase.use(*same.mentions)
            self.found.remove(same)
            self.add(same.filter.but(values=values), *mentions)
        elif new == old or old < new:
            self._phrase.use(*mentions)
        else:
            return False
        return True

    def field_of(self, mention: Mention) -> tuple[list[Sense], Mention | None, str]:
        """Which field a value belongs to, the neighbouring word that names it if there is one, and any doubt."""
        phrase, fields = self._phrase, self._phrase.index.fields
        names = list(dict.fromkeys(sense.field for sense in mention.meaning("value")))
        near = [
            phrase.after(mention, "possessive"),
            phrase.before(mention, *GLUE, "to", "exactly", "not", "named", "or", "by", over=lambda each: each.is_colon),
        ]
        label = next(
            (
                each
                for each in near
                for name in names
                if each and phrase.names(each, name) and not self._asks_for(each, mention)
            ),
            None,
        )
        listed = self._listed_before(phrase.before(mention))
        sure = [name for name in names if phrase.names(label, name)] or [
            name for name in names if listed and listed.filter.field == name
        ]
        # A first name is a colleague's before it is one among hundreds of customers'.
        few = [name for name in names if len(fields[name].values) <= FEW_VALUES]
        sure = sure or (few if mention.senses[0].fit == Fit.PART else [])
        dataset = phrase.dataset
        records = [
            name
            for name in names
            if name in (dataset.key, dataset.name_field) and len(fields[name].values) > 0.8 * dataset.rows
        ]
        ranked = sorted(
            sure or names,
            key=lambda name: (
                name not in records,
                fields[name].link is not None,
                name != dataset.owner_field,
                len(fields[name].values),
            ),
        )
        senses = [sense for sense in mention.meaning("value") if sense.field == ranked[0]]
        # A linked field that holds the same kind of thing, such as an account's parent, is no rival.
        rivals = [
            name
            for name in ranked[1:]
            if not (fields[name].link and set(fields[name].values) <= set(fields[ranked[0]].values))
        ]
        a_name = mention.text[0].isupper() or label is not None or ranked[0] == dataset.owner_field
        hint = ""
        if rivals and ranked[0] not in records:
            hint = tr("“{word}” is also a value of {field}.").format(word=mention.text, field=fields[rivals[0]].shown)
        elif senses[0].fit == Fit.PART and not a_name:
            hint = tr("I took “{word}” to mean this.").format(word=mention.text)
        return senses, label, hint

    def _asks_for(self, label: Mention, value: Mention) -> bool:
        """In "by region for the West and East" the field is a breakdown, not just the value's label."""
        cue = self._phrase.before(label, "filler")
        return (
            label.start < value.start
            and cue is not None
            and cue.does("by", "each")
            and self._phrase.after(label, "") is not value
        )

    def _listed_before(self, joiner: Mention | None) -> Condition | None:
        """The condition that a value continues, as "East" continues "West or"."""
        if joiner is None or not (joiner.does("and", "or", "compare") or joiner.kind == "pause"):
            return None
        previous = self._phrase.before(joiner, over=lambda each: each.kind == "pause")
        return next((each for each in self.found if previous in each.mentions), None)

    def _negation(self, mention: Mention, field: str) -> Mention | None:
        phrase = self._phrase

        def in_between(each: Mention) -> bool:
            return (
                phrase.names(each, field)
                or phrase.is_thing(each)
                or each.does("sold")
                or (each.does("to", "by") and each.kind == "word")
            )

        def in_list(each: Mention) -> bool:
            return (
                each.does("and", "or")
                or phrase.is_thing(each)
                or each.text == "、"
                or phrase.names(each, field)
                or any(sense.field == field for sense in each.meaning("value"))
            )

        before, after = phrase.before(mention, over=in_between), phrase.after(mention, over=in_list)
        closing = (
            after if after and after.is_("follows_what_it_excludes") and not self._opens_an_exclusion(after) else None
        )
        opening = before if before and before.does("not") and not before.used else None
        phrase.use(
            closing,
            phrase.after(mention, "")
            if opening and is_chinese(mention.text) and (later := phrase.after(mention, "")) and later.text == "外"
            else None,
        )
        return opening or closing

    def _opens_an_exclusion(self, cue: Mention) -> bool:
        following = self._phrase.after(cue)
        return not cue.does("not_after") and following is not None and bool(following.meaning("value", "related"))

    def _is_about_my_doing(self, mention: Mention) -> bool:
        """ "How many visits did I make?" is about my own. "Can I see the visits?" is not."""
        phrase = self._phrase
        before, after = phrase.before(mention, ""), phrase.after(mention, "")
        doing = (before is not None and before.is_("asks_of_me")) or (
            after is not None and (after.is_("owning") or after.does("sold"))
        )
        if (
            mention.does("me")
            and doing
            and phrase.dataset.owner_field
            and phrase.says("count", "how_much", "which", "sold")
        ):
            mention.jobs = frozenset({"mine"})
        return mention.does("mine")

    def _whose(self, mention: Mention) -> None:
        phrase, dataset = self._phrase, self._phrase.dataset
        following, owner = phrase.after(mention, "possessive"), dataset.find(dataset.owner_field)
        field = phrase.field(following, "dimension", sure=True)
        if (
            field
            and following
            and len(field.values) <= FEW_VALUES
            and not following.plural
            and dataset.owner_field not in (field.name, dataset.name_field or "")
            and not phrase.is_thing(following)
        ):
            candidates = tuple((field.name, value) for value in field.values)
            phrase.result.unclear.append(
                Unclear(phrase.words([mention, following]), field.name, candidates, personal=True)
            )
            phrase.use(mention, following)
        elif mention.does("mine") and owner is None:
            phrase.use(mention)
        elif mention.does("mine") and owner:
            mine: tuple[Cell, ...] = tuple(
                value for value in (phrase.person.name, phrase.person.email) if value in owner.values
            )
            if mine:
                self.add(Filter(field=owner.name, values=mine), mention)

    def _related(self, mention: Mention) -> None:
        """ "Returned orders" are those with a partner in the returns."""
        phrase, key = self._phrase, mention.meaning("related")[0].field
        cue = phrase.before(mention, *GLUE, over=phrase.is_thing)
        if cue is None or not (cue.does("by", "each") and phrase.field(mention)):
            negation = self._negation(mention, key)
            self.add(Filter(field=key, op="empty" if negation else "not_empty"), negation, mention)

    def _having_some(self, mention: Mention) -> None:
        """ "Orders with a discount"."""
        phrase = self._phrase
        named = phrase.after(mention, "")
        field = phrase.field(named, "measure", sure=True)
        earlier = any(
            each.start < mention.start and (phrase.is_thing(each) or phrase.field(each, "measure"))
            for each in phrase.mentions
        )
        if named and not named.used and field and field.aggregate == "average" and field.unit == "%" and earlier:
            negation = next(
                (each for each in [phrase.before(mention)] if each and each.does("not") and not each.used), None
            )
            self.add(Filter(field=field.name, op="is" if negation else "above", values=(0,)), negation, named)

    def _emptiness(self, mention: Mention) -> None:
        phrase = self._phrase
        near = [phrase.after(mention), phrase.before(mention) if mention.does("empty") else None]
        named = next((each for each in near if each and not each.used and phrase.field(each, sure=True)), None)
        field = phrase.field(named, sure=True)
        if mention.does("not") and (
            field is None or (field.kind == "date" and any(each.kind == "period" for each in phrase))
        ):
            return
        if field and mention.does("not") and not mention.is_("lacks"):
            # "Sales, not units" says which figure is not meant.
            phrase.use(*([mention, named] if field.role == "measure" and phrase.after(mention, "") is named else []))
        elif field and field.kind == "number" and mention.does("not"):
            self.add(Filter(field=field.name, values=(0,)), mention, named)
        elif (field and not phrase.is_thing(named)) or (field and field.role == "dimension"):
            self.add(Filter(field=field.name, op="empty"), mention, named)
