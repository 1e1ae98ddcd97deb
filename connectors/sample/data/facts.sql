-- Sales, targets, coverage and visits. Each figure depends only on the seed, its day and its keys, in whole
-- numbers throughout, so that it is the same on every day of asking and in every version of DuckDB.

CREATE MACRO stirred(x) AS (x * x + 40503 * x + 12345) % 2147483647;
-- A number from 0 to sides - 1. Each use has its own `purpose`, so that the throws are unrelated.
CREATE MACRO dice(purpose, day_number, pair, sides) AS stirred(stirred(
    (getvariable('seed')::BIGINT + purpose * 15485863 + day_number * 1299709::BIGINT + pair * 104729) % 2147483647
)) % sides;

CREATE TABLE months AS
SELECT first_day::DATE AS first_day, first_day::DATE - DATE '0001-01-01' AS first_number,
    day(last_day(first_day)) AS days, year(first_day) AS year, month(first_day) AS month
FROM generate_series(getvariable('start'), getvariable('today'), INTERVAL 1 MONTH) AS series(first_day);

-- What a hospital usually takes of a product on a day of each month, in thousandths of a box.
CREATE TABLE demand AS
SELECT markets.*, months.*,
    daily_units * beds
    * (this.level * (13 - month) + next.level * (month - 1)) // 12000
    -- Stocking up in January, the Spring Festival, and a push at the year's end.
    * ([106, 84, 103, 100, 99, 102, 95, 97, 103, 96, 104, 111][month]
        + winter_peak * [4, 3, 1, 0, -2, -3, -4, -4, -1, 0, 2, 4][month]) // 100 AS usual
FROM markets CROSS JOIN months
JOIN trends AS this ON this.growth = markets.growth AND this.year = months.year
JOIN trends AS next ON next.growth = markets.growth AND next.year = months.year + 1;

CREATE VIEW sales AS
WITH deliveries AS (
    SELECT *, first_day + day::INTEGER AS date,
        greatest(1, (usual * every_days * (80 + dice(1, first_number + day, pair, 41)) + 50000) // 100000) AS units,
        100 - dice(2, first_number + day, pair, 5) AS percent_paid
    FROM demand JOIN range(31) AS offsets(day) ON day < days
    WHERE (first_number + day + account_number) % every_days = 0
)
SELECT *, units * price * percent_paid // 100 AS net_sales, units * unit_cost AS cost,
    units * price * percent_paid // 100 - units * unit_cost AS profit
FROM deliveries WHERE date <= getvariable('today');

CREATE VIEW targets AS
SELECT first_day AS date, region, product, therapy_area, maker, min(pair) AS pair,
    sum(usual * days * price * 98 // 100 * target_percent // 100) // 1000000 * 1000 AS target
FROM demand WHERE ours = 1 GROUP BY first_day, region, product, therapy_area, maker;

-- Covered: the product is promoted in the hospital that month. Big hospitals are covered more often.
CREATE VIEW coverage AS
SELECT *, first_day AS date,
    (dice(3, first_number, pair, 100) < usual_coverage + (beds - 800) // 50 + 100 - target_percent)::INTEGER AS covered
FROM demand;

-- One visit in each half of a covered month, the second only half of the time, moved back from a weekend.
CREATE VIEW visits AS
WITH planned AS (
    SELECT * EXCLUDE (date), first_day + (2 + half * 13 + dice(4 + half, first_number, pair, 13))::INTEGER AS day,
        ['In person', 'In person', 'In person', 'Phone', 'Video'][1 + dice(6 + half, first_number, pair, 5)] AS channel,
        10 + 5 * dice(8 + half, first_number, pair, 9) AS minutes
    FROM coverage CROSS JOIN range(2) AS halves(half)
    WHERE ours = 1 AND covered = 1 AND (half = 0 OR dice(10, first_number, pair, 2) = 0)
), held AS (
    SELECT *, day - greatest(0, isodow(day) - 5)::INTEGER AS date, pair * 2 + half AS visit FROM planned
)
SELECT * REPLACE (visit AS pair) FROM held WHERE date <= getvariable('today');
