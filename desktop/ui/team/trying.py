"""Lets anyone try who would sign a change, before there is one."""

from connectors import InvalidInput, tr
from desktop.approvals import wording
from desktop.approvals.systems import SAMPLE
from desktop.approvals.trial import Trial, signers_of
from desktop.ui.kit.controls import Button
from desktop.ui.kit.layout import add, clear, column, row
from desktop.ui.kit.section import Section
from desktop.ui.team.forms import PolicyForm
from desktop.ui.team.names import Names
from desktop.ui.team.wording import kinds
from desktop.workspace import Workspace


class Trying(Section):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(tr("Who would sign this?"), tr("Try the rules on a change. Nothing is drafted."))
        self._workspace, self.names, self._place = workspace, Names({}), column()
        add(self.head, Button(tr("Try a change"), self._open))
        add(self.body, self._place, self.outcome)

    def _open(self) -> None:
        clear(self._place)
        form = PolicyForm(self._workspace.policy.organisation, self.names)
        form.one("requester", tr("Who asks"), form.people, self._workspace.person.id)
        form.one("system", tr("In the system"), form.systems, next(iter(form.systems), None), free=True)
        form.one("dataset", tr("To the data"), form.datasets, None, tr("Choose…"), free=True)
        form.one("op", tr("Kind of change"), kinds(), "update")
        form.one("field", tr("Field"), form.fields, None, tr("Any"), free=True)
        form.typed("amount", tr("Its amount, in all"), None, "number", tr("None"))
        form.typed("records", tr("Number of records"), 1, "number")
        form.text("recipients", tr("Mail to"), "")
        add(self._place, form, row(None, Button(tr("Show who signs"), lambda: self._try(form), "primary")))

    def _try(self, form: PolicyForm) -> None:
        try:
            values = form.value()
            trial = Trial(**values | {"dataset": values["dataset"] or "", "records": int(values["records"] or 1)})
            alone = not self._workspace.team and trial.system != SAMPLE
            signers = () if alone else signers_of(trial, self._workspace.policy, self.names.described(trial.system))
        except InvalidInput as error:
            self.outcome.say(str(error))
        else:
            self.outcome.say(wording.who_signs(signers), "plain")
