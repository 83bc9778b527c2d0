"""A form that couldn't be taken yet. The next page holds it in hidden inputs, so nothing is stored."""

import re
from typing import NamedTuple
from urllib.parse import quote, unquote, urlsplit

from fastapi import Request
from starlette.datastructures import FormData

from loandesk.console import cookies
from loandesk.web.edge import MAX_BODY_BYTES
from loandesk.web.state import base_url

_OWN_PAGE = re.compile(r"/console(?:[/?][!-\[\]-~]*)?")
_PREFIX = "held."


class HeldForm(NamedTuple):
    action: str
    texts: list[tuple[str, str]]
    files: list[str]  # the inputs whose file has to be chosen again, since a page can't hold one

    @property
    def sentences(self) -> list[str]:
        """What is worth copying. Ids, codes and tokens have no spaces."""
        return [text for _, text in self.texts if " " in text.strip()]

    @property
    def for_sign_in(self) -> list[tuple[str, str]]:
        """Under names that can't clash with the sign-in form's own."""
        texts = [(_PREFIX + name, text) for name, text in self.texts]
        return [("held_action", self.action), *texts, *(("held_file", name) for name in self.files)]


def own_page(wanted: str) -> str:
    """Where to go after signing in. Browsers resolve `..`, which could lead out of the console."""
    climbs = ".." in unquote(wanted.partition("?")[0].partition("#")[0]).split("/")
    return wanted if _OWN_PAGE.fullmatch(wanted) and not climbs else "/console"


def address_of(request: Request) -> str:
    return f"{quote(request.url.path)}?{request.url.query}".removesuffix("?")


async def form_to_hold(request: Request) -> HeldForm | None:
    """Only one from our own pages. Another site's would be sent on with a good token."""
    length = request.headers.get("content-length", "")
    if request.method != "POST" or not length.isdecimal() or int(length) > MAX_BODY_BYTES:
        return None
    if not (is_from_our_origin(request) or await cookies.has_csrf_token(request)):
        return None
    sent = (await cookies.form_of(request)).multi_items()
    texts = [(name, value) for name, value in sent if isinstance(value, str) and name != "csrf"]
    files = [name for name, value in sent if not isinstance(value, str) and value.filename]
    return HeldForm(address_of(request), texts, files)


def held_by_sign_in(form: FormData) -> HeldForm | None:
    action = str(form.get("held_action", ""))
    if own_page(action) != action:
        return None
    held = [(name, str(text)) for name, text in form.multi_items() if name.startswith(_PREFIX)]
    texts = [(name.removeprefix(_PREFIX), text) for name, text in held]
    return HeldForm(action, texts, [str(name) for name in form.getlist("held_file")])


def is_from_our_origin(request: Request) -> bool:
    """By headers that only the browser can set. Over plain http it sends just `Origin`."""
    if site := request.headers.get("sec-fetch-site"):
        return site == "same-origin"
    ours = urlsplit(base_url(request))
    return request.headers.get("origin") == f"{ours.scheme}://{ours.netloc}"
