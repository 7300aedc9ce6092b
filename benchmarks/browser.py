"""How soon an answer reaches a GM and six phones, from a real server that saves each one.

The screens are sockets that speak as the page does. Drawing in a browser is not counted.
"""

import asyncio
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Any

from websockets.asyncio.client import ClientConnection, connect

from roundkeeper.reading.document import parse_yaml

RULESETS = ("1e", "2e", "4e")
PHONES, ANSWERS = 6, 150
# Under the server's limit on messages, as people are.
PAUSE = 0.06


def encounter(ruleset: str, times: int) -> dict[str, Any]:
    """The five against eight of the other benchmarks, or that many times as many."""
    text = Path(__file__).with_name(f"5v8-{ruleset}.yaml").read_text(encoding="utf-8")
    keys: dict[str, Any] = parse_yaml(text).plain()
    if times > 1:
        keys["map"] = "40x40"
        for column, entries in zip(("N", "AA"), keys["sides"].values(), strict=True):
            for row, entry in enumerate(entries, 3):
                entry |= {"count": int(entry.get("count", 1)) * times, "at": f"{column}{4 * row}"}
    return keys | {"tactics": [*keys["sides"]]}


class Screen:
    def __init__(self, socket: ClientConnection) -> None:
        self.socket = socket
        self.table: dict[str, Any] = {}
        self.updated = 0.0
        self.replies: asyncio.Queue[dict[str, Any]] = asyncio.Queue()
        self.listening = asyncio.create_task(self._listen())

    async def _listen(self) -> None:
        async for text in self.socket:
            message = json.loads(text)
            if message["type"] == "update":
                self.table |= message
                self.updated = time.perf_counter()
            else:
                self.replies.put_nowait(message)

    async def ask(self, kind: str, **fields: Any) -> dict[str, Any]:
        await self.socket.send(json.dumps({"type": kind, **fields}))
        return await self.replies.get()


async def play(link: str, join: str, keys: dict[str, Any]) -> dict[str, list[float]]:
    """Milliseconds for each answer: all of them, and those that were `next`."""
    times: dict[str, list[float]] = {"all": [], "next": []}
    async with AsyncExitStack() as stack:

        async def screen(token: str) -> Screen:
            url = f"ws://{link.split('/')[2]}/{token}/socket"
            made = Screen(await stack.enter_async_context(connect(url, proxy=None, max_size=None)))
            await made.ask("ping")
            return made

        gm, guest = await screen(link.split("/")[3]), await screen(join)
        await gm.ask("offer", name=gm.table["names"][-1], offered=True)
        names = [seat["name"] for seat in gm.table["seats"]][:PHONES]
        phones = {n: await screen((await guest.ask("sit", name=n))["result"]) for n in names}
        await guest.socket.close()
        screens = [gm, *phones.values()]

        async def answer(who: Screen, line: str) -> None:
            start = time.perf_counter()
            reply = await who.ask("order", line=line, stamp=who.table["stamp"])
            # Messages keep their order, so once this is answered every update has arrived.
            await asyncio.gather(*(each.ask("ping") for each in screens))
            if "refusal" not in reply:
                taken = 1000 * (max(each.updated for each in screens) - start)
                for kind in ("all", "next")[: 1 + (line == "next")]:
                    times[kind].append(taken)
            await asyncio.sleep(PAUSE)

        await answer(gm, "begin")
        while len(times["all"]) < ANSWERS:
            if gm.table["fight"]["over"]:
                while gm.table["desk"]["can_undo"]:
                    await answer(gm, "undo")
            for name, phone in phones.items() if keys["ruleset"] != "4e" else ():
                await answer(phone, f"{name}: attack nearest")
            await answer(gm, "next")
    return times


def measure(ruleset: str, times: int) -> str:
    keys = encounter(ruleset, times)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "encounter.yaml"
        path.write_text(json.dumps(keys), encoding="utf-8")
        command = [sys.executable, "-m", "roundkeeper", "serve", str(path), "--seed", "1"]
        server = subprocess.Popen(
            [*command, "--port", "0", "--no-browser"],
            env=os.environ | {"ROUNDKEEPER_HOME": folder},
            stdout=subprocess.PIPE,
            text=True,
        )
        try:
            link = re.findall(r"http://\S+", server.stdout.readline())[0]
            seating = json.loads(next(Path(folder).glob("tables/*.json")).read_text())
            taken = asyncio.run(play(link, seating["join"], keys))
        finally:
            server.terminate()
            peak = os.wait4(server.pid, 0)[2].ru_maxrss
    megabytes = peak / (1024**2 if sys.platform == "darwin" else 1024)
    slow = {
        k: statistics.quantiles(each, n=20, method="inclusive")[-1] for k, each in taken.items()
    }
    return (
        f"Browser table, {ruleset}, {13 * times} creatures: an answer reaches every screen in "
        f"{statistics.median(taken['all']):.0f} ms (median), {slow['all']:.0f} ms (95th "
        f"percentile; `next` alone {slow['next']:.0f} ms); server {megabytes:.0f} MB"
    )


def main() -> None:
    for ruleset in RULESETS:
        for times in (1, 10):
            print(measure(ruleset, times), flush=True)


if __name__ == "__main__":
    main()
