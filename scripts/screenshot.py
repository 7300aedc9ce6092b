"""Takes the screenshots in docs/. Run it from the top folder: `python -m scripts.screenshot`."""

import os
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from scripts.chromium import launch
from tests.web.hosting import Host
from tests.web.pages import LAPTOP, PHONE, Device

DOCS = Path(__file__).parent.parent / "docs"


def main() -> None:
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        os.environ["ROUNDKEEPER_HOME"] = home
        browser, host = launch(playwright), Host("ford-2e", seed=4)
        gm = Device(browser, LAPTOP, device_scale_factor=1.5).open(host.url(host.gm))
        phone = Device(browser, PHONE).open(host.url(host.join), "dark").sit("Brenna")
        gm.type_order("Orc: attack nearest", "Archer: shoot nearest", "Grukk: move L5")
        gm.type_order("Brenna: parry", "Tobin: cast bless", "Wren: shoot Grukk", "next")
        while host.fight.prompt.kind != "orders":
            gm.type_order("next")
        gm.type_order("Orc: attack nearest", "Archer: shoot nearest", "Grukk: attack nearest")

        phone.point("Orc 1")
        phone.find(".preview .strike").wait_for()
        phone.page.screenshot(path=DOCS / "phone.png")
        phone.press("Confirm")

        gm.point("Wren")
        gm.hover("Grukk")
        gm.find(".preview .strike").wait_for()
        gm.page.screenshot(path=DOCS / "table.png")
        browser.close()
        host.stop()


if __name__ == "__main__":
    main()
