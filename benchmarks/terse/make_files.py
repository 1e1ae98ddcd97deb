"""Write the sixteen fictional data sets: `python make_files.py FOLDER`. The same seed gives the same cells."""

import argparse
import csv
from collections.abc import Callable
from datetime import date, timedelta
from itertools import product
from pathlib import Path
from random import Random

import aside_files
import xlsxwriter
from fiction import TODAY, Files, Row, after, chinese_people, days, deadline, firms, money, past, people, skewed, split

SEED = 1


def orders(r: Random) -> Files:
    customers = [
        [1001 + n, name, r.choice(split("North|South|East|West")), r.choice(split("Retail|Trade|Hospitality"))]
        for n, name in enumerate(firms(r, 70, "Stores|Interiors|Hotel|Cafe|Living|Studio|Builders"))
    ]
    kinds = {
        "Lighting": "Desk Lamp|Pendant|Lantern",
        "Furniture": "Stool|Side Table|Bookcase",
        "Textiles": "Throw|Cushion|Rug",
        "Kitchen": "Kettle|Skillet|Teapot",
    }
    products: list[Row] = []
    for category, things in kinds.items():
        for thing, style in product(split(things), split("Classic|Nordic|Urban")):
            products.append([f"SKU-{101 + len(products)}", f"{style} {thing}", category])
    prices = {p[0]: money(r, 15, 240) for p in products}
    costs = {sku: price * r.uniform(0.45, 0.75) for sku, price in prices.items()}
    lines = []
    for n, day in enumerate(days(r, 520)):
        customer, channel = skewed(r, customers[:66])[0], skewed(r, split("Web|Phone|Showroom"))
        for sku, *_ in r.sample(products, r.randint(1, 4)):
            qty, discount = r.randint(1, 14), r.choice([0, 0, 0, 0.05, 0.1, 0.15, 0.25])
            sales, cost = round(qty * prices[sku] * (1 - discount), 2), round(qty * costs[sku], 2)
            lines.append([f"SO-{20001 + n}", day, customer, channel, sku, qty, discount, sales, cost])
    return {
        "order_lines.csv": [split("Order No|Order Date|Customer ID|Channel|SKU|Qty|Discount|Net Sales|Cost"), *lines],
        "customers.csv": [split("Customer ID|Customer Name|Region|Segment"), *customers],
        "products.csv": [split("Item Code|Product Name|Category"), *products],
    }


def invoices(r: Random) -> Files:
    managers = people(r, 5)
    clients = [
        [
            f"C{n + 1:03}",
            name,
            r.choice(split("Ireland|Germany|France|Spain")),
            r.choice(managers),
            r.randrange(5000, 30001, 2500),
        ]
        for n, name in enumerate(firms(r, 40, "Legal|Foods|Media|Energy|Health"))
    ]
    slowness = {c[0]: r.randint(20, 70) for c in clients}
    rows = []
    for n, day in enumerate(days(r, 620)):
        client = skewed(r, clients)[0]
        due = deadline(day + timedelta(r.choice([14, 30, 30, 45])))
        paid = None if r.random() < 0.06 else past(after(r, day, 3, slowness[client]))
        service = r.choice(split("Audit|Payroll|Bookkeeping|Advisory"))
        rows.append([f"INV-{5001 + n}", client, service, day, due, paid, money(r, 400, 18000)])
    return {
        "invoices.csv": [split("invoice_no|client_ref|service|issue_date|due_date|paid_date|amount"), *rows],
        "clients.csv": [split("client_id|client_name|country|account_manager|credit_limit"), *clients],
    }


def tickets(r: Random) -> Files:
    agents, customers = people(r, 9), firms(r, 55, "Dental|School|Motors|Travel|Clinic")
    rows = []
    for n, day in enumerate(days(r, 900, date(2025, 1, 1))):
        priority, wait = skewed(r, [("Low", 20), ("Medium", 12), ("High", 7), ("Urgent", 3)])
        closed = None if r.random() < 0.05 else past(after(r, day, 0, wait))
        score = r.choices([1, 2, 3, 4, 5], [1, 1, 3, 6, 6])[0] if closed and r.random() < 0.7 else None
        topic = skewed(r, split("Login|Billing|Hardware|Network|Email"))
        who = [skewed(r, customers), r.choice(agents), priority, topic, r.choice(split("Chat|Phone|Portal"))]
        state = ["Closed" if closed else "Open", r.randint(2, wait * 15), "Yes" if r.random() < 0.14 else "No", score]
        rows.append([70001 + n, day, closed, *who, *state])
    header = "Ticket ID|Opened|Closed|Customer|Agent|Priority|Category|Channel|Status|First Response (min)|Escalated"
    return {"tickets.csv": [[*split(header), "CSAT (1-5)"], *rows]}


def staff(r: Random) -> Files:
    rows, training = [], []
    for n, (name, day) in enumerate(zip(people(r, 160), days(r, 160), strict=True)):
        department = skewed(r, split("Operations|Sales|Engineering|Support|Finance|Marketing"))
        left = past(after(r, day, 40, 500)) if r.random() < 0.4 else None
        reason = skewed(r, split("Resigned|End of contract|Dismissed")) if left else None
        salary = r.randrange(28000, 92000, 50)
        bonus = round(salary * r.choice([0, 0.03, 0.05, 0.1, 0.15]))
        office = r.choice(split("Leeds|Bristol|Glasgow"))
        rows.append([f"E{n + 1:04}", name, department, office, day, left, reason, salary, bonus])
        for course in split("Fire Safety|First Aid|Data Protection|Leadership"):
            done = past(after(r, day, 1, 38))
            if done and r.random() < (0.88 if course == "Fire Safety" else 0.45):
                training.append([f"E{n + 1:04}", course, done, r.choice([2, 3, 4, 6, 8])])
    header = "Employee No|Name|Department|Office|Start Date|Leave Date|Leave Reason|Salary (GBP)|Bonus (GBP)"
    return {
        "roster.xlsx": [split(header), *rows],
        "training.xlsx": [split("Staff ID|Course|Completed On|Hours"), *training],
    }


def ads(r: Random) -> Files:
    themes = split("Trail|Summit|Coastal|Campfire|Alpine|Riverside|Canyon|Meadow|Glacier")
    campaigns, rows = [], []
    for n, (theme, goods) in enumerate(product(themes, split("Boots|Tents|Jackets|Packs"))):
        monday = date(2025, 1, 6) + timedelta(weeks=r.randrange(68))
        rate, payback, spent = r.uniform(0.006, 0.04), r.uniform(0.5, 4.5), 0.0
        for week in range(r.randint(8, 26)):
            if (day := monday + timedelta(weeks=week)) >= TODAY:
                break
            spend = money(r, 150, 1800)
            views = round(spend * r.uniform(50, 130))
            clicks = round(views * rate * r.uniform(0.7, 1.3))
            revenue = round(spend * payback * r.uniform(0.5, 1.5), 2)
            rows.append([day, 301 + n, spend, views, clicks, round(revenue / r.uniform(70, 140)), revenue])
            spent += spend
        platform = r.choice(split("Google|Facebook|TikTok|YouTube"))
        campaigns.append([301 + n, f"{theme} {goods}", platform, round(spent * r.uniform(0.85, 1.5), -2)])
    return {
        "ad_results.csv": [
            split("date|campaign_id|spend_usd|impressions|clicks|conversions|revenue_usd"),
            *sorted(rows),
        ],
        "campaigns.csv": [split("id|campaign_name|platform|budget_usd"), *campaigns],
    }


def pipeline(r: Random) -> Files:
    families = {"Aero": "Compressors", "Hydra": "Pumps", "Volta": "Generators", "Therma": "Boilers", "Lifta": "Hoists"}
    products: list[Row] = [
        [f"{name} {size}", family, r.randrange(size * 20, size * 45, 10)]
        for (name, family), size in product(families.items(), range(100, 700, 100))
    ]
    reps, accounts = people(r, 8), firms(r, 60, "Plastics|Mining|Farms|Marine|Steel|Paper")
    rows = []
    for n, day in enumerate(days(r, 480)):
        name, _, price = r.choice(products)
        units, end = r.randint(1, 6), after(r, day, 10, 170)
        closed = None if r.random() < 0.04 else past(end)
        stage = r.choice(["Won", "Won", "Won", "Lost", "Lost"] if closed else ["Qualified", "Proposal", "Negotiation"])
        value = round(units * price * r.uniform(0.75, 1)) if stage == "Won" else None
        deal = [f"D-{1001 + n}", skewed(r, accounts), r.choice(reps), name, units, stage]
        rows.append([*deal, day, deadline(after(r, end, -8, 20)), closed, value])
    header = "Deal ID|Account|Sales Rep|Product|Units|Stage|Created|Expected Close|Closed On|Won Value"
    return {
        "deals.csv": [split(header), *rows],
        "price_list.csv": [split("Model|Product Family|List Price"), *products],
    }


def stock(r: Random) -> Files:
    kinds = {"紧固件": "螺栓|螺母|垫圈", "电气": "开关|插座|继电器", "管件": "弯头|三通|球阀", "工具": "扳手|钳子|卷尺"}
    suppliers = split("恒岳五金|瑞川机电|宏屿工贸|青禾实业|远岚管业")
    items: list[Row] = []
    for category, things in kinds.items():
        for thing, size in product(split(things), "ABCDE"):
            cost, level = money(r, 3, 160), r.randrange(40, 200, 10)
            held = 0 if r.random() < 0.07 else level + r.choice([-1, 1, 1, 1, 1]) * r.randint(1, 39)
            held *= r.randint(1, 4) if held > level else 1
            item = [f"WL{len(items) + 1:03}", f"{thing}{size}型", category, r.choice(suppliers)]
            place = r.choice(split("上海仓|成都仓|武汉仓"))
            items.append([*item, place, held, level, cost, round(cost * r.uniform(1.1, 1.9), 2)])
    moving, customers = r.sample(items, 56), split("城北建材|金桥装饰|东湖物业|安泰工程|新元机械|百川水电|顺和维修")
    rows = [
        [f"CK{n + 1:05}", day, skewed(r, moving)[0], r.choice(customers), r.randint(2, 90)]
        for n, day in enumerate(days(r, 700, date(2025, 1, 1)))
    ]
    return {
        "库存.csv": [split("物料编码|品名|类别|供应商|仓库|现有库存|安全库存|进价（元）|售价（元）"), *items],
        "出库记录.csv": [split("出库单号|出库日期|货号|客户|出库数量"), *rows],
    }


def expenses(r: Random) -> Files:
    staff_rows = [
        [8001 + n, name, r.choice(split("销售部|市场部|研发部|财务部|行政部")), r.choice(split("专员|主管|经理"))]
        for n, name in enumerate(chinese_people(r, 48))
    ]
    rows = []
    for n, day in enumerate(days(r, 760)):
        kind, most = skewed(
            r, [("交通费", 2600), ("住宿费", 4200), ("招待费", 6500), ("办公费", 1500), ("培训费", 8000)]
        )
        amount, paid = money(r, most / 15, most), past(after(r, day, 3, 40))
        state = "已打款" if paid else "待审批"
        if r.random() < 0.1:
            state, paid = r.choice(["已驳回", "已驳回", "待审批"]), None
        given = round(amount * r.choice([1, 1, 1, 1, 0.9, 0.8]), 2) if paid else None
        city = r.choice(split("北京|上海|深圳|杭州|西安"))
        rows.append([f"BX{n + 1:04}", skewed(r, staff_rows[:44])[0], kind, city, day, amount, state, paid, given])
    return {
        "报销单.xlsx": [split("报销单号|报销人工号|费用类型|城市|提交日期|申请金额|状态|打款日期|实付金额"), *rows],
        "员工.xlsx": [split("工号|姓名|部门|职级"), *staff_rows],
    }


def subscriptions(r: Random) -> Files:
    names = firms(r, 115, "Labs|Digital|Partners|Works|Group|Systems|Design|Capital|Academy|Realty|Fitness|Press")
    rows, payments = [], []
    for n, (name, day) in enumerate(zip(names, days(r, 115), strict=True)):
        plan, price = skewed(r, [("Starter", 9), ("Team", 17), ("Business", 29)])
        seats = r.randint(3, 90)
        fee = round(seats * price * r.uniform(0.8, 1), 2)
        ended = past(after(r, day, 35, 480)) if r.random() < 0.45 else None
        source = r.choice(split("referral|organic|outbound|reseller"))
        used = r.randint(1, seats)
        rows.append([4001 + n, name, plan, source, "cancelled" if ended else "active", day, ended, seats, used, fee])
        while day < (ended or TODAY):
            result = "failed" if r.random() < 0.06 else "succeeded"
            payments.append([day, 4001 + n, fee, ["card", "card", "bank transfer"][n % 3], result])
            day += timedelta(30)
    header = "sub_id|company|plan|source|status|started_on|cancelled_on|seats_bought|seats_used|monthly_fee"
    return {
        "subscriptions.csv": [split(header), *rows],
        "payments.csv": [split("payment_id|payment_date|subscription|amount|method|result")]
        + [[f"pay_{n + 1:04}", *row] for n, row in enumerate(sorted(payments))],
    }


def shipments(r: Random) -> Files:
    customers = firms(r, 45, "Wholesale|Garden|Pharma|Toys|Tiles")
    carriers = {"Bluefin": 6, "Redline": 7, "Northstar": 8, "Swiftpost": 9, "Overland": 11}
    rows = []
    for n, day in enumerate(days(r, 850)):
        carrier, weight = r.choice(list(carriers)), round(money(r, 8, 1400), 1)
        cost = round(25 + weight * r.uniform(0.4, 1.1), 2)
        route = [
            r.choice(split("Rotterdam|Hamburg|Lyon")),
            skewed(r, split("Italy|Poland|Spain|Sweden|Austria|Norway")),
        ]
        arrived = None if r.random() < 0.015 else past(after(r, day, 2, carriers[carrier]))
        damaged = "Y" if arrived and r.random() < 0.06 else "N"
        dates = [day, deadline(after(r, day, 5, 9)), arrived]
        charged = round(cost * r.uniform(0.92, 1.5), 2)
        rows.append([f"SH{30001 + n}", skewed(r, customers), carrier, *route, *dates, weight, cost, charged, damaged])
    header = "Shipment Ref|Customer|Carrier|Depot|Destination|Ship Date|Promised Date|Delivered Date|Weight (kg)"
    return {"shipments.csv": [split(f"{header}|Freight Cost (EUR)|Billed to Customer (EUR)|Damaged"), *rows]}


def budget(r: Random) -> Files:
    owners = people(r, 7)
    sites = split("Ashford|Belmont|Carlow|Denby|Exley|Fenwick|Garston|Hexham|Irvine|Jarrow")
    centres: list[Row] = [
        [510 + n * 10, f"{site} {division}", division, r.choice(owners), r.randint(4, 45)]
        for n, (site, division) in enumerate(product(sites, split("Pool|Gym|Arena")))
    ]
    rows = []
    for centre, (account, most) in product(centres, [("Wages", 40000), ("Utilities", 9000), ("Repairs", 5000)]):
        base, drift = most * r.uniform(0.3, 1), r.uniform(0.88, 1.08)
        for n in range(2, 17):  # March 2025 to May 2026.
            planned = round(base * r.uniform(0.9, 1.1), -1)
            actual = round(planned * drift * r.uniform(0.8, 1.2), 2)
            rows.append([date(2025 + n // 12, n % 12 + 1, 1), centre[0], account, planned, actual])
    return {
        "budget_vs_actual.xlsx": [split("Month|CC Code|Expense Type|Budget ($)|Actual ($)"), *sorted(rows)],
        "cost_centres.csv": [split("Code|Cost Centre|Division|Manager|Headcount"), *centres],
    }


def purchases(r: Random) -> Files:
    names = [a + b for a, b in product(split("丰禾|绿洲|云岭|海源|金穗|沃野|清泉|长青"), split("食品|农业|商贸|冷链"))]
    suppliers = [
        [f"GYS{n + 1:02}", name, r.choice(split("山东|河南|云南|福建")), r.choice("ABC")]
        for n, name in enumerate(r.sample(names, 32))
    ]
    goods = {"大米": 6, "面粉": 5, "牛肉": 68, "鸡肉": 19, "虾仁": 55, "菜籽油": 14, "香菇": 24, "土豆": 3}
    buyers, rows = chinese_people(r, 5), []
    for n, day in enumerate(days(r, 380)):
        head = [f"PO{240001 + n}", day, skewed(r, suppliers[:29])[0], r.choice(buyers)]
        due, arrived = deadline(after(r, day, 7, 14)), None if r.random() < 0.03 else past(after(r, day, 2, 16))
        for name in r.sample(list(goods), r.randint(1, 4)):
            qty, price = r.randrange(50, 900, 10), round(goods[name] * r.uniform(0.85, 1.2), 2)
            returned = round(qty * r.uniform(0.02, 0.2)) if arrived and r.random() < 0.15 else 0
            rows.append([*head, name, qty, price, round(qty * price, 2), due, arrived, returned])
    header = "采购单号|下单日期|供应商编号|采购员|食材|采购量(公斤)|单价|金额|约定到货日|实际到货日|退货量(公斤)"
    return {"采购明细.csv": [split(header), *rows], "供应商.csv": [split("编号|供应商名称|省份|评级"), *suppliers]}


DATA_SETS: tuple[Callable[[Random], Files], ...] = (
    *(orders, invoices, tickets, staff, ads, pipeline, stock, expenses),
    *(subscriptions, shipments, budget, purchases),
    *aside_files.DATA_SETS,
)


def write(path: Path, rows: list[Row]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.suffix == ".csv":
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(rows)
        return
    with xlsxwriter.Workbook(path, {"default_date_format": "yyyy-mm-dd"}) as book:
        sheet = book.add_worksheet(path.stem)
        sheet.set_column(0, len(rows[0]) - 1, 16)
        for n, row in enumerate(rows):
            sheet.write_row(n, 0, row)


def generate(folder: Path) -> dict[str, list[Path]]:
    """Write every data set, and return the files of each."""
    written = {}
    for make in DATA_SETS:
        name = make.__name__
        files = {folder / name / file: rows for file, rows in make(Random(f"{SEED}-{name}")).items()}
        for path, rows in files.items():
            write(path, rows)
        written[name] = list(files)
    return written


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    generate(parser.parse_args().folder)
