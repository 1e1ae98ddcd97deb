"""Installs Countersign outside the checkout, from a built wheel and from a git URL, and uses each as a person would.

python packaging/check_install.py      needs uv on the PATH, and a screen or xvfb-run around it
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

CHECKOUT = Path(__file__).resolve().parents[1]


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        subprocess.run(["uv", "build", "-q", "--wheel", "-o", folder, CHECKOUT], check=True)
        sources = {"wheel": str(next(folder.glob("*.whl"))), "git": f"git+{CHECKOUT.as_uri()}"}
        for name, source in sources.items():
            check(source, folder / name)
            print(f"Installed from {name}: it answers about the sample, and its window opens.")


def check(source: str, folder: Path) -> None:
    subprocess.run(["uv", "venv", "-q", "-p", sys.executable, folder], check=True)
    subprocess.run(["uv", "pip", "install", "-q", "-p", folder, source], check=True)

    def countersign(*arguments: str) -> Any:
        command = [folder / ("Scripts" if os.name == "nt" else "bin") / "countersign", *arguments]
        environment = os.environ | {"COUNTERSIGN_HOME": str(folder / "home")}
        return json.loads(
            subprocess.run(command, cwd=folder, env=environment, check=True, stdout=subprocess.PIPE).stdout
        )

    # Between them these read every kind of data file that the package carries.
    for request in ("Sales by region last quarter", "去年华东的销售额", "What is my hotel limit?"):
        reply = countersign("ask", request, "--accept-form", "--json")
        if reply["status"] != "answered" or not reply["figures"] or not reply["evidence"]:
            sys.exit(f"{source} gave no sourced answer to “{request}”: {reply['text']}")
    if not countersign("--smoke-test")["ok"]:
        sys.exit(f"{source} failed the smoke test")


if __name__ == "__main__":
    main()
