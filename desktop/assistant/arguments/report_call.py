"""The arguments of "make a report": a query's, read as several breakdowns and set against a period and a target."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from connectors import Dataset, Group, Measure, Target, tr
from desktop.assistant.arguments import conditions, figures
from desktop.assistant.arguments.calls import QueryCall
from desktop.assistant.arguments.report_defaults import usual_context
from desktop.assistant.arguments.slot import Atom, CallScope, Slot
from desktop.assistant.conversation.form import FormEdit, FormField
from desktop.language import formatting

MOST_BREAKDOWNS = 6


def target_of(dataset: Dataset, measures: tuple[Measure, ...]) -> Target | None:
    field = dataset.find(measures[0].field) if measures else None
    return field.target if field and measures[0] == Measure(field=field.name) else None


class WithTarget(Slot):
    """On the form only where the figure has a target."""

    def shown(self, name: str, value: bool, place: CallScope) -> Iterator[tuple[FormField, list[Atom]]]:
        if target_of(place.dataset, place.arguments.measures):
            shown = tr("Against target") if value else tr("No target")
            yield FormField(name=name, label=tr("Set against the target"), widget="flag", value=value, shown=shown), []

    def edited(self, value: bool, field: FormField, edit: FormEdit, place: CallScope) -> bool:
        return bool(edit.value)


class WithContext(Slot):
    """On a model's call: what the report will add to it. On the report's own form these are fields of their own."""

    def shown(self, name: str, value: bool | None, place: CallScope) -> Iterator[tuple[FormField, list[Atom]]]:
        if value is not None:
            groups, against = usual_context(place.arguments, place.dictionary)
            added = [
                *(formatting.group(place.dataset, group) for group in groups),
                *map(formatting.comparison, filter(None, [against])),
            ]
            label, hint = tr("Add the usual breakdowns and comparison"), tr(", ").join(added)
            yield FormField(name=name, label=label, widget="flag", value=value, shown=hint * value, hint=hint), []

    def edited(self, value: bool, field: FormField, edit: FormEdit, place: CallScope) -> bool:
        return bool(edit.value)


class ReportCall(QueryCall):
    """Make a report file: a phone brief (rep), a workbook and PDF (manager) or three slides (executive). Only when
    they ask for a report, brief or slides. "Slides on profit last year": role executive, measures [{field: Profit}],
    period "last year"."""

    tool = "make_report"

    role: Literal["rep", "manager", "executive"] | None = None
    # Each is a breakdown of its own. One over time is the trend.
    group_by: Annotated[tuple[Group, ...], figures.GroupsSlot(), Field(max_length=MOST_BREAKDOWNS)] = ()
    with_target: Annotated[SkipJsonSchema[bool], WithTarget()] = True
    with_context: Annotated[SkipJsonSchema[bool | None], WithContext()] = True
    # A report shows every group, and both the growth and the change.
    having: SkipJsonSchema[None] = None
    order: SkipJsonSchema[Literal["highest", "lowest"] | None] = None
    limit: SkipJsonSchema[None] = None
    limit_within: SkipJsonSchema[bool] = False
    show: SkipJsonSchema[Literal["value"]] = "value"
    compare_with: Annotated[SkipJsonSchema[str | None], conditions.CompareWith()] = None
    near_matches: Annotated[SkipJsonSchema[bool], conditions.NearMatches()] = True
