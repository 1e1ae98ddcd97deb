"""The tool that combines figures, so that no model does arithmetic."""

import math

from connectors import InvalidInput, tr
from desktop.assistant.arguments.calls import CalculateCall
from desktop.assistant.conversation.answer import Answer, Figure, Span
from desktop.assistant.dictionary.dictionary import Dictionary
from desktop.assistant.tools.base import Outcome, Tool, ToolContext
from desktop.assistant.tools.figure_references import figure_at
from desktop.assistant.tools.query_columns import growth_of, ratio
from desktop.assistant.tools.result_layout import sentence
from desktop.language import formatting
from desktop.language.numerals import numerals_in
from desktop.language.tokens import fold

SIGNS = {"sum": " + ", "difference": " − ", "product": " × ", "ratio": " ÷ ", "percentage": " ÷ "}


class Calculate(Tool[CalculateCall]):
    arguments = CalculateCall

    def doing(self, call: CalculateCall, dictionary: Dictionary) -> str:
        return tr("Combining the figures…")

    def run(self, call: CalculateCall, context: ToolContext) -> Outcome:
        inputs = [_input(text, context) for text in call.inputs]
        figures = [figure for figure in inputs if figure.evidence]
        if not figures:
            raise InvalidInput(tr("A calculation needs at least one figure from a result."))
        if call.operation not in ("sum", "product") and len(inputs) != 2:
            raise InvalidInput(tr("That calculation takes exactly two figures."))
        if call.operation in ("sum", "difference", "growth") and len({figure.unit for figure in figures}) > 1:
            raise InvalidInput(tr("These figures are in different units."))
        value = _worked_out(call.operation, [figure.value for figure in inputs])
        if value is None:
            raise InvalidInput(tr("That would divide by zero."))
        shown = [figure.shown for figure in inputs]
        formula = (
            "({0} − {1}) ÷ {1}".format(*shown) if call.operation == "growth" else SIGNS[call.operation].join(shown)
        )
        units = [figure.unit for figure in inputs if figure.unit != "%" or call.operation != "product"]
        cancels = call.operation == "ratio" and inputs[0].unit == inputs[1].unit
        unit = (
            "%" if call.operation in ("percentage", "growth") else None if cancels else next(filter(None, units), None)
        )
        labels = {
            "sum": tr("Total"),
            "difference": tr("Difference"),
            "product": tr("Multiplied"),
            "ratio": tr("Ratio"),
            "percentage": tr("Percentage"),
            "growth": tr("Growth"),
        }
        evidence = list(dict.fromkeys(each for figure in figures for each in (figure.evidence, *figure.other_evidence)))
        figure = Figure(
            label=labels[call.operation],
            value=value,
            unit=unit,
            evidence=evidence[0],
            other_evidence=tuple(evidence[1:]),
            shown=formatting.number(value, unit),
            formula=formula,
        )
        spans = sentence(tr("{figure}: {value}."), figure=figure.label, value=Span(text=figure.shown, figure=0))
        return Outcome(Answer(spans=tuple(spans), figures=(figure,), headline=(0,)), tr("Figures combined"))


def _input(text: str, context: ToolContext) -> Figure:
    if figure := figure_at(text, context.turn.results):
        return figure
    typed = next(numerals_in(fold(text)), None)
    if (
        typed
        and text.strip()[:1] != "r"
        and any(said.value == typed.value for said in numerals_in(fold(context.turn.request)))
    ):
        return Figure(label="", value=typed.value, evidence="", shown=text, formula="")
    raise InvalidInput(
        tr("“{value}” is neither a figure from a result nor a number in the request.").format(value=text)
    )


def _worked_out(operation: str, values: list[float]) -> float | None:
    if operation in ("sum", "product"):
        return math.fsum(values) if operation == "sum" else math.prod(values)
    return (
        values[0] - values[1]
        if operation == "difference"
        else growth_of(*values)
        if operation == "growth"
        else ratio(*values)
    )
