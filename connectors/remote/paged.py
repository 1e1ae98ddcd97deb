"""A source whose system filters, counts and adds up what it can. The rest is paged through and finished here."""

import threading
from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from connectors.description import Dataset, Field
from connectors.errors import InvalidInput
from connectors.i18n import tr
from connectors.query import Filter, Group, Query
from connectors.remote.source import Job, Partial, Read, Record, Source, Totals
from connectors.tables.answering import Found
from connectors.tables.engine import open_duckdb
from connectors.value import Cell

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection


class PagedSource(Source):
    """Only `pages` is needed. Each other method saves fetching, and never changes a figure."""

    # A read stops here, and says that it is incomplete.
    most_rows = 250_000
    # The system takes "east" and "East" for one value.
    ignores_case = False

    _duck: "DuckDBPyConnection | None" = None
    _opening = threading.Lock()

    @abstractmethod
    def pages(self, read: Read, job: Job) -> Iterable[Sequence[Record]]:
        """Fetch each page only when it is asked for. At a cap of the system's, call `job.cut_short` and end."""

    def applies(self, dataset: Dataset, field: Field, item: Filter) -> bool:
        return False

    def count(self, dataset: Dataset, filters: tuple[Filter, ...], job: Job) -> int | None:
        """None if the system cannot say exactly."""
        lines = self.totals(Totals(dataset, (), (), filters), job)
        return None if lines is None else sum(line.rows for line in lines)

    def totals(self, totals: Totals, job: Job) -> Sequence[Partial] | None:
        """None if the system cannot give them whole: for these fields, or for so many groups or rows."""
        return None

    def defined(
        self, dataset: Dataset, field: Field, groups: tuple[Group, ...], filters: tuple[Filter, ...], job: Job
    ) -> Mapping[tuple[Cell, ...], float | None]:
        """A measure of the system's own, by group. It cannot be finished here, so every group, grain and filter,
        on linked fields too, is applied exactly or refused with `InvalidInput`."""
        raise InvalidInput(tr("{field} cannot be worked out here.").format(field=field.shown))

    def answer(self, query: Query, datasets: Mapping[str, Dataset], job: Job) -> Found:
        from connectors.remote.planning import Plan

        with self._opening:
            self._duck = self._duck or open_duckdb()
        with self._duck.cursor() as cursor:
            return Plan(self, query, datasets, job, cursor).answer()

    def close(self) -> None:
        if self._duck:
            self._duck.close()
        self._duck = None
