"""The support bundle. It is built from what is known to be harmless, and nothing is filtered out of other text."""

import io
import json
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from connectors import InvalidInput, tr
from connectors.base.disk import write_whole
from connectors.base.i18n import current_language
from desktop import fault_report, logs
from desktop.support.finding import Finding

FORMAT = 1


def save(findings: Sequence[Finding], to: Path) -> str:
    """Returns a sentence for the person."""
    checks = [{"check": each.check, "state": each.state, **each.facts, "cause": each.cause} for each in findings]
    surroundings = {
        "Countersign": version("countersign-desktop"),
        "From an installer": hasattr(sys, "frozen"),
        "Language": current_language(),
    }
    packed = io.BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as bundle:
        bundle.writestr("checks.json", json.dumps({"format": FORMAT, "checks": checks}, indent=1))
        bundle.writestr("report.txt", fault_report.report([], surroundings))
        for name, text in logs.texts().items():
            bundle.writestr(f"logs/{name}", text)
    try:
        write_whole(to, packed.getvalue())
    except OSError as error:
        raise InvalidInput(
            tr("“{file}” could not be written.").format(file=to.name), tr("Choose another folder.")
        ) from error
    return tr("Saved to {path}. It holds no password, name, address or business data.").format(path=to)
