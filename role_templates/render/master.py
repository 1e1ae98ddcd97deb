"""The presentation that slides are added to: a company's own master, or a plain one in its colours."""

import re
import zipfile
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import Any

from pptx import Presentation
from pptx.enum.shapes import PP_PLACEHOLDER
from pptx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from pptx.util import Pt

from connectors import InvalidInput, tr
from role_templates.look import INK, MUTED, WELL, Look

TITLES = (PP_PLACEHOLDER.TITLE, PP_PLACEHOLDER.CENTER_TITLE)


@dataclass(frozen=True)
class Box:
    """In points."""

    left: float
    top: float
    width: float
    height: float

    @classmethod
    def around(cls, *shapes: Any) -> "Box":
        left, top = min(each.left for each in shapes), min(each.top for each in shapes)
        right, bottom = max(each.left + each.width for each in shapes), max(each.top + each.height for each in shapes)
        return cls(*(length / Pt(1) for length in (left, top, right - left, bottom - top)))

    @property
    def lengths(self) -> list[int]:
        return [Pt(each) for each in (self.left, self.top, self.width, self.height)]

    def put(self, shape: Any) -> None:
        shape.left, shape.top, shape.width, shape.height = self.lengths

    def cut(self, top: float = 0, bottom: float = 0) -> "Box":
        return Box(self.left, self.top + top, self.width, self.height - top - bottom)

    def inside(self, margin: float) -> "Box":
        return Box(self.left + margin, self.top + margin, self.width - 2 * margin, self.height - 2 * margin)

    def split(self, *shares: float, gap: float) -> list["Box"]:
        each = (self.width - gap * (len(shares) - 1)) / sum(shares)
        return [
            Box(self.left + sum(shares[:place]) * each + place * gap, self.top, share * each, self.height)
            for place, share in enumerate(shares)
        ]


def contents(shapes: Any) -> list[Any]:
    """The placeholders that take text or a chart, from left to right."""
    wanted = [each for each in shapes.placeholders if each.placeholder_format.type == PP_PLACEHOLDER.OBJECT]
    wanted = wanted or [each for each in shapes.placeholders if each.placeholder_format.type == PP_PLACEHOLDER.BODY]
    return sorted((each for each in wanted if each.width), key=lambda each: each.left)


def opened(look: Look) -> tuple[Any, Any]:
    """An empty presentation, and its layout with a title and two contents."""
    presentation = _company(look.master) if look.master else _plain(look)
    # These picture and list the slides that the file had.
    package = presentation.part.package
    for key, related in list(package._rels.items()):
        if related.reltype in (RELATIONSHIP_TYPE.THUMBNAIL, RELATIONSHIP_TYPE.EXTENDED_PROPERTIES):
            package.drop_rel(key)
    fitting = [
        layout
        for layout in presentation.slide_layouts
        if len(contents(layout)) == 2 and any(each.placeholder_format.type in TITLES for each in layout.placeholders)
    ]
    if not fitting:
        raise InvalidInput(
            tr("The master “{file}” has no layout with a title and two content placeholders.").format(file=look.master),
            tr("Add a “Two Content” layout in PowerPoint's Slide Master view."),
        )
    return presentation, min(fitting, key=lambda layout: len(layout.placeholders))


def _company(path: Path) -> Any:
    try:
        presentation: Any = Presentation(_as_presentation(path))
    except (OSError, ValueError, KeyError, SyntaxError, zipfile.BadZipFile) as error:
        raise InvalidInput(
            tr("The master “{file}” could not be read.").format(file=path), tr("Choose a .pptx or .potx file.")
        ) from error
    # Its own slides must not go out with the report, nor the sections that list them.
    for slide in presentation.element.xpath("p:sldIdLst/p:sldId"):
        presentation.part.rels.pop(slide.rId)
    for listing in presentation.element.xpath(
        "p:sldIdLst/* | p:custShowLst | p:extLst/*[*[local-name()='sectionLst']]"
    ):
        listing.getparent().remove(listing)
    return presentation


def _as_presentation(path: Path) -> BytesIO:
    """A .potx differs from a .pptx only in its content type."""
    copy = BytesIO()
    with zipfile.ZipFile(path) as given, zipfile.ZipFile(copy, "w") as made:
        for name in given.namelist():
            content = given.read(name)
            if name == "[Content_Types].xml":
                content = content.replace(
                    CONTENT_TYPE.PML_TEMPLATE_MAIN.encode(), CONTENT_TYPE.PML_PRESENTATION_MAIN.encode()
                )
            made.writestr(name, content)
    return copy


def _plain(look: Look) -> Any:
    """The library's 4:3 master, widened and restyled."""
    presentation: Any = Presentation()
    presentation.slide_width, presentation.slide_height = Pt(960), Pt(540)
    presentation.element.sldSz.attrib.pop("type", None)
    master, body = presentation.slide_master, Box(43, 112, 874, 396)
    for layout in list(presentation.slide_layouts):
        if layout.name not in ("Title and Content", "Two Content", "Title Only", "Blank"):
            presentation.slide_layouts.remove(layout)
    places = {
        PP_PLACEHOLDER.TITLE: Box(43, 26, 760 if look.logo else 874, 74),
        PP_PLACEHOLDER.BODY: body,
        PP_PLACEHOLDER.FOOTER: Box(43, 511, 740, 20),
        PP_PLACEHOLDER.DATE: Box(787, 511, 80, 20),
        PP_PLACEHOLDER.SLIDE_NUMBER: Box(867, 511, 50, 20),
    }
    for shape in master.placeholders:
        places[shape.placeholder_format.type].put(shape)
        shape.text_frame.margin_left = shape.text_frame.margin_right = 0
        if shape.placeholder_format.type == PP_PLACEHOLDER.FOOTER:
            shape.element.xpath(".//a:lvl1pPr")[0].set("algn", "l")
        for style in shape.element.xpath(".//a:defRPr"):
            style.set("sz", "1000")
    two = presentation.slide_layouts.get_by_name("Two Content")
    for shape, box in zip(contents(two), body.split(1, 1, gap=32), strict=True):
        box.put(shape)
    master.element.xpath("p:txStyles/p:titleStyle/a:lvl1pPr")[0].set("algn", "l")
    master.element.xpath("p:txStyles/p:titleStyle//a:defRPr")[0].attrib.update({"sz": "2600", "b": "1"})
    master.element.xpath("p:txStyles/p:bodyStyle/a:lvl1pPr")[0].attrib.update({"marL": "228600", "indent": "-228600"})
    _restyle(master.part.part_related_by(RELATIONSHIP_TYPE.THEME), look)
    return presentation


def _restyle(theme: Any, look: Look) -> None:
    colours = {"dk1": INK, "dk2": look.ink, "lt2": WELL, "accent1": look.colour, "accent2": look.second_colour}
    xml = theme.blob.decode()
    for name, colour in (colours | {"accent3": MUTED}).items():
        xml = re.sub(
            f"<a:{name}>.*?</a:{name}>", f'<a:{name}><a:srgbClr val="{colour[1:]}"/></a:{name}>', xml, flags=re.S
        )
    xml = xml.replace('typeface="Calibri"', 'typeface="Arial"')
    theme._blob = re.sub('script="Hans" typeface="[^"]*"', 'script="Hans" typeface="Microsoft YaHei"', xml).encode()
