"""The headings, paragraphs, lists and tables of Markdown, as plain text."""

from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from connectors.documents.passages import Block, table


def markdown_blocks(text: str) -> Iterator[Block]:
    return _blocks(SyntaxTreeNode(MarkdownIt("commonmark", {"html": False}).enable("table").parse(text)))


def _blocks(parent: SyntaxTreeNode) -> Iterator[Block]:
    for node in parent.children:
        if node.type == "heading":
            yield Block("heading", _plain(node), int(node.tag[1]))
        elif node.type == "paragraph" and parent.type == "list_item":
            yield Block("item", f"{parent.info + '.' if parent.info else '-'} {_plain(node)}")
        elif node.type == "paragraph":
            yield Block("paragraph", _plain(node))
        elif node.type == "table":
            yield from table(map(_plain, row.children) for row in node.walk() if row.type == "tr")
        elif node.type in ("fence", "code_block"):
            yield from (Block("item", line) for line in node.content.splitlines())
        else:
            yield from _blocks(node)


def _plain(node: SyntaxTreeNode) -> str:
    return "".join(" " if part.type.endswith("break") else part.content for part in node.walk() if not part.children)
