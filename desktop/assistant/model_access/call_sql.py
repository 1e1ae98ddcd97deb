"""An earlier call as a statement, which is how a model is reminded of it."""

from connectors import Dataset, Period
from desktop.assistant.arguments.calls import FindCall, QueryCall
from desktop.assistant.statements.schema import sql_name
from desktop.assistant.statements.table_lines import filter_sql, grain_sql, measure_sql, period_sql


def call_sql(call: QueryCall | FindCall, dataset: Dataset) -> str:
    """Near enough to show a model what was asked before."""
    tests = list(map(filter_sql, call.filters))
    if call.period and (dated := call.date_field or dataset.date_field):
        tests.append(f"{sql_name(dated)} {period_sql(Period.from_iso(call.period))}")
    rest = f" FROM {sql_name(call.dataset)}" + (f" WHERE {' AND '.join(tests)}" if tests else "")
    if isinstance(call, FindCall):
        outputs, first = list(map(sql_name, call.fields)) or ["*"], sql_name(call.order_field or dataset.key)
    else:
        groups = [grain_sql(sql_name(group.field), group.grain) for group in call.group_by]
        outputs, first = [*groups, *map(measure_sql, call.measures)], measure_sql(call.measures[0])
        rest += f" GROUP BY {', '.join(groups)}" if groups else ""
    rest += f" ORDER BY {first}{' DESC' if call.order == 'highest' else ''}" if call.order else ""
    return f"SELECT {', '.join(outputs)}{rest}" + (f" LIMIT {call.limit}" if call.limit else "")
