"""The mail that carries a report's files."""

from collections.abc import Mapping

from connectors import Change, ChangeRequest, InvalidInput, tr
from connectors.contract.change import Attachment
from connectors.rules import recipients
from desktop.assistant.dictionary.outboxes import Outboxes
from role_templates.document import Document
from role_templates.render.deck import as_sentence


def mail_with(files: Mapping[str, bytes], document: Document, to: str, outboxes: Outboxes, through: str = "") -> Change:
    outbox = outboxes.choose(to, through)
    if not recipients(to):
        raise InvalidInput(tr("Say whom the mail is for."))
    headline = [as_sentence(each.headline, document).text for each in document.sections if each.headline][:1]
    values = {
        "to": ", ".join(recipients(to)),
        "subject": " · ".join(filter(None, [document.title.text, document.subtitle])),
        "body": "\n\n".join([*headline, *document.cautions, "\n".join([document.sources_title, *document.sources])]),
    }
    attachments = tuple(Attachment.of(name, content) for name, content in files.items())
    request = ChangeRequest(dataset=outbox.dataset.name, op="create", values=values, attachments=attachments)
    if outbox.is_chat or (change := outbox.access.preview(request)).rows[0].attachments != attachments:
        raise InvalidInput(
            tr("{source} cannot send attachments.").format(source=outbox.dataset.source),
            tr("Save the report, and send it yourself."),
        )
    return change
