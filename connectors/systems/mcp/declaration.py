"""An MCP server as a kind of connection."""

from connectors.base.errors import InvalidInput
from connectors.base.i18n import tr
from connectors.connector import Connector
from connectors.kinds import TOKEN, Kind, Setting, Setup
from connectors.remote.http import web_address
from connectors.systems.mcp.settings import COMMAND, ENVIRONMENT, FOLDER, HEADERS, URL, headers_in, pairs_in, words_in


def declared() -> Kind:
    def optional(key: str, label: str, help_text: str, example: str = "", **more: bool) -> Setting:
        return Setting(key=key, label=label, help=help_text, example=example, required=False).but(**more)

    return Kind(
        label=tr("MCP server"),
        summary=tr("Adds a server's tools. Each needs a signature until an admin marks it as a read."),
        category="tools",
        settings=(
            optional(
                COMMAND,
                tr("Command"),
                tr("For a server on this computer: the command from its instructions. It runs with your rights."),
                "npx -y @modelcontextprotocol/server-filesystem /srv/shared",
            ),
            optional(
                ENVIRONMENT,
                tr("Keys for the command"),
                tr("The environment variables that its instructions ask for, with spaces between them."),
                "API_KEY=abc REGION=eu",
                secret=True,
            ),
            optional(
                URL,
                tr("Address"),
                tr("For a server elsewhere: its address, in place of a command."),
                "https://tools.example.com/mcp",
            ),
            optional(TOKEN, tr("Token"), tr("If the address needs one, its owner can give it to you."), secret=True),
            optional(
                HEADERS,
                tr("Other headers"),
                tr("Sent to the address with every request, with spaces between them."),
                "X-Api-Key=abc",
                secret=True,
                advanced=True,
            ),
            optional(FOLDER, tr("Working folder"), tr("Where the command is started."), advanced=True),
        ),
        open=_open,
        writes=True,
        tidy=_tidy,
    )


def _tidy(typed: dict[str, str]) -> dict[str, str]:
    if bool(words_in(typed[COMMAND])) == bool(typed[URL]):
        raise InvalidInput(tr("An MCP server needs either a command or an address."), tr("Fill in one of the two."))
    pairs_in(typed[ENVIRONMENT])
    headers_in(typed)
    # Servers tell /mcp from /mcp/.
    return typed | {URL: web_address(typed[URL]) + "/" * typed[URL].endswith("/")} if typed[URL] else typed


def _open(setup: Setup) -> Connector:
    from connectors.systems.mcp.connector import McpConnector

    return McpConnector(setup)
