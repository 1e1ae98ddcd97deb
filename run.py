#!/usr/bin/env python3
"""Sets Countersign up in this folder's .venv, then runs it.

python3 run.py            open the window
python3 run.py test       run the tests; further arguments go to pytest
python3 run.py COMMAND …  the command line, as `countersign COMMAND …`
"""

import hashlib
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
VENV, LOCK = HERE / ".venv", HERE / "packaging" / "requirements.lock"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this runs before anything has checked
        sys.exit(f"Countersign needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    testing = arguments[:1] == ["test"]
    if testing or arguments in ([], ["--smoke-test"]):
        get_system_libraries()
    install("local,dev" if testing else "local")
    if testing:
        return subprocess.call([PYTHON, "-m", "pytest", *arguments[1:]], cwd=HERE)
    return subprocess.call([PYTHON, "-P", "-m", "desktop", *arguments])


def get_system_libraries() -> None:
    from desktop.system_libraries import missing_packages

    packages = missing_packages(x11=True)
    if not packages:
        return
    say(f"Qt needs these system packages: {' '.join(packages)}")
    sudo = [] if os.geteuid() == 0 else ["sudo"] if sys.stdin.isatty() else ["sudo", "-n"]
    if all(map(shutil.which, ["apt-get", *sudo[:1]])):
        apt = [*sudo, "apt-get", "-qq", "-o", "DPkg::Lock::Timeout=600"]
        subprocess.call([*apt, "update"], stdout=sys.stderr)
        subprocess.call([*apt, "install", "-y", "--no-install-recommends", *packages], stdout=sys.stderr)
    if packages := missing_packages(x11=True):
        sys.exit(
            f"Install these, then run this again. On Debian or Ubuntu:\n  sudo apt-get install {' '.join(packages)}"
        )


def install(extras: str) -> None:
    """The versions that the installers ship. Once, and again when they or pyproject.toml change."""
    digest = hashlib.sha256((HERE / "pyproject.toml").read_bytes() + LOCK.read_bytes()).hexdigest()[:12]
    if (VENV / f"installed-{digest}-{extras}").exists() or (VENV / f"installed-{digest}-local,dev").exists():
        return
    say("Setting Countersign up in .venv. This takes a minute or two, once.")
    if not PYTHON.exists():
        say("Making a Python environment…")
        if subprocess.call([sys.executable, "-m", "venv", VENV], stdout=sys.stderr):
            shutil.rmtree(VENV, ignore_errors=True)
            sys.exit(
                "Python cannot make a virtual environment. On Debian or Ubuntu:\n  sudo apt-get install python3-venv"
            )
    # pip takes no hashes together with a folder to install.
    versions = re.findall(r"^\w[^\\\n]*", LOCK.read_text(encoding="utf-8"), re.MULTILINE)
    (constraints := VENV / "constraints.txt").write_text("\n".join(versions), encoding="utf-8")
    command = [PYTHON, "-u", "-m", "pip", "install", "--disable-pip-version-check", "-c", constraints]
    with subprocess.Popen([*command, "-e", f".[{extras}]"], cwd=HERE, stdout=subprocess.PIPE, text=True) as pip:
        for line in pip.stdout or ():
            if fetching := re.match(r"Collecting ([\w.-]+)", line):
                say(f"  Fetching {fetching[1]}")
            elif line.startswith("Installing collected"):
                say(f"Unpacking {line.count(',') + 1} packages…")
    if pip.returncode:
        sys.exit("The installation failed; the reason is above.")
    (VENV / f"installed-{digest}-{extras}").touch()
    say("Ready.")


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
