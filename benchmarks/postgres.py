"""A question on PostgreSQL, from the accepted form to the stored answer, against the same SQL sent directly.

python -m benchmarks.postgres [ROWS…]
"""

import statistics
import sys
import time
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

from desktop.workspace import Workspace
from tests.connectors.systems.postgres_data import READER, database_with, typed_for
from tests.desktop.store.team import postgres

TURNS = 9
ORDERS = """CREATE TABLE orders AS SELECT i AS id, DATE '2020-01-01' + i * 7 % 1461 AS "Order Date",
    (ARRAY['East', 'West', 'South', 'Central'])[1 + i % 4] AS "Region",
    (ARRAY['Furniture', 'Technology', 'Supplies'])[1 + i % 3] AS "Category", 'Customer ' || i % 5000 AS "Customer",
    (i * 31::bigint % 500000 / 100.0)::numeric(12, 2) AS "Net Sales" FROM generate_series(1, {rows}) AS i;
ALTER TABLE orders ADD PRIMARY KEY (id)"""
IN_2022 = """"Order Date" BETWEEN '2022-01-01' AND '2022-12-31'"""
# As a person who knows SQL would write each.
QUESTIONS = {
    "Net sales in the West in 2022": f"""SELECT sum("Net Sales") FROM orders WHERE "Region" = 'West' AND {IN_2022}""",
    "Net sales by category": """SELECT sum("Net Sales"), "Category" FROM orders GROUP BY 2 ORDER BY 1 DESC""",
    "Net sales by month in 2022": f"""SELECT sum("Net Sales"), date_trunc('month', "Order Date") FROM orders
        WHERE {IN_2022} GROUP BY 2 ORDER BY 2""",
    "Top 5 customers by net sales": """SELECT sum("Net Sales"), "Customer" FROM orders
        GROUP BY 2 ORDER BY 1 DESC LIMIT 5""",
}


def measure(server: postgres.Postgres, folder: Path, rows: int) -> bool:
    address, holds = database_with(server, sql=ORDERS.format(rows=rows)), True
    with server.client("owner", address) as db:
        db.execute("VACUUM ANALYZE orders")
    with Workspace(folder, today=date(2024, 1, 15)) as workspace, server.client(READER, address) as db:
        workspace.connections.add("postgres", "shop", typed_for(address))
        assistant = workspace.assistant
        for request, sql in QUESTIONS.items():
            ours, direct = [], []
            # In turns, so that whatever else the computer is doing slows both alike.
            for _ in range(TURNS):
                *_, paused = assistant.ask(assistant.new_conversation({"shop": ()}), request)
                start = time.perf_counter()
                *_, finished = assistant.run(paused.turn.id, {})
                middle = time.perf_counter()
                expected = db.execute(sql, prepare=False).fetchall()
                ours.append(middle - start)
                direct.append(time.perf_counter() - middle)
            if abs(finished.turn.answer.figures[0].value - float(expected[0][0])) > 0.005:
                raise SystemExit(f"“{request}” gave another figure than its SQL.")
            took, bare = statistics.median(ours) * 1000, statistics.median(direct) * 1000
            within = took <= 2 * bare + 50
            holds &= within
            verdict = "" if within else "  MISSED"
            print(
                f"{rows:>9,}  {request:<32} {took:6.0f} ms, direct {bare:5.0f} ms, limit {2 * bare + 50:5.0f}{verdict}"
            )
    return holds


def main() -> int:
    with postgres.running() as server, TemporaryDirectory() as folder:
        sizes = [int(each) for each in sys.argv[1:]] or [10_000, 1_000_000]
        results = [measure(server, Path(folder) / str(rows), rows) for rows in sizes]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
