"""The log as one person may read it: searched, put in plain words, exported and erased."""

import json
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from pathlib import Path
from typing import Any, NamedTuple

from connectors import CountersignError, InvalidInput, StopSignal, Value, tr
from connectors.base.disk import write_whole
from connectors.base.i18n import current_language, ntr, sentences
from desktop.approvals import wording
from desktop.approvals.approvals import Approvals
from desktop.approvals.repository import DraftRepository
from desktop.store import Store
from desktop.store.log import Entry, Log, Verdict

DRAFT_STEPS = ("draft", "edit", "signature", "decision", "intent", "receipt")
# Given the erased turns, the text that was sought and a time, it clears what else holds them, and says how much.
EraseCopies = Callable[[Collection[str], str, str], int]


class LogSearch(Value):
    # Part of a login or a name, of a system's name, and of anything in the content, such as a record's key.
    person: str = ""
    system: str = ""
    record: str = ""
    first: date | None = None
    last: date | None = None


class Erased(NamedTuple):
    entries: int
    # Saved reports, saved questions and learned requests.
    copies: int
    in_team: bool

    @property
    def in_words(self) -> str:
        done = ntr(
            "Erased the content of {count:,} entry. Reports, saved questions and learned requests removed: {copies:,}.",
            "Erased the content of {count:,} entries. "
            "Reports, saved questions and learned requests removed: {copies:,}.",
            self.entries,
            copies=self.copies,
        )
        left = tr(
            "It cannot reach open drafts, added files and documents, the systems themselves, exported files, backups, "
            "or what a model service keeps."
        )
        desks = tr("Other desks keep their own logs and reports.") if self.in_team else ""
        return sentences(done, left, desks)


class Activity:
    """An admin reads everything; others, what they did and the drafts that they have a part in.

    `team` chooses the team store's log, which holds signed steps and the policy, over this desk's.
    """

    def __init__(
        self, me: str, store: Store, repository: DraftRepository, desk: Approvals, erase_copies: EraseCopies
    ) -> None:
        self._erase_copies = erase_copies
        self._me, self._store, self._repository, self._desk = me, store, repository, desk
        self.has_team = repository.team is not None
        self._cleared_to = ""

    @property
    def is_admin(self) -> bool:
        return self._repository.policy.is_admin(self._me)

    def name_of(self, person: str) -> str:
        return self._repository.policy.name_of(person)

    def entries(self, search: LogSearch, *, team: bool = False, stop: StopSignal | None = None) -> Iterator[Entry]:
        """Newest first. A draft that is found brings along the request that led to it."""
        since = _start_of(search.first) if search.first else ""
        before = _start_of(search.last + timedelta(days=1)) if search.last and search.last < date.max else "9"
        found: set[str] = set()
        for entry in self._log(team).entries(newest_first=True, since=since, before=before):
            if stop:
                stop.check()
            if not (team or self._may_read(entry)) or not (entry.subject in found or _matches(entry, search)):
                continue
            if search.system or search.record:
                found |= {entry.subject, str(_fields(entry).get("turn"))}
            if search.person.casefold() in f"{entry.person}\n{self.name_of(entry.person)}".casefold():
                yield entry

    def verify(self, *, team: bool = False) -> Verdict:
        if team:
            self._repository.policy.require_admin(self._me)
        return self._log(team).verify()

    def export(self, search: LogSearch, to: Path, *, team: bool = False) -> int:
        """A line of JSON for each entry, oldest first, with all that an auditor needs to work out the hashes."""
        entries = list(self.entries(search, team=team))
        try:
            lines = (f"{json.dumps(self.exported(each), ensure_ascii=False)}\n" for each in entries[::-1])
            write_whole(to, "".join(lines).encode())
        except OSError as error:
            raise InvalidInput(
                tr("“{file}” could not be written.").format(file=to.name), tr("Choose another folder.")
            ) from error
        self._store.log.record(self._me, "export", "log", {"to": str(to), "rows": len(entries)})
        return len(entries)

    def exported(self, entry: Entry) -> dict[str, Any]:
        return entry.model_dump() | {"in_words": in_words(entry)}

    def erase(self, search: LogSearch, *, team: bool = False) -> Erased:
        """The content of every request and finished draft that the search finds, and what was made of them."""
        self._repository.policy.require_admin(self._me)
        subjects = {entry.subject for entry in self.entries(search, team=team)}
        before = _start_of(search.last + timedelta(days=1)) if search.last else "9"
        erased = self._log(team).erase(self._me, sorted(subjects), before)
        if team:  # This desk's own log and conversations hold the same.
            subjects = {entry.subject for entry in self.entries(search)}
            erased += self._store.log.erase(self._me, sorted(subjects), before)
        # A name is sought everywhere only if nothing else narrows the search.
        text = "" if search.person or search.system or search.first else search.record
        copies = self._erase_copies(subjects, text, before)
        self._repository.refresh() if team else self._store.announce()
        return Erased(erased, copies, self.has_team)

    def apply_retention(self) -> None:
        """Each desk clears its own log, and an admin's desk the team's too."""
        if days := self._repository.policy.keep_days:
            before = _start_of(date.today() - timedelta(days=days))
            if before == self._cleared_to:
                return
            for log in (self._store.log, *([self._log(True)] if self.has_team and self.is_admin else [])):
                if subjects := log.subjects(before):
                    log.erase(self._me, subjects, before)
                    self._erase_copies(set(subjects), "", before)
            self._cleared_to = before

    def _log(self, team: bool) -> Log:
        if team and not self.has_team:
            raise InvalidInput(tr("This computer has not joined a team."))
        return self._repository.register.log if team else self._store.log

    def _may_read(self, entry: Entry) -> bool:
        if self.is_admin or entry.person in (self._me, self._desk.owner.id):
            return True
        with suppress(CountersignError):
            return entry.kind in DRAFT_STEPS and bool(self._desk.get(entry.subject))
        return False


def system_of(entry: Entry) -> str:
    content = _fields(entry)
    read = content.get("read")
    sources = [each.get("source") or each["query"]["dataset"] for each in read or ()] if entry.kind == "result" else []
    return str(content.get("system") or ", ".join(dict.fromkeys(filter(None, sources))))


def in_words(entry: Entry) -> str:
    if entry.content is None:
        return tr("(content erased)")
    content, whole = _fields(entry), json.loads(entry.content)
    if "state" in content and entry.kind in DRAFT_STEPS:
        return _draft_step(entry.kind, content)
    templates = {
        "request": tr("Asked: “{said}”"),
        "route": tr("Was shown what was understood"),
        "call": tr("The request passed the checks"),
        "verdict": tr("A step was refused: {refused}"),
        "result": tr("Read from {system}") if system_of(entry) else _other_result(content),
        "answer": tr("Got the reply: {text}"),
        "edit": tr("Corrected what was understood, or reworded a report"),
        "file": tr("Changed how {subject} is read")
        if {"corrected", "combined", "separated"} & set(content)
        else tr("Added the file {subject}"),
        "export": _export(entry.subject, content),
        "erasure": tr("Removed a report")
        if "report" in content
        else _erased(len(whole) if isinstance(whole, list) else 0),
        "deletion": tr("Deleted the conversation “{title}”"),
        "connection": tr("Removed the connection “{subject}”")
        if "removed" in content
        else tr("Set up the connection “{subject}”"),
        "policy": tr("Changed the policy"),
        "leaving": tr("Left the team at one desk"),
    }
    return templates.get(entry.kind, tr("Worked on {subject}")).format(
        said=whole,
        refused=content.get("refused", ""),
        system=system_of(entry),
        text=content.get("text", ""),
        subject=entry.subject,
        title=content.get("title", ""),
        rows=content.get("rows", ""),
    )


def _other_result(content: dict[str, Any]) -> str:
    if content.get("draft"):
        return tr("Prepared the change for signing")
    return tr("Worked out a result from documents or from what was already read")


def _erased(count: int) -> str:
    return ntr("Erased the content of {count:,} entry", "Erased the content of {count:,} entries", count)


def _export(subject: str, content: dict[str, Any]) -> str:
    if "role" in content:
        return tr("Saved a report")
    rows = content["rows"] if isinstance(content.get("rows"), int) else 0
    if subject == "log":
        return ntr("Exported {count} entry of Activity", "Exported {count} entries of Activity", rows)
    return ntr("Exported {count} row of {subject}", "Exported {count} rows of {subject}", rows, subject="{subject}")


def _draft_step(kind: str, content: dict[str, Any]) -> str:
    names, state, detail = content.get("records"), str(content["state"]), content.get("detail")
    one = content.get("count") == 1 and isinstance(names, list) and names
    what = tr("the change to {name} in {data}") if one else tr("the change to {count} records in {data}")
    what = tr("the mail to {name}") if one and content.get("message") else what
    data = content.get("data_in", {}).get(current_language(), content.get("data"))
    words = detail.get("request") if isinstance(detail, dict) else None
    decisions = {
        "rejected": tr("Rejected {what}. {detail}"),
        "withdrawn": tr("Withdrew {what}"),
        "expired": tr("Expired: {what}"),
        "stale": tr("Out of date: {what}"),
    }
    templates = {
        "draft": tr("Drafted {what}"),
        "edit": tr("Edited {what}"),
        "signature": tr("Signed {what}, asked for as “{words}”") if words else tr("Signed {what}"),
        "intent": tr("Began to carry out {what}"),
        "receipt": tr("Receipt for {what}: {state}"),
        "decision": decisions.get(state, tr("Left {what} unsigned. {detail}")),
    }
    return templates[kind].format(
        what=what.format(name=one and one[0], count=content.get("count"), data=data),
        state=wording.state_label(content["state"]),
        words=words,
        detail=detail if isinstance(detail, str) else "",
    )


def _fields(entry: Entry) -> dict[str, Any]:
    content = json.loads(entry.content or "null")
    return content if isinstance(content, dict) else {}


def _matches(entry: Entry, search: LogSearch) -> bool:
    if search.record.casefold() not in f"{entry.subject}\n{entry.content or ''}".casefold():
        return False
    return not search.system or search.system.casefold() in system_of(entry).casefold()


def _start_of(day: date) -> str:
    return datetime.combine(day, time()).astimezone(UTC).isoformat()
