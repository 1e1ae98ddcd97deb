"""Write the change-request test sets: files/open/, files/aside/, open.jsonl and aside.jsonl.

The people and firms are made up. The requests are model-written and model-labelled: a model that had not seen the
product wrote each request and the rule that answers it, and this script applies the rules to the data.

Today is 2026-12-29, a Tuesday. Each JSON line has id, language, kind, files, request and the expected result:

    updates  [dataset, id, column, new value]; percentages are fractions, dates ISO, money rounded as in the file
    deletes  [dataset, id]
    creates  {"dataset", "values"}, with only the values that the request settles
    mails    {"to", "contains"}, one entry a mail; each text must be in the subject or the body

Rows whose value would not change are left out, as are rows whose old value is empty in a relative change.

Run: .venv/bin/python benchmarks/changes/make_cases.py
"""

import calendar
import csv
import json
import random
from collections import Counter
from datetime import date, timedelta
from decimal import Decimal
from pathlib import Path

import aside_cases
import open_cases

HERE = Path(__file__).resolve().parent
SEED = 20261229
TODAY = date(2026, 12, 29)
MIX = {
    "relative": 10,
    "two_fields": 3,
    "set_or_delete": 3,
    "create_each": 5,
    "mail_merge": 4,
    "combined": 3,
    "notes": 2,
}


def split(text):
    return [part.strip() for part in text.split(",")]


def day(offset):
    return (TODAY + timedelta(days=offset)).isoformat()


def dealt(rng, values, count):
    """Return count values in a random order, each about as often as it is listed."""
    hand = [values[i % len(values)] for i in range(count)]
    rng.shuffle(hand)
    return hand


def blank(rng, rows, column, count):
    for row in rng.sample(rows, count):
        row[column] = ""


def address(person, firm):
    return f"{person.split()[0].lower()}@{firm.lower().replace(' ', '')}.example"


def open_business(rng):
    """An office furniture dealer."""
    owners = split("Priya Nair, Tom Becker, Grace Liu, Marcus Bell, Elena Rossi")
    firms = split(
        "Alderbrook Legal, Birchway Media, Cobalt Freight, Dunmore Studios, Elmstead College, Foxglove Travel,"
        "Granite Peak Finance, Harlow Print, Ironbridge Labs, Juniper Hotels, Kestrel Software, Larkfield Foods,"
        "Millrace Energy, Norcott Insurance, Oakhaven Realty, Pinecrest Academy, Quillon Design, Redfern Motors,"
        "Saltmarsh Brewing, Thornbury Books, Upland Telecom, Vantry Logistics, Willowby Games, Yarrow Textiles,"
        "Zephyr Marine, Ashgrove Partners, Bramble Toys, Copperline Audio"
    )
    people = split(
        "Hannah Cole, Oscar Reyes, Nadia Karim, Felix Wong, Ruth Okafor, Dylan Price, Ingrid Berg, Victor Salas,"
        "Chloe Martin, Samir Haddad, Bethany Frost, Kenji Mori, Laura Quinn, Peter Novak, Amara Diallo, George Tan,"
        "Sofia Marin, Henry Walsh, Tessa Young, Rohan Mehta, Julia Stein, Caleb Ford, Wendy Zhao, Isaac Moore,"
        "Freya Lund, Diego Vega, Naomi Hart, Lucas Abbott"
    )
    regions = dealt(rng, split("North, South, East, West"), len(firms))
    tiers = dealt(rng, split("Gold, Silver, Silver, Bronze, Bronze"), len(firms))
    managers = dealt(rng, owners, len(firms))
    customers = [
        {
            "Customer ID": f"C-{i + 1:02}",
            "Company": firm,
            "Contact": people[i],
            "Email": address(people[i], firm),
            "Region": regions[i],
            "Tier": tiers[i],
            "Account Manager": managers[i],
            "Credit Limit": str(rng.randrange(10, 81) * 1000),
            "Renewal Date": date(2027, rng.randint(1, 7), rng.randint(2, 27)).isoformat(),
        }
        for i, firm in enumerate(firms)
    ]
    blank(rng, customers, "Credit Limit", 2)

    goods = {
        "椅子": "人体工学椅, 网布职员椅, 真皮老板椅, 折叠培训椅, 高脚吧椅, 访客椅",
        "桌子": "电动升降桌, 转角办公桌, 八人会议桌, 圆形洽谈桌, 双人工位桌",
        "柜子": "钢制文件柜, 三抽活动柜, 员工更衣柜, 玻璃门书柜, 茶水柜",
        "灯具": "护眼台灯, 落地灯, 长条吊灯, 轨道射灯, 吸顶灯",
        "配件": "显示器支架, 理线槽, 桌面屏风, 移动白板, 脚踏板",
    }
    prices = []
    for group, names in goods.items():
        for name in split(names):
            price = rng.randrange(4, 25) * 10 if group in ("灯具", "配件") else rng.randrange(15, 90) * 10
            prices.append(
                {
                    "产品编号": f"P-{len(prices) + 1:02}",
                    "产品名称": name,
                    "类别": group,
                    "单价": f"{price:.2f}",
                    "成本": f"{price * rng.randrange(50, 76, 5) / 100:.2f}",
                    "库存": str(rng.randrange(3, 160)),
                }
            )
    blank(rng, prices, "成本", 2)

    count = 60
    stages = dealt(rng, split("Draft, Sent, Sent, Negotiation, Won, Lost"), count)
    sellers = dealt(rng, owners, count)
    buyers = dealt(rng, customers, count)
    quotes = []
    for i in range(count):
        product = rng.choice(prices)
        closed = stages[i] in ("Won", "Lost")
        close = rng.randint(-60, -3) if closed else rng.randint(-12, 60)
        quotes.append(
            {
                "Quote ID": f"Q-{101 + i}",
                "Customer ID": buyers[i]["Customer ID"],
                "Product ID": product["产品编号"],
                "Amount": f"{rng.randrange(90, 2600) * 10:.2f}",
                "Discount": f"{rng.choice([0, 3, 5, 5, 8, 10, 12, 15])}%",
                "Stage": stages[i],
                "Owner": sellers[i],
                "Created": day(min(close, 0) - rng.randint(8, 50)),
                "Close Date": day(close),
                "Valid Until": day(close + rng.randint(5, 25)),
            }
        )
    blank(rng, quotes, "Discount", 3)
    blank(rng, quotes, "Valid Until", 3)
    blank(rng, [q for q in quotes if q["Stage"] == "Draft"], "Owner", 3)

    subjects = split("Send fabric samples, Measure floor, Update floor plan, Check lead time, Book showroom visit")
    statuses = dealt(rng, split("Open, Open, Open, Done, Done, Cancelled"), 36)
    tasks = [
        {
            "Task ID": f"T-{i + 1:03}",
            "Subject": rng.choice(subjects),
            "Quote ID": quote["Quote ID"],
            "Owner": quote["Owner"] or rng.choice(owners),
            "Due": day(rng.randint(-9, 21) if statuses[i] == "Open" else rng.randint(-20, -1)),
            "Priority": rng.choice(split("High, Normal, Normal, Low")),
            "Status": statuses[i],
        }
        for i, quote in enumerate(rng.sample(quotes, 36))
    ]
    blank(rng, tasks, "Due", 2)
    return {"quotes": quotes, "customers": customers, "tasks": tasks, "price_list": prices}


def aside_business(rng):
    """A contractor that installs and services building equipment."""
    leads = split("Owen Pratt, Maya Singh, Carlos Duarte, Fiona Kerr, Jonas Weber")
    staff = split(
        "王建国 jianguo, 李晓明 xiaoming, 张志强 zhiqiang, 刘海涛 haitao, 陈文杰 wenjie, 杨丽娟 lijuan,"
        "赵永刚 yonggang, 黄俊峰 junfeng, 周雅琴 yaqin, 吴振华 zhenhua, 徐国栋 guodong, 孙佳宁 jianing,"
        "胡立新 lixin, 朱天宇 tianyu, 高秀英 xiuying, 林德胜 desheng, 何子轩 zixuan, 郭春雷 chunlei,"
        "马瑞祥 ruixiang, 罗美玲 meiling, 梁浩然 haoran, 宋学文 xuewen, 郑宏伟 hongwei, 谢思远 siyuan, 韩冬梅 dongmei"
    )
    teams = dealt(rng, split("一组, 二组, 三组, 四组"), len(staff))
    grades = dealt(rng, split("初级, 中级, 高级"), len(staff))
    technicians = [
        {
            "工号": f"E{i + 1:02}",
            "姓名": entry.split()[0],
            "邮箱": f"{entry.split()[1]}@brightduct.example",
            "班组": teams[i],
            "级别": grades[i],
            "时薪": f"{ {'初级': 28, '中级': 40, '高级': 54}[grades[i]] + rng.randrange(10):.2f}",
            "证书到期日": date(2027, rng.randint(1, 9), rng.randint(2, 27)).isoformat(),
        }
        for i, entry in enumerate(staff)
    ]
    blank(rng, technicians, "时薪", 1)

    firms = split(
        "Amberley Mall, Beacon Cinemas, Cedarline Bakery, Driftwood Inn, Eastgate Storage, Fernhill School,"
        "Glenmoor Dairy, Hollis Gym, Ivybank Offices, Jetty Seafood, Kingfisher Press, Lantern Theatre,"
        "Maplecroft Farms, Nettle Cafe, Orchard Works, Pebble Spa, Quarry Climbing, Rookery Museum, Sable Data,"
        "Tidewell Laundry, Umber Ceramics, Vesper Wines, Wharfside Market, Yewtree Library, Zinnia Florists,"
        "Acorn Bowling, Bluestem Packaging, Clover Garage, Dovetail Joinery, Ember Grill"
    )
    people = split(
        "Alice Munro, Bruno Costa, Carmen Ortiz, Derek Shaw, Esther Kim, Farid Aziz, Gemma Doyle, Hugo Laurent,"
        "Irene Novik, Jamal Carter, Keiko Sato, Lionel Brandt, Monica Ferro, Nathan Cho, Olive Baxter, Pablo Ruiz,"
        "Quentin Marsh, Rosa Medina, Stefan Holm, Tanya Petrov, Umar Sheikh, Vera Lindt, Walter Boyd, Ximena Paz,"
        "Yusuf Demir, Zara Malik, Adrian Locke, Bianca Neri, Colin Rudd, Daphne Wu"
    )
    towns = dealt(rng, split("Leeds, Bristol, Derby, Norwich, Exeter"), len(firms))
    plans = dealt(rng, split("Basic, Basic, Standard, Standard, Premium"), len(firms))
    clients = [
        {
            "Client No": f"CL{201 + i}",
            "Business": firm,
            "Contact Name": people[i],
            "E-mail": address(people[i], firm),
            "City": towns[i],
            "Plan": plans[i],
            "Annual Fee": str(rng.randrange(6, 49) * 100),
            "Payment Days": str(rng.choice([14, 30, 30, 45, 60])),
            "Contract End": date(2027, rng.randint(1, 8), rng.randint(2, 27)).isoformat(),
        }
        for i, firm in enumerate(firms)
    ]
    blank(rng, clients, "Annual Fee", 2)

    count = 66
    states = dealt(rng, split("Estimate, Booked, Booked, On Hold, Completed, Invoiced"), count)
    managers = dealt(rng, leads, count)
    buyers = dealt(rng, clients, count)
    fitters = dealt(rng, technicians, count)
    types = dealt(rng, split("Boiler, Aircon, Solar, Ventilation, Heat Pump"), count)
    jobs = []
    for i in range(count):
        done = states[i] in ("Completed", "Invoiced")
        start = rng.randint(-70, -16) if done else rng.randint(6, 58)
        price = rng.randrange(40, 950) * 20
        jobs.append(
            {
                "Job No": f"J{5001 + i}",
                "Client No": buyers[i]["Client No"],
                "Work Type": types[i],
                "Job Status": states[i],
                "Project Lead": managers[i],
                "Technician No": fitters[i]["工号"],
                "Price": f"{price:.2f}",
                "Parts Cost": f"{price * rng.randint(20, 55) // 1000 * 10:.2f}",
                "Deposit Rate": f"{rng.choice([10, 15, 20, 25, 30, 40])}%",
                "Start Date": day(start),
                "Finish Date": day(start + rng.randint(2, 14)),
            }
        )
    estimates = [j for j in jobs if j["Job Status"] == "Estimate"]
    blank(rng, estimates, "Technician No", 3)
    blank(rng, estimates, "Finish Date", 3)
    blank(rng, jobs, "Parts Cost", 3)

    topics = split("Get parking permit, Upload photos, Return spare keys, Review drawings, Hire scaffold")
    progress = dealt(rng, split("Pending, Pending, Pending, Waiting, Closed, Closed"), 40)
    followups = [
        {
            "Ref": f"F{i + 1:03}",
            "Topic": rng.choice(topics),
            "Job No": job["Job No"],
            "Assigned To": rng.choice(leads),
            "Deadline": day(rng.randint(-50, -2) if progress[i] == "Closed" else rng.randint(-8, 24)),
            "State": progress[i],
        }
        for i, job in enumerate(rng.sample(jobs, 40))
    ]
    blank(rng, followups, "Deadline", 2)
    return {"jobs": jobs, "clients": clients, "followups": followups, "technicians": technicians}


class Book:
    """One business's tables, as the text in its files, and the cases written about them."""

    def __init__(self, name, tables):
        self.name = name
        self.tables = tables
        self.cases = []

    @staticmethod
    def key(row):
        return next(iter(row.values()))

    @staticmethod
    def number(text):
        """Read a cell as an exact number; 12% is 0.12. An empty cell is an error."""
        return Decimal(text[:-1]) / 100 if text.endswith("%") else Decimal(text)

    @staticmethod
    def shift(text, days=0, months=0):
        old = date.fromisoformat(text)
        year, month = divmod(old.year * 12 + old.month - 1 + months, 12)
        assert old.day <= calendar.monthrange(year, month + 1)[1], f"{text} + {months} months has two readings"
        return (date(year, month + 1, old.day) + timedelta(days=days)).isoformat()

    def rows(self, dataset, equal=None, test=None):
        """Return the rows whose cells equal the given values (a tuple means any of them) and that pass test."""
        wanted = {column: v if isinstance(v, tuple) else (v,) for column, v in (equal or {}).items()}
        for column, values in wanted.items():
            assert set(values) <= {row[column] for row in self.tables[dataset]}, (dataset, column, values)
        found = [row for row in self.tables[dataset] if all(row[c] in values for c, values in wanted.items())]
        return [row for row in found if test is None or test(row)]

    def get(self, dataset, key):
        (row,) = (row for row in self.tables[dataset] if self.key(row) == key)
        return row

    def set(self, dataset, rows, column, value):
        """Return the updates that set a column to a value, or to value(row)."""
        updates = []
        for row in rows:
            new = value(row) if callable(value) else value
            old = row[column]
            if isinstance(new, str):
                if new != old:
                    updates.append([dataset, self.key(row), column, new])
                continue
            sample = next(r[column] for r in self.tables[dataset] if r[column])
            places = 2 if sample.endswith("%") else len(sample.partition(".")[2])
            assert abs(Decimal(new) * 10**places) % 1 != Decimal("0.5"), f"{new} can be rounded two ways"
            new = round(Decimal(new), places)
            assert new >= 0, (dataset, self.key(row), column, new)
            if not old or new != self.number(old):
                updates.append([dataset, self.key(row), column, float(new) if places else int(new)])
        return updates

    def adjust(self, dataset, rows, column, times="1", plus="0"):
        filled = [row for row in rows if row[column]]
        return self.set(dataset, filled, column, lambda r: self.number(r[column]) * Decimal(times) + Decimal(plus))

    def move(self, dataset, rows, column, days=0, months=0):
        filled = [row for row in rows if row[column]]
        return self.set(dataset, filled, column, lambda r: self.shift(r[column], days, months))

    def delete(self, dataset, rows):
        return [[dataset, self.key(row)] for row in rows]

    def add(self, language, kind, request, updates=(), deletes=(), creates=(), mails=()):
        case_id = f"{self.name[0]}{len(self.cases) + 1:02}"
        changed = {(u[0], u[1]) for u in updates}
        assert 1 <= len(changed) + len(deletes) + len(creates) + len(mails) <= 15, case_id
        assert len({m["to"] for m in mails}) == len(mails), f"{case_id} mails someone twice"
        assert all(m["to"] and all(m["contains"]) for m in mails), case_id
        for create in creates:
            assert set(create["values"]) <= set(self.tables[create["dataset"]][0]), case_id
            assert all(create["values"].values()), case_id
        if kind == "two_fields":
            assert len({u[2] for u in updates}) == 2, case_id
        if kind in ("combined", "notes"):
            assert updates, case_id
            assert creates or mails, case_id
        self.cases.append(
            {
                "id": case_id,
                "language": language,
                "kind": kind,
                "files": [f"{self.name}/{dataset}.csv" for dataset in self.tables],
                "request": request,
                "updates": list(updates),
                "deletes": list(deletes),
                "creates": list(creates),
                "mails": list(mails),
            }
        )

    def write_files(self):
        folder = HERE / "files" / self.name
        folder.mkdir(parents=True, exist_ok=True)
        for dataset, rows in self.tables.items():
            assert 25 <= len(rows) == len({self.key(row) for row in rows}) <= 80, dataset
            with (folder / f"{dataset}.csv").open("w", encoding="utf-8", newline="") as file:
                writer = csv.DictWriter(file, list(rows[0]), lineterminator="\n")
                writer.writeheader()
                writer.writerows(rows)

    def write_cases(self):
        assert Counter(case["kind"] for case in self.cases) == MIX
        lines = [json.dumps(case, ensure_ascii=False) + "\n" for case in self.cases]
        (HERE / f"{self.name}.jsonl").write_text("".join(lines), encoding="utf-8", newline="\n")


def main():
    for name, business, module in (("open", open_business, open_cases), ("aside", aside_business, aside_cases)):
        book = Book(name, business(random.Random(f"{SEED}-{name}")))
        book.write_files()
        module.add_cases(book)
        book.write_cases()
        print(f"{name}: {len(book.cases)} cases, {sum(c['language'] == 'zh' for c in book.cases)} in Chinese")


if __name__ == "__main__":
    main()
