"""Every command, in the order of the help."""

from desktop.cli import ask, audit, data, drafts, model, policy, report, teaching, team, usage

COMMANDS = (ask, drafts, report, data, audit, policy, team, model, teaching, usage)
