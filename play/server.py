"""Listening for browsers."""

import ipaddress
import socket
from dataclasses import dataclass

import ifaddr
import uvicorn

from ballast.play.room import Room
from ballast.play.routes import application
from ballast.sim.errors import InputError, quote

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"
MOST_CONNECTIONS = 1000


@dataclass(frozen=True)
class Door:
    listener: socket.socket
    host: str  # as it was asked for

    @property
    def port(self) -> int:
        return int(self.listener.getsockname()[1])

    @property
    def address(self) -> str:
        return self._url(LOOPBACK if self._bound.is_unspecified else self.host)

    @property
    def phone_addresses(self) -> list[str]:
        """Those by which another device might reach it, with those of a home's network first."""
        if not self._bound.is_unspecified:
            return [] if self._bound.is_loopback else [self.address]
        own = (ipaddress.ip_address(str(ip.ip)) for card in ifaddr.get_adapters() for ip in card.ips if ip.is_IPv4)
        found = [str(each) for each in own if not (each.is_loopback or each.is_link_local)]
        return [self._url(each) for each in sorted(found, key=lambda each: not each.startswith("192.168."))]

    @property
    def _bound(self) -> ipaddress.IPv4Address | ipaddress.IPv6Address:
        return ipaddress.ip_address(self.listener.getsockname()[0])

    def _url(self, host: str) -> str:
        return f"http://{host}:{self.port}"


def open_door(host: str | None, port: int | None, last_port: int | None) -> Door:
    """With no port asked for, the last one keeps old links working, and any free one will do if that is taken."""
    host = EVERYWHERE if (host or "").casefold() == "all" else host or LOOPBACK
    cause = ""
    for each in [port] if port is not None else [*filter(None, [last_port]), 0]:
        try:
            return Door(socket.create_server((host, each)), host)
        except (OSError, ValueError, TypeError) as error:
            cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
    raise InputError(
        f"Cannot listen on {quote(host)}{f', port {port}' if port else ''}: {cause}. Choose another --host or --port."
    )


class Server(uvicorn.Server):
    def __init__(self, room: Room, door: Door) -> None:
        app = application(room, door.address, next(iter(door.phone_addresses), None), [door.host])
        super().__init__(
            uvicorn.Config(
                app, log_level="error", lifespan="off", ws="none", proxy_headers=False, server_header=False,
                limit_concurrency=MOST_CONNECTIONS, timeout_graceful_shutdown=2,
            )
        )  # fmt: skip
        self._room, self._door = room, door
        door.listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)  # or each answer waits 40 ms

    def serve_until_stopped(self) -> None:
        self.run([self._door.listener])

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._room.wind_up()
        await super().shutdown(sockets)
