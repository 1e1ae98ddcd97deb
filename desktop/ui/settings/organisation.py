"""What the central policy has set, and anything that is wrong with it."""

from collections.abc import Callable

from connectors import tr
from connectors.central_policy import Problem, managed
from desktop.ui.kit.layout import add, clear, column
from desktop.ui.kit.section import Section, entry
from desktop.ui.kit.tasks import Tasks
from desktop.ui.kit.text import Notice


class SetByOrganisation(Section):
    """`problems` may wait for a share."""

    def __init__(self, problems: Callable[[], list[Problem]], tasks: Tasks) -> None:
        super().__init__(
            tr("Set by your organisation"), tr("Only IT can change these. Your own choices return if IT lifts them.")
        )
        self._find_problems, self._tasks, self._problems = problems, tasks, column()
        add(self.body, self.outcome, self._problems, *(entry(each.label, each.shown) for each in managed().listed()))
        self._show(managed().problems)

    def refresh(self) -> None:
        self._tasks.start(self, lambda _: self._find_problems(), self._show, self.show_failure)

    def _show(self, problems: list[Problem]) -> None:
        clear(self._problems)
        add(self._problems, *(Notice(str(problem), "warn") for problem in problems))
