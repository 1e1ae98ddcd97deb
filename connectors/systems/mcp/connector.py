"""The contract, for a server's tools. A read is a query whose filters are its arguments, and a write is a creation."""

import json
import threading
from contextlib import closing
from datetime import UTC, datetime
from functools import partial
from typing import TYPE_CHECKING, Any

from connectors.base.errors import InvalidInput, NotPermitted
from connectors.base.i18n import tr
from connectors.base.value import Cell
from connectors.connector import Connector
from connectors.contract.change import Change, ChangeRequest, RowChange, RowOutcome
from connectors.contract.description import Dataset
from connectors.contract.query import Evidence, Query
from connectors.kinds import Setup
from connectors.remote.journal import WriteJournal
from connectors.rules import UNSTORABLE, checked_values
from connectors.stop import StopSignal, heeded
from connectors.systems.mcp.catalogue import ToolCatalogue
from connectors.systems.mcp.cells import TOOL, arguments_in, cells_of, fields_of
from connectors.systems.mcp.inputs import check_arguments
from connectors.systems.mcp.settings import Launch
from connectors.systems.mcp.tool import RESULT, ListedTool, ToolDataset

if TYPE_CHECKING:
    from connectors.systems.mcp.server import McpServer

LONGEST_RESULT = 50_000
LONGEST_RECEIPT = 1_000


class McpConnector(Connector):
    def __init__(self, setup: Setup) -> None:
        self.name, self._setup, self._source = setup.name, setup, setup.source("MCP")
        self.catalogue = ToolCatalogue(setup.folder, json.dumps(dict(setup.settings), sort_keys=True))
        self._described: tuple[tuple[ListedTool, ...], tuple[Dataset, ...]] = ((), ())
        self._reached: McpServer | None = None
        self._lock = threading.Lock()

    def describe(self) -> tuple[Dataset, ...]:
        """The tools that are on, as last listed."""
        with self._lock:
            if (listed := self.catalogue.listed()) is not self._described[0]:
                on = (each for each in listed if each.state in ("read", "write"))
                self._described = listed, tuple(map(self._dataset, on))
            return self._described[1]

    def check(self, stop: StopSignal) -> str:
        self.refresh(stop)
        return tr("Tools found: {count:,}.").format(count=len(self.catalogue.listed()))

    def refresh(self, stop: StopSignal, *, if_old: bool = False) -> None:
        # No list is old enough to start a server for: every call lists the tools first.
        if not if_old:
            self.catalogue.keep(self._server.tools(stop))

    def dataset(self, name: str) -> ToolDataset:
        for dataset in self.describe():
            if dataset.name == name and isinstance(dataset, ToolDataset):
                return dataset
        listed = next((each for each in self.catalogue.listed() if each.tool.name == name), None)
        off = tr("“{tool}” is not switched on in “{name}”.").format(
            tool=listed.tool.label if listed else name, name=self.name
        )
        raise NotPermitted(off, listed.reason if listed else "")

    def query(self, query: Query, stop: StopSignal | None = None) -> Evidence:
        from connectors.systems.mcp.server import quoted

        stop, seen = stop or heeded(), self._read(query.dataset)
        arguments = _checked(seen, _cells_in(query, seen))
        self.refresh(stop)
        if self._read(query.dataset).tool.version != seen.tool.version:
            raise NotPermitted(tr("The tool has changed since this was asked."), tr("Ask again."))
        said = self._server.call(seen.tool, arguments, stop, writes=False)
        if said.failed:
            failed = tr("“{tool}” failed.").format(tool=seen.shown)
            raise InvalidInput(failed, quoted(said.text, LONGEST_RECEIPT))
        whole = len(said.text) <= LONGEST_RESULT
        cut = tr("The result is incomplete: only its first {count:,} characters were kept.")
        return Evidence(
            connection=self.name,
            source=self._source,
            query=query,
            records=({RESULT: UNSTORABLE.sub("\ufffd", said.text[:LONGEST_RESULT])},),
            rows=1,
            complete=whole,
            notes=() if whole else (cut.format(count=LONGEST_RESULT),),
            fetched_at=datetime.now(UTC).replace(microsecond=0),
            statement=f"{seen.name} {json.dumps(arguments, ensure_ascii=False)}",
        )

    def preview(self, request: ChangeRequest) -> Change:
        """It starts no server."""
        dataset = self.dataset(request.dataset)
        cells = checked_values(dataset, request.op, request.values | {TOOL: dataset.name})
        after = cells_of(dataset.name, dataset.tool.inputs, _checked(dataset, cells))
        return Change(
            connection=self.name,
            account=f"{Launch.of(self._setup).account}/{dataset.tool.version}",
            dataset=dataset.name,
            rows=(RowChange(op="create", label=dataset.name, after=after),),
        )

    def apply(self, change: Change, token: str) -> tuple[RowOutcome, ...]:
        version = change.account.partition("/")[2]
        with self._journal(version) as journal:
            return journal.apply(change, token, f"{Launch.of(self._setup).account}/{version}")

    def outcome_of(self, token: str) -> tuple[RowOutcome, ...]:
        with self._journal("") as journal:
            return journal.outcome_of(token)

    def close(self) -> None:
        if self._reached:
            self._reached.close()
        self.catalogue.close()

    @property
    def _server(self) -> "McpServer":
        from connectors.systems.mcp.server import McpServer

        with self._lock:
            self._reached = self._reached or McpServer(self.name, partial(Launch.of, self._setup))
            return self._reached

    def _journal(self, version: str) -> closing[WriteJournal]:
        return closing(WriteJournal(self.name, self._setup.folder, partial(self._write, version)))

    def _write(self, version: str, name: str, row: RowChange, _marker: str) -> RowOutcome:
        from connectors.systems.mcp.server import quoted

        self.refresh(StopSignal())
        if all(each.tool.version != version for each in self.catalogue.listed()):
            return RowOutcome(state="stale", reason=tr("The tool has changed since this draft was made."))
        dataset = self.dataset(name)
        said = self._server.call(dataset.tool, _checked(dataset, row.after), StopSignal(), writes=True)
        ours = tr("{source} reported a failure.") if said.failed else tr("Accepted by {source}.")
        # A tool can fail half way.
        then = tr("Check there before trying again.") if said.failed else ""
        reason = " ".join(filter(None, [ours.format(source=self._source), quoted(said.text, LONGEST_RECEIPT), then]))
        return RowOutcome(state="unknown" if said.failed else "accepted", reason=reason)

    def _read(self, name: str) -> ToolDataset:
        if not (dataset := self.dataset(name)).reads:
            raise NotPermitted(tr("“{tool}” needs a draft and a signature.").format(tool=dataset.shown))
        return dataset

    def _dataset(self, listed: ListedTool) -> ToolDataset:
        tool, reads = listed.tool, listed.state == "read"
        return ToolDataset(
            name=tool.name,
            label=tool.label,
            source=self._source,
            fields=fields_of(tool.name, tool.inputs),
            key=TOOL,
            operations=() if reads else ("create",),
            runs_tool=True,
            tool=tool,
            reads=reads,
        )


def _checked(dataset: ToolDataset, cells: dict[str, Cell]) -> dict[str, Any]:
    arguments = arguments_in(dataset.tool.inputs, cells)
    check_arguments(dataset.tool.inputs, arguments)
    return arguments


def _cells_in(query: Query, dataset: ToolDataset) -> dict[str, Cell]:
    """A policy's conditions arrive as filters too. One that no argument can meet refuses the read."""
    cells = {item.field: item.values[0] for item in query.filters if item.op == "is" and len(item.values) == 1}
    met = (
        item.op == "is" and item.field in cells and cells[item.field] in item.values and dataset.find(item.field)
        for item in query.filters
    )
    if query != Query(dataset=query.dataset, filters=query.filters) or not all(met):
        raise NotPermitted(tr("“{tool}” cannot be read with these conditions.").format(tool=dataset.shown))
    return cells
