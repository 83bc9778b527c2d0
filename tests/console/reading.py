"""Reads a page of the console as a person does, and its form as a browser does."""

import html
import re
from html.parser import HTMLParser

NEW = "/console/new-applicant"


def words(page, section=None):
    """What a reader sees, of the whole page or of one section."""
    source = page.text.partition(f'id="{section}"')[2].partition("</section>")[0] if section else page.text
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", re.sub("</?bdi>", "", source))).split())


def address(review):
    return f"/console/reviews/{review['id']}"


def marked(page):
    """The names of the inputs that have an error beside them."""
    return set(re.findall(r'name="([\w.]+)" aria-invalid', page.text))


def form_on(page):
    """The text fields and selects as a browser would send them."""
    form = _Form()
    form.feed(page.text)
    areas = re.findall(r'<textarea[^>]* name="(\w+)"[^>]*>\n(.*?)</textarea>', page.text, re.DOTALL)
    fields = form.fields | {name: html.unescape(text) for name, text in areas}
    return {name: re.sub(r"\r?\n", "\r\n", value) for name, value in fields.items()}


class _Form(HTMLParser):
    def __init__(self):
        super().__init__()
        self.fields, self.select = {}, None

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        if tag == "input" and "name" in given:
            value = given.get("value", "")
            is_dropped = given["type"] == "date" and not re.fullmatch(r"\d{4}-\d\d-\d\d", value)
            self.fields[given["name"]] = "" if is_dropped else value
        elif tag in ("select", "datalist"):
            self.select = given.get("name")
        elif tag == "option" and self.select and ("selected" in given or self.select not in self.fields):
            self.fields[self.select] = given["value"]
