"""The skills on the shelf, and the files that could not be used as one."""

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices

from connectors import tr
from desktop.assistant import Skill, SkillLibrary, worded
from desktop.ui.kit.controls import Button
from desktop.ui.kit.layout import add, clear, column
from desktop.ui.kit.section import Section, entry
from desktop.ui.kit.tasks import Tasks
from desktop.ui.kit.text import Notice
from desktop.ui.kit.tokens import GAP


class Skills(Section):
    def __init__(self, library: SkillLibrary, tasks: Tasks) -> None:
        purpose = tr(
            "The usual steps for a kind of request, and when each is used. Add one by putting its file in the folder."
        )
        super().__init__(tr("Skills"), purpose)
        self._library, self._tasks = library, tasks
        self._list = column(gap=GAP + 2)
        add(self.head, Button(tr("Open the folder"), self._open_folder))
        add(self.body, self.outcome, self._list)

    def refresh(self) -> None:
        self._tasks.start(
            self, lambda _: (self._library.skills(), self._library.faults()), self._show, self.show_failure
        )

    def _show(self, found: tuple[dict[str, Skill], list[str]]) -> None:
        skills, faults = found
        clear(self._list)
        add(self._list, *(Notice(fault, "bad") for fault in faults))
        add(
            self._list,
            *(entry(worded(skill.title), worded({"en": skill.when} | skill.when_in)) for skill in skills.values()),
        )

    def _open_folder(self) -> None:
        folder = self._library.folder
        try:
            folder.mkdir(exist_ok=True)
            opened = QDesktopServices.openUrl(QUrl.fromLocalFile(folder))
        except OSError:
            opened = False
        failed = tr("The folder could not be opened from here. Look for it at {path}.").format(path=folder)
        self.outcome.say("" if opened else failed, "warn")
