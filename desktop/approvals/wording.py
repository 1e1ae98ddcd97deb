"""A draft in plain words, for the window, the command line and the model."""

from connectors import tr
from connectors.base.i18n import ntr, sentences
from desktop.approvals.draft import Draft, Outcome, Signer, State


def title(draft: Draft) -> str:
    rows, data = draft.change.rows, draft.dataset_label.shown
    if draft.erased:
        return tr("An erased draft for {data}").format(data=data)
    if draft.described and draft.described.runs_tool:
        return tr("Run “{tool}” on {source}").format(tool=data, source=draft.source)
    if draft.is_chat:
        return tr("Message to {channel}").format(channel=rows[0].after.get("to"))
    if draft.is_message:
        return tr("Mail to {address}").format(address=rows[0].after.get("to"))
    if len(rows) > 1:
        many = {
            "create": tr("Add {count:,} records to {data}"),
            "update": tr("Change {count:,} records in {data}"),
            "delete": tr("Delete {count:,} records from {data}"),
        }
        return many[rows[0].op].format(count=len(rows), data=data)
    one = {
        "create": tr("Add {name} to {data}"),
        "update": tr("Change {name} in {data}"),
        "delete": tr("Delete {name} from {data}"),
    }
    return one[rows[0].op].format(name=rows[0].label or tr("a record"), data=data)


def state_label(state: State | Outcome) -> str:
    return {
        "draft": tr("Draft"),
        "waiting": tr("Waiting"),
        "approved": tr("Approved"),
        "rejected": tr("Rejected"),
        "withdrawn": tr("Withdrawn"),
        "expired": tr("Expired"),
        "stale": tr("Out of date"),
        "running": tr("Running"),
        "done": tr("Done"),
        "accepted": tr("Accepted"),
        "partly_done": tr("Partly done"),
        "not_done": tr("Not done"),
        "unknown": tr("Unknown"),
    }[state]


def who_signs(signers: tuple[Signer, ...]) -> str:
    if not signers:
        return tr("It needs one signature: that of the person who asked.")
    return " ".join(
        tr("{signer} signs too, because {reasons}.").format(
            signer=signer.shown, reasons=tr(" and ").join(reason.shown for reason in signer.reasons)
        )
        for signer in signers
    )


def status(draft: Draft) -> str:
    """Where the draft stands, and for one that has run, its receipt."""
    nothing = tr("Not sent.") if draft.is_message else tr("Nothing has changed.")
    if draft.erased:
        return tr("Its content has been erased.")
    if draft.receipt is None:
        detail = {
            "draft": sentences(draft.note, who_signs(draft.signers)),
            "waiting": tr("Waiting for {signers}.").format(
                signers=tr(", ").join(signer.shown for signer in draft.signers if signer.person in draft.awaited)
            ),
            "approved": tr("It is approved, and runs when the requester's app is next open."),
            "rejected": tr("It was rejected: {reason}").format(reason=draft.note)
            if draft.note
            else tr("It was declined."),
            "withdrawn": tr("It was withdrawn."),
            "expired": tr("It expired before it was carried out."),
        }.get(draft.state, draft.note)
        running = tr("Sending through {source}…") if draft.is_message else tr("Writing to {source}…")
        return running.format(source=draft.source) if draft.state == "running" else sentences(nothing, detail.strip())
    rows = draft.receipt.rows
    reasons = " ".join(dict.fromkeys(row.reason for row in rows if row.reason))
    receipts = {
        "done": tr("Done. Read back from {source} at {time}."),
        "accepted": tr("Accepted by {source} at {time}. It offers no way to read back."),
        "partly_done": ntr(
            "{count} of {all} records was changed and read back. For the others: {reasons}",
            "{count} of {all} records were changed and read back. For the others: {reasons}",
            sum(row.outcome == "done" for row in rows),
            all=len(rows),
            reasons="{reasons}",
        ),
        "unknown": tr("The outcome is unknown. {reasons}"),
    }
    if draft.is_message:
        receipts["done"] = tr("Sent at {time}. It is in {source}.")
        receipts["accepted"] = tr("Accepted by {source} at {time}. Delivery is not confirmed.")
    if draft.state == "accepted" and reasons:
        return reasons
    failed = tr("Not sent. {reasons}") if draft.is_message else tr("Not done. {reasons}")
    return receipts.get(draft.state, failed).format(
        source=draft.source,
        time=f"{draft.receipt.at.astimezone():%H:%M}",
        reasons=reasons,
    )
