"""The open set: 30 requests about an office furniture dealer. Run make_cases.py to write them out.

The people and firms are made up. The requests are model-written and model-labelled. Today is Tuesday 2026-12-29.
"""


def add_cases(b):
    def quotes(equal=None, test=None):
        return b.rows("quotes", equal, test)

    def customers(equal=None, test=None):
        return b.rows("customers", equal, test)

    def customer(quote):
        return b.get("customers", quote["Customer ID"])

    def task(quote, due, owner=None, priority=None):
        values = {"Quote ID": quote["Quote ID"], "Due": due, "Owner": owner, "Priority": priority}
        return {"dataset": "tasks", "values": {k: v for k, v in values.items() if v is not None}}

    def mail(person, *texts):
        return {"to": person["Email"], "contains": list(texts)}

    def first(person):
        return person["Contact"].split()[0]

    # Relative changes
    rows = quotes({"Quote ID": "Q-124"})
    b.add("en", "relative", "knock 750 off the amount on Q-124", b.adjust("quotes", rows, "Amount", plus="-750"))

    rows = quotes({"Stage": "Draft", "Owner": "Grace Liu"})
    b.add("en", "relative", "Grace's draft quotes: amounts up 4.5%", b.adjust("quotes", rows, "Amount", times="1.045"))

    rows = quotes({"Stage": "Sent", "Owner": "Priya Nair"})
    request = "extend valid until by 2 weeks on everything Priya has at Sent"
    b.add("en", "relative", request, b.move("quotes", rows, "Valid Until", days=14))

    rows = quotes({"Stage": "Negotiation"}, lambda q: b.number(q["Amount"]) > 20000)
    request = "Give the quotes in negotiation over 20k another 2 points of discount"
    b.add("en", "relative", request, b.adjust("quotes", rows, "Discount", plus="0.02"))

    rows = customers({"Company": "Redfern Motors"})
    request = "Redfern's renewal is slipping, push it out 3 months"
    b.add("en", "relative", request, b.move("customers", rows, "Renewal Date", months=3))

    rows = b.rows("tasks", {"Status": "Open", "Owner": "Elena Rossi"}, lambda t: t["Due"].startswith("2027-01"))
    request = "elenas open tasks due in jan, make them all 3 days earlier"
    b.add("en", "relative", request, b.move("tasks", rows, "Due", days=-3))

    rows = quotes({"Stage": "Sent"}, lambda q: not q["Valid Until"])
    request = "Sent quotes with no valid until date - make it 30 days after the close date"
    b.add("en", "relative", request, b.set("quotes", rows, "Valid Until", lambda q: b.shift(q["Close Date"], 30)))

    rows = quotes({"Owner": ""})
    request = "any quote without an owner should go to that customer's account manager"
    b.add("en", "relative", request, b.set("quotes", rows, "Owner", lambda q: customer(q)["Account Manager"]))

    rows = b.rows("price_list", {"类别": "椅子"}, lambda p: int(p["库存"]) > 100)
    b.add("zh", "relative", "库存超过100的椅子单价打八五折", b.adjust("price_list", rows, "单价", times="0.85"))

    rows = customers({"Region": "North", "Tier": "Silver"})
    request = "North区Silver级客户的信用额度各加5000"
    b.add("zh", "relative", request, b.adjust("customers", rows, "Credit Limit", plus="5000"))

    # Two fields at once
    rows = quotes({"Quote ID": "Q-138"})
    updates = b.set("quotes", rows, "Stage", "Won") + b.set("quotes", rows, "Close Date", "2026-12-29")
    b.add("en", "two_fields", "Q-138 signed! mark it won, close date today", updates)

    rows = b.rows("tasks", {"Status": "Open"}, lambda t: "" < t["Due"] < "2026-12-29")
    updates = b.set("tasks", rows, "Priority", "High") + b.move("tasks", rows, "Due", days=14)
    b.add("en", "two_fields", "open tasks that are past due: set to high priority and add 14 days to the date", updates)

    rows = b.rows("price_list", {"类别": "灯具"})
    updates = b.adjust("price_list", rows, "单价", plus="15") + b.adjust("price_list", rows, "成本", times="1.06")
    b.add("zh", "two_fields", "灯具类单价都加15，成本上调6%", updates)

    # Plain sets and deletes
    rows = b.rows("tasks", {"Status": "Cancelled"}, lambda t: "" < t["Due"] < "2026-12-20")
    b.add("en", "set_or_delete", "get rid of cancelled tasks due before Dec 20", deletes=b.delete("tasks", rows))

    rows = b.rows("tasks", {"Status": "Open"}, lambda t: b.get("quotes", t["Quote ID"])["Stage"] == "Lost")
    request = "If the quote is lost, its open tasks should be set to Cancelled"
    b.add("en", "set_or_delete", request, b.set("tasks", rows, "Status", "Cancelled"))

    rows = customers({"Account Manager": "Tom Becker", "Region": ("East", "West")})
    request = "Marcus takes over as account manager for Tom's East and West customers"
    b.add("en", "set_or_delete", request, b.set("customers", rows, "Account Manager", "Marcus Bell"))

    # A new row for each record
    rows = quotes({"Stage": "Negotiation"})
    request = "add a check-in call task for every quote in negotiation, due Jan 8, for whoever owns the quote"
    b.add("en", "create_each", request, creates=[task(q, "2027-01-08", q["Owner"]) for q in rows])

    rows = quotes({"Stage": "Won"}, lambda q: q["Close Date"].startswith("2026-12"))
    request = (
        'Each quote won with a December close date needs an "Arrange delivery" task. Marcus, due a week from today'
    )
    b.add("en", "create_each", request, creates=[task(q, "2027-01-05", "Marcus Bell") for q in rows])

    rows = quotes({"Stage": "Sent"}, lambda q: q["Valid Until"].startswith("2027-02"))
    request = "sent quotes expiring in feb - one chase task each, due 5 days before the quote expires"
    b.add("en", "create_each", request, creates=[task(q, b.shift(q["Valid Until"], -5)) for q in rows])

    rows = quotes({"Stage": "Sent"}, lambda q: customer(q)["Tier"] == "Gold")
    request = "High priority task for Elena on each Sent quote to a Gold customer: review pricing, due tomorrow"
    b.add("en", "create_each", request, creates=[task(q, "2026-12-30", "Elena Rossi", "High") for q in rows])

    rows = quotes({"Stage": "Lost"}, lambda q: b.number(q["Amount"]) > 15000)
    request = "金额超过1万5的丢单报价，每个建一条复盘任务，负责人跟报价一样，1月15日到期"
    b.add("zh", "create_each", request, creates=[task(q, "2027-01-15", q["Owner"]) for q in rows])

    # Mail merges
    rows = customers({"Contact": ("Hannah Cole", "Kenji Mori", "Freya Lund")})
    request = "email Hannah Cole, Kenji Mori and Freya Lund separately, hi + first name, showroom is shut until Jan 4"
    b.add("en", "mail_merge", request, mails=[mail(c, first(c)) for c in rows])

    rows = customers(test=lambda c: c["Renewal Date"].startswith("2027-03"))
    request = (
        "Renewal reminder mail to each customer renewing in March. Use the contact's name and mention their company"
    )
    b.add("en", "mail_merge", request, mails=[mail(c, first(c), c["Company"]) for c in rows])

    rows = quotes({"Stage": "Sent", "Owner": "Elena Rossi"})
    request = "for each of Elena's Sent quotes mail the customer asking if they have questions, quote id in the subject"
    b.add("en", "mail_merge", request, mails=[mail(customer(q), q["Quote ID"]) for q in rows])

    rows = customers({"Tier": "Gold"})
    request = "给Gold客户每家单独写封新年问候邮件，开头带上联系人名字"
    b.add("zh", "mail_merge", request, mails=[mail(c, first(c)) for c in rows])

    # Two things at once
    rows = quotes({"Stage": "Negotiation"}, lambda q: q["Close Date"] < "2026-12-29")
    b.add(
        "en",
        "combined",
        "Negotiation quotes whose close date has passed: move the close date to Jan 22 and give each quote's owner "
        "a task to call the customer, due Jan 5",
        b.set("quotes", rows, "Close Date", "2027-01-22"),
        creates=[task(q, "2027-01-05", q["Owner"]) for q in rows],
    )

    rows = customers({"Region": "East", "Tier": "Bronze"})
    b.add(
        "en",
        "combined",
        "upgrade the bronze customers in East to silver and email each contact the good news, by name",
        b.set("customers", rows, "Tier", "Silver"),
        mails=[mail(c, first(c)) for c in rows],
    )

    rows = quotes({"Stage": "Negotiation", "Owner": "Tom Becker"})
    b.add(
        "zh",
        "combined",
        "Tom名下Negotiation阶段的报价金额降3%，再每单给他加个重发报价的任务，本周四到期",
        b.adjust("quotes", rows, "Amount", times="0.97"),
        creates=[task(q, "2026-12-31", "Tom Becker") for q in rows],
    )

    # Meeting notes
    rows = quotes({"Quote ID": "Q-106"})
    b.add(
        "en",
        "notes",
        "Call with George at Pinecrest re Q-106. They liked the samples and we're now in negotiation. "
        "Agreed to take the discount to 9%. Their board meets late so it won't close until Jan 27. "
        "Elena to send the revised drawings by Jan 6.",
        b.set("quotes", rows, "Stage", "Negotiation")
        + b.set("quotes", rows, "Discount", b.number("9%"))
        + b.set("quotes", rows, "Close Date", "2027-01-27"),
        creates=[task(rows[0], "2027-01-06", "Elena Rossi")],
    )

    rows = quotes({"Stage": "Negotiation"}, lambda q: customer(q)["Company"] == "Saltmarsh Brewing")
    b.add(
        "en",
        "notes",
        "notes from Saltmarsh visit - went through the quote that's in negotiation with Tessa. "
        "they're dropping the taproom lights so the amount comes down to 19,800. "
        "Priya takes that quote over from Marcus. Priya to remeasure the office by Jan 12.",
        b.set("quotes", rows, "Amount", 19800) + b.set("quotes", rows, "Owner", "Priya Nair"),
        creates=[task(q, "2027-01-12", "Priya Nair") for q in rows],
    )
