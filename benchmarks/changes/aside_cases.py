"""The set-aside set: 30 requests about a building-equipment contractor. Run make_cases.py to write them out.

Do not read this file or aside.jsonl while working on the product; they are for measuring only.
The people and firms are made up. The requests are model-written and model-labelled. Today is Tuesday 2026-12-29.
"""


def add_cases(b):
    def jobs(equal=None, test=None):
        return b.rows("jobs", equal, test)

    def clients(equal=None, test=None):
        return b.rows("clients", equal, test)

    def client(job):
        return b.get("clients", job["Client No"])

    def followup(job, deadline, person=None, state=None):
        values = {"Job No": job["Job No"], "Deadline": deadline, "Assigned To": person, "State": state}
        return {"dataset": "followups", "values": {k: v for k, v in values.items() if v is not None}}

    def mail(person, *texts):
        return {"to": person["E-mail"], "contains": list(texts)}

    def first(person):
        return person["Contact Name"].split()[0]

    # Relative changes
    rows = jobs({"Job No": "J5047"})
    b.add(
        "en",
        "relative",
        "J5047 needs extra ducting, stick 640 on the price",
        b.adjust("jobs", rows, "Price", plus="640"),
    )

    rows = jobs({"Work Type": "Ventilation", "Job Status": "Booked"})
    request = "parts cost has gone up 7% for all booked ventilation jobs, pls update"
    b.add("en", "relative", request, b.adjust("jobs", rows, "Parts Cost", times="1.07"))

    rows = clients({"Plan": "Standard", "City": "Derby"})
    request = "Cut the annual fee 12 percent for Derby clients on Standard"
    b.add("en", "relative", request, b.adjust("clients", rows, "Annual Fee", times="0.88"))

    rows = b.rows("followups", {"Assigned To": "Jonas Weber", "State": "Pending"})
    request = "Jonas is off sick, give his pending followups 10 more days"
    b.add("en", "relative", request, b.move("followups", rows, "Deadline", days=10))

    rows = jobs({"Job Status": "Booked"}, lambda j: client(j)["Business"] == "Wharfside Market")
    request = "start the booked wharfside market job a week sooner, finish date stays"
    b.add("en", "relative", request, b.move("jobs", rows, "Start Date", days=-7))

    rows = clients(test=lambda c: c["Contract End"].startswith("2027-01"))
    request = "Contracts ending in January: roll the end date on six months"
    b.add("en", "relative", request, b.move("clients", rows, "Contract End", months=6))

    rows = jobs({"Parts Cost": ""})
    updates = b.set("jobs", rows, "Parts Cost", lambda j: b.number(j["Price"]) * b.number("35%"))
    b.add("en", "relative", "where parts cost is blank use 35% of the job's price", updates)

    rows = b.rows("followups", {"State": "Waiting"})
    updates = b.set("followups", rows, "Assigned To", lambda f: b.get("jobs", f["Job No"])["Project Lead"])
    b.add("en", "relative", "Reassign each Waiting follow-up to the project lead of its job", updates)

    rows = b.rows("technicians", {"班组": "二组", "级别": "初级"})
    b.add("zh", "relative", "二组的初级技工时薪涨2块5", b.adjust("technicians", rows, "时薪", plus="2.5"))

    rows = jobs({"Job Status": "Estimate"}, lambda j: b.number(j["Deposit Rate"]) >= b.number("30%"))
    request = "还在Estimate状态、定金比例30%及以上的单子，定金比例降5个百分点"
    b.add("zh", "relative", request, b.adjust("jobs", rows, "Deposit Rate", plus="-0.05"))

    # Two fields at once
    rows = jobs({"Job Status": "On Hold", "Project Lead": "Maya Singh"})
    updates = b.move("jobs", rows, "Start Date", days=21) + b.move("jobs", rows, "Finish Date", days=21)
    b.add("en", "two_fields", "delay start and finish by 3 wks on Maya's on hold jobs", updates)

    rows = clients({"Business": ("Hollis Gym", "Sable Data")})
    updates = b.set("clients", rows, "Plan", "Standard") + b.adjust("clients", rows, "Annual Fee", plus="400")
    b.add(
        "en", "two_fields", "Hollis Gym and Sable Data are moving to the Standard plan, fee goes up 400 each", updates
    )

    rows = b.rows("technicians", {"姓名": "徐国栋"})
    updates = b.set("technicians", rows, "级别", "高级") + b.adjust("technicians", rows, "时薪", times="1.15")
    b.add("zh", "two_fields", "徐国栋升高级，时薪提15%", updates)

    # Plain sets and deletes
    rows = b.rows("followups", {"State": "Closed"}, lambda f: b.get("jobs", f["Job No"])["Job Status"] == "Invoiced")
    request = "delete closed follow-ups where the job's already invoiced"
    b.add("en", "set_or_delete", request, deletes=b.delete("followups", rows))

    rows = jobs({"Job Status": "Completed"}, lambda j: j["Finish Date"] < "2026-12-01")
    request = "Completed jobs that finished before 1 Dec have all been billed now, flip them to Invoiced"
    b.add("en", "set_or_delete", request, b.set("jobs", rows, "Job Status", "Invoiced"))

    rows = clients({"Payment Days": "60"}, lambda c: c["Plan"] != "Premium")
    request = "clients on 60 payment days go to 45, except premium ones"
    b.add("en", "set_or_delete", request, b.set("clients", rows, "Payment Days", 45))

    # A new row for each record
    rows = jobs({"Job Status": "On Hold"})
    request = (
        "new follow-up per on hold job, ask if they're ready to go ahead, assign to the job's lead, deadline 11 Jan"
    )
    b.add("en", "create_each", request, creates=[followup(j, "2027-01-11", j["Project Lead"]) for j in rows])

    rows = jobs({"Job Status": "Booked"}, lambda j: j["Start Date"].startswith("2027-01"))
    request = 'Booked jobs starting in January each need a "Confirm site access" follow-up due 2 days before the start'
    b.add("en", "create_each", request, creates=[followup(j, b.shift(j["Start Date"], -2)) for j in rows])

    rows = jobs({"Technician No": ""})
    request = "log a pending followup for Carlos on every job with no technician - find a fitter, by this Thursday"
    b.add("en", "create_each", request, creates=[followup(j, "2026-12-31", "Carlos Duarte", "Pending") for j in rows])

    rows = jobs({"Job Status": "Invoiced"}, lambda j: client(j)["City"] == "Bristol")
    request = "Fiona to chase payment on the invoiced jobs for Bristol clients. One follow-up each, due in 10 days"
    b.add("en", "create_each", request, creates=[followup(j, "2027-01-08", "Fiona Kerr") for j in rows])

    rows = jobs({"Job Status": "Booked", "Work Type": "Solar"})
    request = "Booked状态的Solar工单各加一条跟进：申请并网，交给Owen，1月20号截止"
    b.add("zh", "create_each", request, creates=[followup(j, "2027-01-20", "Owen Pratt") for j in rows])

    # Mail merges
    rows = clients({"Business": ("Nettle Cafe", "Pebble Spa", "Ember Grill", "Driftwood Inn")})
    request = (
        "Drop the contacts at Nettle Cafe, Pebble Spa, Ember Grill and Driftwood Inn an email each, "
        "greet them by name and thank them for the referral"
    )
    b.add("en", "mail_merge", request, mails=[mail(c, first(c)) for c in rows])

    rows = clients({"City": "Norwich"})
    request = "individual emails to norwich clients: Dear <contact>, your <plan> plan now includes weekend callouts"
    b.add("en", "mail_merge", request, mails=[mail(c, first(c), c["Plan"]) for c in rows])

    rows = jobs({"Job Status": "Estimate", "Work Type": "Boiler"})
    request = "Write to the client on each boiler estimate to ask if they want to book, and include their job number"
    b.add("en", "mail_merge", request, mails=[mail(client(j), j["Job No"]) for j in rows])

    rows = b.rows("technicians", test=lambda t: t["证书到期日"] < "2027-03-01")
    request = "证书在2027年3月1日前到期的技工，一人发一封邮件催续证，写上本人姓名和工号"
    b.add("zh", "mail_merge", request, mails=[{"to": t["邮箱"], "contains": [t["姓名"], t["工号"]]} for t in rows])

    # Two things at once
    rows = jobs({"Job No": ("J5006", "J5037", "J5050")})
    b.add(
        "en",
        "combined",
        "J5006, J5037, J5050 are confirmed. set to booked + a collect deposit followup on each for its project lead, "
        "due jan 7",
        b.set("jobs", rows, "Job Status", "Booked"),
        creates=[followup(j, "2027-01-07", j["Project Lead"]) for j in rows],
    )

    rows = clients({"Plan": "Premium"})
    b.add(
        "en",
        "combined",
        "Add a free month to the contract end for all Premium clients, then mail each one to tell them, "
        "with their business name in it",
        b.move("clients", rows, "Contract End", months=1),
        mails=[mail(c, c["Business"]) for c in rows],
    )

    rows = jobs({"Job Status": "Estimate"}, lambda j: b.number(j["Price"]) > 12000)
    b.add(
        "en",
        "combined",
        "Take 5% off the price of estimates above 12,000 and raise a follow-up on each for Maya to resend it by 4 Jan",
        b.adjust("jobs", rows, "Price", times="0.95"),
        creates=[followup(j, "2027-01-04", "Maya Singh") for j in rows],
    )

    # Meeting notes
    rows = jobs({"Job Status": "On Hold"}, lambda j: client(j)["Business"] == "Clover Garage")
    b.add(
        "en",
        "notes",
        "Met Bianca at Clover Garage about the aircon job that's on hold. Landlord has said yes, so it's booked again. "
        "We now start 25 Jan and finish 28 Jan. Price is unchanged. Owen will order the outdoor units by 8 Jan.",
        b.set("jobs", rows, "Job Status", "Booked")
        + b.set("jobs", rows, "Start Date", "2027-01-25")
        + b.set("jobs", rows, "Finish Date", "2027-01-28"),
        creates=[followup(j, "2027-01-08", "Owen Pratt") for j in rows],
    )

    rows = jobs({"Job No": "J5016"})
    b.add(
        "zh",
        "notes",
        "今天跟Eastgate的Esther开会聊了J5016。客户要多装两个风口，价格在原来基础上加1200。定金比例谈到了25%。"
        "Carlos负责把补充协议发过去，截止1月6日。",
        b.adjust("jobs", rows, "Price", plus="1200") + b.set("jobs", rows, "Deposit Rate", b.number("25%")),
        creates=[followup(rows[0], "2027-01-06", "Carlos Duarte")],
    )
