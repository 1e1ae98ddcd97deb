"""Reads a file's tables into a scratch folder, with what the person has said about files of their shape."""

import hashlib
import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from contextvars import copy_context
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from connectors.base.errors import Stopped, UnreadableFile
from connectors.base.i18n import tr
from connectors.engine.duck import literal, open_duckdb
from connectors.files import formats
from connectors.files.formats import Digest
from connectors.files.importer import Imported, import_sheet
from connectors.files.job import THREADS, Answers, ImportJob
from connectors.files.reading import AUTO
from connectors.files.text_file import read_text_file
from connectors.files.workbook import read_workbook
from connectors.stop import StopSignal
from connectors.tables import StoredTable

# Beyond this, an import spills to the scratch folder.
IMPORT_MEMORY = "640MB"


@dataclass
class Arrival:
    path: Path
    # Biggest first.
    imports: list[Imported]
    origin: dict[str, str]


@dataclass
class StatedChoices:
    """What the person says now, and what they said about the tables in the workspace."""

    choices: Mapping[str, str]
    tables: Iterable[StoredTable]
    stem: str
    # The sheets that `choices` is about. None is all.
    sheets: set[str] | None = None

    def about(self, sheet: str, fits: Callable[[Mapping[str, str], Mapping[str, str]], bool]) -> Answers:
        """`fits` is given a table's origin and answers. The sheet's own version counts first, then the latest."""

        def nearness(origin: Mapping[str, str]) -> tuple[bool, int]:
            return (origin["stem"], origin.get("sheet", sheet)) == (self.stem, sheet), int(origin.get("read", 0))

        origins = sorted((table.origin for table in self.tables), key=nearness, reverse=True)
        known = (answers for origin in origins if fits(origin, answers := json.loads(origin["answers"])))
        answers = next(known, {}) | dict(self.choices if self.sheets is None or sheet in self.sheets else {})
        return Answers({choice: option for choice, option in answers.items() if option != AUTO})


@contextmanager
def job_in(folder: Path, path: Path, stop: StopSignal, progress: Callable[[str], None]) -> Iterator[ImportJob]:
    import duckdb

    folder.mkdir(parents=True, exist_ok=True)
    with (
        TemporaryDirectory(prefix="import-", dir=folder) as scratch,
        ExitStack() as closing,
        ThreadPoolExecutor(1, "engine") as pool,
    ):

        def start() -> duckdb.DuckDBPyConnection:
            duck = closing.enter_context(open_duckdb())
            duck.execute(f"SET temp_directory = {literal(scratch)}; SET memory_limit = '{IMPORT_MEMORY}'")
            duck.execute(f"SET threads = {THREADS}")
            closing.enter_context(stop.interrupting(duck.interrupt))
            return duck

        try:
            yield ImportJob(path, Path(scratch), pool.submit(copy_context().run, start).result, stop, progress)
        except duckdb.InterruptException as error:
            raise Stopped from error
        except (duckdb.OutOfMemoryException, duckdb.IOException, MemoryError) as error:
            raise UnreadableFile(
                tr("There is not enough memory or disk space to read “{file}”.").format(file=path.name),
                tr("Free some space, or export fewer rows or columns."),
            ) from error
        except duckdb.InvalidInputException as error:
            raise formats.cut_short(path.name) from error


def take_in(job: ImportJob, digest: Digest, said: StatedChoices) -> Arrival:
    job.progress(tr("Reading “{file}”…").format(file=job.path.name))
    # The encoding is needed before the headers can be read, so it is remembered by the first line's bytes.
    with job.path.open("rb") as file:
        opening = hashlib.sha256(file.readline(4096)).hexdigest()
    by_opening = said.about(job.path.stem, lambda origin, _: origin["opening"] == opening)
    encoding = Answers({choice: option for choice, option in by_opening.items() if choice == "encoding"})
    sheets = read_workbook(job) if formats.is_workbook(job.path) else [read_text_file(job, encoding)]
    imports = []
    while sheets:
        if found := import_sheet(job, sheets.pop(0), said.about):
            found.answers.update(encoding)
            imports.append(found)
            sheets[:0] = [found.rest] if found.rest else []
    if not imports:
        raise formats.empty(job.path.name)
    job.progress(tr("Listing the values…"))
    job.clear()
    imports.sort(key=lambda item: -item.dataset.rows * len(item.dataset.fields))
    return Arrival(job.path, imports, {"digest": digest(), "opening": opening, "sheets": str(len(imports))})
