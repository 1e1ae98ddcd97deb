"""Refuses a faulty policy, and names the place of the fault."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping

from pydantic import ValidationError

from connectors import Dataset, Filter, InvalidInput, Organisation, Person, SigningRule, tr
from connectors.contract.organisation import BOSS, ROLE, SECOND_BOSS, Permission
from desktop.approvals.policy_names import field_called, fits, key

# The datasets of the systems that this desk has a description of. One with no fields is there, but not connected.
Known = Mapping[str, tuple[Dataset, ...]]
LONGEST_CHAIN = 100


class PolicyFault(InvalidInput):
    """`part` is a key of the policy, and `place` a position in it."""

    def __init__(self, fault: str, part: str = "", place: int | None = None) -> None:
        names = {
            "people": tr("Person {number}"),
            "permissions": tr("Access line {number}"),
            "rules": tr("Rule {number}"),
        }
        where = names[part].format(number=place + 1) if part in names and place is not None else part
        super().__init__(f"{where}: {fault}" if where else fault, tr("The policy in force has not changed."))
        self.fault, self.part, self.place = fault, part, place


def parsed(text: str | bytes) -> Organisation:
    try:
        return Organisation.model_validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
        part, *inside = first["loc"] or ("",)
        place = inside.pop(0) if inside and isinstance(inside[0], int) else None
        fault = ": ".join(filter(None, (".".join(map(str, inside)), f"{first['msg']}.")))
        raise PolicyFault(fault, str(part), place if isinstance(place, int) else None) from error


def checked(organisation: Organisation, known: Known) -> Organisation:
    people = {person.id: person for person in organisation.people}
    counts = Counter(person.id for person in organisation.people)
    known_as = {*people, *(role for person in organisation.people for role in person.roles)}
    known = {key(name): datasets for name, datasets in known.items()}
    scoped = known.get(key(organisation.connection))
    faults: dict[str, Iterable[Iterator[str]]] = {
        "people": (_person(each, people, counts[each.id], scoped) for each in organisation.people),
        "permissions": (
            _permission(each, known_as, known.get(key(each.connection))) for each in organisation.permissions
        ),
        "rules": (_rule(each, people, known.get(key(each.connection or ""))) for each in organisation.rules),
    }
    for part, entries in faults.items():
        for place, found in enumerate(entries):
            for fault in found:
                raise PolicyFault(fault, part, place)
    if not any(person.admin and person.active for person in organisation.people):
        raise PolicyFault(tr("Somebody must remain an admin."))
    if not 0 < organisation.expiry_days <= 365:
        raise PolicyFault(tr("Drafts must expire after more than 0 and at most 365 days."))
    if organisation.keep_days is not None and not 1 <= organisation.keep_days <= 36_500:
        raise PolicyFault(tr("Content must be kept for 1 to 36,500 days."))
    return organisation


def _person(person: Person, people: dict[str, Person], count: int, known: tuple[Dataset, ...] | None) -> Iterator[str]:
    if not person.id.strip() or not person.name.strip():
        yield tr("A login and a name are needed.")
    if count > 1 or person.id in (BOSS, SECOND_BOSS) or person.id.startswith(ROLE):
        yield tr("The login “{name}” is taken.").format(name=person.id)
    yield from _strangers(filter(None, (person.boss, person.deputy)), people)
    if _never_ends(person, people, lambda each: each.boss):
        yield tr("The bosses above “{name}” go round in a circle.").format(name=person.id)
    if person.deputy == person.id:
        yield tr("Nobody can be their own deputy.")
    if _never_ends(person, people, lambda each: None if each.active else each.deputy or each.boss or each.id):
        yield tr("Name a deputy who takes over from “{name}”.").format(name=person.id)
    if (person.away_from or person.away_until) and not (
        person.deputy and person.away_from and person.away_until and person.away_from <= person.away_until
    ):
        yield tr("An absence needs a deputy, a first day, and a last day that is not before it.")
    for dataset, filters in person.scope.items():
        yield from _filters(filters)
        yield from _names(known, [dataset], [item.field for item in filters])


def _permission(line: Permission, known_as: set[str], known: tuple[Dataset, ...] | None) -> Iterator[str]:
    if not line.connection.strip():
        yield tr("Name the system.")
    for name in line.who:
        if name not in known_as:
            yield tr("There is no role or person called “{name}”.").format(name=name)
    yield from _filters(line.rows)
    yield from _names(known, line.datasets or ["*"], [item.field for item in line.rows])
    yield from _names(known, line.datasets or ["*"], line.fields, in_each=False)


def _rule(rule: SigningRule, people: dict[str, Person], known: tuple[Dataset, ...] | None) -> Iterator[str]:
    if not rule.reason.label.strip() or not rule.signers:
        yield tr("A rule needs a signer and a reason.")
    seats = {BOSS, SECOND_BOSS, *(ROLE + role for person in people.values() for role in person.roles)}
    yield from _strangers((name for name in rule.signers if name not in seats), people)
    if (rule.amount_above is None) != (rule.amount_field is None):
        yield tr("Give both the amount and the field that holds it.")
    if not 0 <= (rule.amount_above or 0) < math.inf or not 0 <= (rule.more_records_than or 0) < 2**31:
        yield tr("A limit must be a number from 0 up.")
    if "*" in (rule.dataset or ""):
        yield tr("Name one dataset, or none for all of them.")
    for domain in rule.outside_domains:
        if "@" in domain or "." not in domain:
            yield tr("“{name}” is not a domain such as example.com.").format(name=domain)
    fields = [*rule.fields, *filter(None, [rule.amount_field])]
    yield from _names(known, [rule.dataset or "*"], fields, in_each=False)
    meant = (each for each in known or () if fits(each.name, rule.dataset or "*"))
    amounts = [field for each in meant if (field := field_called(each, rule.amount_field or ""))]
    if amounts and all(field.kind == "date" or field.closed for field in amounts):
        yield tr("“{field}” holds no amount.").format(field=rule.amount_field)


def _strangers(names: Iterable[str], people: dict[str, Person]) -> Iterator[str]:
    return (tr("There is nobody called “{name}”.").format(name=name) for name in names if name not in people)


def _never_ends(person: Person, people: dict[str, Person], following: Callable[[Person], str | None]) -> bool:
    for _ in range(LONGEST_CHAIN):
        if (name := following(person)) not in people:
            return False
        person = people[str(name)]
    return True


def _filters(filters: tuple[Filter, ...]) -> Iterator[str]:
    for item in filters:
        if not item.field or len(item.values) < item.spec.values_wanted(1):
            yield tr("A condition on rows needs a field and a value.")


def _names(
    known: tuple[Dataset, ...] | None, patterns: Iterable[str], fields: Iterable[str], *, in_each: bool = True
) -> Iterator[str]:
    if known is None:
        return
    datasets = []
    for pattern in patterns:
        datasets += (found := [dataset for dataset in known if fits(dataset.name, pattern)])
        if not found:
            yield tr("There is no data called “{name}”.").format(name=pattern)
    for field in fields:
        lacking = [dataset.name for dataset in datasets if dataset.fields and not field_called(dataset, field)]
        if lacking and (in_each or len(lacking) == len(datasets)):
            yield tr("“{name}” has no field called “{field}”.").format(name=lacking[0], field=field)
