"""A draft in plain words, for the window, the command line and the model."""

from connectors import tr
from connectors.base.i18n import ntr, sentences
from desktop.approvals.draft import Draft, HeldBack, Outcome, Part, Signer, State
from desktop.language import formatting

_LONGEST_IN_A_TITLE = 30


def title(draft: Draft) -> str:
    if draft.erased:
        return tr("An erased draft for {data}").format(data=draft.dataset_label.shown)
    titles = [part_title(part) for part in draft.parts if part.change.rows]
    whole = " · ".join(titles[:3]) + (" …" if len(titles) > 3 else "")
    return tr("Undo: {request}").format(request=whole) if draft.undoes else whole


def part_title(part: Part) -> str:
    rows, data = part.change.rows, part.dataset_label.shown
    if not rows:
        return data
    if part.described and part.described.runs_tool:
        return tr("Run “{tool}” on {source}").format(tool=data, source=part.source)
    if part.is_message and len(rows) > 1:
        return tr("Send {count:,} mails").format(count=len(rows))
    if part.is_message:
        to = rows[0].after.get("to")
        return (tr("Message to {channel}") if part.is_chat else tr("Mail to {address}")).format(channel=to, address=to)
    if rows[0].op == "update":
        return _update_title(part)
    if len(rows) > 1:
        many = (
            tr("Add {count:,} records to {data}")
            if rows[0].op == "create"
            else tr("Delete {count:,} records from {data}")
        )
        return many.format(count=len(rows), data=data)
    one = tr("Add {name} to {data}") if rows[0].op == "create" else tr("Delete {name} from {data}")
    return one.format(name=rows[0].label or tr("a record"), data=data)


def _update_title(part: Part) -> str:
    rows = part.change.rows
    names = list(dict.fromkeys(name for row in rows for name in row.after))
    fields = [part.described.find(name) if part.described else None for name in names]
    many = tr("{count:,} records in {data}").format(count=len(rows), data=part.dataset_label.shown)
    whose = many if len(rows) > 1 else rows[0].label or rows[0].record
    labels = tr(", ").join(field.shown if field else name for field, name in zip(fields, names, strict=True))
    values = {formatting.cell(fields[0], row.after.get(names[0])) for row in rows} if len(names) == 1 else set()
    if len(values) == 1 and len(value := values.pop()) <= _LONGEST_IN_A_TITLE:
        return tr("Set {fields} of {records} to {value}").format(fields=labels, records=whose, value=value)
    return tr("Change {fields} of {records}").format(fields=labels, records=whose)


def held_back(row: HeldBack) -> str:
    return tr("Held back: {name}. {reason}").format(name=row.label, reason=row.reason)


def consequences(draft: Draft) -> list[str]:
    """Where it is written, and what of it can be taken back."""
    parts = [part for part in draft.parts if part.change.rows]
    changes = [part for part in parts if not part.is_message]
    in_a_copy = tr("This is written to Countersign's copy of {source}, never to the file.")
    lines = [
        (in_a_copy if part.change.connection == "files" else tr("This is written to {source}.")).format(
            source=part.source
        )
        for part in changes
    ]
    if lasting := [part for part in changes if not part.is_reversible]:
        stays = tr("This cannot be undone, and stays: {title}.")
        lines += (
            [stays.format(title=part_title(each)) for each in lasting] if parts[1:] else [tr("It cannot be undone.")]
        )
    elif changes:
        lines.append(tr("It can be undone.") if changes == parts else tr("The changes can be undone."))
    lines += [tr("Once sent, a message cannot be taken back.")] if changes != parts else []
    if unchanged := sum(part.change.unchanged for part in changes):
        lines.append(tr("Already as wanted, and left alone: {count:,}.").format(count=unchanged))
    return list(dict.fromkeys(lines))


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
    nothing = tr("Not sent.") if draft.only_sends else tr("Nothing has changed.")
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
        running = tr("Sending through {source}…") if draft.only_sends else tr("Writing to {source}…")
        return running.format(source=draft.sources) if draft.state == "running" else sentences(nothing, detail.strip())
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
    if any(part.is_message for part in draft.parts):
        receipts["partly_done"] = tr("Carried out: {count:,} of {all:,}. For the others: {reasons}").format(
            count=sum(row.outcome in ("done", "accepted") for row in rows), all=len(rows), reasons="{reasons}"
        )
    if draft.only_sends:
        receipts["done"] = tr("Sent at {time}. It is in {source}.")
        receipts["accepted"] = tr("Accepted by {source} at {time}. Delivery is not confirmed.")
    elif any(part.is_message for part in draft.parts):
        receipts["accepted"] = tr(
            "Done at {time}. The changes were read back. The mail was accepted, and its delivery is not confirmed."
        )
    if draft.state == "accepted" and reasons:
        return reasons
    failed = tr("Not sent. {reasons}") if draft.only_sends else tr("Not done. {reasons}")
    return receipts.get(draft.state, failed).format(
        source=draft.sources,
        time=f"{draft.receipt.at.astimezone():%H:%M}",
        reasons=reasons,
    )
