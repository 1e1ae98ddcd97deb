"""The kinds of system that can be connected. One declaration yields the form in the window and the `--set` keys."""

import logging
from collections.abc import Callable, Mapping, MutableMapping
from dataclasses import dataclass, field, replace
from importlib import import_module
from pathlib import Path
from typing import Literal
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from connectors.base.errors import InvalidInput, SignInNeeded
from connectors.base.i18n import tr
from connectors.base.value import Value
from connectors.connector import Connector

# Another package adds a kind by naming, in this group, a function that returns a `Kind`.
ENTRY_POINTS = "countersign.connectors"
# Each module has such a function, called `kind`.
BUILT_IN = {
    "salesforce": "connectors.systems.salesforce",
    "veeva": "connectors.systems.salesforce.veeva",
    "hubspot": "connectors.systems.hubspot",
    "dynamics": "connectors.systems.dynamics",
    "tryton": "connectors.systems.tryton",
    "powerbi": "connectors.systems.powerbi",
    "superset": "connectors.systems.superset",
    "metabase": "connectors.systems.metabase",
    "postgres": "connectors.systems.postgres",
    "smtp": "connectors.systems.smtp",
    "microsoft365": "connectors.systems.microsoft365",
    "slack": "connectors.systems.slack",
    "teams": "connectors.systems.teams",
    "webhook": "connectors.systems.webhook",
    "mcp": "connectors.systems.mcp",
}

# Two secrets of a connection: a pasted token, and what a sign-in through the browser gave, as JSON.
TOKEN, GRANT = "token", "grant"
TIME_ZONE = "time_zone"
# A setting of every kind, which no connector sees: the person's choice to do without encryption.
ALLOW_UNENCRYPTED = "allow_unencrypted"

Category = Literal["crm", "bi", "database", "messages", "tools"]


class Setting(Value):
    key: str
    label: str
    # Where to find the value, for someone who is not technical.
    help: str = ""
    example: str = ""
    default: str = ""
    required: bool = True
    # Kept in the keyring, and given to the connector in `Setup.secrets`.
    secret: bool = False
    # Each allowed value, with its label.
    choices: dict[str, str] = {}
    # Most people leave it as it is.
    advanced: bool = False


class BrowserSignIn(Value):
    """OAuth's code flow with PKCE, for a public client."""

    authorize_url: str
    token_url: str
    client_id: str
    scopes: tuple[str, ...]
    # As the vendor wants it registered. Port 0 stands for any free port.
    redirect: str = "http://localhost:0/callback"
    # Added to the authorisation request.
    parameters: dict[str, str] = {}


@dataclass(frozen=True)
class Setup:
    """All that a connector is opened with. Opening is quick, and reaches no system."""

    name: str
    # Its own, for what it must remember. Never for a secret.
    folder: Path
    # Every setting that is no secret, with defaults filled in.
    settings: Mapping[str, str] = field(default_factory=dict)
    secrets: MutableMapping[str, str] = field(default_factory=dict, repr=False)
    # The chosen ones. With none, those that the connector suggests.
    datasets: tuple[str, ...] = ()

    def secret(self, key: str) -> str:
        if not (found := self.secrets.get(key)):
            raise SignInNeeded(self.name)
        return found

    def source(self, system: str) -> str:
        """What a figure's source is called: "Europe (Salesforce)"."""
        return self.name if system.casefold() in self.name.casefold() else f"{self.name} ({system})"


@dataclass(frozen=True)
class Kind:
    label: str
    # One line on what it reads and writes.
    summary: str
    category: Category
    settings: tuple[Setting, ...]
    open: Callable[[Setup], Connector]
    writes: bool = False
    # None where these settings allow no sign-in through the browser.
    browser_sign_in: Callable[[Mapping[str, str]], BrowserSignIn | None] = lambda settings: None
    # Given what was typed, secrets too, returns it as it should be kept. Raises `InvalidInput` for what cannot work.
    tidy: Callable[[dict[str, str]], dict[str, str]] = lambda typed: typed
    # Whether these settings reach another computer without encryption. An http:// address is noticed anyway.
    unencrypted: Callable[[Mapping[str, str]], bool] = lambda settings: False
    # Its address says so itself where it asks for less, as PostgreSQL's does with sslmode.
    names_its_transport: bool = False

    def checked(self, typed: Mapping[str, str]) -> dict[str, str]:
        """With defaults filled in. A missing secret is no fault here: it is asked for when signing in."""
        known = {setting.key: setting for setting in self.settings}
        for key in sorted(typed.keys() - known.keys()):
            raise InvalidInput(
                tr("{system} has no setting called “{name}”.").format(system=self.label, name=key),
                tr("Choose one of: {names}.").format(names=", ".join(known)),
            )
        values = {key: typed.get(key, "") if each.secret else typed.get(key, "").strip() for key, each in known.items()}
        values = {key: value or known[key].default for key, value in values.items()}
        for key, setting in known.items():
            if setting.required and not setting.secret and not values[key]:
                raise InvalidInput(
                    tr("{field} cannot be empty.").format(field=f"{setting.label} ({key})"), setting.help
                )
            if setting.choices and values[key] and values[key] not in setting.choices:
                raise InvalidInput(
                    tr("“{value}” is not a choice for {field}.").format(value=values[key], field=setting.label),
                    tr("Choose one of: {names}.").format(names=", ".join(setting.choices)),
                )
        if values.get(TIME_ZONE):
            zone_called(values[TIME_ZONE])
        allowed = {ALLOW_UNENCRYPTED: "yes"} if values.pop(ALLOW_UNENCRYPTED, "") == "yes" else {}
        return self.tidy(values) | allowed


def time_zone_setting() -> Setting:
    return Setting(
        key=TIME_ZONE,
        label=tr("Time zone"),
        help=tr("Decides which day a time of day belongs to. Leave it empty to use the system's own."),
        example="Asia/Shanghai",
        required=False,
        advanced=True,
    )


def zone_called(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise InvalidInput(
            tr("There is no time zone called “{name}”.").format(name=name),
            tr("Write it like Asia/Shanghai or Europe/London."),
        ) from None


def kind_names() -> list[str]:
    from importlib.metadata import entry_points

    return list(dict.fromkeys([*BUILT_IN, *sorted(entry_points(group=ENTRY_POINTS).names)]))


def kind_called(name: str) -> Kind:
    """Worded in the present language."""
    kind = _declared(name)
    choice = Setting(
        key=ALLOW_UNENCRYPTED,
        label=tr("Allow an unencrypted address"),
        help=tr("Others on the network could then read your sign-in and your data."),
        required=False,
        choices={"no": tr("No"), "yes": tr("Yes")},
        default="no",
        advanced=True,
    )
    return kind if kind.names_its_transport else replace(kind, settings=(*kind.settings, choice))


def _declared(name: str) -> Kind:
    from importlib.metadata import entry_points

    if name in BUILT_IN:
        built_in: Kind = import_module(BUILT_IN[name]).kind()
        return built_in
    for point in entry_points(group=ENTRY_POINTS, name=name):
        try:
            added: Kind = point.load()()
        except Exception as error:
            logging.getLogger(__name__).exception("A connector could not be loaded")
            raise InvalidInput(
                tr("The connector “{name}” could not be loaded.").format(name=name), tr("Ask IT to install it again.")
            ) from error
        return added
    raise InvalidInput(
        tr("Countersign cannot connect to “{name}”.").format(name=name),
        tr("Choose one of: {names}.").format(names=", ".join(kind_names())),
    )
