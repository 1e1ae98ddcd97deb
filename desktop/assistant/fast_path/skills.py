"""The fast path to a skill: its cue words pick it, and the dictionary fills in its inputs."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from connectors import Measure, tr
from desktop.assistant.arguments.calls import QueryCall, SkillCall
from desktop.assistant.arguments.slot import Atom
from desktop.assistant.arguments.understanding import Claim, Unclear, Understanding
from desktop.assistant.dictionary.dictionary import Dictionary
from desktop.assistant.dictionary.skill import ME, MY_BOSS, Skill, SkillInput, worded
from desktop.assistant.fast_path.counts import grain_of
from desktop.assistant.fast_path.intent import is_question
from desktop.assistant.fast_path.phrase import Phrase
from desktop.assistant.mentions.finder import Request
from desktop.assistant.mentions.mention import Mention
from desktop.language.calendar import Calendar, around, previous
from desktop.language.lexicon import lexicon, listed
from desktop.language.tokens import fold, words_of

MOST_MEASURES = 3
_SUBJECT = ("dataset", "measures", "filters", "period", "date_field", "compare_with", "near_matches")
# The asker speaks of their own entitlement, and not of booking for someone else.
CLAIMING = re.compile(
    r"\b(?:can|may|am|could) i\b(?! (?:book|get|find|know|ask))|\bi(?: can| may|'m allowed| am allowed)\b(?! book)"
    r"|\bmy (?:own )?(?:limit|allowance)|\bfor (?:me|myself)\b|我能|我可以|我的(?:标准|额度)"
)


def by_skill(read: Understanding, dictionary: Dictionary, calendar: Calendar) -> Understanding | None:
    folded = fold(read.request)
    figures = [claim.words for atom, claim in read.claims.items() if atom.kind == "measure" and claim.origin == "said"]
    for skill in dictionary.skills.values():
        if not (skill.steps and skill.cues and all(any(_spans(cues, folded)) for cues in skill.cues)):
            continue
        if skill.why:
            found = None if figures else _on_the_query(skill, read, dictionary, calendar)
        elif read.is_whole and _names_a_figure(figures, read.request, skill):
            found = None
        else:
            found = _Inputs(skill, Request(read.request, calendar), dictionary).understanding()
        if found:
            return found
    return None


def _names_a_figure(figures: list[str], request: str, skill: Skill) -> bool:
    """In words other than the skill's own: "money" in "money back" names none."""
    besides = set(words_of(_without(request, skill)))
    return any(besides.intersection(words_of(words)) for words in figures)


def _spans(cues: str, folded: str) -> Iterator[tuple[int, int]]:
    return (match.span() for pattern in _patterns(cues) for match in pattern.finditer(folded))


@cache
def _patterns(cues: str) -> list[re.Pattern[str]]:
    return [re.compile(rf"(?<![a-z]){re.escape(cue)}(?![a-z])") for cue in listed(fold(cues)) if cue]


def _own_words(skill: Skill, folded: str) -> list[tuple[int, int]]:
    choices = [choice.cues for each in skill.inputs.values() for choice in each.choices.values()]
    return [span for cues in (*skill.cues, skill.also, *choices) for span in _spans(cues, folded)]


def _without(text: str, skill: Skill) -> str:
    for start, end in _own_words(skill, fold(text)):
        text = text[:start] + " " * (end - start) + text[end:]
    return " ".join(text.split())


def _on_the_query(
    skill: Skill, read: Understanding, dictionary: Dictionary, calendar: Calendar
) -> Understanding | None:
    """What the request did not say is filled with the usual choice, and the form says why it matters."""
    call = read.calls[0] if len(read.calls) == 1 else None
    shapes = ("group", "show", "order", "having")
    asks_for_a_shape = any(atom.kind in shapes and claim.words for atom, claim in read.claims.items())
    if isinstance(call, QueryCall) and not asks_for_a_shape:
        # As a follow-up it keeps what the last answer was about, and not how that was broken down.
        call = QueryCall(**{name: getattr(call, name) for name in _SUBJECT})
    unused = [rest for text in read.unused if (rest := _without(text, skill))]
    unclear = [name for name in read.unclear if _without(name.text, skill)]
    if (
        not isinstance(call, QueryCall)
        or call.group_by
        or call.show != "value"
        or unused
        or unclear
        or not (call.filters or call.period)
    ):
        return None
    dataset = dictionary.dataset(call.dataset)
    dated = dataset.find(dataset.date_field)
    if dated is None or dated.last is None or dataset.main_measure is None:
        return None
    why = {name: worded(words) for name, words in skill.why.items()}
    claims = dict(read.claims)
    if call.period is None:
        quarter = around(min(dated.last, calendar.today), "quarter")
        ended = quarter.end is not None and quarter.end < calendar.today and (quarter.end - dated.last).days < 7
        call = call.but(period=(quarter if ended else previous(quarter)).iso)
        claims[Atom("period", call.period)] = Claim("guessed", hint=why.get("period", ""))
    if call.compare_with is None:
        call = call.but(compare_with="year_before")
        claims[Atom("period", "year_before")] = Claim("default", hint=why.get("compare_with", ""))
    totals = sorted(
        (each for each in dataset.own_fields if each.role == "measure" and each.aggregate == "sum"),
        key=lambda each: each.name != dataset.main_measure,
    )
    measures = tuple(Measure(field=each.name) for each in totals[:MOST_MEASURES]) or call.measures
    claims |= {Atom("measure", measure): Claim("default", hint=why.get("measures", "")) for measure in measures}
    return Understanding(
        read.request, read.dataset, [SkillCall(name=skill.name), call.but(measures=measures)], claims, intent="read"
    )


class _Inputs:
    def __init__(self, skill: Skill, request: Request, dictionary: Dictionary) -> None:
        self._skill = skill
        name = next((each.dataset for each in skill.inputs.values() if each.dataset), next(iter(dictionary.indexes)))
        self._phrase = Phrase(request, name, dictionary.index(name), dictionary.person)
        self._own = _own_words(skill, request.folded)
        self._values: dict[str, Any] = {}

    def understanding(self) -> Understanding | None:
        phrase, skill = self._phrase, self._skill
        opening = phrase.mentions[0]
        asks_to_see = opening.has_tag("asks_to_see") or opening.has_role("sum")
        asks = asks_to_see or is_question(phrase) or self._is_ruled_out()
        for name, declared in sorted(skill.inputs.items(), key=lambda item: item[1].kind in ("person", "text")):
            getattr(self, f"_{declared.kind}")(name, declared)
        if (
            any(each.required and name not in self._values for name, each in skill.inputs.items())
            and not phrase.result.unclear
        ):
            return None
        result = phrase.result
        result.calls = [SkillCall(name=skill.name, inputs=self._values)]
        result.intent = "read" if asks else "change"
        result.unused = [*result.unused] or [rest for each in self._left() if (rest := _without(each.text, skill))]
        return result

    def _left(self) -> list[Mention]:
        left = self._phrase.leftovers()
        return [
            each
            for each in left
            if not any(start <= each.start and each.end <= end for start, end in self._own)
            and not (each.kind == "word" and not each.has_role("not"))
        ]

    def _is_ruled_out(self) -> bool:
        cues = [span for cues in self._skill.cues for span in _spans(cues, self._phrase.request.folded)]
        negations = [each for each in self._phrase.mentions if each.has_role("not")]
        return any(
            (each.has_tag("forbids") or 0 <= start - each.end <= 12) and each.end <= start
            for each in negations
            for start, _ in cues
        )

    def _set(self, name: str, value: Any, *mentions: Mention, hint: str = "") -> None:
        self._values[name] = value
        self._phrase.claim([Atom("input", value, name)], *mentions, hint=hint)

    def _named(self, declared: SkillInput) -> list[tuple[Mention, list[str]]]:
        found = [
            (each, list(dict.fromkeys(sense.value for sense in each.meaning("value") if sense.field == declared.field)))
            for each in self._phrase
        ]
        return [(mention, values) for mention, values in found if values]

    def _value(self, name: str, declared: SkillInput) -> None:
        phrase, named = self._phrase, self._named(declared)
        if named and len(named[0][1]) == 1:
            self._set(name, named[0][1][0], named[0][0])
        elif named:
            phrase.result.unclear.append(
                Unclear(named[0][0].text, declared.field, tuple((declared.field, value) for value in named[0][1]))
            )
        elif declared.required and (
            unknown := next((each for each in self._left() if each.kind == "unknown" and each.proper), None)
        ):
            phrase.result.unclear.append(Unclear(unknown.text, declared.field))
            phrase.use(unknown)

    def _person(self, name: str, declared: SkillInput) -> None:
        phrase, bosses = self._phrase, self._phrase.doing("boss")
        for_myself = CLAIMING.search(phrase.request.folded) is not None
        other = next((each for each in phrase.mentions if each.has_tag("someone_else")), None)
        if named := self._named(declared):
            self._value(name, declared)
            if name in self._values and (len(named) > 1 or bosses or for_myself or self._owns_a_boss(named[0][0])):
                self._set(name, self._values[name], hint=tr("The request speaks of more than one person."))
        elif bosses:
            booked_for = any(phrase.before(each, "").has_role("place") for each in bosses) or other
            unsure = (for_myself and not booked_for) or self._owns_a_boss(bosses[0])
            hint = tr("The request speaks of more than one person.") if unsure else ""
            self._set(name, ME if for_myself and not booked_for else MY_BOSS, *bosses, hint=hint)
        elif unknown := next(
            (each for each in self._left() if each.proper and phrase.before(each, "").has_tag("for_whom")),
            None,
        ):
            phrase.result.unclear.append(Unclear(unknown.text, declared.field))
            phrase.use(unknown)
        elif declared.unless not in self._values:
            self._set(
                name, ME, hint=tr("The request does not say whom it is about.") if other and not for_myself else ""
            )

    def _owns_a_boss(self, person: Mention) -> bool:
        return (
            re.match(r"(?:'s|的)\s*(?:boss|manager|老板|上司|领导)", self._phrase.request.folded[person.end :])
            is not None
        )

    def _choice(self, name: str, declared: SkillInput) -> None:
        folded = self._phrase.request.folded
        said = [key for key, choice in declared.choices.items() if any(_spans(choice.cues, folded))]
        hint = "" if len(said) == 1 else tr("The request does not name exactly one.")
        self._set(name, next(iter(said or declared.choices)), hint=hint)

    def _number(self, name: str, declared: SkillInput) -> None:
        """An amount. "Two boxes" counts something, and "half" is left for the person to work out."""
        phrase = self._phrase
        numbers = [each for each in phrase if each.kind == "number" and each.number and not each.number.percent]
        amounts = [
            each
            for each in numbers
            if not ((unit := phrase.after(each, "")) and (unit.kind in ("unknown", "term") or grain_of(unit)))
        ]
        if len(amounts) == 1 and amounts[0].number:
            self._set(name, amounts[0].number.value, amounts[0])
        marks = lexicon("marks")
        phrase.result.unused += [word for word in words_of(phrase.request.text) if "fraction" in marks.get(word, ())]

    def _text(self, name: str, declared: SkillInput) -> None:
        """The first run of words that nothing else explains."""
        phrase = self._phrase
        left = [
            each for each in self._left() if each.kind in ("unknown", "literal") and _without(each.text, self._skill)
        ]
        if left and not phrase.result.unused:
            run = [each for each in phrase.sentence(left[0]) if left[0].start <= each.start <= left[-1].start]
            self._set(name, phrase.words(run), *run)
