"""A conversation on a small firm's files, with a model that follows a script."""

from datetime import date

from connectors import Query
from tests.scripted_model import ScriptedModel
from tests.shop import Chat

TODAY = date(2026, 3, 10)


class Firm(Chat):
    def calling(self, request, *steps, accept=True):
        """A step is a list of calls: a statement, or the arguments of a message."""
        model = self.model = self.workspace._model = ScriptedModel()
        for step in steps:
            model.will_call_together(*(_call(each) for each in step))
        model.will_say("That is all.")
        return self.ask(request, accept)

    def drafted(self, request, *calls):
        turn = self.calling(request, calls)
        assert len(turn.drafts) == 1, (turn.answer.in_full, turn.last_refusal)
        return self.workspace.desk.get(turn.drafts[0])

    def planning(self, request, *replies):
        model = self.model = self.workspace._model = ScriptedModel(window=8192, guided=True)
        for reply in replies:
            model.will_write(reply)
        return self.ask(request)

    def records(self, dataset):
        return self.workspace.access["files"].query(Query(dataset=dataset)).records


def _call(given):
    if isinstance(given, dict):
        return "draft_message", given
    return "run_sql" if given.startswith("SELECT") else "draft_change", {"sql": given}


def new_values(draft):
    return {row.record: row.after for row in draft.rows if row.op == "update"}


def held_back(draft):
    return {each.label: each.reason for part in draft.parts for each in part.held_back}


def marks(turn):
    return [each.name for each in turn.form.fields if each.origin == "guessed"] + list(turn.form.unused)
