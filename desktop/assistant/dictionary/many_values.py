"""The values of a field that has thousands. Listing each one's senses would hold up every start."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from desktop.language.tokens import fold, keys_of, singular, words_of


class ManyValues:
    def __init__(self, values: Sequence[str]) -> None:
        self._values = values
        self.keys = [singular(key) if key[-1:] == "s" else key for key in keys_of(values)]
        self._known = frozenset(self.keys)

    def called(self, key: str) -> list[str]:
        found = key and key in self._known
        return [value for value, own in zip(self._values, self.keys, strict=True) if own == key] if found else []

    def with_word(self, key: str) -> Iterator[tuple[str, str]]:
        """Each name of two or three words that has this one, with the word as it stands there."""
        # "Lady" and "ladies" share all but an ending.
        stem, lines = key[:-1] if key[-1:] in ("y", "f") and len(key) > 2 else key, self._lines
        place = start = 0
        for found in re.finditer(f"{re.escape(stem)}.*", lines) if stem in lines else ():
            place, start = place + lines.count("\n", start, found.start()), found.start()
            value = self._values[place]
            if "@" not in value and 2 <= len(words := words_of(value)) <= 3:
                yield from ((value, word) for word in words if singular(word) == key)

    @cached_property
    def _lines(self) -> str:
        return "\n".join(fold(value).replace("\n", " ") for value in self._values)
