"""What a desk model may reply, in llama.cpp's GBNF: any one action, or SQL of the real names in a given shape."""

import json
from collections.abc import Iterable, Mapping
from string import Formatter

from desktop.assistant.dictionary.index import Fit
from desktop.assistant.dictionary.skill import ME, MY_BOSS, Skill, SkillInput
from desktop.assistant.mentions.said import Said
from desktop.assistant.model_access.findings import stand_ins
from desktop.assistant.statements.schema import Schema, sql_name
from desktop.assistant.statements.table_lines import stated_fields

FEW_TABLES = 9
DRAFTING = ("UPDATE", "DELETE", "INSERT", "MAIL")
PEOPLE = {"me": ME, "my boss": MY_BOSS}
# Bounded, as a small model that has lost its way repeats itself.
_SQL = r"""
text ::= "'" [^'\n]{0,60} "'"
number ::= "-"? [0-9]{1,12} ("." [0-9]{1,4})?
term ::= column | ("YEAR" | "MONTH" | "ABS") "(" column ")" | "date_trunc(" text ", " column ")" | "(" value ")"
atom ::= term | number | text | "current_date"
value ::= term (" " [-+*/] " " atom){0,2}
inner ::= value | "CASE WHEN " where " THEN " value " END"
total ::= ("SUM" | "AVG" | "MIN" | "MAX" | "MEDIAN") "(" inner ")" | "COUNT(" ("*" | "DISTINCT "? column | "CASE WHEN " where " THEN 1 END") ")"
figure ::= total (" " [-+*/] " " (total | number)){0,2}
sign ::= " " ("=" | "<>" | "!=" | "<" | "<=" | ">" | ">=") " "
scalar ::= "(SELECT " (figure | column) some (" ORDER BY " (column | figure) " DESC"? " LIMIT 1")? ")"
test ::= ("current_date - " column | value) (sign (atom (" " [-+*/] " " atom)? | scalar) | " IS " "NOT "? "NULL" | " BETWEEN " atom " AND " atom | " LIKE " text | " NOT"? " IN " (scalar | "(" atom (", " atom){0,5} ")"))
where ::= test ((" AND " | " OR ") test){0,3}
from ::= " FROM " table (" JOIN " table (" USING (" name ")" | " ON " column " = " column)){0,2}
rows ::= from (" WHERE " where)?
output ::= figure | value
by ::= " GROUP BY " value (", " value){0,3}
having ::= " HAVING " figure sign (figure | value | scalar)
lead ::= value ", "
simple ::= column (sign (text | number | "current_date" | column) | " IS " "NOT "? "NULL" | " BETWEEN " text " AND " text | " IN (" text (", " text){0,5} ")")
some ::= from (" WHERE " simple (" AND " simple){0,2})?
also ::= simple " AND "
thing ::= (table ".")? things
day ::= (table ".")? days
amount ::= (table ".")? amounts (" " [-+*] " " (table ".")? amounts)?
each ::= " GROUP BY " thing
direction ::= " DESC" | " ASC"
order ::= " ORDER BY " output direction? (" LIMIT " number)?
select ::= "SELECT " "DISTINCT "? ("*" | output (", " output){0,5}) rows (by having?)? order?
sets ::= select (" EXCEPT " | " INTERSECT " | " UNION ") select
bound ::= sign number | " BETWEEN " number " AND " number
query ::= select | "SELECT " ("COUNT(*)" | ("AVG" | "MEDIAN" | "MAX" | "MIN") "(total)") " FROM (SELECT " (figure " AS total" | column) rows by having? ")"
column ::= (table ".")? name"""  # noqa: E501


def actions(said: Said, schema: Schema) -> str:
    """One line, which starts with an action that can be taken here."""
    dictionary, tables = schema.dictionary, schema.tables.values()
    starts = ["SELECT ", "WITH "] if tables else []
    # A change is planned in a step of its own, so its first word is enough.
    changeable = any(each.operations for each in tables)
    drafts = [verb for verb in DRAFTING if (dictionary.outboxes if verb == "MAIL" else changeable)]
    starts += ["SEARCH "] if dictionary.has_documents else []
    options = [*(f"{_text(start)} [^\\n]+" for start in starts), *map(_text, drafts), '"HELP"', '"NONE"']
    skills = [_skill_rule(skill, said) for skill in skills_of(schema) if can_be_followed(skill, said)]
    return "root ::= " + " | ".join([*options, *skills])


def one_of(options: Iterable[str]) -> str:
    return f"root ::= {_one_of(options)}"


def following(skill: Skill, said: Said) -> str:
    return f"root ::= {_skill_rule(skill, said)}"


def statement(said: Said, schema: Schema, shapes: Iterable[str], given: Mapping[str, str]) -> str:
    """In a shape, braces hold a rule above or a key of `given`. After a name, ? makes it optional."""
    tables = _concerned(said, schema)
    fields = [field for name in tables for field in stated_fields(schema.tables[name])]
    kinds = {"name": fields, "things": [], "days": [], "amounts": []}
    for field in fields:
        kinds["days" if field.kind == "date" else "amounts" if field.role == "measure" else "things"].append(field)

    named = {sense.field for _, each in said.terms for sense in each.meaning("field") if sense.fit > Fit.PART}
    named |= {
        link.field
        for link in schema.links
        for table, each in said.terms
        if each.meaning("records") and link.target == table
    }
    if standing := {field for _, field in stand_ins(said, schema)}:
        named = (named - {field.name for field in kinds["amounts"]}) | standing
    # In a shape, what is listed and what is added up are among those that the request names, if it names any.
    for kind in ("things", "amounts"):
        kinds[kind] = [field for field in kinds[kind] if field.name in named] or kinds[kind]

    def rule(shape: str) -> str:
        parts = ((text, hole) for text, hole, _, _ in Formatter().parse(shape))
        holes = {key: _text(value) for key, value in given.items()}
        return " ".join(
            filter(None, (each for text, hole in parts for each in (text and _text(text), holes.get(hole or "", hole))))
        )

    return "\n".join(
        [
            "root ::= " + " | ".join(map(rule, shapes)),
            f"table ::= {_one_of(map(sql_name, tables))}",
            *(f"{rule} ::= {_one_of(sql_name(field.name) for field in own or fields)}" for rule, own in kinds.items()),
            _SQL.strip(),
        ]
    )


def _concerned(said: Said, schema: Schema) -> list[str]:
    """Of many tables, those that know a word of the request, and those that they point at."""
    known = {table for table, each in said.terms if any(sense.fit > Fit.PART for sense in each.senses)}
    known |= {link.target for link in schema.links if link.table in known}
    few = len(schema.tables) <= FEW_TABLES or not known
    return [name for name in schema.tables if few or name in known]


def skills_of(schema: Schema) -> list[Skill]:
    """Those that code can follow from their inputs alone."""
    return [skill for skill in schema.dictionary.skills.values() if skill.steps and skill.inputs]


def chosen_inputs(skill: Skill) -> dict[str, SkillInput]:
    return {name: each for name, each in skill.inputs.items() if each.required or each.kind in ("person", "choice")}


def can_be_followed(skill: Skill, said: Said) -> bool:
    """The request names what it is to be about, or something that the data lacks."""
    return bool(said.unknown_names) or all(
        _options(each, said) for each in chosen_inputs(skill).values() if each.dataset
    )


def _options(wanted: SkillInput, said: Said) -> list[str]:
    holders = (holder for found in said.names for holder in found.holders)
    named = [holder.value for holder in holders if (holder.table, holder.field) == (wanted.dataset, wanted.field)]
    return [*wanted.choices, *(PEOPLE if wanted.kind == "person" else []), *named]


def _skill_rule(skill: Skill, said: Said) -> str:
    parts = []
    for name, each in chosen_inputs(skill).items():
        options = _options(each, said)
        parts.append(f"{_text(f'{name}=')} ({_one_of(options) or '[^,)]+'})")
    inputs = ' ", " '.join(parts)
    return " ".join([_text(f"SKILL {skill.name}("), inputs, '")"'])


def _one_of(options: Iterable[str]) -> str:
    return " | ".join(map(_text, dict.fromkeys(options)))


def _text(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
