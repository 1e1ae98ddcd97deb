"""Reopens a report's files with readers that did not write them."""

import zipfile
from html.parser import HTMLParser
from io import BytesIO
from xml.etree import ElementTree

import openpyxl
from pypdf import PdfReader

NAMES = {
    "a": "http://schemas.openxmlformats.org/drawingml/2006/main",
    "c": "http://schemas.openxmlformats.org/drawingml/2006/chart",
    "p": "http://schemas.openxmlformats.org/presentationml/2006/main",
}


def parts(content, folder):
    with zipfile.ZipFile(BytesIO(content)) as package:
        names = sorted(name for name in package.namelist() if name.rpartition("/")[0] == folder)
        return [package.read(name) for name in names]


def slides(content):
    return [ElementTree.fromstring(part) for part in parts(content, "ppt/slides")]


def slide_text(slide):
    return "\n".join(
        "".join(t.text or "" for t in p.iterfind(".//a:t", NAMES)) for p in slide.iterfind(".//a:p", NAMES)
    )


def charts(content, folder):
    """For each native chart: its series by name, each with its values by category."""

    def points(series, tag):
        return {
            point.get("idx"): point.findtext("c:v", "", NAMES) for point in series.iterfind(f"c:{tag}//c:pt", NAMES)
        }

    return [
        {
            series.findtext("c:tx//c:v", "", NAMES): {
                points(series, "cat")[place]: float(value) for place, value in points(series, "val").items() if value
            }
            for series in ElementTree.fromstring(part).iterfind(".//c:ser", NAMES)
        }
        for part in parts(content, folder)
    ]


def workbook(content, *, values=True):
    return openpyxl.load_workbook(BytesIO(content), data_only=values)


def rows_by_label(sheet):
    return {row[0]: row[1:] for row in sheet.iter_rows(values_only=True) if row[0] is not None}


def pdf_text(content):
    return " ".join(" ".join(page.extract_text() for page in PdfReader(BytesIO(content)).pages).split())


class Html(HTMLParser):
    def __init__(self, content):
        super().__init__()
        self.tags, self.links, self.text = [], [], ""
        self.feed(content.decode())

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.text += "" if self.tags[-1:] == ["style"] else data


def text_of(kind, content):
    if kind == "xlsx":
        sheets = workbook(content).worksheets
        return "\n".join(str(cell) for sheet in sheets for row in sheet.iter_rows(values_only=True) for cell in row)
    if kind == "pptx":
        return "\n".join(map(slide_text, slides(content)))
    return pdf_text(content) if kind == "pdf" else Html(content).text
