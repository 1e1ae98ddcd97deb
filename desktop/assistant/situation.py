"""Everything that one request is understood against, wired together."""

from collections.abc import Sequence
from functools import cached_property

from desktop.assistant.dictionary.dictionary import Dictionary
from desktop.assistant.driving.guided import Guide
from desktop.assistant.form import Form
from desktop.assistant.forms import Forms
from desktop.assistant.gate import Gate, Limits
from desktop.assistant.language.calendar import Calendar
from desktop.assistant.reader.follow_ups import Earlier
from desktop.assistant.reader.reader import Reader
from desktop.assistant.tools.toolbox import TOOLS, arguments_of
from desktop.assistant.trace import Tracer
from desktop.assistant.turn import Call, Turn


class Situation:
    def __init__(self, turn: Turn, earlier: Sequence[Turn], dictionary: Dictionary, limits: Limits) -> None:
        self.earlier, self.dictionary, self.limits = earlier, dictionary, limits
        self.calendar = Calendar(turn.today, dictionary.glossary.fiscal_start)
        reader = self._reader = Reader(dictionary, self.calendar, self._last_result())
        self.understanding = reader.read(turn.request)
        self.forms = Forms(dictionary, self.calendar)
        self._tracer = Tracer(self.understanding, lambda dataset: reader.read(turn.request, dataset), self.calendar)
        self.gate = Gate(dictionary, self.forms, self._tracer, earlier, limits)

    @cached_property
    def guide(self) -> Guide:
        return Guide(self.understanding, self.dictionary, self._reader.read)

    def form(self, calls: Sequence[Call], also: Sequence[Call] = (), *, editable: bool = False) -> Form:
        """The form for some calls. Words count as used if these, or the calls in `also`, use them."""
        return self.forms.form(calls, editable=editable).but(unused=self._unused([*also, *calls]))

    def _unused(self, calls: Sequence[Call]) -> tuple[str, ...]:
        atoms = self.forms.atoms(calls)
        edited = {name for call in calls for name in call.edited}
        if edited and "dataset" not in edited:
            # What the person replaced on the form was used, until they chose otherwise.
            for proposed in self.understanding.calls:
                atoms |= {atom for field, each in self.forms.fields(proposed) if field.name in edited for atom in each}
        datasets = [call.arguments["dataset"] for call in calls if "dataset" in call.arguments]
        return self._tracer.unused(atoms, datasets)

    def _last_result(self) -> Earlier:
        for turn in reversed(self.earlier):
            results = [
                each
                for each in turn.results
                if each.call.arguments.get("dataset") in self.dictionary.indexes and each.call.tool in TOOLS
            ]
            if results:
                call = arguments_of(results[0].call if turn.skill else results[-1].call)
                usual = [each.filter for each in self.dictionary.dataset(call.dataset).usual_filters]
                call = call.but(filters=tuple(item for item in call.filters if item not in usual))
                return Earlier(call, results[-1].shown, turn.answer.in_full if turn.status == "answered" else "")
        return Earlier()
