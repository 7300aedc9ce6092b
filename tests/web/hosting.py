"""A real server on a loopback port, and a bare socket to talk to it with."""

import json
import threading
from itertools import count

import httpx
from websockets.sync.client import connect

from roundkeeper.web.network import listen
from roundkeeper.web.server import Server

PATIENCE = 60

# One for all, since making a client loads every certificate on the machine.
_HTTP = httpx.Client(timeout=PATIENCE, trust_env=False, headers={"Connection": "close"})


class Host:
    def __init__(self, source=None, *, seed=1, port=0, addresses=list):
        self.server = Server(listen(port, lan=False), addresses)
        self.server.open(source and str(source), seed if source else None, {})
        self.room, self.port = self.server.room, self.server.port
        self.gm, self.join = self.room.seating.gm, self.room.seating.join
        self.thread = threading.Thread(target=self.server.run, daemon=True)
        self.thread.start()
        self.clients = []

    @property
    def fight(self):
        return self.room.fight

    def url(self, token, path=""):
        return f"http://127.0.0.1:{self.port}/{token}/{path}"

    def request(self, token, path, method="GET", **keys):
        url = self.url(token, path)
        return _HTTP.request(method, url, **keys)

    def api(self, path, **keys):
        return self.request(self.gm, f"api/{path}", "POST" if keys else "GET", **keys)

    def client(self, token, **keys):
        self.clients.append(Client(self.url(token, "socket").replace("http", "ws", 1), **keys))
        return self.clients[-1]

    def player(self, *names):
        token = self.client(self.join).ask("sit", name=names[0])["result"]
        player = self.client(token)
        player.token = token
        for name in names[1:]:
            player.ask("sit", name=name)
        return player

    def stop(self):
        while self.clients:
            self.clients.pop().socket.close()
        self.server.uvicorn.should_exit = True
        self.thread.join(PATIENCE)


class Client:
    """Keeps the table as a page would, and every byte that it was sent."""

    def __init__(self, url, **keys):
        self.socket = connect(
            url, proxy=None, open_timeout=PATIENCE, max_queue=None, **keys
        ).__enter__()
        self.heard, self.table, self.tokens, self.lines = [], {}, {}, []
        self.ids = count(1)
        self.sync()

    def sync(self):
        self.ask("ping")
        return self

    def ask(self, kind, **fields):
        return self.send(json.dumps({"type": kind, "id": next(self.ids), **fields}))

    def send(self, text):
        self.socket.send(text)
        while True:
            self.heard.append(self.socket.recv(PATIENCE))
            message = json.loads(self.heard[-1])
            if message["type"] == "reply":
                return message
            self.table |= message
            self.tokens |= {token["name"]: token for token in message.get("creatures", ())}
            if log := message.get("log"):
                kept = [line for line in self.lines if line["number"] <= log["keep"]]
                self.lines = kept + log["lines"]

    def order(self, line):
        return self.ask("order", line=line, stamp=self.sync().table["stamp"])

    def play(self, *lines):
        for line in lines:
            reply = self.order(line)
            assert "refusal" not in reply, f"{line}: {reply}"

    def log(self):
        return [line["text"] for line in self.sync().lines]
