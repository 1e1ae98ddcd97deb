"""The tools that draft a change or a message. Neither writes anything."""

from connectors import Cell, ChangeRequest, Dataset, Filter, InvalidInput, Query, tr
from connectors.rules import recipients
from desktop.assistant.arguments.calls import ChangeCall, ChangeStatement, MessageCall
from desktop.assistant.conversation.answer import Answer
from desktop.assistant.conversation.turn import Offer
from desktop.assistant.dictionary import formatting
from desktop.assistant.dictionary.concepts import term_key
from desktop.assistant.dictionary.dictionary import Dictionary
from desktop.assistant.dictionary.outboxes import address_field
from desktop.assistant.tools.base import Outcome, Tool, ToolContext
from desktop.assistant.tools.figure_references import filled
from desktop.assistant.tools.scope import scope

MOST_CANDIDATES = 6


class DraftChange(Tool[ChangeCall]):
    arguments = ChangeCall
    described = ChangeStatement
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

    def run(self, call: ChangeCall, context: ToolContext) -> Outcome:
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


def _which_record(call: ChangeCall, dataset: Dataset, context: ToolContext) -> Outcome | None:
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
        if (
            label := " · ".join(formatting.cell(each, record[each.name]) for each in telling[:3])
            or dataset.key_of(record)
        )
    )
    text = tr("{count:,} records are called “{name}”. Which one do you mean?").format(
        count=found.rows, name=named.values[0]
    )
    return Outcome(Answer.saying(text), tr("Several records have that name"), offers=offers, asks=True)


class DraftMessage(Tool[MessageCall]):
    arguments = MessageCall
    drafts = True

    def offered(self, dictionary: Dictionary) -> bool:
        return bool(dictionary.outboxes)

    def heading(self, call: MessageCall, dictionary: Dictionary) -> str:
        outbox = dictionary.outboxes.find(call.to, call.through)
        return tr("Draft a message") if outbox and outbox.is_chat else tr("Draft a mail")

    def doing(self, call: MessageCall, dictionary: Dictionary) -> str:
        is_chat = dictionary.outboxes.means_a_channel(call.to)
        text = tr("Drafting a message to {channel}…") if is_chat else tr("Drafting a mail to {address}…")
        return text.format(address=call.to, channel=call.to)

    def run(self, call: MessageCall, context: ToolContext) -> Outcome:
        outboxes, subject, body = context.dictionary.outboxes, call.subject, call.body
        if context.writer == "model":
            subject, body = (filled(text, context.turn).but(tables=(), notes=()).in_full for text in (subject, body))
        outbox = outboxes.choose(call.to, call.through)
        values: dict[str, Cell]
        if outbox.is_chat:
            adds_nothing = body.startswith(subject.rstrip("…"))
            values = {"to": call.to, "body": body if adds_nothing else f"{subject}\n\n{body}"}
        else:
            to = ", ".join(each if "@" in each else _address_of(each, context) for each in recipients(call.to))
            # Chosen again, since part of a name may have turned out to be one of the sample's people.
            outbox = outboxes.choose(to, call.through)
            values = {"to": to, "subject": subject or body.strip().splitlines()[0][:60], "body": body}
        change = outbox.access.preview(ChangeRequest(dataset=outbox.dataset.name, op="create", values=values))
        return Outcome(Answer(), tr("Drafted; nothing has been sent"), change=change)


def _address_of(name: str, context: ToolContext) -> str:
    addresses = set()
    for known, index in context.dictionary.indexes.items():
        dataset = index.dataset
        email = address_field(dataset)
        people = [
            sense.value
            for sense in index.senses_of(term_key(name))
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
