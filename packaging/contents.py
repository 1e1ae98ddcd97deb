"""Says what an installer holds: the third-party notices, the bill of materials and the checksums."""

import hashlib
import json
import platform
import re
import shutil
import sysconfig
from importlib.metadata import Distribution, distributions
from pathlib import Path

from workshop import DIST, HERE, PROJECT

# They build the program, and nothing of them is in it.
TOOLS = {"altgraph", "macholib", "pefile", "pip", "pyinstaller-hooks-contrib", "setuptools", "wheel", "hf-xet"}
QT = """Countersign uses Qt and Qt for Python under the GNU Lesser General Public License, version 3, whose text is at
the end of this file. Their source is at https://download.qt.io/official_releases/. The libraries are separate files in
the folder _internal, and may be replaced."""


def write(libraries: Path, program: Path, stem: str) -> None:
    """Into dist/, as STEM.notices.txt and STEM.sbom.json, and into the program's own folder."""
    found = (each for each in distributions(path=[str(libraries)]) if _name(each) not in {*TOOLS, PROJECT["name"]})
    shipped = sorted(found, key=_name)
    native = [json.loads(path.read_bytes()) for path in sorted(libraries.parent.parent.glob("conda-meta/*.json"))]
    DIST.mkdir(exist_ok=True)
    for suffix, text in (("notices.txt", _notices(shipped, native)), ("sbom.json", _bill(shipped, native))):
        (DIST / f"{stem}.{suffix}").write_text(text, encoding="utf-8")
        shutil.copy(DIST / f"{stem}.{suffix}", program / suffix)


def write_checksums() -> None:
    lines = []
    for path in sorted(each for each in DIST.iterdir() if each.is_file() and each.name != "SHA256SUMS"):
        with path.open("rb") as file:
            lines.append(f"{hashlib.file_digest(file, 'sha256').hexdigest()}  {path.name}\n")
    (DIST / "SHA256SUMS").write_text("".join(lines), newline="\n")


def _name(library: Distribution) -> str:
    return re.sub(r"[-_.]+", "-", library.name).lower()


def _licence(library: Distribution) -> str:
    about = library.metadata.json
    named = [each.rpartition(" :: ")[2] for each in about.get("classifier", ()) if each.startswith("License ::")]
    return str(about.get("license_expression") or " OR ".join(named) or about.get("license", "")).partition("\n")[0]


def _notices(shipped: list[Distribution], native: list[dict[str, str]]) -> str:
    parts = ["Countersign includes the following software.", QT, _titled("Python", _python_licence())]
    for library in shipped:
        files = (
            each
            for each in library.files or ()
            if re.match(r"(?i)(licen[cs]e|copying|notice|ofl)(?!.*\.pyc?$)", each.name)
        )
        texts = [file.locate().read_text(encoding="utf-8", errors="replace") for file in files]
        parts.append(_titled(f"{library.name} {library.version}: {_licence(library)}", "\n\n".join(texts)))
    parts += [
        _titled(f"{each['name']} {each['version']}: {each.get('license', '')}", _conda_licence(each)) for each in native
    ]
    parts += [_titled(path.stem, path.read_text(encoding="utf-8")) for path in sorted((HERE / "licences").iterdir())]
    return "\n\n".join(parts)


def _python_licence() -> str:
    places = (Path(sysconfig.get_path("stdlib")), Path(sysconfig.get_path("stdlib")).parent)
    found = next((path for place in places if (path := place / "LICENSE.txt").exists()), None)
    return found.read_text(encoding="utf-8") if found else "Python Software Foundation License, version 2."


def _conda_licence(package: dict[str, str]) -> str:
    files = (path for path in Path(package["extracted_package_dir"], "info", "licenses").rglob("*") if path.is_file())
    return "\n\n".join(path.read_text(encoding="utf-8", errors="replace") for path in files if path.suffix != ".rtf")


def _titled(title: str, text: str) -> str:
    return f"{'=' * 100}\n{title}\n{'=' * 100}\n{text}".rstrip()


def _bill(shipped: list[Distribution], native: list[dict[str, str]]) -> str:
    """In CycloneDX."""
    components = [
        *(("pypi", _name(each), each.version, _licence(each)) for each in shipped),
        *(("conda", each["name"], each["version"], each.get("license", "")) for each in native),
    ]
    if not native:
        components.append(("generic", "python", platform.python_version(), "PSF-2.0"))
    bill = {
        "bomFormat": "CycloneDX",
        "specVersion": "1.5",
        "version": 1,
        "metadata": {"component": {"type": "application", "name": PROJECT["name"], "version": PROJECT["version"]}},
        "components": [
            {"type": "library", "name": name, "version": version, "purl": f"pkg:{kind}/{name}@{version}"}
            | ({"licenses": [{"license": {"name": licence}}]} if licence else {})
            for kind, name, version, licence in components
        ],
    }
    return json.dumps(bill, indent=1)
