"""What every build needs: its folders, its tools, and the locked dependencies."""

import os
import shutil
import subprocess
import sys
import tomllib
from functools import cache
from pathlib import Path

HERE = Path(__file__).resolve().parent
CHECKOUT = HERE.parent
BUILD, DIST, LOCK = CHECKOUT / "build", CHECKOUT / "dist", HERE / "requirements.lock"
PYTHON = "3.11"
PROGRAMS = "Scripts" if os.name == "nt" else "bin"
PROJECT = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))["project"]


def run(*command: object, cwd: Path | None = None, **environment: str) -> None:
    if subprocess.call(list(map(str, command)), cwd=cwd, env=os.environ | environment):
        sys.exit(f"{Path(str(command[0])).name} failed; the reason is above.")


def output(*command: object) -> str:
    return subprocess.run(list(map(str, command)), check=True, stdout=subprocess.PIPE, text=True).stdout


def emptied(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


def apt_install(*packages: str) -> None:
    if subprocess.call(["dpkg", "-s", *packages], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL):
        apt = [*([] if os.geteuid() == 0 else ["sudo"]), "apt-get", "-qq", "-o", "DPkg::Lock::Timeout=600"]
        run(*apt, "update")
        run(*apt, "install", "-y", "--no-install-recommends", *packages, DEBIAN_FRONTEND="noninteractive")


@cache
def uv() -> Path:
    if not (found := shutil.which("uv", path=BUILD / "tools" / PROGRAMS)):
        run(sys.executable, "-m", "venv", BUILD / "tools")
        run(BUILD / "tools" / PROGRAMS / "python", "-m", "pip", "install", "-q", "uv")
    return Path(found or BUILD / "tools" / PROGRAMS / "uv")


def lock() -> None:
    """Keeps each locked version that pyproject.toml still allows."""
    options = ["--extra=local", "--extra=build", "--universal", "--generate-hashes", "--no-header", "--no-annotate"]
    run(
        uv(), "pip", "compile", "-q", "pyproject.toml", *options, f"--python-version={PYTHON}", "-o", LOCK, cwd=CHECKOUT
    )


def install(*where: object) -> None:
    """The locked dependencies, then Countersign itself. `where` is uv's options for the place."""
    wheels = emptied(BUILD / "wheel")
    run(uv(), "build", "-q", "--wheel", "-o", wheels, CHECKOUT)
    run(uv(), "pip", "install", "-q", *where, "--only-binary=:all:", "--require-hashes", "-r", LOCK)
    run(uv(), "pip", "install", "-q", *where, "--no-deps", "--reinstall", *wheels.glob("*.whl"))


def freeze_here(work: Path) -> tuple[Path, Path]:
    """With this system's own Python. Returns the frozen program's folder, and that of the installed libraries."""
    environment = emptied(work / "environment")
    run(uv(), "venv", "-q", "-p", PYTHON, environment)
    install("-p", environment)
    python = environment / PROGRAMS / "python"
    run(python, *pyinstaller(work), cwd=work)
    return work / "frozen", Path(output(python, "-c", "import sysconfig; print(sysconfig.get_path('purelib'))").strip())


def pyinstaller(work: Path) -> list[object]:
    places = ["--distpath", work / "frozen", "--workpath", work / "analysis"]
    return ["-m", "PyInstaller", "-y", "--clean", "--log-level=WARN", *places, HERE / "countersign.spec"]
