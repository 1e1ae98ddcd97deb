"""What sort of answer a request's ordinary words call for. A small model's statement is held to these."""

from functools import cached_property

from connectors import Field, Period
from connectors.contract.query import Grain
from desktop.assistant.dictionary.index import Fit
from desktop.assistant.mentions.mention import Mention
from desktop.assistant.mentions.said import Said
from desktop.language.calendar import GRAINS, moved, previous
from desktop.language.tokens import is_chinese

# How many letters may stand between a cue and what it is about: " of ", " the ".
_REACH = 6


class Cues:
    def __init__(self, said: Said) -> None:
        self.said = said
        terms = [each for _, each in said.terms if any(sense.fit > Fit.PART for sense in each.senses)]
        taken = self._taken = [(t.start, t.end) for t in terms] + [(n.start, n.end) for n in said.numbers]
        # Those that are no part of a heading, or of a number such as 20%.
        self.words = [each for each in said.words if not any(a <= each.start and each.end <= b for a, b in taken)]
        fields = (field for index in said.dictionary.indexes.values() for field in index.dataset.own_fields)
        headings = " ".join(field.label.lower() for field in fields)
        shares = [each for each in self.words if each.has_role("share") and each.text.isalpha()]
        self.words = [each for each in self.words if each not in shares or each.text.lower() not in headings]

    def doing(self, *jobs: str) -> list[Mention]:
        return [each for each in self.words if each.has_role(*jobs)]

    def marked(self, *marks: str) -> list[Mention]:
        """A marked word need not have a job."""
        request, found = self.said.request, []
        for first, opening in enumerate(request.tokens):
            for closing in request.tokens[first : first + 4]:
                each = Mention("word", opening.start, closing.end, self.said.text[opening.start : closing.end])
                if each.has_tag(*marks) and not any(a <= each.start and each.end <= b for a, b in self._taken):
                    found.append(each)
        return found

    @cached_property
    def share(self) -> bool:
        return bool(self.doing("share")) and not self.growth

    @cached_property
    def growth(self) -> bool:
        return bool(self.two_periods and (self.doing("growth", "year_before", "period_before", "share")))

    @cached_property
    def asks_which(self) -> bool:
        return bool(self.doing("which_one", "who", "list", "highest", "lowest", "rank") or self.marked("several"))

    @cached_property
    def bounds_a_count(self) -> bool:
        """ "Customers with more than 10 tickets"."""
        bounds = self.doing("above", "below", "at_least", "at_most")
        things = [each for _, each in self.said.terms if each.meaning("records") and not each.meaning("field")]
        return any(
            any(0 <= number.start - cue.end <= 1 for cue in bounds)
            and any(0 <= thing.start - number.end <= 1 for thing in things)
            for number in self.said.numbers
        )

    @cached_property
    def wants_a_total(self) -> bool:
        """It says so, or it names an amount and nothing but the values that narrow it."""
        said = self.said
        if self.asks_which or self.doing("by", "each", "per", "count", "average", "rows", *GRAINS):
            return False
        named = [(each.start, each.end) for each in said.names]
        others = [
            (table, each) for table, each in said.terms if not any(a < each.end and each.start < b for a, b in named)
        ]
        amounts = {
            each.start
            for table, each in others
            if any(
                said.dictionary.indexes[table].fields[sense.field].role == "measure" for sense in each.meaning("field")
            )
        }
        only_an_amount = len(amounts) == 1 and amounts == {each.start for _, each in others}
        return bool(self.doing("sum") and len(amounts) < 2) or (
            only_an_amount and not (said.numbers or said.unknown_words)
        )

    @cached_property
    def periods(self) -> list[Period]:
        """A quarter that is named apart from its year is one period with it."""
        found = [each.period for each in self.said.periods]
        whole = [each for each in found if each.start and each.end]
        if len(found) > 2:
            found = [each for each in found if not any(other != each and _holds(each, other) for other in whole)]
        return list(dict.fromkeys(found))

    @cached_property
    def two_periods(self) -> tuple[Period, Period] | None:
        """In the order that they are named."""
        named, periods = self.said.periods, self.periods
        if len(named) == 1 and named[0].ends and self.doing("growth", "compare", "difference"):
            return named[0].ends[1], named[0].ends[0]
        if periods and periods[0].start and periods[0].end and self.said.request.has_role("year_before"):
            return periods[0], moved(periods[0], -1, "year")
        if len(periods) == 1 and periods[0].start and periods[0].end and self.doing("period_before"):
            return periods[0], previous(periods[0])
        return (periods[0], periods[1]) if len(periods) == 2 and all(p.start and p.end for p in periods) else None

    def after(self, cue: Mention) -> list[tuple[str, Field | None]]:
        """The fields that are named just after a word, each with its table. None stands for the table's rows."""
        reach = 1 if is_chinese(cue.text) else _REACH
        start = cue.end
        for word in self.said.words:
            if word.has_role("distinct", "each", "by") and 0 <= word.start - start <= 1:
                start = word.end
        near = [(table, each) for table, each in self.said.terms if 0 <= each.start - start <= reach]
        first = min((each.start for _, each in near), default=0)
        found: list[tuple[Fit, str, Field | None]] = []
        for table, mention in (each for each in near if each[1].start == first):
            fields = self.said.dictionary.indexes[table].fields
            for sense in mention.meaning("field", "records"):
                if sense.kind == "records" or not fields[sense.field].link:
                    found.append((sense.fit, table, fields.get(sense.field)))
        return [
            (table, field)
            for fit, table, field in sorted(found, key=lambda each: -each[0])
            if fit > Fit.PART or len(found) == 1
        ]

    def grain_after(self, cue: Mention) -> Grain | None:
        near = (each for each in self.words if 0 <= each.start - cue.end <= 1)
        return next((grain for each in near for job, grain in GRAINS.items() if each.has_role(job)), None)


def _holds(outer: Period, inner: Period) -> bool:
    return bool(
        outer.start and outer.end and inner.start and inner.end and outer.start <= inner.start <= inner.end <= outer.end
    )
