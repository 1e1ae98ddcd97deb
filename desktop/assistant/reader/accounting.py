"""Holds a reading against the request's words once more. The parser uses words up as it goes, and not always well."""

from connectors import Measure, tr
from desktop.assistant.calls import FindCall, QueryCall
from desktop.assistant.dictionary.concepts import is_about, value_about
from desktop.assistant.dictionary.index import Fit
from desktop.assistant.language.tokens import key_of
from desktop.assistant.reader.mentions import Mention
from desktop.assistant.reader.phrase import Phrase
from desktop.assistant.reader.understanding import Claim
from desktop.assistant.statements.schema import repeated_key


def doubt_the_reading(phrase: Phrase) -> None:
    result = phrase.result
    call = result.calls[0]
    if not isinstance(call, QueryCall | FindCall) or result.empty:
        return
    read = _fields_read(phrase, call)
    passed = [each.text for each in phrase.mentions if _is_passed_over(each, phrase, call, read)]
    result.unused += [text for text in passed if not any(text in other for other in result.unused)]
    if isinstance(call, QueryCall):
        for measure in call.measures[:1]:
            claim = result.claims.get(("measure", measure), Claim("default"))
            if claim.origin != "guessed" and (hint := _about_the_figure(phrase, call, measure, claim)):
                result.claims["measure", measure] = Claim("guessed", claim.words, hint)
    dated = phrase.dataset.find(call.date_field or phrase.dataset.date_field)
    figures = [phrase.dataset.find(each.field) for each in getattr(call, "measures", ())]
    if call.period and not call.date_field and dated and dated.has_gaps and not (call.filters or any(figures)):
        hint = tr("Rows with no {field} are left out.").format(field=dated.shown)
        result.claims["period", call.period] = Claim("guessed", hint=hint)


def _fields_read(phrase: Phrase, call: QueryCall | FindCall) -> set[str | None]:
    names: set[str | None] = {item.field for item in call.filters}
    names |= {call.date_field or phrase.dataset.date_field} if call.period else set()
    if isinstance(call, FindCall):
        return names | {*call.fields, call.order_field, phrase.dataset.key, phrase.dataset.name_field}
    parts = [part for measure in call.measures for part in (measure, measure.per) if part]
    names |= {item.field for part in parts for item in part.only}
    return names | {part.field for part in parts} | {group.field for group in call.group_by}


def _is_passed_over(mention: Mention, phrase: Phrase, call: QueryCall | FindCall, read: set[str | None]) -> bool:
    index = phrase.index
    if mention.kind == "word":
        # An ordinary word that this data has in the name of a figure.
        senses = [each for each in index.look_up(key_of(mention.text), one_word=True) if each.kind == "field"]
        figures = {each.field for each in senses if index.fields[each.field].role == "measure"}
        names_another = mention.does("sold") and figures and figures.isdisjoint(read)
        ends = any(
            field.kind == "date" and field.has_gaps and field.name not in read for field in index.fields.values()
        )
        return bool(
            mention.is_("may_matter") or names_another or (ends and mention.is_("present") and not call.filters)
        )
    senses = mention.meaning("field")
    if mention.kind != "term" or len(senses) < len(mention.senses) or any(each.field in read for each in senses):
        return False
    fields = [index.fields[each.field] for each in senses if each.fit > Fit.STAND_IN]
    if any(field.role == "measure" for field in fields):
        return not any(is_about(field, "sales") for field in fields)
    # "Customers in Texas" speaks of them, and "the customer's name" asks for it.
    asks_for_it = senses[0].fit >= Fit.EXACT and isinstance(call, QueryCall) and bool(call.group_by)
    return (
        asks_for_it
        and not any(field.role in ("date", "identifier") for field in fields)
        and not phrase.is_thing(mention)
    )


def _about_the_figure(phrase: Phrase, call: QueryCall, measure: Measure, claim: Claim) -> str:
    dataset, field = phrase.dataset, phrase.dataset.find(measure.field)
    order = repeated_key(dataset)
    per_line = measure.aggregate in ("average", "median") and field and field.aggregate == "sum"
    if per_line and order and any(phrase.names(each, order.name) for each in phrase.mentions):
        return tr("This is taken over single rows, and not over each {thing}.").format(thing=order.shown)
    won = value_about(dataset, "won")
    if won and (per_line or phrase.says("sold")) and field and all(item.field != won.field for item in call.filters):
        return tr("This takes in deals that were not won.")
    if field and is_about(field, "price") and measure.aggregate == field.aggregate and not phrase.says("average"):
        named = any(
            sense.fit >= Fit.SYNONYM
            for each in phrase.mentions
            for sense in each.meaning("field")
            if sense.field == field.name
        )
        return "" if named else tr("The request does not say which figure it means.")
    if (
        any(item.op == "is_not" for item in call.filters)
        and call.group_by
        and phrase.says("who", "which_one")
        and claim.origin == "default"
    ):
        return tr("This leaves out single rows, and not everyone who has such a row.")
    if claim.origin == "default" and (
        (call.group_by and not (call.filters or call.period or call.order) and len(call.group_by) > 1)
        or (phrase.says("amount", "sum") and measure.field is None)
    ):
        return tr("The request does not say which figure it means.")
    return ""
