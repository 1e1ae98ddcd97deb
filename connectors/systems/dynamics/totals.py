"""Counts and totals with `$apply`, which takes in at most 50,000 rows at a time."""

import unicodedata
from datetime import datetime, timedelta

from connectors.base.errors import InvalidInput
from connectors.base.i18n import tr
from connectors.crm.comparisons import Comparison
from connectors.crm.source import Where
from connectors.crm.table import CrmColumn, CrmTable
from connectors.remote import Job, Partial, Summary, Totals
from connectors.systems.dynamics.api import FORMATTED, DynamicsApi, Row, TooManyRows, shown
from connectors.systems.dynamics.odata import cell_in, filter_of

# No more groups than this come back, and there is no next page.
MOST_GROUPS = 5_000
_SECOND, _NOTHING = timedelta(seconds=1), Summary(0, None, None, None)


class Adding:
    """One `Totals`. `InvalidInput` means that Dataverse cannot give them whole."""

    def __init__(self, api: DynamicsApi, table: CrmTable, totals: Totals, job: Job) -> None:
        self._api, self._table, self._job, self._collection = api, table, job, table.facts["collection"]
        self._keys = [table.columns[group.field] for group in totals.groups]
        self._numbers = [table.columns[field.name] for field in totals.numbers]
        self.statements: list[str] = []

    def lines(self, where: Where, span: Where | None = None) -> list[Partial]:
        """Too many rows are halved by the time of their creation, again and again."""
        narrowed = [*where, *(span or ())]
        try:
            return self._at_once(narrowed)
        except TooManyRows:
            if not (made := self._table.columns.get("createdon")):
                raise
            first, last = (self._end(made, narrowed, direction) for direction in ("asc", "desc"))
            if first == last:
                raise
            middle = first + max((last - first) // _SECOND // 2, 1) * _SECOND
            halves = (
                [Comparison(made, "ge", (start,)), Comparison(made, "lt", (end,))]
                for start, end in ((first, middle), (middle, last + _SECOND))
            )
            return [line for half in halves for line in self.lines(where, half)]

    def _at_once(self, where: Where) -> list[Partial]:
        """`$apply` counts only rows, so each number has a request of its own, over the rows that hold it."""
        counts = self._grouped(where, "$count as n")
        summaries = []
        for column in self._numbers:
            figures = ", ".join(f"{column.path} with {function} as a_{function}" for function in ("sum", "min", "max"))
            found = self._grouped([*where, Comparison(column, "not_null")], f"$count as n, {figures}")
            summaries.append({key: _summary(row, column) for key, row in found.items()})
        return [
            Partial(
                tuple(cell_in(row, column) for column in self._keys),
                row.get("n", 0),
                tuple(each.get(key, _NOTHING) for each in summaries),
            )
            for key, row in counts.items()
        ]

    def _grouped(self, where: Where, figures: str) -> dict[tuple[str, ...], Row]:
        paths, steps = [column.path for column in self._keys], f"aggregate({figures})"
        steps = f"groupby(({','.join(dict.fromkeys(paths))}),{steps})" if paths else steps
        steps = f"filter({filter_of(where)})/{steps}" if where else steps
        page = self._api.get(self._collection, self._job.stop, apply=steps)
        names = [column.path for column in self._keys if column.shape == "name"]
        is_nameless = any(row.get(path) and f"{path}@{FORMATTED}" not in row for row in page["value"] for path in names)
        # Which spelling stands for a group may differ from one request to the next.
        found = {tuple(_folded(row.get(path)) for path in paths): row for row in page["value"]}
        if is_nameless or "@odata.nextLink" in page or not len(found) == len(page["value"]) < MOST_GROUPS:
            raise InvalidInput(tr("Narrow the request."))
        self.statements.append(shown(self._collection, apply=steps))
        return found

    def _end(self, made: CrmColumn, where: Where, direction: str) -> datetime:
        options = {"select": made.path, "filter": filter_of(where), "orderby": f"{made.path} {direction}", "top": 1}
        return datetime.fromisoformat(self._api.rows(self._collection, self._job.stop, **options)[0][made.path])


def _summary(row: Row, column: CrmColumn) -> Summary:
    return Summary(row.get("n", 0), *(column.number(row.get(f"a_{each}")) for each in ("sum", "min", "max")))


def _folded(value: object) -> str:
    """As the database compares text: without case, accents or trailing spaces."""
    letters = unicodedata.normalize("NFKD", "\0" if value is None else str(value)).casefold().rstrip()
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
