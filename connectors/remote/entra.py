"""Signing in through Microsoft Entra, which is the same for each of Microsoft's systems."""

from collections.abc import Mapping
from urllib.parse import quote

from connectors.base.i18n import tr
from connectors.kinds import TOKEN, BrowserSignIn, Setting


def entra_settings() -> tuple[Setting, ...]:
    return (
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
        cloud_setting("login_url", tr("Sign-in address"), "https://login.microsoftonline.com"),
    )


def cloud_setting(key: str, label: str, default: str) -> Setting:
    return Setting(
        key=key, label=label, help=tr("Change it only for a national cloud."), default=default, advanced=True
    )


def entra_sign_in(settings: Mapping[str, str], *scopes: str) -> BrowserSignIn | None:
    """None until an application has been registered."""
    if not settings.get("client_id"):
        return None
    authority = f"{settings['login_url']}/{quote(settings['tenant'], safe='')}/oauth2/v2.0"
    return BrowserSignIn(
        authorize_url=f"{authority}/authorize",
        token_url=f"{authority}/token",
        client_id=settings["client_id"],
        scopes=(*scopes, "offline_access"),
        redirect="http://localhost:0",
    )
