"""The Memory page: all that Countersign has been told or has learned, to see and to take back."""

from collections.abc import Mapping

from connectors import tr
from desktop.approvals.access import Access
from desktop.assistant.assistant import Assistant
from desktop.assistant.skills.shelf import SkillShelf
from desktop.ui.kit.layout import Scroller, add
from desktop.ui.kit.text import Label
from desktop.ui.remembered.fiscal_year import FiscalYear
from desktop.ui.remembered.lessons import LearnedRequests
from desktop.ui.remembered.own_words import OwnWords
from desktop.ui.remembered.skills import Skills
from desktop.ui.tasks import Tasks


class MemoryPage(Scroller):
    def __init__(self, assistant: Assistant, access: Mapping[str, Access], shelf: SkillShelf, tasks: Tasks) -> None:
        super().__init__()
        self.words, self.year = OwnWords(assistant, access, tasks), FiscalYear(assistant, tasks)
        self.lessons, self.skills = LearnedRequests(assistant.lessons, tasks), Skills(shelf, tasks)
        # A word that came of a request is forgotten with it.
        self.lessons.forgotten.connect(self.words.refresh)
        told = tr("What Countersign has been told, and what it has learned from your requests.")
        add(self.body, Label(tr("Memory"), "title"), Label(told, "muted"))
        add(self.body, self.words, self.year, self.lessons, self.skills)

    def refresh(self) -> None:
        for part in (self.words, self.year, self.lessons, self.skills):
            part.refresh()
