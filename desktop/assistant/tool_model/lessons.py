"""Learns from requests that a person accepted or corrected on the form, and that ended well."""

import json
from collections.abc import Callable, Iterator
from datetime import datetime
from pathlib import Path
from typing import Any

from rapidfuzz import fuzz

from connectors import Group, InvalidInput, Measure, NotPermitted, Value, tr
from connectors.base.disk import write_whole
from desktop.approvals.draft import Draft
from desktop.assistant.conversation.turn import Turn
from desktop.assistant.dictionary.dictionary import Dictionary
from desktop.assistant.dictionary.glossary import Glossary, Synonym
from desktop.assistant.state.context import RequestContext
from desktop.assistant.tool_model.prompt import INSTRUCTIONS
from desktop.assistant.tools.toolbox import arguments_of
from desktop.language.tokens import fold
from desktop.store import Store

ALIKE = 60
MOST_SHOWN = 2
LONGEST_TERM = 3


class Lesson(Value):
    """`id` is its turn's. The calls are as the person let them run."""

    id: str
    at: datetime
    request: str
    calls: tuple[tuple[str, dict[str, Any]], ...]
    corrected: bool
    drafts: tuple[str, ...] = ()
    synonym: Synonym | None = None


class Lessons:
    def __init__(self, store: Store, person: str, draft_of: Callable[[str], Draft]) -> None:
        self._store, self._person, self._draft_of = store, person, draft_of

    def consider(self, turn: Turn, context: RequestContext) -> None:
        """After a form that a person ran. What the fast path got right unaided teaches nothing."""
        corrected = any(result.call.edited for result in turn.results)
        ended_well = turn.status == "drafted" or (turn.status == "answered" and bool(turn.answer.figures))
        follows_on = any("found" in result.call.origins.values() for result in turn.results[:1])
        if not ended_well or follows_on or turn.exploring or not (corrected or turn.route == "model"):
            return
        calls = tuple(
            (each.call.tool, arguments_of(each.call).model_dump(mode="json", exclude_defaults=True))
            for each in turn.results
        )
        synonym = None if turn.drafts else _synonym_in(turn, context)
        lesson = Lesson(
            id=turn.id,
            at=turn.asked_at,
            request=turn.request,
            calls=calls,
            corrected=corrected,
            drafts=turn.drafts,
            synonym=synonym,
        )
        with self._store.together():
            self._store.lessons.save(lesson.id, self._person, lesson.model_dump_json())
            if synonym:
                Glossary.load(self._store, self._person).with_synonym(synonym).save(self._store, self._person)

    def all(self) -> list[Lesson]:
        """Newest first. A request for a change counts only once its drafts have been carried out as drafted."""
        lessons = map(Lesson.model_validate_json, self._store.lessons.of(self._person))
        return [lesson for lesson in lessons if all(map(self._went_through, lesson.drafts))]

    def forget(self, lesson_id: str) -> bool:
        """With the dictionary entry that came of it."""
        lesson = next((each for each in self.all() if each.id == lesson_id), None)
        with self._store.together():
            glossary = Glossary.load(self._store, self._person)
            if lesson and lesson.synonym in glossary.synonyms and lesson.synonym:
                glossary.without(lesson.synonym.word).save(self._store, self._person)
            return self._store.lessons.delete(lesson_id, self._person)

    def like(self, turn: Turn, dictionary: Dictionary) -> list[tuple[str, Any]]:
        """The most similar earlier requests about the same data, each with its calls."""
        usable = [
            each
            for each in self.all()
            if all(given.get("dataset") in (None, *dictionary.indexes) for _, given in each.calls)
        ]
        scored = [(fuzz.token_set_ratio(fold(turn.request), fold(each.request)), each) for each in usable]
        best = sorted((pair for pair in scored if pair[0] >= ALIKE), key=lambda pair: -pair[0])[:MOST_SHOWN]
        return [(lesson.request, lesson.calls) for _, lesson in best]

    def export(self, to: Path) -> int:
        """Write JSON lines in the chat format that fine-tuning services take."""
        lines = list(self._as_chats())
        try:
            write_whole(to, "".join(f"{line}\n" for line in lines).encode())
        except OSError as error:
            raise InvalidInput(
                tr("{path} could not be written.").format(path=to), tr("Choose another place.")
            ) from error
        return len(lines)

    def _as_chats(self) -> Iterator[str]:
        for lesson in reversed(self.all()):
            calls = [
                {
                    "id": f"call_{place}",
                    "type": "function",
                    "function": {"name": tool, "arguments": json.dumps(given, ensure_ascii=False)},
                }
                for place, (tool, given) in enumerate(lesson.calls)
            ]
            messages = [
                {"role": "system", "content": INSTRUCTIONS},
                {"role": "user", "content": f"Today is {lesson.at.date()}.\nRequest: {lesson.request}"},
                {"role": "assistant", "tool_calls": calls},
            ]
            yield json.dumps({"messages": messages}, ensure_ascii=False)

    def _went_through(self, draft_id: str) -> bool:
        try:
            draft = self._draft_of(draft_id)
        except NotPermitted:
            return False
        return draft.state in ("done", "accepted") and not draft.edits


def _synonym_in(turn: Turn, context: RequestContext) -> Synonym | None:
    """Where one short phrase was unknown and one thing was put on the form for it, that is what the phrase means."""
    read = context.understanding
    unknown = [*read.unused, *(name.text for name in read.unclear)]
    if len(turn.results) != 1 or len(unknown) != 1 or len(unknown[0].split()) > LONGEST_TERM:
        return None
    call = turn.results[0].call
    chosen = {name for name, origin in call.origins.items() if origin == "guessed"} | set(call.edited)
    atoms = [
        atom for field, atoms in context.forms.fields(arguments_of(call)) if field.name in chosen for atom in atoms
    ]
    added = [atom for atom in atoms if atom not in read.claims or read.claims[atom].origin == "default"]
    if len(added) != 1 or "dataset" not in call.arguments:
        return None
    dataset, what = context.dictionary.dataset(call.arguments["dataset"]), added[0].value
    synonym = Synonym(word=unknown[0], dataset=dataset.name, field="")
    if (
        isinstance(what, Measure)
        and "measure" in read.open
        and what.field
        and what == Measure(aggregate=dataset.field(what.field).aggregate, field=what.field)
    ):
        return synonym.but(field=what.field)
    if isinstance(what, Group) and "group" in read.open and not what.grain:
        return synonym.but(field=what.field)
    if (
        added[0].kind == "value"
        and added[0].op == "is"
        and isinstance(what, str)
        and read.unclear
        and not read.unclear[0].negated
    ):
        return synonym.but(field=added[0].name, value=what)
    return None
