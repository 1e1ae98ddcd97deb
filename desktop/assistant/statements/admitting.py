"""A model's statement, as the call that it stands for."""

from collections.abc import Callable
from dataclasses import dataclass

from connectors import tr
from connectors.sql.running import check_has_cells, try_out
from connectors.sql.tree import Tree
from desktop.assistant.calls import ChangeCall, FindCall, QueryCall, SqlCall
from desktop.assistant.statements import mending
from desktop.assistant.statements.changes import as_change
from desktop.assistant.statements.queries import as_query
from desktop.assistant.statements.said import Said
from desktop.assistant.statements.schema import Schema


@dataclass(frozen=True)
class Read:
    arguments: QueryCall | FindCall | SqlCall
    tree: Tree
    doubts: list[str]


def read_in(sql: str, said: Said, repair: Callable[[Tree], Tree] | None = None) -> Read:
    schema = Schema(said.dictionary)
    mended = mending.mend(mending.read(sql, schema, said.calendar.today), schema, repair)
    arguments = as_query(mended.tree, schema)
    if arguments is None:
        check_has_cells(mended.tree)
        try_out(mended.tree)
    taken = tr("“{ours}” is taken to be “{theirs}”")
    doubts = [taken.format(ours=ours, theirs=theirs) for ours, theirs in mended.guessed.items()]
    return Read(arguments or SqlCall(sql=mending.text_of(mended.tree)), mended.tree, doubts)


def change_in(sql: str, said: Said) -> ChangeCall:
    schema = Schema(said.dictionary)
    return as_change(mending.read(sql, schema, said.calendar.today), schema)
