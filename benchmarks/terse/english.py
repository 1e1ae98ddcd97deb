"""Requests on the English data sets that are open for development."""

from collections.abc import Iterator

from gold import NOW, Case, Tables, change, during, highest, lowest, ratio, top, total, where, without


def orders(t: Tables) -> Iterator[Case]:
    o = t["order_lines"].merge(t["customers"]).merge(t["products"], left_on="SKU", right_on="Item Code")
    o["profit"] = o["Net Sales"] - o["Cost"]
    y25, y26 = during(o, "Order Date", "2025"), during(o, "Order Date", "2026")
    named = 'order_lines JOIN customers USING ("Customer ID")'
    goods = 'JOIN products ON "SKU" = "Item Code"'
    per_order = 'SELECT SUM("Net Sales") AS v FROM order_lines GROUP BY "Order No"'
    yield Case(
        "sales less cost last yr",
        'SELECT SUM("Net Sales" - "Cost") FROM order_lines WHERE year("Order Date") = 2025',
        y25["profit"].sum(),
    )
    yield Case(
        "gross margin % by category",
        f"""SELECT "Category", SUM("Net Sales" - "Cost") / SUM("Net Sales")
        FROM order_lines {goods} GROUP BY 1""",
        ratio(o, "Category", "profit", "Net Sales"),
    )
    yield Case("median order value", f"SELECT median(v) FROM ({per_order})", total(o, "Order No", "Net Sales").median())
    yield Case(
        "how many orders came to over 3k",
        f"SELECT COUNT(*) FROM ({per_order}) WHERE v > 3000",
        (total(o, "Order No", "Net Sales") > 3000).sum(),
    )
    yield Case(
        "customers on our books who never ordered",
        """SELECT "Customer Name" FROM customers
        WHERE "Customer ID" NOT IN (SELECT "Customer ID" FROM order_lines)""",
        without(t["customers"]["Customer Name"], o["Customer Name"]),
    )
    yield Case(
        "who's bought lighting but never furniture",
        f"""SELECT "Customer Name" FROM {named} {goods} GROUP BY 1
        HAVING bool_or("Category" = 'Lighting') AND NOT bool_or("Category" = 'Furniture')""",
        without(o[o["Category"] == "Lighting"]["Customer Name"], o[o["Category"] == "Furniture"]["Customer Name"]),
    )
    yield Case(
        "top 5 custs by sales ytd w/ amounts",
        f"""SELECT "Customer Name", SUM("Net Sales") FROM {named}
        WHERE year("Order Date") = 2026 GROUP BY 1 ORDER BY 2 DESC LIMIT 5""",
        top(total(y26, "Customer Name", "Net Sales"), 5),
    )
    yield Case(
        "what share of 2025 sales was web",
        """SELECT SUM("Net Sales") FILTER ("Channel" = 'Web') / SUM("Net Sales")
        FROM order_lines WHERE year("Order Date") = 2025""",
        y25[y25["Channel"] == "Web"]["Net Sales"].sum() / y25["Net Sales"].sum(),
    )
    yield Case(
        "how many different customers ordered last month",
        """SELECT COUNT(DISTINCT "Customer ID") FROM order_lines
        WHERE "Order Date" BETWEEN DATE '2026-05-01' AND DATE '2026-05-31' """,
        during(o, "Order Date", "2026-05")["Customer ID"].nunique(),
    )
    yield Case(
        "total sales that were either by phone or discounted more than 20%",
        """SELECT SUM("Net Sales") FROM order_lines
        WHERE "Channel" = 'Phone' OR "Discount" > 0.2""",
        o[(o["Channel"] == "Phone") | (o["Discount"] > 0.2)]["Net Sales"].sum(),
    )
    yield Case(
        "q1 sales this yr vs q1 last yr, % change",
        """SELECT SUM("Net Sales") FILTER (year("Order Date") = 2026)
        / SUM("Net Sales") FILTER (year("Order Date") = 2025) - 1 FROM order_lines WHERE quarter("Order Date") = 1""",
        during(o, "Order Date", "2026Q1")["Net Sales"].sum() / during(o, "Order Date", "2025Q1")["Net Sales"].sum() - 1,
    )
    yield Case(
        "who ordered last year but nothing this year",
        f"""SELECT "Customer Name" FROM {named} WHERE year("Order Date") = 2025
        EXCEPT SELECT "Customer Name" FROM {named} WHERE year("Order Date") = 2026""",
        without(y25["Customer Name"], y26["Customer Name"]),
    )
    yield Case(
        "各区域平均每单多少钱",
        f"""SELECT "Region", SUM("Net Sales") / COUNT(DISTINCT "Order No")
        FROM {named} GROUP BY 1""",
        total(o, "Region", "Net Sales") / o.groupby("Region")["Order No"].nunique(),
    )


def invoices(t: Tables) -> Iterator[Case]:
    i = t["invoices"].merge(t["clients"], left_on="client_ref", right_on="client_id")
    i["days"] = (i["paid_date"] - i["issue_date"]).dt.days
    unpaid, paid = i[i["paid_date"].isna()], i[i["paid_date"].notna()]
    overdue = unpaid[unpaid["due_date"] < NOW]
    named = 'invoices JOIN clients ON "client_ref" = "client_id"'
    late = """ "paid_date" IS NULL AND "due_date" < DATE '2026-06-15' """
    yield Case(
        "how much are we still owed",
        'SELECT SUM("amount") FROM invoices WHERE "paid_date" IS NULL',
        unpaid["amount"].sum(),
    )
    yield Case("how many invs overdue right now", f"SELECT COUNT(*) FROM invoices WHERE {late}", len(overdue))
    yield Case(
        "overdue amt by acct manager",
        f'SELECT "account_manager", SUM("amount") FROM {named} WHERE {late} GROUP BY 1',
        total(overdue, "account_manager", "amount"),
    )
    yield Case(
        "avg days from invoicing to getting paid",
        'SELECT AVG("paid_date" - "issue_date") FROM invoices',
        paid["days"].mean(),
    )
    yield Case(
        "which client takes longest to pay on average",
        f"""SELECT "client_name" FROM {named}
        GROUP BY 1 ORDER BY AVG("paid_date" - "issue_date") DESC LIMIT 1""",
        highest(paid.groupby("client_name")["days"].mean()),
    )
    yield Case(
        "of the invoices that got paid, what % came in late",
        """SELECT COUNT(*) FILTER ("paid_date" > "due_date") / COUNT("paid_date")
        FROM invoices""",
        (paid["paid_date"] > paid["due_date"]).mean(),
    )
    yield Case(
        "list unpaid invoices over 10k",
        'SELECT "invoice_no" FROM invoices WHERE "paid_date" IS NULL AND "amount" > 10000',
        list(unpaid[unpaid["amount"] > 10000]["invoice_no"]),
    )
    yield Case(
        "who owes us more than their credit limit",
        f"""SELECT "client_name" FROM {named} WHERE "paid_date" IS NULL
        GROUP BY 1 HAVING SUM("amount") > MAX("credit_limit")""",
        where(total(unpaid, "client_name", "amount") > unpaid.groupby("client_name")["credit_limit"].first()),
    )
    yield Case(
        "3 biggest debtors and what they owe",
        f"""SELECT "client_name", SUM("amount") FROM {named} WHERE "paid_date" IS NULL
        GROUP BY 1 ORDER BY 2 DESC LIMIT 3""",
        top(total(unpaid, "client_name", "amount"), 3),
    )
    yield Case(
        "how much cash came in last month",
        """SELECT SUM("amount") FROM invoices
        WHERE "paid_date" BETWEEN DATE '2026-05-01' AND DATE '2026-05-31' """,
        during(i, "paid_date", "2026-05")["amount"].sum(),
    )
    yield Case(
        "clients we billed less in 2025 than 2024",
        f"""SELECT "client_name" FROM {named} GROUP BY 1
        HAVING SUM(IF(year("issue_date") = 2025, "amount", 0)) < SUM(IF(year("issue_date") = 2024, "amount", 0))""",
        where(change(*(total(during(i, "issue_date", y), "client_name", "amount") for y in ("2024", "2025"))) < 0),
    )
    yield Case(
        "total still unpaid thats more than 90 days past due",
        """SELECT SUM("amount") FROM invoices
        WHERE "paid_date" IS NULL AND DATE '2026-06-15' - "due_date" > 90""",
        unpaid[(NOW - unpaid["due_date"]).dt.days > 90]["amount"].sum(),
    )
    yield Case(
        "有几家客户还欠着钱",
        'SELECT COUNT(DISTINCT "client_ref") FROM invoices WHERE "paid_date" IS NULL',
        unpaid["client_ref"].nunique(),
    )


def tickets(t: Tables) -> Iterator[Case]:
    k = t["tickets"]
    k["days"] = (k["Closed"] - k["Opened"]).dt.days
    waiting, score = k[k["Status"] == "Open"], k.groupby("Agent")["CSAT (1-5)"].mean()
    yield Case(
        "avg days to close by priority",
        'SELECT "Priority", AVG("Closed" - "Opened") FROM tickets GROUP BY 1',
        k.groupby("Priority")["days"].mean(),
    )
    yield Case(
        "high or urgent tix still open, list them",
        """SELECT "Ticket ID" FROM tickets
        WHERE "Status" = 'Open' AND "Priority" IN ('High', 'Urgent')""",
        list(waiting[waiting["Priority"].isin(["High", "Urgent"])]["Ticket ID"]),
    )
    yield Case(
        "escalation rate per channel",
        """SELECT "Channel", COUNT(*) FILTER ("Escalated" = 'Yes') / COUNT(*)
        FROM tickets GROUP BY 1""",
        (k["Escalated"] == "Yes").groupby(k["Channel"]).mean(),
    )
    yield Case(
        "which agent closes tickets fastest on avg",
        'SELECT "Agent" FROM tickets GROUP BY 1 ORDER BY AVG("Closed" - "Opened") LIMIT 1',
        lowest(k.groupby("Agent")["days"].mean()),
    )
    yield Case(
        "agents whose csat is below the overall avg",
        """SELECT "Agent" FROM tickets GROUP BY 1
        HAVING AVG("CSAT (1-5)") < (SELECT AVG("CSAT (1-5)") FROM tickets)""",
        where(score < k["CSAT (1-5)"].mean()),
    )
    yield Case(
        "how many got closed same day", 'SELECT COUNT(*) FROM tickets WHERE "Closed" = "Opened"', (k["days"] == 0).sum()
    )
    urgent = k[k["Priority"] == "Urgent"]
    yield Case(
        "% of urgent ones that got a first reply in under half an hour",
        """SELECT COUNT(*) FILTER ("First Response (min)" < 30) / COUNT(*)
        FROM tickets WHERE "Priority" = 'Urgent' """,
        (urgent["First Response (min)"] < 30).mean(),
    )
    yield Case(
        "customers with more than 10 tickets this yr",
        """SELECT "Customer" FROM tickets WHERE year("Opened") = 2026
        GROUP BY 1 HAVING COUNT(*) > 10""",
        where(during(k, "Opened", "2026")["Customer"].value_counts() > 10),
    )
    yield Case(
        "oldest ticket thats still open",
        """SELECT "Ticket ID" FROM tickets WHERE "Status" = 'Open' ORDER BY "Opened" LIMIT 1""",
        highest((NOW - waiting.set_index("Ticket ID")["Opened"]).dt.days),
    )
    yield Case(
        "how many customers never had anything escalated",
        """SELECT COUNT(*) FROM (SELECT "Customer" FROM tickets
        GROUP BY 1 HAVING NOT bool_or("Escalated" = 'Yes'))""",
        len(without(k["Customer"], k[k["Escalated"] == "Yes"]["Customer"])),
    )
    yield Case(
        "closed with no rating - how many",
        """SELECT COUNT(*) FROM tickets WHERE "Status" = 'Closed' AND "CSAT (1-5)" IS NULL""",
        k[k["Status"] == "Closed"]["CSAT (1-5)"].isna().sum(),
    )
    yield Case(
        "which month of 2025 had the most tickets come in",
        """SELECT strftime("Opened", '%Y-%m') FROM tickets WHERE year("Opened") = 2025
        GROUP BY 1 ORDER BY COUNT(*) DESC LIMIT 1""",
        highest(during(k, "Opened", "2025")["Opened"].dt.strftime("%Y-%m").value_counts()),
    )
    yield Case(
        "median tickets per customer",
        'SELECT median(n) FROM (SELECT COUNT(*) AS n FROM tickets GROUP BY "Customer")',
        k["Customer"].value_counts().median(),
    )


def staff(t: Tables) -> Iterator[Case]:
    s = t["roster"]
    s["days"], s["pay"] = (s["Leave Date"] - s["Start Date"]).dt.days, s["Salary (GBP)"] + s["Bonus (GBP)"]
    here, gone = s[s["Leave Date"].isna()], s[s["Leave Date"].notna()]
    done = t["training"].merge(s, left_on="Staff ID", right_on="Employee No")
    current = 'FROM roster WHERE "Leave Date" IS NULL'
    trained = 'training JOIN roster ON "Staff ID" = "Employee No"'
    yield Case(
        "current headcount by dept",
        f'SELECT "Department", COUNT(*) {current} GROUP BY 1',
        here["Department"].value_counts(),
    )
    yield Case(
        "who left this year",
        'SELECT "Name" FROM roster WHERE year("Leave Date") = 2026',
        list(during(s, "Leave Date", "2026")["Name"]),
    )
    yield Case(
        "how many days did leavers stay on avg",
        'SELECT AVG("Leave Date" - "Start Date") FROM roster',
        gone["days"].mean(),
    )
    yield Case(
        "total salary plus bonus for ppl still here",
        f'SELECT SUM("Salary (GBP)" + "Bonus (GBP)") {current}',
        here["pay"].sum(),
    )
    yield Case(
        "current staff who havent done fire safety",
        f"""SELECT "Name" {current}
        AND "Employee No" NOT IN (SELECT "Staff ID" FROM training WHERE "Course" = 'Fire Safety')""",
        without(here["Name"], done[done["Course"] == "Fire Safety"]["Name"]),
    )
    yield Case(
        "current staff only - how many are above the avg salary",
        f"""SELECT COUNT(*) {current}
        AND "Salary (GBP)" > (SELECT AVG("Salary (GBP)") {current})""",
        (here["Salary (GBP)"] > here["Salary (GBP)"].mean()).sum(),
    )
    yield Case(
        "joiners minus leavers 2025",
        """SELECT COUNT(*) FILTER (year("Start Date") = 2025)
        - COUNT(*) FILTER (year("Leave Date") = 2025) FROM roster""",
        len(during(s, "Start Date", "2025")) - len(during(s, "Leave Date", "2025")),
    )
    yield Case(
        "what % of 2024 hires have since left",
        'SELECT COUNT("Leave Date") / COUNT(*) FROM roster WHERE year("Start Date") = 2024',
        during(s, "Start Date", "2024")["Leave Date"].notna().mean(),
    )
    yield Case(
        "top 3 salaries in leeds, current staff, names + amounts",
        f"""SELECT "Name", "Salary (GBP)" {current}
        AND "Office" = 'Leeds' ORDER BY 2 DESC LIMIT 3""",
        top(here[here["Office"] == "Leeds"].set_index("Name")["Salary (GBP)"], 3),
    )
    yield Case(
        "which dept did the most training hrs last year",
        f"""SELECT "Department" FROM {trained}
        WHERE year("Completed On") = 2025 GROUP BY 1 ORDER BY SUM("Hours") DESC LIMIT 1""",
        highest(total(during(done, "Completed On", "2025"), "Department", "Hours")),
    )
    yield Case(
        "who was gone within 120 days of starting",
        'SELECT "Name" FROM roster WHERE "Leave Date" - "Start Date" <= 120',
        list(gone[gone["days"] <= 120]["Name"]),
    )
    yield Case(
        "how many ppl have done both first aid and data protection, incl leavers",
        """SELECT COUNT(*) FROM (SELECT "Staff ID" FROM training
        WHERE "Course" = 'First Aid' INTERSECT SELECT "Staff ID" FROM training WHERE "Course" = 'Data Protection')""",
        len(set(done[done["Course"] == "First Aid"]["Name"]) & set(done[done["Course"] == "Data Protection"]["Name"])),
    )


def ads(t: Tables) -> Iterator[Case]:
    a = t["ad_results"].merge(t["campaigns"], left_on="campaign_id", right_on="id")
    spend, revenue = total(a, "campaign_name", "spend_usd"), total(a, "campaign_name", "revenue_usd")
    plan, y25, y26 = (
        t["campaigns"].set_index("campaign_name")["budget_usd"],
        during(a, "date", "2025"),
        during(a, "date", "2026"),
    )
    named = 'ad_results JOIN campaigns ON "campaign_id" = "id"'
    names = f'SELECT "campaign_name" FROM {named} GROUP BY 1'
    yield Case(
        "ctr by platform",
        f'SELECT "platform", SUM("clicks") / SUM("impressions") FROM {named} GROUP BY 1',
        ratio(a, "platform", "clicks", "impressions"),
    )
    yield Case(
        "cost per click this yr",
        'SELECT SUM("spend_usd") / SUM("clicks") FROM ad_results WHERE year("date") = 2026',
        y26["spend_usd"].sum() / y26["clicks"].sum(),
    )
    yield Case(
        "top 3 campaigns by roas, with the number",
        f"""SELECT "campaign_name", SUM("revenue_usd") / SUM("spend_usd")
        FROM {named} GROUP BY 1 ORDER BY 2 DESC LIMIT 3""",
        top(revenue / spend, 3),
    )
    yield Case(
        "which campaigns cost more than they brought in",
        f'{names} HAVING SUM("spend_usd") > SUM("revenue_usd")',
        where(spend > revenue),
    )
    yield Case(
        "campaigns that went over budget",
        f'{names} HAVING SUM("spend_usd") > MAX("budget_usd")',
        where(spend - plan > 0),
    )
    yield Case(
        "platform with the cheapest cost per conversion",
        f"""SELECT "platform" FROM {named}
        GROUP BY 1 ORDER BY SUM("spend_usd") / SUM("conversions") LIMIT 1""",
        lowest(ratio(a, "platform", "spend_usd", "conversions")),
    )
    yield Case(
        "tiktok share of spend last year",
        f"""SELECT SUM("spend_usd") FILTER ("platform" = 'TikTok') / SUM("spend_usd")
        FROM {named} WHERE year("date") = 2025""",
        total(y25, "platform", "spend_usd")["TikTok"] / y25["spend_usd"].sum(),
    )
    yield Case(
        "rev minus spend per month in 2025",
        """SELECT strftime("date", '%Y-%m'), SUM("revenue_usd" - "spend_usd")
        FROM ad_results WHERE year("date") = 2025 GROUP BY 1""",
        (y25["revenue_usd"] - y25["spend_usd"]).groupby(y25["date"].dt.strftime("%Y-%m")).sum(),
    )
    yield Case(
        "how many campaigns ran in march this year",
        """SELECT COUNT(DISTINCT "campaign_id") FROM ad_results
        WHERE "date" BETWEEN DATE '2026-03-01' AND DATE '2026-03-31' """,
        during(a, "date", "2026-03")["campaign_id"].nunique(),
    )
    yield Case(
        "avg total spend per campaign",
        'SELECT SUM("spend_usd") / COUNT(DISTINCT "campaign_id") FROM ad_results',
        spend.mean(),
    )
    social = a[a["platform"].isin(["Facebook", "TikTok"])]
    yield Case(
        "fb and tiktok combined, what % of clicks convert",
        f"""SELECT SUM("conversions") / SUM("clicks") FROM {named}
        WHERE "platform" IN ('Facebook', 'TikTok')""",
        social["conversions"].sum() / social["clicks"].sum(),
    )
    yield Case(
        "点击率最低的是哪个活动",
        f'{names} ORDER BY SUM("clicks") / SUM("impressions") LIMIT 1',
        lowest(ratio(a, "campaign_name", "clicks", "impressions")),
    )


def pipeline(t: Tables) -> Iterator[Case]:
    d = t["deals"].merge(t["price_list"], left_on="Product", right_on="Model")
    d["list"], d["days"] = d["Units"] * d["List Price"], (d["Closed On"] - d["Created"]).dt.days
    won, live, closed = d[d["Stage"] == "Won"], d[~d["Stage"].isin(["Won", "Lost"])], d[d["Closed On"].notna()]
    priced, wins = 'deals JOIN price_list ON "Product" = "Model"', """WHERE "Stage" = 'Won' """
    still_open = """WHERE "Stage" NOT IN ('Won', 'Lost')"""
    yield Case(
        "whats the open pipe worth at list",
        f'SELECT SUM("Units" * "List Price") FROM {priced} {still_open}',
        live["list"].sum(),
    )
    yield Case(
        "win rate by rep, closed deals only",
        """SELECT "Sales Rep", COUNT(*) FILTER ("Stage" = 'Won') / COUNT(*) FROM deals
        WHERE "Stage" IN ('Won', 'Lost') GROUP BY 1""",
        (closed["Stage"] == "Won").groupby(closed["Sales Rep"]).mean(),
    )
    yield Case(
        "how many days does it take us to win a deal on avg",
        f'SELECT AVG("Closed On" - "Created") FROM deals {wins}',
        won["days"].mean(),
    )
    yield Case(
        "open deals already past their expected close",
        f"""SELECT "Deal ID" FROM deals {still_open}
        AND "Expected Close" < DATE '2026-06-15' """,
        list(live[live["Expected Close"] < NOW]["Deal ID"]),
    )
    yield Case(
        "top 3 reps by value won this yr, show amounts",
        f"""SELECT "Sales Rep", SUM("Won Value") FROM deals {wins}
        AND year("Closed On") = 2026 GROUP BY 1 ORDER BY 2 DESC LIMIT 3""",
        top(total(during(won, "Closed On", "2026"), "Sales Rep", "Won Value"), 3),
    )
    yield Case(
        "how much money did we give away vs list on won deals",
        f'SELECT SUM("Units" * "List Price" - "Won Value") FROM {priced} {wins}',
        won["list"].sum() - won["Won Value"].sum(),
    )
    yield Case(
        "accts we've never won a deal with",
        f'SELECT "Account" FROM deals EXCEPT SELECT "Account" FROM deals {wins}',
        without(d["Account"], won["Account"]),
    )
    yield Case(
        "pumps as a share of everything we've won, by value",
        f"""SELECT SUM("Won Value") FILTER ("Product Family" = 'Pumps')
        / SUM("Won Value") FROM {priced} {wins}""",
        total(won, "Product Family", "Won Value")["Pumps"] / won["Won Value"].sum(),
    )
    yield Case(
        "how many wins were bigger than our avg win",
        'SELECT COUNT(*) FROM deals WHERE "Won Value" > (SELECT AVG("Won Value") FROM deals)',
        (won["Won Value"] > won["Won Value"].mean()).sum(),
    )
    yield Case(
        "accounts with 3+ open deals",
        f'SELECT "Account" FROM deals {still_open} GROUP BY 1 HAVING COUNT(*) >= 3',
        where(live["Account"].value_counts() >= 3),
    )
    yield Case(
        "whose won value grew most from 2024 to 2025, in money not %",
        f"""SELECT "Sales Rep" FROM deals {wins} GROUP BY 1
        ORDER BY SUM(CASE year("Closed On") WHEN 2025 THEN "Won Value" WHEN 2024 THEN -"Won Value" END) DESC LIMIT 1""",
        highest(change(*(total(during(won, "Closed On", y), "Sales Rep", "Won Value") for y in ("2024", "2025")))),
    )
    yield Case(
        "how many deals in proposal or negotiation",
        """SELECT COUNT(*) FROM deals WHERE "Stage" IN ('Proposal', 'Negotiation')""",
        d["Stage"].isin(["Proposal", "Negotiation"]).sum(),
    )
    yield Case(
        "hydra 300 units sold",
        f"""SELECT SUM("Units") FROM deals {wins} AND "Product" = 'Hydra 300' """,
        total(won, "Product", "Units")["Hydra 300"],
    )


SETS = (orders, invoices, tickets, staff, ads, pipeline)
