"""The data that every system under test is filled with, and what a system's module gives the suite."""

import csv
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import partial

SHOPS = ["O'Neil & Sons", 'The "Corner"', "100% Fresh", "a_b", "axb", "五金店", "Quay; Street", "Mill Lane"]
KIND = 'Kind "of" goods'


def shop_data(tickets=240):
    """Each table's rows. A ticket's Shop names a shop, and the last shop is missing from the list of shops."""
    return {
        "shops": [
            {"Shop": shop, "Town": ["Leeds", "York", "Hull"][n % 3], "Floor area": 40 + 17 * n}
            for n, shop in enumerate(SHOPS[:-1])
        ],
        "tickets": [
            {
                "Ticket ID": f"T-{1000 + n}",
                "Sold on": None if n % 53 == 7 else date(2023, 12, 20) + timedelta(days=n * 11 % 420),
                "Shop": SHOPS[n * n % 23 % len(SHOPS)],
                KIND: ["Tools", "Paint", "Seeds", "Timber", None][n % 7 % 5],
                "Amount": None if n % 31 == 5 else (n * 7919 % 50_000 - 4_000) / 100,
                "Items": n % 6,
            }
            for n in range(tickets)
        ],
    }


@dataclass
class System:
    # Opens a connector on it. It must be picklable, as two processes use it at once.
    opener: Callable
    # The connector's names for "tickets" and for its columns, where they differ. None for a column that it lacks.
    names: dict = field(default_factory=dict)
    # The vendor's stand-in, if the system is one.
    stand_in: object = None
    # For a real system: makes it commit the next write and lose its reply.
    lose_next_write_reply: Callable | None = None


def in_files(folder, data):
    from connectors.files import FileConnector

    opener = partial(FileConnector, folder / "workspace")
    with closing(opener()) as connector:
        for name, rows in data.items():
            with (folder / f"{name}.csv").open("w", newline="", encoding="utf-8") as file:
                writer = csv.DictWriter(file, rows[0])
                writer.writeheader()
                writer.writerows(rows)
            connector.add(folder / f"{name}.csv")
    return opener


def open_connector(kind, setup):
    from connectors.kinds import kind_called

    return kind_called(kind).open(setup)


def opener_of(kind, folder, typed, datasets=()):
    """Opens a connector as the product does, from what a person would type."""
    from connectors.kinds import Setup, kind_called

    declared = kind_called(kind)
    values, secret = declared.checked(typed), {setting.key for setting in declared.settings if setting.secret}
    settings = {key: value for key, value in values.items() if key not in secret}
    secrets = {key: value for key, value in values.items() if key in secret and value}
    return partial(open_connector, kind, Setup(kind, folder / "connection", settings, secrets, tuple(datasets)))
