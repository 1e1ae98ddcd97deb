"""What an installed Countersign starts with."""

import os
import sys
from pathlib import Path


def main() -> int:
    if sys.argv[1:] == ["--model-runtime"]:
        from desktop.models.runtime_process import main as serve

        serve()
        return 0
    # Other programs that Countersign starts, such as a browser or an MCP server, must not load its libraries.
    if sys.platform == "linux":
        os.environ.pop("LD_LIBRARY_PATH", None)
        if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
            os.environ["LD_LIBRARY_PATH"] = original
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
    # Where IT puts other people's connectors. Only an administrator can write there.
    sys.path.append(str(Path(sys.executable).resolve().with_name("extensions")))

    from desktop.cli import start

    return start()


sys.exit(main())
