"""The macOS package. This recipe has not been run."""

from pathlib import Path

import contents
from workshop import BUILD, DIST, freeze_here, run


def build(version: str, identity: str | None) -> Path:
    """`identity` is the company's name in its two Developer ID certificates, which are in the keychain."""
    frozen, libraries = freeze_here(BUILD / "pkg")
    app, package = frozen / "Countersign.app", DIST / f"countersign-{version}.pkg"
    contents.write(libraries, app / "Contents" / "Resources", package.stem)
    signature = ["--options=runtime", "--timestamp", "--sign", f"Developer ID Application: {identity}"]
    run("codesign", "--force", "--deep", *(signature if identity else ["--sign", "-"]), app)
    signed = ["--sign", f"Developer ID Installer: {identity}"] if identity else []
    run("productbuild", "--component", app, "/Applications", "--version", version, *signed, package)
    return package
