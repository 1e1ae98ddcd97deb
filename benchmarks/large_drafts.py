"""Times drafting 100 and 1,000 rows, and scrolling 1,000 in the signing pane.

    python -m benchmarks.large_drafts [--repeats 5]

Each draft raises a value and moves a date, row by row. A scroll step is one page down, painted.
"""

import argparse
import os
import statistics
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from desktop.workspace import Workspace
from tests.desktop.assistant.changes.firm import Firm
from tests.shop import write_csv

MOST_RATIO = 12
# Three frames at 60 Hz.
LONGEST_STEP_MS = 50
CHANGE = "UPDATE deals SET Amount = Amount * 1.05, Closes = Closes + 14 WHERE Batch IN ({})"


def drafted(firm, batches):
    start = time.perf_counter()
    listed = ", ".join(f"'b{each}'" for each in range(batches))
    draft = firm.drafted("raise them by 5% and push them two weeks", CHANGE.format(listed))
    assert len(draft.rows) == 100 * batches
    return time.perf_counter() - start, draft


def scroll_steps(workspace, draft):
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    from PySide6.QtWidgets import QApplication

    from desktop.ui.drafts.table import ChangeTable
    from desktop.ui.kit import theme
    from tests.desktop.ui.driver import Driver

    app = QApplication([])
    theme.follow_system(app)

    def wait(condition, **_):
        while not condition():
            app.processEvents()

    user = Driver(workspace, wait)
    user.page._open_draft(draft.id)
    user.settle()
    [table] = user.all(ChangeTable)
    bar, steps = table.verticalScrollBar(), []
    while bar.value() < bar.maximum():
        start = time.perf_counter()
        bar.setValue(bar.value() + bar.pageStep())
        table.viewport().repaint()
        app.processEvents()
        steps.append(1000 * (time.perf_counter() - start))
    user.close()
    return steps


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--repeats", type=int, default=5)
    repeats = parser.parse_args().repeats
    with TemporaryDirectory() as name:
        folder = Path(name)
        os.environ["COUNTERSIGN_HOME"] = str(folder / "home")
        rows = [(f"D{n}", f"b{n // 100}", 100.5 + n, f"2026-{n % 12 + 1:02}-{n % 28 + 1:02}") for n in range(2000)]
        workspace = Workspace(folder / "workspace")
        workspace.add_file(write_csv(folder / "deals.csv", ["Deal ID", "Batch", "Amount", "Closes"], rows))
        runs = [[drafted(Firm(workspace, {"files": ()}), size) for size in (1, 10)] for _ in range(repeats + 1)][1:]
        few, many = (statistics.median(run[at][0] for run in runs) for at in (0, 1))
        print(f"100 rows {few:.3f} s, 1,000 rows {many:.3f} s: {many / few:.1f} times (at most {MOST_RATIO})")
        steps = scroll_steps(workspace, runs[-1][1][1])
        usual, longest = statistics.median(steps), max(steps)
        print(f"{len(steps)} pages: median {usual:.1f} ms, longest {longest:.1f} ms, {longest / usual:.1f} times")
    if many / few > MOST_RATIO or longest > LONGEST_STEP_MS:
        raise SystemExit("A target is missed.")


if __name__ == "__main__":
    main()
