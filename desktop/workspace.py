"""A workspace, wired once: the window and the command line each open one and pass its parts around."""

import threading
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from datetime import date
from pathlib import Path
from typing import Self

from connectors import Connector, Dataset, InvalidInput, Person, Query, StopSignal, tr
from connectors.documents import Document, Library, is_document
from connectors.export import export_rows
from connectors.files import FileConnector
from connectors.sample import ORGANISATION, SampleConnector, policies, skills
from desktop.approvals.desk import Desk
from desktop.approvals.executor import Executor
from desktop.approvals.ledger import Ledger
from desktop.approvals.policy import Policy
from desktop.assistant.assistant import Assistant
from desktop.assistant.dictionary.dictionary import Reach
from desktop.assistant.models.base import Model
from desktop.assistant.models.catalog import ModelCatalog
from desktop.assistant.skills.shelf import SkillShelf
from desktop.home import home
from desktop.store import Store


class Workspace:
    """Opening one is quick: data and models load when they are first used."""

    def __init__(
        self,
        folder: Path | None = None,
        *,
        today: date | None = None,
        person: str | None = None,
        model: Model | None = None,
    ) -> None:
        self.folder = folder or home() / "workspace"
        self._today, self._model = today, model
        self._choosing_model = threading.Lock()
        with ExitStack() as opened:
            self.store = Store(self.folder)
            opened.callback(self.store.close)
            self.files = FileConnector(self.folder / "files")
            self.sample = SampleConnector(self.folder / "sample", self.today())
            self._connectors: dict[str, Connector] = {"files": self.files, "sample": self.sample}
            for connector in self._connectors.values():
                opened.callback(connector.close)
            self.library = Library(self.folder / "documents", policies())
            opened.callback(self.library.close)
            self.skills = SkillShelf(self.folder / "skills", skills)
            self.models = ModelCatalog(home())
            self.policy = Policy(ORGANISATION)
            self._ledger = Ledger(self.store)
            self._executor = Executor(self._ledger, self._connectors, self.folder / "executor.lock")
            self.view_as(person or self.people[0].id)
            self._executor.recover()
            self._opened = opened.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def today(self) -> date:
        return self._today or date.today()

    @property
    def people(self) -> tuple[Person, ...]:
        return self.policy.organisation.people

    def view_as(self, person_id: str) -> None:
        """Replaces `person`, `access`, `desk` and `assistant`."""
        self.person = self.policy.person(person_id)
        self.access = {name: self.policy.access(system, self.person) for name, system in self._connectors.items()}
        self.desk = Desk(self.person, self._ledger, self.policy, self.access, self._executor)
        reach = Reach(self.person, self.access, self.library, self.skills, self.policy.organisation.connection)
        self.assistant = Assistant(self.store, reach, self.desk, self.model, self.today)

    @property
    def model_name(self) -> str | None:
        name: str | None = self.store.setting("model")
        # Another workspace may have removed it since.
        return name if any(entry.name == name for entry in self.models.entries()) else None

    def use_model(self, name: str | None) -> None:
        if name:
            self.models.entry(name)
        with self._choosing_model:
            self.store.set_setting("model", name)
            if self._model:
                self._model.close()
            self._model = None

    def model(self) -> Model | None:
        """The model in use, not yet started. The environment's wins over the workspace's."""
        with self._choosing_model:
            if self._model is None:
                name = self.model_name
                self._model = self.models.from_environment() or (self.models.open(name) if name else None)
            return self._model

    def add_document(
        self, path: Path, *, stop: StopSignal | None = None, progress: Callable[[str], None] | None = None
    ) -> Document:
        document = self.library.add(path, stop=stop, progress=progress)
        self.store.log.record(self.person.id, "file", document.name, {"path": str(path)})
        return document

    def add_file(
        self,
        path: Path,
        *,
        choices: Mapping[str, str] | None = None,
        stop: StopSignal | None = None,
        progress: Callable[[str], None] | None = None,
    ) -> tuple[Dataset, ...]:
        datasets = self.files.add(path, choices=choices, stop=stop, progress=progress)
        self.store.log.record(
            self.person.id, "file", datasets[0].name, {"path": str(path), "rows": [d.rows for d in datasets]}
        )
        return datasets

    def connection_of(self, dataset: str) -> str:
        """The connection that holds a dataset of this name. The person's own files come first."""
        names = []
        for connection, access in self.access.items():
            names += [described.name for described in access.describe()]
            if dataset in names:
                return connection
        raise InvalidInput(
            tr("There is no data called “{name}”.").format(name=dataset),
            tr("Choose one of: {names}.").format(names=", ".join(names)),
        )

    def export(self, connection: str, query: Query, to: Path, stop: StopSignal | None = None) -> int:
        if to.resolve() in self.files.originals():
            raise InvalidInput(
                tr("That is your original file, which Countersign never changes."), tr("Choose another name.")
            )
        rows = export_rows(self.access[connection], query, to, stop=stop)
        self.store.log.record(self.person.id, "export", query.dataset, {"query": query, "to": str(to), "rows": rows})
        return rows

    def close(self) -> None:
        if self._model:
            self._model.close()
        self._opened.close()


def reads_as_document(path: Path) -> bool:
    """A text file is a table if its first lines all have the same number of tabs, commas or semicolons."""
    if path.suffix.lower() != ".txt" or not path.is_file():
        return is_document(path)
    with path.open("rb") as file:
        lines = [line for line in file.read(8192).splitlines()[:-1] if line.strip(b"\0 ")][:20]
    counts = [{line.count(mark) for line in lines} for mark in (b"\t", b",", b";", b"|")]
    return not any(len(each) == 1 and 0 not in each for each in counts)
