"""A Windows Python under Wine, for building and checking the MSI on Linux."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from workshop import BUILD, PYTHON, apt_install, emptied, install, output, pyinstaller, run

HOME = BUILD / "wine"
DRIVE = HOME / "prefix" / "drive_c"
ENVIRONMENT = {
    "WINEPREFIX": str(HOME / "prefix"),
    "WINEDEBUG": "-all",
    # Wine would offer to download Mono and Gecko, and its own C library lacks functions that numpy calls.
    "WINEDLLOVERRIDES": "mscoree,mshtml,wbemprox,winedbg.exe=;ucrtbase=n,b",
}


def wine(*command: object, cwd: Path | None = None, **environment: str) -> subprocess.CompletedProcess[bytes]:
    """Through pipes, since Python under Wine cannot write to a file of Linux's."""
    settings = os.environ | ENVIRONMENT | environment
    return subprocess.run(
        ["wine", *map(str, command)], cwd=cwd, env=settings, input=b"", capture_output=True, check=False
    )


def freeze(work: Path) -> tuple[Path, Path]:
    """Returns the frozen program's folder, and that of the installed libraries."""
    apt_install("wine", "wine64", "binutils-mingw-w64-x86-64")
    python = _from_conda("python", f"python={PYTHON}")
    libraries = python / "Lib" / "site-packages"
    install("--python-platform=x86_64-pc-windows-msvc", f"--python-version={PYTHON}", "--target", libraries)
    _set_up_windows(python, libraries)
    # Without WINEPATH the build completes, and lacks OpenSSL and SQLite.
    done = wine(python / "python.exe", *pyinstaller(emptied(work)), cwd=work, WINEPATH=f"Z:{python}/Library/bin")
    sys.stderr.buffer.write(done.stdout + done.stderr)
    if done.returncode:
        sys.exit("PyInstaller failed; the reason is above.")
    return work / "frozen", libraries


def _from_conda(name: str, package: str) -> Path:
    if not shutil.which("micromamba"):
        sys.exit("Building the MSI on Linux needs micromamba on the PATH, for a Windows Python.")
    shutil.rmtree(HOME / name, ignore_errors=True)
    options = ["--platform", "win-64", "--override-channels", "-c", "conda-forge"]
    run("micromamba", "create", "-q", "-y", "-p", HOME / name, *options, package)
    return HOME / name


def _set_up_windows(python: Path, libraries: Path) -> None:
    """Adds the libraries that Windows 10 has and Wine 8 lacks. They are in Wine's folder alone, and never shipped."""
    if not DRIVE.exists():
        wine("wineboot", "-i")
        wine("winecfg", "-v", "win10")
    system, icu = DRIVE / "windows" / "system32", _from_conda("icu", "icu") / "Library" / "bin"
    for library in (python / "ucrtbase.dll", *icu.glob("icuuc[0-9]*.dll"), *icu.glob("icudt[0-9]*.dll")):
        shutil.copy(library, system)
    number = next(icu.glob("icuuc[0-9]*.dll")).stem.removeprefix("icuuc")
    imports = output("x86_64-w64-mingw32-objdump", "-p", libraries / "PySide6" / "Qt6Core.dll")
    _forward(
        system / "icuuc.dll",
        {name: f"icuuc{number}.{name}_{number}" for name in re.findall(r"(?i)\bucnv_\w+", imports)},
    )
    # What Rust's standard library takes its random numbers from.
    _forward(system / "bcryptprimitives.dll", {"ProcessPrng": "advapi32.SystemFunction036"})


def _forward(library: Path, functions: dict[str, str]) -> None:
    exports = HOME / f"{library.stem}.def"
    exports.write_text("\n".join(["EXPORTS", *(f"{name} = {target}" for name, target in functions.items()), ""]))
    run("x86_64-w64-mingw32-ld", "--shared", "-e", "0", "-o", library, exports)
