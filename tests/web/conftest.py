import json

import pytest
from playwright.sync_api import sync_playwright

from scripts.chromium import launch
from tests.web.hosting import Host
from tests.web.pages import LAPTOP, PHONE, Device


@pytest.fixture
def host(tmp_path):
    """Starts servers, each on an example's name or an encounter's keys."""
    hosts = []

    def start(source=None, **keys):
        if isinstance(source, dict):
            path = tmp_path / f"encounter-{len(hosts)}.yaml"
            path.write_text(json.dumps({"title": "A skirmish", **source}))
            source = path
        hosts.append(Host(source, **keys))
        return hosts[-1]

    yield start
    for each in hosts:
        each.stop()


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="package")
def idle_devices(browser):
    """A new window costs more than most tests do, so each is used again."""
    return []


@pytest.fixture
def device(browser, idle_devices, host):
    """Opens pages, and fails the test if a script on any of them raised."""
    devices = []

    def open_page(url, kind=LAPTOP, **keys):
        idle = next((each for each in idle_devices if each.is_phone == (kind is PHONE)), None)
        if idle:
            idle_devices.remove(idle)
        devices.append(idle or Device(browser, kind))
        return devices[-1].open(url, **keys)

    yield open_page
    faults = [fault for each in devices for fault in each.faults]
    for each in devices:
        each.wipe()
        idle_devices.append(each)
    assert not faults
