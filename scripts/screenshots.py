"""Make the pictures in docs/images from the real window, on the sample company."""

import argparse
import os
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QPushButton

from connectors import ChangeRequest, Filter
from desktop.ui import theme
from desktop.ui.answer.marks import Mark
from desktop.ui.tokens import DARK, LIGHT
from desktop.ui.window import MainWindow
from desktop.workspace import Workspace

QUESTION = "Net sales of Drug A in East China by month last quarter vs the year before"
SKILLED_QUESTION = "I'm booking a hotel for my boss, what can he claim a night?"


class Tour:
    def __init__(self, workspace: Workspace, folder: Path) -> None:
        self.workspace, self.folder = workspace, folder
        self.window = MainWindow(workspace)
        self.window.resize(1360, 850)
        self.window.show()
        self.window.wake()
        self.settle()

    def settle(self) -> None:
        quiet = 0
        while quiet < 10:
            QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            quiet = quiet + 1 if self.window.tasks.idle else 0
            time.sleep(0.01)

    def click(self, name: str) -> None:
        buttons = self.window.findChildren(QPushButton)
        next(button for button in buttons if button.isVisible() and button.accessibleName() == name).click()
        self.settle()

    def ask(self, request: str) -> None:
        self.window.pages.ask.composer.box.put(request)
        self.click("Send")

    def open_source(self) -> None:
        next(mark for mark in self.window.findChildren(Mark) if mark.isVisible()).click()

    def picture(self, name: str) -> None:
        self.settle()
        self.window.grab().save(str(self.folder / f"{name}.png"))

    def send_for_approval(self, request: str, change: ChangeRequest) -> None:
        desk = self.workspace.desk
        desk.submit(desk.propose(self.workspace.access["sample"].preview(change), request).id)

    def walk(self) -> None:
        self.picture("start")
        self.ask(QUESTION)
        self.picture("form")
        self.click("Run")
        self.open_source()
        self.picture("answer")

        self.click("+ New conversation")
        self.ask(self.workspace.assistant.suggestions({"sample": ()})[-1])
        if self.window.pages.ask.current.waiting:
            self.click("Run")
        self.click("Review")
        self.picture("draft")
        self.click("Sign and apply")

        self.window.view_as("rep")
        mail = {
            "to": "orders@distributor.example",
            "subject": "Next quarter's orders",
            "body": "Could we talk on Monday?",
        }
        self.send_for_approval(
            "Ask our distributor for a call", ChangeRequest(dataset="outbox", op="create", values=mail)
        )
        proposals = (Filter(field="stage", values=("Proposal",)),)
        lost = ChangeRequest(dataset="opportunities", op="update", filters=proposals, values={"stage": "Lost"})
        self.send_for_approval("Mark the proposals in my region as lost", lost)
        self.window.view_as("manager")
        self.click("Approvals")
        self.picture("approvals")
        self.click("Models")
        self.picture("models")
        self.click("Activity")
        self.picture("activity")
        self.click("Team")
        self.picture("team")

        self.window.view_as("marketer")
        self.click("+ New conversation")
        self.ask(SKILLED_QUESTION)
        self.click("Run")
        self.window.pages.ask.current.views[-1].progress.fold.click()
        self.open_source()
        self.picture("passage")
        self.ask("sales in our region")
        self.click("South China")
        self.click("Memory")
        self.picture("memory")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--to", type=Path, default=Path(__file__).parents[1] / "docs" / "images")
    parser.add_argument("--dark", action="store_true")
    options = parser.parse_args()
    options.to.mkdir(parents=True, exist_ok=True)
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    app = QApplication([])
    theme.follow_system(app)
    theme.apply(app, DARK if options.dark else LIGHT)
    with TemporaryDirectory() as home:
        # Never the developer's own workspace or model.
        for name in [name for name in os.environ if name.startswith("COUNTERSIGN_")]:
            del os.environ[name]
        os.environ["COUNTERSIGN_HOME"] = home
        with Workspace() as workspace:
            tour = Tour(workspace, options.to)
            try:
                tour.walk()
            finally:
                tour.window.close()


if __name__ == "__main__":
    main()
