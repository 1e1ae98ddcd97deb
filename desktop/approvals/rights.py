"""What the policy gives one person in one system, and in the documents."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass

from connectors import Cell, Dataset, Filter, Operation
from connectors.contract.operators import COMPARE, SEARCHES, WITHOUT_VALUES
from connectors.contract.organisation import Permission
from connectors.documents import Document, Hit, Library
from desktop.approvals.policy_names import fits, key

DOCUMENTS = "documents"


@dataclass(frozen=True)
class Rights:
    scope: Mapping[str, tuple[Filter, ...]]
    # None where the policy leaves the system open.
    permissions: tuple[Permission, ...] | None

    @property
    def narrows(self) -> bool:
        return bool(self.scope) or self.permissions is not None

    def reads(self, dataset: str) -> bool:
        return self._line(dataset).may != "nothing"

    def rows(self, dataset: str) -> tuple[Filter, ...]:
        own = (item for name, items in self.scope.items() if key(name) == key(dataset) for item in items)
        return (*own, *self._line(dataset).rows)

    def drafts(self, dataset: str, op: Operation, fields: Collection[str] = ()) -> bool:
        line = self._line(dataset)
        these_fields = op != "update" or not line.fields or set(map(key, fields)) <= set(map(key, line.fields))
        return line.may == "draft" and op in (line.operations or (op,)) and these_fields

    def narrowed(self, dataset: Dataset) -> Dataset:
        """Without whatever leads to a dataset that may not be read."""
        if self.permissions is None:
            return dataset
        return dataset.but(
            relations=tuple(relation for relation in dataset.relations if self.reads(relation.target)),
            fields=tuple(
                field if not field.target or self.reads(field.target.dataset) else field.but(target=None)
                for field in dataset.fields
                if not field.link or self.reads(field.link.dataset)
            ),
        )

    def _line(self, dataset: str) -> Permission:
        for line in self.permissions or ():
            if not line.datasets or any(fits(dataset, name) for name in line.datasets):
                return line
        return Permission(connection="", may="draft" if self.permissions is None else "nothing")


class PermittedDocuments(Library):
    """A library without the documents that a person may not read."""

    def __init__(self, library: Library, rights: Callable[[], Rights]) -> None:
        self._library, self._rights = library, rights

    def documents(self) -> tuple[Document, ...]:
        rights = self._rights()
        return tuple(document for document in self._library.documents() if rights.reads(document.name))

    def search(self, words: str, *, within: Collection[str] | None = None, limit: int = 3) -> tuple[Hit, ...]:
        names = [each.name for each in self.documents() if within is None or each.name in within]
        return self._library.search(words, within=names, limit=limit) if names else ()

    def remove(self, name: str) -> None:
        self._library.remove(name)


def passes(item: Filter, value: str | float) -> bool:
    if item.op in ("is", "is_not"):
        return (str(value) in map(str, item.values)) == (item.op == "is")
    if item.op in SEARCHES:
        return any(str(part).casefold() in str(value).casefold() for part in item.values)
    if item.op in WITHOUT_VALUES:
        return item.op == "not_empty"
    bounds = zip(item.spec.signs, item.values, strict=False)
    return all(_compared(COMPARE[sign], value, bound) for sign, bound in bounds)


def _compared(test: Callable[..., bool], value: str | float, bound: Cell) -> bool:
    try:
        return test(float(value), float(str(bound)))
    except ValueError:  # Dates, which are ISO text.
        return test(str(value), str(bound))
