import sys

from desktop.cli import start

sys.exit(start())
