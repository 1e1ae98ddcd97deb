"""Fetches a model from Hugging Face. The hub's own downloader cannot be stopped, so only its addresses are used."""

import hashlib
import os
import re
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import httpx
import psutil
from filelock import FileLock, Timeout
from huggingface_hub import hf_hub_url

from connectors import StopSignal, Unavailable, tr
from connectors.network import clients
from desktop.models.downloadable import Downloadable
from desktop.models.runtime import check_model_file, require_extra

# In a row that brought no new bytes.
ATTEMPTS = 3
RETRY_SECONDS = 1.0
OTHER_PROGRAMS_BYTES = 2 * 10**9
# Sizes and ranges must be those of the file, not of a compressed form.
_AS_STORED = {"Accept-Encoding": "identity"}


@dataclass(frozen=True)
class _Remote:
    url: str
    size: int
    # The hub's tag for this content: the SHA-256 of a large file.
    tag: str
    # Named after the tag, so that a file that changed on the hub is never joined to the start of the old one.
    local: Path

    @property
    def have(self) -> int:
        return self.local.stat().st_size if self.local.exists() else 0


def download(model: Downloadable, target: Path, progress: Callable[[int, int, str], object], stop: StopSignal) -> None:
    require_extra("xllamacpp", "psutil", *(("gguf", "ml_dtypes", "safetensors") if model.needs_converting else ()))
    _check_memory(model)
    folder = target.with_suffix(".download")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(target.with_suffix(".lock"), blocking=False):
            files = _fetch_all(model, folder, progress, stop)
            result = files[model.files[0]]
            if model.needs_converting:
                from desktop.models.convert import convert

                result, what = folder / target.name, tr("Preparing {name}").format(name=model.name)
                convert(files, result, lambda done, total: progress(done, total, what), stop)
            check_model_file(result)
            result.replace(target)
            shutil.rmtree(folder, ignore_errors=True)
    except Timeout as error:
        raise Unavailable(
            tr("{name} is already being downloaded.").format(name=model.name), tr("Wait for that to finish.")
        ) from error
    except OSError as error:
        raise Unavailable(
            tr("The model could not be saved in {folder}.").format(folder=target.parent),
            tr("Check that there is room and that you may write there, then download it again."),
        ) from error


def _fetch_all(
    model: Downloadable, folder: Path, progress: Callable[[int, int, str], object], stop: StopSignal
) -> dict[str, Path]:
    remotes = {name: _look_up(model, name, folder, stop) for name in model.files}
    for stale in set(folder.iterdir()) - {remote.local for remote in remotes.values()}:
        stale.unlink()
    total = sum(remote.size for remote in remotes.values())
    missing = total - sum(remote.have for remote in remotes.values())
    _check_room(folder, missing + (model.disk_bytes if model.needs_converting else 0))
    what, done = tr("Downloading {name}").format(name=model.name), 0
    for remote in remotes.values():
        _fetch(remote, lambda have, before=done: progress(before + have, total, what), stop)  # type: ignore[misc]
        _verify(remote, stop)
        done += remote.size
    return {name: remote.local for name, remote in remotes.items()}


def _look_up(model: Downloadable, name: str, folder: Path, stop: StopSignal) -> _Remote:
    url = hf_hub_url(model.repository, name, endpoint=os.environ.get("HF_ENDPOINT"))

    if clients.is_in_clear(url):
        clients.check_address(url)
        raise clients.not_encrypted(url)

    async def head() -> httpx.Response:
        async with clients.async_client(url) as client:
            return await client.head(url, headers=_AS_STORED, follow_redirects=True)

    try:
        response = clients.run_until_stopped(head(), stop)
    except httpx.HTTPError as error:
        raise clients.unreachable(error, url) from error
    # A large file lies on another host. The hub describes it in its redirect.
    hub = next((step.headers for step in response.history if "x-linked-etag" in step.headers), response.headers)
    tag = hub.get("x-linked-etag", hub.get("etag", "")).removeprefix("W/").strip('"')
    size = hub.get("x-linked-size", response.headers.get("content-length", ""))
    if not (response.is_success and tag and size.isdecimal()):
        raise Unavailable(
            tr("{host} did not hand out {name}.").format(host=httpx.URL(url).host, name=model.name),
            tr("Try again later, ask IT whether the site is blocked, or add a GGUF file that you already have."),
        )
    return _Remote(url, int(size), tag, folder / f"{hashlib.sha256(tag.encode()).hexdigest()[:16]}-{name}")


def _check_memory(model: Downloadable) -> None:
    if (fitted := psutil.virtual_memory().total) < model.memory_bytes + OTHER_PROGRAMS_BYTES:
        raise Unavailable(
            tr("This model needs a computer with {needed:.0f} GB of memory, and this one has {fitted:.0f} GB.").format(
                needed=(model.memory_bytes + OTHER_PROGRAMS_BYTES) / 1e9, fitted=fitted / 1e9
            ),
            tr("Use a model service instead, or ask IT for a model on a shared server."),
        )


def _check_room(folder: Path, needed: int) -> None:
    free = shutil.disk_usage(folder).free
    if free < needed:
        raise Unavailable(
            tr("This model needs {needed:.1f} GB of disk space, and {free:.1f} GB is free.").format(
                needed=needed / 1e9, free=free / 1e9
            ),
            tr("Free some space, or choose a smaller model."),
        )


def _fetch(remote: _Remote, progress: Callable[[int], object], stop: StopSignal) -> None:
    fruitless, furthest = 0, remote.have
    progress(furthest)
    while remote.have < remote.size:
        cause = None
        try:
            clients.run_until_stopped(_stream(remote, progress), stop)
        except httpx.HTTPError as error:
            cause = error
        fruitless = 0 if remote.have > furthest else fruitless + 1
        furthest = max(furthest, remote.have)
        if fruitless == ATTEMPTS:
            raise Unavailable(
                tr("The download was cut off."), tr("Start it again: it goes on from where it stopped.")
            ) from cause
        stop.wait(fruitless * RETRY_SECONDS)


async def _stream(remote: _Remote, progress: Callable[[int], object]) -> None:
    headers = _AS_STORED | ({"Range": f"bytes={remote.have}-"} if remote.have else {})
    async with (
        clients.async_client(remote.url) as client,
        client.stream("GET", remote.url, headers=headers, follow_redirects=True) as response,
    ):
        response.raise_for_status()
        # A server that ignores the range sends the whole file.
        with remote.local.open("ab" if response.status_code == 206 else "wb") as file:
            async for chunk in response.aiter_bytes():
                file.write(chunk)
                progress(file.tell())


def _verify(remote: _Remote, stop: StopSignal) -> None:
    sound = remote.have == remote.size
    if sound and re.fullmatch("[0-9a-f]{64}", remote.tag):
        digest = hashlib.sha256()
        with remote.local.open("rb") as file:
            while block := file.read(1 << 22):
                stop.check()
                digest.update(block)
        sound = digest.hexdigest() == remote.tag
    if not sound:
        remote.local.unlink()
        raise Unavailable(tr("The download arrived damaged, and was discarded."), tr("Download it again."))
