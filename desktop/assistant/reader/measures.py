"""Reads which figures a request asks for."""

import re
from itertools import pairwise

from connectors import Field, Measure, tr
from connectors.query import Aggregate, Grain
from desktop.assistant.dictionary.concepts import field_about, is_about, noun_of, term_key
from desktop.assistant.dictionary.index import FEW_VALUES, Fit
from desktop.assistant.language.tokens import is_chinese
from desktop.assistant.reader.conditions import Condition, ranks_losses
from desktop.assistant.reader.mentions import Mention
from desktop.assistant.reader.phrase import GLUE, Phrase
from desktop.assistant.slots.figures import measure_atoms

AGGREGATES: tuple[Aggregate, ...] = ("average", "median", "maximum", "minimum", "sum")
GRAINS: dict[str, Grain] = {
    "day": "day", "daily": "day", "week": "week", "weekly": "week", "month": "month", "monthly": "month",
    "quarter": "quarter", "quarterly": "quarter", "year": "year", "yearly": "year",
}  # fmt: skip
ROWS = Measure(aggregate="count")


def grain_of(mention: Mention | None) -> Grain | None:
    if mention is None or (mention.meaning("field") and mention.senses[0].fit >= Fit.EXACT):
        return None
    return next((grain for job, grain in GRAINS.items() if mention.does(job)), None)


class Measures:
    def __init__(self, phrase: Phrase, conditions: list[Condition], date_field: str | None) -> None:
        self._phrase, self._dataset, self._conditions, self._date_field = phrase, phrase.dataset, conditions, date_field
        self.found: list[Measure] = []
        self.named: list[Mention] = []
        # The word for what is counted: "customers" in "how many customers".
        self.counted: Mention | None = None

    def read(self) -> None:
        phrase = self._phrase
        for extreme in phrase.doing("maximum", "minimum"):
            # "Maximum monthly sales" is the best month, not each month's largest row.
            if grain_of(phrase.after(extreme)):
                extreme.jobs = frozenset({"highest" if extreme.does("maximum") else "lowest"})
        for mention in phrase:
            if ranks_losses(phrase, mention) and (profit := field_about(self._dataset, "profit", "measure")):
                self._add(Measure(field=profit.name), mention)
            elif metrics := mention.meaning("metric"):
                cue = self._cue(mention)
                self._add(
                    self._dataset.metrics[int(metrics[0].value)].measure,
                    mention,
                    cue if cue and cue.does("average") else None,
                )
            elif mention.does("count") and not phrase.field(mention, "measure"):
                self._count(mention)
            elif (field := self._measure_named(mention)) and not self._only_names_the_rows(mention):
                self._measure(field, mention)
        if not self.found:
            self._implied()
        self._doubt_unlisted()

    def _doubt_unlisted(self) -> None:
        """A second figure is asked for with "and" or a comma, or decides a ranking. Otherwise it may be a condition."""
        phrase = self._phrase
        for (earlier, later), measure in zip(pairwise(self.named), self.found[1:], strict=False):
            between = phrase.between(earlier, later) if earlier.start < later.start else phrase.between(later, earlier)
            if not any(
                each.does("and", "compare", "by", "highest", "lowest", "ratio") or each.kind in ("pause", "stop")
                for each in between
            ):
                phrase.claim(
                    [("measure", measure)], later, hint=tr("I took this as one more figure, not as a condition.")
                )

    def default(self, origin_words: Mention | None = None) -> None:
        """With no figure named: the dataset's main one, or a count."""
        main = self._dataset.find(self._dataset.main_measure)
        things = sorted(
            (each for each in self._phrase.mentions if self._phrase.is_thing(each)),
            key=lambda each: not each.does("rows"),
        )
        thing = next((each for each in things if not each.used or each.meaning("records")), None)
        measure = self.counting(thing) if thing or not main else Measure(aggregate=main.aggregate, field=main.name)
        self.found.append(measure)
        self._phrase.claim(
            [("measure", measure)],
            thing,
            origin_words,
            origin="said" if thing and (thing.does("rows") or thing.senses[0].fit > Fit.PART) else "default",
        )

    def _add(self, measure: Measure, *mentions: Mention | None, hint: str = "") -> None:
        self.found += [] if measure in self.found else [measure]
        self.named += [mention for mention in mentions[:1] if mention]
        self._phrase.claim(measure_atoms(measure), *mentions, hint=hint)

    def _measure_named(self, mention: Mention) -> Field | None:
        phrase = self._phrase
        field = phrase.field(mention, "measure", own=True, sure=True)
        if field is None and phrase.field(mention, "measure", sure=True):
            field = phrase.field(mention, "measure", own=True)
        following = phrase.after(mention, "filler")
        # A column may be called "Total", and "total sales" still be one figure.
        if field and mention.does(*AGGREGATES, "amount") and phrase.field(following, "measure", sure=True):
            return None
        if field and mention.does("amount") and self.named and phrase.before(mention, "") is self.named[-1]:
            return None
        return field

    def _only_names_the_rows(self, mention: Mention) -> bool:
        """In "profit on sales to the West" and "sales quantity", "sales" is what the rows are."""
        phrase = self._phrase
        field, following, before = (
            phrase.field(mention, "measure"),
            phrase.after(mention, ""),
            phrase.before(mention, "filler"),
        )
        if field is None or field.name != self._dataset.main_measure:
            return False
        leads = (
            following is not None
            and (
                following.meaning("metric")
                or following.does("rows")
                or phrase.field(following, "measure", own=True, sure=True)
            )
            and not following.does("amount")
            and not following.used
        )
        trails = self.named and before is not None and before.does("place") and not phrase.says("ratio", "share")
        phrase.use(mention if leads or trails else None)
        return bool(leads or trails)

    def _cue(self, mention: Mention) -> Mention | None:
        phrase = self._phrase

        def modifier(each: Mention) -> bool:
            return bool(
                each.kind == "period"
                or each.meaning("value")
                or phrase.is_thing(each)
                or grain_of(each)
                or each.does("each", "sold")
                or (each.used and each.kind == "term")
            )

        near = [
            phrase.before(mention, *GLUE, "amount", over=modifier),
            phrase.after(mention, "possessive", "amount", "filler"),
        ]
        adjacent = [
            each for each in near if each and each.does(*AGGREGATES) and not each.used and each not in self.named
        ]
        anywhere = [each for each in phrase.doing("average", "median") if each is not mention]
        single = sum(phrase.field(each, "measure", sure=True) is not None for each in phrase) == 1 and not self.found
        return next(iter([*(anywhere if single else []), *adjacent]), None)

    def _measure(self, field: Field, mention: Mention) -> None:
        phrase, cue = self._phrase, self._cue(mention)
        aggregate = next((job for job in AGGREGATES if cue and cue.does(job)), field.aggregate)
        if aggregate == "sum" and field.aggregate == "average" and cue and not cue.is_("plainly_total"):
            aggregate = "average"
        hint = ""
        if (
            mention.senses[0].fit == Fit.STAND_IN
            and sum(each.role == "measure" and each.unit != "%" for each in self._dataset.own_fields) > 1
        ):
            hint = tr("I took “{word}” to mean this.").format(word=mention.text)
        if aggregate == "sum" and field.unit == "%":
            hint = tr("Percentages do not add up to anything meaningful.")
        rivals = {
            sense.field
            for sense in mention.meaning("field")
            if sense.fit == mention.senses[0].fit
            and phrase.index.fields[sense.field].role == "measure"
            and not phrase.index.fields[sense.field].link
        }
        if len(rivals) > 1:
            hint = tr("“{word}” could mean more than one figure.").format(word=mention.text)
        measure = Measure(aggregate=aggregate, field=field.name)
        per, used = self._divisor(mention, cue)
        if per:
            measure = Measure(field=field.name, per=per) if field.aggregate == "sum" else measure
            if field.aggregate != "sum" and per != ROWS:
                hint = tr("This is the average over rows.")
        self._add(measure, mention, cue, *used, hint=hint)

    def _divisor(self, mention: Mention, cue: Mention | None) -> tuple[Measure | None, list[Mention]]:
        """What a figure is per: "per unit", "average per order", "average monthly sales", "profit to sales"."""
        phrase = self._phrase
        averaged = cue is not None and cue.does("average")
        links = [each for each in phrase.doing("per") if each.start > mention.start or is_chinese(each.text)]
        joiner = phrase.after(mention)
        if (joiner and joiner.does("to", "and", "compare") and phrase.doing("ratio")) or (
            joiner and joiner.does("share") and phrase.field(phrase.after(joiner), "measure")
        ):
            links.insert(0, joiner)
        opener = phrase.after(joiner, "filler") if joiner and joiner.is_("as") else None
        for link in [opener, *links] if opener and opener.does("share") else links:
            unit = phrase.after(link)
            used = [
                link,
                *phrase.doing("ratio"),
                *([unit] if unit else []),
                *(phrase.doing("share") if link.does("share") else []),
            ]
            if (field := phrase.field(unit, "measure", own=True, sure=True)) and not phrase.is_thing(unit):
                return Measure(field=field.name), used
            counted = phrase.field(unit, "identifier", "name", "dimension", sure=True)
            many = counted is not None and (counted.role != "dimension" or len(counted.values) > FEW_VALUES)
            lone_order = counted is not None and is_about(counted, "order") and not phrase.says("highest", "lowest")
            if unit and (averaged or lone_order) and (phrase.is_thing(unit) or many or self._averages_over(unit)):
                per = self.counting(unit)
                return (None, used) if per == ROWS and averaged else (per, used)
        if not averaged or cue is None:
            return None, []
        inside = phrase.between(cue, mention) if cue.start < mention.start else []
        for each in [*inside, *(later for link in links if (later := phrase.after(link)))]:
            if (grain := grain_of(each)) and self._date_field:
                used = [each, *(link for link in links if phrase.after(link) is each)]
                return Measure(aggregate="count_distinct", field=self._date_field, grain=grain), used
            if each in inside and phrase.is_thing(each) and (per := self.counting(each)) != ROWS:
                return per, [each]
        return None, []

    def _averages_over(self, unit: Mention) -> bool:
        field = self._phrase.field(unit, "dimension", sure=True)
        return field is not None and is_about(field, "customer")

    def _count(self, cue: Mention) -> None:
        phrase = self._phrase

        def modifier(each: Mention) -> bool:
            return bool(
                each.meaning("value")
                or each.kind == "period"
                or each.does("distinct")
                or (each.used and not phrase.is_thing(each))
            )

        def countable(each: Mention | None) -> bool:
            return (
                each is not None
                and not each.used
                and bool(
                    phrase.is_thing(each)
                    or (phrase.field(each, sure=True) and not phrase.field(each, "date", sure=True))
                )
            )

        leads = phrase.before(cue, "possessive", "sum", "filler")
        follows = phrase.after(cue, *GLUE, "sum", over=modifier)
        trailing = cue.is_("trailing")
        noun = next(
            (
                each
                for each in ([leads, follows] if trailing else [follows, leads if is_chinese(cue.text) else None])
                if countable(each)
            ),
            None,
        )
        if noun is None and is_chinese(cue.text):
            noun = next((each for each in phrase if phrase.is_thing(each)), None)
        # In "how many customer orders", the last noun is the one counted.
        while noun and noun is follows and countable(later := phrase.after(noun, "")) and phrase.is_thing(later):
            phrase.use(noun)
            noun = follows = later
        field = phrase.field(noun, "measure", own=True, sure=True)
        if (
            noun
            and field
            and (field.name != self._dataset.main_measure or not phrase.is_thing(noun))
            and not is_about(field, "sales")
        ):
            phrase.use(cue)
            return
        quantity = field_about(self._dataset, "quantity", "measure")
        goods = noun is None or (
            not phrase.is_thing(noun)
            and field is None
            and phrase.says("sold")
            and not phrase.says("distinct")
            and is_about(phrase.field(noun) or self._dataset, "product")
        )
        if quantity and goods and (phrase.says("sold") or cue.is_("pieces")):
            self._add(
                Measure(field=quantity.name), cue, noun, hint=tr("I took this to mean units sold.") if noun else ""
            )
            return
        following = phrase.after(cue, *GLUE, over=modifier)
        if noun is None and following and following.kind == "unknown" and not re.search("(ed|ing)$", following.text):
            # It counts something that the data has no word for.
            phrase.use(cue)
            return
        self.counted = noun
        unnamed = (
            noun is None and self._dataset.name_field is None and not (phrase.says("rows") or cue.is_("names_the_rows"))
        )
        hint = (
            tr("The request does not say what to count, so I counted rows.")
            if unnamed and not any(each.meaning("records") for each in phrase.mentions)
            else ""
        )
        self._add(self.counting(noun), cue, noun, *phrase.doing("distinct"), hint=hint)

    def counting(self, noun: Mention | None) -> Measure:
        """Orders are counted by their id where one order has several rows."""
        field = self._phrase.field(noun, "identifier", "name", "dimension")
        if noun is None or field is None or noun.does("rows") or field.name == self._dataset.key:
            return ROWS
        fit = max(sense.fit for sense in noun.meaning("field") if sense.field == field.name)
        repeats = (
            field.role == "identifier"
            and len(field.values) < self._dataset.rows
            and term_key(noun_of(field.label)) != ""
        )
        if (
            noun.meaning("records")
            and not (repeats and fit >= Fit.SYNONYM)
            and (fit < Fit.NOUN or field.name == self._dataset.name_field or self._dataset.key != "__row")
        ):
            return ROWS
        return Measure(aggregate="count_distinct", field=field.name)

    def _implied(self) -> None:
        """ "How much did we sell?", "average deal size", "best sellers": the main measure, without its name."""
        phrase, numbers = self._phrase, [each for each in self._dataset.own_fields if each.role == "measure"]
        compared = [
            each
            for each in numbers
            if any(
                item.filter.field == each.name and any(word.does("losing") for word in item.mentions)
                for item in self._conditions
            )
        ]
        main = (
            next(iter(compared), None)
            or self._dataset.find(self._dataset.main_measure)
            or (numbers[0] if len(numbers) == 1 else None)
        )
        counts = next(
            (
                each
                for each in phrase
                if phrase.is_thing(each) and (later := phrase.after(each, "possessive")) and later.is_("how_many_of")
            ),
            None,
        )
        if counts:
            self._add(self.counting(counts), counts, phrase.after(counts, "possessive"))
            return
        quantity = field_about(self._dataset, "quantity", "measure")
        for how_many in phrase.doing("how_much") if quantity and phrase.says("sold") else ():
            goods = phrase.after(how_many, "")
            if (
                quantity
                and is_chinese(how_many.text)
                and not how_many.is_("money")
                and goods
                and goods.meaning("value")
            ):
                self._add(Measure(field=quantity.name), how_many)
                return
        cue = next(iter(phrase.doing("amount") or phrase.doing("sold")), None)
        if cue is None and (asking := next(iter(phrase.doing("how_much")), None)):
            noun = phrase.after(asking) if is_chinese(asking.text) else None
            nouns = [
                each
                for each in (noun, phrase.before(asking))
                if (each and not each.used and phrase.field(each, "identifier", "name", "dimension"))
                or (each and phrase.is_thing(each))
            ]
            if is_chinese(asking.text) and nouns and not asking.is_("money"):
                self.counted = nouns[0]
                self._add(self.counting(nouns[0]), nouns[0], asking)
                return
            cue = asking
        cue = cue or next(iter(phrase.doing("average", "median", "maximum", "minimum")), None)
        if main is None or cue is None or any(phrase.field(each, "measure", sure=True) for each in phrase):
            return
        if any(each.kind == "unknown" and not each.proper and self._could_be_the_figure(each, cue) for each in phrase):
            return
        sure = (
            (
                cue.does("amount", "sold")
                and not (cue.is_("buyer") and phrase.says("which") and not phrase.says("highest", "lowest"))
            )
            or bool(compared)
            or cue.is_("money")
            or sum(each.role == "measure" and each.unit != "%" for each in self._dataset.own_fields) == 1
        )
        aggregate = cue if cue.does(*AGGREGATES) else self._cue(cue)
        per, used = self._divisor(cue, aggregate)
        chosen = next((job for job in AGGREGATES if aggregate and aggregate.does(job)), main.aggregate)
        measure = Measure(field=main.name, per=per) if per else Measure(aggregate=chosen, field=main.name)
        self._add(
            measure, cue, aggregate, *used, hint="" if sure else tr("The request does not say which figure it means.")
        )

    def _could_be_the_figure(self, unknown: Mention, cue: Mention) -> bool:
        """ "How much commission", "contract value", "spend on advertising": the figure asked for is not in the data."""
        before = self._phrase.before(unknown, "filler", "me", "place")
        return (before is not None and before.does("how_much", "sold", *AGGREGATES)) or self._phrase.after(
            unknown, ""
        ) is cue
