"""Parses and evaluates `$filter` and `$apply` as Dataverse does, and refuses what it refuses."""

import re
import uuid
from datetime import date, datetime

from tests.connectors.systems.crm_grammar import COMPARE, Parser, Refusal, aggregated, folded, grouped

LOOK_UPS = ("Lookup", "Customer", "Owner")
NUMBERS = {"Integer": int, "Picklist": int, "State": int, "Status": int, "Money": float, "Decimal": float}


def property_of(attribute):
    name = attribute["LogicalName"]
    return f"_{name}_value" if attribute["AttributeType"] in LOOK_UPS else name


def parsed(attribute, text):
    """A literal that has no quotes, or a value in a request's body."""
    kind = attribute["AttributeType"]
    try:
        if kind == "DateTime":
            is_day = attribute["DateTimeBehavior"]["Value"] == "DateOnly"
            if not is_day and not text.endswith("Z"):
                raise ValueError
            return (date if is_day else datetime).fromisoformat(text)
        if kind == "Boolean":
            return {"true": True, "false": False}[text.lower()]
        return NUMBERS[kind](text) if kind in NUMBERS else str(uuid.UUID(text))
    except (ValueError, KeyError):
        raise Refusal("0x80060888", f"A binary operator with incompatible types was detected: {text}") from None


class OData(Parser):
    TOKEN = r"'(?:[^']|'')*'|[\w$.:+-]+|\S"
    MALFORMED = "0x80060888"

    def __init__(self, org, table, text):
        super().__init__(text)
        self.org, self.table, self.conditions = org, table, 0

    def filter(self, rows):
        passes = self.condition()
        if self.conditions > 500:
            raise Refusal("0x8004430C", "Number of conditions in query exceeded maximum limit.")
        return list(filter(passes, rows))

    def operand(self):
        name = self.next()
        if not self.take("/"):
            attribute = self.org.attribute(self.table, name)
            return attribute, lambda row: row.get(attribute["LogicalName"])
        look_up, target = self.org.navigation(self.table, name)
        attribute, partners = self.org.attribute(target, self.next()), self.org.rows[target]
        return attribute, lambda row: partners.get(row.get(look_up), {}).get(attribute["LogicalName"])

    def comparison(self):
        self.conditions += 1
        if self.take("contains"):
            return self.bracketed(self.contains)
        (attribute, get), sign = self.operand(), self.next()
        is_text = attribute["AttributeType"] in ("String", "Memo")
        value = None if self.take("null") else self.text().lower() if is_text else parsed(attribute, self.next())
        if sign == "eq":
            return lambda row: folded(get(row)) == value
        if sign == "ne":  # As in SQL, an empty cell differs from nothing.
            return lambda row: get(row) is not None and folded(get(row)) != value
        return lambda row: get(row) is not None and COMPARE[sign](folded(get(row)), value)

    def contains(self):
        def meaning(found):
            listed, plain = found.groups()
            return f"[{re.escape(listed)}]" if listed else {"%": ".*", "_": "."}.get(plain, re.escape(plain))

        _, get = self.operand()
        self.expect(",")
        pattern = re.compile(re.sub(r"(?s)\[(.+?)\]|(.)", meaning, self.text()), re.IGNORECASE | re.DOTALL)
        return lambda row: get(row) is not None and bool(pattern.search(get(row)))

    def text(self):
        if len(token := self.next()) < 2 or token[0] != "'":
            raise Refusal(self.MALFORMED, f"There is an unterminated literal: {token}")
        return token[1:-1].replace("''", "'")

    def apply(self, rows):
        """For each group: a row with the grouped columns alone, and its figures."""
        if self.take("filter"):
            rows = self.bracketed(lambda: self.filter(rows))
            self.expect("/")
        keys = []
        if self.take("groupby"):
            self.expect("(")
            keys = self.bracketed(lambda: self.several(self.operand))
            self.expect(",")
        self.expect("aggregate")
        figures = dict(self.bracketed(lambda: self.several(self.figure)))
        if keys:
            self.expect(")")
        self.end()
        if any(attribute["AttributeType"] in ("DateTime", "Memo") for attribute, _ in keys):
            raise Refusal(self.MALFORMED, "groupby is not supported for this type.")
        if len(rows) > self.org.most_aggregated:
            raise Refusal("0x8004e023", "AggregateQueryRecordLimit exceeded. Cannot perform this operation.")
        return [
            (
                {a["LogicalName"]: get(group[0]) for a, get in keys},
                {name: work(group) for name, work in figures.items()},
            )
            for group in grouped(rows, [get for _, get in keys])
        ]

    def figure(self):
        if self.take("$count"):
            self.expect("as")
            return self.next(), len
        attribute, get = self.operand()
        self.expect("with")
        if (function := self.next()) not in ("sum", "min", "max"):
            raise Refusal(self.MALFORMED, f"{function} is not supported.")
        self.expect("as")
        if attribute["AttributeType"] == "Money":
            name = attribute["LogicalName"].removesuffix("_base") + "_base"
            return self.next(), lambda rows: aggregated(function, (row.get(name) for row in rows))
        return self.next(), lambda rows: aggregated(function, map(get, rows))
