"""What a workspace keeps: conversations, drafts, settings and the log."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from desktop.store.store import Store
else:

    def __getattr__(name: str) -> object:
        """So that `glance` can be imported before the libraries that the store needs."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from desktop.store.store import Store

        return Store


__all__ = ["Store"]
