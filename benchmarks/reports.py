"""Writing all three roles' reports from frozen evidence, for many source rows as a ratio to few.

python benchmarks/reports.py [ROWS ROWS]
"""

import statistics
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from large_files import write_orders

from desktop.reports.store import Report
from desktop.workspace import Workspace
from role_templates.template import BUILT_IN

# With no period every row counts, so that both sizes have the same sections.
REQUEST = "Profit by region"
ROUNDS, MOST = 5, 2.0


def freeze(workspace: Workspace, rows: int) -> Report:
    path = workspace.folder / f"orders_{rows}.csv"
    write_orders(path, rows)
    about = {"files": tuple(dataset.name for dataset in workspace.add_file(path))}
    *_, last = workspace.assistant.ask(workspace.assistant.new_conversation(about), REQUEST, accept_form=True)
    started = time.perf_counter()
    report = workspace.reports.run(workspace.reports.begin(last.turn).id, {})
    print(f"{rows:>9,} rows: frozen in {time.perf_counter() - started:.2f} s")
    return report


def seconds_to_render(workspace: Workspace, report: Report) -> float:
    started = time.perf_counter()
    for role in BUILT_IN:
        workspace.reports.files(report.but(role=role))
    return time.perf_counter() - started


def main() -> int:
    sizes = [int(rows) for rows in sys.argv[1:]] or [10_000, 1_000_000]
    with TemporaryDirectory() as folder, Workspace(Path(folder)) as workspace:
        reports = [freeze(workspace, rows) for rows in sizes]
        seconds_to_render(workspace, reports[0])  # Loads the libraries and the fonts.
        # In turns, so that whatever else the machine does weighs on both alike.
        rounds = [[seconds_to_render(workspace, report) for report in reports] for _ in range(ROUNDS)]
    medians = [statistics.median(times) for times in zip(*rounds, strict=True)]
    for rows, seconds in zip(sizes, medians, strict=True):
        print(f"{rows:>9,} rows: five files in {seconds:.2f} s")
    print(f"ratio {medians[-1] / medians[0]:.2f} (at most {MOST:g})")
    return int(medians[-1] > MOST * medians[0])


if __name__ == "__main__":
    sys.exit(main())
