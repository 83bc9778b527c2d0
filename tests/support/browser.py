"""The console as people reach it: in Chromium, or as plain HTTP with a cookie."""

import re
from urllib.parse import urlsplit

import httpx2

from tests.support.processes import LOOPBACK

WIDE, NARROW = {"width": 1360, "height": 900}, {"width": 390, "height": 800}
MARKUP = '<img src=x onerror="alert(1)"><script>alert(2)</script>'


class Visitor(httpx2.Client):
    """A browser without scripts. It follows redirects."""

    def __init__(self, desk):
        super().__init__(base_url=desk.url, follow_redirects=True, timeout=90, **LOOPBACK)

    def tokens(self, path="/console/sign-in"):
        """The hidden fields that a form on that page would send."""
        return dict(re.findall(r'name="(csrf|once)" value="(\w+)"', self.get(path).text))

    def submit(self, action, files=None, **fields):
        return self.post(action, data=self.tokens("/console") | fields, files=files)


def signed_in(desk, role="underwriter"):
    visitor = Visitor(desk)
    visitor.submit("/console/sign-in", key=desk.key(role)).raise_for_status()
    return visitor


def watch_for_faults(page, desk, refusals):
    """A list that grows with each script error, console error and request to another host."""
    faults = []

    def on_console(message):
        # Chromium logs every 4xx answer, even a form's own refusal.
        is_refusal = re.search(r"responded with a status of (\d+)", message.text)
        if message.type == "error" and not (is_refusal and int(is_refusal[1]) in refusals):
            faults.append(f"{message.text} ({message.location['url']})")

    def on_request(request):
        if urlsplit(request.url.removeprefix("blob:")).netloc != urlsplit(desk.url).netloc:
            faults.append(f"A request to another host: {request.url}")

    page.on("console", on_console)
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("request", on_request)
    return faults


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def overflows(page):
    """Whether the page scrolls sideways."""
    return page.evaluate("() => document.documentElement.scrollWidth > document.documentElement.clientWidth")
