import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import date
from functools import partial

from connectors import ROW, ChangeRequest, Measure, Query
from connectors.sample import SampleConnector
from connectors.tables import connector
from tests.connectors.sample.reading import figures, records, where
from tests.contract.racing import two_processes

TOTAL = Query(dataset="sales", measures=(Measure(field="net_sales"),))


def test_opening_the_sample_loads_no_database_engine(tmp_path):
    script = (
        "import sys, datetime, pathlib; from connectors.sample import SampleConnector;"
        "SampleConnector(pathlib.Path(sys.argv[1]), datetime.date.today()).close(); print('duckdb' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script, tmp_path], text=True).strip() == "False"


def test_facts_run_from_three_years_back_to_today(company, today):
    sold = company.dataset("sales").field("date")
    assert (sold.first, sold.last) == (date(2023, 1, 1), today)
    assert all(company.dataset(name).field("date").last <= today for name in ("visits", "orders", "refunds"))


def test_the_figures_are_the_same_on_every_machine(company):
    assert figures(company, "sales", "2025-01-01/2025-12-31", "maker") == {
        "Qinglan Pharma": 91620713,
        "Yuanfeng Pharma": 27989996,
    }


def test_a_days_facts_do_not_depend_on_today(company, tmp_path):
    def facts(connector, name):
        return [{**record, ROW: None} for record in records(connector, name, "2024-01-20/2024-02-29")]

    with closing(SampleConnector(tmp_path, date(2024, 2, 29))) as earlier:
        for name in ("sales", "targets", "visits", "coverage"):
            assert facts(earlier, name) == facts(company, name) != []


def test_a_new_day_keeps_signed_changes_and_waiting_drafts_and_drops_the_old_files(tmp_path):
    def set_stage(key):
        filters = where(opportunity_id=key)
        return ChangeRequest(dataset="opportunities", op="update", filters=filters, values={"stage": "Lost"})

    with closing(SampleConnector(tmp_path, date(2026, 12, 31))) as company:
        company.apply(company.preview(set_stage("OP-301")), "signed")
        refund = ChangeRequest(dataset="refunds", op="create", values={"order": "A-1024", "amount": 1280})
        company.apply(company.preview(refund), "refunded")
        waiting, yesterday = company.preview(set_stage("OP-302")), company.query(TOTAL)
        rows = {
            dataset.name: dataset.rows
            for dataset in company.describe()
            if "update" in dataset.operations or dataset.name == "refunds"
        }
    with closing(SampleConnector(tmp_path, date(2027, 1, 1))) as company:
        assert company.dataset("sales").field("date").last == date(2027, 1, 1)
        assert {
            dataset.name: dataset.rows
            for dataset in company.describe()
            if "update" in dataset.operations or dataset.name == "refunds"
        } == rows
        assert company.apply(waiting, "waited")[0].state == "written"
        assert [deal["stage"] for deal in records(company, "opportunities")[:3]] == ["Lost", "Lost", "Proposal"]
        assert records(company, "refunds", order="A-1024")[0]["date"] == "2026-12-31"
        assert company.query(TOTAL.but(version=yesterday.version)).version != yesterday.version
        assert len(list(tmp_path.glob("*.parquet"))) == len(company.describe())


def test_threads_that_start_at_once_generate_once(tmp_path, today):
    with closing(SampleConnector(tmp_path, today)) as company, ThreadPoolExecutor(4) as pool:
        versions = {evidence.version for evidence in pool.map(company.query, [TOTAL] * 4)}
        assert versions == {f"{len(company.describe())}.0"}


def test_processes_that_start_at_once_generate_once(company, tmp_path, today):
    with two_processes() as race:
        first, second = race(*[(partial(SampleConnector, tmp_path, today), "query", TOTAL)] * 2)
    assert first.version == second.version == f"{len(company.describe())}.0"
    assert first.lines == second.lines == company.query(TOTAL).lines


def test_files_that_vanish_in_mid_read_are_made_again(company, monkeypatch):
    expected, fetch = company.query(TOTAL).lines, connector.fetch

    def fetch_after_losing_the_files(*arguments):
        monkeypatch.undo()
        for file in company.shelf.folder.glob("*.parquet"):
            file.unlink()
        return fetch(*arguments)

    monkeypatch.setattr(connector, "fetch", fetch_after_losing_the_files)
    assert company.query(TOTAL).lines == expected
