"""Importing and asking about a large CSV, as ratios to bare DuckDB in the same run.

python benchmarks/large_files.py [ROWS ROWS]

The window is the real one, on the screenless platform unless QT_QPA_PLATFORM names another.
"""

import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from datetime import date
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

from connectors import Filter, Group, Measure, Period, Query
from connectors.engine.duck import literal, open_duckdb
from connectors.files import FileConnector
from desktop.workspace import Workspace

TURNS = 5
TICK_MS = 10
# A pause longer than this is seen as the window hanging.
LONGEST_GAP = 0.25
QUESTION = Query(
    dataset="orders",
    measures=(Measure(field="Sales"),),
    filters=(Filter(field="Region", values=("West",)),),
    period=Period(start=date(2022, 1, 1), end=date(2022, 12, 31)),
    group_by=(Group(field="Category"),),
)
SAME_SQL = """SELECT Category, sum(Sales) FROM {} WHERE Region = 'West'
    AND "Order Date" BETWEEN '2022-01-01' AND '2022-12-31' GROUP BY 1 ORDER BY 1"""
# In a process of its own, so that the peak is the import's alone.
PEAK_MEMORY = """import resource, sys, pathlib
from connectors.files import FileConnector
FileConnector(pathlib.Path(sys.argv[2])).add(sys.argv[1])
status = pathlib.Path("/proc/self/status")
if status.exists():  # Linux's ru_maxrss starts from the parent's.
    print(int(status.read_text().split("VmHWM:")[1].split()[0]) * 1024)
else:
    print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)"""


def write_orders(path: Path, rows: int) -> None:
    """Twelve columns, among them a row id and a name that is different on every row."""
    with open_duckdb() as duck:
        duck.execute(f"""COPY (SELECT i + 1 AS "Row ID", 'SO-' || (1000000 + i // 2) AS "Order ID",
            DATE '2020-01-01' + (hash(i, 1) % 1461)::INTEGER AS "Order Date",
            'Customer ' || md5(i::VARCHAR)[:12] AS "Customer Name",
            ['East', 'West', 'South', 'Central'][1 + (hash(i, 2) % 4)::INTEGER] AS Region,
            'City ' || hash(i, 3) % 500 AS City,
            ['Furniture', 'Technology', 'Supplies'][1 + (hash(i, 4) % 3)::INTEGER] AS Category,
            'Product ' || hash(i, 5) % 2000 || ', boxed' AS "Product Name",
            (hash(i, 6) % 500000) / 100 AS Sales, 1 + hash(i, 7) % 9 AS Quantity, (hash(i, 8) % 5) / 10 AS Discount,
            ((hash(i, 9) % 90000)::INTEGER - 20000) / 100 AS Profit
            FROM range({rows}) AS t(i)) TO {literal(str(path))}""")


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def import_in_window(workspace: Workspace, source: Path) -> float:
    """The longest wait of a timer on the window's thread, from the drop until the file's card is ready."""
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    from PySide6.QtCore import QEventLoop, QTimer
    from PySide6.QtWidgets import QApplication

    from desktop.ui.kit import theme
    from desktop.ui.kit.tasks import favour_the_window
    from desktop.ui.shell.window import MainWindow

    if QApplication.instance() is None:
        theme.follow_system(QApplication([]))
        favour_the_window()
    window, loop, timer, ticks = MainWindow(workspace), QEventLoop(), QTimer(interval=TICK_MS), []
    window.painted.connect(window.wake)
    window.show()

    def tick() -> None:
        ticks.append(time.perf_counter())
        if len(ticks) > 20 and window.loader.idle and window.tasks.idle and not window.pages.ask.imports:
            loop.quit()

    timer.timeout.connect(tick)
    timer.start()
    loop.exec()
    ticks[:] = [time.perf_counter()]
    window.pages.ask.add_files([source])
    loop.exec()
    timer.stop()
    window.close()
    return max(later - earlier for earlier, later in pairwise(ticks))


def finds_last_name(workspace: Workspace, rows: int) -> tuple[bool, float]:
    """A name past those that the dictionary lists is asked about, through the whole assistant."""
    [last] = workspace.files.query(Query(dataset="orders", offset=rows - 1, limit=1)).records
    request = f'Sales for "{last["Customer Name"]}"'
    command = [sys.executable, "-m", "desktop", "--workspace", str(workspace.folder), "ask", request]
    start = time.perf_counter()
    said = subprocess.run([*command, "--source", "files", "--accept-form", "--json"], capture_output=True, check=False)
    values = [figure["value"] for figure in json.loads(said.stdout)["figures"]]
    return values[:1] == [last["Sales"]], time.perf_counter() - start


def measure(folder: Path, rows: int) -> tuple[float, bool]:
    """The import's time, and whether the limits hold at this size."""
    source, parquet = folder / "orders.csv", literal(str(folder / "bare.parquet"))
    write_orders(source, rows)
    bare_imports, imports = [], []
    with open_duckdb() as duck:
        # In turns, so that whatever else the computer is doing slows both alike.
        for turn in range(TURNS):
            bare_imports.append(seconds(lambda: duck.execute(f"COPY (FROM {literal(str(source))}) TO {parquet}")))
            files = FileConnector(folder / f"workspace{turn}")
            imports.append(seconds(lambda files=files: files.add(source)))
        sql = SAME_SQL.format(parquet)
        turns = [
            (seconds(lambda: duck.execute(sql).fetchall()), seconds(lambda: files.query(QUESTION))) for _ in range(9)
        ]
        figures = [round(line.values[0] or 0, 2) for line in files.query(QUESTION).lines]
        agree = figures == [round(total, 2) for _, total in duck.execute(sql).fetchall()]
    files.close()
    bare_import, imported = statistics.median(bare_imports), statistics.median(imports)
    bare_question, asked = map(statistics.median, zip(*turns, strict=True))
    peak = int(subprocess.check_output([sys.executable, "-c", PEAK_MEMORY, source, folder / "peak"])) / 2**20
    with Workspace(folder / "window") as workspace:
        gap = import_in_window(workspace, source)
        found, finding = finds_last_name(workspace, rows)
    print(f"{rows:,} rows, {source.stat().st_size / 2**20:.0f} MB; the figures {'agree' if agree else 'DIFFER'}")
    print(f"  import    {imported:.2f} s, DuckDB {bare_import:.2f} s: {imported / bare_import:.1f} times (limit 3)")
    print(f"  question  {asked * 1000:.0f} ms, DuckDB {bare_question * 1000:.0f} ms (limit: twice, plus 50 ms)")
    print(f"  memory    {peak:.0f} MB (limit 1,024)")
    print(f"  window    longest pause {gap * 1000:.0f} ms (limit {LONGEST_GAP * 1000:.0f})")
    print(f"  names     the last of {rows:,} is {'found' if found else 'NOT FOUND'}; the command takes {finding:.1f} s")
    agree = agree and found and gap <= LONGEST_GAP
    return imported, agree and imported <= 3 * bare_import and asked <= 2 * bare_question + 0.05 and peak < 1024


def main() -> int:
    small, large = map(int, sys.argv[1:] or (100_000, 1_000_000))
    with TemporaryDirectory() as one, TemporaryDirectory() as other:
        (short, small_holds), (long, large_holds) = measure(Path(one), small), measure(Path(other), large)
    limit = 1.2 * large / small
    print(f"{large / small:g} times the rows take {long / short:.1f} times the time (limit {limit:g})")
    return 0 if small_holds and large_holds and long / short <= limit else 1


if __name__ == "__main__":
    sys.exit(main())
