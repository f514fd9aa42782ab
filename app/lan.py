"""This machine's address on the home network, read from its interfaces."""

import re
from ipaddress import IPv4Address, IPv4Network

import ifaddr

EVERYWHERE = "0.0.0.0"

# Likeliest first: home routers favour 192.168, while VPNs and containers take the others.
_HOME_RANGES = [IPv4Network(each) for each in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
_VIRTUAL = re.compile(
    "^(docker|br-|bridge|veth|virbr|vmnet|vmenet|vboxnet|lx[cd]br|u?tun|tap|wg|zt)"
    "|vmware|virtual|hyper-v|vpn|wireguard",
    re.IGNORECASE,
)


def home_addresses() -> list[str]:
    """The addresses that a phone on the same Wi-Fi may reach, likeliest first."""
    found = [
        (bool(_VIRTUAL.search(adapter.nice_name)), rank, each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        for rank, network in enumerate(_HOME_RANGES)
        if isinstance(each.ip, str) and IPv4Address(each.ip) in network
    ]
    return [address for *_, address in sorted(found)]
