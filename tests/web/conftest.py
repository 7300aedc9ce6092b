import json

import pytest
from playwright.sync_api import sync_playwright

from scripts.chromium import launch
from tests.web.hosting import Host
from tests.web.pages import LAPTOP, Device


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


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def device(browser, host):
    """Opens pages, and fails the test if a script on any of them raised."""
    devices = []

    def open_page(url, kind=LAPTOP, **keys):
        devices.append(Device(browser, url, kind, **keys))
        return devices[-1]

    yield open_page
    for each in devices:
        each.context.close()
    assert not [fault for each in devices for fault in each.faults]
