"""The systems under test. A connector joins the suite by adding one `@system` fixture here.

The fixture fills a system with data and returns a picklable function that opens a connector on it.
The tests know no dataset's or field's name: they take what they need from `describe()`.
"""

import csv
from contextlib import closing
from datetime import date, timedelta
from functools import partial

import pytest

from connectors.change import MOST_RECORDS

SYSTEMS = []


def system(function):
    SYSTEMS.append(function.__name__)
    return pytest.fixture(scope="module")(function)


@system
def sample(tmp_path_factory):
    from connectors.sample import SampleConnector

    return partial(SampleConnector, tmp_path_factory.mktemp("sample"), date(2025, 2, 11))


@system
def files(tmp_path_factory):
    from connectors.files import FileConnector

    folder = tmp_path_factory.mktemp("files")
    shops = ["O'Neil & Sons", 'The "Corner"', "100% Fresh", "a_b", "axb", "五金店", "Quay; Street", "Mill Lane"]
    tables = {
        "shops": [
            ["Shop", "Town", "Floor area"],
            *([shop, ["Leeds", "York", "Hull"][n % 3], 40 + 17 * n] for n, shop in enumerate(shops[:-1])),
        ],
        "footfall": [["Door", "Visitors"], *([f"Door {n % 4}", n * 37 % 101] for n in range(MOST_RECORDS + 1))],
        "tickets": [
            ["Ticket ID", "Sold on", "Shop", 'Kind "of" goods', "Amount", "Items"],
            *(
                [
                    f"T-{1000 + n}",
                    "" if n % 53 == 7 else date(2023, 12, 20) + timedelta(days=n * 11 % 420),
                    shops[n * n % 23 % len(shops)],
                    ["Tools", "Paint", "Seeds", "Timber", ""][n % 7 % 5],
                    "" if n % 31 == 5 else (n * 7919 % 50_000 - 4_000) / 100,
                    n % 6,
                ]
                for n in range(240)
            ),
        ],
    }
    opener = partial(FileConnector, folder / "workspace")
    with closing(opener()) as connector:
        for name, rows in tables.items():
            with (folder / f"{name}.csv").open("w", newline="", encoding="utf-8") as file:
                csv.writer(file).writerows(rows)
            connector.add(folder / f"{name}.csv")
    return opener


@pytest.fixture(scope="module", params=SYSTEMS)
def opener(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="module")
def connector(opener):
    with closing(opener()) as opened:
        yield opened
