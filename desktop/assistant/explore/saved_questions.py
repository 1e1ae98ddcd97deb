"""Saved questions. One keeps its form as it ran, and works its dates out again each time."""

import secrets
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Any

from connectors import InvalidInput, Period, Value, tr
from connectors.base.i18n import Language
from desktop.assistant.arguments.calls import Arguments, CalculateCall, SkillCall, SqlCall
from desktop.assistant.arguments.conditions import RELATIVE_COMPARISONS, period_presets
from desktop.assistant.conversation.turn import Call, Conversation, Turn
from desktop.language import formatting
from desktop.language.calendar import Calendar, moved, previous
from desktop.language.periods import periods_in, resolve
from desktop.language.tokens import fold
from desktop.store import Store

LONGEST_QUESTION_NAME = 80
# Before a person's id, it names their setting.
SAVED = "saved_questions/"
# Any period that is counted from today is another one by then.
_MUCH_LATER = timedelta(800)


class SavedQuestion(Value):
    id: str
    name: str
    about: dict[str, tuple[str, ...]]
    language: Language
    # The request as it was typed, and the day on which its dates were worked out.
    request: str
    asked_on: date
    # With none, a model combined several steps or wrote dates, and the request is put to it again.
    calls: tuple[Call, ...]
    # Words for the period, such as "last quarter". With none, it keeps its dates.
    moving: str = ""

    @property
    def period(self) -> Period | None:
        dated = (call.arguments["period"] for call in self.calls if call.arguments.get("period"))
        return next(map(Period.from_iso, dated), None)

    @property
    def timing(self) -> str:
        """What becomes of its dates, in words."""
        if not self.calls:
            return tr("Asked again in the same words")
        if self.moving:
            return tr("{period}, as of the day it runs").format(period=_preset_name(self.moving))
        return (
            tr("Always {period}").format(period=formatting.period(self.period))
            if self.period
            else tr("It has no period")
        )


@dataclass(frozen=True)
class Saving:
    """A question as it would be saved, and the other ways to treat its period, by their `moving`."""

    question: SavedQuestion
    timings: dict[str, str]


class SavedQuestions:
    def __init__(self, store: Store, person: str) -> None:
        self._store, self._key = store, SAVED + person

    def all(self) -> list[SavedQuestion]:
        return [SavedQuestion.model_validate(each) for each in self._store.setting(self._key, ())]

    def keep(self, question: SavedQuestion) -> None:
        name = " ".join(question.name.split())
        if not 0 < len(name) <= LONGEST_QUESTION_NAME:
            raise InvalidInput(tr("Give it a name of at most {count} characters.").format(count=LONGEST_QUESTION_NAME))
        with self._store.together():
            others = [each for each in self.all() if each.id != question.id]
            if any(each.name.casefold() == name.casefold() for each in others):
                raise InvalidInput(tr("You have a saved question of that name."), tr("Choose another name."))
            self._write([*others, question.but(name=name)])

    def remove(self, question_id: str) -> None:
        with self._store.together():
            self._write([each for each in self.all() if each.id != question_id])

    def _write(self, questions: list[SavedQuestion]) -> None:
        ordered = sorted(questions, key=lambda each: each.name.casefold())
        self._store.set_setting(self._key, [each.model_dump(mode="json") for each in ordered])


def data_has_gone() -> InvalidInput:
    return InvalidInput(
        tr("The data that this question was saved for is no longer here."), tr("Add it again, or remove the question.")
    )


def can_be_saved(turn: Turn) -> bool:
    return turn.status == "answered" and bool(turn.form.fields) and not turn.drafts


def saving(turn: Turn, earlier: Sequence[Turn], conversation: Conversation, calendar: Calendar) -> Saving:
    calls = [result.call for result in turn.results if not result.call.step]
    # A statement's dates may count from today, unless the person has set them.
    dated = [call for call in calls if call.tool == SqlCall.tool and " AS DATE)" in call.arguments["sql"]]
    by_model = any(call.tool == CalculateCall.tool for call in calls) or any(not call.edited for call in dated)
    question = SavedQuestion(
        id=secrets.token_hex(6),
        name=" ".join(turn.request.split())[:LONGEST_QUESTION_NAME],
        about=conversation.about,
        language=turn.language,
        request=turn.request if by_model else turn.typed,
        asked_on=turn.today,
        calls=() if by_model else turn.first_calls,
    )
    if (period := question.period) is None:
        return Saving(question, {})
    edited = any("period" in call.edited for call in question.calls)
    said = () if edited else (each.typed for each in (turn, *reversed(earlier)))
    presets = period_presets(calendar).values()
    # What the person said decides: "Q3 2026" is fixed, even while it is also last quarter.
    wordings = (*(text for request in said for text in _periods_named(request, calendar)), *presets)
    own = next((text for text in wordings if resolve(text, calendar) == period), "")
    moves = resolve(own, replace(calendar, today=calendar.today + _MUCH_LATER)) not in (period, None)
    question = question.but(moving=own if moves else "")
    return Saving(question, {each: question.but(moving=each).timing for each in (question.moving, "", *presets)})


def calls_for_today(
    question: SavedQuestion, calendar: Calendar, read_on: Callable[[date], Sequence[Arguments]]
) -> tuple[Call, ...]:
    """`read_on` gives the fast path's calls for the question's words on some day."""
    then, now = question.period, resolve(question.moving, calendar) if question.moving else question.period
    before, after = (list(_filters(read_on(day))) for day in (question.asked_on, calendar.today))
    # Conditions such as "not contacted for five weeks" count from today too.
    shifts = [(old, new) for old, new in zip(before, after, strict=False) if old["field"] == new["field"]]
    fixed = tr("This question was saved with fixed dates.")

    def for_today(call: Call) -> Call:
        arguments, hints, edited = dict(call.arguments), {}, call.edited
        if "filters" in arguments:
            arguments["filters"] = [
                next((new for old, new in shifts if old == item), item) for item in arguments["filters"]
            ]
        if then and now and arguments.get("period") == then.iso:
            arguments["period"], edited = now.iso, (*edited, "period")
            hints["period"] = question.timing if question.moving else fixed
            if (against := arguments.get("compare_with")) and against not in RELATIVE_COMPARISONS:
                arguments["compare_with"] = _moved_along(Period.from_iso(against), then, now).iso
        origins = {name: origin if origin == "default" else "remembered" for name, origin in call.origins.items()}
        return call.but(
            arguments=arguments,
            origins=origins,
            hints=hints,
            other=None,
            edited=edited if follows_skill(question) else (),
        )

    return tuple(map(for_today, question.calls))


def follows_skill(question: SavedQuestion) -> bool:
    return any(call.tool == SkillCall.tool for call in question.calls)


def _moved_along(against: Period, then: Period, now: Period) -> Period:
    if against == moved(then, -1, "year"):
        return moved(now, -1, "year")
    return previous(now) if against == previous(then) else against


def _filters(calls: Sequence[Arguments]) -> Iterator[dict[str, Any]]:
    return (item.model_dump(mode="json") for call in calls for item in getattr(call, "filters", ()))


def _periods_named(request: str, calendar: Calendar) -> Iterator[str]:
    for named in periods_in(fold(request), calendar):
        text = request[named.start : named.end]
        presets = period_presets(calendar).items()
        yield next((each for name, each in presets if fold(text) in (each, name)), text)


def _preset_name(text: str) -> str:
    fiscal = Calendar(date.min, fiscal_start=2)
    return next((name for name, each in period_presets(fiscal).items() if each == text), f"“{text}”")
