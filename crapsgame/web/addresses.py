"""Which address friends can reach this casino at."""

from ipaddress import IPv4Address, ip_address
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings
from django.http import HttpRequest

# Bridges and tunnels of containers, virtual machines and VPNs, which a phone can't reach.
_VIRTUAL_PREFIXES = ("br-", "bridge", "tun", "utun", "tap", "wg", "zt", "veth", "vir", "vbox")
_VIRTUAL_WORDS = ("docker", "vmnet", "vmware", "virtualbox", "hyper-v", "tailscale", "vpn")

_listening: tuple[str, int] | None = None


def note_listening(host: str, port: int) -> None:
    global _listening
    _listening = host, port


def shareable_base(request: HttpRequest) -> str | None:
    """The start of a link for other people, such as "http://192.168.1.20:8000".

    None means that only this computer can reach the server.
    """
    if settings.CRAPS_PUBLIC_URL:
        return str(settings.CRAPS_PUBLIC_URL)
    visited = f"{request.scheme}://{request.get_host()}"
    if not _is_this_computer(urlsplit(visited).hostname or ""):
        return visited
    return next(iter(network_bases(*_listening)), None) if _listening else None


def network_bases(host: str, port: int) -> list[str]:
    """Where other devices reach a server bound to this address, the likeliest first."""
    if ip_address(host).is_unspecified:
        return [base(address, port) for address in _network_addresses()]
    return [] if _is_this_computer(host) else [base(host, port)]


def base(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _is_this_computer(host: str) -> bool:
    try:
        address = ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def _network_addresses() -> list[str]:
    ranked = []
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.lower()
        virtual = name.startswith(_VIRTUAL_PREFIXES) or any(word in name for word in _VIRTUAL_WORDS)
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4):
            if not address.is_loopback:
                ranked.append((address.is_link_local, virtual, not address.is_private, address))
    return [str(address) for *_, address in sorted(ranked)]
