"""The routes. All lie under a token, which `Guard` has checked before any is reached."""

import asyncio
import io
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import segno
from fastapi import APIRouter, Depends, FastAPI, HTTPException, Response, WebSocket
from fastapi.responses import FileResponse
from starlette.websockets import WebSocketDisconnect

from roundkeeper.content.importing.pictures import picture_file
from roundkeeper.errors import InputError
from roundkeeper.web import importing, library, odds, prep
from roundkeeper.web.guard import Guard
from roundkeeper.web.replies import as_json, refusal
from roundkeeper.web.room import Room
from roundkeeper.web.screens import Screen

STATIC = Path(__file__).parent / "static"
MOST_SCREENS = 100

# Not left to `mimetypes`, which on Windows takes them from a registry that is often wrong.
_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}


def make_app(room: Room, port: int, addresses: Callable[[], list[str]]) -> FastAPI:
    """`addresses` gives those on which phones can reach this machine."""
    app = FastAPI(openapi_url=None)
    app.add_middleware(Guard, seating=room.seating, addresses=addresses)
    app.add_exception_handler(InputError, refusal)
    files = {p.relative_to(STATIC).as_posix(): p for p in STATIC.rglob("*") if p.suffix in _TYPES}

    async def gm_only(token: str) -> None:
        if room.seating.role(token) != "gm":
            raise HTTPException(403, "Only the GM can do that")

    def join_links() -> list[str]:
        return [f"http://{address}:{port}/{room.seating.join}/" for address in addresses()]

    @app.get("/{token}/")
    async def page() -> Response:
        return await static("index.html")

    @app.get("/{token}/static/{name:path}")
    async def static(name: str) -> Response:
        if name not in files:
            raise HTTPException(404)
        # A page asks for some seventy small files at once, which threads would only slow down.
        return Response(files[name].read_bytes(), media_type=_TYPES[files[name].suffix])

    @app.get("/{token}/picture/{key}")
    async def picture(token: str, key: str) -> Response:
        public = room.fight and room.fight.picture(seat=[])
        may_see = token == room.seating.gm or (public and public.key == key)
        if not (may_see and (path := picture_file(key))):
            raise HTTPException(404)
        return FileResponse(path, media_type=f"image/{path.suffix[1:].replace('jpg', 'jpeg')}")

    @app.websocket("/{token}/socket")
    async def socket(token: str, socket: WebSocket) -> None:
        await _attend(room, Screen(token), socket)

    gm = APIRouter(dependencies=[Depends(gm_only)])

    @gm.get("/links")
    async def links() -> Response:
        return as_json({"lan": join_links(), "here": f"/{room.seating.join}/"})

    @gm.get("/qr/{number}")
    async def qr_code(number: int) -> Response:
        if not 0 <= number < len(links := join_links()):
            raise HTTPException(404)
        drawing = io.BytesIO()
        segno.make_qr(links[number]).save(drawing, kind="svg", light="#fff", omitsize=True)
        return Response(drawing.getvalue(), media_type=_TYPES[".svg"])

    gm.include_router(library.routes(room))
    gm.include_router(odds.routes(room), prefix="/odds")
    gm.include_router(prep.routes(), prefix="/prep")
    gm.include_router(importing.routes(), prefix="/prep")
    app.include_router(gm, prefix="/{token}/api")
    return app


async def _attend(room: Room, screen: Screen, socket: WebSocket) -> None:
    if len(room.screens) >= MOST_SCREENS and screen.token != room.seating.gm:
        await socket.close(reason=f"The limit is {MOST_SCREENS} screens")
        return
    await socket.accept()

    async def deliver() -> None:
        with suppress(WebSocketDisconnect, RuntimeError):
            while (text := await screen.outbox.get()) is not None:
                await socket.send_text(text)
            await socket.close()

    delivering = asyncio.create_task(deliver())
    try:
        room.arrive(screen)
        while (message := await socket.receive())["type"] == "websocket.receive":
            room.hear(screen, message.get("text") or message.get("bytes") or "")
            # Let the news go out before the next message is taken.
            await asyncio.sleep(0)
    finally:
        delivering.cancel()
        room.depart(screen)
