"""The pages, and what they ask of the server. Whatever may take time runs on a thread."""

import asyncio
import json
import mimetypes
import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from importlib.resources import files
from typing import Any, TypeVar

import segno
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from ballast.play import briefs, commands
from ballast.play.guard import POLICY, Guard
from ballast.play.refusal import Refusal
from ballast.play.requests import AtState, InGame, Move, NewTable, Resignation, body_of, whole_in
from ballast.play.room import Room
from ballast.play.table import Table

T = TypeVar("T")

WAIT = 25.0  # seconds for which a request for news is held
_USE_THE_LINK = "This address needs its secret part. Use the whole link that Ballast printed, or that you were sent."


def application(room: Room, address: str, phone_address: str | None = None, names: Sequence[str] = ()) -> Starlette:
    """The addresses have no path. `names` are those of this machine that it answers to."""
    for kind, suffix in (("text/javascript", ".js"), ("text/css", ".css")):
        mimetypes.add_type(kind, suffix)  # Windows takes them from its registry, which is often wrong
    host, seat = _Host(room, address, phone_address), _Seat(room)
    post = partial(Route, methods=["POST"])
    routes = [
        Mount("/static", StaticFiles(directory=str(files("ballast.play") / "static"))),
        Mount("/drawing", StaticFiles(directory=str(files("ballast.reports") / "static"))),
        Route("/", lambda _: PlainTextResponse(_USE_THE_LINK, HTTPStatus.NOT_FOUND)),
        Route("/seat/{secret}/", seat.page),
        Route("/seat/{secret}/brief", seat.brief),
        Route("/seat/{secret}/asked", seat.asked),
        Route("/seat/{secret}/state", seat.state),
        Route("/seat/{secret}/layout", seat.layout),
        Route("/seat/{secret}/replay", seat.replay),
        post("/seat/{secret}/play", seat.play),
        post("/seat/{secret}/hint", seat.hint),
        post("/seat/{secret}/take-back", seat.take_back),
        post("/seat/{secret}/resign", seat.resign),
        post("/seat/{secret}/again", seat.again),
        Route("/{secret}/", host.page),
        Route("/{secret}/brief", host.brief),
        Route("/{secret}/tables", host.tables, methods=["GET", "POST"]),
        Route("/{secret}/tables/{number:int}", host.close, methods=["DELETE"]),
        Route("/{secret}/code/seat/{link}/", host.code),
    ]
    handlers: Any = {Refusal: _refused}
    return Starlette(routes=routes, middleware=[Middleware(Guard, names)], exception_handlers=handlers)


class _Json(JSONResponse):
    def render(self, content: Any) -> bytes:
        """In ASCII, as a game's text may hold what UTF-8 cannot."""
        return json.dumps(content, separators=(",", ":")).encode()


def _refused(request: Request, refusal: Refusal) -> Response:
    if request.url.path.endswith(("/", "/replay")):
        return PlainTextResponse(str(refusal), refusal.status)
    return _Json({"error": str(refusal)}, refusal.status)


def _page(name: str) -> Response:
    return HTMLResponse((files("ballast.play") / "static" / name).read_bytes())


async def _of_the_game(room: Room, work: Callable[..., T], *arguments: Any) -> T:
    """Run something that calls the game's code outside any table's lock."""
    return await run_in_threadpool(room.venue.on_the_side()(work), *arguments)


class _Host:
    """For whoever has the address that the command printed."""

    def __init__(self, room: Room, address: str, phone_address: str | None) -> None:
        self._room, self._address, self._phone_address = room, address, phone_address

    def _admit(self, request: Request) -> None:
        if not secrets.compare_digest(request.path_params["secret"].encode(), self._room.venue.folder.secret.encode()):
            raise Refusal(_USE_THE_LINK, HTTPStatus.NOT_FOUND)

    async def page(self, request: Request) -> Response:
        self._admit(request)
        return _page("lobby.html")

    async def brief(self, request: Request) -> Response:
        self._admit(request)
        offer = await _of_the_game(self._room, briefs.on_offer, self._room.venue)
        return _Json(offer | {"phone_address": self._phone_address})

    async def tables(self, request: Request) -> Response:
        self._admit(request)
        if request.method != "POST":
            return _Json(await run_in_threadpool(self._room.summaries))
        wanted = await body_of(request, NewTable)
        return _Json(await run_in_threadpool(self._room.open_table, wanted.seats, wanted.first), HTTPStatus.CREATED)

    async def close(self, request: Request) -> Response:
        self._admit(request)
        await run_in_threadpool(self._room.close_table, request.path_params["number"])
        return _Json({})

    async def code(self, request: Request) -> Response:
        """A seat's link, for a phone's camera."""
        self._admit(request)
        self._room.sides_of(link := request.path_params["link"])
        code = segno.make_qr(f"{self._phone_address or self._address}/seat/{link}/")
        picture = code.svg_inline(light="#fff", omitsize=True).replace(
            "<svg", '<svg xmlns="http://www.w3.org/2000/svg"'
        )
        return Response(picture, media_type="image/svg+xml")


class _Seat:
    """For whoever has a link to one side, or to the sides that share a screen."""

    def __init__(self, room: Room) -> None:
        self._room = room

    def _sides(self, request: Request) -> list[int]:
        return self._room.sides_of(request.path_params["secret"])

    async def _table(self, request: Request, side: int | None = None) -> Table:
        if side not in (None, *self._sides(request)):
            raise Refusal(f"This link is not for side {side}.", HTTPStatus.FORBIDDEN)
        return await run_in_threadpool(self._room.table, request.path_params["secret"])

    async def page(self, request: Request) -> Response:
        self._sides(request)
        return _page("table.html")

    async def brief(self, request: Request) -> Response:
        table = await self._table(request)
        game, live = table.booking.game, table.live
        brief = await _of_the_game(self._room, briefs.at_table, self._room.venue, live)
        return _Json(brief | {"game": game, "sides": self._sides(request)})

    async def asked(self, request: Request) -> Response:
        """All that a shared screen fetches while its curtain is down."""
        feed = (await self._table(request)).feeds[self._sides(request)[0]]
        return _Json({"asked": feed.latest["asked"]})

    async def state(self, request: Request) -> Response:
        side, after = whole_in(request, "side", self._sides(request)[0]), request.query_params.get("after")
        feed, news = (await self._table(request, side)).feeds[side], asyncio.Event()
        feed.listeners.add(listener := partial(asyncio.get_running_loop().call_soon_threadsafe, news.set))
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(WAIT):
                    while not (feed.after(after) or self._room.is_closing):
                        await news.wait()
                        news.clear()
        finally:
            feed.listeners.discard(listener)
        return _Json(state) if (state := feed.after(after)) else Response(status_code=HTTPStatus.NO_CONTENT)

    async def layout(self, request: Request) -> Response:
        side, seed = whole_in(request, "side", self._sides(request)[0]), whole_in(request, "seed", 1)
        rules = (await self._table(request, side)).live.rules
        return _Json({"actions": await _of_the_game(self._room, self._room.venue.layout, rules, side, seed)})

    async def replay(self, request: Request) -> Response:
        if (live := (await self._table(request)).live).asked:
            raise Refusal("A replay shows every secret, so it is here only once the game is over.")
        page = await _of_the_game(self._room, briefs.replay_page, self._room.venue, live)
        policy = POLICY.replace("script-src 'self'", "script-src 'unsafe-inline'")  # it is one file, to be saved
        return HTMLResponse(page.encode(errors="replace"), headers={"content-security-policy": policy})

    async def play(self, request: Request) -> Response:
        move = await body_of(request, Move)
        await run_in_threadpool(commands.play, await self._table(request, move.side), move.side, move.at, move.actions)
        return _Json({})

    async def hint(self, request: Request) -> Response:
        asked = await body_of(request, AtState)
        table = await self._table(request, asked.side)
        return _Json({"action": await run_in_threadpool(commands.hint, table, asked.side, asked.at)})

    async def take_back(self, request: Request) -> Response:
        asked = await body_of(request, AtState)
        await run_in_threadpool(commands.take_back, await self._table(request, asked.side), asked.side, asked.at)
        return _Json({})

    async def resign(self, request: Request) -> Response:
        asked = await body_of(request, Resignation)
        await run_in_threadpool(commands.resign, await self._table(request, asked.side), asked.side, asked.game)
        return _Json({})

    async def again(self, request: Request) -> Response:
        asked = await body_of(request, InGame)
        await run_in_threadpool(commands.again, await self._table(request), self._sides(request), asked.game)
        return _Json({})
