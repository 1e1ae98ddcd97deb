"""The child process that runs a model. It reads its settings from stdin and prints its address.

Run as a script, so that it loads nothing else of Countersign.
"""

import json
import os
import sys
import threading
from typing import Any


def _leave_with_parent() -> None:
    # The pipe closes however the parent ends, even when it is killed.
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


def parameters(settings: dict[str, Any]) -> Any:
    import xllamacpp

    params = xllamacpp.CommonParams()
    params.model.path = settings["path"]
    params.n_ctx, params.n_parallel, params.ctx_shift = settings["window"], 1, False
    # Stop is noticed between batches.
    params.n_batch = params.n_ubatch = 128
    params.hostnames, params.port, params.api_keys = ["127.0.0.1"], 0, [settings["key"]]
    params.ui, params.offline = False, True
    params.slot_save_path = settings["cache"] + os.sep
    # By default it would hold gigabytes of earlier prompts in memory.
    params.cache_ram_mib = 0
    params.enable_reasoning, params.warmup = 0, False
    params.cpuparams.n_threads = params.cpuparams_batch.n_threads = settings["threads"]
    return params


def main() -> None:
    settings = json.loads(sys.stdin.readline())
    watcher = threading.Thread(target=_leave_with_parent, daemon=True)
    watcher.start()

    import xllamacpp

    server = xllamacpp.Server(parameters(settings))
    print(f"\nready {server.listening_address}", flush=True)
    watcher.join()


if __name__ == "__main__":
    main()
