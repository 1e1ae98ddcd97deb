"""The result of one check: in words for the person, and apart from those, what a support bundle may hold."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from connectors import CountersignError, Stopped, tr
from desktop.fault_report import whereabouts

Check = Literal["installation", "policy", "keyring", "store", "team", "model", "proxy", "certificates", "connection"]
State = Literal["ok", "warning", "failed", "skipped"]


@dataclass(frozen=True)
class Finding:
    check: Check
    state: State
    said: str
    next_step: str = ""
    # A key of the policy, a host or a connection's name.
    subject: str = ""
    # These two alone go into the bundle with `check` and `state`: numbers, and words from the program's own source.
    facts: Mapping[str, object] = field(default_factory=dict)
    cause: tuple[str, ...] = ()

    @property
    def title(self) -> str:
        name = {
            "installation": tr("Installation"),
            "policy": tr("Central policy"),
            "keyring": tr("Password store"),
            "store": tr("Workspace"),
            "team": tr("Team store"),
            "model": tr("Model"),
            "proxy": tr("Proxy"),
            "certificates": tr("Certificates"),
            "connection": tr("Connection"),
        }[self.check]
        return f"{name} · {self.subject}" if self.subject else name

    @property
    def verdict(self) -> str:
        return {
            "ok": tr("Passed"),
            "warning": tr("Warning"),
            "failed": tr("Failed"),
            "skipped": tr("Skipped"),
        }[self.state]


def failure(check: Check, error: Exception, subject: str = "", **facts: object) -> Finding:
    known = error if isinstance(error, CountersignError) else CountersignError(tr("The check met an unexpected error."))
    next_step = known.next_step or tr("Save the support bundle and send it to IT.")
    return Finding(check, "failed", known.message, next_step, subject, facts, tuple(whereabouts(error)))


def tried(check: Check, work: Callable[[], str], subject: str = "", **facts: object) -> Finding:
    """`work` says what it found, or raises."""
    try:
        return Finding(check, "ok", work(), subject=subject, facts=facts)
    except Stopped:
        raise
    except Exception as error:
        return failure(check, error, subject, **facts)


def summary(findings: list[Finding]) -> str:
    failed, warned = (sum(each.state == state for each in findings) for state in ("failed", "warning"))
    if failed or warned:
        return tr("Failed: {failed}. Warnings: {warnings}.").format(failed=failed, warnings=warned)
    return tr("Nothing is wrong.")
