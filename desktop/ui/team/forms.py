"""A form for each part of the policy. Each gives back the keys of its part, for the policy's own check to judge."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from connectors import Cell, Filter, Organisation, Person, SigningRule, Term, tr
from connectors.central_policy import managed
from connectors.contract.description import Kind
from connectors.contract.organisation import ROLE, Permission
from desktop.approvals.policy import anyone_in
from desktop.approvals.rights import DOCUMENTS
from desktop.ui.kit.inputs import ValueInput
from desktop.ui.kit.layout import Surface, row
from desktop.ui.kit.locked import locked
from desktop.ui.kit.picker import Picker
from desktop.ui.kit.section import labelled
from desktop.ui.kit.tokens import WIDE
from desktop.ui.team import wording
from desktop.ui.team.conditions import RowConditions
from desktop.ui.team.names import Names

_COLUMNS = 3


class PolicyForm(QWidget):
    def __init__(self, organisation: Organisation, names: Names) -> None:
        super().__init__()
        self._readers: dict[str, Callable[[], object]] = {}
        self._grid, self._placed = QGridLayout(self), 0
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(WIDE)
        for place in range(_COLUMNS):
            self._grid.setColumnStretch(place, 1)
        self.systems, self.datasets, self.fields = names.systems, names.datasets, names.fields
        self.people = {person.id: person.shown for person in organisation.people if person.active}
        self.roles = {role: role for person in organisation.people for role in person.roles}

    def value(self) -> dict[str, Any]:
        """Raises `InvalidInput`."""
        return {key: read() for key, read in self._readers.items()}

    def place(self, key: str, label: str, control: QWidget, read: Callable[[], object], width: int = 1) -> None:
        if self._placed % _COLUMNS + width > _COLUMNS:
            self._placed += -self._placed % _COLUMNS
        self._readers[key] = read
        cell = divmod(self._placed, _COLUMNS)
        if label:
            self._grid.addLayout(labelled(label, control), *cell, 1, width)
        else:
            self._grid.addWidget(control, *cell, 1, width)
        self._placed += width

    def unseen(self, key: str, read: Callable[[], object]) -> None:
        self._readers[key] = read

    def text(self, key: str, label: str, value: str) -> ValueInput:
        control = ValueInput(label, value)
        self.place(key, label, control, lambda: str(control.value() or "").strip())
        return control

    def term(self, key: str, label: str, term: Term, width: int = 1, hint: str = "") -> None:
        """Its translations are kept for as long as it is not reworded."""
        control = ValueInput(label, term.shown, placeholder=hint)
        self.place(
            key,
            label,
            control,
            lambda: term if control.value() == term.shown else Term(label=str(control.value() or "")),
            width,
        )

    def typed(self, key: str, label: str, value: Cell, kind: Kind, empty: str = "") -> None:
        control = ValueInput(label, value, kind, placeholder=empty)
        self.place(key, label, control, control.value)

    def one(
        self,
        key: str,
        label: str,
        choices: Mapping[str, str],
        chosen: str | None,
        empty: str = "",
        *,
        free: bool = False,
    ) -> None:
        control = Picker(label, {"": empty, **choices} if empty else choices, [chosen or ""], open_ended=free)
        self.place(key, label, control, lambda: "".join(control.chosen) or None)

    def several(
        self, key: str, label: str, choices: Mapping[str, str], chosen: Sequence[str], empty: str, *, free: bool = False
    ) -> None:
        control = Picker(label, choices, chosen, several=True, open_ended=free, empty=empty)
        self.place(key, label, control, lambda: control.chosen)

    def ticked(self, key: str, label: str, value: bool) -> None:
        control = QCheckBox(label)
        control.setChecked(value)
        self.place(key, "", control, control.isChecked)


def person_form(form: PolicyForm, person: Person) -> None:
    form.text("id", tr("User name"), person.id).setEnabled(not person.id)
    name = form.text("name", tr("Full name"), person.name)
    form.unseen("name_in", lambda: person.name_in if name.value() == person.name else {})
    form.term("title", tr("Job title"), person.title)
    form.text("email", tr("E-mail"), person.email)
    others = {key: name for key, name in form.people.items() if key != person.id}
    form.one("boss", tr("Boss"), others, person.boss, tr("Nobody"))
    form.several("roles", tr("Roles"), form.roles, person.roles, tr("None"), free=True)
    form.one("deputy", tr("Deputy, or successor of a leaver"), others, person.deputy, tr("Nobody"))
    form.typed("away_from", tr("Away from"), str(person.away_from or "") or None, "date")
    form.typed("away_until", tr("Away until"), str(person.away_until or "") or None, "date")
    by_condition: dict[Filter, list[str]] = {}
    for dataset, filters in person.scope.items():
        for item in filters:
            by_condition.setdefault(item, []).append(dataset)
    rows = RowConditions(list(by_condition.items()), form.fields, form.datasets)
    form.place("scope", tr("Only the rows where"), rows, lambda: _by_dataset(rows.value()), _COLUMNS)
    form.ticked("active", tr("Works here"), person.active)
    form.ticked("admin", tr("Admin"), person.admin)


def permission_form(form: PolicyForm, line: Permission) -> None:
    form.several("who", tr("Who"), form.roles | form.people, line.who, tr("Everyone"))
    form.one("connection", tr("System"), form.systems | {DOCUMENTS: tr("Documents")}, line.connection, free=True)
    form.several("datasets", tr("Data"), form.datasets, line.datasets, tr("All"), free=True)
    form.one("may", tr("May"), wording.levels(), line.may)
    form.several("operations", tr("Kinds of change"), wording.kinds(), line.operations, tr("All"))
    form.several("fields", tr("Fields that may change"), form.fields, line.fields, tr("All"), free=True)
    rows = RowConditions([(item, []) for item in line.rows], form.fields)
    form.place("rows", tr("Only the rows where"), rows, lambda: [item for item, _ in rows.value()], _COLUMNS)


def rule_form(form: PolicyForm, rule: SigningRule) -> None:
    roles = {ROLE + role: anyone_in(ROLE + role).shown for role in form.roles}
    form.several("signers", tr("Who signs"), wording.places() | roles | form.people, rule.signers, tr("Choose…"))
    form.term("reason", tr("Because"), rule.reason, 2, tr("it is a large discount"))
    form.one("connection", tr("System"), form.systems, rule.connection, tr("Any"), free=True)
    form.one("dataset", tr("Data"), form.datasets, rule.dataset, tr("Any"), free=True)
    form.several("operations", tr("Kinds of change"), wording.kinds(), rule.operations, tr("Any"))
    form.several("fields", tr("It touches the field"), form.fields, rule.fields, tr("Any"), free=True)
    form.one("amount_field", tr("The amount in"), form.fields, rule.amount_field, tr("Any"), free=True)
    form.typed("amount_above", tr("Is above"), rule.amount_above, "number", tr("Any"))
    form.typed("more_records_than", tr("More records than"), rule.more_records_than, "number", tr("Any"))
    label = tr("Mail to anyone outside these domains")
    domains = ValueInput(label, ", ".join(rule.outside_domains), placeholder="example.com")
    form.place("outside_domains", label, domains, lambda: str(domains.value() or "").replace(",", " ").split(), 2)


def limits_form(form: PolicyForm, organisation: Organisation) -> None:
    form.typed("expiry_days", tr("Days until a signed draft expires"), organisation.expiry_days, "number")
    label, for_ever = tr("Days that content is kept"), tr("For ever")
    if managed().locks("keep_days"):
        days = ValueInput(label, managed().keep_days, "number", placeholder=for_ever)
        beside = Surface(row(days, locked(days)), look="", pad=(0, 0))
        form.place("keep_days", label, beside, lambda: organisation.keep_days, 2)
    else:
        form.typed("keep_days", label, organisation.keep_days, "number", for_ever)


def _by_dataset(conditions: Iterable[tuple[Filter, list[str]]]) -> dict[str, list[Filter]]:
    scope: dict[str, list[Filter]] = {}
    for item, datasets in conditions:
        for dataset in datasets:
            scope.setdefault(dataset, []).append(item)
    return scope
