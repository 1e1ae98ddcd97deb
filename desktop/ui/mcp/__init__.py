"""The tools of MCP servers, and importing servers."""
