"""The tools that draft a change or a mail. Neither writes anything."""

from connectors import ChangeRequest, Dataset, Filter, InvalidInput, Query, tr
from connectors.rules import recipients
from desktop.assistant import words
from desktop.assistant.answer import Answer
from desktop.assistant.calls import ChangeCall, MessageCall
from desktop.assistant.dictionary.concepts import field_about, term_key
from desktop.assistant.dictionary.dictionary import Dictionary
from desktop.assistant.references import filled
from desktop.assistant.tools.base import Context, Outcome, Tool
from desktop.assistant.tools.scope import scope
from desktop.assistant.turn import Offer

MOST_CANDIDATES = 6


class DraftChange(Tool[ChangeCall]):
    arguments = ChangeCall
    drafts = True

    def offered(self, dictionary: Dictionary) -> bool:
        return any(index.dataset.operations for index in dictionary.indexes.values())

    def heading(self, call: ChangeCall, dictionary: Dictionary) -> str:
        return tr("Draft a change to {data}").format(data=dictionary.dataset(call.dataset).shown)

    def doing(self, call: ChangeCall, dictionary: Dictionary) -> str:
        dataset = dictionary.dataset(call.dataset)
        return tr("Drafting a change to {data}{scope}…").format(
            data=dataset.shown, scope=scope(dataset, call.filters, None)
        )

    def run(self, call: ChangeCall, context: Context) -> Outcome:
        dataset = context.dictionary.dataset(call.dataset)
        if dataset.sends_messages:
            raise InvalidInput(tr("Mail is drafted as a message, not as a change."))
        if question := _which_record(call, dataset, context):
            return question
        request = ChangeRequest(dataset=dataset.name, op=call.op, filters=call.filters, values=call.values)
        change = context.dictionary.access(call.dataset).preview(request)
        if change.rows:
            return Outcome(Answer(), tr("Drafted; nothing has changed yet"), change=change)
        text = tr("The records{scope} are already like that, so there is nothing to change.")
        if not change.unchanged:
            text = tr("No records in {data} match{scope}, so there is nothing to change.")
        return Outcome(
            Answer.saying(text.format(data=dataset.shown, scope=scope(dataset, call.filters, None))),
            tr("Nothing to change"),
        )


def _which_record(call: ChangeCall, dataset: Dataset, context: Context) -> Outcome | None:
    """A request that names one record must not change its namesakes."""
    named = next(
        (
            item
            for item in call.filters
            if item.field == dataset.name_field and item.op == "is" and len(item.values) == 1
        ),
        None,
    )
    if (
        named is None
        or not context.dictionary.index(call.dataset).names_each_record(named.field)
        or any(item.field == dataset.key for item in call.filters)
    ):
        return None
    found = context.read(call.dataset, Query(dataset=dataset.name, filters=call.filters, limit=MOST_CANDIDATES))
    if found.rows < 2:
        context.evidence.clear()
        return None
    telling = [
        each
        for each in dataset.own_fields
        if each.role in ("dimension", "identifier") and len({record[each.name] for record in found.records}) > 1
    ]
    offers = tuple(
        Offer(
            label=label,
            request=label,
            call=call.but(filters=(*call.filters, Filter(field=dataset.key, values=(record[dataset.key],)))).model_dump(
                mode="json"
            ),
        )
        for record in found.records
        if (label := " · ".join(words.cell(each, record[each.name]) for each in telling[:3]) or dataset.key_of(record))
    )
    text = tr("{count:,} records are called “{name}”. Which one do you mean?").format(
        count=found.rows, name=named.values[0]
    )
    return Outcome(Answer.saying(text), tr("Several records have that name"), offers=offers, asks=True)


class DraftMessage(Tool[MessageCall]):
    arguments = MessageCall
    drafts = True

    def offered(self, dictionary: Dictionary) -> bool:
        return dictionary.outbox is not None

    def heading(self, call: MessageCall, dictionary: Dictionary) -> str:
        return tr("Draft a mail")

    def doing(self, call: MessageCall, dictionary: Dictionary) -> str:
        return tr("Drafting a mail to {address}…").format(address=call.to)

    def run(self, call: MessageCall, context: Context) -> Outcome:
        outbox = str(context.dictionary.outbox)
        to = ", ".join(each if "@" in each else _address_of(each, context) for each in recipients(call.to))
        subject, body = call.subject or call.body.partition("\n")[0][:60], call.body
        if context.writer == "model":
            subject, body = (filled(text, context.turn).but(tables=(), notes=()).in_full for text in (subject, body))
        request = ChangeRequest(
            dataset=context.dictionary.dataset(outbox).name,
            op="create",
            values={"to": to, "subject": subject, "body": body},
        )
        return Outcome(
            Answer(), tr("Drafted; nothing has been sent"), change=context.dictionary.access(outbox).preview(request)
        )


def _address_of(name: str, context: Context) -> str:
    addresses = set()
    for known, index in context.dictionary.indexes.items():
        dataset = index.dataset
        email = field_about(dataset, "email", "identifier", "dimension", "name")
        people = [
            sense.value
            for sense in index.senses.get(term_key(name), ())
            if sense.kind == "value" and sense.field == dataset.name_field
        ]
        if email and people:
            query = Query(
                dataset=dataset.name,
                filters=(Filter(field=str(dataset.name_field), values=tuple(people)),),
                limit=MOST_CANDIDATES,
            )
            addresses |= {
                str(record[email.name]) for record in context.read(known, query).records if record[email.name]
            }
    if len(addresses) != 1:
        problem = tr("Several people are called “{name}”.") if addresses else tr("I have no address for “{name}”.")
        raise InvalidInput(problem.format(name=name), tr("Give the mail address."))
    return addresses.pop()
