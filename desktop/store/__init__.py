"""What a workspace keeps: conversations, drafts, settings and the log."""

from desktop.store.store import Store

__all__ = ["Store"]
