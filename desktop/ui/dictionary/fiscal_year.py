"""The month in which the company's year begins."""

from PySide6.QtCore import QLocale

from connectors import tr
from connectors.base.i18n import current_language
from desktop.assistant import Assistant
from desktop.ui.kit.layout import add
from desktop.ui.kit.locked import locked
from desktop.ui.kit.picker import Picker
from desktop.ui.kit.section import Section
from desktop.ui.kit.tasks import Tasks


class FiscalYear(Section):
    def __init__(self, assistant: Assistant, tasks: Tasks) -> None:
        super().__init__(
            tr("The fiscal year begins in"), tr("It decides what “this fiscal year” means, for everyone here.")
        )
        self._assistant, self._tasks = assistant, tasks
        months = {str(month): QLocale(current_language()).standaloneMonthName(month) for month in range(1, 13)}
        self._month = Picker(tr("The fiscal year begins in"), months)
        self._month.setFixedWidth(180)
        self._month.edited.connect(self._save)
        add(self.head, *([locked(self._month)] if assistant.shared.sets_fiscal_year else []), self._month)
        add(self.body, self.outcome)

    def refresh(self) -> None:
        self._month.set_chosen([str(self._assistant.fiscal_start)])

    def _save(self) -> None:
        assistant, month = self._assistant, int(self._month.chosen[0])

        def save(_: object) -> None:
            assistant.glossary = assistant.glossary.but(fiscal_start=month)

        self.outcome.say("")
        self._tasks.start(self, save, None, self.show_failure)
