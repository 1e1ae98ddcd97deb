"""Who may switch a server's tools on or mark them as reads, and the import of servers from another program's list."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from connectors import CountersignError, InvalidInput, NotPermitted, Organisation, StopSignal, tr
from desktop.connections.provided import MCP
from desktop.connections.registry import Connections
from desktop.store import Store

if TYPE_CHECKING:
    from connectors.systems.mcp.catalogue import ToolCatalogue
    from connectors.systems.mcp.importing import ImportedServer
    from connectors.systems.mcp.tool import ListedTool, ServerTool, Use


class ServerTools:
    """`team_policy` gives None for a person who works alone. In a team, decisions reach each desk in its policy."""

    def __init__(
        self,
        connections: Connections,
        store: Store,
        person: Callable[[], str],
        team_policy: Callable[[], Organisation | None],
        name_in_policy: Callable[[str], str],
        save_policy: Callable[[Organisation], object],
    ) -> None:
        self._connections, self._store, self._person = connections, store, person
        self._team_policy, self._save_policy = team_policy, save_policy
        self._name_in_policy = name_in_policy

    @property
    def may_decide(self) -> bool:
        policy = self._team_policy()
        return policy is None or any(each.id == self._person() and each.admin and each.active for each in policy.people)

    def listed(self, connection: str) -> tuple["ListedTool", ...]:
        """As the server last listed them. It is not started."""
        return self._catalogue(connection).listed()

    def refresh(self, connection: str, stop: StopSignal) -> str:
        self._catalogue(connection)  # Refuses a connection of another kind.
        return self._connections.test(connection, stop)

    def decide(self, connection: str, tool: "ServerTool", use: "Use") -> None:
        """About the tool as the person saw it. If it has changed since, it stays off."""
        name, catalogue = self._connections.get(connection).name, self._catalogue(connection)
        if not self.may_decide:
            raise NotPermitted(tr("Only an admin can do that."))
        if tool.flaw:
            raise InvalidInput(tr("“{tool}” is not supported.").format(tool=tool.label))
        if policy := self._team_policy():
            system = self._name_in_policy(name)
            others = {k: v for k, v in policy.tools.get(system, {}).items() if k.rpartition("@")[0] != tool.name}
            self._save_policy(policy.but(tools=policy.tools | {system: others | {tool.version: use}}))
            self.follow_policy()
        self._store.log.record(self._person(), "connection", name, {"tool": tool, "version": tool.version, "use": use})
        catalogue.decide(tool, use)

    def follow_policy(self) -> None:
        policy = self._team_policy()
        for name, connected in self._connections.connectors.items():
            if connected.connection.kind == MCP:
                with suppress(CountersignError):  # A catalogue that cannot be opened offers no tools either.
                    self._catalogue(name).follow(policy.tools.get(self._name_in_policy(name), {}) if policy else None)

    def found_in(self, text: str) -> list["ImportedServer"]:
        """The servers in an `mcpServers` list. Nothing is added or started."""
        from connectors.systems.mcp.importing import servers_in

        taken = {each.name.casefold() for each in self._connections.all()}
        return [
            replace(each, problem=tr("The name “{name}” is taken.").format(name=each.name))
            if each.name.casefold() in taken
            else each
            for each in servers_in(text)
        ]

    def add(self, found: "ImportedServer", stop: StopSignal) -> str:
        """Start it, and return what it says. One that fails to start stays among the connections, to be put right."""
        from desktop.secrets import memory_only_notice

        connection = self._connections.add(MCP, found.name, found.typed)
        said = self.refresh(connection.name, stop)
        return f"{said} {memory_only_notice()}" if self._connections.secrets(connection).in_memory_only else said

    def _catalogue(self, connection: str) -> "ToolCatalogue":
        from connectors.systems.mcp.connector import McpConnector

        connector = self._connections.connectors[self._connections.get(connection).name].inner
        if not isinstance(connector, McpConnector):
            raise InvalidInput(tr("“{name}” is not an MCP server.").format(name=connection))
        return connector.catalogue
