"""The four set-aside data sets. Do not read these while working on the assistant: they measure it."""

from datetime import date, timedelta
from random import Random

from fiction import TODAY, Files, Row, after, chinese_people, days, deadline, money, past, people, skewed, split


def guesthouse(r: Random) -> Files:
    """A booking is a span of dates, which may lie ahead. No two bookings of a room overlap."""
    kinds = [("Single", 1, 70), ("Double", 2, 105), ("Double", 2, 120), ("Family", 4, 160), ("Suite", 3, 230)]
    names = split("Heron|Puffin|Curlew|Osprey|Plover|Gannet|Linnet|Avocet|Petrel|Wren|Dunlin|Merlin|Teal|Siskin|Lark")
    rooms: list[Row] = [[101 + n // 5 * 100 + n % 5, name, *kinds[n % 5]] for n, name in enumerate(names)]
    guests, stays = people(r, 210), []
    for number, _, _, sleeps, rate in rooms:
        day = date(2025, 1, 1)
        while (arrival := deadline(after(r, day, 0, 18))) < date(2026, 9, 1):
            nights = r.choices([1, 2, 3, 4, 5, 7, 10], [5, 8, 6, 4, 2, 2, 1])[0]
            day, booked = deadline(arrival + timedelta(nights)), arrival - timedelta(round(money(r, 1, 150)))
            if booked >= TODAY:
                continue
            state = "Checked out" if day < TODAY else "In house" if arrival < TODAY else "Confirmed"
            if r.random() < 0.14:
                state = "No-show" if arrival < TODAY and r.random() < 0.3 else "Cancelled"
            adults = r.randint(1, min(2, sleeps))
            who = [skewed(r, guests), number, skewed(r, split("Direct|Travel site|Agency"))]
            price = round((day - arrival).days * rate * r.uniform(0.75, 1.15), 2)
            deposit = round(price * r.choice([0, 0.2, 0.2, 0.5]), 2)
            stays.append([booked, *who, arrival, day, adults, r.randint(0, sleeps - adults), state, price, deposit])
    bookings = [[f"BK{6001 + n}", *stay] for n, stay in enumerate(sorted(stays))]
    menu = {"Breakfast": 14, "Parking": 9, "Dinner": 32, "Bike hire": 18, "Laundry": 7}
    extras = [
        [booking[0], item, r.randint(1, 5), menu[item]]
        for booking in bookings
        if booking[9] == "Checked out"
        for item in r.sample(list(menu), r.choice([0, 0, 1, 1, 2, 3]))
    ]
    header = "Booking|Booked On|Guest|Room No|Booked Via|Check-in|Check-out|Adults|Children|Status|Stay Price"
    return {
        "bookings.csv": [[*split(header), "Deposit Paid"], *bookings],
        "rooms.csv": [split("Number|Room Name|Room Type|Sleeps|Standard Nightly Rate"), *rooms],
        "extras.csv": [split("Booking Ref|Extra|Quantity|Price Each"), *extras],
    }


def bottling(r: Random) -> Files:
    """One wide sheet: a count is spread over a column for each cause, and output lies between two meter readings."""
    drinks = split("Cola|Lemonade|Ginger Beer|Tonic|Apple Juice|Iced Tea|Soda Water|Orangeade|Root Beer|Elderflower")
    operators, rows = people(r, 14), []
    meters = {line: r.randrange(10000, 90000) for line in split("Line A|Line B|Line C|Line D")}
    for n, day in enumerate(days(r, 720, date(2025, 1, 1))):
        line, operator, target = r.choice(list(meters)), skewed(r, operators), r.randrange(3000, 12001, 500)
        shift = r.choice(["Day", "Night"] if operators.index(operator) % 4 else ["Day"])
        filled = round(target * r.uniform(0.84, 1.12))
        rejects = [round(filled * r.uniform(0, most) * r.random()) for most in (0.03, 0.02, 0.025)]
        stopped = 0 if r.random() < 0.45 else round(money(r, 4, 140))
        start = meters[line]
        meters[line] += round(filled * r.uniform(0.02, 0.04))
        run = [f"R{n + 1:04}", day, line, shift, operator, skewed(r, drinks), target, filled, *rejects]
        rows.append([*run, round(filled / r.uniform(22, 38)), stopped, start, meters[line]])
    header = [
        *split("Run|Run Date|Line|Shift|Operator|Drink|Target Bottles|Bottles Filled"),
        *split("Rejects - Cap|Rejects - Label|Rejects - Underfill|Running Mins|Downtime Mins"),
        *split("Meter Start (kWh)|Meter End (kWh)"),
    ]
    return {"production_log.xlsx": [header, *rows]}


def charity(r: Random) -> Files:
    """Gifts link donors to appeals, and a donor may point at another donor."""
    donors: list[Row] = []
    for n, name in enumerate(people(r, 130)):
        introducer = skewed(r, donors)[0] if donors and r.random() < 0.35 else None
        town = r.choice(split("Whitby|Ludlow|Kendal|Truro|Buxton"))
        donors.append([f"DN{n + 1:03}", name, town, r.choice(["yes", "yes", "no"]), introducer])
    causes = split("Winter Shelter|Food Bank|Youth Club|New Roof|Minibus|Library Van|Playground|Helpline|Allotments")
    causes += split("Warm Homes|Hospice Garden|Music Room")
    givers, appeals, gifts = r.sample(donors, 126), [], []
    for n, cause in enumerate(causes):
        launch, raised = date(2024, 1, 8) + timedelta(72 * n), 0
        for _ in range(r.randint(45, 95)):
            if day := past(after(r, launch, 0, 170)):
                amount, method = round(money(r, 10, 1500)), skewed(r, split("online|cheque|cash"))
                fee = round(0.2 + amount * 0.025, 2) if method == "online" else 0
                thanked = None if r.random() < 0.08 else past(after(r, day, 1, 24))
                gifts.append([day, skewed(r, givers)[0], f"AP{n + 1:02}", amount, fee, method, thanked])
                raised += amount
        goal, cost = int(round(raised * r.uniform(0.7, 1.35), -2)), r.randrange(600, 4000, 50)
        appeals.append([f"AP{n + 1:02}", cause, launch, goal, cost])
    gifts.sort(key=lambda gift: gift[0])
    return {
        "gifts.csv": [split("GiftNo|ReceivedOn|DonorRef|AppealRef|Amount|ProcessingFee|PaidBy|ThankedOn")]
        + [[f"G{n + 1:04}", *gift] for n, gift in enumerate(gifts)],
        "donors.csv": [split("DonorRef|DonorName|Town|Newsletter|IntroducedBy"), *donors],
        "appeals.csv": [split("AppealCode|AppealName|Launched|Goal|CostToRun"), *appeals],
    }


def tutoring(r: Random) -> Files:
    """Two logs, of hours bought and of lessons, which meet only in the list of pupils."""
    prices = {"钢琴": 220, "美术": 130, "书法": 110, "围棋": 120, "舞蹈": 150}
    names, pupils, payments, lessons = chinese_people(r, 82), [], [], []
    teachers = {subject: [names.pop(), names.pop()] for subject in prices}
    for n, (name, joined) in enumerate(zip(names, days(r, 72, date(2024, 9, 1)), strict=True)):
        key, subject = f"XY{n + 1:03}", skewed(r, list(prices))
        day, left, absence = after(r, joined, 2, 20), 0, r.uniform(0.02, 0.3)
        end = joined if r.random() < 0.07 else after(r, joined, 90, 520)
        paid_on: date | None = joined
        while paid_on or day < min(end, TODAY):
            if paid_on or left < 2:
                hours, bought = r.choice([12, 24, 24, 48]), paid_on or day
                due = hours * prices[subject]
                payments.append([bought, key, hours, due, due - r.choice([0, 0, 100, 200, 300])])
                left, paid_on = left + hours, None
                continue
            state = r.choice(["请假", "请假", "旷课"]) if r.random() < absence else "到课"
            used = 0 if state == "请假" else r.choice([1, 2, 2])
            lessons.append([day, key, r.choice(teachers[subject]), state, used])
            left, day = left - used, after(r, day, 6, 16)
        expires = deadline(payments[-1][0] + timedelta(365))
        pupils.append([key, name, r.choice(split("滨江校区|城西校区|大学城校区")), subject, joined, expires])
    return {
        "学员名册.xlsx": [split("学号|学员姓名|校区|科目|报名日期|课时有效期至"), *pupils],
        "缴费流水.csv": [split("收据号|缴费日期|学号|购买课时|原价|实收")]
        + [[f"SJ{n + 1:04}", *row] for n, row in enumerate(sorted(payments))],
        "考勤.csv": [split("上课日期|学员编号|老师|出勤情况|扣课时"), *sorted(lessons)],
    }


DATA_SETS = (guesthouse, bottling, charity, tutoring)
