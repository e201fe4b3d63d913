"""The socket that the server listens on, and the address by which people reach it."""

import errno
import socket
from ipaddress import ip_address

import ifaddr

from config.environment import BadSetting


def listen(host: str, port: int, option: str = "--port") -> list[socket.socket]:
    if not 0 <= port <= 65535:
        raise BadSetting("The port must be a number from 0 to 65535.")
    host = host.strip("[]")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listeners = [socket.create_server((host, port), family=family, backlog=2048)]
        bound, port = listeners[0].getsockname()[:2]
        if bound == "::":
            # On one socket for both, every IPv4 visitor would be in one IPv6 network.
            listeners.insert(0, socket.create_server(("0.0.0.0", port), backlog=2048))
        return listeners
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise BadSetting(f"Port {port} is in use. Choose another with {option}.") from None
        raise BadSetting(f"Cannot listen on {host} port {port}: {error.strerror}.") from None


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    if ip_address(host).is_unspecified:
        host = _address_on_the_network()
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _address_on_the_network() -> str:
    """This machine's private address if it has one, read from its network adapters."""
    found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips]
    usable = [ip_address(ip) for ip in found if isinstance(ip, str)]
    usable = [ip for ip in usable if not (ip.is_loopback or ip.is_link_local)]
    # Home routers hand out 192.168, and then 10; 172 is usually a container bridge.
    usable.sort(key=lambda ip: {192: 0, 10: 1}.get(ip.packed[0], 2))
    return str(usable[0]) if usable else "127.0.0.1"
