"""A company's own look: its name, colour, logo and PowerPoint master, kept in one folder."""

import io
import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pydantic import Field

from connectors import InvalidInput, Unavailable, tr
from role_templates.template import Strict, read_file

INK, MUTED, LINE, WELL, REFERENCE = "#1b2333", "#59667c", "#dfe3ea", "#f4f5f7", "#b8c1d1"
TONES = {"plain": INK, "good": "#15703f", "bad": "#b3312c"}
WARNING, WARNING_FILL = "#7d5000", "#fdf3dc"
ACCENT = "#2453c6"
_COLOUR = r"^#[0-9a-fA-F]{6}$"


class LookFile(Strict):
    """`look.toml`. Its file names are relative to its folder."""

    version: Literal[1] = 1
    company: str = Field("", max_length=80)
    colour: str = Field(ACCENT, pattern=_COLOUR)
    # For what a figure is compared with.
    second_colour: str = Field(REFERENCE, pattern=_COLOUR)
    logo: str = ""
    master: str = ""

    @classmethod
    def read(cls, folder: Path) -> "LookFile":
        return read_file(cls, folder / "look.toml") if (folder / "look.toml").exists() else cls()

    @property
    def toml(self) -> str:
        return "".join(f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in self)


@dataclass(frozen=True)
class Logo:
    png: bytes
    width: int
    height: int

    def fitted(self, width: float, height: float) -> tuple[float, float]:
        scale = min(width / self.width, height / self.height)
        return self.width * scale, self.height * scale


@dataclass(frozen=True)
class Look:
    company: str = ""
    colour: str = ACCENT
    second_colour: str = REFERENCE
    logo: Logo | None = None
    master: Path | None = None

    @classmethod
    def of(cls, given: LookFile, folder: Path) -> "Look":
        logo = _logo(folder / given.logo) if given.logo else None
        master = folder / given.master if given.master else None
        return cls(given.company, given.colour, given.second_colour, logo, master)

    @property
    def ink(self) -> str:
        """The colour for text and under white text, unless it is too pale for that."""
        red, green, blue = bytes.fromhex(self.colour[1:])
        return self.colour if 0.299 * red + 0.587 * green + 0.114 * blue < 140 else INK


def _logo(path: Path) -> Logo:
    from PIL import Image

    png = io.BytesIO()
    try:
        with Image.open(path, formats=("PNG", "JPEG")) as opened:
            image = opened.convert("RGBA")
    except (OSError, Image.DecompressionBombError) as error:
        raise InvalidInput(
            tr("The logo “{file}” could not be read.").format(file=path), tr("Choose a PNG or JPEG picture.")
        ) from error
    image.thumbnail((720, 240))
    image.save(png, "PNG")
    return Logo(png.getvalue(), *image.size)


def keep_look(given: LookFile, folder: Path) -> LookFile:
    """Stores a look with copies of its logo and master."""
    if not re.fullmatch(_COLOUR, given.colour):
        raise InvalidInput(tr("“{value}” is not a colour.").format(value=given.colour), tr("Write it like #2453c6."))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for key in ("logo", "master"):
            if name := getattr(given, key):
                copy = folder / f"{key}{Path(name).suffix.lower()}"
                copy.write_bytes((folder / name).read_bytes())
                given = given.but(**{key: copy.name})
        (folder / "look.toml").write_text(given.toml, encoding="utf-8")
    except OSError as error:
        raise Unavailable(
            tr("Countersign could not use its files in {folder}.").format(folder=folder),
            tr("Check that the folder can be written to and that the disk is not full."),
        ) from error
    return given
