"""The arguments of a statement. sqlglot is slow to import, so what works on one is loaded when there is one."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from connectors import InvalidInput, tr
from desktop.assistant.arguments.conditions import NearMatches
from desktop.assistant.arguments.slot import Atom, CallScope, Slot
from desktop.assistant.conversation.form import FormEdit, FormField
from desktop.assistant.statements.schema import Schema

if TYPE_CHECKING:
    from desktop.assistant.arguments.statement_fields import StatementForm


class Sql(Slot):
    def checked(self, value: str, place: CallScope) -> str:
        from desktop.assistant.statements.mending import check

        check(_form(value, place).tree, Schema(place.dictionary))
        return value

    def shown(self, name: str, value: str, place: CallScope) -> Iterator[tuple[FormField, list[Atom]]]:
        return _form(value, place).shown()

    def blank(self, name: str, value: str, place: CallScope) -> Iterator[FormField]:
        return _form(value, place).blank()

    def with_choices(self, field: FormField, value: str, place: CallScope) -> FormField:
        return _form(value, place).with_choices(field)

    def edited(self, value: str, field: FormField, edit: FormEdit, place: CallScope) -> str:
        from desktop.assistant.statements.mending import text_of, tree_of
        from desktop.assistant.statements.usual import add_usual_conditions, lifted_by_groups

        schema = Schema(place.dictionary)
        form = _form(value, place, afresh=True)
        was_lifted = lifted_by_groups(form.tree)
        try:
            form.edit(field, edit)
            if was_lifted:
                add_usual_conditions(form.tree)
        except ValueError as error:
            raise InvalidInput(tr("{field} cannot take that value.").format(field=field.label)) from error
        edited = text_of(tree_of(text_of(form.tree), schema))
        return value if edited == text_of(_form(value, place).tree) else edited


class NearMatchesInSql(NearMatches):
    def _pairs(self, place: CallScope) -> list[tuple[str, str]]:
        from desktop.assistant.statements.mending import near_matches

        found = near_matches(_form(place.arguments.sql, place).tree, Schema(place.dictionary))
        return list(dict.fromkeys(pair for _, spellings in found for pair in spellings.items()))


def _form(sql: str, place: CallScope, *, afresh: bool = False) -> "StatementForm":
    from desktop.assistant.arguments.statement_fields import StatementForm
    from desktop.assistant.statements.mending import tree_of

    schema = Schema(place.dictionary)
    form: StatementForm | None = None if afresh else place.kept.get(sql)
    form = form or StatementForm(tree_of(sql, schema), schema, place.calendar)
    if not afresh:
        place.kept[sql] = form
    return form
