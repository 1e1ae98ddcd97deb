"""Parses a DAX query into nested tuples, each of which begins with its kind."""

import re

TOKEN = re.compile(
    r"""\s*(?:(?P<text>"(?:[^"]|"")*")|(?P<table>'(?:[^']|'')*')|(?P<member>\[(?:[^\]]|\]\])*\])"""
    r"|(?P<number>\d+(?:\.\d+)?(?:[eE][-+]?\d+)?)|(?P<word>[A-Za-z_][\w.]*)|(?P<sign>==|<>|<=|>=|&&|\|\||[-+*/=<>(){},]))"
)
# From the loosest to the tightest.
LEVELS = (("||",), ("&&",), ("=", "==", "<>", "<", "<=", ">", ">=", "IN"), ("+", "-"), ("*", "/"))


class DaxError(Exception):
    pass


def tokens_of(text):
    place, text = 0, text.rstrip()
    while place < len(text):
        if not (found := TOKEN.match(text, place)):
            raise DaxError(f"The syntax for '{text[place : place + 20]}' is incorrect.")
        kind, place = found.lastgroup, found.end()
        value = found[kind]
        if kind in ("text", "table", "member"):
            value = value[1:-1].replace(value[-1] * 2, value[-1])
        yield kind, value.upper() if kind == "word" else value


class Parser:
    def __init__(self, text):
        self.tokens, self.place = [*tokens_of(text), ("end", "")], 0

    def query(self):
        """The table expression, and what it is ordered by."""
        self.expect("EVALUATE")
        table, order = self.expression(), []
        if self.take("ORDER"):
            self.expect("BY")
            while not order or self.take(","):
                order.append((self.expression(), self.take("ASC", "DESC") == "DESC"))
        if self.next()[0] != "end":
            raise DaxError("The end of the input was expected.")
        return table, order

    def expression(self, level=0):
        if level == 0 and self.take("VAR"):
            name = self.next()[1]
            self.expect("=")
            value = self.expression()
            if self.tokens[self.place] != ("word", "VAR"):
                self.expect("RETURN")
            return "let", name, value, self.expression()
        if level == len(LEVELS):
            return self.term()
        left = self.expression(level + 1)
        while sign := self.take(*LEVELS[level]):
            left = "operator", sign, left, self.expression(level + 1)
        return left

    def term(self):
        if self.take("-"):
            return "operator", "-", ("constant", 0), self.term()
        if self.take("("):
            (inner,) = self.listed(")")
            return inner
        if self.take("{"):
            return "list", self.listed("}")
        kind, value = self.next()
        if kind in ("text", "number"):
            return "constant", value if kind == "text" else int(value) if value.isdigit() else float(value)
        if kind == "table":
            return ("column", value, self.next()[1]) if self.tokens[self.place][0] == "member" else ("table", value)
        if kind == "word":
            return ("call", value, self.listed(")")) if self.take("(") else ("name", value)
        if kind == "member":
            return "member", value
        raise DaxError(f"The syntax for '{value}' is incorrect.")

    def listed(self, closing):
        items = []
        while not self.take(closing):
            if items:
                self.expect(",")
            items.append(self.expression())
        return items

    def next(self):
        self.place = min(self.place + 1, len(self.tokens))
        return self.tokens[self.place - 1]

    def take(self, *wanted):
        kind, value = self.tokens[min(self.place, len(self.tokens) - 1)]
        return self.next()[1] if kind in ("word", "sign") and value in wanted else None

    def expect(self, wanted):
        if not self.take(wanted):
            raise DaxError(f"The syntax is incorrect: '{wanted}' was expected.")
