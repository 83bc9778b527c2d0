"""Pages in Chromium. A console error or a request to another host fails the test."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browser import WIDE, signed_in, watch_for_faults
from tests.support.processes import require_program

PATIENCE_MS = 60_000


@pytest.fixture(scope="module")
def layout():
    return "embedded"


@pytest.fixture(scope="module")
def browser():
    """One for each module: while Playwright runs, its event loop keeps other tests from starting one."""
    # The shell is the same engine without the browser's window, and takes less CPU.
    program = shutil.which("chromium-headless-shell") or require_program(
        "chromium", "apt-get install chromium"
    )
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        # Chromium's sandbox refuses to run as root.
        yield playwright.chromium.launch(executable_path=program, chromium_sandbox=os.geteuid() != 0)


@pytest.fixture
def open_page(browser):
    """`open_page(desk, role)` gives a blank page that is signed in, or with `role=None` one that isn't.

    `refusals` lists the HTTP statuses that the test provokes on purpose.
    """
    opened = []

    def make(desk, role="underwriter", viewport=WIDE, refusals=()):
        context = browser.new_context(base_url=desk.url, viewport=viewport)
        context.set_default_timeout(PATIENCE_MS)
        if role:
            visitor = signed_in(desk, role)
            cookies = [
                {"name": cookie.name, "value": cookie.value, "domain": cookie.domain, "path": cookie.path}
                for cookie in visitor.cookies.jar
            ]
            visitor.close()
            context.add_cookies(cookies)
        page = context.new_page()
        opened.append((context, watch_for_faults(page, desk, refusals)))
        return page

    yield make
    faults = [fault for _, found in opened for fault in found]
    for context, _ in opened:
        context.close()
    assert not faults
