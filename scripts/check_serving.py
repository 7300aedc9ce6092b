"""Checks that the installed roundkeeper serves its page and a fight. Run by check_install.sh."""

import re
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

from websockets.sync.client import connect

PATIENCE = 60


def check(link: str) -> None:
    def fetch(path: str) -> str:
        with build_opener(ProxyHandler({})).open(link + path, timeout=PATIENCE) as reply:
            return str(reply.read(), "utf-8")

    parts = re.findall(r'"(static/[^"]+)"', fetch(""))
    if not (parts and all(map(fetch, parts))):
        sys.exit("The page lacks its scripts or styles.")
    with connect(link.replace("http", "ws", 1) + "socket", proxy=None) as socket:
        if "Brenna" not in str(socket.recv(PATIENCE)):
            sys.exit("The table does not show the fight.")


def main() -> None:
    serve = [sys.executable, "-m", "roundkeeper", "serve", "ford-2e", "--port=0", "--no-browser"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            check(server.stdout.readline().split()[-1])
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
