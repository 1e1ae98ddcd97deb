"""The check-up. It contacts only what is set up, and signs, sends and changes nothing."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from connectors import CountersignError, Stopped, StopSignal, tr
from connectors.central_policy import managed, place
from connectors.kinds import kind_called, kind_names
from connectors.network.clients import check_address
from desktop.connections.connection import Connection
from desktop.models.allowed import why_not
from desktop.models.trial import try_out
from desktop.support import computer, network
from desktop.support.finding import Check, Finding, failure, tried
from desktop.workspace import Workspace


def examine(folder: Path, opened: Workspace | Exception, stop: StopSignal) -> Iterator[Finding]:
    """`opened` is the workspace in that folder, or why it could not be opened."""
    workspace, trouble = (None, opened) if isinstance(opened, Exception) else (opened, None)
    checks: dict[Check, Callable[[], Iterator[Finding]]] = {
        "installation": computer.check_installation,
        "policy": partial(_policy, workspace),
        "keyring": computer.check_keyring,
        "store": partial(computer.check_store, folder, trouble, stop),
    }
    if workspace:
        checks |= {
            "team": partial(_team, workspace),
            "model": partial(_model, workspace, stop),
            "proxy": lambda: network.check_proxy(_origins(workspace), stop),
            "certificates": lambda: network.check_certificates(_origins(workspace), stop),
            "connection": partial(_connections, workspace, stop),
        }
    for check, run in checks.items():
        stop.check()
        try:
            yield from run()
        except Stopped:
            raise
        except Exception as error:  # One check that breaks does not hide the others.
            yield failure(check, error)
    if not workspace:
        for check in ("team", "model", "proxy", "certificates", "connection"):
            yield Finding(check, "skipped", tr("This can be checked once the workspace opens."))


def _policy(workspace: Workspace | None) -> Iterator[Finding]:
    policy = managed()
    problems = workspace.managed_problems() if workspace else policy.problems
    for problem in problems:
        # A misspelt key is somebody's own text.
        facts = {"key": problem.key if problem.key in {key.name for key in policy.declared()} else "other"}
        yield Finding("policy", "failed", problem.message, problem.next_step, problem.key[:80], facts)
    keys = [each.key for each in policy.listed()]
    if keys and not problems:
        said = tr("Set in {place}: {names}.").format(place=place(), names=", ".join(keys))
        yield Finding("policy", "ok", said, facts={"keys": keys})
    elif not problems:
        yield Finding("policy", "skipped", tr("Nothing is set in {place}.").format(place=place()))


def _team(workspace: Workspace) -> Iterator[Finding]:
    if team := workspace.team_choice.joined:

        def sign_in() -> str:
            news = team.store().news(workspace.policy.version, {})
            return tr("Signed in to {team} as “{login}”.").format(team=news.team, login=team.login)

        yield tried("team", sign_in, polls=bool(team.poll_seconds))
    elif managed().team_store:
        said = tr("Your organisation has a team store, which this desk has not joined.")
        yield Finding("team", "warning", said, tr("Join it under Settings › Team."))
    else:
        yield Finding("team", "skipped", tr("This computer has not joined a team."))


def _model(workspace: Workspace, stop: StopSignal) -> Iterator[Finding]:
    if model := workspace.model():
        facts = {"kind": type(model).__name__, "hosted": bool(model.info.sends_to)}
        yield tried("model", partial(try_out, model, stop), model.info.name, **facts)
        return
    chosen = workspace.store.setting("model")
    if refusal := next((why_not(entry) for entry in workspace.models.entries() if entry.name == chosen), None):
        yield failure("model", refusal, chosen)
    else:
        yield Finding("model", "skipped", tr("No model is in use."))


def _connections(workspace: Workspace, stop: StopSignal) -> Iterator[Finding]:
    def sign_in(connection: Connection) -> str:
        return workspace.connections.connector(connection).check(stop)

    connections = workspace.connections.all()
    if not connections:
        yield Finding("connection", "skipped", tr("No system is connected."))
    for each in connections:
        stop.check()
        kind = each.kind if each.kind in kind_names() else "other"
        yield tried("connection", partial(sign_in, each), each.name, kind=kind, writing=each.writing)


def _origins(workspace: Workspace) -> list[str]:
    """Of the model in use and of each connection. What is wrong with either is told by its own check."""
    urls = []
    with suppress(CountersignError):
        if (model := workspace.model()) and not managed().locks("model_file"):
            added = {entry.name: entry.url for entry in workspace.models.entries()}
            urls.append(os.environ.get("COUNTERSIGN_MODEL_URL") or added.get(model.info.name, ""))
    for connection in workspace.connections.all():
        with suppress(CountersignError):
            # An advanced setting can name a sign-in service that this connection never uses.
            usual = (each.key for each in kind_called(connection.kind).settings if not each.advanced)
            urls += [connection.settings.get(key, "") for key in usual]
    allowed = []
    for url in urls:
        with suppress(CountersignError, ValueError):
            if url.startswith(("http://", "https://")):
                check_address(url)
                allowed.append(network.origin(url))
    return list(dict.fromkeys(allowed))
