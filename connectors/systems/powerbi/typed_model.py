"""A model as a person lists it, for an account that Power BI will not describe it to."""

import re

from connectors.base.errors import InvalidInput
from connectors.base.i18n import tr
from connectors.bi import Storage
from connectors.systems.powerbi.model import ModelColumn, ModelMeasure, ModelPlace, SemanticModel

_PLACE = r"('(?:[^']|'')+'|[^\[\]';\n]*)\[((?:[^\]]|\]\])+)\]"
_ENTRY = re.compile(rf"{_PLACE}(?: *-> *{_PLACE}|[ :]*([^\s;]*))[ \r]*(?:[;\n]\s*|$)")
_STORAGE: dict[str, Storage] = {"": "text", "text": "text", "number": "number", "date": "date", "yes/no": "boolean"}
# What may follow a measure, and the format that it stands for.
_MEASURES = {"measure": "", "percent": "0%"}


def typed_model(text: str) -> SemanticModel:
    columns: dict[ModelPlace, ModelColumn] = {}
    measures, relationships, start = [], {}, 0
    while start < len(text):
        entry = _ENTRY.match(text, start)
        if entry is None:
            raise _not_understood(text[start:])
        place, word, start = _place(entry[1], entry[2]), (entry[5] or "").lower(), entry.end()
        if entry[4] and place.table and entry[3].strip():
            relationships[place] = _place(entry[3], entry[4])
        elif not entry[4] and (word in _MEASURES or not (place.table or word)):
            measures.append(ModelMeasure(place, pattern=_MEASURES.get(word, "")))
        elif not entry[4] and place.table and word in _STORAGE:
            columns[place] = ModelColumn(place, _STORAGE[word])
        else:
            raise _not_understood(entry[0])
    if not columns:
        raise _not_understood(text)
    return SemanticModel(list(columns.values()), measures, relationships)


def _place(table: str, name: str) -> ModelPlace:
    table = table.strip()
    return ModelPlace(table[1:-1].replace("''", "'") if table.startswith("'") else table, name.replace("]]", "]"))


def _not_understood(text: str) -> InvalidInput:
    return InvalidInput(
        tr("The list of columns and measures is not understood at “{text}”.").format(text=text.strip()[:40]),
        tr("Write it like this: [Revenue]; Sales[Day] date; Sales[Units] number; Sales[Store] -> Store[ID]"),
    )
