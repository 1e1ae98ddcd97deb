"""How a key is declared, and how a policy is checked against its keys."""

from collections.abc import Callable, Mapping
from typing import Any, Generic, NamedTuple, TypeVar

from connectors.base.errors import NotPermitted
from connectors.base.i18n import sentences, tr
from connectors.central_policy.formats import Format
from connectors.central_policy.sources import Unreadable, place

T = TypeVar("T")
_RESTRICTS_NOTHING = object()


class Problem(NamedTuple):
    # Empty where the whole policy cannot be read.
    key: str
    message: str
    next_step: str

    def __str__(self) -> str:
        return f"{self.message} {self.next_step}"


class ListedKey(NamedTuple):
    key: str
    label: str
    shown: str


class KeyWords(NamedTuple):
    label: str
    meaning: str
    # What holds while a key that restricts is faulty.
    if_faulty: str = ""


class Key(Generic[T]):
    """Reads as its value, or as None if it is not set. `closed` is the value while it is faulty."""

    def __init__(
        self, form: Format[T], words: Callable[[], KeyWords], example: object, closed: object = _RESTRICTS_NOTHING
    ) -> None:
        self.format, self.words, self.example, self.closed = form, words, example, closed
        self.restricts = closed is not _RESTRICTS_NOTHING

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, policy: "Declared", owner: type) -> T | None:
        value: T | None = policy.values.get(self.name)
        return value


class Declared:
    def __init__(self, given: Mapping[str, object] | None = None, *, unreadable: Unreadable | None = None) -> None:
        given, keys = given or {}, self.declared()
        self.values: dict[str, Any] = {}
        self._unreadable, self._unknown = unreadable, sorted(given.keys() - {key.name for key in keys})
        self._faulty = {key.name: key for key in keys if unreadable and key.restricts}
        for key in (key for key in keys if key.name in given):
            try:
                self.values[key.name] = key.format.read(given[key.name])
            except (ValueError, RecursionError):
                self._faulty[key.name] = key
        self.values |= {name: key.closed for name, key in self._faulty.items() if key.restricts}

    @classmethod
    def declared(cls) -> list[Key[Any]]:
        return [key for key in vars(cls).values() if isinstance(key, Key)]

    def locks(self, key: str) -> bool:
        """Also while it is faulty, when its value may be None."""
        return key in self.values

    def is_faulty(self, key: str) -> bool:
        return key in self._faulty

    @property
    def has_failed_closed(self) -> bool:
        return any(key.restricts for key in self._faulty.values())

    @property
    def problems(self) -> list[Problem]:
        """They never quote a value, which might be a secret that was put there by mistake."""
        if self._unreadable:
            return [_unread(self._unreadable)]
        return [*map(_wrong, self._faulty.values()), *map(self._not_known, self._unknown)]

    def listed(self) -> list[ListedKey]:
        def shown(key: Key[Any]) -> str:
            return key.words().if_faulty if self.is_faulty(key.name) else key.format.show(self.values[key.name])

        return [ListedKey(key.name, key.words().label, shown(key)) for key in self.declared() if self.locks(key.name)]

    def refusal(self, key: str, message: str = "") -> NotPermitted:
        """If the key is faulty, it says so: the organisation may never have meant this."""
        fault = next((each for each in self.problems if each.key in (key, "")), None)
        ask = tr("If you need it changed, ask IT about “{key}” in the central policy.").format(key=key)
        return NotPermitted(message or tr("This is set by your organisation."), str(fault or ask))

    def _not_known(self, name: str) -> Problem:
        from difflib import get_close_matches

        near = get_close_matches(name.lower(), [key.name for key in self.declared()], 1)
        return Problem(
            name,
            tr("The central policy has an unknown key, “{key}”, which has no effect.").format(key=name[:80]),
            tr("Ask IT whether “{key}” was meant.").format(key=near[0])
            if near
            else tr("Ask IT to remove it, or to update Countersign."),
        )


def _wrong(key: Key[Any]) -> Problem:
    wrong = tr("In the central policy, “{key}” must be {expected}.").format(key=key.name, expected=key.format.expects())
    return Problem(
        key.name,
        sentences(wrong, key.words().if_faulty or tr("It has no effect.")),
        tr("Ask IT to correct it in {place}.").format(place=place()),
    )


def _unread(fault: Unreadable) -> Problem:
    if fault.detail:
        what = tr("The central policy cannot be read ({detail}).").format(detail=fault.detail)
        remedy = tr("Ask IT to correct it in {place}.")
    else:
        what = tr("The central policy cannot be trusted, as someone other than root could change it.")
        remedy = tr("Ask IT to give {place} and its folder to root, and to let nobody else write to them.")
    return Problem(
        "", sentences(what, tr("Everything that it could restrict is closed.")), remedy.format(place=place())
    )
