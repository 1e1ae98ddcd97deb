"""The connector contract over a `Source`."""

import hashlib
import json
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial

from connectors.base.errors import CountersignError, InvalidInput, NotPermitted, Stale
from connectors.base.i18n import tr
from connectors.base.progress import report_progress
from connectors.connector import Connector
from connectors.contract.change import Change, ChangeRequest, RowChange, RowOutcome
from connectors.contract.description import ROW, Dataset, Offered, with_written
from connectors.contract.query import Evidence, Query
from connectors.engine.answering import Found
from connectors.engine.duck import quoted
from connectors.engine.name_search import names_in
from connectors.engine.query_sql import QuerySql
from connectors.kinds import Setup
from connectors.previewing import previewed
from connectors.remote.descriptions import KeptDescription
from connectors.remote.http import understood
from connectors.remote.journal import WriteJournal
from connectors.remote.source import Job, Record, Source, WritingSource
from connectors.stop import StopSignal, heeded

# Names that are new in the system become known after this long, or when the connection is tested.
FRESH_SECONDS = 4 * 3600
# With no datasets chosen, no more than this many of the suggested ones are connected.
MOST_SUGGESTED = 30


class RemoteConnector(Connector):
    def __init__(self, setup: Setup, source: Source) -> None:
        self.name, self.source, self._setup = setup.name, source, setup
        basis = json.dumps([setup.name, dict(setup.settings), setup.datasets], sort_keys=True)
        self._kept = KeptDescription(setup.folder, hashlib.sha256(basis.encode()).hexdigest())
        self._journal = WriteJournal(setup.name, setup.folder, self._write, self._look_up)
        self._surveying = threading.Lock()

    def check(self, stop: StopSignal) -> str:
        with understood(self.name):
            return self.source.check(stop)

    def offers(self, stop: StopSignal) -> tuple[Offered, ...]:
        with understood(self.name):
            return tuple(self.source.offers(stop))

    def describe(self) -> tuple[Dataset, ...]:
        if (datasets := self._kept.datasets()) is None:
            self.refresh(heeded(), if_old=True)
        return datasets or self._kept.datasets() or ()

    def refresh(self, stop: StopSignal, *, if_old: bool = False) -> None:
        with self._surveying:
            if not if_old or self._kept.seconds_old > FRESH_SECONDS:
                self._kept.keep(self._survey(stop))

    def learn_names(self, dataset: str, texts: Sequence[str], stop: StopSignal) -> bool:
        described = self.dataset(dataset)
        # Where the system cannot apply the condition, every record would be fetched for the sake of one name.
        applies = partial(self.source.applies, described)
        if found := names_in(described, texts, lambda query: self.query(query, stop).lines, applies):
            self._kept.amend(dataset, lambda old: with_written(old, found, 0))
        return bool(found)

    def query(self, query: Query, stop: StopSignal | None = None) -> Evidence:
        dataset = self.dataset(query.dataset)
        query = query.but(date_field=query.date_field or dataset.date_field, version=None)
        if ROW in query.fields_used():
            raise InvalidInput(
                tr("The rows of “{name}” have no key, so one cannot be picked out.").format(name=dataset.shown)
            )
        # Compiling it refuses whatever makes no sense, before anything is sent.
        statement = QuerySql(query, dataset, quoted)
        statement.figures() if query.measures else statement.records()
        found = self._answer(query, {each.name: each for each in self.describe()}, stop or heeded())
        return found.evidence(self.name, dataset, query)

    def preview(self, request: ChangeRequest) -> Change:
        with understood(self.name):
            source = self._writer
            change = previewed(self, request, source.account())
            source.vet(self.dataset(change.dataset), change)
        return change

    def apply(self, change: Change, token: str) -> tuple[RowOutcome, ...]:
        return self._journal.apply(change, token, self._writer.account())

    def outcome_of(self, token: str) -> tuple[RowOutcome, ...]:
        return self._journal.outcome_of(token)

    def close(self) -> None:
        self.source.close()
        self._journal.close()
        self._kept.close()

    @property
    def _writer(self) -> WritingSource:
        if not isinstance(self.source, WritingSource):
            raise NotPermitted(tr("“{name}” can only be read.").format(name=self.name))
        return self.source

    def _survey(self, stop: StopSignal) -> list[Dataset]:
        from connectors.remote.survey import related, surveyed

        offered = {each.name: each for each in self.offers(stop)}
        names = self._setup.datasets or [name for name, each in offered.items() if each.suggested][:MOST_SUGGESTED]
        if gone := [name for name in names if name not in offered]:
            raise InvalidInput(
                tr("{name} has no data called “{data}” that you may read.").format(name=self.name, data=gone[0]),
                tr("Choose the connection's data again."),
            )
        datasets, samples = list[Dataset](), dict[str, Found]()
        relating = self.source.hides_relations and 1 < len(names) <= MOST_SUGGESTED
        for name in names:
            report_progress(tr("Getting to know {data}…").format(data=offered[name].label))
            try:
                with understood(self.name):
                    plain = self.source.dataset(name, stop)
                if plain.fields:
                    ask = partial(self._answer, datasets={name: plain}, stop=stop)
                    sample = ask(Query(dataset=name, limit=self.source.sample_rows))
                    datasets.append(surveyed(plain, sample, self.source, ask))
                    samples |= {name: sample} if relating else {}
            except (InvalidInput, NotPermitted) as error:
                # One that was only suggested is left out, and does not keep the others from being used.
                if self._setup.datasets or (name == names[-1] and not datasets):
                    failed = tr("“{data}” could not be read.").format(data=offered[name].label)
                    raise InvalidInput(
                        f"{failed} {error.message}", tr("Choose the connection's data again.")
                    ) from error
        return related(datasets, samples) if relating else datasets

    def _answer(self, query: Query, datasets: Mapping[str, Dataset], stop: StopSignal) -> Found:
        stop.check()
        job = Job(stop)
        with understood(self.name):
            found = self.source.answer(query, datasets, job)
        return found.but(
            notes=(*found.notes, *job.notes),
            complete=found.complete and job.complete,
            capped=not job.complete,
            statement="\n\n".join(dict.fromkeys(job.statements)),
        )

    def _write(self, name: str, row: RowChange, marker: str) -> RowOutcome:
        dataset, source = self.dataset(name), self._writer
        if row.op not in dataset.operations:
            raise NotPermitted(tr("That kind of change cannot be made to “{name}”.").format(name=dataset.shown))
        if row.op == "create":
            return self._written(name, row, source.create(dataset, row.after, marker))
        key = str(row.record)
        if not (present := self._current(dataset, key, row.before)):
            return RowOutcome(state="stale", record=key, reason=tr("The record no longer exists."))
        if not _holds(present[0], row.before):
            raise Stale
        source.update(dataset, key, row.after, present[1])
        return self._written(name, row, key)

    def _look_up(self, name: str, row: RowChange, marker: str) -> RowOutcome | None:
        """A record that still holds its old values may yet be written, so that stays in doubt."""
        dataset, key = self.dataset(name), row.record
        if key is None:
            with understood(self.name):
                key = self._writer.created(dataset, row.after, marker)
        elif not (present := self._current(dataset, key, row.after)) or not _holds(present[0], row.after):
            return None
        return self._written(name, row, key) if key else None

    def _current(self, dataset: Dataset, key: str, values: Record) -> tuple[Record, str] | None:
        with understood(self.name):
            return self._writer.current(
                dataset, key, [field for field in dataset.stored_fields if field.name in values]
            )

    def _written(self, name: str, row: RowChange, key: str) -> RowOutcome:
        with suppress(CountersignError):  # The row has been written, even if its values cannot be remembered.
            self._kept.amend(name, lambda old: with_written(old, [row.after | {old.key: key}], int(row.op == "create")))
        return RowOutcome(state="written", record=key)


def _holds(record: Record, values: Record) -> bool:
    return all((None if record.get(name) == "" else record.get(name)) == value for name, value in values.items())
