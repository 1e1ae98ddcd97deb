from contextlib import contextmanager, nullcontext
from email import message_from_bytes, policy
from functools import partial

from tests.connectors.systems.mail_servers import PASSWORD, USER, aiosmtpd, smtp_settings
from tests.contract.sending import Arrived, Served, opener_of, while_set


def as_read(envelope):
    mail = message_from_bytes(envelope.content, policy=policy.default)
    assert [each.addr_spec for each in mail["To"].addresses] == envelope.rcpt_tos
    files = {part.get_filename(): part.get_payload(decode=True) for part in mail.iter_attachments()}
    body = mail.get_body(("plain",)).get_content().replace("\r\n", "\n").removesuffix("\n")
    return Arrived(", ".join(envelope.rcpt_tos), body, str(mail["Subject"]), files)


@contextmanager
def serving(folder):
    with aiosmtpd(needs_sign_in=True) as inbox:
        typed = smtp_settings(inbox.port, user=USER, password=PASSWORD)
        yield Served(
            opener=opener_of("smtp", folder, typed),
            to="ana@customer.test, o'neil@customer.test",
            arrived=lambda: list(map(as_read, inbox.envelopes)),
            contacts=lambda: inbox.greetings,
            lose_reply=partial(setattr, inbox, "drop", True),
            other_account=partial(nullcontext, opener_of("smtp", folder, typed | {"from": "boss@company.test"})),
            faults={
                "signed out": partial(while_set, inbox, "password", "a newer one"),
                "throttled": partial(while_set, inbox, "answer", "451 4.7.1 Try later"),
                "refusing": partial(while_set, inbox, "answer", f"554 Mail from {USER}:{PASSWORD} is not wanted"),
            },
            carries_files=True,
        )
