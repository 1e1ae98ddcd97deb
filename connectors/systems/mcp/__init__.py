"""Any MCP server, over stdio or HTTP. Each of its tools is a dataset: reading it, or creating in it, is the call."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from connectors.kinds import Kind


def kind() -> "Kind":
    # The assistant imports this package for its schemas alone.
    from connectors.systems.mcp.declaration import declared

    return declared()
