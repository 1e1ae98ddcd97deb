"""A message as the bytes of a mail, in plain ASCII, which every server carries unchanged."""

import mimetypes
import re
from email.header import Header
from email.headerregistry import Address
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import formatdate

from connectors.messages.sender import Message

_POLICY = SMTP.clone(cte_type="7bit", refold_source="none")
# Fits one line, and has nothing that a reader would decode or trim.
_PLAIN = re.compile(r"(?!.*=\?)[!-~](?:[ -~]{0,66}[!-~])?")


def as_mail(message: Message, sender: Address, marker: str) -> bytes:
    mail = EmailMessage(_POLICY)
    mail["From"] = sender
    mail.set_raw("To", ",\n ".join(message.to))
    # Set raw: the library would decode a subject that looks encoded, and send other words than were signed.
    plain = _PLAIN.fullmatch(message.subject)
    mail.set_raw("Subject", message.subject if plain else Header(message.subject, "utf-8", 76, "Subject").encode())
    mail["Date"] = formatdate(localtime=True)
    mail.set_raw("Message-ID", f"<{marker}@{sender.domain}>")
    mail.set_content(message.body)
    for attachment in message.attachments:
        kind, subtype = media_type(attachment.name).split("/")
        mail.add_attachment(attachment.content, kind, subtype, filename=attachment.name)
    return mail.as_bytes()


def media_type(name: str) -> str:
    kind, compression = mimetypes.guess_type(name)
    # A mail inside a mail may not be base64, which is what keeps a file's bytes as they are.
    return kind if kind and not compression and not kind.startswith("message/") else "application/octet-stream"
