"""A tool as its server lists it, and what may be done with it."""

import hashlib
import json
from typing import Any, Literal

from connectors.base.i18n import tr
from connectors.base.value import Value
from connectors.contract.description import Dataset
from connectors.systems.mcp.inputs import in_words, one_line
from connectors.systems.mcp.schema import Flaw, Schema

# What an admin decides. A write needs a draft and a signature.
Use = Literal["off", "write", "read"]
# The last three are off too.
State = Literal["off", "write", "read", "new", "changed", "unsupported"]
# The only cell of the record that a read gives.
RESULT = "result"


class ServerTool(Value):
    """Every word of it is the server's, and so is data. The server's hints on what it does are not kept."""

    name: str
    title: str = ""
    description: str = ""
    inputs: Schema
    outputs: dict[str, Any] | None = None
    flaw: Flaw | None = None

    @property
    def label(self) -> str:
        return one_line(self.title, 60) or one_line(in_words(self.name), 60)

    @property
    def version(self) -> str:
        """What an approval binds to."""
        said = json.dumps([self.title, self.description, self.inputs, self.outputs], sort_keys=True)
        return f"{self.name}@{hashlib.sha256(said.encode()).hexdigest()[:32]}"


class ListedTool(Value):
    tool: ServerTool
    state: State
    # As it was last approved, if it has changed since.
    approved: ServerTool | None = None

    @property
    def reason(self) -> str:
        """Why it is off, where nobody chose that."""
        if self.tool.flaw:
            return {
                "invalid": tr("The server describes its inputs in a way that is not valid."),
                "outside": tr("The description of its inputs points to another document, which is never fetched."),
                "not_an_object": tr("Its inputs have no names, so no form can be made for them."),
                "too_large": tr("The description of its inputs is too long."),
            }[self.tool.flaw]
        return {
            "new": tr("The server has added this tool. It is off until an admin approves it."),
            "changed": tr("This tool has changed since it was approved. It is off until an admin approves it again."),
        }.get(self.state, "")


class ToolDataset(Dataset):
    """A tool that is switched on."""

    tool: ServerTool
    reads: bool


def state_label(state: State) -> str:
    return {
        "off": tr("Off"),
        "write": tr("Needs a signature"),
        "read": tr("Only reads"),
        "new": tr("New"),
        "changed": tr("Changed"),
        "unsupported": tr("Not supported"),
    }[state]
