"""Uses a server's tool: a read is quoted with its server as the source, and anything else is drafted."""

import re
from typing import Any, TypeVar

from connectors import ChangeRequest, Filter, Query, tr
from connectors.documents import quantities
from connectors.systems.mcp.cells import cells_of
from connectors.systems.mcp.inputs import MISSING, as_text, in_words, inputs_of, one_line, value_at, with_value
from connectors.systems.mcp.tool import RESULT
from desktop.approvals.changes import part_of
from desktop.assistant.arguments.calls import McpCall, McpRead, McpWrite
from desktop.assistant.conversation.answer import Answer, Figure, Span
from desktop.assistant.conversation.turn import Passage, Turn
from desktop.assistant.dictionary.dictionary import Dictionary
from desktop.assistant.dictionary.mcp_tools import (
    McpTool,
    find_mcp_tool,
    usable,
)
from desktop.assistant.tools.base import Outcome, Tool, ToolContext
from desktop.assistant.tools.figure_references import REFERENCE, figure_at
from desktop.assistant.tools.search_documents import quoted_spans
from desktop.language.calendar import Calendar
from desktop.language.periods import resolve

C = TypeVar("C", bound=McpCall)
LONGEST_QUOTE = 4_000
MOST_FIGURES = 60
_NAME_BEFORE = re.compile(r"""([^\W\d][\w -]{0,40})["']?\s*[:=：]\s*["']?$""")
# In scientific notation, neither half is a figure.
_EXPONENT = re.compile(r"\d[\d.]*[eE][-+]?\d+")


class _ServedTool(Tool[C]):
    def offered(self, dictionary: Dictionary) -> bool:
        """A model is given each tool under a name of its own."""
        return False

    def names(self, call: C, dictionary: Dictionary) -> dict[str, str]:
        mcp_tool = find_mcp_tool(dictionary, call.connection, call.name)
        return {"tool": mcp_tool.dataset.shown if mcp_tool else in_words(call.name), "source": call.connection}


class ReadWithTool(_ServedTool[McpRead]):
    arguments = McpRead

    def heading(self, call: McpRead, dictionary: Dictionary) -> str:
        return tr("Read from {source}").format(source=call.connection)

    def doing(self, call: McpRead, dictionary: Dictionary) -> str:
        return tr("Reading from {source} with “{tool}”…").format(**self.names(call, dictionary))

    def run(self, call: McpRead, context: ToolContext) -> Outcome:
        mcp_tool = usable(context.dictionary, call.connection, call.name)
        cells = cells_of(call.name, mcp_tool.dataset.tool.inputs, call.values)
        filters = tuple(Filter(field=name, values=(cell,)) for name, cell in cells.items())
        evidence = mcp_tool.access.query(Query(dataset=call.name, filters=filters), context.stop)
        text = str(evidence.records[0][RESULT]).strip()
        passage = Passage(
            id=context.next_id(),
            document=evidence.source,
            heading=_in_short(mcp_tool, call.values),
            text=text,
            fetched_at=evidence.fetched_at,
            from_tool=True,
        )
        context.passages.append(passage)
        end = min(len(text), LONGEST_QUOTE)
        # Never through a word or a number.
        end = len(text[:end].rpartition(" ")[0].rstrip() or text[:end].rstrip("0123456789,.")) if text[end:] else end
        figures = _figures(passage, end, mcp_tool.dataset.shown)
        opening = tr("“{tool}” on {source} returned:") if text else tr("“{tool}” on {source} returned nothing.")
        spans = [Span(text=opening.format(**self.names(call, context.dictionary)) + "\n" * bool(text))]
        spans += [span for span in quoted_spans(text, 0, end, figures) if span.text]
        cut = tr("Only the first {count:,} of {all:,} characters are shown.").format(count=end, all=len(text))
        answer = Answer(spans=tuple(spans), figures=tuple(figures), notes=(*evidence.notes, *[cut] * (end < len(text))))
        told = "".join(
            span.text if span.figure is None else f"{span.text} {{r{context.number}.{span.figure + 1}}}"
            for span in spans[1:]
        )
        return Outcome(answer, tr("it answered"), data={"the_server_returned": told})


class DraftWithTool(_ServedTool[McpWrite]):
    arguments = McpWrite
    drafts = True

    def heading(self, call: McpWrite, dictionary: Dictionary) -> str:
        return tr("Draft a change to {data}").format(data=call.connection)

    def doing(self, call: McpWrite, dictionary: Dictionary) -> str:
        return tr("Drafting “{tool}” for {source}…").format(**self.names(call, dictionary))

    def run(self, call: McpWrite, context: ToolContext) -> Outcome:
        mcp_tool = usable(context.dictionary, call.connection, call.name)
        cells = cells_of(call.name, mcp_tool.dataset.tool.inputs, call.values)
        change = mcp_tool.access.preview(ChangeRequest(dataset=call.name, op="create", values=cells))
        return Outcome(Answer(), tr("Drafted; nothing has changed yet"), part=part_of(change, mcp_tool.access))


def call_of(mcp_tool: McpTool, values: dict[str, Any]) -> McpCall:
    kind = McpRead if mcp_tool.dataset.reads else McpWrite
    return kind(connection=mcp_tool.connection, name=mcp_tool.dataset.name, values=values)


def worked_out(mcp_tool: McpTool, values: dict[str, Any], turn: Turn, calendar: Calendar) -> dict[str, Any]:
    """A model's arguments, with the figures that it names by reference, and the days that it names in words."""

    def filled(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: filled(each) for key, each in value.items()}
        if isinstance(value, list):
            return [filled(each) for each in value]
        return REFERENCE.sub(shown, value) if isinstance(value, str) else value

    def shown(match: re.Match[str]) -> str:
        return figure.shown if (figure := figure_at(match[0], turn.results)) else match[0]

    for each in inputs_of(mcp_tool.dataset.tool.inputs, values, items=True):
        if isinstance(text := value_at(values, each.path), str):
            if each.shape == "number" and (figure := figure_at(text, turn.results)):
                values = with_value(values, each.path, figure.value)
            elif each.shape == "date" and (days := resolve(text, calendar)) and days.start and days.start == days.end:
                values = with_value(values, each.path, days.start.isoformat())
    return dict(filled(values))


def _in_short(mcp_tool: McpTool, values: dict[str, Any]) -> str:
    given = [
        tr("{field}: {values}").format(field=each.label, values=one_line(as_text(value), 200))
        for each in inputs_of(mcp_tool.dataset.tool.inputs, values, items=True)
        if (value := value_at(values, each.path)) is not MISSING
    ]
    return " · ".join([mcp_tool.dataset.shown, *given])


def _figures(passage: Passage, end: int, tool: str) -> list[Figure]:
    text = _EXPONENT.sub(lambda match: "_" * len(match[0]), passage.text[: end + 40])

    def label(start: int) -> str:
        named = _NAME_BEFORE.search(text[max(start - 50, 0) : start])
        return in_words(named[1]) if named else tool

    return [
        Figure(
            label=label(each.start),
            value=each.value,
            unit=each.unit,
            evidence=passage.id,
            shown=text[each.start : each.end],
            formula=tr("Quoted from {document}").format(document=passage.document),
            quote=(each.start, each.end),
        )
        for each in quantities(text)[:MOST_FIGURES]
        if each.end <= end
    ]
