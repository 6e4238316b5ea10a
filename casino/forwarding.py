"""Who a request is from, and how it came, when a proxy, a tunnel or a load balancer sent it on."""

from ipaddress import IPv4Address, IPv6Address, ip_address

from django.conf import settings
from django.core import checks
from django.http.request import split_domain_port

from casino.protocol import Application, Receive, Scope, Send


def behind_proxies(application: Application) -> Application:
    async def forwarded(scope: Scope, receive: Receive, send: Send) -> None:
        # Daphne takes the root path from a header that anyone can send.
        believed = {"root_path": "", **_tunnelled(scope), **_forwarded(scope), **_probed(scope)}
        await application({**scope, **believed}, receive, send)

    return forwarded


def _tunnelled(scope: Scope) -> Scope:
    """With no settings, a request may say that it came over TLS: that harms nobody else."""
    if settings.CRAPS_PUBLIC_URL:
        return {}
    is_own_page = _values(scope, b"origin") == [f"https://{_host(scope)}"]
    peer = _address(scope["client"][0]) if scope.get("client") else None
    is_local_tunnel = peer and peer.is_loopback and _says_https(scope)
    return _secure(scope) if is_own_page or is_local_tunnel else {}


def _probed(scope: Scope) -> Scope:
    """A health check knows the machine's address, and not the casino's name."""
    if scope.get("path") != "/healthz":
        return {}
    name, _ = split_domain_port(_host(scope))
    if name and not _address(name.strip("[]")):
        return {}
    others = [(key, value) for key, value in scope["headers"] if key != b"host"]
    return {"headers": [*others, (b"host", b"localhost")]}


def _forwarded(scope: Scope) -> Scope:
    """Only from the addresses in CRAPS_TRUSTED_PROXIES."""
    if not scope.get("client") or not _is_proxy(_address(scope["client"][0])):
        return {}
    believed: Scope = {}
    # Each proxy appends whom it heard from. What stands before the first stranger is hearsay.
    for hop in map(_address, reversed(_values(scope, b"x-forwarded-for"))):
        if hop:
            believed["client"] = (str(hop), 0)
        if not _is_proxy(hop):
            break
    return {**believed, **_secure(scope)} if _says_https(scope) else believed


def _says_https(scope: Scope) -> bool:
    return _values(scope, b"x-forwarded-proto")[-1:] == ["https"]


def _secure(scope: Scope) -> Scope:
    return {"scheme": "https" if scope["type"] == "http" else "wss"}


def _host(scope: Scope) -> str:
    return "".join(_values(scope, b"host"))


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
