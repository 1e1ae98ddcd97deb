"""A connection's settings and secrets as someone has typed them, which can be tried before anything is kept."""

import json
import tempfile
from collections.abc import Callable, Mapping, MutableMapping
from contextlib import closing
from pathlib import Path

from connectors import InvalidInput, StopSignal, tr
from connectors.base.progress import report_progress
from connectors.kinds import ALLOW_UNENCRYPTED, GRANT, TIME_ZONE, Setup, kind_called
from desktop.connections.connection import Connection, Secrets
from desktop.connections.provided import check_allowed
from desktop.connections.transport import check_transport


class Proposal:
    """`typed` holds settings and secrets alike. `from_environment` names a variable for some of the secrets."""

    def __init__(
        self, old: Connection, typed: Mapping[str, str], from_environment: Mapping[str, str] | None = None
    ) -> None:
        self._kind = kind = kind_called(old.kind)
        values = kind.checked({**old.settings, **typed})
        secret = [setting.key for setting in kind.settings if setting.secret]
        for key in sorted((from_environment or {}).keys() - set(secret)):
            raise InvalidInput(
                tr("{system} has no secret called “{name}”.").format(system=kind.label, name=key),
                tr("Choose one of: {names}.").format(names=", ".join(secret)),
            )
        settings = {key: value for key, value in values.items() if key not in secret}
        self.secrets = {key: values[key] for key in secret if values.get(key)}
        self.moved = bool(old.settings) and leads_elsewhere(old.settings, settings)
        variables = {key: name for key, name in old.secrets_from_environment.items() if key not in self.secrets}
        self._named = dict(from_environment or {})
        self.connection = old.but(settings=settings, secrets_from_environment=variables | self._named)
        check_allowed(self.connection)
        check_transport(kind, old.name, settings)

    @property
    def can_use_browser(self) -> bool:
        return self._kind.browser_sign_in(self.connection.settings) is not None

    def sign_in(self, open_page: Callable[[str], object], stop: StopSignal) -> None:
        from connectors.network.clients import check_address
        from connectors.remote.oauth import browser_grant

        if not (how := self._kind.browser_sign_in(self.connection.settings)):
            raise InvalidInput(
                tr("With these settings, “{name}” has no sign-in through the browser.").format(
                    name=self.connection.name
                ),
                tr("Enter the app's ID from IT, or paste a token."),
            )
        check_address(how.authorize_url)
        self.secrets[GRANT] = json.dumps(browser_grant(self.connection.name, how, open_page, stop))

    def check(self, saved: Secrets, stop: StopSignal) -> str:
        """Reach the system and sign in. What worked before is left as it is."""
        trial = self.secrets if self.moved else {key: saved[key] for key in saved if key != GRANT} | self.secrets
        settings = {key: value for key, value in self.connection.settings.items() if key != ALLOW_UNENCRYPTED}
        report_progress(tr("Signing in to {name}…").format(name=self.connection.name))
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            setup = Setup(self.connection.name, Path(folder), settings, trial, self.connection.datasets)
            with closing(self._kind.open(setup)) as connector:
                said = connector.check(stop)
        if GRANT in trial:  # It may have been renewed.
            self.secrets[GRANT] = trial[GRANT]
        return said

    def keep_secrets(self, saved: MutableMapping[str, str]) -> None:
        if self.moved:
            saved.clear()
        # A sign-in through the browser would otherwise win over a token that was given since.
        for key in (GRANT, *self._named) if self.secrets or self._named else ():
            del saved[key]
        saved.update({key: secret for key, secret in self.secrets.items() if key not in self._named})


def leads_elsewhere(old: Mapping[str, str], new: Mapping[str, str]) -> bool:
    """Any setting but the time zone could, so saved secrets do not follow a change to it."""
    return _filled(old) != _filled(new)


def _filled(settings: Mapping[str, str]) -> dict[str, str]:
    return {key: value for key, value in settings.items() if value and key not in (TIME_ZONE, ALLOW_UNENCRYPTED)}
