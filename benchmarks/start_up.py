"""How long Countersign takes to begin, on a used workspace, as ratios to bare programs in the same run.

python benchmarks/start_up.py [ROUNDS]      on Linux, with a screen or xvfb-run around it
"""

import os
import statistics
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

ROUNDS = 15
BARE_WINDOW = """
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QLineEdit

class Field(QLineEdit):
    def paintEvent(self, event):
        super().paintEvent(event)
        QTimer.singleShot(0, app.quit)

app = QApplication([])
field = Field()
field.show()
app.exec()
"""
BARE_QUESTION = """
import sys, duckdb, pydantic
print(duckdb.sql(f"SELECT Region, sum(Sales) FROM read_parquet('{sys.argv[1]}') GROUP BY 1").fetchall())
"""
# The real start. It ends once the last conversation's last answer is painted, and its dictionary is ready.
READY = """
import sys
from PySide6.QtCore import QTimer
from desktop.cli import start
from desktop.ui.shell.window import MainWindow

show = MainWindow.show

def show_and_close(window):
    def look():
        from desktop.ui.answer.card import AnswerCard

        if any(card.isVisible() for card in window.findChildren(AnswerCard)):
            window.repaint()
            window._workspace.assistant.dictionary(window.pages.ask.current.conversation.about)
            window.close()
        else:
            QTimer.singleShot(5, look)

    window.loaded.connect(lambda: QTimer.singleShot(0, look))
    show(window)

MainWindow.show = show_and_close
sys.exit(start())
"""
# In a process of its own, since a child's peak memory starts from that of its parent.
USE = """
import sys
from pathlib import Path
from PySide6.QtWidgets import QApplication
from large_files import write_orders
from desktop.ui.shell.window import MainWindow
from desktop.workspace import Workspace

with Workspace() as workspace:
    write_orders(orders := Path(sys.argv[1]) / "orders.csv", 10_000)
    own = {"files": tuple(dataset.name for dataset in workspace.add_file(orders))}
    assistant = workspace.assistant
    for about in [{"sample": ()}, own] * 10:
        conversation = assistant.new_conversation(about)
        for request in assistant.suggestions(about):
            list(assistant.ask(conversation, request, accept_form=True))
    app = QApplication([])
    window = MainWindow(workspace)
    window.session.recent.open(conversation.id)
    window.close()
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def measured(arguments: list[str], environment: dict[str, str]) -> Cost:
    """From the start of a Python process to its exit."""
    started = time.perf_counter()
    with subprocess.Popen([sys.executable, "-P", *arguments], env=environment, stdout=subprocess.PIPE) as process:
        printed = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"{arguments[:3]} failed: {printed.decode()}")
    return Cost(time.perf_counter() - started, usage.ru_maxrss / 1024)


def compared(
    name: str, bare: list[str], ours: list[str], most: dict[str, float], rounds: int, environment: dict[str, str]
) -> bool:
    pairs = [(measured(bare, environment), measured(ours, environment)) for _ in range(rounds + 1)][1:]
    within = True
    for unit, limit in most.items():
        theirs, mine = (statistics.median(getattr(side, unit) for side in sides) for sides in zip(*pairs, strict=True))
        ratio = statistics.median(getattr(one, unit) / getattr(other, unit) for other, one in pairs)
        print(f"  {name:<26} {mine:6.2f} against {theirs:6.2f} {unit:<9} {ratio:.2f} times (at most {limit})")
        within = within and ratio <= limit
    return within


def main() -> int:
    rounds = int(sys.argv[1]) if sys.argv[1:] else ROUNDS
    with TemporaryDirectory() as folder:
        unset = ("COUNTERSIGN_", "PYTHONDONTWRITEBYTECODE")
        environment = {name: value for name, value in os.environ.items() if not name.startswith(unset)}
        # Both sides run from compiled files, as they do once installed.
        environment = {"PYTHONPYCACHEPREFIX": f"{folder}/compiled"} | environment | {"XDG_DATA_HOME": folder}
        subprocess.run([sys.executable, "-c", USE, folder], env=environment, cwd=Path(__file__).parent, check=True)
        [table] = Path(folder).glob("*/workspace/files/**/*.parquet")
        window, question = ["-c", BARE_WINDOW], ["-c", BARE_QUESTION, str(table)]
        ask = ["-m", "desktop", "ask", "Sales by region", "--source", "files", "--accept-form"]
        results = []
        for language in ("en", "zh"):
            print(f"{language}, load {os.getloadavg()[0]:.1f}:")
            run = rounds, environment | {"COUNTERSIGN_LANGUAGE": language}
            results += [
                compared(
                    "first paint", window, ["-m", "desktop", "--smoke-test"], {"seconds": 2, "megabytes": 2.5}, *run
                ),
                compared("last conversation, ready", window, ["-c", READY], {"seconds": 4}, *run),
                compared("a plain question", question, ask, {"seconds": 3}, *run),
            ]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
