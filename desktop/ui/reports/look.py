"""Sets the company's name, colour, logo and PowerPoint master."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QGridLayout

from connectors import InvalidInput, tr
from desktop.ui.kit.controls import Button, close_button, line_edit
from desktop.ui.kit.layout import add, row
from desktop.ui.kit.section import Section
from desktop.ui.kit.tasks import Task, Tasks
from desktop.ui.kit.text import Elided, Label
from desktop.ui.kit.tokens import GAP, MARGIN
from desktop.ui.reports.colour import ColourInput
from role_templates.look import Look, LookFile, keep_look
from role_templates.render import check_master


class LookCard(Section):
    def __init__(self, folder: Path, tasks: Tasks) -> None:
        super().__init__(tr("Your company's look"), tr("Every report takes its name, colour and logo from here."))
        self._folder, self._tasks = folder, tasks
        try:
            self._look = LookFile.read(folder)
        except InvalidInput as error:
            self._look = LookFile()
            self.outcome.say(str(error))
        self._company = line_edit(tr("Company name"))
        self._colour = ColourInput(tr("Colour"), self._look.colour, LookFile().colour)
        self._company.setMaxLength(80)
        self._company.setText(self._look.company)
        self._files = {"logo": Elided("", "muted"), "master": Elided("", "muted")}
        self._removers: dict[str, Button] = {}
        grid = QGridLayout()
        grid.setHorizontalSpacing(MARGIN)
        grid.setVerticalSpacing(GAP)
        grid.setColumnStretch(1, 1)
        for place, edit in enumerate((self._company, self._colour)):
            grid.addWidget(Label(edit.accessibleName(), "field", wrap=False), place, 0)
            grid.addWidget(edit, place, 1)
        kinds = {
            "logo": (tr("Logo"), tr("Choose a logo…"), tr("Pictures (*.png *.jpg *.jpeg)")),
            "master": (tr("PowerPoint template"), tr("Choose a template…"), tr("Presentations (*.pptx *.potx)")),
        }
        for place, (key, (name, choose, endings)) in enumerate(kinds.items(), 2):
            remove = close_button(tr("Remove {field}").format(field=name), partial(self._take, key, ""))
            self._removers[key] = remove
            line = row(Button(choose, partial(self._choose, key, name, endings)), self._files[key], remove, None)
            grid.addWidget(Label(name, "field", wrap=False), place, 0)
            grid.addLayout(line, place, 1)
        add(self.body, grid, self.outcome, row(None, Button(tr("Use this look"), self._keep)))
        for key in kinds:
            self._take(key, getattr(self._look, key))

    def _choose(self, key: str, name: str, endings: str) -> None:
        if chosen := QFileDialog.getOpenFileName(self, name, "", endings)[0]:
            self._take(key, chosen)

    def _take(self, key: str, path: str) -> None:
        self._look = self._look.but(**{key: path})
        self._files[key].setText(Path(path).name or tr("None"))
        self._removers[key].setVisible(bool(path))

    def _keep(self) -> None:
        look = self._look.but(company=self._company.text().strip(), colour=self._colour.value())

        def keep(_: Task) -> LookFile:
            check_master(Look.of(look.but(colour=LookFile().colour), self._folder))
            return keep_look(look, self._folder)

        self._tasks.start(self, keep, self._kept, self.show_failure)

    def _kept(self, look: LookFile) -> None:
        self._look = look
        self.outcome.say(tr("Every report now has this look."), "good")
