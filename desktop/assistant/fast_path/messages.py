"""Puts together the call for a request to write to someone."""

import re

from connectors import tr
from desktop.assistant.arguments.calls import MessageCall
from desktop.assistant.arguments.slot import Atom
from desktop.assistant.arguments.understanding import Claim, Understanding
from desktop.assistant.dictionary.outboxes import Outboxes, address_field
from desktop.assistant.fast_path.destinations import Named, channels_in, overlap, systems_in
from desktop.assistant.fast_path.phrase import Phrase
from desktop.assistant.mentions.mention import Mention
from desktop.language.tokens import fold

LONGEST_SUBJECT = 60
# These ask for a message only beside a channel or an address, so the lexicon leaves them to the data.
_LOOSE_VERB = re.compile(r"\b(?:post|share|tell|announce|put|drop)\b|转发|分享|发布|告诉|贴")
_THE_ANSWER = re.compile(r"\b(?:the|this|that) (?:answer|result|figure|number|table)s?\b|(?:这个|这些)?(?:结果|答案)")
_BY_MAIL = re.compile(r"(?:by|via|as an?|in an?) (?:e-?)?mail\b|(?:用|通过)(?:电子)?邮件|发送?(?:一?[条个])?消息")
_ADDRESS = re.compile(r"\S+@\S+")


def send_verb(phrase: Phrase, outboxes: Outboxes) -> Mention | None:
    """The word that asks for a message. "Email" in "change Riley's email" is a field."""
    loose = [match.span() for match in _LOOSE_VERB.finditer(phrase.request.folded)]
    for mention in phrase:
        sure = mention.has_role("send")
        if not (sure or any(mention.start < end and start < mention.end for start, end in loose)):
            continue
        before, after = phrase.before(mention, "filler", "me", "to"), phrase.after(mention, "")
        opens = (
            not before
            or before.kind in ("pause", "stop")
            or before.has_role("and")
            or not mention.text.isascii()
            or before.has_tag("drafting")
        )
        if opens and not after.has_tag("not_a_mail") and _is_meant(phrase, mention, outboxes, sure=sure):
            return mention
    return None


def _is_meant(phrase: Phrase, verb: Mention, outboxes: Outboxes, *, sure: bool) -> bool:
    """Data has "Mail" as a channel of sale and "Messages" as a count, so the verb alone is not enough."""
    if sure and outboxes.own:
        return True
    cues, quoted, cut = _content(phrase, verb)
    head, after = phrase.request.folded[:cut], phrase.after(verb, "")
    what = bool(cues or quoted) or _refers_back(phrase, cut)
    # "发给 Acme 的订单" describes orders.
    whom = [each for each in _people(phrase, cut) if not phrase.after(each, "").has_role("possessive")]
    if any("@" in each.text and (each is after or phrase.before(each).has_role("to") or what) for each in whom):
        return sure or (verb.start < whom[0].start and what and not verb.has_role("update", "delete"))
    places = [*channels_in(head, outboxes), *(named for _, named in systems_in(head, outboxes))]
    if any(not head[each.end :].lstrip().startswith("的") for each in places):
        # "Put it in the Online channel" may well be about a record.
        listed = any(outbox.channel(each.value) or outbox.name == each.value for each in places for outbox in outboxes)
        return (what or (sure and listed)) and ("#" in head or not verb.has_role("update", "delete"))
    return sure and (bool(whom and what) or (verb.text.isascii() and after.has_role("that")))


def _content(phrase: Phrase, verb: Mention) -> tuple[list[Mention], list[Mention], int]:
    """The words that lead up to what is to be said, the quotations, and where the first of either starts."""
    cues = [
        each
        for each in phrase.mentions
        if each.start > verb.start
        and (
            each.has_role("saying")
            or each.is_colon
            or (each.has_role("that") and each.has_tag("origin") and phrase.before(each, "") is not verb)
        )
    ]
    quoted = [each for each in phrase.mentions if each.kind == "literal" and not _ADDRESS.fullmatch(each.text)]
    return cues, quoted, min((each.start for each in (*cues, *quoted)), default=len(phrase.request.text))


def _refers_back(phrase: Phrase, cut: int) -> bool:
    return phrase.says("that") or bool(_THE_ANSWER.search(phrase.request.folded, 0, cut))


def _people(phrase: Phrase, cut: int) -> dict[Mention, str]:
    dataset, found = phrase.dataset, {}
    has_addresses = address_field(dataset) is not None
    for mention in [each for each in phrase if each.start < cut]:
        people = {
            sense.value for sense in mention.meaning("value") if sense.field == dataset.name_field and has_addresses
        }
        if "@" in mention.text or len(people) == 1:
            found[mention] = mention.text if "@" in mention.text else people.pop()
    return found


def _within(phrase: Phrase, start: int, end: int) -> list[Mention]:
    return [each for each in phrase.mentions if each.start < end and start < each.end]


def _destination(phrase: Phrase, cut: int, outboxes: Outboxes) -> tuple[str, str]:
    """Whom it is for, and the system to send it through if the request settles that."""
    head, people = phrase.request.folded[:cut], _people(phrase, cut)
    # One draft is one message. Any further destination is left over, and shown as unused.
    channels = [] if any("@" in each for each in people.values()) else channels_in(head, outboxes)[:1]
    systems = [pair for pair in systems_in(head, outboxes) if not any(overlap(pair[1], each) for each in channels)]
    to, through = "", ""
    if channels:
        to = channels[0].value
        systems.sort(key=lambda pair: not pair[0].channel(to))
        to = (systems and systems[0][0].channel(to)) or to
        _claim(phrase, "to", Named(to, channels[0].start, channels[0].end))
    elif systems and len(systems[0][0].channels) == 1 and not people:
        to = systems[0][0].channels[0]
        phrase.claim([Atom("to", to)], origin="default")
    else:
        for mention, person in people.items():
            phrase.claim([Atom("to", person)], mention)
        to = ", ".join(people.values())
    rivals = [outbox for outbox in outboxes.fitting(to) if outbox.channel(to)] if channels else []
    if systems:
        through = systems[0][0].name
        _claim(phrase, "through", systems[0][1])
    elif len(rivals) > 1 and not ("#" in head and sum(to in each.channels for each in rivals) == 1):
        through, hint = rivals[0].name, tr("“{name}” fits the request as well.").format(name=rivals[1].dataset.source)
        phrase.claim([Atom("through", through)], hint=hint)
    return to, through


def _claim(phrase: Phrase, kind: str, named: Named) -> None:
    phrase.claim([Atom(kind, named.value)], *_within(phrase, named.start, named.end))


def note_destinations(read: Understanding, outboxes: Outboxes) -> None:
    """However a request is worded, a model may use the channels and the systems that it names."""
    folded = fold(read.request)
    channels = [each.channel(named.value) for named in channels_in(folded, outboxes) for each in outboxes]
    systems = [outbox.name for outbox, _ in systems_in(folded, outboxes)]
    for atom in (*(Atom("to", each) for each in channels if each), *(Atom("through", each) for each in systems)):
        read.claims.setdefault(atom, Claim("said"))


def message_call(phrase: Phrase, verb: Mention, earlier_answer: str, outboxes: Outboxes) -> MessageCall:
    cues, quoted, cut = _content(phrase, verb)
    to, through = _destination(phrase, cut, outboxes)
    subject, body = _subject_and_body(phrase.request.text, cues, quoted)
    head = phrase.request.folded[:cut]
    spans = [match.span() for words in (_LOOSE_VERB, _THE_ANSWER, _BY_MAIL) for match in words.finditer(head)]
    phrase.use(
        verb,
        *phrase.doing("send"),
        *(each for span in spans for each in _within(phrase, *span)),
        *(each for each in phrase if each.start >= cut or each.has_tag("drafting")),
    )
    if body:
        phrase.claim([Atom("text", body)])
    elif earlier_answer and _refers_back(phrase, cut):
        body = earlier_answer
        phrase.claim([Atom("text", body)], origin="found")
    if subject:
        phrase.claim([Atom("text", subject)])
    elif not outboxes.means_a_channel(to):
        line = body.partition("\n")[0]
        subject = (
            line
            if len(line) <= LONGEST_SUBJECT
            else line[:LONGEST_SUBJECT].rpartition(" ")[0] + "…"
            if " " in line[:LONGEST_SUBJECT]
            else tr("A message for you")
        )
        phrase.result.claims.setdefault(Atom("text", subject), Claim("default"))
    phrase.result.open |= ({"recipient"} if not to else set()) | ({"body"} if not body else set())
    return MessageCall(to=to, through=through, subject=subject, body=body)


def _subject_and_body(text: str, cues: list[Mention], quoted: list[Mention]) -> tuple[str, str]:
    subject = body = ""
    topic = next((each for each in cues if each.has_tag("topic")), None)
    saying = next(
        (each for each in cues if not each.has_tag("topic") and not (topic and each.start == topic.end)),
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
