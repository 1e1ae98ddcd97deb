"""Traces each value of a call to the request, an earlier result or a default, and finds the words that none uses."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache

from rapidfuzz import fuzz

from connectors import tr
from desktop.assistant.arguments.calls import SkillCall
from desktop.assistant.arguments.slot import Atom
from desktop.assistant.arguments.understanding import Claim, Understanding
from desktop.assistant.conversation.form import Origin
from desktop.assistant.mentions.said import Said
from desktop.language.numerals import numerals_in
from desktop.language.periods import periods_in
from desktop.language.tokens import fold, key_of

# A form field has the least certain origin of its values.
DOUBT: tuple[Origin, ...] = ("said", "remembered", "found", "default", "guessed")


def least_sure(claims: Sequence[Claim]) -> Claim:
    return max(claims, key=lambda claim: (DOUBT.index(claim.origin), bool(claim.hint)), default=Claim("default"))


class Tracer:
    def __init__(self, understanding: Understanding, reread: Callable[[str], Understanding], said: Said) -> None:
        """`reread` reads the request as being about a given dataset, which a model may have chosen. `said` has the
        request before its spelling was mended."""
        self.understanding, self._reread, self._said, calendar = understanding, cache(reread), said, said.calendar
        self._request, self._typed = fold(understanding.request), said.folded or fold(understanding.request)
        self._periods = {named.period.iso for named in periods_in(self._request, calendar)}
        self._numbers = {numeral.value for numeral in numerals_in(self._request)}

    def trace(self, atoms: Sequence[Atom], dataset: str | None, known: set[Atom], usual: set[Atom]) -> Claim:
        """`known` holds the values of earlier calls and, as ("cell", value), of earlier results."""
        return least_sure([self._trace(atom, dataset, known, usual) for atom in atoms])

    def unused(self, atoms: Iterable[Atom], datasets: Sequence[str]) -> tuple[str, ...]:
        used = set(atoms)
        elsewhere = datasets and self.understanding.dataset not in datasets
        reading = self._about(datasets[0]) if elsewhere else self.understanding
        values = [
            key_of(str(atom[-1])) for atom in used if atom[0] in ("value", "set", "to", "text", "input", "argument")
        ]
        values += [
            key_of(str(getattr(atom[-1], "field", atom[-1])))
            for atom in used
            if atom[0] in ("measure", "group", "field", "dataset")
        ]
        dropped = [
            claim.words
            for atom, claim in reading.claims.items()
            if claim.words and claim.origin != "default" and not _is_covered(atom, used)
        ]
        unknown = [text for text in reading.unused if key_of(text) not in values and not self._is_quoted_in(text, used)]
        names = [
            name.text
            for name in reading.unclear
            if not any(fuzz.partial_ratio(key_of(name.text), value) >= 75 and len(value) > 2 for value in values)
        ]
        return tuple(dict.fromkeys([*names, *unknown, *dropped]))

    def _asks_for(self, op: str) -> bool:
        return bool(self._said.doing(*(("update", "assign", "take_over") if op == "update" else (op,))))

    def _is_quoted_in(self, text: str, used: set[Atom]) -> bool:
        return any(atom[0] in ("text", "set", "argument") and fold(text) in fold(str(atom[-1])) for atom in used)

    def _about(self, dataset: str | None) -> Understanding:
        by_skill = any(isinstance(call, SkillCall) for call in self.understanding.calls)
        known = dataset is None or by_skill or ("dataset", dataset) in self.understanding.claims
        return self.understanding if known else self._reread(str(dataset))

    def _trace(self, atom: Atom, dataset: str | None, known: set[Atom], usual: set[Atom]) -> Claim:
        kind, value = atom[0], atom[-1]
        claims = self._about(dataset).claims
        if kind in ("dataset", "tool") and atom not in self.understanding.claims:
            return Claim("found") if atom in known else Claim("guessed", hint=tr("The model chose this."))
        if kind == "op" and atom not in claims and self._asks_for(str(value)):
            return Claim("said")
        if kind == "measure" and "measure" in self._about(dataset).open:
            return Claim("guessed", hint=tr("The request does not say which figure it means."))
        if atom in claims:
            return claims[atom]
        if atom in usual or kind in ("text", "field"):
            return Claim("default")
        if atom in known:
            return Claim("found")
        if kind == "near_matches":
            return Claim("guessed")
        opposed = kind == "value" and any(other[:2] == atom[:2] and other[-1] == value for other in claims)
        plain = kind in ("set", "to", "input", "argument")
        plain = plain or (kind == "value" and atom[2] in ("is", "contains") and not opposed)
        if (
            (plain and self._says(value, self._typed if kind == "argument" else self._request))
            or (kind == "period" and value in self._periods)
            or (kind in ("argument", "set") and f"{value}/{value}" in self._periods)
            or (kind == "limit" and value in self._numbers)
        ):
            return Claim("said")
        if plain and ("cell", value) in known:
            return Claim("found")
        return Claim("guessed", hint=tr("The request does not say this in so many words."))

    def _says(self, value: object, request: str) -> bool:
        if isinstance(value, int | float):
            return value in self._numbers
        text = fold(str(value))
        start = request.find(text)
        edges = request[max(start - 1, 0) : start] + request[start + len(text) : start + len(text) + 1]
        return value is not None and start >= 0 and not any(edge.isalnum() and edge.isascii() for edge in edges)


def _is_covered(atom: Atom, used: set[Atom]) -> bool:
    if atom in used or atom[0] in ("dataset", "text"):
        return True
    if atom[0] == "input":
        # A model that follows a skill has no calls of the same shape to compare with.
        return not any(other[0] == "input" for other in used)
    if atom[0] == "field":
        return any(atom[1] in (getattr(other[-1], "field", None), other[1]) for other in used if len(other) > 1)
    if atom[0] == "date_field":
        return any(other[:2] == ("value", atom[1]) for other in used)
    if atom[0] == "value" and atom[2] == "is":
        # Named in the request, and used as a new value or as a person to write to.
        return ("set", atom[1], atom[3]) in used or ("to", atom[3]) in used
    if atom[0] == "to":
        return any(other[0] == "value" and other[-1] == atom[1] for other in used)
    # A comparison that was made with a calculation instead.
    return atom[0] == "show" and ("calculated",) in used
