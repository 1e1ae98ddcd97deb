"""The tool that runs a statement, for what a query cannot say."""

from desktop.assistant.arguments.calls import SqlCall
from desktop.assistant.dictionary.dictionary import Dictionary
from desktop.assistant.statements.schema import Schema
from desktop.assistant.tools.base import Outcome, Tool, ToolContext


class RunSql(Tool[SqlCall]):
    """sqlglot is slow to import, and most requests need none."""

    arguments = SqlCall

    def offered(self, dictionary: Dictionary) -> bool:
        return bool(Schema(dictionary).tables)

    def heading(self, call: SqlCall, dictionary: Dictionary) -> str:
        from desktop.assistant.tools.statement_results import title_of

        return title_of(call.sql, Schema(dictionary))

    def doing(self, call: SqlCall, dictionary: Dictionary) -> str:
        from desktop.assistant.tools.statement_results import reading

        return reading(call.sql, Schema(dictionary))

    def run(self, call: SqlCall, context: ToolContext) -> Outcome:
        from desktop.assistant.tools.statement_results import outcome_of

        return outcome_of(call, context)
