"""The connector contract for a system that only sends: one dataset, in which a new record is a message."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from connectors.base.errors import InvalidInput
from connectors.base.i18n import speaking, tr
from connectors.connector import Connector
from connectors.contract.change import Attachment, Change, ChangeRequest, RowChange, RowOutcome
from connectors.contract.description import Dataset, Field
from connectors.contract.query import Evidence, Query
from connectors.kinds import Setup
from connectors.remote.journal import WriteJournal
from connectors.rules import check_attachments, checked_values, recipients
from connectors.stop import StopSignal

# The same for every sender, so that one signing rule covers them all.
OUTBOX = "outbox"
LONGEST_SUBJECT = 255


@dataclass(frozen=True)
class Message:
    """For a chat, `to` holds one channel and there is no subject."""

    to: tuple[str, ...]
    subject: str
    body: str
    attachments: tuple[Attachment, ...]


class Sender(Connector):
    """Describing reaches neither the system nor the keyring, since every conversation asks for it."""

    carries_attachments = False

    def __init__(self, setup: Setup, outbox: Dataset) -> None:
        self.name, self.setup, self._described = setup.name, setup, (outbox,)
        self._journal = WriteJournal(setup.name, setup.folder, self._write, self._look_up)

    @abstractmethod
    def account(self) -> str:
        """Whom a message would come from now. It is signed and stored with the draft, so it holds no secret."""

    @abstractmethod
    def send(self, message: Message, marker: str) -> None:
        """Raises `OutcomeUnknown` if in doubt, and another error only if nothing was sent.

        `marker` is a UUID that stands for this one message."""

    def was_sent(self, message: Message, marker: str) -> bool:
        """For a message whose reply was lost. False leaves it in doubt."""
        return False

    def check_message(self, message: Message) -> None:
        """Refuse, before anyone signs, what the system would refuse or cut short."""

    def describe(self) -> tuple[Dataset, ...]:
        return self._described

    def query(self, query: Query, stop: StopSignal | None = None) -> Evidence:
        raise InvalidInput(tr("“{name}” only sends messages, and cannot be read.").format(name=self.name))

    def preview(self, request: ChangeRequest) -> Change:
        row = self._checked(
            request.dataset, RowChange(op=request.op, after=request.values, attachments=request.attachments)
        )
        return Change(connection=self.name, account=self.account(), dataset=request.dataset, rows=(row,))

    def apply(self, change: Change, token: str) -> tuple[RowOutcome, ...]:
        # What was sent stays sent, even if the system cannot name its account now.
        return self.outcome_of(token) or self._journal.apply(change, token, self.account())

    def outcome_of(self, token: str) -> tuple[RowOutcome, ...]:
        return self._journal.outcome_of(token)

    def close(self) -> None:
        self._journal.close()

    def _checked(self, name: str, row: RowChange) -> RowChange:
        outbox = self.dataset(name)
        if row.attachments and not self.carries_attachments:
            raise InvalidInput(
                tr("{source} cannot send attachments.").format(source=outbox.source),
                tr("Save the report, and send it yourself."),
            )
        check_attachments(outbox, row.attachments)
        values = checked_values(outbox, row.op, row.after)
        row = row.but(after=values, label=outbox.label_of(values))
        self.check_message(_message(outbox, row))
        return row

    def _write(self, name: str, row: RowChange, marker: str) -> RowOutcome:
        # Checked again: the row may have been edited at a desk that does not have this connection.
        self.send(_message(self.dataset(name), self._checked(name, row)), marker)
        return RowOutcome(state="accepted")

    def _look_up(self, name: str, row: RowChange, marker: str) -> RowOutcome | None:
        return RowOutcome(state="accepted") if self.was_sent(_message(self.dataset(name), row), marker) else None


def mail_outbox(setup: Setup, system: str) -> Dataset:
    subject = _field("subject", lambda: tr("Subject"), longest=LONGEST_SUBJECT)
    fields = (_field("to", lambda: tr("To")), subject, _field("body", lambda: tr("Message")))
    return _outbox(setup, system, fields).but(name_field="subject")


def chat_outbox(setup: Setup, system: str, channels: Sequence[str], longest: int | None = None) -> Dataset:
    to = _field("to", lambda: tr("To"), closed=True, values=tuple(channels))
    return _outbox(setup, system, (to, _field("body", lambda: tr("Message"), longest=longest))).but(name_field="to")


def _outbox(setup: Setup, system: str, fields: tuple[Field, ...]) -> Dataset:
    return Dataset(
        **_worded(lambda: tr("Outbox")),
        name=OUTBOX,
        # So that a request can name the system as well as the connection.
        synonyms=(system,),
        source=setup.source(system),
        fields=fields,
        operations=("create",),
        sends_messages=True,
    )


def _field(name: str, label: Callable[[], str], **limits: Any) -> Field:
    return Field(**_worded(label), name=name, kind="text", role="text", required=True, **limits)


def _worded(label: Callable[[], str]) -> dict[str, Any]:
    """In both languages, since a draft carries its labels to a signer who may read the other."""
    with speaking("en"):
        english = label()
    with speaking("zh"):
        return {"label": english, "translations": {"zh": label()}}


def _message(outbox: Dataset, row: RowChange) -> Message:
    to = str(row.after["to"])
    return Message(
        to=(to,) if outbox.field("to").closed else tuple(recipients(to)),
        subject=str(row.after.get("subject", "")),
        body=str(row.after["body"]),
        attachments=row.attachments,
    )
