"""A retailer's star schema, as a BI team would model it, and its figures worked out in plain Python."""

from collections import defaultdict
from datetime import date, timedelta

TODAY = date(2025, 2, 14)
STORES = [
    {"StoreKey": n, "Name": name, "RegionKey": n % 3, "Floor area": 90 + n}
    for n, name in enumerate(["O'Neil's", 'The "Corner"', "100% Fresh", "a*b", "axb", "五金店"])
]
REGIONS = [{"RegionKey": n, "Region": name} for n, name in enumerate(["North", "South", "West"])]
DAYS = [date(2023, 1, 1) + timedelta(n) for n in range(790)]
SALES = [
    {
        "day": DAYS[n * 13 % 770],
        "store": STORES[n * n % 11 % 6]["Name"],
        "region": REGIONS[n * n % 11 % 6 % 3]["Region"],
        "channel": ["Online", "Shop", "Phone", None][n % 7 % 4],
        "customer": f"C{n * 5 % 37:03}",
        "sales": (n * 7919 % 40_000 + 500) / 100,
        "cost": (n * 104_729 % 20_000 + 100) / 100,
    }
    for n in range(400)
]


def revenue(rows):
    return sum(row["sales"] for row in rows)


def margin(rows):
    return 1 - sum(row["cost"] for row in rows) / revenue(rows)


def buyers(rows):
    return len({row["customer"] for row in rows})


def in_year(year):
    return [row for row in SALES if row["day"].year == year]


def by(figure, key, rows=SALES):
    groups = defaultdict(list)
    for row in rows:
        groups[key(row) if callable(key) else row[key]].append(row)
    return {name: figure(found) for name, found in groups.items()}


def lines(evidence):
    return {line.keys[0] if len(line.keys) == 1 else line.keys: line.values[0] for line in evidence.lines}


def semantic_model():
    from tests.connectors.systems.dax_model import Model

    keys = {store["Name"]: store["StoreKey"] for store in STORES}
    facts = [
        {
            "OrderDateKey": int(f"{row['day']:%Y%m%d}"),
            "ShipDateKey": int(f"{row['day'] + timedelta(9):%Y%m%d}"),
            "StoreKey": keys[row["store"]],
            "Channel": row["channel"],
            "Customer ID": row["customer"],
            "Sales": row["sales"],
            "Cost [net]": row["cost"],
            "Gift": row["sales"] > 300,
        }
        for row in SALES
    ]
    calendar = [
        {"DateKey": int(f"{day:%Y%m%d}"), "Date": day, "Year": day.year, "Month": f"{day:%B}", "Weekday": f"{day:%A}"}
        for day in DAYS
    ]
    tables = {"FactSales": facts, "Store": STORES, "Rep's region": REGIONS, "Date": calendar, "KPIs": [{"x": 0}]}
    relationships = [
        (("FactSales", "OrderDateKey"), ("Date", "DateKey")),
        (("FactSales", "StoreKey"), ("Store", "StoreKey")),
        (("Store", "RegionKey"), ("Rep's region", "RegionKey")),
    ]
    measures = {
        "Margin": ("KPIs", "1 - DIVIDE(SUM('FactSales'[Cost [net]]]), SUM('FactSales'[Sales]))", "0.0%;-0.0%;0.0%"),
        "Sales LY": ("KPIs", "CALCULATE([Total Sales], SAMEPERIODLASTYEAR('Date'[Date]))", r"\$#,0"),
        "Total Sales": ("KPIs", "SUM('FactSales'[Sales])", r"\$#,0"),
        "Profit": ("KPIs", "[Total Sales] * [Margin] * 0.75", ""),  # After tax, so Margin is not this over sales.
        "Buyers": ("FactSales", "DISTINCTCOUNT('FactSales'[Customer ID])", "0"),
    }
    hidden = {("KPIs", "x"), ("FactSales", "ShipDateKey"), *(place for pair in relationships for place in pair)}
    return Model(tables, relationships, measures, hidden, [(("FactSales", "ShipDateKey"), ("Date", "DateKey"))])
