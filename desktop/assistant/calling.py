"""Runs the calls of one step. They do not depend on each other, so they run side by side."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from queue import SimpleQueue

from connectors import InvalidInput, NotPermitted, tr
from connectors.errors import SignInNeeded
from connectors.i18n import sentences
from connectors.progress import hearing_progress
from connectors.stop import heeding
from desktop.approvals import wording
from desktop.assistant import endings
from desktop.assistant.answer import Answer
from desktop.assistant.calls import SqlCall
from desktop.assistant.driving.prompt import digest
from desktop.assistant.events import Event
from desktop.assistant.models.base import Message
from desktop.assistant.run import Run
from desktop.assistant.tools.base import Context, Outcome, Writer
from desktop.assistant.tools.toolbox import TOOLS, arguments_of
from desktop.assistant.turn import Call, Result


def run_pending(run: Run) -> Iterator[Event]:
    turn, situation = run.turn, run.situation
    calls, first_line = turn.pending, len(run.taken)
    contexts = [
        Context(number, turn, situation.dictionary, situation.calendar, run.stop, _writer(call))
        for number, call in enumerate(calls, len(turn.results) + 1)
    ]
    doing = [call.line or TOOLS[call.tool].doing(arguments_of(call), situation.dictionary) for call in calls]
    for text in doing:
        yield run.progress(text)
    news: list[SimpleQueue[str | None]] = [SimpleQueue() for _ in calls]
    with ThreadPoolExecutor(max_workers=4) as pool:
        running = [
            pool.submit(copy_context().run, _heard, call, context, told)
            for call, context, told in zip(calls, contexts, news, strict=True)
        ]
        run.journal.note(turn, "call", {"verdict": "passed", "calls": calls})
        for place, call in enumerate(calls):
            line = doing[place].rstrip("…")
            while (meanwhile := news[place].get()) is not None:
                yield run.progress(f"{line} · {meanwhile}", at=first_line + place)
            if isinstance(running[place].exception(), SignInNeeded):
                # These calls stay pending, and get their lines again when they run.
                run.update(steps=tuple(step for step in run.turn.steps if step.state != "running"))
                running[place].result()
            run.update(pending=calls[place + 1 :])
            try:
                outcome = running[place].result()
            except (InvalidInput, NotPermitted) as error:
                if turn.guided and call.tool == SqlCall.tool and isinstance(error, InvalidInput) and not call.edited:
                    raise InvalidInput(endings.not_worked_out()) from error
                if call.proposal is None:
                    raise
                run.refuse(call.proposal, error)
                retrying = tr("that did not work, so I am trying another way")
                yield run.progress(f"{line} · {retrying}", "warning", at=first_line + place)
                continue
            run.stop.check()
            _keep(run, call, contexts[place], outcome)
            yield run.progress(" · ".join(filter(None, [line, outcome.done])), "done", at=first_line + place)
            if outcome.asks:
                run.end("needs_input", outcome.answer, outcome.offers)
                return


def _heard(call: Call, context: Context, news: SimpleQueue[str | None]) -> Outcome:
    """`news` gets what the call's system says meanwhile, and then None."""
    try:
        with hearing_progress(news.put), heeding(context.stop):
            return TOOLS[call.tool].run(arguments_of(call), context)
    finally:
        news.put(None)


def _writer(call: Call) -> Writer:
    return "model" if call.proposal or (call.proposed and TOOLS[call.tool].drafts) else "person"


def _keep(run: Run, call: Call, context: Context, outcome: Outcome) -> None:
    turn = run.turn
    read = tuple(each.id for each in context.evidence)
    result = Result(id=f"r{context.number}", call=call, answer=outcome.answer, evidence=read, shown=outcome.shown)
    if outcome.change:
        others = [*(each.call for each in turn.results), *turn.pending]
        cautions = endings.cautions(run.situation.form([call], others))
        draft = run.desk.propose(outcome.change, turn.request, turn=turn.id, cautions=cautions)
        said = tr("Here is a draft: {title}.").format(title=wording.title(draft))
        result = result.but(draft=draft.id, answer=Answer.saying(sentences(said, wording.status(draft))))
    told = [Message(role="tool", text=digest(result, outcome.data), answers=call.proposal)] if call.proposal else []
    run.update(
        results=(*turn.results, result),
        evidence=(*turn.evidence, *context.evidence),
        passages=(*turn.passages, *context.passages),
        drafts=(*turn.drafts, *filter(None, [result.draft])),
        offers=outcome.offers,
        messages=(*turn.messages, *told),
    )
    sources = [
        {"id": each.id, "source": each.source, "query": each.query, "rows": each.rows} for each in context.evidence
    ]
    run.journal.save(run.turn, "result", {"id": result.id, "read": sources, "draft": result.draft})
