"""Requests on the four set-aside data sets. Do not read these while working on the assistant: they measure it."""

from collections.abc import Iterator

import pandas as pd
from gold import NOW, Case, Tables, change, during, highest, lowest, ratio, top, total, where, without


def guesthouse(t: Tables) -> Iterator[Case]:
    b, x = t["bookings"].merge(t["rooms"], left_on="Room No", right_on="Number"), t["extras"]
    b["nights"], b["lead"] = (b["Check-out"] - b["Check-in"]).dt.days, (b["Check-in"] - b["Booked On"]).dt.days
    x["spend"] = x["Quantity"] * x["Price Each"]
    out, coming = b[b["Status"] == "Checked out"], b[b["Status"] == "Confirmed"]
    named, nights = 'bookings JOIN rooms ON "Room No" = "Number"', '("Check-out" - "Check-in")'
    stayed = """WHERE "Status" = 'Checked out' """
    yield Case(
        "checked out bookings, how many nights is that altogether",
        f"SELECT SUM({nights}) FROM bookings {stayed}",
        out["nights"].sum(),
    )
    yield Case(
        "how far ahead do people book, avg days for each way of booking. count cancelled and no shows too",
        'SELECT "Booked Via", AVG("Check-in" - "Booked On") FROM bookings GROUP BY 1',
        b.groupby("Booked Via")["lead"].mean(),
    )
    yield Case(
        "balance left to pay on confirmed bookings once deposits come off",
        """SELECT SUM("Stay Price" - "Deposit Paid") FROM bookings WHERE "Status" = 'Confirmed' """,
        coming["Stay Price"].sum() - coming["Deposit Paid"].sum(),
    )
    yield Case(
        "what did a night actually go for in each room type, finished stays",
        f'SELECT "Room Type", SUM("Stay Price") / SUM({nights}) FROM {named} {stayed} GROUP BY 1',
        ratio(out, "Room Type", "Stay Price", "nights"),
    )
    yield Case(
        "need booking refs - confirmed, arriving next month, no deposit down",
        """SELECT "Booking" FROM bookings WHERE "Status" = 'Confirmed' AND "Deposit Paid" = 0
        AND "Check-in" BETWEEN DATE '2026-07-01' AND DATE '2026-07-31' """,
        list(during(coming[coming["Deposit Paid"] == 0], "Check-in", "2026-07")["Booking"]),
    )
    yield Case(
        "agency bookings - what proportion ended up cancelled or no show",
        """SELECT COUNT(*) FILTER ("Status" IN ('Cancelled', 'No-show')) / COUNT(*)
        FROM bookings WHERE "Booked Via" = 'Agency' """,
        b[b["Booked Via"] == "Agency"]["Status"].isin(["Cancelled", "No-show"]).mean(),
    )
    yield Case(
        "number of checked out stays with no extras on the bill",
        f'SELECT COUNT(*) FROM bookings {stayed} AND "Booking" NOT IN (SELECT "Booking Ref" FROM extras)',
        len(without(out["Booking"], x["Booking Ref"])),
    )
    yield Case(
        "4 guests who've spent most on extras, and the spend",
        """SELECT "Guest", SUM("Quantity" * "Price Each") FROM extras JOIN bookings ON "Booking Ref" = "Booking"
        GROUP BY 1 ORDER BY 2 DESC LIMIT 4""",
        top(total(x.merge(b, left_on="Booking Ref", right_on="Booking"), "Guest", "spend"), 4),
    )
    yield Case(
        "any guests cancelled on us more than twice? names",
        """SELECT "Guest" FROM bookings WHERE "Status" = 'Cancelled' GROUP BY 1 HAVING COUNT(*) > 2""",
        where(b[b["Status"] == "Cancelled"]["Guest"].value_counts() > 2),
    )
    yield Case(
        "heads in the building right now, kids included",
        """SELECT SUM("Adults" + "Children") FROM bookings WHERE "Status" = 'In house' """,
        b[b["Status"] == "In house"][["Adults", "Children"]].to_numpy().sum(),
    )
    yield Case(
        "bookings whose extras add up past 220",
        'SELECT "Booking Ref" FROM extras GROUP BY 1 HAVING SUM("Quantity" * "Price Each") > 220',
        where(total(x, "Booking Ref", "spend") > 220),
    )
    yield Case(
        "count the guests that have only ever booked direct",
        """SELECT COUNT(*) FROM (SELECT "Guest" FROM bookings GROUP BY 1 HAVING bool_and("Booked Via" = 'Direct'))""",
        len(without(b["Guest"], b[b["Booked Via"] != "Direct"]["Guest"])),
    )
    yield Case(
        "suite stays of a week or longer that have checked out, total stay price",
        f"""SELECT SUM("Stay Price") FROM {named} {stayed} AND "Room Type" = 'Suite' AND {nights} >= 7""",
        out[(out["Room Type"] == "Suite") & (out["nights"] >= 7)]["Stay Price"].sum(),
    )


def bottling(t: Tables) -> Iterator[Case]:
    p, filled = t["production_log"], "Bottles Filled"
    p["rejects"], p["kwh"] = p.filter(like="Rejects").sum(axis=1), p["Meter End (kWh)"] - p["Meter Start (kWh)"]
    p["short"] = p["Target Bottles"] - p[filled]
    y25, y26, may = (during(p, "Run Date", period) for period in ("2025", "2026", "2026-05"))
    rejects = '("Rejects - Cap" + "Rejects - Label" + "Rejects - Underfill")'
    in_may = """WHERE strftime("Run Date", '%Y-%m') = '2026-05' """
    yield Case(
        "good bottles for may 2026, ie filled with all rejects taken out",
        f'SELECT SUM("{filled}" - {rejects}) FROM production_log {in_may}',
        may[filled].sum() - may["rejects"].sum(),
    )
    yield Case(
        "reject rate on bottles filled, day shift v night",
        f'SELECT "Shift", SUM({rejects}) / SUM("{filled}") FROM production_log GROUP BY 1',
        ratio(p, "Shift", "rejects", filled),
    )
    yield Case(
        "electricity each line has used since new year",
        """SELECT "Line", SUM("Meter End (kWh)" - "Meter Start (kWh)") FROM production_log
        WHERE year("Run Date") = 2026 GROUP BY 1""",
        total(y26, "Line", "kwh"),
    )
    yield Case(
        "how many runs filled short of target in 2026",
        f'SELECT COUNT(*) FROM production_log WHERE year("Run Date") = 2026 AND "{filled}" < "Target Bottles"',
        (y26["short"] > 0).sum(),
    )
    yield Case(
        "quickest line overall in bottles filled per running minute?",
        f'SELECT "Line" FROM production_log GROUP BY 1 ORDER BY SUM("{filled}") / SUM("Running Mins") DESC LIMIT 1',
        highest(ratio(p, "Line", filled, "Running Mins")),
    )
    yield Case(
        "operators with not a single night shift",
        """SELECT "Operator" FROM production_log GROUP BY 1 HAVING NOT bool_or("Shift" = 'Night')""",
        without(p["Operator"], p[p["Shift"] == "Night"]["Operator"]),
    )
    yield Case(
        "out of all our rejects how much is down to labels, percent",
        f'SELECT SUM("Rejects - Label") / SUM({rejects}) FROM production_log',
        p["Rejects - Label"].sum() / p["rejects"].sum(),
    )
    yield Case(
        "hours lost to downtime on line c in 2025",
        """SELECT SUM("Downtime Mins") / 60 FROM production_log
        WHERE "Line" = 'Line C' AND year("Run Date") = 2025""",
        total(y25, "Line", "Downtime Mins")["Line C"] / 60,
    )
    before, now = (total(p[p["Run Date"].between(f"{y}-01-01", f"{y}-05-31")], "Drink", filled) for y in (2025, 2026))
    yield Case(
        "jan-may bottles filled, which drinks are down on the same months of 2025",
        f"""SELECT "Drink" FROM production_log WHERE month("Run Date") <= 5
        GROUP BY 1 HAVING SUM(IF(year("Run Date") = 2026, "{filled}", -"{filled}")) < 0""",
        where(change(before, now) < 0),
    )
    yield Case(
        "the 5 runs that missed target by the most bottles, with the shortfall",
        f'SELECT "Run", "Target Bottles" - "{filled}" FROM production_log ORDER BY 2 DESC LIMIT 5',
        top(p.set_index("Run")["short"], 5),
    )
    yield Case(
        "on how many dates did the plant fill 30k+ bottles",
        f"""SELECT COUNT(*) FROM (SELECT "Run Date" FROM production_log GROUP BY 1 HAVING SUM("{filled}") >= 30000)""",
        (total(p, "Run Date", filled) >= 30000).sum(),
    )
    yield Case(
        "上月每条线灌装量完成了目标的百分之多少",
        f'SELECT "Line", SUM("{filled}") / SUM("Target Bottles") FROM production_log {in_may} GROUP BY 1',
        ratio(may, "Line", filled, "Target Bottles"),
    )


def charity(t: Tables) -> Iterator[Case]:
    d, a = t["donors"], t["appeals"].set_index("AppealName")
    g = t["gifts"].merge(d, on="DonorRef").merge(t["appeals"], left_on="AppealRef", right_on="AppealCode")
    y24, y25 = during(g, "ReceivedOn", "2024"), during(g, "ReceivedOn", "2025")
    raised, given = total(g, "AppealName", "Amount"), total(g, "DonorName", "Amount")
    who, what = 'gifts JOIN donors USING ("DonorRef")', 'gifts JOIN appeals ON "AppealRef" = "AppealCode"'
    yield Case(
        "appeals that havent hit goal",
        f'SELECT "AppealName" FROM {what} GROUP BY 1 HAVING SUM("Amount") < MAX("Goal")',
        where(raised.sub(a["Goal"]) < 0),
    )
    yield Case(
        "2025 donations net of fees",
        'SELECT SUM("Amount" - "ProcessingFee") FROM gifts WHERE year("ReceivedOn") = 2025',
        y25["Amount"].sum() - y25["ProcessingFee"].sum(),
    )
    yield Case(
        "thank yous should go within 30 days. how many gifts are past that and still waiting",
        """SELECT COUNT(*) FROM gifts WHERE "ThankedOn" IS NULL AND DATE '2026-06-15' - "ReceivedOn" > 30""",
        (g["ThankedOn"].isna() & ((NOW - g["ReceivedOn"]).dt.days > 30)).sum(),
    )
    cheques = g[g["PaidBy"] == "cheque"]
    yield Case(
        "cheques: average wait in days between receiving and thanking",
        """SELECT AVG("ThankedOn" - "ReceivedOn") FROM gifts WHERE "PaidBy" = 'cheque' """,
        (cheques["ThankedOn"] - cheques["ReceivedOn"]).dt.days.mean(),
    )
    yield Case(
        "names on the donor list with no gift at all",
        'SELECT "DonorName" FROM donors WHERE "DonorRef" NOT IN (SELECT "DonorRef" FROM gifts)',
        without(d["DonorName"], g["DonorName"]),
    )
    yield Case(
        "gave to food bank, skipped winter shelter - how many people",
        f"""SELECT COUNT(*) FROM (SELECT "DonorRef" FROM {what} WHERE "AppealName" = 'Food Bank'
        EXCEPT SELECT "DonorRef" FROM {what} WHERE "AppealName" = 'Winter Shelter')""",
        len(without(*(g[g["AppealName"] == name]["DonorRef"] for name in ("Food Bank", "Winter Shelter")))),
    )
    yield Case(
        "appeal that raised the least for each pound it cost to run",
        f'SELECT "AppealName" FROM {what} GROUP BY 1 ORDER BY SUM("Amount") / MAX("CostToRun") LIMIT 1',
        lowest(raised / a["CostToRun"]),
    )
    yield Case(
        "our ten biggest givers make up what percent of all the money",
        """SELECT SUM(v) / (SELECT SUM("Amount") FROM gifts)
        FROM (SELECT SUM("Amount") AS v FROM gifts GROUP BY "DonorRef" ORDER BY 1 DESC LIMIT 10)""",
        top(given, 10).sum() / given.sum(),
    )
    yield Case(
        "each town, 2025 giving take away 2024 giving",
        f"""SELECT "Town", SUM(CASE year("ReceivedOn") WHEN 2025 THEN "Amount" WHEN 2024 THEN -"Amount" END)
        FROM {who} GROUP BY 1""",
        change(total(y24, "Town", "Amount"), total(y25, "Town", "Amount")),
    )
    yield Case(
        "name of whoever introduced the most donors",
        """SELECT a."DonorName" FROM donors a JOIN donors b ON b."IntroducedBy" = a."DonorRef"
        GROUP BY 1 ORDER BY COUNT(*) DESC LIMIT 1""",
        highest(d["IntroducedBy"].map(d.set_index("DonorRef")["DonorName"]).value_counts()),
    )
    yield Case(
        "how many donors gave their first ever gift in 2025",
        """SELECT COUNT(*) FROM (SELECT "DonorRef" FROM gifts GROUP BY 1 HAVING year(MIN("ReceivedOn")) = 2025)""",
        len(without(y25["DonorRef"], y24["DonorRef"])),
    )
    yield Case(
        "people not on the newsletter whose lifetime giving is 3000 and up",
        f"""SELECT "DonorName" FROM {who} WHERE "Newsletter" = 'no' GROUP BY 1 HAVING SUM("Amount") >= 3000""",
        where(total(g[g["Newsletter"] == "no"], "DonorName", "Amount") >= 3000),
    )
    yield Case(
        "gifts to the minibus, whats the median",
        f"""SELECT median("Amount") FROM {what} WHERE "AppealName" = 'Minibus' """,
        g[g["AppealName"] == "Minibus"]["Amount"].median(),
    )


def tutoring(t: Tables) -> Iterator[Case]:
    s = t["学员名册"]
    p, k = t["缴费流水"].merge(s, on="学号"), t["考勤"].merge(s, left_on="学员编号", right_on="学号")
    left = change(total(k, "学员姓名", "扣课时"), total(p, "学员姓名", "购买课时"))
    paid, seen = '"缴费流水" JOIN "学员名册" USING ("学号")', '"考勤" JOIN "学员名册" ON "学员编号" = "学号"'
    yield Case(
        "卖出去的课时还剩多少没扣，过期的也算上",
        'SELECT SUM("购买课时") - (SELECT SUM("扣课时") FROM "考勤") FROM "缴费流水"',
        left.sum(),
    )
    yield Case(
        "剩不到3个课时的学员名单，不管过没过期",
        f"""SELECT "学员姓名" FROM (SELECT "学员姓名", "购买课时" AS v FROM {paid}
        UNION ALL SELECT "学员姓名", -"扣课时" FROM {seen}) GROUP BY 1 HAVING SUM(v) < 3""",
        where(left < 3),
    )
    yield Case(
        "看下每个老师的到课率",
        """SELECT "老师", COUNT(*) FILTER ("出勤情况" = '到课') / COUNT(*) FROM "考勤" GROUP BY 1""",
        (k["出勤情况"] == "到课").groupby(k["老师"]).mean(),
    )
    yield Case(
        "报了名一直没来上过课的是谁",
        """SELECT "学员姓名" FROM "学员名册"
        WHERE "学号" NOT IN (SELECT "学员编号" FROM "考勤" WHERE "出勤情况" = '到课')""",
        without(s["学员姓名"], k[k["出勤情况"] == "到课"]["学员姓名"]),
    )
    y25 = during(p, "缴费日期", "2025")
    yield Case(
        "25年收学费总共优惠出去多少",
        'SELECT SUM("原价" - "实收") FROM "缴费流水" WHERE year("缴费日期") = 2025',
        y25["原价"].sum() - y25["实收"].sum(),
    )
    yield Case(
        "实收折下来一课时合多少钱，分科目",
        f'SELECT "科目", SUM("实收") / SUM("购买课时") FROM {paid} GROUP BY 1',
        ratio(p, "科目", "实收", "购买课时"),
    )
    yield Case(
        "续过费的孩子占全部学员几成",
        """SELECT COUNT(*) / (SELECT COUNT(*) FROM "学员名册")
        FROM (SELECT "学号" FROM "缴费流水" GROUP BY 1 HAVING COUNT(*) > 1)""",
        (p["学号"].value_counts() > 1).sum() / len(s),
    )
    yield Case(
        "滨江那边课时有效期已经过了的，给我名字",
        """SELECT "学员姓名" FROM "学员名册" WHERE "校区" = '滨江校区' AND "课时有效期至" < DATE '2026-06-15' """,
        list(s[(s["校区"] == "滨江校区") & (s["课时有效期至"] < NOW)]["学员姓名"]),
    )
    first = k[k["出勤情况"] == "到课"].groupby("学号")[["上课日期", "报名日期"]].min()
    yield Case(
        "报名后平均隔多少天才头一回到课",
        f"""SELECT AVG(d) FROM (SELECT MIN("上课日期" - "报名日期") AS d FROM {seen}
        WHERE "出勤情况" = '到课' GROUP BY "学号")""",
        ((first["上课日期"] - first["报名日期"]) / pd.Timedelta(days=1)).mean(),
    )
    before, now = (p[p["缴费日期"].between(f"{y}-01-01", f"{y}-05-31")]["实收"].sum() for y in (2025, 2026))
    yield Case(
        "1到5月实收同比增幅",
        """SELECT SUM("实收") FILTER (year("缴费日期") = 2026) / SUM("实收") FILTER (year("缴费日期") = 2025) - 1
        FROM "缴费流水" WHERE month("缴费日期") <= 5""",
        now / before - 1,
    )
    yield Case(
        "有请假记录可是从不旷课的学员，数一下",
        """SELECT COUNT(*) FROM (SELECT "学员编号" FROM "考勤" GROUP BY 1
        HAVING bool_or("出勤情况" = '请假') AND NOT bool_or("出勤情况" = '旷课'))""",
        len(without(k[k["出勤情况"] == "请假"]["学号"], k[k["出勤情况"] == "旷课"]["学号"])),
    )
    yield Case(
        "人均交费最高的校区",
        f'SELECT "校区" FROM {paid} GROUP BY 1 ORDER BY SUM("实收") / COUNT(DISTINCT "学号") DESC LIMIT 1',
        highest(total(p, "校区", "实收") / s["校区"].value_counts()),
    )


SETS = (guesthouse, bottling, charity, tutoring)
