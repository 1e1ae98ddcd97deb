"""Puts together the call for a request that only reads: figures, or records."""

from typing import Any

from connectors import Filter, Group, Measure, Threshold, tr
from desktop.assistant.calls import Arguments, FindCall, QueryCall
from desktop.assistant.dictionary.index import FEW_VALUES
from desktop.assistant.reader import comparisons
from desktop.assistant.reader.conditions import COMPARISONS, Condition, Conditions
from desktop.assistant.reader.dates import Dates, read_dates
from desktop.assistant.reader.measures import Measures
from desktop.assistant.reader.phrase import Phrase
from desktop.assistant.reader.shape import Shape
from desktop.assistant.slots.conditions import filter_atoms


class Question:
    """With `partial`, it is a follow-up: what it does not say is left empty, for the earlier call to fill."""

    def __init__(self, phrase: Phrase, *, partial: bool = False, period: str | None = None) -> None:
        self._earlier_period = period
        self._phrase, self._dataset, self._partial = phrase, phrase.dataset, partial
        reader = Conditions(phrase)
        self._conditions: list[Condition] = reader.read()
        self._on_a_count = reader.on_a_count
        self._dates: Dates = read_dates(phrase, reader)
        self._date_field = self._dates.named.name if self._dates.named else self._dataset.date_field
        self._measures = Measures(phrase, self._conditions, self._date_field)
        self._shape = Shape(phrase, self._date_field)

    def call(self) -> Arguments:
        phrase, measures, shape = self._phrase, self._measures, self._shape
        if not self._partial and self._is_about_one_record():
            return self._records()
        having = self._count_threshold()
        measures.read()
        shape.read_breakdowns()
        thresholds = [
            each for each in self._conditions if each.filter.op in COMPARISONS and self._is_measure(each.filter)
        ]
        has_figure = bool(measures.found or thresholds or phrase.says("growth", "target"))
        ranks_records = self._ranks_records()
        if not ranks_records:
            shape.read_ranking(has_figure)
        shapes = ("share", "growth", "target", "trend", "year_before", "period_before", "highest", "lowest", "compare")
        wants_figure = any(
            [measures.found, shape.groups, phrase.says("count", "sum", *shapes), thresholds and self._names_groups()]
        )
        if ranks_records or (not wants_figure and not self._partial and self._wants_records()):
            return self._records()
        return self._with_count_threshold(self._figures(thresholds), having) if having else self._figures(thresholds)

    def _count_threshold(self) -> Threshold | None:
        """ "Customers with more than 10 orders" counts each customer's orders."""
        phrase = self._phrase
        if self._on_a_count is None:
            return None
        having, noun, said = self._on_a_count
        phrase.use(noun)
        self._shape.read_bare_subject()
        if self._shape.subject is None:
            noun.used = False
            return None
        self._measures.found.append(self._measures.counting(noun))
        phrase.claim([("having", having), ("measure", self._measures.found[0])], noun, *said)
        if counts := phrase.doing("count"):
            phrase.claim([("show", "group_count")], *counts)
        return having

    def _with_count_threshold(self, call: QueryCall, having: Threshold) -> QueryCall:
        return call.but(
            having=having, show="group_count" if ("show", "group_count") in self._phrase.result.claims else call.show
        )

    def _names_groups(self) -> bool:
        phrase = self._phrase
        return any(
            phrase.field(each, "dimension", "name", sure=True) and not each.meaning("records") for each in phrase
        )

    def _is_measure(self, item: Filter) -> bool:
        return self._phrase.index.fields[item.field].role == "measure"

    def _is_about_one_record(self) -> bool:
        """It names a record, and asks for something other than a number."""
        phrase, dataset = self._phrase, self._dataset
        named = [
            each
            for each in self._conditions
            if each.filter.field in (dataset.key, dataset.name_field) and each.filter.op == "is"
        ]
        field = dataset.find(named[0].filter.field) if named else None
        if (
            field is None
            or len(field.values) < 0.8 * dataset.rows
            or phrase.says("count", "sum", "average", "by", "each", "share", "how_much", "amount")
        ):
            return False
        return not any(phrase.field(each, "measure", own=True, sure=True) or each.meaning("metric") for each in phrase)

    def _ranks_records(self) -> bool:
        phrase = self._phrase
        return bool(phrase.doing("latest", "earliest")) and not self._measures.found and not self._shape.groups

    def _wants_records(self) -> bool:
        phrase = self._phrase
        if any(each.kind == "unknown" and not each.proper for each in phrase) and not phrase.says("list", "which_one"):
            return self._dataset.main_measure is None and not phrase.says("how_much", "sum")
        asked = any(
            each.meaning("records") or each.does("rows")
            for each in phrase.mentions
            if not each.used or each.meaning("records")
        )
        if not asked and (
            field := next(
                (each for each in phrase if phrase.field(each, "dimension", "name", "identifier", sure=True)), None
            )
        ):
            # "Which regions are there?" lists a field's values.
            self._shape.read_ranking(has_figure=True)
            self._shape.read_bare_fields(set())
            return not (field.used and self._shape.groups)
        return (
            asked
            or phrase.says("list", "who")
            or self._dataset.main_measure is None
            or (self._dataset.name_field is not None and phrase.says("which", "asks"))
        )

    def _figures(self, thresholds: list[Condition]) -> QueryCall:
        phrase, measures, shape = self._phrase, self._measures, self._shape
        arguments: dict[str, Any] = comparisons.read_target(phrase, measures.found)
        self._doubt_both()
        self._doubt_ranking()
        arguments |= self._totals_threshold(thresholds)
        self._single_extreme()
        if not measures.found and not self._partial:
            self._default_measure()
        phrase.use(*(each for each in phrase if each.is_("light_verb")))
        if not any(group.grain for group in shape.groups):
            phrase.use(*phrase.doing("running"))
        phrase.use(
            *(
                each
                for each in phrase.doing("if")
                if (later := phrase.after(each, "filler", "me")) and later.does("not")
            )
        )
        arguments |= comparisons.read_listed_values(phrase, self._conditions, shape, measures.found)
        shape.read_bare_fields({each.filter.field for each in self._conditions})
        arguments |= comparisons.read_periods(phrase, self._dates, shape, self._earlier_period)
        self._trend(arguments.get("period"))
        if "compare_with" not in arguments:
            arguments |= comparisons.read_share(phrase, measures.found, self._conditions, shape)
        groups = list(shape.groups)
        if shape.limit and shape.subject in groups and len(groups) > 1:
            groups.sort(key=lambda group: group == shape.subject)
            arguments["limit_within"] = True
            phrase.claim([("limit_within", True)])
        phrase.use(
            *(
                each
                for each in phrase.doing("each")
                if (before := phrase.before(each)) and before.kind == "number" and before.used
            )
        )
        if groups:
            phrase.use(*phrase.doing("each", "compare", "per"))
        elif phrase.doing("each", "highest", "lowest", "rank") or any(
            each.kind == "unknown" and (cue := phrase.before(each)) and cue.does("by") for each in phrase
        ):
            phrase.result.open |= set() if self._partial else {"group"}
        if len(measures.found) > 1:
            phrase.use(*phrase.doing("compare"))
        return QueryCall(
            dataset=phrase.result.dataset,
            measures=tuple(dict.fromkeys(self._ranked_first(measures.found)))[:6],
            filters=tuple(each.filter for each in self._conditions),
            date_field=self._dates.named.name if self._dates.named else None,
            group_by=tuple(groups[:3]),
            order=shape.order,
            limit=min(shape.limit, 10_000) if shape.limit else None,
            **arguments,
        )

    def _doubt_ranking(self) -> None:
        """In "the profit of the biggest order", size may be what ranks, and not profit."""
        phrase, cue, measures = self._phrase, self._shape.rank_cue, self._measures
        before = phrase.before(cue, "filler", "ours", over=lambda each: each.kind == "number")
        if (
            self._shape.order
            and before
            and before.does("place")
            and len(measures.found) == 1
            and phrase.before(before) in measures.named
            and measures.found[0].field != self._dataset.main_measure
        ):
            phrase.claim([("order", self._shape.order)], cue, hint=tr("I ranked by the figure that is shown."))

    def _doubt_both(self) -> None:
        """ "Orders with both tools and paint" is about several rows at once, which a condition cannot say."""
        phrase = self._phrase
        counts = any(measure.aggregate == "count_distinct" for measure in self._measures.found)
        for condition in self._conditions if counts else ():
            cue = phrase.before(next(iter(condition.mentions), None), "")
            if len(condition.filter.values) > 1 and cue and cue.is_("both"):
                phrase.result.unused.append(cue.text)

    def _ranked_first(self, found: list[Measure]) -> list[Measure]:
        """In "sales of the top 3 states by profit", profit decides the ranking."""
        phrase, named = self._phrase, self._measures.named
        if self._shape.order and len(found) == len(named) > 1:
            deciding = [
                m
                for m, word in zip(found, named, strict=True)
                if (cue := phrase.before(word)) and cue.does("by", "highest", "lowest")
            ]
            return [*deciding, *found]
        return found

    def _default_measure(self) -> None:
        phrase, shape, main = self._phrase, self._shape, self._dataset.find(self._dataset.main_measure)
        unknown = any(each.kind == "unknown" and not each.proper for each in phrase)
        things = [each for each in phrase.mentions if phrase.is_thing(each) and each not in shape.groups.values()]
        one_record = any(
            each.filter.field in (self._dataset.key, self._dataset.name_field)
            or self._phrase.index.fields[each.filter.field].role == "identifier"
            for each in self._conditions
            if each.filter.op == "is"
        )
        counted = (
            any(not each.used or each.meaning("records") for each in things)
            and not (one_record and main)
            and not (unknown or (shape.order and not phrase.says("most")))
        )
        if main and not counted:
            measure = Measure(aggregate=main.aggregate, field=main.name)
            self._measures.found.append(measure)
            phrase.claim([("measure", measure)], origin="default")
        else:
            self._measures.default()
        if unknown or (not counted and any(phrase.field(each, "measure") for each in phrase)):
            phrase.result.open.add("measure")
            # In "what did we rake in", the unknown word is a verb, and not the name of a figure that the data lacks.
            verb = any(
                each.kind == "unknown" and (before := phrase.before(each, "")) and before.is_("subject")
                for each in phrase
            )
            phrase.result.open |= {"verb"} if verb else set()

    def _single_extreme(self) -> None:
        """With nothing to rank, "the highest discount" is one figure."""
        phrase, measures, shape = self._phrase, self._measures, self._shape
        cue = shape.rank_cue
        if (
            cue
            and not cue.used
            and not cue.does("rank")
            and not shape.groups
            and len(measures.found) == 1
            and not self._partial
        ):
            measure = measures.found[0]
            if (
                measure.field
                and not measure.per
                and not any(each.kind in ("unknown", "number") for each in phrase)
                and not phrase.says("which_one", "who")
            ):
                phrase.result.claims.pop(("measure", measure))
                measures.found[0] = measure.but(aggregate="maximum" if cue.does("highest") else "minimum")
                phrase.claim([("measure", measures.found[0])], cue, *measures.named)

    def _totals_threshold(self, thresholds: list[Condition]) -> dict[str, Any]:
        """ "Customers with sales over 10,000" is about each customer's total, not about single rows."""
        phrase, measures, shape = self._phrase, self._measures, self._shape
        if len(thresholds) != 1:
            return {}
        condition = thresholds[0]
        field = phrase.index.fields[condition.filter.field]
        measure = Measure(field=field.name)
        counted = measures.found[0] if measures.counted and measures.found[0].aggregate == "count_distinct" else None
        if field.aggregate != "sum" or field.link or any(each.does("rows") for each in phrase.mentions):
            return {}
        if not measures.found and not shape.groups:
            shape.read_bare_subject()
        if counted and counted.field:
            group = Group(field=counted.field)
            shape.groups[group] = measures.counted  # type: ignore[assignment]
            phrase.result.claims.pop(("measure", counted))
            by_row = (
                phrase.index.fields[counted.field].role == "identifier"
                and not phrase.says("sum")
                and len(phrase.index.fields[counted.field].values) > FEW_VALUES * 30
            )
            phrase.claim(
                [("group", group), ("show", "group_count")],
                hint=tr("I compared each one's total, not its single rows.") if by_row else "",
            )
        elif not shape.subject or measures.found not in ([], [measure]):
            return {}
        having = Threshold(op=condition.filter.op, value=condition.filter.values[0])
        self._conditions.remove(condition)
        said = phrase.result.claims.pop(filter_atoms(condition.filter)[0])
        measures.found[:] = [measure]
        phrase.claim([("having", having), ("measure", measure)], *condition.mentions, hint=said.hint)
        return {"having": having} | ({"show": "group_count"} if counted else {})

    def _trend(self, period: str | None) -> None:
        phrase, shape = self._phrase, self._shape
        cues = phrase.doing("trend")
        if cues and any(group.grain for group in shape.groups):
            phrase.use(*cues)
        elif cues:
            shape.add_time("month", *cues)

    def _records(self) -> FindCall:
        phrase, dataset = self._phrase, self._dataset
        arguments = comparisons.read_periods(phrase, self._dates, self._shape)
        if "compare_with" in arguments:
            phrase.result.unused += [claim.words for atom, claim in phrase.result.claims.items() if atom[0] == "show"]
        self._drop_what_is_asked()
        ordering = next(iter(phrase.doing("latest", "earliest")), None)
        sort: dict[str, Any] = {}
        if ordering and self._date_field:
            number = next((each for each in phrase if each.kind == "number" and each.number), None)
            limit = (
                int(number.number.value)
                if number and number.number
                else 10
                if any(phrase.is_thing(each) and each.plural for each in phrase.mentions)
                else 1
            )
            sort = {
                "order_field": self._date_field,
                "order": "highest" if ordering.does("latest") else "lowest",
                "limit": min(max(limit, 1), 10_000),
            }
            phrase.claim(sort.items(), ordering, number)
        fields = []
        for mention in phrase:
            field = phrase.field(mention, sure=True)
            if (
                mention.does("who")
                and dataset.owner_field not in (None, dataset.name_field)
                and not any(each.meaning("field") for each in phrase)
            ):
                field = dataset.find(dataset.owner_field) if self._is_about_one_record() else None
            if field and not mention.meaning("records"):
                fields.append(field.name)
                phrase.claim([("field", field.name)], mention)
        phrase.use(*phrase.doing("rows", "changed", "update", "assign", "delete", "create", "if"))
        if phrase.result.leaves_alone:
            phrase.use(*phrase.doing("not"))
        if not (fields or self._asked or phrase.says("list")) and any(
            each.kind == "unknown" and not each.proper for each in phrase
        ):
            phrase.result.open.add("field")
        return FindCall(
            dataset=phrase.result.dataset,
            filters=tuple(each.filter for each in self._conditions),
            period=arguments.get("period"),
            date_field=self._dates.named.name if self._dates.named else None,
            fields=tuple(dict.fromkeys([*fields, *self._asked])),
            **sort,
        )

    def _drop_what_is_asked(self) -> None:
        """ "Did we move Riley to won?" asks for Riley's status. As a condition, "won" would hide the answer."""
        phrase, dataset = self._phrase, self._dataset
        self._asked: list[str] = []
        if any(
            each.filter.field in (dataset.key, dataset.name_field) and each.filter.op == "is"
            for each in self._conditions
        ):
            for condition in [
                each for each in self._conditions if each.filter.field not in (dataset.key, dataset.name_field)
            ]:
                self._conditions.remove(condition)
                self._asked.append(condition.filter.field)
                for atom in filter_atoms(condition.filter):
                    phrase.result.claims.pop(atom, None)
                asks = phrase.result.intent == "read" or phrase.request.folded.rstrip().endswith("?")
                hint = "" if asks else tr("I took this as a question, and changed nothing.")
                phrase.claim([("field", condition.filter.field)], *condition.mentions, hint=hint)
