"""Inputs for a draft's new values."""

from PySide6.QtWidgets import QWidget

from connectors import Cell, InvalidInput, tr
from desktop.ui.drafts.review import PartReview
from desktop.ui.kit.inputs import ValueInput
from desktop.ui.kit.layout import add, clear, column
from desktop.ui.kit.picker import Picker
from desktop.ui.kit.text import Label
from desktop.ui.kit.tokens import GAP, TIGHT

Values = dict[int, dict[str, Cell]]
_ALL = "all"


class DraftEditor(QWidget):
    """In a change to several records, a value is put into all of them or into one. Mails share their template."""

    def __init__(self, review: PartReview, values: Values) -> None:
        super().__init__()
        self.review, self._values = review, values
        self._rows = dict(zip(review.places, review.part.change.rows, strict=True))
        self._places, self.template = list(self._rows), review.part.template
        self.inputs: dict[str, ValueInput] = {}
        self._shown: dict[str, Cell] = {}
        self._fields = column()
        box = column(self._fields, on=self)
        if len(self._rows) > 1 and any(change.after for change in self._rows.values()):
            every = tr("The template of all {count:,} mails") if self.template else tr("All {count:,} records")
            labels = {_ALL: every.format(count=len(self._rows))}
            for place, change in self._rows.items():
                to = change.after.get("to") if review.part.is_message else None
                labels[str(place)] = str(to or change.label or change.record)
            self._target = Picker(tr("Edit the values of"), labels, [_ALL])
            self._target.edited.connect(self._retarget)
            box.insertLayout(0, column(Label(tr("Edit the values of"), "field"), self._target, gap=TIGHT))
        self._lay_out()

    def values(self) -> Values:
        """What differs from the draft, by row. Raises `InvalidInput`."""
        if self._is_on_the_template:
            self._fill_from_template()
            return self._values
        for name, control in self.inputs.items():
            if (value := control.value()) != self._shown[name]:
                self._shown[name] = value
                for place in self._places:
                    if name in self._rows[place].after or self._rows[place].op == "create":
                        self._values.setdefault(place, {})[name] = value
        return self._values

    @property
    def _is_on_the_template(self) -> bool:
        return self.template is not None and len(self._places) > 1

    def _fill_from_template(self) -> None:
        typed = {name: str(control.value() or "") for name, control in self.inputs.items()}
        if self.template is None or (template := self.template.but(**typed)) == self.template:
            return
        fills = {place: template.fills.get(str(row.after["to"]), {}) for place, row in self._rows.items()}
        for place, filled in {place: template.filled(own) for place, own in fills.items()}.items():
            self._values.setdefault(place, {}).update(filled)
        self.template = template

    def _retarget(self) -> None:
        try:
            self.values()
        except InvalidInput:
            self._target.set_chosen([_ALL if len(self._places) > 1 else str(self._places[0])])
            return
        chosen = self._target.chosen[0]
        self._places = list(self._rows) if chosen == _ALL else [int(chosen)]
        self._lay_out()

    def _lay_out(self) -> None:
        clear(self._fields)
        self.inputs, self._shown = {}, {}
        review = self.review
        afters = [self._rows[place].after | self._values.get(place, {}) for place in self._places]
        if self.template and self._is_on_the_template:
            afters = [{"subject": self.template.subject, "body": self.template.body}]
        names = [name for after in afters for name in after]
        if review.dataset and review.part.change.rows[0].op == "create" and not review.part.is_message:
            names += [field.name for field in review.dataset.own_fields if field.writable]
        for name in dict.fromkeys(names):
            field = review.described(name)
            if field is None:
                continue
            held = {after.get(name) for after in afters if name in after}
            value = self._shown[name] = next(iter(held)) if len(held) == 1 else None
            listed = field.closed or (field.role == "dimension" and not review.part.is_message)
            control = self.inputs[name] = ValueInput(
                field.shown,
                value,
                field.kind,
                unit=field.unit,
                choices={each: field.shown_value(each) for each in field.values} if listed else None,
                closed=field.closed,
                long=(review.part.is_message and name == "body") or "\n" in str(value),
                placeholder=tr("Several values") if len(held) > 1 else "",
            )
            entry = column(Label(field.shown, "field"), control, gap=TIGHT)
            if len(self._places) == 1 and name in (before := self._rows[self._places[0]].before):
                add(entry, Label(tr("Old value: {value}").format(value=review.shown(name, before[name])), "small"))
            add(self._fields, entry)
        self._fields.setSpacing(GAP + 2)
