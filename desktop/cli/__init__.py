"""The command line. It loads no Qt unless it is asked to open the window."""

from desktop.cli.main import main, start

__all__ = ["main", "start"]
