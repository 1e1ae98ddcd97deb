"""What a dataset's description allows to be written. Shared by previews, edits and connectors."""

import re
from collections.abc import Collection

from connectors.base.errors import InvalidInput, NotPermitted
from connectors.base.i18n import ntr, tr
from connectors.base.value import Cell
from connectors.contract.change import Attachment, Operation
from connectors.contract.description import Dataset, Field

ADDRESS = re.compile(r"[A-Za-z0-9._%+'-]+@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)+")
LONGEST_TEXT = 32_000
MOST_ATTACHED_MEGABYTES = 10
# A bare name, which cannot lead out of a folder.
FILE_NAME = re.compile(r'[^\x00-\x1f\x85\u2028\u2029/\\:*?"<>|]{1,200}\.\w{1,8}')
# NUL, and halves of a character that lost their other half. Once written, they would make the table unreadable.
UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")
# All that a mail library or reader may take for one.
LINE_BREAK = re.compile(r"[\n-\r\x1c-\x1e\x85\u2028\u2029]")


def recipients(to: Cell) -> list[str]:
    return [address.strip() for address in re.split("[,;]", str(to or "")) if address.strip()]


def is_chat(outbox: Dataset) -> bool:
    """Whether its messages go to one of a list of channels, and not to mail addresses."""
    to = outbox.find("to")
    return to is not None and to.closed


def checked_values(
    dataset: Dataset, op: Operation, values: dict[str, Cell], *, to_come: Collection[str] = ()
) -> dict[str, Cell]:
    """The values as the dataset stores them, or an error that names what is wrong. `to_come` have no value yet."""
    if op not in dataset.operations:
        raise NotPermitted(tr("That kind of change cannot be made to “{name}”.").format(name=dataset.shown))
    if op == "delete":
        return {}
    checked = {name: _checked(dataset, op, name, value) for name, value in values.items()}
    for name in to_come:
        _checked(dataset, op, name, None)
    if op == "create":
        checked = {name: value for name, value in checked.items() if value is not None}
    if not (checked or to_come):
        raise InvalidInput(tr("The change has no new values."), tr("Say which field should change, and to what."))
    for field in dataset.own_fields:
        if (
            field.required
            and checked.get(field.name) is None
            and field.name not in to_come
            and (op == "create" or field.name in checked)
        ):
            raise InvalidInput(tr("{field} cannot be empty.").format(field=field.shown))
    if dataset.sends_messages and not is_chat(dataset):
        _check_mail(checked)
    return checked


def check_attachments(dataset: Dataset, attachments: tuple[Attachment, ...]) -> None:
    if attachments and not dataset.sends_messages:
        raise InvalidInput(tr("Only a message can have attachments."))
    for attachment in attachments:
        if not FILE_NAME.fullmatch(attachment.name):
            raise InvalidInput(tr("“{value}” is not a name that a file can have.").format(value=attachment.name))
    if sum(len(attachment.content) for attachment in attachments) > MOST_ATTACHED_MEGABYTES * 2**20:
        raise InvalidInput(
            tr("A mail can carry at most {count} MB of files.").format(count=MOST_ATTACHED_MEGABYTES),
            tr("Save the report, and send it yourself."),
        )


def _checked(dataset: Dataset, op: Operation, name: str, value: Cell) -> Cell:
    field = dataset.find(name)
    if field is None:
        raise InvalidInput(tr("“{name}” has no field called “{field}”.").format(name=dataset.shown, field=name))
    if (op == "update" and name == dataset.key) or (not field.writable and name != dataset.key):
        raise NotPermitted(tr("{field} cannot be changed.").format(field=field.shown))
    cell = field.checked(value)
    if cell is not None:
        _check_range(field, cell)
    return cell


def _check_range(field: Field, cell: str | int | float) -> None:
    if isinstance(cell, str):
        if len(cell) > (longest := field.longest or LONGEST_TEXT):
            raise InvalidInput(
                ntr(
                    "{field} can hold at most {count:,} character.",
                    "{field} can hold at most {count:,} characters.",
                    longest,
                    field=field.shown,
                )
            )
        if field.one_line and re.search("[\r\n]", cell):
            raise InvalidInput(tr("{field} must be one line.").format(field=field.shown))
        if UNSTORABLE.search(cell):
            raise InvalidInput(
                tr("{field} holds a character that cannot be stored.").format(field=field.shown),
                tr("Type the text again."),
            )
        if field.closed and cell not in field.values:
            raise InvalidInput(
                tr("“{value}” is not a choice for {field}.").format(value=cell, field=field.shown),
                tr("Choose one of: {names}.").format(names=", ".join(map(field.shown_value, field.values))),
            )
        return
    show = "{:.0%}".format if field.unit == "%" else "{:,g}".format
    if field.minimum is not None and cell < field.minimum:
        raise InvalidInput(
            tr("{field} cannot be less than {bound}.").format(field=field.shown, bound=show(field.minimum))
        )
    if field.maximum is not None and cell > field.maximum:
        raise InvalidInput(
            tr("{field} cannot be more than {bound}.").format(field=field.shown, bound=show(field.maximum))
        )
    if field.decimals is not None and round(cell, field.decimals) != cell:
        raise InvalidInput(
            ntr(
                "{field} can have at most {count} decimal place.",
                "{field} can have at most {count} decimal places.",
                field.decimals,
                field=field.shown,
            )
        )


def _check_mail(values: dict[str, Cell]) -> None:
    for address in recipients(values.get("to")) or [""]:
        if not ADDRESS.fullmatch(address):
            raise InvalidInput(tr("“{value}” is not a mail address.").format(value=address))
    if LINE_BREAK.search(f"{values.get('to')}{values.get('subject')}"):
        raise InvalidInput(tr("The address and the subject must each be one line."))
