"""What each model costs, and how much may be spent in a month."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout

from connectors import InvalidInput, tr
from connectors.central_policy import managed
from desktop.assistant import Budget, Costs, Price, locked_limits
from desktop.ui.kit.controls import Button
from desktop.ui.kit.inputs import ValueInput
from desktop.ui.kit.layout import add, clear, column, row, rule
from desktop.ui.kit.locked import locked
from desktop.ui.kit.section import Section, labelled
from desktop.ui.kit.tasks import Tasks
from desktop.ui.kit.text import Elided, Notice
from desktop.ui.kit.tokens import GAP

Amounts = list[float | None]


class Prices(Section):
    def __init__(self, costs: Costs, today: Callable[[], date], tasks: Tasks) -> None:
        purpose = tr(
            "Prices are for a million tokens, in the currency that you pay in, and count from now on. "
            "When the month's budget is spent, the model stops."
        )
        super().__init__(tr("Prices and budget"), purpose)
        self._costs, self._today, self._tasks = costs, today, tasks
        self._shown: object = None
        self._spent, self._lines = Notice(), column(gap=GAP + 2)
        add(self.body, self._spent, self._lines, self.outcome)

    def show_models(self, models: Sequence[str]) -> None:
        prices, budget = self._costs.prices, self._costs.budget
        self._check_budget()
        # Unless something has changed, what is being typed stays.
        if self._shown == (shown := (models, prices, budget)):
            return
        self._shown = shown
        clear(self._lines)
        for model in models:
            known = (price.input, price.cached, price.output) if (price := prices.get(model)) else (None,) * 3
            amounts = dict(zip((tr("Read: new"), tr("Read: cached"), tr("Written")), known, strict=True))
            fixed = list(amounts) if model in (managed().model_prices or {}) else []
            self._add_line(model, amounts, "", tr("Save the price"), partial(self._set_price, model), fixed)
        labels = {"tokens": tr("Most tokens"), "cost": tr("Most cost")}
        limits = {label: getattr(budget, part) for part, label in labels.items()}
        fixed = [labels[part] for part in locked_limits()]
        self._add_line(tr("Monthly budget"), limits, tr("No limit"), tr("Save the budget"), self._set_budget, fixed)

    def _add_line(
        self,
        name: str,
        amounts: dict[str, float | None],
        empty: str,
        action: str,
        keep: Callable[[Amounts], None],
        fixed: Sequence[str],
    ) -> None:
        inputs = {label: ValueInput(label, value, "number", placeholder=empty) for label, value in amounts.items()}
        save = Button(action, partial(self._save, inputs, keep))
        save.setAccessibleDescription(name)
        save.setMinimumWidth(140)
        line: QBoxLayout = row(Elided(name, "strong"))
        line.setStretch(0, 1)
        if fixed:
            add(line, locked(*(inputs[label] for label in fixed), *([save] if len(fixed) == len(inputs) else [])))
        for label, each in inputs.items():
            each.setFixedWidth(120)
            add(line, labelled(label, each))
        line.addWidget(save, 0, Qt.AlignmentFlag.AlignBottom)
        add(self._lines, rule(), line)

    def _save(self, inputs: dict[str, ValueInput], keep: Callable[[Amounts], None]) -> None:
        def saved(_: object) -> None:
            self.outcome.say(tr("Saved."), "good")
            self._check_budget()

        try:
            amounts = [_amount(label, each) for label, each in inputs.items()]
        except InvalidInput as error:
            self.show_failure(error)
        else:
            self._tasks.start(self, lambda _: keep(amounts), saved, self.show_failure)

    def _set_price(self, model: str, amounts: Amounts) -> None:
        new, cached, written = amounts
        if new is None or written is None:
            raise InvalidInput(tr("A price needs both what is read and what is written."), tr("Type 0 if it is free."))
        self._costs.set_price(model, Price(input=new, cached=new if cached is None else cached, output=written))

    def _set_budget(self, amounts: Amounts) -> None:
        self._costs.budget = Budget(tokens=amounts[0], cost=amounts[1])

    def _check_budget(self) -> None:
        told = tr("This month's budget is spent. Raise it to use a model again before next month.")
        told = tr("This month's budget is spent. Ask IT if you need more.") if locked_limits() else told
        self._tasks.start(
            self,
            lambda _: self._costs.budget_is_spent(self._today()),
            lambda spent: self._spent.say(told if spent else "", "warn"),
            self.show_failure,
        )


def _amount(label: str, typed: ValueInput) -> float | None:
    value = typed.value()
    if value is not None and float(value) < 0:
        raise InvalidInput(tr("{field} cannot be less than 0.").format(field=label))
    return None if value is None else float(value)
