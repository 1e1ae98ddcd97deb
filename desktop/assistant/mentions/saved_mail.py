"""A saved mail, as a request that quotes it."""

from email import message_from_bytes, policy
from pathlib import Path

from connectors import InvalidInput, tr
from desktop.assistant.mentions.notes import QUOTE

MOST_MEGABYTES = 25


def is_mail(path: Path) -> bool:
    return path.suffix.lower() == ".eml"


def request_about(path: Path, asked: str = "") -> str:
    """Only its sender, subject and text. Attachments are not read."""
    import lxml.html

    try:
        if path.stat().st_size > MOST_MEGABYTES * 2**20:
            raise InvalidInput(tr("“{name}” is larger than {count} MB.").format(name=path.name, count=MOST_MEGABYTES))
        mail = message_from_bytes(path.read_bytes(), policy=policy.default)
        body = mail.get_body(("plain", "html"))
        text = body.get_content().strip() if body and mail["from"] else ""
    except (OSError, LookupError, ValueError) as error:
        raise _unreadable(path) from error
    if not (body and text):
        raise _unreadable(path)
    if body.get_content_subtype() == "html":
        page = lxml.html.document_fromstring(f"<div>{text}</div>")
        for each in page.xpath("//style|//script|//title"):
            each.drop_tree()
        for each in page.xpath("//p|//div|//br|//li|//tr"):
            each.tail = f"\n{each.tail or ''}"
        text = page.text_content()
    lines = (line.strip() for line in f"{mail['from']}: {mail['subject'] or ''}\n{text}".splitlines())
    asked = asked or tr("Update our records from this mail:")
    return "\n".join([asked, *(f"{QUOTE} {line}" for line in lines if line)])


def _unreadable(path: Path) -> InvalidInput:
    return InvalidInput(
        tr("“{name}” could not be read as a mail.").format(name=path.name), tr("Paste its text instead.")
    )
