"""Every command, in the order of the help."""

from desktop.cli import ask, audit, connections, data, drafts, mcp, model, policy, report, teaching, team, usage

COMMANDS = (ask, drafts, report, data, connections, mcp, audit, policy, team, model, teaching, usage)
