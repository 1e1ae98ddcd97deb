"""What the library holds and finds. Spans are offsets into a passage's text, as in `text[start:end]`."""

from connectors.base.value import Value


class Document(Value):
    name: str
    title: str
    passages: int
    built_in: bool = False
    # Pages of a PDF with no text on them, such as scans, which a search cannot find.
    unread_pages: tuple[int, ...] = ()


class Hit(Value):
    document: str
    title: str
    heading: str
    page: int | None
    text: str
    # Orders the hits of one search, and means nothing across searches.
    score: float
    # The share of the query's content words that the passage, its headings or its title contain.
    coverage: float
    # The sentence, list item or table row that matches best.
    best_line: tuple[int, int]


class Quantity(Value):
    start: int
    end: int
    value: int | float
    # A currency sign, "%" for a fraction, a word such as "days" whatever the text's language, or None.
    unit: str | None
