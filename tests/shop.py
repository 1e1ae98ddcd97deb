"""A small made-up shop, and short ways to ask about it."""

import csv
import random
from datetime import date, timedelta

TODAY = date(2026, 5, 9)
ZONES = {"Highlands": ["Oban", "Perth"], "Lowlands": ["Ayr", "Dumfries"], "Isles": ["Lerwick", "Kirkwall"]}
GOODS = {"Tools": ["Hammer", "Saw"], "Paint": ["Gloss", "Primer"], "Garden": ["Spade", "Hose"]}
BUYERS = ["Birch Builders", "Alder Homes", "Rowan Estates", "Hazel Joinery", "Larch Lets"]
DEALS = [
    (
        "1234567890123456789",
        "Harbour Refit",
        "ana.silva@shop.example",
        "Proposal",
        9000,
        "5%",
        "2026-02-01",
        "Call first",
    ),
    ("0000000000000000002", "Mill Extension", "ana.silva@shop.example", "Lead", 4000, "0%", "2026-05-02", ""),
    ("0000000000000000003", "School Roof", "ben.okoro@shop.example", "Won", 15000, "10%", "2026-01-15", ""),
    ("0000000000000000004", "Pier Decking", "ben.okoro@shop.example", "Lost", 2500, "0%", "2025-11-30", ""),
    ("0000000000000000005", "Town Hall", "ana.silva@shop.example", "Proposal", 7000, "0%", "2026-05-01", ""),
    ("0000000000000000006", "Farm Fencing", "ben.okoro@shop.example", "Won", 1200, "0%", "2026-03-20", ""),
]


def _lines():
    rng = random.Random(7)
    for order in range(1, 301):
        day, zone = date(2024, 1, 1) + timedelta(rng.randrange(850)), rng.choice(list(ZONES))
        town, buyer = rng.choice(ZONES[zone]), rng.choice(BUYERS)
        for _ in range(rng.randint(1, 3)):
            category, sales = rng.choice(list(GOODS)), rng.randrange(500, 90000) / 100
            yield {
                "Order ID": f"SO-{order:04}",
                "Order Date": day,
                "Region": zone,
                "City": town,
                "Customer": buyer,
                "Category": category,
                "Product": rng.choice(GOODS[category]),
                "Sales": sales,
                "Profit": round(sales * rng.uniform(-0.3, 0.5), 2),
                "Quantity": rng.randint(1, 9),
                "Discount": rng.choice([0, 0.1, 0.25, 0.4]),
            }


LINES = list(_lines())


def write_csv(path, header, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([header, *rows])
    return path


def write_lines(folder):
    return write_csv(folder / "lines.csv", LINES[0], [line.values() for line in LINES])


def write_deals(folder, rows=DEALS):
    header = ["deal_id", "deal_name", "owner_email", "status", "amount", "discount", "last_contact_date", "notes"]
    return write_csv(folder / "deals.csv", header, rows)


def total(field="Sales", keep=lambda line: True, year=None, **wanted):
    """Worked out in plain Python, apart from the product."""
    lines = [line for line in LINES if keep(line) and year in (None, line["Order Date"].year)]
    return sum(line[field] for line in lines if all(line[name] == value for name, value in wanted.items()))


class Chat:
    """One conversation."""

    def __init__(self, workspace, about):
        self.workspace, self.about = workspace, about
        self.conversation = workspace.assistant.new_conversation(about)

    @classmethod
    def on_files(cls, workspace, *paths):
        return cls(workspace, {"files": tuple(each.name for path in paths for each in workspace.add_file(path))})

    def ask(self, request, accept=True, stop=None):
        self.events = list(self.workspace.assistant.ask(self.conversation, request, stop, accept_form=accept))
        return self.events[-1].turn

    def run(self, turn, edits=None):
        self.events = list(self.workspace.assistant.run(turn.id, edits or {}))
        return self.events[-1].turn

    def changes(self, turn):
        rows = [row for draft in turn.drafts for row in self.workspace.desk.get(draft).rows]
        return sorted((row.op, row.label, row.after) for row in rows)


def first(turn):
    return turn.answer.figures[0].value


def by_group(turn):
    figures = turn.answer.figures
    return {" ".join(map(str, each.group.values())): each.value for each in figures if each.label == figures[0].label}


def marks(turn):
    return [*(field.name for field in turn.form.fields if field.origin == "guessed"), *turn.form.unused]


def field(turn, name):
    return next(each for each in turn.form.fields if each.name == name)
