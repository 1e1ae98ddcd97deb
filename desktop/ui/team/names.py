"""What people call the systems, datasets and fields that the policy names."""

from collections import Counter
from collections.abc import Iterable, Mapping

from connectors import Dataset, Filter, tr
from desktop.approvals.rights import DOCUMENTS
from desktop.ui.ask.subjects import FILES, SAMPLE

Systems = Mapping[str, tuple[Dataset, ...]]


class Names:
    """A policy can name what this desk does not have. That is shown as it is written."""

    def __init__(self, systems: Systems) -> None:
        self._own = {SAMPLE: tr("Sample company"), FILES: tr("Your files"), DOCUMENTS: tr("Documents")}
        self._described = systems
        datasets = [dataset for each in systems.values() for dataset in each]
        self.systems = {name: self.system(name) for name in systems}
        self.datasets = _distinct((dataset.name, dataset.shown) for dataset in datasets)
        self.fields = _distinct((field.name, field.shown) for dataset in datasets for field in dataset.own_fields)
        self._by_name = {field.name: field for dataset in datasets for field in dataset.own_fields}

    def described(self, system: str) -> tuple[Dataset, ...]:
        return self._described.get(system, ())

    def of_values(self, condition: Filter) -> str:
        field = self._by_name.get(condition.field)
        return ", ".join(field.shown_value(str(value)) if field else str(value) for value in condition.values)

    def system(self, name: str) -> str:
        return self._own.get(name, name)

    def of_datasets(self, *names: str) -> str:
        return ", ".join(self.datasets.get(name, name) for name in names)

    def of_fields(self, *names: str) -> str:
        return ", ".join(self.fields.get(name, name) for name in names)


def _distinct(labelled: Iterable[tuple[str, str]]) -> dict[str, str]:
    """A rule must not be put on the wrong thing, so a label stands in for a name only where the two go one to one."""
    pairs = dict.fromkeys(labelled)
    names, labels = Counter(name for name, _ in pairs), Counter(label for _, label in pairs)
    return {name: label if names[name] == labels[label] == 1 else name for name, label in pairs}
