import pytest

from connectors import InvalidInput, Stopped, StopSignal, UnreadableFile
from connectors.documents import is_document, reading
from tests.connectors.documents.making import write_pdf, write_word

PAGES = [
    [
        (20, "Office rules"),
        (14, "Parking"),
        (10, "Staff may park in the north garage on any working day, and the company repays"),
        (10, "up to $12 a day. Visitors park free."),
    ],
    [],
    [(14, "Equipment"), (10, "The budget is:"), (10, "• Laptop: $1,500"), (10, "• Monitor: $300")],
]


def best(library, query):
    hit = library.search(query)[0]
    return hit.heading, hit.page, hit.text[slice(*hit.best_line)]


def test_a_pdf_keeps_its_headings_pages_and_wrapped_sentences(library, tmp_path):
    said = []
    document = library.add(write_pdf(tmp_path / "rules.pdf", PAGES), progress=said.append)
    assert (document.title, document.passages, document.unread_pages) == ("Office rules", 2, (2,))
    assert said[-1] == "Reading page 3 of 3…"
    assert best(library, "monitor budget") == ("Equipment", 3, "Monitor: $300")
    heading, page, line = best(library, "garage")
    assert (heading, page) == ("Parking", 1)
    assert line.endswith("the company repays up to $12 a day.")


def test_a_word_file_keeps_lists_and_rows_with_what_introduces_them(library, tmp_path):
    rows = [("Role", "Monthly phone allowance"), *((f"Grade{n}", f"${n} with a handset") for n in range(100))]
    assert library.add(write_word(tmp_path / "handbook.docx", rows)).title == "Field handbook"
    assert best(library, "mileage rate for bicycles") == ("Mileage", None, "Bicycle: $0.20 a mile")
    assert best(library, "monthly phone allowance grade99") == ("Phones", None, "Grade99 | $99 with a handset")
    assert library.search("grade99")[0].text.startswith("Role | Monthly phone allowance\n")
    assert best(library, "年假有几天")[2] == "每年享有15天带薪年假。"


def test_markdown_is_read_as_plain_text(library, tmp_path):
    file = tmp_path / "fees.md"
    file.write_text("# Fees\n## Cities\n### Asia\n| City | Fee |\n|--|--|\n| **Seoul** | $9 |\n| [Tokyo](x.md) | $11 |")
    library.add(file)
    assert best(library, "fee in Tokyo") == ("Cities › Asia", None, "Tokyo | $11")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
def test_text_is_read_in_its_own_encoding(library, tmp_path, encoding):
    file = tmp_path / "制度.txt"
    file.write_text(
        "员工手册\n\n一、加班\n加班须事先申请。周末加班每天补贴200元。\n\n二、请假\n病假须提供证明。", encoding=encoding
    )
    assert library.add(file).title == "员工手册"
    assert best(library, "周末加班补贴") == ("一、加班", None, "周末加班每天补贴200元。")


def test_an_unchanged_file_is_left_alone_and_a_changed_one_replaces_the_old(library, tmp_path):
    file, said = tmp_path / "note.txt", []
    file.write_text("Lunch is $10.")
    assert library.add(file) == library.add(file, progress=said.append)
    assert said == []
    file.write_text("Lunch is $12.")
    library.add(file)
    file.write_bytes(b"")
    with pytest.raises(UnreadableFile, match="no text"):
        library.add(file)
    assert [hit.text for hit in library.search("lunch")] == ["Lunch is $12."]
    library.remove("note.txt")
    assert library.documents() == library.search("lunch") == ()
    with pytest.raises(InvalidInput, match="no document"):
        library.remove("note.txt")


LOCKED_WORD = reading.OLE_SIGNATURE + "EncryptedPackage".encode("utf-16-le")


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("scan.pdf", lambda path: write_pdf(path, [[], []]), "scanned"),
        ("locked.pdf", lambda path: write_pdf(path, PAGES, password="secret"), "password"),
        ("locked.docx", lambda path: path.write_bytes(LOCKED_WORD), "password"),
        ("cut.pdf", lambda path: path.write_bytes(write_pdf(path, PAGES).read_bytes()[:300]), "damaged"),
        ("cut.docx", lambda path: path.write_bytes(write_word(path, []).read_bytes()[:3000]), "damaged"),
        ("binary.txt", lambda path: path.write_bytes(bytes(range(256)) * 4), "damaged"),
        ("huge.txt", lambda path: path.write_bytes(b"a" * (reading.LARGEST_TEXT + 1)), "more than 10 MB"),
        ("missing.md", lambda path: None, "could not be opened"),
        ("slides.pptx", lambda path: path.write_bytes(b"PK"), "not a kind"),
    ],
)
def test_an_unreadable_file_names_the_cause_and_leaves_nothing(library, tmp_path, name, make, cause):
    make(tmp_path / name)
    with pytest.raises(UnreadableFile, match=cause) as raised:
        library.add(tmp_path / name)
    assert name in raised.value.message
    assert library.documents() == ()


def test_a_pdf_that_opens_without_a_password_is_read(library, tmp_path):
    assert library.add(write_pdf(tmp_path / "restricted.pdf", PAGES, password="")).passages == 2


def test_stop_leaves_nothing(library, tmp_path):
    stop = StopSignal()
    with pytest.raises(Stopped):
        library.add(write_pdf(tmp_path / "rules.pdf", PAGES), stop=stop, progress=lambda _: stop.stop())
    assert library.documents() == ()


def test_documents_are_told_by_their_ending(tmp_path):
    names = ["a.PDF", "a.docx", "a.md", "a.txt", "a.csv", "a.doc"]
    assert [is_document(tmp_path / name) for name in names] == [True] * 4 + [False] * 2
