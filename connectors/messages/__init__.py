"""The systems that send a message. The author of another one subclasses `Sender`."""

from connectors.messages.sender import Message, Sender, chat_outbox, mail_outbox

__all__ = ["Message", "Sender", "chat_outbox", "mail_outbox"]
