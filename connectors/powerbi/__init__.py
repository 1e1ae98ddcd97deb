"""Power BI: one semantic model, its tables and its measures."""

from collections.abc import Mapping
from urllib.parse import quote

from connectors.i18n import tr
from connectors.kinds import TOKEN
from connectors.powerbi.service import model_path
from connectors.powerbi.source import PowerBiSource
from connectors.powerbi.typed_model import typed_model
from connectors.remote import BrowserSignIn, Kind, RemoteConnector, Setting, web_address


def kind() -> Kind:
    national = tr("Change it only for a national cloud.")
    return Kind(
        label="Power BI",
        summary=tr("Reads a semantic model and its measures."),
        category="bi",
        settings=(
            Setting(
                key="model",
                label=tr("Semantic model's address"),
                help=tr("Open the semantic model in Power BI, and copy the address from your browser."),
                example="https://app.powerbi.com/groups/…/datasets/…/details",
            ),
            Setting(
                key="client_id",
                label=tr("Application (client) ID"),
                help=tr("IT gets it by registering Countersign in Microsoft Entra. It lets you sign in in a browser."),
                required=False,
            ),
            Setting(
                key="tenant",
                label=tr("Directory (tenant) ID"),
                help=tr("It is shown beside the application ID in Microsoft Entra."),
                default="organizations",
            ),
            Setting(
                key=TOKEN,
                label=tr("Access token"),
                help=tr("Only if you do not sign in through the browser. It lasts about an hour."),
                required=False,
                secret=True,
                advanced=True,
            ),
            Setting(
                key="schema",
                label=tr("Columns and measures"),
                help=tr("Only if Power BI will not list them for your account. The model's owner knows their names."),
                example="[Revenue]; Sales[Day] date; Sales[Units] number; Sales[Store] -> Store[ID]; Store[Region]",
                required=False,
                advanced=True,
            ),
            *(
                Setting(key=key, label=label, help=national, default=default, advanced=True)
                for key, label, default in (
                    ("url", tr("Service address"), "https://api.powerbi.com"),
                    ("login_url", tr("Sign-in address"), "https://login.microsoftonline.com"),
                    ("resource", tr("Sign-in resource"), "https://analysis.windows.net/powerbi/api"),
                )
            ),
        ),
        open=lambda setup: RemoteConnector(setup, PowerBiSource(setup, _browser_sign_in(setup.settings))),
        browser_sign_in=_browser_sign_in,
        tidy=_tidy,
    )


def _tidy(typed: dict[str, str]) -> dict[str, str]:
    model_path(typed["model"])
    if typed["schema"]:
        typed_model(typed["schema"])
    return typed | {key: web_address(typed[key]) for key in ("url", "login_url")}


def _browser_sign_in(settings: Mapping[str, str]) -> BrowserSignIn | None:
    if not settings.get("client_id"):
        return None
    authority = f"{settings['login_url']}/{quote(settings['tenant'], safe='')}/oauth2/v2.0"
    return BrowserSignIn(
        authorize_url=f"{authority}/authorize",
        token_url=f"{authority}/token",
        client_id=settings["client_id"],
        scopes=(f"{settings['resource']}/Dataset.Read.All", "offline_access"),
        redirect="http://localhost:0",
    )
