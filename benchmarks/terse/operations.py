"""Requests on the four operations data sets, which are open for development."""

from collections.abc import Iterator

from gold import NOW, Case, Tables, change, during, highest, lowest, ratio, top, total, where, without


def subscriptions(t: Tables) -> Iterator[Case]:
    s = t["subscriptions"]
    p = t["payments"].merge(s, left_on="subscription", right_on="sub_id")
    live, failed, good = s[s["status"] == "active"], p[p["result"] == "failed"], p[p["result"] == "succeeded"]
    active = """FROM subscriptions WHERE "status" = 'active' """
    named = 'payments JOIN subscriptions ON "subscription" = "sub_id"'
    yield Case(
        "current mrr by plan",
        f'SELECT "plan", SUM("monthly_fee") {active} GROUP BY 1',
        total(live, "plan", "monthly_fee"),
    )
    yield Case(
        "unused seats across active subs",
        f'SELECT SUM("seats_bought" - "seats_used") {active}',
        live["seats_bought"].sum() - live["seats_used"].sum(),
    )
    yield Case(
        "active companies using less than 15% of their seats",
        f'SELECT "company" {active} AND "seats_used" / "seats_bought" < 0.15',
        list(live[live["seats_used"] * 100 < live["seats_bought"] * 15]["company"]),
    )
    yield Case(
        "median days from signup to cancelling",
        'SELECT median("cancelled_on" - "started_on") FROM subscriptions',
        (s["cancelled_on"] - s["started_on"]).dt.days.median(),
    )
    yield Case(
        "% of subs that cancelled, per source",
        'SELECT "source", COUNT("cancelled_on") / COUNT(*) FROM subscriptions GROUP BY 1',
        (s["status"] == "cancelled").groupby(s["source"]).mean(),
    )
    yield Case(
        "who's had 3 or more failed payments",
        f"""SELECT "company" FROM {named} WHERE "result" = 'failed' GROUP BY 1 HAVING COUNT(*) >= 3""",
        where(failed["company"].value_counts() >= 3),
    )
    yield Case(
        "how many active subs never had a payment fail",
        f"""SELECT COUNT(*) {active}
        AND "sub_id" NOT IN (SELECT "subscription" FROM payments WHERE "result" = 'failed')""",
        len(without(live["company"], failed["company"])),
    )
    yield Case(
        "top 5 companies by what they've actually paid us, with totals",
        f"""SELECT "company", SUM("amount") FROM {named}
        WHERE "result" = 'succeeded' GROUP BY 1 ORDER BY 2 DESC LIMIT 5""",
        top(total(good, "company", "amount"), 5),
    )
    yield Case(
        "monthly fees we lost to cancellations this yr",
        'SELECT SUM("monthly_fee") FROM subscriptions WHERE year("cancelled_on") = 2026',
        during(s, "cancelled_on", "2026")["monthly_fee"].sum(),
    )
    yield Case(
        "who signed up in 2025 and cancelled the same year",
        """SELECT "company" FROM subscriptions
        WHERE year("started_on") = 2025 AND year("cancelled_on") = 2025""",
        list(during(during(s, "started_on", "2025"), "cancelled_on", "2025")["company"]),
    )
    yield Case(
        "how many active subs are on business or bought over 70 seats",
        f"""SELECT COUNT(*) {active}
        AND ("plan" = 'Business' OR "seats_bought" > 70)""",
        ((live["plan"] == "Business") | (live["seats_bought"] > 70)).sum(),
    )
    yield Case(
        "how much more did we collect in q1 than q1 last year",
        """SELECT SUM(CASE year("payment_date") WHEN 2026 THEN "amount"
        WHEN 2025 THEN -"amount" END) FROM payments WHERE "result" = 'succeeded' AND quarter("payment_date") = 1""",
        during(good, "payment_date", "2026Q1")["amount"].sum() - during(good, "payment_date", "2025Q1")["amount"].sum(),
    )
    yield Case(
        "what % of card payments fail",
        """SELECT COUNT(*) FILTER ("result" = 'failed') / COUNT(*) FROM payments WHERE "method" = 'card' """,
        (p[p["method"] == "card"]["result"] == "failed").mean(),
    )


def shipments(t: Tables) -> Iterator[Case]:
    s = t["shipments"]
    cost, billed = "Freight Cost (EUR)", "Billed to Customer (EUR)"
    s["days"], s["late"] = (
        (s["Delivered Date"] - s["Ship Date"]).dt.days,
        (s["Delivered Date"] - s["Promised Date"]).dt.days,
    )
    done, y25, y26 = s[s["Delivered Date"].notna()], during(s, "Ship Date", "2025"), during(s, "Ship Date", "2026")
    yield Case(
        "avg transit days per carrier",
        'SELECT "Carrier", AVG("Delivered Date" - "Ship Date") FROM shipments GROUP BY 1',
        done.groupby("Carrier")["days"].mean(),
    )
    yield Case(
        "on time % for the ones delivered",
        """SELECT COUNT(*) FILTER ("Delivered Date" <= "Promised Date") / COUNT("Delivered Date")
        FROM shipments""",
        (done["late"] <= 0).mean(),
    )
    yield Case(
        "whats not arrived yet and past the promised date",
        """SELECT "Shipment Ref" FROM shipments
        WHERE "Delivered Date" IS NULL AND "Promised Date" < DATE '2026-06-15' """,
        list(s[s["Delivered Date"].isna() & (s["Promised Date"] < NOW)]["Shipment Ref"]),
    )
    yield Case(
        "freight cost per kilo by depot",
        f'SELECT "Depot", SUM("{cost}") / SUM("Weight (kg)") FROM shipments GROUP BY 1',
        ratio(s, "Depot", cost, "Weight (kg)"),
    )
    yield Case(
        "how many shipments did we bill for less than they cost us",
        f'SELECT COUNT(*) FROM shipments WHERE "{billed}" < "{cost}"',
        (s[billed] < s[cost]).sum(),
    )
    yield Case(
        "billed less freight on stuff shipped last year",
        f'''SELECT SUM("{billed}" - "{cost}")
        FROM shipments WHERE year("Ship Date") = 2025''',
        y25[billed].sum() - y25[cost].sum(),
    )
    yield Case(
        "carrier with the worst damage rate",
        """SELECT "Carrier" FROM shipments GROUP BY 1
        ORDER BY COUNT(*) FILTER ("Damaged" = 'Y') / COUNT(*) DESC LIMIT 1""",
        highest((s["Damaged"] == "Y").groupby(s["Carrier"]).mean()),
    )
    yield Case(
        "customers we've shipped to italy for but never norway",
        """SELECT "Customer" FROM shipments WHERE "Destination" = 'Italy'
        EXCEPT SELECT "Customer" FROM shipments WHERE "Destination" = 'Norway' """,
        without(s[s["Destination"] == "Italy"]["Customer"], s[s["Destination"] == "Norway"]["Customer"]),
    )
    yield Case(
        "how many arrived more than 2 days late or damaged",
        """SELECT COUNT(*) FROM shipments
        WHERE "Delivered Date" - "Promised Date" > 2 OR "Damaged" = 'Y' """,
        ((s["late"] > 2) | (s["Damaged"] == "Y")).sum(),
    )
    yield Case(
        "3 heaviest loads shipped this yr and their weight",
        """SELECT "Shipment Ref", "Weight (kg)" FROM shipments
        WHERE year("Ship Date") = 2026 ORDER BY 2 DESC LIMIT 3""",
        top(y26.set_index("Shipment Ref")["Weight (kg)"], 3),
    )
    yield Case(
        "custs with more shipments sent this year already than all of last year",
        """SELECT "Customer" FROM shipments GROUP BY 1
        HAVING COUNT(*) FILTER (year("Ship Date") = 2026) > COUNT(*) FILTER (year("Ship Date") = 2025)""",
        where(change(y25["Customer"].value_counts(), y26["Customer"].value_counts()) > 0),
    )
    weights = total(s, "Customer", "Weight (kg)")
    yield Case(
        "whose total weight shipped is above the avg customer's",
        """WITH c AS (SELECT "Customer", SUM("Weight (kg)") AS v
        FROM shipments GROUP BY 1) SELECT "Customer" FROM c WHERE v > (SELECT AVG(v) FROM c)""",
        where(weights > weights.mean()),
    )
    yield Case(
        "每家承运商送过多少个不同的客户",
        'SELECT "Carrier", COUNT(DISTINCT "Customer") FROM shipments GROUP BY 1',
        s.groupby("Carrier")["Customer"].nunique(),
    )


def budget(t: Tables) -> Iterator[Case]:
    b = t["budget_vs_actual"].merge(t["cost_centres"], left_on="CC Code", right_on="Code")
    b["over"] = b["Actual ($)"] - b["Budget ($)"]
    y25, y26, may = during(b, "Month", "2025"), during(b, "Month", "2026"), during(b, "Month", "2026-05")
    named, over = 'budget_vs_actual JOIN cost_centres ON "CC Code" = "Code"', 'SUM("Actual ($)" - "Budget ($)")'
    ytd, last_month = 'WHERE year("Month") = 2026', """WHERE "Month" = DATE '2026-05-01' """
    yield Case(
        "which centres are over budget ytd",
        f'SELECT "Cost Centre" FROM {named} {ytd} GROUP BY 1 HAVING {over} > 0',
        where(total(y26, "Cost Centre", "over") > 0),
    )
    yield Case(
        "actual minus budget by expense type last month",
        f'SELECT "Expense Type", {over} FROM budget_vs_actual {last_month} GROUP BY 1',
        total(may, "Expense Type", "over"),
    )
    yield Case(
        "% of budget used per division this yr",
        f'SELECT "Division", SUM("Actual ($)") / SUM("Budget ($)") FROM {named} {ytd} GROUP BY 1',
        ratio(y26, "Division", "Actual ($)", "Budget ($)"),
    )
    yield Case(
        "3 centres that overspent most in 2025 and by how many $",
        f"""SELECT "Cost Centre", {over} FROM {named}
        WHERE year("Month") = 2025 GROUP BY 1 ORDER BY 2 DESC LIMIT 3""",
        top(total(y25, "Cost Centre", "over"), 3),
    )
    yield Case(
        "which mgr is the most $ under budget this year",
        f'SELECT "Manager" FROM {named} {ytd} GROUP BY 1 ORDER BY {over} LIMIT 1',
        lowest(total(y26, "Manager", "over")),
    )
    yield Case(
        "wages as a share of all spend last yr",
        """SELECT SUM("Actual ($)") FILTER ("Expense Type" = 'Wages') / SUM("Actual ($)")
        FROM budget_vs_actual WHERE year("Month") = 2025""",
        total(y25, "Expense Type", "Actual ($)")["Wages"] / y25["Actual ($)"].sum(),
    )
    yield Case(
        "how many months did we come in under budget overall",
        f"""SELECT COUNT(*) FROM (SELECT "Month" FROM budget_vs_actual
        GROUP BY 1 HAVING {over} < 0)""",
        (total(b, "Month", "over") < 0).sum(),
    )
    yield Case(
        "centres that spent more this may than may last year",
        f"""SELECT "Cost Centre" FROM {named} WHERE month("Month") = 5
        GROUP BY 1 HAVING SUM(IF(year("Month") = 2026, "Actual ($)", -"Actual ($)")) > 0""",
        where(
            change(
                total(during(b, "Month", "2025-05"), "Cost Centre", "Actual ($)"),
                total(may, "Cost Centre", "Actual ($)"),
            )
            > 0
        ),
    )
    yield Case(
        "which centre had the highest spend per head last month",
        f"""SELECT "Cost Centre" FROM {named} {last_month}
        GROUP BY 1 ORDER BY SUM("Actual ($)") / MAX("Headcount") DESC LIMIT 1""",
        highest(total(may, "Cost Centre", "Actual ($)") / may.groupby("Cost Centre")["Headcount"].first()),
    )
    yield Case(
        "avg monthly utilities bill this yr, all centres together",
        f"""SELECT SUM("Actual ($)") / COUNT(DISTINCT "Month")
        FROM budget_vs_actual {ytd} AND "Expense Type" = 'Utilities' """,
        total(y26[y26["Expense Type"] == "Utilities"], "Month", "Actual ($)").mean(),
    )
    yield Case(
        "centres that havent gone over on repairs in any month this year",
        f"""SELECT "Cost Centre" FROM {named} {ytd}
        AND "Expense Type" = 'Repairs' GROUP BY 1 HAVING NOT bool_or("Actual ($)" > "Budget ($)")""",
        without(y26["Cost Centre"], y26[(y26["Expense Type"] == "Repairs") & (y26["over"] > 0)]["Cost Centre"]),
    )
    yield Case(
        "median of the centres' total spend in 2025",
        """SELECT median(v) FROM (SELECT SUM("Actual ($)") AS v FROM budget_vs_actual
        WHERE year("Month") = 2025 GROUP BY "CC Code")""",
        total(y25, "Cost Centre", "Actual ($)").median(),
    )


def purchases(t: Tables) -> Iterator[Case]:
    p = t["采购明细"].merge(t["供应商"], left_on="供应商编号", right_on="编号")
    heads, y25, y26 = p.drop_duplicates("采购单号"), during(p, "下单日期", "2025"), during(p, "下单日期", "2026")
    named = '"采购明细" JOIN "供应商" ON "供应商编号" = "编号"'
    yield Case(
        "平均一张采购单多少钱",
        'SELECT SUM("金额") / COUNT(DISTINCT "采购单号") FROM "采购明细"',
        total(p, "采购单号", "金额").mean(),
    )
    yield Case(
        "整单超过7万的采购单有哪些",
        'SELECT "采购单号" FROM "采购明细" GROUP BY 1 HAVING SUM("金额") > 70000',
        where(total(p, "采购单号", "金额") > 70000),
    )
    yield Case(
        "过了约定日期还没到货的有几单",
        """SELECT COUNT(DISTINCT "采购单号") FROM "采购明细"
        WHERE "实际到货日" IS NULL AND "约定到货日" < DATE '2026-06-15' """,
        (heads["实际到货日"].isna() & (heads["约定到货日"] < NOW)).sum(),
    )
    yield Case(
        "各食材退货率，按重量算",
        'SELECT "食材", SUM("退货量(公斤)") / SUM("采购量(公斤)") FROM "采购明细" GROUP BY 1',
        ratio(p, "食材", "退货量(公斤)", "采购量(公斤)"),
    )
    yield Case(
        "哪几家供应商一单都没下过",
        """SELECT "供应商名称" FROM "供应商"
        WHERE "编号" NOT IN (SELECT "供应商编号" FROM "采购明细")""",
        without(t["供应商"]["供应商名称"], p["供应商名称"]),
    )
    yield Case(
        "今年采购额前三的供应商，各多少",
        f"""SELECT "供应商名称", SUM("金额") FROM {named}
        WHERE year("下单日期") = 2026 GROUP BY 1 ORDER BY 2 DESC LIMIT 3""",
        top(total(y26, "供应商名称", "金额"), 3),
    )
    yield Case(
        "去年A级供应商占采购额多少比例",
        f"""SELECT SUM("金额") FILTER ("评级" = 'A') / SUM("金额")
        FROM {named} WHERE year("下单日期") = 2025""",
        total(y25, "评级", "金额")["A"] / y25["金额"].sum(),
    )
    yield Case(
        "每张单从下单到到货平均几天",
        """SELECT AVG(d) FROM (SELECT DISTINCT "采购单号", "实际到货日" - "下单日期" AS d
        FROM "采购明细")""",
        (heads["实际到货日"] - heads["下单日期"]).dt.days.mean(),
    )
    yield Case(
        "同时买了牛肉和虾仁的单子有多少张",
        """SELECT COUNT(*) FROM (SELECT "采购单号" FROM "采购明细" GROUP BY 1
        HAVING bool_or("食材" = '牛肉') AND bool_or("食材" = '虾仁'))""",
        len(set(p[p["食材"] == "牛肉"]["采购单号"]) & set(p[p["食材"] == "虾仁"]["采购单号"])),
    )
    yield Case(
        "退掉的货一共值多少钱",
        'SELECT SUM("退货量(公斤)" * "单价") FROM "采购明细"',
        (p["退货量(公斤)"] * p["单价"]).sum(),
    )
    yield Case(
        "哪些食材今年一季度订货花的钱比去年同期少",
        """SELECT "食材" FROM "采购明细" WHERE quarter("下单日期") = 1 GROUP BY 1
        HAVING SUM(IF(year("下单日期") = 2026, "金额", 0)) < SUM(IF(year("下单日期") = 2025, "金额", 0))""",
        where(change(*(total(during(p, "下单日期", q), "食材", "金额") for q in ("2025Q1", "2026Q1"))) < 0),
    )
    rice = y26[y26["食材"] == "大米"]
    yield Case(
        "今年订的大米扣掉退货还有多少公斤",
        """SELECT SUM("采购量(公斤)" - "退货量(公斤)") FROM "采购明细"
        WHERE "食材" = '大米' AND year("下单日期") = 2026""",
        rice["采购量(公斤)"].sum() - rice["退货量(公斤)"].sum(),
    )


SETS = (subscriptions, shipments, budget, purchases)
