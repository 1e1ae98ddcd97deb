"""Installs what build.py made, uses it as a person would, upgrades it and removes it. Run as root, on a test machine.

python packaging/check_installer.py deb     needs xvfb-run, and a model file in COUNTERSIGN_TEST_GGUF
python packaging/check_installer.py msi     under Wine
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import debian_package
import windows_package
import wine
import xlsxwriter
from workshop import DIST, PROJECT, run

VERSION, NEWER = PROJECT["version"], "99.0.0"
Countersign = Callable[..., Any]
POLICY = r"HKLM\Software\Policies\Countersign"
# What msiexec's 1603 becomes as a Linux exit status.
REFUSED = 1603 % 256


def expect(holds: object, what: str, seen: object = "") -> None:
    if not holds:
        sys.exit(f"FAILED: {what}\n{seen}")
    print(f"ok: {what}", flush=True)


def reply_of(done: subprocess.CompletedProcess[bytes]) -> Any:
    try:
        return json.loads(done.stdout)
    except ValueError:
        sys.exit(f"FAILED: {done.args}\n{(done.stdout + done.stderr).decode(errors='replace')}")


def use(countersign: Countersign, folder: Path) -> None:
    """The main job, in a folder whose name has spaces and Chinese."""
    with xlsxwriter.Workbook(folder / "销售 deals.xlsx") as book:
        sheet = book.add_worksheet()
        rows = [
            ["Deal", "Region", "Stage", "Amount", "Closed"],
            ["Alder", "North", "Open", 100.5, "3 Mar 2025"],
            ["Birch", "North", "Won", 200, "14 May 2025"],
            ["Cedar", "South", "Open", 400, "25 Dec 2024"],
        ]
        for place, row in enumerate(rows):
            sheet.write_row(place, 0, row)
    about_it = ["--file", "销售 deals.xlsx", "--accept-form"]
    reply = countersign("ask", "Total amount in 2025", *about_it)
    expect([each["value"] for each in reply["figures"]] == [300.5], "it answers from an Excel file", reply)
    [draft] = countersign("ask", "Set the stage of Alder to Won", *about_it)["drafts"]
    reply = countersign("drafts", "submit", draft["id"])
    expect(reply["state"] == "done", "it signs a draft", reply)
    reply = countersign("--as", "manager", "ask", "去年各区域的销售额", "--accept-form")
    expect(reply["figures"], "it answers about the sample, in Chinese", reply)
    for role in ("rep", "manager", "executive"):
        reply = countersign("--as", "manager", "report", "--role", role, "--to", "reports", "--accept-form")
    made = {path.suffix for path in (folder / "reports").glob("*")}
    expect(made >= {".pdf", ".xlsx", ".pptx"}, "it makes all three reports", reply)
    # Each loads libraries that nothing above has. Nothing listens on this port of this computer.
    for kind, setting in (("postgres", "url=postgresql://reader@127.0.0.1:9/none"), ("mcp", "url=http://127.0.0.1:9")):
        countersign("connections", "add", kind, kind, "--set", setting)
        reply = countersign("connections", "test", kind)
        expect("could not be reached" in reply["text"], f"its {kind} connector runs", reply)
        countersign("connections", "remove", kind)
    reply = countersign("doctor", "--bundle", "support.zip")
    expect(reply["ok"] and (folder / "support.zip").exists(), "its check-up finds no fault", reply)


def is_kept(countersign: Countersign) -> bool:
    reply = countersign("ask", "Total amount of Won deals", "--file", "销售 deals.xlsx", "--accept-form")
    return bool(reply["figures"] and reply["figures"][0]["value"] == 300.5 and countersign("audit", "verify")["ok"])


def check_deb(folder: Path) -> None:
    deb, model = DIST / f"countersign_{VERSION}_amd64.deb", shutil.copy(os.environ["COUNTERSIGN_TEST_GGUF"], folder)
    shutil.chown(folder, "nobody")

    def countersign(*arguments: str, screen: bool = False) -> Any:
        """As someone who cannot write to the program's folder, and has no Python on the PATH."""
        command = ["env", "PATH=/nonexistent", "/usr/bin/countersign", *arguments, "--json"]
        environment = {"HOME": str(folder), "LANG": "C.UTF-8", "PATH": "/usr/bin:/bin"}
        options = {"cwd": folder, "env": environment, "user": "nobody", "capture_output": True, "input": b""}
        return reply_of(subprocess.run(["xvfb-run", "-a", *command] if screen else command, check=False, **options))

    run("apt-get", "-qq", "install", "-y", "--no-install-recommends", deb)
    try:
        reply = countersign("--smoke-test", screen=True)
        expect(reply["ok"] and reply["platform"] == "xcb", "its window opens", reply)
        use(countersign, folder)
        countersign("model", "add", str(model))
        countersign("model", "use", Path(model).stem)
        reply = countersign("ask", "Total moolah by region", "--file", "销售 deals.xlsx", "--accept-form")
        expect(reply["usage"]["output_tokens"] > 0, "it runs a model on this computer", reply)
        run("dpkg", "-i", debian_package.package(NEWER, folder, "none"))
        expect(is_kept(countersign), "an upgrade keeps the workspace")
        expect(
            subprocess.run(["dpkg", "-i", deb], capture_output=True, check=False).returncode, "a downgrade is refused"
        )
        expect(is_kept(countersign), "and leaves the newer one working")
    finally:
        run("dpkg", "--purge", "countersign")
    left = list(folder.rglob("workspace.sqlite"))
    expect(left and not Path("/opt/countersign").exists(), "removing it leaves the person's data alone")


def check_msi(folder: Path) -> None:
    msi, program = DIST / f"countersign-{VERSION}-x64.msi", wine.DRIVE / "Program Files" / "Countersign"
    # Under Wine 8, Qt works only with no screen.
    environment = {"COUNTERSIGN_HOME": f"Z:{folder}/home", "WINEQT_QPA_PLATFORM": "offscreen", "LANG": "C.UTF-8"}

    def countersign(*arguments: str, name: str = "countersign.exe") -> Any:
        return reply_of(wine.wine(program / name, *arguments, "--json", cwd=folder, **environment))

    def msiexec(action: str, package: Path) -> int:
        return wine.wine("msiexec", action, package.name, "/qn", "/norestart", cwd=package.parent).returncode

    def hides_the_sample() -> bool:
        evidence = countersign("ask", "Net sales last year", "--accept-form")["evidence"]
        return not any(each["source"].startswith("Sample") for each in evidence)

    installed = msi
    expect(
        msiexec("/i", msi) == 0 and list(wine.DRIVE.rglob("Countersign.lnk")), "it installs silently, with a menu entry"
    )
    try:
        for name in ("countersign.exe", "countersign-window.exe"):
            expect((reply := countersign("--smoke-test", name=name))["ok"], f"{name} opens the window", reply)
        use(countersign, folder)
        expect(not hides_the_sample(), "the sample is there without a policy")
        wine.wine("reg", "add", POLICY, "/v", "hide_sample", "/t", "REG_DWORD", "/d", "1", "/f")
        expect(hides_the_sample(), "it obeys a policy in the registry")
        installed = windows_package.package(NEWER, folder)
        expect(msiexec("/i", installed) == 0 and is_kept(countersign), "an upgrade keeps the workspace")
        expect(hides_the_sample(), "and the policy")
        expect(msiexec("/i", msi) == REFUSED, "a downgrade is refused")
    finally:
        wine.wine("reg", "delete", POLICY, "/f")
        removed = msiexec("/x", installed) == 0
    left = list(folder.rglob("workspace.sqlite"))
    expect(removed and left and not list(program.rglob("*.exe")), "removing it leaves the person's data alone")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="王芳 的 files ") as scratch:
        {"deb": check_deb, "msi": check_msi}[sys.argv[1]](Path(scratch))
