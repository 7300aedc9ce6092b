"""Finds a Chromium for the browser tests and the screenshots, installing one if there is none."""

import os
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

from playwright.sync_api import Browser, Error, Playwright

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "microsoft-edge")
MAC_CHROME = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"
LONGEST_INSTALL = 600


def launch(playwright: Playwright) -> Browser:
    # Another test process may be installing one, and so hold the package manager's lock.
    for install in (None, _from_apt, _from_playwright, _from_apt):
        if install:
            with suppress(OSError, subprocess.SubprocessError):
                install()
        for path in (playwright.chromium.executable_path, *map(shutil.which, NAMES), MAC_CHROME):
            if path and Path(path).exists():
                with suppress(Error):
                    return playwright.chromium.launch(executable_path=path)
        time.sleep(1)
    raise RuntimeError(
        "No Chromium could be found or installed. Install your system's `chromium` package, "
        "or run `.venv/bin/playwright install --with-deps chromium`."
    )


def _from_apt() -> None:
    if shutil.which("apt-get"):
        apt = [*([] if os.geteuid() == 0 else ["sudo", "-n"]), "apt-get", "-qq", "-y"]
        apt += ["-o", f"DPkg::Lock::Timeout={LONGEST_INSTALL}"]
        subprocess.run([*apt, "update"], check=False, timeout=LONGEST_INSTALL)
        packages = ["--no-install-recommends", "chromium", "fonts-liberation"]
        subprocess.run([*apt, "install", *packages], check=True, timeout=LONGEST_INSTALL)


def _from_playwright() -> None:
    command = [sys.executable, "-m", "playwright", "install", "chromium"]
    subprocess.run(command, check=True, timeout=LONGEST_INSTALL)
