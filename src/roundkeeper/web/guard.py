"""The door: every request and socket must bring a token, from our own page, to our own name."""

import re
import socket
from collections.abc import Callable

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from roundkeeper.web.network import LOOPBACK
from roundkeeper.web.seats import Seating

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self' ws://{host}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)
_HEADERS = {
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    # The token is in the address. With `no-referrer`, a page's own Origin may be sent as null.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_NO_TOKEN = (
    "This link is not one of this table's.\n\n"
    "Players: scan the GM's QR code again. GM: open the link that `roundkeeper serve` printed."
)


class Guard:
    def __init__(self, app: ASGIApp, seating: Seating, addresses: Callable[[], list[str]]) -> None:
        self.app, self.seating, self.addresses = app, seating, addresses
        name = socket.gethostname().lower()
        self.names = {LOOPBACK, "localhost", name, f"{name.removesuffix('.local')}.local"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self.app(scope, receive, send)
            return
        headers = Headers(scope=scope)
        problem = self._problem(scope["path"], headers)

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                policy = _POLICY.format(host=LOOPBACK if problem else headers["host"])
                added = _HEADERS | {"Content-Security-Policy": policy}
                MutableHeaders(scope=message).update(added)
            await send(message)

        refusal = PlainTextResponse(problem, 403) if scope["type"] == "http" else WebSocketClose()
        await (refusal if problem else self.app)(scope, receive, with_headers)

    def _problem(self, path: str, headers: Headers) -> str:
        host = headers.get("host", "").lower()
        name = re.sub(r":\d{1,5}$", "", host)
        # Another site's name, pointed at this machine, must not pass for ours.
        if name not in self.names and name not in self.addresses():
            return "This table does not answer to that name."
        if headers.get("origin", f"http://{host}").lower() != f"http://{host}":
            return "This table takes nothing from other sites."
        return "" if self.seating.role(path.removeprefix("/").partition("/")[0]) else _NO_TOKEN
