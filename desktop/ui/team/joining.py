"""Signing this desk in to a team store, and out."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from connectors import tr
from connectors.central_policy import managed
from desktop.approvals.team import Membership
from desktop.secrets import memory_only_notice
from desktop.ui.kit.controls import Button, Confirmation, line_edit
from desktop.ui.kit.layout import Surface, add, row
from desktop.ui.kit.locked import locked
from desktop.ui.kit.section import Section, labelled
from desktop.ui.kit.tasks import Tasks
from desktop.workspace import Workspace


class Joining(Section):
    # The desk now belongs elsewhere. It carries anything that the person should be told.
    moved = Signal(str)

    def __init__(self, workspace: Workspace, tasks: Tasks) -> None:
        team, person, policy = workspace.team_choice.joined, workspace.person, managed()
        purpose = tr(
            "To send drafts to colleagues for signing, join your team. IT gives you the address and a user name."
        )
        if policy.team_store:
            purpose = tr("Your organisation keeps every signature here. Sign in with the user name that IT gave you.")
        if team:
            signed_in = tr("Signed in to {address} as {name} ({login}).")
            purpose = signed_in.format(address=team.address, name=person.name, login=person.id)
        super().__init__(tr("Your team") if team else tr("Join your team"), purpose)
        self._workspace, self._tasks = workspace, tasks
        self._address = line_edit(tr("Address"), "db.example.com/countersign")
        self._login, self._password = line_edit(tr("User name")), line_edit(tr("Password"))
        self._password.setEchoMode(QLineEdit.EchoMode.Password)
        self._password.returnPressed.connect(self._join)
        inputs = row(*(labelled(each.accessibleName(), each) for each in (self._address, self._login, self._password)))
        for place, share in enumerate((2, 1, 1)):
            inputs.setStretch(place, share)
        self._form = Surface(inputs, row(None, Button(tr("Join"), self._join, "primary")), look="", pad=(0, 0))
        add(self.body, self._form, self.outcome)
        fixed: list[QWidget] = [self._address]
        self._address.setText(policy.team_store or "")
        if team:
            self._address.setText(team.address)
            self._login.setText(team.login)
            self._form.hide()
            question = tr(
                "The team's log will show that you left, and writing is switched off for your connections. "
                "Drafts that you have sent stay with the team, and run only once you have joined again."
            )
            leaving = Confirmation(question, tr("Leave the team"), self._leave)
            fixed.append(Button(tr("Leave…"), leaving.show))
            add(self.head, Button(tr("Sign in again"), self._form.show), fixed[-1])
            add(self.body, leaving)
        if policy.locks("team_store"):
            self.head.insertWidget(1, locked(*fixed))

    def _join(self) -> None:
        poll_seconds = self._workspace.team.poll_seconds if self._workspace.team else None
        team = Membership(
            address=self._address.text().strip(), login=self._login.text().strip(), poll_seconds=poll_seconds
        )
        password = self._password.text() or None
        if not team.login:
            self.outcome.say(tr("Type your user name."))
            return
        self.setFocus()
        self._form.setEnabled(False)
        self.outcome.say(tr("Signing in…"), "plain")
        self._tasks.start(self, lambda _: self._workspace.join(team, password), self._joined, self._refused)

    def _joined(self, kept: bool) -> None:
        self.moved.emit("" if kept else memory_only_notice())

    def _refused(self, error: Exception) -> None:
        self._form.setEnabled(True)
        self.show_failure(error)

    def _leave(self) -> None:
        self._tasks.start(self, lambda _: self._workspace.leave(), lambda _: self.moved.emit(""), self.show_failure)
