"""The assistant's speed and cost targets, measured in one run on a quiet machine.

python -m benchmarks.assistant_speed MODEL.gguf
"""

import json
import os
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from datetime import date
from itertools import pairwise
from pathlib import Path
from typing import Any

from connectors import StopSignal
from connectors.network.clients import client
from desktop.assistant.conversation.turn import Turn
from desktop.models.base import ModelReply, ModelRequest
from desktop.models.local import LocalModel
from desktop.models.sizes import compact
from desktop.workspace import Workspace
from tests.scripted_model import ScriptedModel

TODAY = date(2026, 1, 5)
SAMPLE: dict[str, tuple[str, ...]] = {"sample": ()}
PLAIN = [
    "Sales by region last quarter",
    "Top 5 hospitals by profit in 2025",
    "How many open opportunities does Li Wei have?",
    "去年Q4华东A药的销售额",
    "Set the stage of OP-301 to won",
    "Growth of Drug A in Hangzhou in 2025 compared with 2024",
]
# Each needs the model, and none is asked twice in a row, so no reply is served from the cache.
OWN_WORDS = [
    "net sales minus cost in Hangzhou",
    "average days between creating and closing a won opportunity",
    "units shipped per visit we logged, roughly",
    "orders above the average amount",
    "which owner is sitting on the most open opportunities",
    "cost as a ratio of net sales last year",
    "how many accounts have no contact",
]


def ask(workspace: Workspace, request: str, *, accept: bool = False) -> Turn:
    *_, last = workspace.assistant.ask(workspace.assistant.new_conversation(SAMPLE), request, accept_form=accept)
    return last.turn


def timed(work: Callable[..., Any], *arguments: Any) -> tuple[float, Any]:
    started = time.perf_counter()
    result = work(*arguments)
    return time.perf_counter() - started, result


def request_to_form(workspace: Workspace) -> float:
    """Milliseconds, with the request and the form stored on disk."""
    runs = [timed(ask, workspace, request) for _ in range(21) for request in PLAIN][len(PLAIN) :]
    assert all((turn.status, turn.route) == ("needs_review", "rules") for _, turn in runs)
    return statistics.median(seconds for seconds, _ in runs) * 1000


def model_step(workspace: Workspace, model: LocalModel, post: Callable[[str, Any], Any]) -> tuple[float, float, float]:
    """Medians: seconds from request to form, the bare runtime's for as long a statement, and tokens read."""
    sent: list[ModelRequest] = []
    complete = model.complete

    def noting(request: ModelRequest, stop: StopSignal) -> ModelReply:
        reply = complete(request, stop)
        sent.append(request.but(max_tokens=reply.output_tokens))
        return reply

    model.complete = noting  # type: ignore[method-assign]
    ours, firsts, uncached = [], [], []
    for request in OWN_WORDS:
        sent.clear()
        seconds, turn = timed(ask, workspace, request)
        assert turn.usage.model_calls, request
        ours.append(seconds)
        firsts.append(sent[0].but(max_tokens=sent[-1].max_tokens))
        uncached.append(turn.usage.input_tokens - turn.usage.cached_tokens)
    bare = []
    for first in firsts:
        messages = [{"role": each.role, "content": each.text} for each in first.messages]
        messages.insert(0, {"role": "system", "content": first.instructions})
        body = {"messages": messages, "temperature": 0, "cache_prompt": True, "max_tokens": first.max_tokens}
        body |= {"ignore_eos": True, "chat_template_kwargs": {"enable_thinking": False}}
        bare.append(timed(post, "/v1/chat/completions", body)[0])
    return statistics.median(ours), statistics.median(bare), statistics.median(uncached)


def six_steps(folder: Path, post: Callable[[str, Any], Any]) -> tuple[int, int]:
    """The tokens of a hosted model's first call, and those of six steps that a server must read or write.

    The steps are scripted, so this measures our prompts and results, not a model. A token is cached if it lies in
    the start that a prompt shares with the one before it.
    """
    sales = "SUM(net_sales) FROM sales WHERE date BETWEEN '2025-10-01' AND '2025-12-31'"
    east = "region = 'East China'"
    steps = [
        ("run_sql", {"sql": f"SELECT region, {sales} GROUP BY 1 ORDER BY 2 DESC"}),
        ("run_sql", {"sql": f"SELECT city, {sales} AND {east} GROUP BY 1 ORDER BY 2 DESC LIMIT 3"}),
        ("calculate", {"operation": "percentage", "inputs": ["r2.1", "r1.1"]}),
        ("run_sql", {"sql": f"SELECT * FROM opportunities WHERE {east} ORDER BY value DESC LIMIT 3"}),
        ("draft_message", {"to": "Li Wei", "subject": "Last quarter", "body": "The top city gave {r3.1} of {r1.1}."}),
    ]
    model = ScriptedModel()
    for tool, arguments in steps:
        model.will_call(tool, **arguments)
    model.will_say("The best region sold {r1.1}, and its top city gave {r3.1} of that. The mail is drafted.")
    with Workspace(folder, today=TODAY, model=model) as workspace:
        turn = ask(
            workspace, "Dig into last quarter's best region, its cities and deals, and brief Li Wei", accept=True
        )
    assert (turn.status, turn.refusals, turn.usage.model_calls) == ("drafted", 0, 6), turn.answer.text

    def tokens(request: ModelRequest) -> list[int]:
        lines = [request.instructions, *(compact(tool.model_dump()) for tool in request.tools)]
        lines += [
            f"{each.role}: {each.text}{''.join(call.name + call.arguments for call in each.calls)}"
            for each in request.messages
        ]
        return post("/tokenize", {"content": "\n".join(lines)})["tokens"]

    prompts = [[], *map(tokens, model.requests)]
    read = sum(len(later) - len(os.path.commonprefix([earlier, later])) for earlier, later in pairwise(prompts))  # noqa: RUF071
    written = post("/tokenize", {"content": json.dumps(steps) + turn.answer.text})["tokens"]
    return len(prompts[1]), read + len(written)


def main(gguf: Path) -> int:
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["COUNTERSIGN_HOME"] = scratch
        with Workspace(today=TODAY) as workspace:
            milliseconds = request_to_form(workspace)
            workspace.use_model(workspace.models.add_file(gguf).name)
            model = workspace.model()
            assert isinstance(model, LocalModel)
            reading, _ = timed(workspace.assistant.warm, SAMPLE, StopSignal())
            model.close()
            model.prepare(StopSignal())
            restoring, _ = timed(workspace.assistant.warm, SAMPLE, StopSignal())
            assert model.runtime is not None
            address = model.runtime.address(StopSignal()).removesuffix("/v1")
            headers = {"Authorization": f"Bearer {model.runtime.key}"}
            with client(address) as http:

                def post(path: str, body: Any) -> Any:
                    return http.post(address + path, json=body, headers=headers, timeout=300).raise_for_status().json()

                ours, bare, uncached = model_step(workspace, model, post)
                opening, tokens = six_steps(Path(scratch) / "scripted", post)
    results = [
        ("Fast path, request to form (ms, median)", milliseconds, 20),
        (f"Request to form ÷ bare runtime ({ours:.2f} s ÷ {bare:.2f} s)", ours / bare, 1.5),
        ("Uncached tokens in a request (median)", uncached, 100),
        (f"Description after a restart ÷ reading it ({restoring:.2f} s ÷ {reading:.1f} s)", restoring / reading, 0.1),
        ("Tokens in a hosted model's first call", opening, 2000),
        ("Uncached tokens in a six-step task", tokens, 5500),
    ]
    for name, value, most in results:
        print(f"{name}: {value:,.2f}, at most {most:,}: {'met' if value <= most else 'MISSED'}")
    return int(any(value > most for _, value, most in results))


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
