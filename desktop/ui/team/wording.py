"""Each part of the policy as a heading and a line of detail."""

from collections.abc import Iterable

from connectors import Filter, Person, SigningRule, tr
from connectors.base.i18n import ntr
from connectors.contract.organisation import BOSS, SECOND_BOSS, Permission
from desktop.approvals.policy import Policy
from desktop.assistant import formatting
from desktop.ui.team.names import Names


def places() -> dict[str, str]:
    return {BOSS: tr("The requester's boss"), SECOND_BOSS: tr("The boss's boss")}


def kinds() -> dict[str, str]:
    return {"create": tr("adding"), "update": tr("changing"), "delete": tr("deleting")}


def levels() -> dict[str, str]:
    return {"nothing": tr("no access"), "read": tr("read"), "draft": tr("read and draft")}


def of_person(person: Person, policy: Policy, names: Names) -> tuple[str, str]:
    name = f"{person.shown} ({person.id}) · {person.title.shown}"
    if not person.active:
        return name, tr("Has left. {name} has taken over.").format(name=policy.name_of(policy.holder(person.id)))
    away = ""
    if person.deputy and person.away_from and person.away_until:
        away = tr("{name} signs from {first} to {last}").format(
            name=policy.name_of(person.deputy),
            first=formatting.day(person.away_from),
            last=formatting.day(person.away_until),
        )
    return name, _joined(
        tr("Reports to {name}").format(name=policy.name_of(person.boss)) if person.boss else tr("Has no boss"),
        ", ".join(person.roles),
        tr("Admin") if person.admin else "",
        _rows(dict.fromkeys(item for filters in person.scope.values() for item in filters), names),
        away,
    )


def of_permission(line: Permission, policy: Policy, names: Names) -> tuple[str, str]:
    who = ", ".join(map(policy.name_of, line.who)) or tr("Everyone")
    return f"{who}: {levels()[line.may]}", _joined(
        names.system(line.connection),
        names.of_datasets(*line.datasets) or tr("all data"),
        _rows(line.rows, names),
        ", ".join(kinds()[op] for op in line.operations),
        names.of_fields(*line.fields),
    )


def of_rule(rule: SigningRule, policy: Policy, names: Names) -> tuple[str, str]:
    signers = tr(" and ").join(places().get(name) or policy.name_of(name) for name in rule.signers)
    amount = tr("{field} above {amount}").format(
        field=names.of_fields(rule.amount_field or ""), amount=formatting.number(rule.amount_above or 0)
    )
    return tr("{signers}, because {reason}").format(signers=signers, reason=rule.reason.shown), _joined(
        names.system(rule.connection) if rule.connection else tr("any system"),
        names.of_datasets(rule.dataset) if rule.dataset else tr("all data"),
        ", ".join(kinds()[op] for op in rule.operations),
        names.of_fields(*rule.fields),
        amount if rule.amount_field else "",
        ""
        if rule.more_records_than is None
        else ntr("more than {count:,} record", "more than {count:,} records", rule.more_records_than),
        tr("to someone outside {domains}").format(domains=", ".join(rule.outside_domains))
        if rule.outside_domains
        else "",
    )


def _rows(filters: Iterable[Filter], names: Names) -> str:
    conditions = [
        f"{names.of_fields(item.field)} {formatting.operator(item.op)} {names.of_values(item)}".strip()
        for item in filters
    ]
    return tr("only rows where {conditions}").format(conditions=tr(" and ").join(conditions)) if conditions else ""


def _joined(*parts: str) -> str:
    return " · ".join(filter(None, parts))
