from contextlib import closing

import pytest

from tests.connectors.sql.shop import open_shop


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    with closing(open_shop(tmp_path_factory.mktemp("shop"))) as connector:
        yield connector


@pytest.fixture
def run(shop):
    return lambda sql, stop=None: shop.run_sql(sql, {dataset.name: () for dataset in shop.describe()}, stop)
