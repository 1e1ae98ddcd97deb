"""What the stand-ins' parsers for SOQL and OData share."""

import operator
import re

COMPARE = {"lt": operator.lt, "le": operator.le, "gt": operator.gt, "ge": operator.ge}


class Refusal(Exception):
    def __init__(self, code, message, status=400):
        self.code, self.message, self.status = code, message, status


def folded(value):
    return value.lower() if isinstance(value, str) else value


def aggregated(function, values):
    values = [value for value in values if value is not None]
    if function == "count":
        return len(values)
    return {"sum": sum, "min": min, "max": max}[function](values) if values else None


def grouped(rows, keys):
    """Text is grouped without regard to case. With no keys there is one group, even of no rows."""
    groups = {} if keys else {(): []}
    for row in rows:
        groups.setdefault(tuple(folded(key(row)) for key in keys), []).append(row)
    return list(groups.values())


def ordered(rows, orders):
    """Each order is a function and whether it descends. Empty values come first."""
    for key, descending in reversed(orders):
        rows = sorted(rows, key=lambda row: (key(row) is not None, folded(key(row))), reverse=descending)
    return rows


class Parser:
    """A subclass gives `TOKEN`, the vendor's code for `MALFORMED` text, and `comparison`."""

    def __init__(self, text):
        self.tokens = re.findall(self.TOKEN, text, re.DOTALL)[::-1]

    def peek(self):
        return self.tokens[-1].lower() if self.tokens else ""

    def next(self):
        if not self.tokens:
            raise Refusal(self.MALFORMED, "unexpected end")
        return self.tokens.pop()

    def take(self, word):
        return self.peek() == word and self.next()

    def expect(self, *words):
        for word in words:
            if not self.take(word):
                raise Refusal(self.MALFORMED, f"expected {word}, found {self.peek()}")

    def end(self):
        if self.tokens:
            raise Refusal(self.MALFORMED, f"unexpected token: {self.peek()}")

    def several(self, parse, between=","):
        found = [parse()]
        while self.take(between):
            found.append(parse())
        return found

    def bracketed(self, parse):
        self.expect("(")
        found = parse()
        self.expect(")")
        return found

    def condition(self):
        """Mixing `and` with `or` needs brackets."""
        parts = [self._term()]
        if (word := self.peek()) not in ("and", "or"):
            return parts[0]
        self.next()
        parts += self.several(self._term, word)
        join = all if word == "and" else any
        return lambda row: join(part(row) for part in parts)

    def _term(self):
        return self.bracketed(self.condition) if self.peek() == "(" else self.comparison()
