"""Requests on the Chinese data sets that are open for development."""

from collections.abc import Iterator

from gold import Case, Tables, change, during, highest, top, total, where, without


def stock(t: Tables) -> Iterator[Case]:
    s = t["库存"].set_index("品名", drop=False).rename_axis(None)
    s["value"], s["short"] = s["现有库存"] * s["进价（元）"], s["安全库存"] - s["现有库存"]
    out = t["出库记录"].merge(s, left_on="货号", right_on="物料编码")
    y25, y26, low = during(out, "出库日期", "2025"), during(out, "出库日期", "2026"), s[s["short"] > 0]
    named = '"出库记录" JOIN "库存" ON "货号" = "物料编码"'
    yield Case("哪些货低于安全库存了", 'SELECT "品名" FROM "库存" WHERE "现有库存" < "安全库存"', list(low["品名"]))
    yield Case(
        "各仓库存货按进价算值多少钱",
        'SELECT "仓库", SUM("现有库存" * "进价（元）") FROM "库存" GROUP BY 1',
        total(s, "仓库", "value"),
    )
    yield Case(
        "把不够的都补到安全库存要花多少钱",
        """SELECT SUM(("安全库存" - "现有库存") * "进价（元）") FROM "库存"
        WHERE "现有库存" < "安全库存" """,
        (low["short"] * low["进价（元）"]).sum(),
    )
    yield Case(
        "从来没出过库的有哪些货",
        'SELECT "品名" FROM "库存" WHERE "物料编码" NOT IN (SELECT "货号" FROM "出库记录")',
        without(s["品名"], out["品名"]),
    )
    yield Case(
        "单件差价最大的三个货，各差多少",
        'SELECT "品名", "售价（元）" - "进价（元）" FROM "库存" ORDER BY 2 DESC LIMIT 3',
        top(s["售价（元）"] - s["进价（元）"], 3),
    )
    yield Case(
        "今年出的货按售价算一共多少钱",
        f'SELECT SUM("出库数量" * "售价（元）") FROM {named} WHERE year("出库日期") = 2026',
        (y26["出库数量"] * y26["售价（元）"]).sum(),
    )
    yield Case(
        "上个月出了多少种货",
        """SELECT COUNT(DISTINCT "货号") FROM "出库记录"
        WHERE "出库日期" BETWEEN DATE '2026-05-01' AND DATE '2026-05-31' """,
        during(out, "出库日期", "2026-05")["货号"].nunique(),
    )
    yield Case(
        "去年电气类占出库量几成",
        f"""SELECT SUM("出库数量") FILTER ("类别" = '电气') / SUM("出库数量")
        FROM {named} WHERE year("出库日期") = 2025""",
        total(y25, "类别", "出库数量")["电气"] / y25["出库数量"].sum(),
    )
    yield Case(
        "去年出过今年还没出过的货",
        f"""SELECT "品名" FROM {named} WHERE year("出库日期") = 2025
        EXCEPT SELECT "品名" FROM {named} WHERE year("出库日期") = 2026""",
        without(y25["品名"], y26["品名"]),
    )
    yield Case(
        "进价高于平均的有几种",
        'SELECT COUNT(*) FROM "库存" WHERE "进价（元）" > (SELECT AVG("进价（元）") FROM "库存")',
        (s["进价（元）"] > s["进价（元）"].mean()).sum(),
    )
    yield Case(
        "哪些客户今年一季度拿货数量比去年同期多",
        """SELECT "客户" FROM "出库记录" WHERE quarter("出库日期") = 1 GROUP BY 1
        HAVING SUM(IF(year("出库日期") = 2026, "出库数量", 0)) > SUM(IF(year("出库日期") = 2025, "出库数量", 0))""",
        where(change(*(total(during(out, "出库日期", q), "客户", "出库数量") for q in ("2025Q1", "2026Q1"))) > 0),
    )
    yield Case(
        "库存为0或者超过500的货列一下",
        'SELECT "品名" FROM "库存" WHERE "现有库存" = 0 OR "现有库存" > 500',
        where((s["现有库存"] == 0) | (s["现有库存"] > 500)),
    )


def expenses(t: Tables) -> Iterator[Case]:
    e = t["报销单"].merge(t["员工"], left_on="报销人工号", right_on="工号")
    e["days"] = (e["打款日期"] - e["提交日期"]).dt.days
    paid, waiting, y25 = e[e["状态"] == "已打款"], e[e["状态"] == "待审批"], during(e, "提交日期", "2025")
    named = '"报销单" JOIN "员工" ON "报销人工号" = "工号"'
    yield Case("报销从提交到打款平均几天", 'SELECT AVG("打款日期" - "提交日期") FROM "报销单"', paid["days"].mean())
    yield Case(
        "已打款的单子，实付比申请一共少了多少",
        """SELECT SUM("申请金额" - "实付金额") FROM "报销单" WHERE "状态" = '已打款' """,
        paid["申请金额"].sum() - paid["实付金额"].sum(),
    )
    yield Case(
        "各部门被驳回的单数占全部单数多少",
        f"""SELECT "部门", COUNT(*) FILTER ("状态" = '已驳回') / COUNT(*)
        FROM {named} GROUP BY 1""",
        (e["状态"] == "已驳回").groupby(e["部门"]).mean(),
    )
    yield Case(
        "谁一次报销都没提过",
        'SELECT "姓名" FROM "员工" WHERE "工号" NOT IN (SELECT "报销人工号" FROM "报销单")',
        without(t["员工"]["姓名"], e["姓名"]),
    )
    yield Case(
        "去年申请金额前五的人和金额",
        f"""SELECT "姓名", SUM("申请金额") FROM {named} WHERE year("提交日期") = 2025
        GROUP BY 1 ORDER BY 2 DESC LIMIT 5""",
        top(total(y25, "姓名", "申请金额"), 5),
    )
    yield Case(
        "5月以前交的到现在还没批的单子有哪些",
        """SELECT "报销单号" FROM "报销单"
        WHERE "状态" = '待审批' AND "提交日期" < DATE '2026-05-01' """,
        list(waiting[waiting["提交日期"] < "2026-05-01"]["报销单号"]),
    )
    yield Case(
        "招待费占实付总额的比例",
        """SELECT SUM("实付金额") FILTER ("费用类型" = '招待费') / SUM("实付金额") FROM "报销单" """,
        total(paid, "费用类型", "实付金额")["招待费"] / paid["实付金额"].sum(),
    )
    yield Case(
        "申请过住宿费但没申请过招待费的人",
        f"""SELECT "姓名" FROM {named} WHERE "费用类型" = '住宿费'
        EXCEPT SELECT "姓名" FROM {named} WHERE "费用类型" = '招待费' """,
        without(e[e["费用类型"] == "住宿费"]["姓名"], e[e["费用类型"] == "招待费"]["姓名"]),
    )
    yield Case(
        "去年累计申请超过1万的有几个人",
        """SELECT COUNT(*) FROM (SELECT "报销人工号" FROM "报销单"
        WHERE year("提交日期") = 2025 GROUP BY 1 HAVING SUM("申请金额") > 10000)""",
        (total(y25, "姓名", "申请金额") > 10000).sum(),
    )
    yield Case(
        "哪个部门的报销平均等打款等得最久",
        f'SELECT "部门" FROM {named} GROUP BY 1 ORDER BY AVG("打款日期" - "提交日期") DESC LIMIT 1',
        highest(paid.groupby("部门")["days"].mean()),
    )
    yield Case(
        "25年申请金额比24年涨跌百分之几",
        """SELECT SUM("申请金额") FILTER (year("提交日期") = 2025)
        / SUM("申请金额") FILTER (year("提交日期") = 2024) - 1 FROM "报销单" """,
        y25["申请金额"].sum() / during(e, "提交日期", "2024")["申请金额"].sum() - 1,
    )
    yield Case(
        "提过报销的人，每人累计申请额的中位数",
        'SELECT median(v) FROM (SELECT SUM("申请金额") AS v FROM "报销单" GROUP BY "报销人工号")',
        total(e, "姓名", "申请金额").median(),
    )


SETS = (stock, expenses)
