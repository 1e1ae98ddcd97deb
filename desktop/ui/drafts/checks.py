"""The lines under a change: who has signed, who has yet to, and whether the records still hold."""

from collections.abc import Callable

from connectors import tr
from connectors.base.i18n import ntr
from connectors.contract.organisation import ROLE
from desktop.assistant import formatting
from desktop.ui.drafts.review import DraftReview
from desktop.ui.kit.text import State


def checks(review: DraftReview, me: str, name_of: Callable[[str], str]) -> list[tuple[str, State]]:
    draft = review.draft
    lines = _signed(review, name_of)
    if draft.signatures and (left_out := len(draft.signatures[0].rows) - len(draft.rows)) and not draft.erased:
        lines.append((tr("Records left out when it was signed: {count:,}").format(count=left_out), "warning"))
    if not draft.is_open:
        return lines
    records = sum(row.record is not None for row in draft.rows)
    if review.stale:
        changed = tr("Changed since the draft was made, so not to be written: {count:,} of {all:,}")
        lines.append((changed.format(count=len(review.stale), all=len(draft.rows)), "warning"))
    elif records and review.here and not review.problem:
        unchanged = ntr(
            "The record is unchanged since the draft was made",
            "The {count:,} records are unchanged since the draft was made",
            records,
        )
        lines.append((unchanged, "done"))
    lines += _awaited(review, me, name_of)
    if records and not review.here:
        lines.append((tr("Just before writing, any record that has changed is held back"), "planned"))
    if draft.expires_at and draft.state != "draft":
        lines.append((tr("Expires {time}").format(time=formatting.moment(draft.expires_at)), "planned"))
    return lines


def _awaited(review: DraftReview, me: str, name_of: Callable[[str], str]) -> list[tuple[str, State]]:
    draft = review.draft
    lines: list[tuple[str, State]] = []
    titles = {draft.requester: draft.requester_title} | {signer.person: signer.title for signer in draft.signers}
    for person in draft.awaited:
        theirs = tr("The signature of {name}, {title}").format(name=name_of(person), title=titles[person].shown)
        if person.startswith(ROLE):
            theirs = (
                tr("Your signature")
                if person == review.seat
                else tr("One signature: {who}").format(who=name_of(person))
            )
        elif person == review.seat != me:
            theirs = tr("Your signature, in place of {person}").format(person=name_of(person))
        lines.append((tr("Your signature") if person == me else theirs, "planned"))
    return lines


def _signed(review: DraftReview, name_of: Callable[[str], str]) -> list[tuple[str, State]]:
    draft = review.draft
    lines: list[tuple[str, State]] = []
    for each in draft.signatures:
        signed = tr("Signed by {name}, {title} · {time}")
        if each.seat != each.person and not each.seat.startswith(ROLE):
            signed = tr("Signed by {name}, {title}, in place of {other} · {time}")
        who = {"title": each.title.shown, "name": name_of(each.person), "other": name_of(each.seat)}
        lines.append((signed.format(time=formatting.moment(each.at), **who), "done"))
    return lines
