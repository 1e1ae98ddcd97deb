import re
from io import BytesIO

import pytest
from PIL import Image
from pptx import Presentation
from pypdf import PdfReader

from connectors import InvalidInput, Person, Term
from role_templates.look import LookFile, keep_look
from tests.desktop.reports import readers
from tests.desktop.reports.making import files_of
from tests.support import ROOT

GUIDE = ROOT / "docs" / "reports.md"
SOUND = (
    'version = 1\nname = { en = "Note" }\nfiles = ["pdf"]\n[[sections]]\nshow = "result"\ntitle = { en = "Result" }\n'
)


def put(workspace, role, text):
    (workspace.reports.folder / "templates").mkdir(parents=True, exist_ok=True)
    (workspace.reports.folder / "templates" / f"{role}.toml").write_text(text, encoding="utf-8")


def test_the_guides_template_makes_a_report_and_is_its_peoples_default(workspace, report):
    put(workspace, "finance", re.search(r"```toml\n(version = 1\nname.*?)```", GUIDE.read_text("utf-8"), re.S)[1])
    ((name, content),) = workspace.reports.files(report.but(role="finance")).items()
    assert name == "Amount by team - 2025 - Finance note.pdf"
    assert "Amount grew 25.0% to 750" in readers.pdf_text(content)
    controller = Person(id="c", name="C", title=Term(label="Financial controller"))
    assert workspace.reports.templates.default_for(controller) == "finance"


def test_each_persons_role_picks_their_template(workspace):
    chosen = {person.id: workspace.reports.templates.default_for(person) for person in workspace.people}
    assert chosen == {"rep": "rep", "manager": "manager", "marketer": "manager", "executive": "executive"}


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (SOUND.replace('"result"', '"pie"'), "sections 1 show: Input should be 'result'"),
        (SOUND + "mots = 3", "sections 1 mots"),
        (SOUND.replace("pdf", "pptx"), "needs a slide number"),
        (SOUND.replace("= 1", "= 2"), "version"),
        (SOUND.replace("]\n[[", "\n[["), "line 4"),
    ],
)
def test_a_faulty_template_names_its_fault_and_spoils_no_other(workspace, text, fault):
    put(workspace, "odd", text)
    with pytest.raises(InvalidInput, match=rf"odd\.toml.*{fault}"):
        workspace.reports.templates.get("odd")
    sound, faults = workspace.reports.templates.all()
    assert (list(sound), len(faults)) == (["rep", "manager", "executive"], 1)


def test_the_logo_and_the_colour_reach_every_file(workspace, report, tmp_path):
    Image.new("RGB", (300, 80), "#aa1166").save(tmp_path / "ours.jpg")
    keep_look(
        LookFile(company='Fern "&" Co', colour="#aa1166", logo=str(tmp_path / "ours.jpg")), workspace.reports.folder
    )
    (tmp_path / "ours.jpg").unlink()
    files = files_of(workspace, report)
    assert b"#aa1166" in files["rep.html"]
    assert readers.Html(files["rep.html"]).links[0].startswith("data:image/png")
    assert all(PdfReader(BytesIO(files[name])).pages[0].images for name in ("rep.pdf", "manager.pdf"))
    assert readers.parts(files["manager.xlsx"], "xl/media")
    assert b"AA1166" in readers.parts(files["manager.xlsx"], "xl/charts")[0]
    assert readers.parts(files["executive.pptx"], "ppt/media")
    assert b'<a:accent1><a:srgbClr val="aa1166"' in readers.parts(files["executive.pptx"], "ppt/theme")[0]


def test_a_company_master_is_used_without_its_own_slides(workspace, report, tmp_path):
    master = Presentation()
    master.slide_layouts.get_by_name("Two Content").name = "Fern halves"
    for _ in range(4):
        master.slides.add_slide(master.slide_layouts[0]).shapes.title.text = "Confidential"
    master.save(tmp_path / "ours.pptx")
    keep_look(LookFile(master=str(tmp_path / "ours.pptx")), workspace.reports.folder)
    (content,) = workspace.reports.files(report.but(role="executive")).values()
    made = Presentation(BytesIO(content))
    assert [slide.slide_layout.name for slide in made.slides] == ["Fern halves"] * 3
    assert "Confidential" not in readers.text_of("pptx", content)
    shapes = [shape for slide in made.slides for shape in slide.shapes]
    assert all(shape.left + shape.width <= made.slide_width for shape in shapes)
    assert all(shape.top + shape.height <= made.slide_height for shape in shapes)


@pytest.mark.parametrize(
    ("line", "fault"),
    [('colour = "red;}"', "colour"), ('logo = "look.toml"', "logo"), ('master = "look.toml"', "master")],
)
def test_a_faulty_look_names_its_fault(workspace, report, line, fault):
    (workspace.reports.folder / "look.toml").write_text(line)
    with pytest.raises(InvalidInput, match=fault):
        workspace.reports.files(report.but(role="executive"))
