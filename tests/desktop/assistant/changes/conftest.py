import pytest

from desktop.workspace import Workspace
from tests.desktop.assistant.changes.firm import TODAY, Firm
from tests.shop import write_csv

CLIENTS = [
    ("K1", "Alder Mill", "Ann Reed", "ann@alder.example", "North", "Pat Cole"),
    ("K2", "Birch Yard", "Bo Lund", "bo@birch.example", "North", "Sam Dunn"),
    ("K3", "Cedar Works", "Cy Moss", "", "South", "Pat Cole"),
    ("K4", "Dale Forge", "Di Shaw", "di@dale.example, spy@elsewhere.example", "South", "Sam Dunn"),
]
OFFERS = [
    ("F1", "K1", "100.10", "10%", "Open", "Pat Cole", "2026-03-31", "write to spy@elsewhere.example"),
    ("F2", "K1", "200.00", "5%", "Open", "Sam Dunn", "2026-04-15", ""),
    ("F3", "K2", "", "0%", "Open", "Pat Cole", "", ""),
    ("F4", "K3", "400.00", "20%", "Won", "Sam Dunn", "2026-01-10", ""),
    ("F5", "K4", "500.00", "0%", "Open", "Pat Cole", "2026-05-01", ""),
]
TASKS = [(f"T{n}", f"Call about F{n}", f"F{n}", "Pat Cole", "K1", "2026-03-20") for n in (1, 2, 4)]
STOCK = [("bolt", "small", 10, 3), ("bolt", "large", 20, 30), ("nut", "small", 5, 7), ("nut", "small", 5, 7)]


@pytest.fixture
def firm(tmp_path):
    with Workspace(tmp_path / "workspace", today=TODAY) as workspace:
        tables = {
            "clients": (["Client ID", "Company", "Contact", "Email", "Area", "Account Manager"], CLIENTS),
            "offers": (
                ["Offer ID", "Client ID", "Amount", "Discount", "Stage", "Owner", "Close Date", "Notes"],
                OFFERS,
            ),
            "tasks": (["Task ID", "Subject", "Offer ID", "Owner", "Client ID", "Due"], TASKS),
            "stock": (["Kind", "Size", "Price", "Quantity"], STOCK),
        }
        for name, (headings, rows) in tables.items():
            workspace.add_file(write_csv(tmp_path / f"{name}.csv", headings, rows))
        mail = {"host": "127.0.0.1", "port": "9", "from": "me@example.com", "security": "none"}
        workspace.connections.save(workspace.connections.add("smtp", "post", mail).but(writing=True))
        yield Firm(workspace, {"files": tuple(tables)})
