"""The sample company behind the connector contract."""

from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

from connectors.base.errors import InvalidInput, Unavailable
from connectors.base.i18n import tr
from connectors.contract.change import Change, ChangeRequest, RowOutcome
from connectors.contract.query import Evidence, Query
from connectors.rules import check_attachments, checked_values
from connectors.sample.lists import edition
from connectors.sample.organisation import CONNECTION
from connectors.stop import StopSignal
from connectors.tables import TableConnector
from connectors.tables.snapshot import Snapshot


class SampleConnector(TableConnector):
    """Generated on first use, and again for each new day. Signed changes are kept."""

    def __init__(self, folder: Path, today: date) -> None:
        super().__init__(CONNECTION, folder)
        self._today = today

    def snapshot(self) -> Snapshot:
        snapshot = super().snapshot()
        if self._is_current(snapshot):
            return snapshot
        with self.shelf.exclusively():
            if not self._is_current(super().snapshot()):  # Another process may have got the lock first.
                self._generate()
        self.shelf.discard_replaced()
        return super().snapshot()

    def query(self, query: Query, stop: StopSignal | None = None) -> Evidence:
        try:
            return super().query(query, stop)
        except Unavailable:
            # A process with another date replaced the files in mid-read. The lock keeps it out this time.
            with self.shelf.exclusively():
                return super().query(query.but(version=None), stop)

    def preview(self, request: ChangeRequest) -> Change:
        from connectors.sample.crm import check, completed

        dataset = self.dataset(request.dataset)
        values = checked_values(dataset, request.op, request.values)
        change = super().preview(request.but(values=completed(self, dataset, request.op, values, self._today)))
        check(self, change)
        check_attachments(dataset, request.attachments)
        return change.but(rows=tuple(row.but(attachments=request.attachments) for row in change.rows))

    def apply(self, change: Change, token: str) -> tuple[RowOutcome, ...]:
        from connectors.sample.crm import check

        self.snapshot()  # Generating is not part of the write, and must not be undone with it.
        with self.shelf.exclusively():
            if not self.shelf.recall(token):
                try:
                    check(self, change)
                    self._keep_attachments(change, token)
                except InvalidInput as error:
                    self.shelf.remember(token, [RowOutcome(state="refused", reason=str(error)) for _ in change.rows])
            return super().apply(change, token)

    def _first_new_row(self, dataset: str) -> int:
        from connectors.sample.crm import FIRST_LOGGED_VISIT

        return FIRST_LOGGED_VISIT if dataset == "visits" else 1

    def _keep_attachments(self, change: Change, token: str) -> None:
        """The sample's mail goes nowhere, so its files go into `outbox/`, in a folder for each draft."""
        folder = self.shelf.folder / "outbox" / token
        for row in change.rows:
            check_attachments(self.dataset(change.dataset), row.attachments)
            try:
                for attachment in row.attachments:
                    folder.mkdir(parents=True, exist_ok=True)
                    (folder / attachment.name).write_bytes(attachment.content)
            except OSError as error:
                raise InvalidInput(
                    tr("Countersign could not use its files in {folder}.").format(folder=folder)
                ) from error

    @property
    def _origin(self) -> dict[str, str]:
        return {"today": self._today.isoformat(), "edition": edition()}

    def _is_current(self, snapshot: Snapshot) -> bool:
        tables, origin = snapshot.tables.values(), self._origin
        return bool(tables) and all(table.origin == origin and self.shelf.path(table).exists() for table in tables)

    def _generate(self) -> None:
        import duckdb

        from connectors.sample.generator import generate

        try:
            with TemporaryDirectory(dir=self.shelf.folder) as scratch:
                for dataset, parquet in generate(Path(scratch), self._today):
                    self.shelf.publish(dataset, parquet, lineage=f"{CONNECTION}/{dataset.name}", origin=self._origin)
        except (OSError, duckdb.IOException) as error:
            raise Unavailable(
                tr("Countersign could not use its files in {folder}.").format(folder=self.shelf.folder),
                tr("Check that the folder can be written to and that the disk is not full."),
            ) from error
