"""What other settings of the model's runtime would give, against those that ship. Run it on a quiet machine.

python -m benchmarks.runtime_settings MODEL.gguf
"""

import os
import statistics
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import xllamacpp

from benchmarks.assistant_speed import OWN_WORDS, TODAY, ask, timed
from connectors import StopSignal
from desktop.models import llama_cpp
from desktop.models.base import ModelReply, ModelRequest
from desktop.models.endpoint import Endpoint
from desktop.models.entry import ModelEntry
from desktop.models.runtime import WINDOW, threads
from desktop.models.runtime_process import parameters
from desktop.workspace import Workspace

KEY = "benchmark"


def larger_batches(params: Any) -> None:
    params.n_batch = params.n_ubatch = 512


def more_threads(params: Any) -> None:
    params.cpuparams.n_threads = params.cpuparams_batch.n_threads = 2 * threads()


def no_flash_attention(params: Any) -> None:
    params.flash_attn_type = xllamacpp.llama_flash_attn_type.LLAMA_FLASH_ATTN_TYPE_DISABLED


def drafting(matched: int, drafted: int) -> Callable[[Any], None]:
    def change(params: Any) -> None:
        params.speculative.types = [xllamacpp.common_speculative_type.COMMON_SPECULATIVE_TYPE_NGRAM_SIMPLE]
        params.speculative.ngram_simple.size_n, params.speculative.ngram_simple.size_m = matched, drafted

    return change


SETTINGS: dict[str, Callable[[Any], None]] = {
    "As shipped": lambda params: None,
    "Batches of 512": larger_batches,
    "Twice the threads": more_threads,
    "No flash attention": no_flash_attention,
    "Drafting 3 tokens from the prompt, after 2 that match": drafting(2, 3),
    "Drafting 7 after 3": drafting(3, 7),
    "No grammar and no probabilities": lambda params: None,
}


def real_requests(gguf: Path) -> list[ModelRequest]:
    """The last that the model gets for each question."""
    with Workspace(today=TODAY) as workspace:
        workspace.use_model(workspace.models.add_file(gguf).name)
        model, sent = workspace.model(), []
        assert model
        complete = model.complete
        model.complete = lambda request, stop: sent.append(request) or complete(request, stop)  # type: ignore[method-assign]
        return [sent[-1] for request in OWN_WORDS if ask(workspace, request).usage.model_calls]


def measure(name: str, gguf: Path, folder: str, requests: list[ModelRequest]) -> tuple[float, float, list[ModelReply]]:
    """Seconds to read the description, the median seconds of a warm reply, and the replies."""
    params = parameters({"path": str(gguf), "cache": folder, "window": WINDOW, "threads": threads(), "key": KEY})
    SETTINGS[name](params)
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())
    server, stop = xllamacpp.Server(params), StopSignal()
    entry = ModelEntry(name=name, kind="openai", model=name, url=f"{server.listening_address}/v1")
    endpoint = Endpoint(entry, KEY)
    if name.startswith("No grammar"):
        requests = [each.but(grammar=None) for each in requests]
    reading, _ = timed(llama_cpp.complete, endpoint, requests[-1].but(max_tokens=1), stop)
    runs = [timed(llama_cpp.complete, endpoint, each, stop) for each in requests]
    return reading, statistics.median(seconds for seconds, _ in runs), [reply for _, reply in runs]


def main(gguf: Path) -> None:
    with TemporaryDirectory() as folder:
        os.environ["COUNTERSIGN_HOME"] = folder
        requests, shipped = real_requests(gguf), None
        for name in SETTINGS:
            with ProcessPoolExecutor(1, get_context("spawn")) as process:
                reading, writing, replies = result = process.submit(measure, name, gguf, folder, requests).result()
            shipped = shipped or result
            pairs = list(zip(replies, shipped[2], strict=True))
            same = sum(ours.message.text == theirs.message.text for ours, theirs in pairs)
            print(
                f"{name}: reading {reading / shipped[0]:.2f} ({reading:.1f} s), "
                f"a warm reply {writing / shipped[1]:.2f} ({writing:.2f} s), {same} of {len(pairs)} replies the same",
                flush=True,
            )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
