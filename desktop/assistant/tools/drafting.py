"""The tools that draft a change or a message. Neither writes anything."""

import re

from connectors import Cell, ChangeRequest, Dataset, Filter, InvalidInput, Query, tr
from connectors.rules import recipients
from desktop.approvals import wording
from desktop.approvals.changes import part_of
from desktop.approvals.draft import HeldBack, Part
from desktop.assistant.arguments.calls import ChangeCall, ChangeStatement, MessageCall, MessageStatement
from desktop.assistant.conversation.answer import Answer
from desktop.assistant.conversation.turn import Offer
from desktop.assistant.dictionary.dictionary import Dictionary
from desktop.assistant.tools.base import Outcome, Tool, ToolContext
from desktop.assistant.tools.change_rows import ChangeRows
from desktop.assistant.tools.figure_references import filled
from desktop.assistant.tools.mail_merge import MailMerge
from desktop.assistant.tools.people import address_of
from desktop.assistant.tools.scope import scope
from desktop.language import formatting
from desktop.language.placeholders import placeholders

MOST_CANDIDATES = 6


class DraftChange(Tool[ChangeCall]):
    arguments = ChangeCall
    described = ChangeStatement
    drafts = True

    def offered(self, dictionary: Dictionary) -> bool:
        return any(index.dataset.operations for index in dictionary.indexes.values())

    def heading(self, call: ChangeCall, dictionary: Dictionary) -> str:
        text = tr("Add to {data}, for each record") if call.each else tr("Draft a change to {data}")
        return text.format(data=dictionary.dataset(call.dataset).shown)

    def doing(self, call: ChangeCall, dictionary: Dictionary) -> str:
        dataset = dictionary.dataset(call.dataset)
        where = "" if call.each or _is_of_a_list(call.filters) else scope(dataset, call.filters, None)
        return tr("Drafting a change to {data}{scope}…").format(data=dataset.shown, scope=where)

    def run(self, call: ChangeCall, context: ToolContext) -> Outcome:
        dataset = context.dictionary.dataset(call.dataset)
        if dataset.sends_messages:
            raise InvalidInput(tr("Mail is drafted as a message, not as a change."))
        if not call.each and (question := _which_record(call, dataset, context)):
            return question
        rows = ChangeRows(call, context)
        if part := rows.part():
            return Outcome(Answer(), tr("Drafted; nothing has changed yet"), part=part, data=_told(part))
        source = context.dictionary.dataset(call.each or call.dataset)
        return _nothing_drafted(source, call.filters, rows.held_back, rows.unchanged)


def _is_of_a_list(filters: tuple[Filter, ...]) -> bool:
    return any(len(each.values) > MOST_CANDIDATES for each in filters)


def _told(part: Part) -> dict[str, int]:
    return {"rows": len(part.change.rows)} | ({"held_back": len(part.held_back)} if part.held_back else {})


def _nothing_drafted(
    dataset: Dataset | None, filters: tuple[Filter, ...], held: list[HeldBack], unchanged: int
) -> Outcome:
    if held or dataset is None:
        notes = tuple(map(wording.held_back, held[:MOST_CANDIDATES]))
        return Outcome(Answer.saying(tr("Nothing could be drafted.")).but(notes=notes), tr("Nothing to change"))
    text = tr("The records{scope} are already like that, so there is nothing to change.")
    if not unchanged:
        text = tr("No records in {data} match{scope}, so there is nothing to change.")
    said = text.format(data=dataset.shown, scope=scope(dataset, filters, None))
    return Outcome(Answer.saying(said), tr("Nothing to change"))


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
    described = MessageStatement
    drafts = True

    def offered(self, dictionary: Dictionary) -> bool:
        return bool(dictionary.outboxes)

    def heading(self, call: MessageCall, dictionary: Dictionary) -> str:
        if call.each:
            return tr("Draft a mail for each record")
        outbox = dictionary.outboxes.find(call.to, call.through)
        return tr("Draft a message") if outbox and outbox.is_chat else tr("Draft a mail")

    def doing(self, call: MessageCall, dictionary: Dictionary) -> str:
        if call.each:
            return tr("Drafting a mail for each record…")
        is_chat = dictionary.outboxes.means_a_channel(call.to)
        text = tr("Drafting a message to {channel}…") if is_chat else tr("Drafting a mail to {address}…")
        return text.format(address=call.to, channel=call.to)

    def run(self, call: MessageCall, context: ToolContext) -> Outcome:
        outboxes, subject, body = context.dictionary.outboxes, call.subject, call.body
        if context.writer == "model":
            subject, body = (filled(text, context.turn).but(tables=(), notes=()).in_full for text in (subject, body))
        if call.each or (placeholders(f"{call.subject}\n{call.body}") and not outboxes.means_a_channel(call.to)):
            merge = MailMerge(call, context)
            if part := merge.part(subject or _opening(body), body):
                return Outcome(Answer(), tr("Drafted; nothing has been sent"), part=part, data=_told(part))
            source = context.dictionary.dataset(call.each) if call.each else None
            return _nothing_drafted(source, call.filters, merge.held_back, 0)
        outbox = outboxes.choose(call.to, call.through)
        values: dict[str, Cell]
        if outbox.is_chat:
            adds_nothing = body.startswith(subject.rstrip("…"))
            values = {"to": call.to, "body": body if adds_nothing else f"{subject}\n\n{body}"}
        else:
            to = ", ".join(each if "@" in each else address_of(each, context) for each in recipients(call.to))
            # Chosen again, since part of a name may have turned out to be one of the sample's people.
            outbox = outboxes.choose(to, call.through)
            values = {"to": to, "subject": subject or _opening(body), "body": body}
        change = outbox.access.preview(ChangeRequest(dataset=outbox.dataset.name, op="create", values=values))
        return Outcome(Answer(), tr("Drafted; nothing has been sent"), part=part_of(change, outbox.access))


def _opening(body: str) -> str:
    """As a subject. It is not cut inside a placeholder."""
    line = body.strip().splitlines()[0][:60]
    return re.sub(r"[{\[][^}\]]*$", "", line).strip()
