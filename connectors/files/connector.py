"""The files that a person has added, and their versions."""

import hashlib
import json
import os
import uuid
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from connectors.description import Dataset
from connectors.errors import Stopped, UnreadableFile
from connectors.files import formats
from connectors.files.importer import Imported, import_sheet
from connectors.files.job import Answers, Job
from connectors.files.relations import Run, relations_of
from connectors.files.text_file import read_text_file
from connectors.files.workbook import read_workbook
from connectors.i18n import tr
from connectors.stop import StopSignal
from connectors.tables import Shelf, Table, TableConnector, literal, open_duckdb

# Beyond this, an import spills to the scratch folder.
IMPORT_MEMORY = "640MB"
# Each thread needs its own share of that memory.
IMPORT_THREADS = 4


class FileConnector(TableConnector):
    def __init__(self, folder: Path) -> None:
        super().__init__("files", folder)

    def add(
        self,
        path: Path | str,
        *,
        choices: Mapping[str, str] | None = None,
        stop: StopSignal | None = None,
        progress: Callable[[str], None] | None = None,
    ) -> tuple[Dataset, ...]:
        """Copy a file's tables in, biggest first. `choices` answers an `AmbiguousFile`, or corrects a reading."""
        path, stop, choices = Path(path).expanduser().absolute(), stop or StopSignal(), dict(choices or {})
        try:
            is_workbook = formats.is_workbook(path)
            digest = formats.digest_of(path, stop)
            if not self._is_unchanged(path, digest, choices):
                with self._job(path, stop, progress or (lambda _: None)) as job:
                    job.progress(tr("Reading “{file}”…").format(file=path.name))
                    self._import(job, digest, choices, is_workbook=is_workbook)
        except OSError as error:
            raise UnreadableFile(
                tr("“{file}” could not be read: {reason}.").format(file=path.name, reason=error.strerror or error),
                tr("Close it in other programs, check that you may open it, and try again."),
            ) from error
        return tuple(self.dataset(table.dataset.name) for table in self._tables_of(path))

    def remove(self, dataset_name: str) -> None:
        """Take a dataset away. Earlier answers can still open its rows."""
        with self.shelf.exclusively(), self.shelf.cursor() as duck:
            self.shelf.withdraw(self.shelf.tables()[self.dataset(dataset_name).name])
            _relate(self.shelf, lambda sql: duck.execute(sql).fetchall())

    def originals(self) -> set[Path]:
        """The files that the present datasets were added from, which nothing may overwrite."""
        return {Path(path) for table in self.shelf.tables().values() for path in json.loads(table.origin["paths"])}

    def _tables_of(self, path: Path) -> list[Table]:
        tables = (table for table in self.shelf.tables().values() if table.origin["stem"] == path.stem)
        return sorted(tables, key=lambda table: int(table.origin["place"]))

    def _is_unchanged(self, path: Path, digest: str, choices: dict[str, str]) -> bool:
        tables = self._tables_of(path)
        if not tables or not all(
            table.origin["digest"] == digest
            and int(table.origin["sheets"]) == len(tables)
            and choices.items() <= json.loads(table.origin["answers"]).items()
            and self.shelf.path(table).exists()
            for table in tables
        ):
            return False
        for table in tables:
            if (paths := _paths(path, [table])) != table.origin["paths"]:
                self.shelf.revise(table.but(origin=table.origin | {"paths": paths}))
        return True

    @contextmanager
    def _job(self, path: Path, stop: StopSignal, progress: Callable[[str], None]) -> Iterator[Job]:
        import duckdb

        self.shelf.folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix="import-", dir=self.shelf.folder) as scratch, open_duckdb() as duck:
            duck.execute(f"SET temp_directory = {literal(scratch)}; SET memory_limit = '{IMPORT_MEMORY}'")
            duck.execute(f"SET threads = {min(IMPORT_THREADS, os.cpu_count() or 1)}")
            try:
                with stop.interrupting(duck.interrupt):
                    yield Job(path, Path(scratch), duck, stop, progress)
            except duckdb.InterruptException as error:
                raise Stopped from error
            except (duckdb.OutOfMemoryException, duckdb.IOException) as error:
                raise UnreadableFile(
                    tr("There is not enough memory or disk space to read “{file}”.").format(file=path.name),
                    tr("Free some space, or export fewer rows or columns."),
                ) from error
            except duckdb.InvalidInputException as error:
                raise formats.cut_short(path.name) from error

    def _import(self, job: Job, digest: str, choices: dict[str, str], *, is_workbook: bool) -> None:
        # The encoding is needed before the headers can be read, so it is remembered by the first line's bytes.
        with job.path.open("rb") as file:
            opening = hashlib.sha256(file.readline(4096)).hexdigest()
        encoding = {
            key: value for key, value in self._answers("opening", opening, choices).items() if key == "encoding"
        }
        sheets = read_workbook(job) if is_workbook else [read_text_file(job, Answers(encoding))]
        found = (import_sheet(job, s, lambda shape: self._answers("shape", shape, encoding | choices)) for s in sheets)
        imports = sorted(filter(None, found), key=lambda item: -item.dataset.rows * len(item.dataset.fields))
        if not imports:
            raise formats.empty(job.path.name)
        job.progress(tr("Listing the values…"))
        # Frees the memory before the values are listed.
        for (table,) in job.run("SHOW TABLES"):
            job.run(f"DROP TABLE {table}")
        self._publish(job, imports, {"digest": digest, "opening": opening, "sheets": str(len(imports))})

    def _answers(self, by: str, value: str, choices: dict[str, str]) -> Answers:
        answers = Answers()
        for table in self.shelf.tables().values():
            if table.origin[by] == value:
                answers.update(json.loads(table.origin["answers"]))
        answers.update(choices)
        return answers

    def _publish(self, job: Job, imports: list[Imported], origin: dict[str, str]) -> None:
        """All of a file's sheets, or none."""
        stem, published = job.path.stem, []
        # Its own connection, so that questions are still answered while a large table's values are listed.
        shelf = Shelf(self.shelf.folder)
        try:
            with shelf.exclusively():
                earlier = {table.dataset.name: table for table in self._tables_of(job.path)}
                taken = {name.lower() for name in self.shelf.tables() if name not in earlier}
                origin = origin | {"stem": stem, "paths": _paths(job.path, list(earlier.values()))}
                for place, item in enumerate(imports):
                    name = f"{stem}.{item.dataset.name}" if place else stem
                    while name.lower() in taken:
                        name += "_"
                    dataset = item.dataset.but(name=name, label=item.dataset.label if len(imports) > 1 else stem)
                    own = {"place": str(place), "shape": item.shape, "answers": json.dumps(item.answers)}
                    dataset, lineage = self._succeeding(earlier.pop(name, None), dataset, origin | own)
                    published.append(shelf.publish(dataset, item.parquet, lineage=lineage, origin=origin | own))
                for table in earlier.values():
                    shelf.withdraw(table)
                _relate(shelf, job.run)
                job.stop.check()
        except BaseException:
            for table in published:
                self.shelf.path(table).unlink(missing_ok=True)
            raise
        finally:
            shelf.close()

    def _succeeding(self, earlier: Table | None, dataset: Dataset, origin: dict[str, str]) -> tuple[Dataset, str]:
        """The dataset and its lineage. Signed changes name rows by number, so they only fit the very same rows."""
        if earlier is None:
            return dataset, uuid.uuid4().hex
        if all(earlier.origin[key] == origin[key] for key in ("digest", "answers")):
            return dataset, earlier.lineage
        said = [
            tr("This replaces an earlier version, from “{file}”. Earlier answers still open their own rows.").format(
                file=earlier.dataset.source
            )
        ]
        if changed := len(self.shelf.changed_rows(earlier.lineage, self.shelf.version())):
            said.append(
                tr(
                    "Signed changes to {count:,} records stay with the earlier version, and are not in this one."
                ).format(count=changed)
            )
        return dataset.but(reading=(*dataset.reading, *said)), uuid.uuid4().hex


def _relate(shelf: Shelf, run: Run) -> None:
    tables = shelf.tables()
    stored = {
        name: (table.dataset, f"read_parquet({literal(str(shelf.path(table)))})")
        for name, table in tables.items()
        if shelf.path(table).exists()
    }
    for name, (dataset, _) in stored.items():
        if (relations := relations_of(dataset, stored, run)) != dataset.relations:
            shelf.revise(tables[name].but(dataset=dataset.but(relations=relations)))


def _paths(path: Path, earlier: list[Table]) -> str:
    known = {known for table in earlier for known in json.loads(table.origin["paths"])}
    return json.dumps(sorted({*known, str(path.resolve())}))
