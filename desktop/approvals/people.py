"""Changes to the list of people: an import from CSV, and a leaver."""

import csv
import io
from pathlib import Path

from connectors import InvalidInput, Organisation, Person, Term, tr
from desktop.approvals.policy import Policy
from desktop.approvals.policy_check import PolicyFault, checked

COLUMNS = ("login", "name", "title", "email", "boss", "roles")


def content_of(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise InvalidInput(
            tr("“{file}” could not be opened.").format(file=path.name), tr("Check its name and folder.")
        ) from error


def with_people(organisation: Organisation, path: Path) -> Organisation:
    """Adds or updates each login. People and columns that the file leaves out stay as they are."""
    from charset_normalizer import from_bytes

    lines = csv.DictReader(io.StringIO(str(from_bytes(content_of(path)).best() or ""), newline=""), restval="")
    people = {person.id: person for person in organisation.people}
    numbers: dict[str, int] = {}

    def fault_in(number: int, fault: str) -> PolicyFault:
        return PolicyFault(fault, tr("{file}, line {number}").format(file=path.name, number=number))

    try:
        lines.fieldnames = [name.strip().lower() for name in lines.fieldnames or ()]
        if "login" not in lines.fieldnames or not set(lines.fieldnames) <= set(COLUMNS):
            raise fault_in(1, tr("The columns must be among: {names}.").format(names=", ".join(COLUMNS)))
        for line in lines:
            if None in line:
                raise fault_in(lines.line_num, tr("It has more values than there are columns."))
            given = {name: value.strip() for name, value in line.items()}
            if (login := given["login"]) in numbers:
                raise fault_in(lines.line_num, tr("The login “{name}” is taken.").format(name=login))
            if any(given.values()):
                people[login], numbers[login] = _person(people.get(login), given), lines.line_num
        return checked(organisation.but(people=tuple(people.values())), {})
    except csv.Error as error:
        raise fault_in(lines.line_num, tr("It cannot be read as CSV.")) from error
    except PolicyFault as error:
        if error.part == "people" and (login := list(people)[error.place or 0]) in numbers:
            raise fault_in(numbers[login], error.fault) from error
        raise


def without(organisation: Organisation, leaver: str, successor: str | None = None) -> Organisation:
    """They stay listed, so that what waits for them, and every rule that names them, passes to the successor."""
    gone = Policy(organisation).person(leaver).but(active=False, deputy=successor, away_from=None, away_until=None)
    return organisation.but(people=tuple(gone if each.id == leaver else each for each in organisation.people))


def _person(known: Person | None, given: dict[str, str]) -> Person:
    name = given.get("name") or (known.name if known else given["login"])
    person = known or Person(id=given["login"], name=name, title=Term(label=name))
    person = person if name == person.name else person.but(name=name, name_in={})
    if given.get("title") and given["title"] != person.title.label:
        person = person.but(title=Term(label=given["title"]))
    columns = {
        "email": given.get("email"),
        "boss": given.get("boss") or None,
        "roles": tuple(filter(None, map(str.strip, given.get("roles", "").split(";")))),
    }
    return person.but(**{column: value for column, value in columns.items() if column in given})
