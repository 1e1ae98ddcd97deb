"""Has a desk model plan a change, and takes the plan through the gate."""

from collections.abc import Callable
from datetime import date

from connectors import Filter, tr
from desktop.assistant.arguments.calls import ChangeCall, MessageCall
from desktop.assistant.conversation.answer import Answer
from desktop.assistant.conversation.turn import Call
from desktop.assistant.desk_model import doubts
from desktop.assistant.desk_model.candidates import Unworkable
from desktop.assistant.desk_model.plan import Action, actions_in
from desktop.assistant.desk_model.plan_data import PlanData
from desktop.assistant.desk_model.plan_grammar import PlanGrammar
from desktop.assistant.desk_model.plan_terms import PlanTerms
from desktop.assistant.fast_path.plain import is_sure
from desktop.assistant.mentions.notes import sentences_of
from desktop.assistant.state.turn_state import TurnState
from desktop.assistant.statements.schema import Schema
from desktop.assistant.tools.toolbox import arguments_of
from desktop.language.calendar import DAY
from desktop.models.base import ModelReply


class Planner:
    def __init__(self, state: TurnState, complete: Callable[[list[str], str], ModelReply]) -> None:
        self._state, self._complete, self._gate = state, complete, state.context.gate
        self._said, self._schema = state.context.said, Schema(state.context.dictionary)

    def calls(self, found: Answer | None = None) -> tuple[Call, ...]:
        """`found` is what the request has read so far. Empty if the model sees nothing to draft."""
        said = self._said
        refers = found is not None or bool(said.doing("that"))
        listed = self._gate.listed(self._state.turn) if refers else None
        terms, data = PlanTerms(said), PlanData(said, self._schema, listed, follows_a_read=found is not None)
        told = {"Values": data.told(), "Dates": terms.told()}
        lines = [f"{name}: {'; '.join(dict.fromkeys(each))}" for name, each in told.items() if each]
        reply = self._complete(["\n".join([" ".join(said.text.split()), *lines])], PlanGrammar(terms, data).text())
        plan = reply.message.text.strip()
        if plan == "NONE":
            return ()
        if reply.cut_off:
            raise Unworkable(tr("The model's reply was cut short."))
        return tuple(self._call(each, found) for each in actions_in(plan, self._schema))

    def likelier(self, calls: tuple[Call, ...], own: tuple[Call, ...]) -> tuple[Call, ...]:
        """Beside a change that the fast path has read whole. Where they differ, the form offers both."""
        context = self._state.context
        if not (len(own) == 1 and own[0].tool == ChangeCall.tool and is_sure(context.understanding)):
            return calls
        if context.doubts_a_new_value or sentences_of(self._said.text) or len(calls) > 1:
            return calls
        # A plan can only choose among names that the data has, so it has no say on a new record.
        agreed = bool(calls) and (
            _agree(calls[0], own[0]) or (own[0].arguments["op"] == "create" and not calls[0].arguments.get("each"))
        )
        return own if not calls or agreed or context.form(calls).assumes else (own[0].but(other=calls[0]),)

    def _call(self, action: Action, found: Answer | None) -> Call:
        turn, mail = self._state.turn, action.mail
        if mail and not action.sql:
            return self._gate.admitted(_quoting(mail, found), turn)
        return self._gate.doubted(self._gate.drafting(action.sql, turn, mail), [doubts.unsure()] * action.circular)


def _quoting(mail: MessageCall, found: Answer | None) -> MessageCall:
    """What was read goes into the mail, its figures by reference."""
    spans = found.spans if found else ()
    figures = " ".join(f"{{r1.{span.figure + 1}}}" if span.figure is not None else span.text for span in spans)
    return mail.but(body="\n\n".join(filter(None, [mail.body, " ".join(figures.split())])))


def _agree(ours: Call, theirs: Call) -> bool:
    """People differ on whether "six weeks" takes in its last day, so a bound on a date may be a day off."""
    one, other = arguments_of(ours), arguments_of(theirs)
    if not isinstance(one, ChangeCall) or one.but(filters=()) != other.but(filters=()):
        return False
    pairs = ((one.filters, other.filters), (other.filters, one.filters))
    return all(any(_is_alike(each, twin) for twin in twins) for filters, twins in pairs for each in filters)


def _is_alike(one: Filter, other: Filter) -> bool:
    if (one.field, one.op, set(one.values)) == (other.field, other.op, set(other.values)):
        return True
    same_side = any({one.op, other.op} <= side for side in ({"below", "at_most"}, {"above", "at_least"}))
    if one.field != other.field or not same_side or not isinstance(one.values[0], str):
        return False
    return abs(date.fromisoformat(one.values[0]) - date.fromisoformat(str(other.values[0]))) <= DAY
