"""What can be drafted for the ticked rows of a list, with no model: a changed field, a task and a mail for each."""

from datetime import date, timedelta

from connectors import Dataset, Value, tr
from desktop.assistant.arguments.addressees import addressings
from desktop.assistant.arguments.calls import Arguments, ChangeCall, MessageCall
from desktop.assistant.arguments.formula import Formula
from desktop.assistant.arguments.inherited import inherited
from desktop.assistant.arguments.new_values import NewValues
from desktop.assistant.conversation.listed import Listed
from desktop.assistant.conversation.turn import Call
from desktop.assistant.dictionary import record_kinds
from desktop.assistant.dictionary.dictionary import Dictionary
from desktop.assistant.statements.schema import Schema

_DUE_IN = timedelta(days=7)


class ListActions(Value):
    # The label of each field that can be changed, by its name.
    fields: dict[str, str] = {}
    tasks: bool = False
    mails: bool = False


class ListChoice(Value):
    field: str = ""
    task: bool = False
    mail: bool = False


def actions_for(listed: Listed, dictionary: Dictionary) -> ListActions:
    dataset = dictionary.dataset(listed.dataset)
    changeable = (each for each in dataset.stored_fields if each.writable and each.name != dataset.key)
    return ListActions(
        fields={each.name: each.shown for each in changeable if "update" in dataset.operations},
        tasks=_tasks(listed, Schema(dictionary)) is not None,
        mails=any(not each.is_chat for each in dictionary.outboxes) and bool(addressings(_mail(listed), dictionary)),
    )


def calls_for(listed: Listed, choice: ListChoice, dictionary: Dictionary, today: date) -> tuple[Call, ...]:
    schema, made = Schema(dictionary), list[Arguments]()
    if choice.field:
        unfilled = {choice.field: Formula()}
        made.append(ChangeCall(op="update", dataset=listed.dataset, filters=listed.filters, values=unfilled))
    if choice.task and (tasks := _tasks(listed, schema)):
        values = _task(tasks, schema.tables[listed.dataset], schema, today)
        made.append(
            ChangeCall(op="create", dataset=tasks.name, each=listed.dataset, filters=listed.filters, values=values)
        )
    if choice.mail:
        mail = _mail(listed)
        made.append(mail.but(to=addressings(mail, dictionary)[0].name, body=tr("Dear {name},\n\n")))
    origins = dict.fromkeys(["dataset", "each", *(f"filter:{each.field}" for each in listed.filters)], "found")
    return tuple(Call(tool=each.tool, arguments=each.model_dump(mode="json"), origins=origins) for each in made)


def _mail(listed: Listed) -> MessageCall:
    return MessageCall(each=listed.dataset, filters=listed.filters, to="")


def _tasks(listed: Listed, schema: Schema) -> Dataset | None:
    """In the list's own system, if that has any."""
    found = [
        each
        for name, each in schema.tables.items()
        if name != listed.dataset and "create" in each.operations and record_kinds.is_for_things_to_do(each)
    ]
    return min(found, key=lambda each: schema.system(each.name) != schema.system(listed.dataset), default=None)


def _task(tasks: Dataset, source: Dataset, schema: Schema, today: date) -> NewValues:
    values: NewValues = {name: Formula(start=own) for name, own in inherited(tasks, source, schema).items()}
    about = source.find(source.name_field) or source.find(source.key)
    for field in (each for each in tasks.stored_fields if each.writable):
        if record_kinds.is_due(field) and field.kind == "date":
            values[field.name] = (today + _DUE_IN).isoformat()
        elif field.name == tasks.name_field or record_kinds.is_subject(field):
            values[field.name] = (
                tr("Follow up: {record}").format(record=f"{{{about.shown}}}") if about else tr("Follow up")
            )
    return values
