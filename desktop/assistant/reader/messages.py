"""Puts together the call for a request to write to someone."""

import re

from connectors import tr
from desktop.assistant.calls import MessageCall
from desktop.assistant.dictionary.concepts import field_about
from desktop.assistant.reader.mentions import Mention
from desktop.assistant.reader.phrase import Phrase
from desktop.assistant.reader.understanding import Claim

LONGEST_SUBJECT = 60


def send_verb(phrase: Phrase) -> Mention | None:
    """The word that asks for a mail. "Email" in "change Riley's email" is a field."""
    for mention in phrase.doing("send"):
        before, after = phrase.before(mention, "filler", "me", "to"), phrase.after(mention, "")
        opens = (
            not before
            or before.kind in ("pause", "stop")
            or before.does("and")
            or not mention.text.isascii()
            or before.is_("drafting")
        )
        if opens and not (after.is_("not_a_mail")):
            return mention
    return None


def message_call(phrase: Phrase, verb: Mention, earlier_answer: str) -> MessageCall:
    text, dataset = phrase.request.text, phrase.dataset
    cues = [
        each
        for each in phrase.mentions
        if each.start > verb.start
        and (
            each.does("saying")
            or each.is_colon
            or (each.does("that") and each.is_("origin") and phrase.before(each, "") is not verb)
        )
    ]
    quoted = [each for each in phrase.mentions if each.kind == "literal" and not re.fullmatch(r"\S+@\S+", each.text)]
    cut = min((each.start for each in (*cues, *quoted)), default=len(text))
    has_addresses = field_about(dataset, "email", "identifier", "dimension", "name", "text") is not None
    to = []
    for mention in [each for each in phrase if each.start < cut]:
        people = {
            sense.value for sense in mention.meaning("value") if sense.field == dataset.name_field and has_addresses
        }
        if "@" in mention.text or len(people) == 1:
            to.append(mention.text if "@" in mention.text else people.pop())
            phrase.claim([("to", to[-1])], mention)
    subject, body = _subject_and_body(text, cues, quoted)
    phrase.use(
        verb,
        *phrase.doing("send"),
        *(each for each in phrase if each.start >= cut or each.is_("drafting")),
    )
    if body:
        phrase.claim([("text", body)])
    elif earlier_answer and phrase.says("that"):
        body = earlier_answer
        phrase.claim([("text", body)], origin="found")
    if subject:
        phrase.claim([("text", subject)])
    else:
        line = body.partition("\n")[0]
        subject = (
            line
            if len(line) <= LONGEST_SUBJECT
            else line[:LONGEST_SUBJECT].rpartition(" ")[0] + "…"
            if " " in line[:LONGEST_SUBJECT]
            else tr("A message for you")
        )
        phrase.result.claims.setdefault(("text", subject), Claim("default"))
    phrase.result.open |= ({"recipient"} if not to else set()) | ({"body"} if not body else set())
    return MessageCall(to=", ".join(to), subject=subject, body=body)


def _subject_and_body(text: str, cues: list[Mention], quoted: list[Mention]) -> tuple[str, str]:
    subject = body = ""
    topic = next((each for each in cues if each.is_("topic")), None)
    saying = next(
        (each for each in cues if not each.is_("topic") and not (topic and each.start == topic.end)),
        None,
    )
    if topic and (saying is None or topic.start < saying.start):
        subject = text[topic.end : saying.start if saying else None]
    if saying:
        body = text[saying.end :]
    elif quoted and not topic:
        body = quoted[-1].text
    subject, body = (
        re.sub(r"^[\s:：,，]*(?:that )?", "", part).strip().strip("\"“”'").strip() for part in (subject, body)
    )
    return subject.rstrip(" ,，")[:1].upper() + subject.rstrip(" ,，")[1:], body[:1].upper() + body[1:]
