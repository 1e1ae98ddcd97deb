"""Lists a server's tools so that one which is badly described does not spoil the others."""

from typing import Any

from mcp import Client, types

from connectors.systems.mcp.schema import Schema

MOST_TOOLS = 1_000
_AS_LISTED = "x-as-listed"


async def all_tools(client: Client) -> list[types.Tool]:
    """It stops once there are too many."""
    page = await client.list_tools()
    tools = list(page.tools)
    while page.next_cursor is not None and len(tools) <= MOST_TOOLS:
        page = await client.list_tools(cursor=page.next_cursor)
        tools += page.tools
    return tools


async def tolerating_odd_schemas(message: Any, call_next: Any) -> Any:
    """Middleware. The SDK would refuse the whole list, so an odd schema is carried past it inside a plain one."""
    result = await call_next(message)
    if message.method == "tools/list" and isinstance(result.get("tools"), list):
        for tool in (each for each in result["tools"] if isinstance(each, dict)):
            if not _is_usual(tool.get("inputSchema")):
                tool["inputSchema"] = {"type": "object", _AS_LISTED: tool.get("inputSchema") or {}}
            if not _is_usual(tool.get("outputSchema")):
                tool.pop("outputSchema", None)
    return result


def schema_of(tool: types.Tool) -> Schema:
    schema = tool.input_schema.get(_AS_LISTED, tool.input_schema)
    return schema if isinstance(schema, dict) else {"allOf": [schema]}


def _is_usual(schema: Any) -> bool:
    if not isinstance(schema, dict) or schema.get("type") != "object":
        return False
    properties, required = schema.get("properties", {}), schema.get("required", [])
    return (
        isinstance(properties, dict)
        and isinstance(required, list)
        and all(isinstance(part, dict) for part in properties.values())
        and all(isinstance(name, str) for name in (*required, schema.get("$schema", "")))
    )
