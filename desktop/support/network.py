"""Checks the way to the addresses in use: the proxy, then each certificate. It sends no secret and no path."""

import asyncio
import ssl
import time
from collections.abc import Collection, Iterator
from urllib.parse import urlsplit

import httpx

from connectors import CountersignError, StopSignal, Unavailable, tr
from connectors.base.errors import causes
from connectors.network import clients
from desktop.support.finding import Finding, failure, tried

SOON_DAYS = 14
_SECONDS = clients.CONNECT_SECONDS


def origin(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}"


def check_proxy(origins: Collection[str], stop: StopSignal) -> Iterator[Finding]:
    # Each proxy, with one of the addresses that go through it.
    proxies = {proxy: url for url in origins if (proxy := clients.proxy_for(url))}
    if not proxies:
        yield Finding("proxy", "skipped", tr("No address in use goes through a proxy."))
    for proxy, url in proxies.items():
        # Without the sign-in that its address can hold.
        yield tried("proxy", lambda: _pass(proxy, url, stop), proxy.rpartition("@")[2].rpartition("://")[2])  # noqa: B023


def check_certificates(origins: Collection[str], stop: StopSignal) -> Iterator[Finding]:
    secure = [url for url in origins if url.startswith("https://")]
    if not secure:
        yield Finding("certificates", "skipped", tr("No address in use begins with https://."))
    for url in secure:
        yield _certificate(url, stop)


def _pass(proxy: str, url: str, stop: StopSignal) -> str:
    async def knock() -> None:
        parts = urlsplit(proxy)
        port = parts.port or (443 if parts.scheme == "https" else 80)
        _, writer = await asyncio.wait_for(asyncio.open_connection(parts.hostname, port), _SECONDS)
        writer.close()

    clients.client(url).close()  # Refuses a kind of proxy that cannot be used.
    try:
        clients.run_until_stopped(knock(), stop)
    except (OSError, ValueError) as error:
        raise Unavailable(
            tr("The proxy does not answer."), tr("Connect to the company's network, or ask IT for the proxy's address.")
        ) from error
    try:
        wants_sign_in = _visit(url, stop)[0] == httpx.codes.PROXY_AUTHENTICATION_REQUIRED
    except httpx.ProxyError as error:
        if not (wants_sign_in := str(error).startswith("407")):
            raise clients.unreachable(error, url) from error
    except httpx.HTTPError:  # Beyond the proxy, and for another check to tell.
        wants_sign_in = False
    if wants_sign_in:
        raise Unavailable(
            tr("The proxy asks for a sign-in."), tr("Ask IT to let Countersign's addresses through without one.")
        )
    return tr("The proxy answers.")


def _certificate(url: str, stop: StopSignal) -> Finding:
    host = urlsplit(url).netloc
    try:
        ends = _visit(url, stop)[1]
    except CountersignError as error:
        return Finding("certificates", "skipped", error.message, subject=host)
    except (httpx.HTTPError, OSError) as error:
        refusal = clients.unreachable(error, url)
        refusal.__cause__ = error
        if any(isinstance(cause, ssl.SSLError) for cause in causes(error)):
            return failure("certificates", refusal, host)
        return Finding("certificates", "skipped", refusal.message, subject=host)
    days = int((ends - time.time()) // 86_400) if ends else None
    if days is not None and days < SOON_DAYS:
        said = tr("The certificate is trusted, but expires within {count} days.").format(count=days + 1)
        return Finding("certificates", "warning", said, tr("Ask IT to renew it."), host, {"days_left": days})
    return Finding("certificates", "ok", tr("This computer trusts the certificate."), "", host, {"days_left": days})


def _visit(url: str, stop: StopSignal) -> tuple[int, float | None]:
    """The status of a bare HEAD, and when the certificate ends, where the system tells that."""

    async def head() -> tuple[int, float | None]:
        async with clients.async_client(url, _SECONDS) as client, client.stream("HEAD", url) as reply:
            tls = reply.extensions["network_stream"].get_extra_info("ssl_object")
            ends = (tls.getpeercert() or {}).get("notAfter") if tls else None
            return reply.status_code, ssl.cert_time_to_seconds(ends) if ends else None

    return clients.run_until_stopped(head(), stop)
