"""The systems that the team's policy knows, and those that an admin may adopt."""

from functools import partial

from connectors import tr
from desktop.approvals.systems import named_in
from desktop.store.team.store import Sighting
from desktop.ui.kit.controls import Button
from desktop.ui.kit.layout import add, clear, column
from desktop.ui.kit.picker import Picker
from desktop.ui.kit.section import Section, entry
from desktop.ui.kit.tasks import Tasks
from desktop.ui.kit.tokens import GAP
from desktop.workspace import Workspace


class SystemsSection(Section):
    def __init__(self, workspace: Workspace, tasks: Tasks) -> None:
        purpose = tr("Rules follow a system's address, whatever people call it. A change to any other needs the boss.")
        super().__init__(tr("Systems"), purpose)
        self._workspace, self._tasks, self._lines = workspace, tasks, column(gap=GAP + 2)
        add(self.body, self.outcome, self._lines)

    def refresh(self) -> None:
        self._show([])
        if self._workspace.policy.is_admin(self._workspace.person.id):
            self._tasks.start(self, lambda _: self._workspace.roster.to_adopt(), self._show, self.show_failure)

    def _show(self, sightings: list[Sighting]) -> None:
        clear(self._lines)
        policy = self._workspace.policy
        names = named_in(policy.organisation)
        lacking = tr("No address yet, so its access lines hold only for a connection of this name.")
        add(self._lines, *(entry(n, ", ".join(policy.organisation.systems.get(n, ())) or lacking) for n in names))
        for address in dict.fromkeys(each.address for each in sightings):
            seen = [each for each in sightings if each.address == address]
            users = tr(", ").join(f"{policy.name_of(each.person)} (“{each.name}”)" for each in seen[:5])
            choices = {name: name for name in (*names, seen[0].name)}
            name = Picker(tr("Its name in the policy"), choices, [seen[0].name], open_ended=True)
            adopt = Button(tr("Adopt"), partial(self._adopt, address, name))
            adopt.setAccessibleDescription(address)
            add(self._lines, entry(address, tr("Not known yet. Used by {people}.").format(people=users), name, adopt))
        if not (names or sightings):
            add(self._lines, entry(tr("No system yet.")))

    def _adopt(self, address: str, picker: Picker) -> None:
        workspace, name, seen = self._workspace, "".join(picker.chosen), self._workspace.policy.version

        def saved(_: object) -> None:
            self.outcome.say(tr("Saved, and in force."), "good")
            self.refresh()

        self._tasks.start(
            self,
            lambda _: workspace.save_policy(workspace.roster.adopted(address, name), seen),
            saved,
            self.show_failure,
        )
