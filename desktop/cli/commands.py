"""Every command, in the order of the help."""

from desktop.cli import (
    ask,
    audit,
    backup,
    connections,
    data,
    doctor,
    drafts,
    files,
    mcp,
    model,
    policy,
    report,
    teaching,
    team,
    usage,
)

COMMANDS = (
    ask,
    drafts,
    report,
    files,
    data,
    connections,
    mcp,
    audit,
    policy,
    team,
    model,
    teaching,
    usage,
    doctor,
    backup,
)
