from datetime import date, datetime

import pytest
from openpyxl.utils.datetime import CALENDAR_MAC_1904

from connectors import AmbiguousFile
from connectors.base.errors import UnreadableFile
from tests.connectors.files.asking import cells, total, totals, workbook

HEADER, EAST, WEST = "Region,Rep,Sales\n", "East,Ann,10\nEast,Bo,20\n", "West,Cy,5\nWest,Di,6\n"


@pytest.mark.parametrize(
    "text",
    [
        "Sales report\nRegion:,All\n\n" + HEADER + EAST + WEST,
        "Sales report,,\nPrinted,2024-01-05,\n,,\n" + HEADER + EAST + ",,\n\n , ,\n" + WEST,
        "Sales report, first quarter\n" + HEADER + EAST + WEST,
        "Report,Sales,Final\nPeriod,Q1,Closed\n\n" + HEADER + EAST + WEST,
        HEADER + EAST + WEST + "Total,,41\nAverage,,10.25\n",
        '"Two\nlines"\n' + HEADER + EAST + WEST,
        "sep=,\r\n" + HEADER + EAST.replace("\n", "\r\n") + WEST.replace("\n", "\r"),
        HEADER + ",,USD\n" + EAST + HEADER + WEST,
        HEADER + EAST + "East Total,,30\n" + WEST + "West Total,,11\nGrand Total,,41\n",
        HEADER + EAST + "East,Subtotal,30\n" + WEST + "West,Subtotal,11\n",
        HEADER + EAST + WEST + ",,41\n",
        HEADER + EAST + WEST + ",合计：,41\n\n制表人：王\n",
        HEADER + EAST + WEST + "\nConfidential Information - Do Not Distribute\nPage 1 of 1",
        "".join(f",{line},\n" for line in (HEADER + EAST + WEST).splitlines()),
        (HEADER + EAST + WEST).replace("Ann", '"Ann\nLee"').replace("Bo", 'Bo 5" tall'),
        (HEADER + EAST + WEST).replace(",", ", ").replace("Ann", '"Lee, Ann"'),
    ],
)
def test_untidy_layouts_give_the_clean_figures(files, add, text):
    dataset = add(text)
    assert ([field.name for field in dataset.fields], dataset.rows) == (["Region", "Rep", "Sales"], 4)
    assert totals(files, "Sales", "Region") == {"East": 30, "West": 11}


def test_a_total_row_is_named_beside_every_figure(add):
    assert add("Region,Sales\nEast,1\nWest,2\nTotal,3\n").cautions == ("1 total row was left out.",)


def test_firms_called_total_are_records(files, add):
    add("Account,Country,Sales\nShell,UK,5\nBP,UK,6\nTotal,France,7\nTotal Wine,,9\nTotalEnergies,France,100\n")
    assert total(files, "Sales") == 127


def test_a_last_record_with_only_a_name_is_no_footer(add):
    assert add("Name,City,Team\nAnn Lee,Rome,A\nBo Wu,Oslo,B\nCy Po,,\n").rows == 3


def test_blank_and_repeated_headers(add):
    names = [field.name for field in add('Name, name ,,__row,"a""b"\nx,y,z,w,v\n').fields]
    assert names == ["Name", "name 2", "Column 3", "__row 2", 'a"b']


def test_a_file_with_no_header_keeps_its_first_row(files, add):
    add("East,2024-01-05,10\nWest,2024-01-06,20\n")
    assert total(files, "Column 3") == 30
    assert add("A,2024-01-05,2024-02-05\nB,2024-01-06,2024-02-06\n").rows == 2


def test_a_second_table_on_the_sheet_is_named_beside_every_figure(add):
    assert "Row 5 " in add("Region,Sales\nEast,1\nWest,2\n\nRep,Calls\nAnn,50\n").cautions[0]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Sales\n1,5\n2,25\n", 3.75),
        ("Rating,Sales\nGood,4\nAverage,7\nPoor,5\n", 16),
        ("Date,Sales\n2024-01-13,1\n2024-01-14,2\n,3\n", 3),
        ("Date,Sales\n2024-01-13,1\n2024-01-14,2\n,4\n", 7),
    ],
)
def test_narrow_tables(files, add, text, expected):
    add(text)
    assert total(files, "Sales") == expected


def test_a_wide_table_keeps_its_rows_together(files, add):
    lines = [
        [f"Step {n}" for n in range(15)],
        *([f"2024-0{month}-{n + 1:02} 09:00" for n in range(15)] for month in (3, 1)),
    ]
    add("\n".join(map(",".join, lines)))
    assert cells(files, "Step 0") + cells(files, "Step 14") == ["2024-03-01", "2024-01-01", "2024-03-15", "2024-01-15"]


def test_records_with_gaps_above_a_footer_are_kept(add):
    assert add("Id,Stage,Rep,Value\nA,Won,Al,5\nB,Won,Bo,6\nC,Won,Cy,7\nD,Open,,\nPage 1 of 1\n").rows == 4


def test_accents_in_utf_8_are_not_asked_about(add):
    assert "Saë Sôgô-Goçrîgö" in add("Name,N\nSaë Sôgô-Goçrîgö,1\n" + "Bo,2\n" * 30).field("Name").values


def test_one_column(files, add):
    add("Name\nAnn\nBo\n")
    assert cells(files, "Name") == ["Ann", "Bo"]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Region,Jan 2024,Feb 2024,Total\nEast,1,2,3\nWest,3,4,7\nTotal,4,6,10\n", "data"),
        ("Budget 2024\nRegion,Jan,Feb\nEast,1,2\nWest,3,4\n", "data"),
        (",2024,\nRegion,Jan,Feb\nEast,1,2\nWest,3,4\n", "data"),
        ("Region,2024-01-01,2024-02-01\nEast,1,2\nWest,3,4\n", "data"),
        ("Region,1/1/2024,2/1/2024\nEast,1,2\nWest,3,4\n", "data"),
        ("Region,Jan,Feb\nEast,1,2\nWest,3,4\n", "plan 2024"),
        ("地区,2024年1月,2024年2月\n华东,1,2\n华北,3,4\n", "data"),
    ],
)
def test_months_as_columns(files, add, text, name):
    dataset = add(text, f"{name}.csv")
    assert totals(files, dataset.main_measure, dataset.date_field, name) == {"2024-01-01": 4, "2024-02-01": 6}


def test_a_figure_beside_the_months_is_not_multiplied(files, add):
    add("Region,Target,Sales Jan-24,Sales Feb-24\nEast,50,1,2\n")
    assert (total(files, "Target"), total(files, "Sales")) == (50, 3)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-8", "gb2312", "gb18030", "utf-16"])
def test_chinese_customers_read_the_same_in_each_encoding(files, add, encoding):
    add("客户名称,城市,金额\n华东医药,上海,100\n张伟,北京,250\n".encode(encoding))
    assert totals(files, "金额", "客户名称") == {"华东医药": 100, "张伟": 250}


def test_windows_1252(files, add):
    add("Name;Amount\nMüller;5 €\nCafé Noël;7 €\n".encode("cp1252"))
    assert totals(files, "Amount", "Name") == {"Müller": 5, "Café Noël": 7}


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *((name, "gb2312") for name in ("李", "王芳", "张伟", "郑州", "谢强")),
        *((name, "cp1252") for name in ("Müller", "Größe", "Ação", "Peña")),
    ],
)
def test_a_few_letters_are_read_rightly_or_asked_about_with_a_preview(files, add, name, encoding):
    content = f"Name,Amount\n{name},5\nBo,6\n".encode(encoding)
    try:
        add(content)
    except AmbiguousFile as asked:
        [answer] = [key for key, preview in asked.options.items() if name in preview]
        add(content, choices={asked.choice: answer})
    assert cells(files, "Name") == [name, "Bo"]


def test_merged_cells_and_a_two_row_header(files, add):
    def merge(sheet):
        for cells_ in ("B2:E2", "B4:B5", "C4:C5", "D4:E4", "B6:B7", "E6:E7"):
            sheet.merge_cells(cells_)

    rows = [[], [None, "Report"], [], [None, "Region", "Rep", "Sales"], [None, None, None, "Actual", "Plan"]]
    rows += [[None, "East", "Ann", 1.234, 10], [None, None, "Bo", 2], [None, "West", "Cy", 3, 5]]
    add(workbook(*rows, then=merge), "data.xlsx")
    assert totals(files, "Sales Actual", "Region") == {"East": 3.234, "West": 3}
    assert total(files, "Sales Plan") == 15


def test_error_cells_formulas_and_hidden_rows_are_reported(files, add):
    def hide(sheet):
        sheet.row_dimensions[2].hidden = True

    dataset = add(
        workbook(["Rep", "Sales"], ["A", 1], ["B", "#DIV/0!"], ["C", "=B2"], ["D", 2], then=hide), "data.xlsx"
    )
    assert (total(files, "Sales"), dataset.field("Sales").unread_cells) == (3, 2)
    assert ["hidden" in dataset.cautions[0], "no saved result" in dataset.cautions[1]] == [True, True]


def test_dates_counted_from_1904(files, add):
    def from_1904(sheet):
        sheet.parent.epoch = CALENDAR_MAC_1904

    add(workbook(["Day", "N"], [date(2024, 3, 1), 1], [datetime(2024, 3, 2, 9, 30), 2], then=from_1904), "data.xlsx")
    assert (cells(files, "Day"), cells(files, "Day (time)")) == (["2024-03-01", "2024-03-02"], [None, "09:30:00"])


def test_sheets_come_biggest_first(files, tmp_path):
    def more(sheet):
        sheet.parent.create_sheet("Empty")
        big = sheet.parent.create_sheet("Orders")
        for row in (["Region", "Sales"], ["East", 1], ["East", 2]):
            big.append(row)

    (tmp_path / "book.xlsx").write_bytes(workbook(["Team"], ["A"], then=more))
    found = [(dataset.name, dataset.label, dataset.source) for dataset in files.add(tmp_path / "book.xlsx")]
    assert found == [("book", "Orders", "book.xlsx"), ("book.Sheet", "Sheet", "book.xlsx")]


@pytest.mark.parametrize("rule", ["```", "-----", "* * *"])
def test_a_rule_under_records_that_read_like_notes(add, rule):
    dataset = add(f"Subject,Owner,Days\nSend the tender documents,Li,3\nBook the ward briefing,Wu,6\n{rule}\n")
    assert (dataset.rows, rule in dataset.cautions[0]) == (2, True)


@pytest.mark.parametrize("rows_above", [0, 150_000])
def test_cells_that_are_padded_with_nuls(files, add, rows_above):
    add("City,Sales\n" + "Lyon,0.5\n" * rows_above + 'Lyon\0\0,1\n"Nice\0",2\0\n')
    assert totals(files, "Sales", "City") == {"Lyon": rows_above / 2 + 1, "Nice": 2}


@pytest.mark.parametrize(("rows_above", "lost"), [(1, 512), (150_000, 4096), (1, 3_000_000)])
def test_a_file_with_a_part_lost_to_zeros_is_refused(add, rows_above, lost):
    with pytest.raises(UnreadableFile, match="damaged"):
        add("City,Sales\n" + "Lyon,0.5\n" * rows_above + "Ni" + "\0" * lost + ",2\nNice,3\n")


def test_a_group_header_stays_only_before_a_name_that_says_little(add):
    dataset = add("Details,,Values,\naccount,city,beds,price\nHarbour,Lyon,1500,2\nRiverside,Nice,1100,3\n")
    assert [field.name for field in dataset.fields] == ["account", "city", "Values beds", "price"]


@pytest.mark.parametrize(
    ("rows", "mark"),
    [('Deal,Value\nA,"1,054"\nB,50\nC,588\n', "point"), ("Deal;Value\nA;1.054\nB;50\nC;588\n", "comma")],
)
def test_thousands_beside_small_whole_numbers_are_asked_about(files, add, rows, mark):
    with pytest.raises(AmbiguousFile):
        add(rows)
    add(rows, choices={"decimal_mark": mark})
    assert total(files, "Value") == 1692


@pytest.mark.parametrize("shift", [-1, 0, 1])
def test_a_gap_is_found_where_one_stretch_of_the_search_ends(files, add, shift):
    start = "City,Sales\n" + "Lyon,0.5\n" * 116_000
    first = add(start + "x" * (2**20 - len(start) - 3 + shift) + ",1\n\nRep,Target\nAnn,5\nBo,6\n")
    assert [dataset.rows for dataset in files.describe()] == [first.rows, 2] == [116_001, 2]
