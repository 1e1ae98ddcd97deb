"""The systems under test. A connector joins the suite with one module in `systems/`, which holds:

serving(folder, data)  a context manager that fills the system with `shop_data` and yields a `System`
CAN                    what it has of: relations, shops (as a dataset), write, delete, versions, stand-in
PAGE                   for a remote system: the most rows that it returns at once
SLOW                   True to be run by `.ci/full` alone

The tests know no dataset's or field's name: they take what they need from `describe()`.
"""

from contextlib import closing
from importlib import import_module
from pathlib import Path

import pytest

from tests.contract.shop import shop_data

NAMES = sorted(path.stem for path in (Path(__file__).parent / "systems").glob("*.py"))


def module_of(name):
    return import_module(f"tests.contract.systems.{name}")


def abilities(name):
    module = module_of(name)
    return {*module.CAN, *(["remote"] if hasattr(module, "PAGE") else [])}


def pytest_generate_tests(metafunc):
    if "system_name" in metafunc.fixturenames:
        marks = {name: [pytest.mark.slow] if getattr(module_of(name), "SLOW", False) else [] for name in NAMES}
        metafunc.parametrize("system_name", [pytest.param(name, marks=marks[name]) for name in NAMES], scope="module")


def pytest_collection_modifyitems(items):
    """A test marked `systems_with` is left out for the others. Parametrising it apart would start each system twice."""

    def applies(item):
        wanted = {ability for mark in item.iter_markers("systems_with") for ability in mark.args}
        return not wanted or wanted <= abilities(item.callspec.params["system_name"])

    items[:] = filter(applies, items)


@pytest.fixture(scope="module")
def module(system_name):
    return module_of(system_name)


@pytest.fixture(scope="module")
def system(module, system_name, tmp_path_factory):
    with module.serving(tmp_path_factory.mktemp(system_name), shop_data()) as served:
        yield served


@pytest.fixture(scope="module")
def opener(system):
    return system.opener


@pytest.fixture(scope="module")
def connector(opener):
    with closing(opener()) as opened:
        yield opened
