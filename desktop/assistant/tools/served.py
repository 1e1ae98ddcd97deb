"""Uses a server's tool: a read is quoted with its server as the source, and anything else is drafted."""

import re
from typing import Any, TypeVar

from connectors import ChangeRequest, Filter, Query, tr
from connectors.documents import quantities
from connectors.mcp.cells import cells_of
from connectors.mcp.inputs import MISSING, as_text, in_words, inputs_of, one_line, value_at, with_value
from connectors.mcp.tool import RESULT
from desktop.assistant.answer import Answer, Figure, Span
from desktop.assistant.calls import ServedCall, ServedRead, ServedWrite
from desktop.assistant.dictionary.dictionary import Dictionary
from desktop.assistant.dictionary.served import Served, by_relevance, find_served, served_tools, usable
from desktop.assistant.language.calendar import Calendar
from desktop.assistant.language.periods import resolve
from desktop.assistant.references import REFERENCE, figure_at
from desktop.assistant.tools.base import Context, Outcome, Tool
from desktop.assistant.tools.reference import quoted_spans
from desktop.assistant.turn import Passage, Turn

C = TypeVar("C", bound=ServedCall)
LONGEST_QUOTE = 4_000
MOST_FIGURES = 60
MOST_SUGGESTED = 6
_NAME_BEFORE = re.compile(r"""([^\W\d][\w -]{0,40})["']?\s*[:=：]\s*["']?$""")
# In scientific notation, neither half is a figure.
_EXPONENT = re.compile(r"\d[\d.]*[eE][-+]?\d+")


class _ServedTool(Tool[C]):
    def offered(self, dictionary: Dictionary) -> bool:
        """A model is given each tool under a name of its own."""
        return False

    def names(self, call: C, dictionary: Dictionary) -> dict[str, str]:
        served = find_served(dictionary, call.connection, call.name)
        return {"tool": served.dataset.shown if served else in_words(call.name), "source": call.connection}


class ReadWithTool(_ServedTool[ServedRead]):
    arguments = ServedRead

    def heading(self, call: ServedRead, dictionary: Dictionary) -> str:
        return tr("Read from {source}").format(source=call.connection)

    def doing(self, call: ServedRead, dictionary: Dictionary) -> str:
        return tr("Reading from {source} with “{tool}”…").format(**self.names(call, dictionary))

    def run(self, call: ServedRead, context: Context) -> Outcome:
        served = usable(context.dictionary, call.connection, call.name)
        cells = cells_of(call.name, served.dataset.tool.inputs, call.values)
        filters = tuple(Filter(field=name, values=(cell,)) for name, cell in cells.items())
        evidence = served.access.query(Query(dataset=call.name, filters=filters), context.stop)
        text = str(evidence.records[0][RESULT]).strip()
        passage = Passage(
            id=context.next_id(),
            document=evidence.source,
            heading=_in_short(served, call.values),
            text=text,
            fetched_at=evidence.fetched_at,
            from_tool=True,
        )
        context.passages.append(passage)
        end = min(len(text), LONGEST_QUOTE)
        # Never through a word or a number.
        end = len(text[:end].rpartition(" ")[0].rstrip() or text[:end].rstrip("0123456789,.")) if text[end:] else end
        figures = _figures(passage, end, served.dataset.shown)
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


class DraftWithTool(_ServedTool[ServedWrite]):
    arguments = ServedWrite
    drafts = True

    def heading(self, call: ServedWrite, dictionary: Dictionary) -> str:
        return tr("Draft a change to {data}").format(data=call.connection)

    def doing(self, call: ServedWrite, dictionary: Dictionary) -> str:
        return tr("Drafting “{tool}” for {source}…").format(**self.names(call, dictionary))

    def run(self, call: ServedWrite, context: Context) -> Outcome:
        served = usable(context.dictionary, call.connection, call.name)
        cells = cells_of(call.name, served.dataset.tool.inputs, call.values)
        change = served.access.preview(ChangeRequest(dataset=call.name, op="create", values=cells))
        return Outcome(Answer(), tr("Drafted; nothing has changed yet"), change=change)


def call_of(served: Served, values: dict[str, Any]) -> ServedCall:
    kind = ServedRead if served.dataset.reads else ServedWrite
    return kind(connection=served.connection, name=served.dataset.name, values=values)


def worked_out(served: Served, values: dict[str, Any], turn: Turn, calendar: Calendar) -> dict[str, Any]:
    """A model's arguments, with the figures that it names by reference, and the days that it names in words."""

    def filled(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: filled(each) for key, each in value.items()}
        if isinstance(value, list):
            return [filled(each) for each in value]
        return REFERENCE.sub(shown, value) if isinstance(value, str) else value

    def shown(match: re.Match[str]) -> str:
        return figure.shown if (figure := figure_at(match[0], turn.results)) else match[0]

    for each in inputs_of(served.dataset.tool.inputs, values, items=True):
        if isinstance(text := value_at(values, each.path), str):
            if each.shape == "number" and (figure := figure_at(text, turn.results)):
                values = with_value(values, each.path, figure.value)
            elif each.shape == "date" and (days := resolve(text, calendar)) and days.start and days.start == days.end:
                values = with_value(values, each.path, days.start.isoformat())
    return dict(filled(values))


def tool_suggestions(dictionary: Dictionary, request: str = "") -> list[str]:
    """Requests that open a tool's form. Those nearest to `request` come first, and then reads."""
    tools = sorted(
        (each for each in served_tools(dictionary) if each.is_usable), key=lambda each: not each.dataset.reads
    )
    return list(
        dict.fromkeys(tr("Use {tool}").format(tool=each.dataset.shown) for each in by_relevance(tools, request))
    )[:MOST_SUGGESTED]


def _in_short(served: Served, values: dict[str, Any]) -> str:
    given = [
        tr("{field}: {values}").format(field=each.label, values=one_line(as_text(value), 200))
        for each in inputs_of(served.dataset.tool.inputs, values, items=True)
        if (value := value_at(values, each.path)) is not MISSING
    ]
    return " · ".join([served.dataset.shown, *given])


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
