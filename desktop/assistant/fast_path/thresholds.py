"""Reads conditions on numbers: "above 30%", "between 2 and 4", "5 or more units", "at a loss"."""

from dataclasses import dataclass
from typing import cast

from connectors import Field, Filter, Threshold, tr
from connectors.contract.operators import COMPARISONS, NEGATED, Operator
from desktop.assistant.fast_path.conditions import CountThreshold, ReadConditions
from desktop.assistant.fast_path.phrase import GLUE, Phrase
from desktop.assistant.mentions.mention import NOTHING, Mention, first_of
from desktop.language.concepts import field_about


@dataclass
class Bound:
    """A number with the words around it. `op` is a job from the lexicon, or empty."""

    op: str
    numbers: list[Mention]
    cue: Mention
    ending: Mention = NOTHING
    # The measure that follows the number, as in "1,000 employees".
    unit: Mention = NOTHING


def read_thresholds(phrase: Phrase, conditions: ReadConditions) -> None:
    for mention in phrase:
        if mention.number and (mention.kind == "number" or _is_an_amount(phrase, mention)):
            if bound := _bound(phrase, mention):
                _add(phrase, conditions, bound)
        elif mention.has_role("negative", "positive", "losing") and not ranks_losses(phrase, mention):
            _sign(phrase, conditions, mention)


def ranks_losses(phrase: Phrase, mention: Mention) -> bool:
    """ "The biggest losses" ranks profit from the bottom. It is no condition on rows."""
    if not mention.has_role("losing"):
        return False
    near = (phrase.before(mention, "filler"), phrase.after(mention, "filler", "possessive"))
    return mention.has_tag("worst_loss") or any(each.has_role("highest") for each in near)


def _is_an_amount(phrase: Phrase, year: Mention) -> bool:
    """In "over 2000" the number is an amount, unless the data has such a year."""
    cue, dated = phrase.before(year, "filler"), phrase.dataset.find(phrase.dataset.date_field)
    if year.kind != "period" or not (cue.has_role(*COMPARISONS) and year.number):
        return False
    in_the_data = dated and dated.first and dated.last and dated.first.year <= year.number.value <= dated.last.year
    return not (in_the_data and cue.has_tag("over"))


def _bound(phrase: Phrase, number: Mention) -> Bound | None:
    """None for a number that ranks, or that counts something unknown."""
    before, following = phrase.before(number, "filler"), phrase.after(number, "filler")
    op = next((job for job in (*COMPARISONS, "between", "exactly") if before.has_role(job)), "")
    bound = Bound(op, [number], cue=before if op else NOTHING)
    upper = phrase.after(following, "filler")
    if upper.number and (following.has_role("to") or (following.has_role("and") and op == "between")):
        bound.op, bound.numbers, bound.ending = "between", [number, upper], following
    adjacent = phrase.after(bound.numbers[-1], "")
    if bound.op and adjacent.has_role("place") and not adjacent.has_role(*COMPARISONS):
        adjacent = phrase.after(adjacent, "")
    bound.unit = adjacent if phrase.measure(adjacent) else NOTHING
    closing = phrase.after(bound.unit or bound.numbers[-1], "filler")
    if closing.has_role("or_more", "or_less") and not bound.op:
        bound.op, bound.ending = "at_least" if closing.has_role("or_more") else "at_most", closing
        bound.unit = bound.unit or first_of(each for each in [phrase.after(closing, "place")] if phrase.measure(each))
    ranks = before.has_role("highest", "lowest", "which", "latest", "earliest")
    return bound if bound.op or not (ranks or adjacent.kind == "unknown") else None


def _add(phrase: Phrase, conditions: ReadConditions, bound: Bound) -> None:
    number, values = bound.numbers[0], [each.number.value for each in bound.numbers if each.number]
    negation = phrase.before(bound.cue, "filler")
    negation = negation if negation.has_role("not") and bound.op in NEGATED else NOTHING
    counted = phrase.after(number, "distinct", over=lambda each: each.meaning("value"))
    if bound.op in COMPARISONS and not (bound.unit or negation) and phrase.is_thing(counted):
        having = Threshold(op=bound.op, value=values[0])
        conditions.on_a_count = CountThreshold(having, counted, (bound.cue, number, bound.ending))
        return
    named = bound.unit or _subject(phrase, conditions, negation or bound.cue or number)
    field, hint = _compared_field(phrase, bound, named)
    if field is None:
        return
    percent = number.number is not None and number.number.percent
    if field.unit == "%" and not percent and max(map(abs, values)) > 1:
        values = [value / 100 for value in values]
    elif percent and field.unit != "%":
        hint = tr("{field} is not marked as a percentage, so I took it to hold fractions.").format(field=field.shown)
    op = NEGATED[bound.op] if negation else "is" if bound.op in ("", "exactly") else bound.op
    item = Filter(field=field.name, op=cast(Operator, op), values=values)
    conditions.add(item, named, negation, bound.cue, *bound.numbers, bound.ending, hint=hint)


def _subject(phrase: Phrase, conditions: ReadConditions, opening: Mention) -> Mention:
    """The measure that is named ahead of a bound, or ahead of the one before it: "over 10 and under 20"."""
    subject = phrase.before(opening, *GLUE, "which", "how_much", "by", over=_links)
    last = conditions.found[-1] if conditions.found else None
    if last and subject.used and last.filter.op in COMPARISONS:
        return NOTHING
    if last and subject.has_role("and", "again"):
        subject = first_of(each for each in last.mentions if phrase.field(each, "measure"))
    return subject if phrase.measure(subject) or subject.has_role("amount") else NOTHING


def _links(word: Mention) -> bool:
    """ "Was" in "where the discount was 40%"."""
    return word.has_tag("links_a_state") and not word.has_role("not", "to")


def _compared_field(phrase: Phrase, bound: Bound, named: Mention) -> tuple[Field | None, str]:
    """With any doubt about it."""
    dataset, number = phrase.dataset, bound.numbers[0]
    if (field := phrase.field(named, "measure")) or not bound.op:
        return field, ""
    if number.number and number.number.percent:
        percentages = [each for each in dataset.own_fields if each.unit == "%"]
        return (percentages[0] if len(percentages) == 1 else None), ""
    earlier = [found for each in phrase.mentions if each.start < number.start and (found := phrase.measure(each))]
    field = earlier[-1] if earlier else dataset.find(dataset.main_measure)
    is_main = field is not None and field.name == dataset.main_measure
    sure = named or len(phrase.amounts) == 1 or (is_main and (earlier or phrase.says("sold")))
    return field, "" if sure else tr("The request does not say what should be compared with this number.")


def _sign(phrase: Phrase, conditions: ReadConditions, cue: Mention) -> None:
    near = () if cue.has_role("losing") else (phrase.after(cue), phrase.before(cue, over=_links))
    named = first_of(each for each in near if phrase.measure(each))
    if field := phrase.field(named, "measure") or field_about(phrase.dataset, "profit", "measure"):
        conditions.add(
            Filter(field=field.name, op="above" if cue.has_role("positive") else "below", values=(0,)), cue, named
        )
