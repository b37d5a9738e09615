"""Which addresses a link may lead to. Others write the links, so they must not reach into our network."""

import socket
from ipaddress import IPv6Address, ip_address, ip_network

# IPv6 addresses that a gateway turns into the IPv4 address in their last four bytes.
_CARRIES_IPV4 = (ip_network("::ffff:0:0/96"), ip_network("64:ff9b::/96"), ip_network("::/96"))


def is_public(address: str) -> bool:
    ip = ip_address(address)
    if isinstance(ip, IPv6Address):
        if any(ip in network for network in _CARRIES_IPV4):
            ip = ip_address(ip.packed[-4:])
        elif ip.sixtofour:
            ip = ip.sixtofour
        elif ip.is_site_local:
            return False
    return ip.is_global and not (ip.is_multicast or ip.is_reserved)


def is_public_host(host: str) -> bool:
    """Whether every address of the host is public. Raises `OSError` if it has none."""
    return all(is_public(str(found[4][0])) for found in socket.getaddrinfo(host, None))
