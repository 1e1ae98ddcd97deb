import json

import pytest
from PySide6.QtWidgets import QPlainTextEdit, QPushButton

from desktop.ui.answer.source import SourcePanel
from desktop.ui.connections.mcp_import import ImportDialog
from desktop.ui.connections.mcp_tools import ToolsPanel
from desktop.ui.drafts.pane import DraftPane
from tests.connectors.systems.mcp.servers import Desk, connect, listed, reference, tool
from tests.desktop.models.conftest import vault  # noqa: F401


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "shared").mkdir()
    return tmp_path / "shared"


def test_a_file_is_written_through_the_filesystem_server_only_after_a_signature(start, folder):
    user, file = start(), folder / "stock.txt"
    connect(user.workspace, "Shared drive", {"command": reference("filesystem", folder)}, reads=["read_text_file"])
    user.page.begin({"Shared drive": ()})
    user.settle()
    user.ask("Write a file")
    user.fill("Path", str(file))
    user.fill("Content", "Boxes: 1,200")
    user.click("Run")
    user.click("Review")
    (pane,) = user.all(DraftPane)
    assert "Run “Write File” on Shared drive (MCP)" in user.text(pane) and str(file) in user.text(pane)
    user.click("Edit", pane)
    user.fill("Content", "Boxes: 1,204", pane)
    user.click("Save edits")
    assert list(folder.iterdir()) == []

    user.click("Sign and apply", pane)
    assert file.read_text() == "Boxes: 1,204"
    assert "Accepted by Shared drive (MCP). It said: “Successfully wrote" in user.text(pane)

    user.answer(f'Read text file "{file}"')
    user.last.answer.marks.chosen.emit(0)
    user.settle()
    told = user.text(*user.all(SourcePanel))
    assert "Where 1,204 comes from" in told and "Shared drive (MCP)" in told and "Boxes: 1,204" in told


def test_a_server_is_imported_once_shown_and_its_tools_are_approved_and_used(start):
    user = start()
    with Desk().running() as desk:
        user.click("Connections")
        user.click("Import MCP servers…")
        (dialog,) = user.all(ImportDialog)
        hotel = {"url": desk.url, "headers": {"Authorization": f"Bearer {desk.token}"}}
        servers = {"hotel": hotel, "maps": {"command": "no-such-program", "args": ["--fast"]}, "odd": {}}
        user.named(QPlainTextEdit, "The list of servers", dialog).setPlainText(json.dumps({"mcpServers": servers}))
        user.click("Show what will run", dialog)
        assert "Runs: no-such-program --fast" in user.text(dialog) and desk.token not in user.text(dialog)
        assert (desk.requests, user.workspace.connections.all()) == (0, [])
        user.click("Add and start", dialog)
        assert "Tools found: 5" in user.text(dialog) and "“maps” could not be started" in user.text(dialog)
        user.click("Close", dialog)

        user.click(next(each for each in user.all(QPushButton) if each.accessibleName().startswith("hotel")))
        user.click("Tools")
        (panel,) = user.all(ToolsPanel)
        assert "Not tested" not in user.text()
        user.choose("What “Rooms free” may do", "Only reads", within=panel)
        assert listed(user.workspace, "hotel")["rooms.free"].state == "read"
        desk.tools["notify"] = tool("notify", "Tells <b>everyone</b>.")
        user.click("Look for changes", panel)
        assert "has changed since" in user.text(panel.rows["notify"]) and "not valid" in user.text(panel.rows["broken"])
        user.click("Details of “Notify”", panel)
        assert "Tells someone." in user.text(panel) and "Tells <b>everyone</b>." in user.text(panel)
        user.choose("What “Notify” may do", "Needs a signature", within=panel)
        assert listed(user.workspace, "hotel")["notify"].state == "write" and "has changed" not in user.text(panel)

        user.workspace.connections.save(user.workspace.connections.get("hotel").but(writing=True))
        user.click("Ask")
        user.page.begin({"hotel": ()})
        user.settle()
        user.click("Use Book room")
        user.choose("Room", "large")
        user.fill("Nights", "3")
        user.fill("Guests 1 · Name", "Ana")
        user.click("+ Add a condition or another field")
        user.choose_in_popup("Arrives")
        user.fill("Arrives", "2 Mar 2027")
        user.until(lambda: "cannot be empty" not in user.text(user.last))
        user.click("Run")
        user.click("Review")
        user.click("Sign and apply")
        stay = {"room": "large", "nights": 3, "guests": [{"name": "Ana"}], "arrives": "2027-03-02"}
        assert desk.calls == [("book_room", stay)]
