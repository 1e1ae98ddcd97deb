"""Divides a request into mentions: the data's own terms, periods, numbers, ordinary words, and what is left."""

import re
from collections.abc import Iterator

from desktop.assistant.dictionary.index import FEW_VALUES, Fit, Index, Sense
from desktop.assistant.mentions.mention import Mention
from desktop.assistant.mentions.names import with_whole_names
from desktop.assistant.mentions.senses import holds_currencies, surest, yes_of
from desktop.language.calendar import Calendar
from desktop.language.concepts import concepts_by_key, term_key
from desktop.language.lexicon import lexicon
from desktop.language.numerals import numerals_in
from desktop.language.periods import NamedPeriod, periods_in
from desktop.language.tokens import Token, fold, is_chinese, singular, tokens_of, words_of

LONGEST_NAME = 28
LONGEST_PHRASE = 8
WORDS = ("word", "address", "phone")
BOUNDS = {"above", "below", "at_least", "at_most", "highest", "lowest", "between"}
QUOTED = re.compile(r"""(?<![a-z0-9])(?:"([^"]+)"|'([^']+)'(?![a-z]))""")
# "5 weeks" is a stretch of time only in such company; in "top 5 weeks" it is a number.
BEFORE_A_LENGTH = re.compile(r"(?:\b(?:in|for|within|than|over|least|latest|recent)|超过)\s*$")
AFTER_A_LENGTH = re.compile(r"\s*(?:内|没|未|以来|以上|后|前|from now|later)")


class Request:
    """What can be read of a request without knowing any data."""

    def __init__(self, text: str, calendar: Calendar) -> None:
        self.text, self.calendar = text, calendar
        self.folded = fold(text)
        self.tokens = tokens_of(self.folded)
        self.periods = [period for period in periods_in(self.folded, calendar) if self._is_meant(period)]
        self._found: dict[Index, dict[tuple[int, int], list[Sense]]] = {}
        self._spans = list(self._word_spans())
        # A phrase of the trade stays whole where the data lacks it: "sell for" is not "sell".
        self._concepts = {
            (a, b)
            for a, b, key in self._spans
            if b > a + 1 and key.isascii() and singular(key) in concepts_by_key("fields")
        }
        self._numbers = {self._span(number.start, number.end): number for number in numerals_in(self.folded)}
        self._periods = {self._span(period.start, period.end): period for period in self.periods}
        self._quotes = {
            self._span(*match.span()): match.span(match.lastindex or 1) for match in QUOTED.finditer(self.folded)
        }
        self._jobs = {
            (first, last): jobs
            for first in range(len(self.tokens))
            for last in range(first + 1, min(first + LONGEST_PHRASE, len(self.tokens)) + 1)
            if (jobs := lexicon().get(" ".join(token.key for token in self.tokens[first:last])))
        }

        self._ordinary = {place for span in (*self._jobs, *self._periods) for place in range(*span)}

    def mentions(self, index: Index) -> list[Mention]:
        """The division that explains the most text with the fewest mentions."""
        count = len(self.tokens)
        senses = self._senses(index)
        ends: dict[int, set[int]] = {first: {first + 1} for first in range(count)}
        for first, last in (*senses, *self._concepts, *self._jobs, *self._numbers, *self._periods, *self._quotes):
            if first < last:
                ends[first].add(last)
        best: list[tuple[float, list[Mention]]] = [(0.0, [])] * (count + 1)
        for first in reversed(range(count)):
            options = []
            for last in sorted(ends[first], reverse=True):
                mention = self._mention(first, last, senses.get((first, last), []), index)
                if mention.kind != "unknown" or last == first + 1 or (first, last) in self._concepts:
                    options.append((self._worth(mention, first, last) + best[last][0], [mention, *best[last][1]]))
            best[first] = max(options, key=lambda option: option[0])
        return with_whole_names(best[0][1], self.text, index)

    def has_role(self, job: str) -> bool:
        return any(job in jobs for jobs in self._jobs.values())

    def jobs(self) -> Iterator[tuple[int, int, frozenset[str]]]:
        """Where each ordinary word or phrase stands, and what it can do."""
        return ((self.tokens[a].start, self.tokens[b - 1].end, jobs) for (a, b), jobs in self._jobs.items())

    def without(self, start: int, end: int) -> "Request":
        """With a stretch that has been dealt with blanked out, and all else where it was."""
        return Request(self.text[:start] + " " * (end - start) + self.text[end:], self.calendar)

    def is_unusual(self, places: range) -> bool:
        """Whether any of these tokens is more than an ordinary word or a period."""
        return not self._ordinary.issuperset(places)

    def letters_known(self, index: Index) -> int:
        """A quick measure of how much of the request a dataset has words for, leaving out ordinary ones."""
        places = {place for span in self._senses(index) for place in range(*span)} - self._ordinary
        return sum(len(self.tokens[place].key) for place in places)

    def terms(self, index: Index) -> dict[tuple[int, int], list[Sense]]:
        """What a dataset can make of each run of words that are not all ordinary ones."""
        return {span: senses for span, senses in self._senses(index).items() if set(range(*span)) - self._ordinary}

    def _is_meant(self, named: NamedPeriod) -> bool:
        if not (named.length and named.doubtful):
            return True
        return bool(BEFORE_A_LENGTH.search(self.folded, 0, named.start) or AFTER_A_LENGTH.match(self.folded, named.end))

    def _span(self, start: int, end: int) -> tuple[int, int]:
        inside = [place for place, token in enumerate(self.tokens) if start <= token.start and token.end <= end]
        return (inside[0], inside[-1] + 1) if inside else (0, 0)

    def _senses(self, index: Index) -> dict[tuple[int, int], list[Sense]]:
        if index in self._found:
            return self._found[index]
        found = self._found[index] = {}
        for first, last, key in self._spans:
            senses = index.look_up(key, one_word=last == first + 1 or is_chinese(key))
            if senses and last > first + 1:
                senses = [sense for sense in senses if self._is_no_accident(sense, self.tokens[first:last])]
            if senses:
                found[first, last] = senses
        return found

    def _word_spans(self) -> Iterator[tuple[int, int, str]]:
        """Every run that starts and ends with a word, with its letters."""
        for first, opening in enumerate(self.tokens):
            key = ""
            for last, token in enumerate(self.tokens[first : first + LONGEST_NAME], first + 1):
                key += token.key.lstrip("'") if token.kind in (*WORDS, "possessive") else ""
                if opening.kind in WORDS and token.kind in WORDS:
                    yield first, last, key

    def _is_no_accident(self, sense: Sense, tokens: list[Token]) -> bool:
        """ "Me at" is not meat, and a field's name does not run across a comma."""
        if sense.kind != "value":
            return all(token.kind not in ("pause", "stop") for token in tokens)
        keys = [token.key for token in tokens]
        is_short_form = len(keys[-1]) > 1 and self.text[tokens[-1].start : tokens[-1].end].isupper()
        return (
            keys == words_of(sense.value)
            or is_short_form
            or not all(key in lexicon() and key.isascii() for key in keys)
        )

    def _mention(self, first: int, last: int, senses: list[Sense], index: Index) -> Mention:
        opening, span = self.tokens[first], (first, last)
        start, end = self._quotes.get(span) or (opening.start, self.tokens[last - 1].end)
        text, jobs = self.text[start:end], self._jobs.get(span, frozenset())
        opens_sentence = first == 0 or self.tokens[first - 1].kind == "stop"
        proper = text[0].isupper() and not opens_sentence and not self.text.isupper() and not self.text.istitle()
        mention = Mention("unknown", start, end, text, jobs=jobs, proper=proper)
        mention.period, mention.number = self._periods.get(span), self._numbers.get(span)
        mention.senses = senses and surest(
            [sense for sense in senses if self._is_plausible(sense, mention, span, index)], index
        )
        if mention.period and not (
            mention.senses and mention.senses[0].fit >= Fit.EXACT and not text.isdigit() and not jobs
        ):
            relative = jobs & {"year_before", "period_before"}
            mention.kind, mention.senses, mention.jobs = "period", [], frozenset(relative)
        elif mention.senses:
            mention.kind = "term"
            mention.jobs = frozenset() if mention.meaning("value") else jobs - {"filler"}
        elif span in self._quotes or (opening.kind in ("address", "phone") and last == first + 1):
            mention.kind, mention.jobs = "literal", frozenset()
        elif mention.number and not (jobs and not self._ranks(first)):
            mention.kind, mention.jobs = "number", frozenset()
        elif jobs:
            unnumbered = mention.has_tag("needs_a_number") and not any(start == last for start, _ in self._numbers)
            mention.kind, mention.jobs = "word", frozenset({"filler"}) if unnumbered else jobs
        elif opening.kind in ("pause", "stop") and last == first + 1:
            mention.kind = "pause" if opening.kind == "pause" else "stop"
        return mention

    def _ranks(self, first: int) -> bool:
        return bool({"highest", "lowest"} & self._jobs.get((first - 1, first), frozenset()))

    def _is_plausible(self, sense: Sense, mention: Mention, span: tuple[int, int], index: Index) -> bool:
        """A value that is also an ordinary word or a small number counts only beside its field, or as a name."""
        if sense.kind != "value":
            field = index.fields.get(sense.field)
            if sense.fit == Fit.PART and field and field.role == "measure" and mention.text.endswith(("ed", "ing")):
                return False
            return not mention.jobs or sense.fit >= (Fit.EXACT if mention.has_role("filler") else Fit.SYNONYM)
        leading = self._jobs.get((span[0] - 1, span[0]), frozenset())
        rivals = (index.fields[each.field] for each in self._senses(index).get(span, ()) if each.kind == "field")
        if "by" in leading and any(map(yes_of, rivals)):
            return False
        if term_key(mention.text) == term_key(index.dataset.label):
            # Opportunities may have a stage called Opportunity, and the word is then their name first.
            plain = not mention.plural and ("to" in leading or self._is_beside_its_field(sense, span, index))
            return plain or not index.fields[sense.field].closed
        if mention.jobs and sense.fit >= Fit.EXACT and holds_currencies(index.fields[sense.field], index):
            return True
        if mention.jobs:
            named = mention.proper and len(mention.text) > 1
            before = self.tokens[span[0] - 1].key if span[0] else ""
            stated = span[1] == len(self.tokens) or "links_a_state" in lexicon("marks").get(before, ())
            named = named or (stated and index.fields[sense.field].closed and not mention.has_role("compare", "sum"))
            return sense.fit >= Fit.EXACT and (named or self._is_beside_its_field(sense, span, index))
        if mention.number and not mention.text.startswith("0"):
            compared = any(self._jobs.get((before, span[0]), frozenset()) & BOUNDS for before in range(span[0]))
            long_or_labelled = len(mention.text) > 7 or self._is_beside_its_field(sense, span, index)
            return mention.text == sense.value and not compared and long_or_labelled
        if sense.fit == Fit.PART and len(index.fields[sense.field].values) > FEW_VALUES:
            return mention.text[0].isupper()
        return True

    def _is_beside_its_field(self, sense: Sense, span: tuple[int, int], index: Index) -> bool:
        near = (key for first, last, key in self._spans if span[0] - 1 <= last <= span[0] or first == span[1])
        found = (other for key in near for other in index.look_up(key, one_word=True))
        return any(other[::2] == ("field", sense.field) and other.fit >= Fit.SYNONYM for other in found)

    def _is_only_ordinary_words(self, first: int, last: int) -> bool:
        return (first, last) in self._concepts and all((each, each + 1) in self._jobs for each in range(first, last))

    def _worth(self, mention: Mention, first: int, last: int) -> float:
        if mention.kind in ("unknown", "pause", "stop") and not self._is_only_ordinary_words(first, last):
            return 0
        letters = sum(len(token.key) * (3 if is_chinese(token.key) else 1) for token in self.tokens[first:last])
        if mention.kind == "literal":
            # A quotation is worth a little less than the value that it may spell.
            inner = (mention.start, mention.end) in self._quotes.values()
            return letters - (0.6 if inner else 0.5)
        loose = bool(mention.senses) and mention.senses[0].fit <= Fit.PART
        return letters - 0.5 - 0.1 * loose + 0.2 * (mention.kind == "period") + 0.05 * (mention.kind == "term")
