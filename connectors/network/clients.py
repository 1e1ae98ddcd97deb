"""The one place that decides whom to trust, which proxy to use and how long to wait.

A client is built for one address, since the proxy depends on it. The model and MCP SDKs take only httpx2 clients.
"""

import asyncio
import logging
import ssl
import urllib.request
from collections.abc import Callable, Coroutine
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar
from urllib.parse import urlsplit

from connectors.base.errors import NotPermitted, Stopped, Unavailable, causes
from connectors.base.i18n import tr
from connectors.central_policy import managed
from connectors.central_policy.formats import DIRECT
from connectors.central_policy.hosts import is_among, is_this_computer
from connectors.stop import StopSignal

if TYPE_CHECKING:
    import httpx
    import httpx2

CONNECT_SECONDS = 10.0
REPLY_SECONDS = 60.0

T = TypeVar("T")

# Both log whole addresses at INFO, and an address can be a secret (a webhook's, a signed download's).
logging.getLogger("httpx").setLevel(logging.WARNING)
logging.getLogger("httpx2").setLevel(logging.WARNING)


def is_loopback(url: str) -> bool:
    return is_this_computer(urlsplit(url).hostname or "")


def check_address(url: str) -> None:
    """Refuses one that the central policy rules out."""
    managed().check_host(urlsplit(url).hostname or "")


def is_in_clear(url: str) -> bool:
    """Whether others on the network could read what is sent there."""
    return url.strip().lower().startswith("http://") and not is_loopback(url.strip())


def proxy_for(url: str) -> str | None:
    """The central policy's proxy, or else the system's. None for this computer, and for their exceptions."""
    parts, policy = urlsplit(url), managed()
    if is_loopback(url) or is_among(parts.hostname or "", policy.proxy_exceptions or ()):
        return None
    if policy.locks("proxy"):
        return None if policy.proxy == DIRECT else policy.proxy
    proxies = urllib.request.getproxies()
    proxy = proxies.get(parts.scheme) or proxies.get("all")
    if not proxy or urllib.request.proxy_bypass(parts.netloc.rpartition("@")[2]):
        return None
    return proxy if "://" in proxy else f"http://{proxy}"


def client(url: str, reply_seconds: float = REPLY_SECONDS) -> "httpx.Client":
    import httpx

    return _build(httpx.Client, url, httpx.Timeout(reply_seconds, connect=CONNECT_SECONDS), _check)


def async_client(url: str, reply_seconds: float = REPLY_SECONDS) -> "httpx.AsyncClient":
    import httpx

    return _build(httpx.AsyncClient, url, httpx.Timeout(reply_seconds, connect=CONNECT_SECONDS), _check_async)


def sdk_client(url: str, reply_seconds: float = REPLY_SECONDS) -> "httpx2.AsyncClient":
    import httpx2

    return _build(httpx2.AsyncClient, url, httpx2.Timeout(reply_seconds, connect=CONNECT_SECONDS), _check_async)


def _check(url: str, request: Any) -> None:
    """Each request too, since a redirect or a link to the next page can lead to another host, or into plain text."""
    managed().check_host(request.url.raw_host.decode())
    if is_in_clear(str(request.url)):
        managed().check_may_go_unverified()
        if not is_in_clear(url):
            raise not_encrypted(str(request.url))


async def _check_async(url: str, request: Any) -> None:
    _check(url, request)


def not_encrypted(url: str, next_step: str = "") -> NotPermitted:
    return NotPermitted(
        tr("The address of {host} is not encrypted, so nothing was sent.").format(host=urlsplit(url).hostname),
        next_step or tr("Ask IT for an address that begins with https://."),
    )


def _build(kind: Callable[..., T], url: str, timeout: object, check: Callable[[str, Any], object]) -> T:
    import truststore

    check_address(url)
    trust = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    try:
        return kind(
            verify=trust,
            proxy=proxy_for(url),
            timeout=timeout,
            trust_env=False,
            event_hooks={"request": [partial(check, url)]},
        )
    except (ImportError, ValueError):
        # Without the cause: it quotes the proxy's address, which can hold a password.
        raise Unavailable(
            tr("This computer's proxy setting is of a kind that Countersign cannot use."),
            tr("Ask IT for the address of an HTTP proxy."),
        ) from None


def run_until_stopped(work: Coroutine[Any, Any, T], stop: StopSignal) -> T:
    """Block on network work. Stop cancels it, which closes its connections at once."""
    # Not asyncio.run: that would wait for a name look-up that is still under way.
    with closing(asyncio.new_event_loop()) as loop:
        task = loop.create_task(work)
        try:
            with stop.interrupting(lambda: loop.call_soon_threadsafe(task.cancel)):
                return loop.run_until_complete(task)
        except asyncio.CancelledError:
            raise Stopped from None
        finally:
            task.cancel()
            loop.run_until_complete(asyncio.gather(task, return_exceptions=True))
            loop.run_until_complete(loop.shutdown_asyncgens())


def timed_out(error: BaseException) -> bool:
    """Whether a system was reached and then took too long. By name, as httpx and httpx2 share no classes."""
    return any(type(cause).__name__ in ("ReadTimeout", "WriteTimeout") for cause in causes(error))


def bad_certificate(said: str, host: str | None) -> Unavailable:
    """`said` is the TLS library's own account."""
    if "expired" in said or "not yet valid" in said:
        told = tr("The certificate of {host} has expired or is not valid yet, so nothing was sent.")
        return Unavailable(told.format(host=host), tr("Check this computer's date, then tell IT."))
    if "mismatch" in said or "does not match" in said:
        told = tr("The certificate of {host} was made for another name, so nothing was sent.")
        return Unavailable(told.format(host=host), tr("Ask IT for the name that is on the certificate."))
    return Unavailable(
        tr("This computer does not trust the certificate of {host}, so nothing was sent.").format(host=host),
        tr("Ask IT to check the certificate, and to install the company's certificate authority on this computer."),
    )


def unreachable(error: BaseException, url: str) -> Unavailable:
    """A failed connection in business words. It names only the host: the rest of an address can be secret."""
    host = urlsplit(url).hostname
    for cause in (each for each in causes(error) if isinstance(each, ssl.SSLCertVerificationError)):
        return bad_certificate(str(cause), host)
    if any(isinstance(cause, ssl.SSLError) for cause in causes(error)):
        return Unavailable(
            tr("A secure connection to {host} could not be made.").format(host=host),
            tr("Check the address and the port: it may not offer this kind of encryption there."),
        )
    if timed_out(error):
        return Unavailable(tr("{host} took too long to answer.").format(host=host), tr("Try again in a moment."))
    if proxy_for(url):
        return Unavailable(
            tr("{host} could not be reached through this computer's proxy.").format(host=host),
            tr("Check the address and your network, or ask IT to allow this address."),
        )
    return Unavailable(
        tr("{host} could not be reached.").format(host=host),
        tr("Check the address, your network, and that the service is running."),
    )
