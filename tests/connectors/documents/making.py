"""Writes the PDF and Word files that the tests read."""

import docx
from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject


def _dictionary(**entries):
    named = {key: NameObject(f"/{value}") if isinstance(value, str) else value for key, value in entries.items()}
    return DictionaryObject({NameObject(f"/{key}"): value for key, value in named.items()})


def write_pdf(path, pages, password=None):
    """Each page is a list of (size, text). An empty text leaves a gap, and an empty page holds only a picture."""
    writer = PdfWriter()
    font = _dictionary(Type="Font", Subtype="Type1", BaseFont="Helvetica", Encoding="WinAnsiEncoding")
    for lines in pages:
        page, height, drawn = writer.add_blank_page(595, 842), 800, []
        for size, text in lines:
            height -= 1.2 * size
            if text:
                drawn.append(f"BT /F1 {size} Tf 50 {height} Td <{text.encode('cp1252').hex()}> Tj ET")
        stream = DecodedStreamObject()
        stream.set_data(("\n".join(drawn) or "q 595 0 0 842 0 0 cm BI /W 1 /H 1 /CS /G /BPC 8 ID x EI Q").encode())
        page[NameObject("/Resources")] = _dictionary(Font=_dictionary(F1=font))
        page.replace_contents(stream)
    if password is not None:
        writer.encrypt(password, "owner", algorithm="AES-128")
    writer.write(path)
    return path


def write_word(path, rows):
    document = docx.Document()
    document.add_heading("Field handbook", 0)
    document.add_heading("Mileage", 1)
    document.add_paragraph("The mileage rate depends on the vehicle:")
    document.add_paragraph("Car: $0.60 a mile", style="List Bullet")
    document.add_paragraph("Bicycle: $0.20 a mile", style="List Bullet")
    document.add_heading("Phones", 1)
    table = document.add_table(0, 2)
    for row in rows:
        for cell, text in zip(table.add_row().cells, row, strict=True):
            cell.text = text
    document.add_paragraph().add_run("年假").bold = True
    document.add_paragraph("员工入职后即可申请。每年享有15天带薪年假。")
    document.save(path)
    return path
