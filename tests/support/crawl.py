"""Finds the console's pages by following its links."""

import re
from html.parser import HTMLParser
from urllib.parse import urldefrag, urljoin, urlsplit

_FETCHED = ("href", "src")
_SENT_TO = ("action", "formaction")


class _Addresses(HTMLParser):
    def __init__(self):
        super().__init__()
        self.found = []

    def handle_starttag(self, tag, attrs):
        # Forms send their values back to us, and forms.js adds the prefix to that one `meta`.
        is_meta_for_forms = ("name", "answers-a-form") in attrs
        for name, value in attrs:
            looks_like_one = re.match(r"/\w|https?://", value or "") and name != "value"
            if name in _FETCHED + _SENT_TO or (looks_like_one and not is_meta_for_forms):
                self.found.append((name, value))


def addresses_in(page):
    """Each as its attribute's name and a whole URL. An attribute of any name counts if it looks like one."""
    parser = _Addresses()
    parser.feed(page.text)
    return [(name, urldefrag(urljoin(str(page.url), value)).url) for name, value in parser.found]


def crawl(visitor, start):
    """Gives the answer and its addresses for each path under `start`, once with a query and once without."""
    waiting, seen = [start], set()
    while waiting:
        answer = visitor.get(waiting.pop())
        held = addresses_in(answer) if answer.headers["content-type"].startswith("text/html") else []
        yield answer, held
        for name, url in held:
            if name in _FETCHED and url.startswith(start) and _form_of(url) not in seen:
                seen.add(_form_of(url))
                waiting.append(url)


def _form_of(url):
    """Filters and sort orders would otherwise multiply one page into hundreds."""
    parts = urlsplit(url)
    return parts.path, bool(parts.query)
