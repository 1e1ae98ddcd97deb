"""The first page of Settings: language, theme and the review form."""

from collections.abc import Callable, Mapping
from functools import partial
from importlib.metadata import version

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QApplication, QBoxLayout

from connectors import CountersignError, tr
from connectors.base.i18n import current_language
from connectors.central_policy import Problem, managed
from connectors.central_policy.formats import LANGUAGES
from desktop.assistant import Assistant
from desktop.preferences import SYSTEM, Preferences
from desktop.ui.kit import language, theme
from desktop.ui.kit.layout import Scroller, add
from desktop.ui.kit.locked import locked
from desktop.ui.kit.picker import Picker
from desktop.ui.kit.section import Section, entry
from desktop.ui.kit.tasks import Tasks
from desktop.ui.kit.text import Label
from desktop.ui.settings.organisation import SetByOrganisation

_CHOICE_WIDTH = 290


class GeneralPage(Scroller):
    language_changed = Signal()

    def __init__(self, assistant: Assistant, policy_problems: Callable[[], list[Problem]], tasks: Tasks) -> None:
        super().__init__()
        self._assistant = assistant
        self._pickers: dict[str, Picker] = {}
        self._look = Section(tr("Language and look"), tr("For you, on this computer."))
        languages = {SYSTEM: tr("Same as this computer"), **{str(code): name for code, name in LANGUAGES.items()}}
        themes = {SYSTEM: tr("Same as this computer"), "light": tr("Light"), "dark": tr("Dark")}
        answers = tr("You can ask in English or Chinese either way. The answer comes in the language of the question.")
        add(
            self._look.body,
            self._choice("language", tr("Language"), answers, languages, partial(self._prefer, "language")),
            self._choice(
                "theme", tr("Theme"), tr("The colours of the window."), themes, partial(self._prefer, "theme")
            ),
            self._look.outcome,
        )
        asking = Section(tr("Asking"), tr("Whatever you choose, nothing is changed or sent without your signature."))
        when = {"always": tr("Every time"), "assumed": tr("Only when something was assumed")}
        form = tr("The form that shows what was understood, before anything is read.")
        add(asking.body, self._choice("form", tr("Show the review form"), form, when, self._show_form))
        about = tr("Countersign {version}. Its Chinese was written by a language model.")
        add(self.body, Label(tr("Settings"), "title"), self._look, asking)
        self._central = SetByOrganisation(policy_problems, tasks) if managed().values or managed().problems else None
        add(self.body, *filter(None, [self._central]))
        add(self.body, Label(about.format(version=version("countersign-desktop")), "small"))

    def refresh(self) -> None:
        form = "assumed" if self._assistant.form_only_when_assumed else "always"
        preferences = Preferences.load()
        if self._central:
            self._central.refresh()
        chosen = preferences._asdict() | {"form": form, "language": managed().language or preferences.language}
        for key, value in chosen.items():
            self._pickers[key].set_chosen([value if value in self._pickers[key].labels else SYSTEM])

    def _choice(
        self, key: str, name: str, detail: str, labels: Mapping[str, str], choose: Callable[[str], None]
    ) -> QBoxLayout:
        picker = self._pickers[key] = Picker(name, labels)
        picker.setFixedWidth(_CHOICE_WIDTH)
        picker.edited.connect(lambda: choose(picker.chosen[0]))
        return entry(name, detail, *([locked(picker)] if managed().locks(key) else []), picker)

    def _show_form(self, when: str) -> None:
        self._assistant.form_only_when_assumed = when == "assumed"

    def _prefer(self, name: str, value: str) -> None:
        preferences, app, spoken = (
            Preferences.load()._replace(**{name: value}),
            QApplication.instance(),
            current_language(),
        )
        assert isinstance(app, QApplication)
        try:
            preferences.save()
        except CountersignError as error:
            self._look.show_failure(error)
            return
        if name == "theme":
            theme.choose(app, value)
            return
        language.speak(app, preferences)
        if current_language() != spoken:
            self.language_changed.emit()
