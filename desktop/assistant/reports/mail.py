"""The mail that carries a report's files."""

from collections.abc import Iterable, Mapping

from connectors import Change, ChangeRequest, InvalidInput, tr
from connectors.change import Attachment
from connectors.rules import recipients
from desktop.approvals.access import Access
from role_templates.document import Document
from role_templates.render.deck import as_sentence


def mail_with(files: Mapping[str, bytes], document: Document, to: str, systems: Iterable[Access]) -> Change:
    if not recipients(to):
        raise InvalidInput(tr("Say whom the mail is for."))
    outboxes = ((access, dataset) for access in systems for dataset in access.describe() if dataset.sends_messages)
    access, outbox = next(outboxes, (None, None))
    if access is None or outbox is None:
        raise InvalidInput(tr("No mail system is connected."), tr("Save the report, and send it yourself."))
    headline = [as_sentence(each.headline, document).text for each in document.sections if each.headline][:1]
    values = {
        "to": ", ".join(recipients(to)),
        "subject": " · ".join(filter(None, [document.title.text, document.subtitle])),
        "body": "\n\n".join([*headline, *document.cautions, "\n".join([document.sources_title, *document.sources])]),
    }
    attachments = tuple(Attachment.of(name, content) for name, content in files.items())
    change = access.preview(ChangeRequest(dataset=outbox.name, op="create", values=values, attachments=attachments))
    if change.rows[0].attachments != attachments:
        raise InvalidInput(
            tr("{source} cannot send attachments.").format(source=outbox.source),
            tr("Save the report, and send it yourself."),
        )
    return change
