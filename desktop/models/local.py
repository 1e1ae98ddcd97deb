"""A model on this computer."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from connectors import StopSignal, Unavailable, tr
from desktop.models import llama_cpp
from desktop.models.base import Abilities, Message, Model, ModelReply, ModelRequest, OwnPrefix
from desktop.models.endpoint import LOOK_UP_SECONDS, Endpoint
from desktop.models.entry import ModelEntry
from desktop.models.prefix_cache import PrefixCache
from desktop.models.runtime import Runtime


class _Crashed(Unavailable):
    """The runtime ended during a request."""


class LocalModel(Model):
    def __init__(self, entry: ModelEntry, cache: Path) -> None:
        self.info = entry.info
        self.runtime: Runtime | None = None
        self._entry = entry
        self._cache = PrefixCache(cache, Path(entry.model))
        self._turn = threading.Lock()
        self._abilities: Abilities | None = None
        self._warmed: ModelRequest | None = None

    def prepare(self, stop: StopSignal) -> Abilities:
        if self._abilities and (runtime := self.runtime) and not runtime.has_ended():
            return self._abilities
        with self._serving(stop) as server:
            settings = server.ask("/props", None, stop, LOOK_UP_SECONDS)
            with server.reading():
                self._abilities = llama_cpp.abilities(settings)
            return self._abilities

    def complete(self, request: ModelRequest, stop: StopSignal) -> ModelReply:
        with self._serving(stop) as server:
            if self._warmed and self._warmed.instructions != request.instructions:
                self._warmed = None
            return llama_cpp.complete(server, request, stop)

    def warm(self, request: ModelRequest, stop: StopSignal, own: OwnPrefix | None = None) -> None:
        prefixes = [
            (_as_prefix(request), self._cache.folder),
            *([(_as_prefix(own.request), own.folder)] if own else []),
        ]
        # If a saved prefix brings the runtime down, it is restarted below and reads the prefix afresh.
        with suppress(_Crashed), self._serving(stop) as server:
            for prefix, folder in reversed(prefixes):
                if prefix == self._warmed or self._cache.restore(server, prefix, folder, stop):
                    self._warmed = prefix
                    break
        with self._serving(stop) as server:
            read = [place for place, (prefix, _) in enumerate(prefixes, 1) if prefix == self._warmed]
            for prefix, folder in prefixes[max(read, default=0) :]:
                # Ending on the person's turn renders the earlier turns as a real request will.
                ending = () if prefix.messages and prefix.messages[-1].role == "user" else (Message(role="user"),)
                llama_cpp.complete(server, prefix.but(messages=(*prefix.messages, *ending)), stop)
                self._cache.save(server, prefix, folder, stop)
                self._warmed = prefix

    def close(self) -> None:
        runtime, self.runtime = self.runtime, None
        if runtime:
            runtime.close()

    @contextmanager
    def _serving(self, stop: StopSignal) -> Iterator[Endpoint]:
        """One caller at a time: a request that slipped in between warming and saving would end up on disk."""
        stop.check()
        while not self._turn.acquire(timeout=0.05):
            stop.check()
        try:
            runtime = self._running()
            server = Endpoint(self._entry.but(url=runtime.address(stop), model=self._entry.name), runtime.key)
            try:
                yield server
            except Unavailable as error:
                if not runtime.has_ended(within=0.5):
                    raise
                raise _Crashed(
                    tr("The model on this computer stopped unexpectedly."),
                    tr("Try again: it will be restarted. If memory is short, close other programs first."),
                ) from error
        finally:
            self._turn.release()

    def _running(self) -> Runtime:
        runtime = self.runtime
        if runtime is None or runtime.has_ended():
            self.close()
            self._warmed = None
            runtime = self.runtime = Runtime(Path(self._entry.model), self._cache.folder)
        return runtime


def _as_prefix(request: ModelRequest) -> ModelRequest:
    return request.but(max_tokens=1, grammar=None, tools=() if request.grammar else request.tools)
