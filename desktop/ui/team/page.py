"""The Team page: where this desk signs, and the policy. An admin edits it here; everyone can read it."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from pydantic_core import to_json
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QBoxLayout, QFileDialog

from connectors import CountersignError, Dataset, InvalidInput, Organisation, Person, SigningRule, Term, tr
from connectors.base.i18n import ntr, sentences
from connectors.contract.organisation import Permission
from desktop.approvals.people import with_people
from desktop.approvals.policy_check import parsed
from desktop.approvals.systems import named_in
from desktop.ui.kit.controls import Button, Confirmation, line_edit
from desktop.ui.kit.layout import Scroller, Surface, add, clear, column, discard, in_reading_order, reveal, row
from desktop.ui.kit.section import Section, entry
from desktop.ui.kit.tasks import Tasks, in_words
from desktop.ui.kit.text import Label, Notice
from desktop.ui.kit.tokens import GAP, WIDE
from desktop.ui.team import forms, wording
from desktop.ui.team.joining import Joining
from desktop.ui.team.names import Names, Systems
from desktop.ui.team.systems import SystemsSection
from desktop.ui.team.trying import Trying
from desktop.workspace import Workspace

MOST_PEOPLE = 25
LIMITS = "limits"


class TeamPage(Scroller):
    """Each edit is checked and put in force as it is saved, over the version that was on screen."""

    def __init__(self, workspace: Workspace, tasks: Tasks) -> None:
        super().__init__()
        self._workspace, self._policy, self._tasks = workspace, workspace.policy, tasks
        self._names = Names({})
        self._shown: tuple[Organisation, int] | None = None
        self._editor: Surface | None = None
        self.joining = Joining(workspace, tasks)
        self._intro = Label("", "muted")
        self._search = line_edit(tr("Find a person"), tr("Find a person"))
        self._search.textEdited.connect(lambda: self._lay_out("people"))
        self._sections = {
            "rules": Section(
                tr("Signatures"), tr("The requester always signs. Each rule that a change meets adds its signers.")
            ),
            "permissions": Section(
                tr("Access"),
                tr(
                    "Who may read or draft what. The first line that fits a person decides. "
                    "Once a system has a line, anything that no line allows is closed."
                ),
            ),
            "people": Section(
                tr("People"), tr("When someone leaves, the drafts that wait for them pass to their successor or boss.")
            ),
            LIMITS: Section(
                tr("Time limits"), tr("When old content is erased, Activity still shows who acted and when.")
            ),
        }
        self._lists = {part: column(gap=GAP + 2) for part in self._sections}
        self._for_admins = [Button(tr("Import a list…"), self._import)]
        add(self._sections["people"].head, *self._for_admins)
        add(self._sections["people"].body, self._search)
        for part, name in (
            ("rules", tr("Add a rule")),
            ("permissions", tr("Add a line")),
            ("people", tr("Add a person")),
        ):
            self._for_admins.append(Button(name, partial(self._edit, part, None, None)))
            add(self._sections[part].head, self._for_admins[-1])
        for part, section in self._sections.items():
            add(section.body, section.outcome, self._lists[part])
        add(self.body, Label(tr("Team"), "title"), self.joining)
        self.body.addSpacing(GAP)
        self.systems, self.trying = SystemsSection(workspace, tasks), Trying(workspace)
        rules, *others = self._sections.values()
        add(self.body, Label(tr("Policy"), "title"), self._intro, rules, self.trying, self.systems, *others)
        tasks.start(self, lambda _: _systems_of(workspace), self._described)

    def _described(self, systems: Systems) -> None:
        self._names = self.trying.names = Names(systems)
        if self._shown and self._editor is None:
            for part in self._sections:
                self._lay_out(part)

    def refresh(self) -> None:
        if self._editor is None and self._shown != (current := (self._policy.organisation, self._policy.version)):
            self._shown = current
            whose = tr("Who may see, draft and sign what at {name}.").format(name=self._policy.organisation.name.shown)
            self._intro.setText(whose if self._is_admin else sentences(whose, tr("Only an admin can change it.")))
            if waiting := self._workspace.awaits_team:
                self._intro.setText(tr("Once you have joined, you can use connected systems and sign drafts."))
            for section in (*self._sections.values(), self.trying):
                section.setHidden(waiting)
            self.systems.setHidden(waiting or not self._workspace.team)
            if self._workspace.team and not waiting:
                self.systems.refresh()
            for button in self._for_admins:
                button.setVisible(self._is_admin)
            for part in self._sections:
                self._lay_out(part)

    @property
    def _is_admin(self) -> bool:
        return self._policy.is_admin(self._workspace.person.id)

    @property
    def _organisation(self) -> Organisation:
        return self._shown[0] if self._shown else self._policy.organisation

    def _lay_out(self, part: str) -> None:
        if self._editor and self._sections[part].isAncestorOf(self._editor):
            self._editor = None
        clear(lines := self._lists[part])
        organisation = self._organisation
        if part == LIMITS:
            days = self._policy.keep_days
            kept = (
                ntr("Content is kept for {count:,} day.", "Content is kept for {count:,} days.", days)
                if days
                else tr("Content is kept for ever.")
            )
            valid = organisation.expiry_days
            expiry = ntr(
                "A signed draft expires after {days:g} day.",
                "A signed draft expires after {days:g} days.",
                1 if valid == 1 else 2,
                days=valid,
            )
            add(lines, self._entry(part, 0, expiry, kept))
            return
        told: dict[str, Callable[..., tuple[str, str]]] = {
            "people": wording.of_person,
            "permissions": wording.of_permission,
            "rules": wording.of_rule,
        }
        items = list(enumerate(getattr(organisation, part)))
        if part == "people":
            self._search.setVisible(len(items) > MOST_PEOPLE)
            items = [
                each
                for each in items
                if self._search.text().casefold() in f"{each[1].id} {each[1].name} {each[1].shown}".casefold()
            ]
            items = items[:MOST_PEOPLE]
        add(lines, *(self._entry(part, place, *told[part](item, self._policy, self._names)) for place, item in items))
        if not items:
            none = {
                "rules": tr("No rule yet: one signature is enough."),
                "permissions": tr("No line yet: every system is open."),
            }
            add(lines, entry(none.get(part, tr("Nothing matches."))))

    def _entry(self, part: str, place: int, name: str, detail: str) -> QBoxLayout:
        box = column(gap=GAP)
        buttons = [Button(tr("Edit"), partial(self._edit, part, place, box))] if self._is_admin else []
        if self._is_admin and part == "permissions" and place:
            buttons.insert(0, Button(tr("Move up"), partial(self._move_up, place)))
        for button in buttons:
            button.setAccessibleDescription(name)
        add(box, entry(name, detail, *buttons))
        return box

    def _edit(self, part: str, place: int | None, under: QBoxLayout | None) -> None:
        self._close_editor()
        organisation, blank = self._organisation, Term(label="")
        form, problem = forms.PolicyForm(organisation, self._names), Notice()
        if part == LIMITS:
            forms.limits_form(form, organisation)
        else:
            makers: dict[str, tuple[Callable[[forms.PolicyForm, Any], None], object]] = {
                "people": (forms.person_form, Person(id="", name="", title=blank)),
                "permissions": (forms.permission_form, Permission(connection=organisation.connection)),
                "rules": (forms.rule_form, SigningRule(reason=blank)),
            }
            fill, new = makers[part]
            fill(form, new if place is None else getattr(organisation, part)[place])

        def save() -> None:
            try:
                values = form.value()
            except InvalidInput as error:
                problem.say(str(error))
            else:
                self._change(part, values if part == LIMITS else self._spliced(part, place, values), problem)

        buttons = row(None, Button(tr("Cancel"), self._cancel), Button(tr("Save"), save, "primary"))
        self._editor = Surface(form, problem, buttons, look="well", pad=(14, WIDE))
        if place is not None and part in ("rules", "permissions"):
            remove = partial(self._change, part, self._spliced(part, place), problem)
            asking = Confirmation(tr("This takes effect for everyone at once."), tr("Remove it"), remove)
            buttons.insertWidget(0, Button(tr("Remove…"), asking.show))
            add(self._editor.body, asking)
        if under is None:
            self._lists[part].insertWidget(0, self._editor)
        else:
            add(under, self._editor)
        self._editor.show()
        next(in_reading_order(form), form).setFocus()
        QTimer.singleShot(50, self._editor, partial(reveal, self._editor))  # Once it has been given its place.

    def _spliced(self, part: str, place: int | None, *new: object) -> dict[str, object]:
        items = getattr(self._organisation, part)
        place = len(items) if place is None else place
        return {part: [*items[:place], *new, *items[place + 1 :]]}

    def _move_up(self, place: int) -> None:
        lines = list(self._organisation.permissions)
        lines.insert(place - 1, lines.pop(place))
        self._change("permissions", {"permissions": lines})

    def _import(self) -> None:
        chosen, _ = QFileDialog.getOpenFileName(self, tr("Import people"), "", tr("CSV file (*.csv)"))
        if chosen:
            self._save("people", partial(with_people, self._organisation, Path(chosen)))

    def _change(self, part: str, changes: dict[str, object], problem: Notice | None = None) -> None:
        whole = dict(self._organisation) | changes
        self._save(part, lambda: parsed(to_json(whole)), problem)

    def _save(self, part: str, made: Callable[[], Organisation], problem: Notice | None = None) -> None:
        seen, outcome = self._shown[1] if self._shown else 0, self._sections[part].outcome
        for section in self._sections.values():
            section.outcome.say("")
        self.setFocus()
        self.viewport().setEnabled(False)

        def ended(error: Exception | None) -> None:
            self.viewport().setEnabled(True)
            if error and problem:
                problem.say(in_words(error))
                return
            self._cancel()
            outcome.say(in_words(error)) if error else outcome.say(tr("Saved, and in force."), "good")

        self._tasks.start(self, lambda _: self._workspace.save_policy(made(), seen), ended, ended)

    def _close_editor(self) -> None:
        if self._editor:
            discard(self._editor)
        self._editor = None

    def _cancel(self) -> None:
        self._close_editor()
        self.refresh()


def _systems_of(workspace: Workspace) -> Systems:
    """By the policy's names. One that is down does not hide the others."""
    systems: dict[str, tuple[Dataset, ...]] = {}
    for name, access in list(workspace.access.items()):
        system = workspace.roster.name_in_policy(name)
        systems.setdefault(system, ())
        with suppress(CountersignError):
            systems[system] = access.describe()
    return systems | {name: () for name in named_in(workspace.policy.organisation) if name not in systems}
