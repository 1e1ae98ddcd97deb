"""The schematic maps of `maps.toml`, and which of them a field's values lie on."""

import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from desktop.language.tokens import key_of

FEWEST_PLACES = 3
# The rest, such as "Overseas", are still in the list.
LEAST_SHARE = 0.8
_MOST_VALUES = 100


@dataclass(frozen=True)
class MapTile:
    code: str
    english: str
    chinese: str
    # In cells of the grid.
    left: int
    top: int
    width: int
    height: int


@dataclass(frozen=True)
class Map:
    tiles: tuple[MapTile, ...]
    by_code: bool
    spellings: Mapping[str, MapTile]

    @property
    def columns(self) -> int:
        return max(tile.left + tile.width for tile in self.tiles)

    @property
    def rows(self) -> int:
        return max(tile.top + tile.height for tile in self.tiles)


@dataclass(frozen=True)
class Placed:
    """`values` has the field's value for each tile that it has one for."""

    map: Map
    values: dict[MapTile, str]


def placed_on_a_map(labels: Mapping[str, str]) -> Placed | None:
    """`labels` are by value. None where they are not mostly the places of one map."""
    if not FEWEST_PLACES <= len(labels) <= _MOST_VALUES:
        return None
    best = max((_placed(each, labels) for each in maps()), key=lambda placed: len(placed.values))
    return best if len(best.values) >= max(FEWEST_PLACES, LEAST_SHARE * len(labels)) else None


def _placed(on: Map, labels: Mapping[str, str]) -> Placed:
    values: dict[MapTile, str] = {}
    for value, label in labels.items():
        if tile := next(filter(None, map(on.spellings.get, (*_bare(value), *_bare(label)))), None):
            values.setdefault(tile, value)
    return Placed(on, values)


def _bare(name: str) -> Iterator[str]:
    yield (key := key_of(name))
    yield from (key.removesuffix(ending) for ending in map(key_of, _file()["endings"]) if key.endswith(ending))


@cache
def _file() -> dict[str, Any]:
    return tomllib.loads((files(__package__) / "maps.toml").read_text("utf-8"))


@cache
def maps() -> tuple[Map, ...]:
    return tuple(map(_map, _file()["maps"]))


def _map(described: dict[str, Any]) -> Map:
    grid, by_code = [line.split() for line in described["rows"].splitlines()], described.get("by_code", False)
    tiles: list[MapTile] = []
    spellings: dict[str, MapTile] = {}
    for code, names in described["tiles"].items():
        xs, ys = zip(
            *((x, y) for y, line in enumerate(grid) for x, cell in enumerate(line) if cell == code), strict=True
        )
        tiles.append(MapTile(code, names[0], names[1], min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1))
        # A bare "North" or "East" could be anywhere in the world.
        told = names[1:] if names[0] in _file()["directions"] else names
        spellings |= dict.fromkeys(map(key_of, [*told, *([code] if by_code else [])]), tiles[-1])
    return Map(tuple(tiles), by_code, spellings)
