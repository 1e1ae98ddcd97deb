"""The MSI. On Linux it is built with Wine and wixl, and on Windows with WiX 3."""

import hashlib
import os
import shutil
from collections.abc import Callable
from pathlib import Path
from xml.etree.ElementTree import Element, ElementTree, SubElement

import contents
import wine
from workshop import BUILD, DIST, HERE, apt_install, freeze_here, run

WORK = BUILD / "msi"
PROGRAM = WORK / "frozen" / "countersign"
ON_WINDOWS = os.name == "nt"
Sign = Callable[[Path], None]


def build(version: str, sign: Sign | None) -> Path:
    _, libraries = freeze_here(WORK) if ON_WINDOWS else wine.freeze(WORK)
    contents.write(libraries, PROGRAM, f"countersign-{version}-x64")
    shutil.copytree(HERE / "policy", PROGRAM / "policy-templates")
    for program in PROGRAM.glob("*.exe") if sign else ():
        sign(program)
    msi = package(version, DIST)
    if sign:
        sign(msi)
    return msi


def package(version: str, to: Path) -> Path:
    msi, sources = to / f"countersign-{version}-x64.msi", [HERE / "countersign.wxs", _list_files()]
    if ON_WINDOWS:
        tools = _wix()
        run(tools / "candle.exe", "-nologo", "-arch", "x64", f"-dVersion={version}", *sources, cwd=WORK)
        objects = (source.with_suffix(".wixobj").name for source in sources)
        run(tools / "light.exe", "-nologo", "-sval", "-spdb", "-o", msi, *objects, cwd=WORK)
    else:
        apt_install("wixl", "msitools")
        run("wixl", "-a", "x64", "-D", f"Version={version}", "-o", msi, *sources, cwd=WORK)
    return msi


def signer(certificate: Path, timestamp_url: str | None) -> Sign:
    """With a PKCS #12 file, whose password is in COUNTERSIGN_SIGNING_PASSWORD."""
    password = os.environ.get("COUNTERSIGN_SIGNING_PASSWORD", "")

    def with_signtool(path: Path) -> None:
        stamp = ["/tr", timestamp_url, "/td", "SHA256"] if timestamp_url else []
        run(
            "signtool",
            "sign",
            "/fd",
            "SHA256",
            "/f",
            certificate,
            *(["/p", password] if password else []),
            *stamp,
            path,
        )

    def with_osslsigncode(path: Path) -> None:
        apt_install("osslsigncode")
        stamp, signed, secret = ["-ts", timestamp_url] if timestamp_url else [], WORK / "signed", WORK / "password"
        signed.unlink(missing_ok=True)
        secret.touch(0o600)  # In a file, since other people on this computer can read a command line.
        try:
            secret.write_text(password)
            key = ["-pkcs12", certificate, *(["-readpass", secret] if password else [])]
            run("osslsigncode", "sign", *key, "-h", "sha256", *stamp, "-in", path, "-out", signed)
        finally:
            secret.unlink()
        shutil.move(signed, path)

    return with_signtool if ON_WINDOWS else with_osslsigncode


def _wix() -> Path:
    if "WIX" not in os.environ:
        run("winget", "install", "--exact", "--id", "WiXToolset.WiXToolset", "--accept-package-agreements")
    return Path(os.environ.get("WIX") or Path(os.environ["PROGRAMFILES(X86)"], "WiX Toolset v3.14")) / "bin"


def _list_files() -> Path:
    root = Element("Wix", xmlns="http://schemas.microsoft.com/wix/2006/wi")
    fragment = SubElement(root, "Fragment")
    folders = {PROGRAM: SubElement(fragment, "DirectoryRef", Id="INSTALLDIR")}
    group = SubElement(fragment, "ComponentGroup", Id="Files")
    for path in sorted(PROGRAM.rglob("*")):
        key = hashlib.sha256(path.relative_to(PROGRAM).as_posix().encode()).hexdigest()[:32]
        if path.is_dir():
            folders[path] = SubElement(folders[path.parent], "Directory", Id=f"d{key}", Name=path.name)
        else:
            component = SubElement(folders[path.parent], "Component", Id=f"c{key}", Guid="*", Win64="yes")
            SubElement(component, "File", Id=f"f{key}", KeyPath="yes", Source=str(path.relative_to(WORK)))
            SubElement(group, "ComponentRef", Id=f"c{key}")
    ElementTree(root).write(WORK / "files.wxs", encoding="utf-8", xml_declaration=True)
    return WORK / "files.wxs"
