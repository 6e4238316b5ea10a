"""Believes a proxy's forwarded headers, when CRAPS_TRUSTED_PROXIES names that proxy."""

from ipaddress import IPv4Address, IPv6Address, ip_address

from django.conf import settings
from django.core import checks

from casino.protocol import Application, Receive, Scope, Send


def behind_proxies(application: Application) -> Application:
    async def forwarded(scope: Scope, receive: Receive, send: Send) -> None:
        # Daphne takes the root path from a header that anyone can send.
        await application({**scope, "root_path": "", **_forwarded(scope)}, receive, send)

    return forwarded


def _forwarded(scope: Scope) -> Scope:
    if not scope.get("client") or not _is_proxy(_address(scope["client"][0])):
        return {}
    believed: Scope = {}
    # Each proxy appends whom it heard from. What stands before the first stranger is hearsay.
    for hop in map(_address, reversed(_values(scope, b"x-forwarded-for"))):
        if hop:
            believed["client"] = (str(hop), 0)
        if not _is_proxy(hop):
            break
    if _values(scope, b"x-forwarded-proto")[-1:] == ["https"]:
        believed["scheme"] = "https" if scope["type"] == "http" else "wss"
    return believed


def _values(scope: Scope, header: bytes) -> list[str]:
    joined = b",".join(value for name, value in scope["headers"] if name == header)
    return joined.decode("latin-1").lower().replace(",", " ").split()


def _address(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address


def _is_proxy(address: IPv4Address | IPv6Address | None) -> bool:
    return address is not None and any(address in net for net in settings.CRAPS_TRUSTED_PROXIES)


def check_proxy_settings(**_: object) -> list[checks.CheckMessage]:
    if settings.CRAPS_PUBLIC_URL.startswith("https://") and not settings.CRAPS_TRUSTED_PROXIES:
        problem = (
            "CRAPS_PUBLIC_URL is https, but no proxy is trusted: pages would redirect for ever."
        )
        hint = "Set CRAPS_TRUSTED_PROXIES to the TLS proxy's address, such as 127.0.0.1."
        return [checks.Error(problem, hint=hint, id="casino.E001")]
    return []
