"""The .deb."""

import re
import shutil
import subprocess
from pathlib import Path

import contents
from workshop import BUILD, CHECKOUT, DIST, HERE, PROJECT, apt_install, emptied, freeze_here, output, run

WORK = BUILD / "deb"
# Qt's platform plugin links to these, so the build must find them to name them as dependencies.
TOOLS = (
    "binutils", "libegl1", "libgl1", "libdbus-1-3", "libfontconfig1", "libglib2.0-0", "libxkbcommon-x11-0",
    *(f"libxcb-{name}" for name in ("icccm4", "keysyms1", "cursor0", "image0", "render-util0", "shape0", "xkb1")),
    *(f"libwayland-{name}" for name in ("client0", "cursor0", "egl1")),
)  # fmt: skip
MENU_ENTRY = """[Desktop Entry]
Type=Application
Name=Countersign
Comment=Ask about your company's data, with a source on every figure
Comment[zh_CN]=询问公司的数据，每个数字都有来源
Exec=countersign
Icon=countersign
StartupWMClass=Countersign
Categories=Office;
"""
# dpkg itself only warns of a downgrade.
BEFORE_INSTALLING = """#!/bin/sh
if [ "$1" = upgrade ] && dpkg --compare-versions "$2" gt {version}; then
    echo "A newer Countersign ($2) is installed. Remove it first." >&2
    exit 1
fi
"""


def build(version: str) -> Path:
    apt_install(*TOOLS)
    frozen, libraries = freeze_here(WORK)
    # A few libraries come with over 100 MB of debugging symbols between them.
    for library in frozen.rglob("*.so*"):
        if (
            not library.is_symlink()
            and library.stat().st_size > 5e6
            and ".debug_info" in output("objdump", "-h", library)
        ):
            run("strip", "--strip-debug", library)
    contents.write(libraries, frozen / "countersign", f"countersign_{version}_amd64")
    return package(version, DIST)


def package(version: str, to: Path, compression: str = "xz") -> Path:
    root = emptied(WORK / "root")
    program, share = root / "opt" / "countersign", root / "usr" / "share"
    shutil.copytree(WORK / "frozen" / "countersign", program, symlinks=True)
    for folder in ("DEBIAN", "usr/bin", "usr/share/applications", "usr/share/icons/hicolor/scalable/apps"):
        (root / folder).mkdir(parents=True)
    (root / "usr/bin/countersign").symlink_to("/opt/countersign/countersign")
    (share / "applications/countersign.desktop").write_text(MENU_ENTRY, encoding="utf-8")
    shutil.copy(CHECKOUT / "desktop/ui/kit/icons/app.svg", share / "icons/hicolor/scalable/apps/countersign.svg")
    shutil.copytree(HERE / "policy", program / "policy-templates")
    control = {
        "Package": "countersign",
        "Version": version,
        "Architecture": "amd64",
        "Maintainer": "Countersign",
        "Section": "misc",
        "Priority": "optional",
        "Installed-Size": output("du", "-sk", root).split()[0],
        "Depends": ", ".join(_dependencies(program)),
        "Recommends": "gnome-keyring | kwalletmanager",
        "Description": PROJECT["description"],
    }
    (root / "DEBIAN/control").write_text("".join(f"{key}: {value}\n" for key, value in control.items()))
    (root / "DEBIAN/preinst").write_text(BEFORE_INSTALLING.format(version=version))
    (root / "DEBIAN/preinst").chmod(0o755)
    run("chmod", "-R", "u=rwX,go=rX", root)
    deb = to / f"countersign_{version}_amd64.deb"
    run("dpkg-deb", "--root-owner-group", f"-Z{compression}", "-z2", "--build", root, deb)
    return deb


def _dependencies(program: Path) -> list[str]:
    """The packages of the libraries that the program links to and does not hold, and the newest C library it needs."""
    libraries = list(program.rglob("*.so*"))
    headers = output("objdump", "-p", program / "countersign", *(path for path in libraries if path.is_file()))
    needed = set(re.findall(r"NEEDED\s+(\S+)", headers)) - {path.name for path in libraries}
    search = ["dpkg", "-S", *(f"*/x86_64-linux-gnu/{name}" for name in needed)]
    owners = subprocess.run(search, capture_output=True, text=True, check=False)
    if owners.returncode:
        raise SystemExit(f"A library that the program needs is not installed here:\n{owners.stderr}")
    newest = max(map(int, re.findall(r"GLIBC_2\.(\d+)", headers)))
    packages = {line.partition(":")[0] for line in owners.stdout.splitlines()} - {"libc6"}
    return [f"libc6 (>= 2.{newest})", *sorted(packages), "ca-certificates", "fonts-dejavu-core"]
