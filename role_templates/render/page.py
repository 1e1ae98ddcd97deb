"""A report as a web page, as a PDF, and as pictures of its pages."""

import base64
import json
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING, Any, Literal

from role_templates import look as colours
from role_templates.document import Document
from role_templates.look import Look
from role_templates.render.deck import deck
from role_templates.render.drawing import drawn

if TYPE_CHECKING:
    from typst import Fonts

Page = Literal["a4", "phone", "slides"]
_LETTERS = {"a4": 112, "phone": 52, "slides": 90}


def html(document: Document, look: Look) -> bytes:
    """One file, with no script and nothing to fetch."""
    from jinja2 import Environment, StrictUndefined

    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    page = environment.from_string((files(__package__) / "page.html").read_text(encoding="utf-8"))
    logo = base64.b64encode(look.logo.png).decode() if look.logo else ""
    return page.render(_contents(document, "phone", look), logo=logo).encode()


def pdf(document: Document, page: Page, look: Look) -> bytes:
    return _typeset(document, page, look, format="pdf")[0]


def png(document: Document, page: Page, look: Look, dots_per_inch: float) -> list[bytes]:
    return _typeset(document, page, look, format="png", ppi=dots_per_inch)


def _typeset(document: Document, page: Page, look: Look, **options: Any) -> list[bytes]:
    """The report goes in as JSON, whose strings Typst never reads as markup."""
    import typst

    contents = _contents(document, page, look) | {"logo": list(look.logo.png) if look.logo else None}
    source = (files(__package__) / "page.typ").read_bytes()
    made = typst.Compiler(source, font_paths=_fonts(), sys_inputs={"report": json.dumps(contents)}).compile(**options)
    return made if isinstance(made, list) else [made or b""]


@cache
def _fonts() -> "Fonts":
    """Latin and Chinese come with the application. The system's fonts supply other scripts."""
    from typst import Fonts

    return Fonts(font_paths=[str(files("fontpkg_inter")), str(files("noto_cjk_sans_otc"))])


def _contents(document: Document, page: Page, look: Look) -> dict[str, Any]:
    def with_chart(part: Any) -> dict[str, Any]:
        chart = part.chart and drawn(part.chart, document.language, letters=_LETTERS[page])
        return dict(part.model_dump(exclude={"chart"}), chart=chart)

    shown = [each for each in document.sections if each.texts or each.tiles or each.chart]
    return document.model_dump(exclude={"sections"}) | {
        "page": page,
        "sections": [with_chart(section) for section in shown],
        "slides": [with_chart(slide) for slide in deck(document)] if page == "slides" else [],
        "company": look.company,
        "colours": {
            "accent": look.colour,
            "strong": look.ink,
            "reference": look.second_colour,
            "muted": colours.MUTED,
            "line": colours.LINE,
            "well": colours.WELL,
            "warning": colours.WARNING,
            "warning_fill": colours.WARNING_FILL,
            **colours.TONES,
        },
    }
