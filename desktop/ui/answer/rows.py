"""The rows behind a figure, read a page at a time as they are scrolled to."""

from PySide6.QtCore import Signal

from connectors import Connector, Evidence
from desktop.assistant import Column, Reading, formatting
from desktop.ui.kit.table import ROOT, Index, TextRows
from desktop.ui.kit.tasks import Tasks, in_words

PAGE = 200


class SourceRows(TextRows):
    read_later = Signal(object)
    failed = Signal(str)

    def __init__(self, reading: Reading, connector: Connector, tasks: Tasks) -> None:
        dataset = reading.dataset
        names = dict.fromkeys([*reading.leading_fields, *(field.name for field in dataset.stored_fields)])
        self._fields = [dataset.field(name) for name in names if not dataset.field(name).defined]
        super().__init__(
            [Column(label=formatting.field_name(dataset, f.name), numeric=f.kind == "number") for f in self._fields]
        )
        self._query, self._connector, self._tasks = reading.rows_query, connector, tasks
        self._dataset, self._wanting = dataset, True
        # For each row, the record's page in its system, or "".
        self.links: list[str] = []

    def canFetchMore(self, parent: Index = ROOT) -> bool:
        return self._wanting and not parent.isValid()

    def fetchMore(self, parent: Index = ROOT) -> None:
        if not self.canFetchMore(parent):
            return
        self._wanting = False
        query, connector = self._query, self._connector
        size = PAGE if query.limit is None else min(PAGE, query.limit - len(self.rows))
        page = query.but(limit=size, offset=query.offset + len(self.rows))
        self._tasks.start(
            self,
            lambda task: connector.query(page, task.stop),
            self._append,
            lambda error: self.failed.emit(in_words(error)),
        )

    def _append(self, page: Evidence) -> None:
        if page.version is None or page.version != self._query.version:
            self.read_later.emit(page.fetched_at)
        if not page.records:
            return
        self.beginInsertRows(ROOT, len(self.rows), len(self.rows) + len(page.records) - 1)
        self.rows += [
            [
                "" if (value := record.get(field.name)) is None else formatting.cell(field, value)
                for field in self._fields
            ]
            for record in page.records
        ]
        self.links += map(self._dataset.link_to, page.records)
        self.endInsertRows()
        self._wanting = len(page.records) == PAGE and len(self.rows) not in (page.rows, self._query.limit)
