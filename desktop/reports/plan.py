"""Turns an answer's call into its report's."""

from connectors import Group, InvalidInput, tr
from desktop.assistant.arguments.calls import QueryCall, SqlCall
from desktop.assistant.arguments.conditions import RELATIVE_COMPARISONS
from desktop.assistant.arguments.report_call import MOST_BREAKDOWNS, ReportCall
from desktop.assistant.arguments.report_defaults import usual_context
from desktop.assistant.arguments.usual_conditions import lifted_by_groups
from desktop.assistant.conversation.turn import Call, Turn
from desktop.assistant.dictionary.dictionary import Dictionary


def basis_of(turn: Turn) -> Call | None:
    """The call that a report on this answer starts from."""
    tools = (ReportCall.tool, QueryCall.tool, SqlCall.tool)
    calls = [result.call for result in turn.results if result.call.tool in tools]
    ranked = sorted(calls, key=lambda call: (tools.index(call.tool), call.step is not None))
    return ranked[0] if ranked and turn.status == "answered" else None


def planned(turn: Turn, dictionary: Dictionary) -> tuple[Call, tuple[Group, ...]]:
    """The report's call, and the groups that the answer itself had."""
    basis = basis_of(turn)
    if basis is None:
        raise InvalidInput(
            tr("A report needs an answer with figures from a dataset."),
            tr("Ask for a total or a breakdown first, such as sales by region last year."),
        )
    if basis.tool == SqlCall.tool:
        return basis.but(proposal=None, other=None), ()
    kept = {"dataset", "measures", "filters", "period", "date_field", "group_by", "order", "compare_with"}
    asked = ReportCall.model_validate(
        {
            name: value
            for name, value in basis.arguments.items()
            if name in (*kept, "near_matches", "with_target", "with_context")
        }
    )
    if basis.tool == QueryCall.tool:  # A report adds its groups up.
        lifted = lifted_by_groups(QueryCall.model_validate(basis.arguments), dictionary.dataset(asked.dataset))
        asked = asked.but(filters=(*asked.filters, *lifted))
    more, against = usual_context(asked, dictionary) if asked.with_context else ([], asked.compare_with)
    call = asked.but(group_by=(*asked.group_by, *more)[:MOST_BREAKDOWNS], compare_with=against, with_context=None)
    added = {name for name in ("group_by", "compare_with") if getattr(call, name) != getattr(asked, name)}
    origins = {name: origin for name, origin in basis.origins.items() if name not in added}
    hints = {"group_by": tr("Each is a breakdown of its own, and the one over time is the trend.")}
    arguments = call.model_dump(mode="json")
    return Call(tool=call.tool, arguments=arguments, origins=origins, hints=basis.hints | hints), asked.group_by


def for_period(call: ReportCall, period: str | None) -> ReportCall:
    """A comparison with fixed dates belonged to the old period."""
    if period == call.period:
        return call
    fixed = call.compare_with is not None and call.compare_with not in RELATIVE_COMPARISONS
    return call.but(period=period, compare_with=period and ("year_before" if fixed else call.compare_with))
