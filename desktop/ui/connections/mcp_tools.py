"""A connection's tools, and what each may do."""

import json
from collections.abc import Callable
from functools import partial
from typing import cast, get_args

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from connectors import tr
from connectors.systems.mcp.inputs import one_line
from connectors.systems.mcp.tool import ListedTool, ServerTool, Use, state_label
from desktop.ui.kit.controls import Button, Disclosure, line_edit
from desktop.ui.kit.layout import Scroller, Surface, add, clear, column, row, rule
from desktop.ui.kit.picker import Picker
from desktop.ui.kit.states import Placeholder
from desktop.ui.kit.tasks import Task, Tasks, in_words
from desktop.ui.kit.text import Chip, Elided, Label, Notice, Prose
from desktop.ui.kit.tokens import GAP, TIGHT, WIDE
from desktop.workspace import Workspace

MOST_SHOWN = 40
_FEW, _PICKER_WIDTH = 8, 180


class ToolsPanel(QWidget):
    """Showing it starts no server."""

    def __init__(self, workspace: Workspace, connection: str, tasks: Tasks) -> None:
        super().__init__()
        self._workspace, self._connection, self._tasks = workspace, connection, tasks
        self._listed: tuple[ListedTool, ...] = ()
        self.rows: dict[str, ToolRow] = {}
        self._last: Task | None = None
        self._search = line_edit(tr("Find a tool"), tr("Find a tool"))
        self._search.textChanged.connect(self._lay_out)
        self._again = Button(tr("Look for changes"), self._ask_server)
        self._advice, self._problem, self._placeholder = Label("", "small"), Notice(), Placeholder()
        self._scroller = Scroller(gap=GAP, pad=(0, 0))
        head = row(self._advice, self._again, gap=WIDE)
        head.setStretch(0, 1)
        column(head, self._search, self._problem, self._placeholder, self._scroller, on=self)
        self._search.hide()
        self.refresh()

    def refresh(self) -> None:
        self._after(lambda _: None)

    def _ask_server(self) -> None:
        tools, connection = self._workspace.tools, self._connection
        self._again.setEnabled(False)
        self._problem.say(tr("Asking “{name}” for its tools…").format(name=connection), "plain")
        self._after(lambda task: tools.refresh(connection, task.stop))

    def _decide(self, tool: ServerTool, use: Use) -> None:
        tools, connection = self._workspace.tools, self._connection
        self._after(lambda _: tools.decide(connection, tool, use))

    def _after(self, work: Callable[[Task], object]) -> None:
        tools, connection = self._workspace.tools, self._connection

        def then_list(task: Task) -> tuple[ListedTool, ...]:
            work(task)
            return tools.listed(connection)

        self._last = self._tasks.start(self, then_list, self._show, self._failed, after=self._last)

    def _failed(self, error: Exception) -> None:
        self._again.setEnabled(True)
        self._lay_out()
        self._problem.say(in_words(error))

    def _show(self, listed: tuple[ListedTool, ...]) -> None:
        same_tools = [each.tool for each in listed] == [each.tool for each in self._listed]
        self._listed = listed
        self._again.setEnabled(True)
        self._problem.say("")
        self._search.setVisible(len(listed) > _FEW)
        self._scroller.setVisible(bool(listed))
        self._placeholder.hide()
        if not listed:
            self._placeholder.empty(tr("No tools yet"), tr("Test the connection, and its tools are listed here."))
        advice = tr("Mark a tool as one that only reads if you are sure that it changes and sends nothing.")
        if not self._workspace.tools.may_decide:
            advice = tr("An admin decides which tools are on, and which only read.")
        self._advice.setText(advice)
        if not same_tools:
            self._lay_out()
        for each in listed if same_tools else ():  # In place, so that the focus and the scrolling stay.
            if shown := self.rows.get(each.tool.name):
                shown.show_state(each)

    def _lay_out(self) -> None:
        body, wanted = self._scroller.body, self._search.text().strip().casefold()
        found = [
            each
            for each in sorted(self._listed, key=lambda each: each.state not in ("changed", "new"))
            if wanted in f"{each.tool.label} {each.tool.name} {each.tool.description}".casefold()
        ]
        clear(body)
        self.rows = {each.tool.name: ToolRow(each, self._workspace.tools.may_decide) for each in found[:MOST_SHOWN]}
        for shown in self.rows.values():
            shown.decided.connect(partial(self._decide, shown.tool))
            add(body, shown)
        if len(found) > MOST_SHOWN:
            more = tr("{count:,} more. Search to find them.").format(count=len(found) - MOST_SHOWN)
            add(body, Label(more, "small"))
        if wanted and not found:
            add(body, Label(tr("No tool has those words."), "muted"))
        add(body, None)


class ToolRow(QWidget):
    decided = Signal(str)

    def __init__(self, listed: ListedTool, may_decide: bool) -> None:
        super().__init__()
        tool = self.tool = listed.tool
        self._approved, self._reason, self._chip = listed.approved, Notice(), Chip()
        uses = {use: state_label(cast(Use, use)) for use in get_args(Use)}
        self._use = Picker(tr("What “{tool}” may do").format(tool=tool.label), uses, empty=tr("Approve as…"))
        self._use.setFixedWidth(_PICKER_WIDTH)
        self._use.setEnabled(may_decide)
        self._use.edited.connect(lambda: self.decided.emit(self._use.chosen[0]))
        self._details = Surface(look="well", gap=GAP, pad=(WIDE, WIDE))
        opener = Disclosure(tr("Details"), self._details)
        opener.setAccessibleName(tr("Details of “{tool}”").format(tool=tool.label))
        opener.clicked.connect(self._fill_details)
        head = row(Elided(tool.label, "strong"), self._chip, None, opener, self._use)
        about = Label(one_line(tool.description, 160), "small")
        column(rule(), head, about, self._reason, self._details, gap=TIGHT, on=self).setContentsMargins(0, 0, GAP, 0)
        about.setVisible(bool(tool.description))
        self._use.setVisible(not tool.flaw)
        self.show_state(listed)

    def show_state(self, listed: ListedTool) -> None:
        self._use.set_chosen([] if listed.reason else [listed.state])
        self._chip.say(state_label(listed.state), "plain" if listed.tool.flaw else "warn")
        self._chip.setVisible(bool(listed.reason))
        self._reason.say(listed.reason, "plain" if listed.tool.flaw else "warn")

    def _fill_details(self) -> None:
        """All that an approval covers. Made on demand, as a schema can be long."""
        clear(self._details.body)
        for heading, tool in (
            (tr("As the server describes it"), self.tool),
            (tr("As it was approved"), self._approved),
        ):
            if tool:
                schemas = (json.dumps(each, ensure_ascii=False) for each in (tool.inputs, tool.outputs) if each)
                text = "\n".join(filter(None, (tool.name, tool.description, *schemas)))
                add(self._details.body, Label(heading, "field"), Prose(text, "small"))
