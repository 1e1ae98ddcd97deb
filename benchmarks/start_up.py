"""`countersign --smoke-test` on a used workspace, as ratios to a bare PySide6 window with one text field.

python benchmarks/start_up.py [ROUNDS]      on Linux, with a screen or xvfb-run around it
"""

import json
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

ROUNDS, MOST_TIME, MOST_MEMORY = 15, 3.0, 2.5
BARE = """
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
    window.close()
"""


def measured(command: list[str], environment: dict[str, str]) -> tuple[float, float, bytes]:
    """Seconds from start to exit, peak memory in MB, and what it printed."""
    started = time.perf_counter()
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) as process:
        printed = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"{command[:3]} failed: {printed.decode()}")
    return time.perf_counter() - started, usage.ru_maxrss / 1024, printed


def main() -> int:
    rounds = int(sys.argv[1]) if sys.argv[1:] else ROUNDS
    with TemporaryDirectory() as folder:
        unset = ("COUNTERSIGN_", "PYTHONDONTWRITEBYTECODE")
        environment = {name: value for name, value in os.environ.items() if not name.startswith(unset)}
        # Both sides run from compiled files, as they do once installed.
        environment = {"PYTHONPYCACHEPREFIX": f"{folder}/compiled"} | environment | {"XDG_DATA_HOME": folder}
        subprocess.run([sys.executable, "-c", USE, folder], env=environment, cwd=Path(__file__).parent, check=True)
        bare, ours = [sys.executable, "-c", BARE], [sys.executable, "-P", "-m", "desktop", "--smoke-test"]
        within = True
        for language in ("en", "zh"):
            environment["COUNTERSIGN_LANGUAGE"] = language
            pairs = [(measured(bare, environment), measured(ours, environment)) for _ in range(rounds + 1)][1:]
            print(f"{language}, {json.loads(pairs[0][1][2])['platform']}, load {os.getloadavg()[0]:.1f}:")
            for place, (name, unit, most) in enumerate((("time", "s", MOST_TIME), ("memory", "MB", MOST_MEMORY))):
                theirs, mine = (statistics.median(pair[side][place] for pair in pairs) for side in (0, 1))
                ratio = statistics.median(pair[1][place] / pair[0][place] for pair in pairs)
                print(
                    f"  {name:<6} {mine:6.2f} {unit} against {theirs:6.2f} {unit}: {ratio:.2f} times (at most {most})"
                )
                within = within and ratio <= most
    return 0 if within else 1


if __name__ == "__main__":
    sys.exit(main())
