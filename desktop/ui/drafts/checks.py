"""The lines under a change: who has signed, who has yet to, and whether the records still hold."""

from connectors import tr
from desktop.assistant import words
from desktop.ui.drafts.review import Review
from desktop.ui.kit.text import State


def checks(review: Review, me: str) -> list[tuple[str, State]]:
    draft = review.draft
    signed = tr("Signed by {person} · {time}")
    lines: list[tuple[str, State]] = [
        (signed.format(person=signature.title.shown, time=words.moment(signature.at)), "done")
        for signature in draft.signatures
    ]
    if not draft.is_open:
        return lines
    if review.stale:
        changed = tr("Changed since the draft was made, so not to be written: {count:,} of {all:,}")
        lines.append((changed.format(count=len(review.stale), all=len(draft.change.rows)), "warning"))
    elif review.present:
        many = tr("The {count:,} records are unchanged since the draft was made").format(count=len(review.present))
        one = tr("The record is unchanged since the draft was made")
        lines.append((many if len(review.present) > 1 else one, "done"))
    titles = {draft.requester: draft.requester_title} | {signer.person: signer.title for signer in draft.signers}
    for person in draft.awaited:
        theirs = tr("The signature of {person}").format(person=titles[person].shown)
        lines.append((tr("Your signature") if person == me else theirs, "planned"))
    return lines
