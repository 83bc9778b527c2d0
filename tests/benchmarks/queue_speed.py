"""Whether the table of cases slows as they pile up, when every one of them awaits a decision."""

import contextlib
import html
import re
import statistics

from loandesk.runtime import open_services
from loandesk.settings import Settings
from tests.benchmarks.rig import seconds_for
from tests.support.browser import signed_in
from tests.support.cases import add_cases, made_up
from tests.support.desk import Desk

SIZES = (2000, 100_000)
_REQUESTS = 30
_VIEWS = {
    "default": "",
    "filter": "risk=high",
    "two_filters_and_a_sort": "branch=Branch+7&findings=yes&sort=amount",
    "sort": "sort=amount",
    "every_stage_in_reverse": "stage=all&sort=branch&reverse=yes",
    "overdue": "stage=open&overdue=yes",
    "rare_search": "q=Renee+Fernandez",
    "common_search": "q=maria",
    "common_words_never_together": "q=maria+omar",
}


def measure(rig):
    return {
        "sqlite": compare([Desk(rig.folder / f"queue-{size}") for size in SIZES]),
        "postgresql": compare(
            [
                Desk(rig.folder / f"queue-pg-{size}", database_url=rig.postgres.new_database())
                for size in SIZES
            ]
        ),
    }


def compare(desks):
    """Median milliseconds for a whole page at each size. The two are asked in turn."""
    with contextlib.ExitStack() as stack:
        for desk, size in zip(desks, SIZES, strict=True):
            stack.callback(desk.close)
            fill(desk, size)
            desk.start()
        return timed(desks)


def fill(desk, size):
    with open_services(Settings(**{"database_url": None} | desk.settings), migrate=True) as services:
        cases = list(made_up(size))
        cases[size // 2][0]["name"] = "Renée Fernández"
        add_cases(services, cases)
    if desk.settings.get("database_url"):
        desk.sql("ANALYZE")  # as autovacuum does within a minute


def timed(desks):
    visitors, figures = [signed_in(desk) for desk in desks], {}
    pages = {name: [f"/console?{query}"] * len(desks) for name, query in _VIEWS.items()}
    pages["deep_page"] = [_deep_page(visitor) for visitor in visitors]
    assert all("Renée Fernández" in each.get(pages["rare_search"][0]).text for each in visitors)
    for name, paths in pages.items():
        pairs = [
            [_seconds(visitor, path) for visitor, path in zip(visitors, paths, strict=True)]
            for _ in range(_REQUESTS)
        ]
        small, large = (statistics.median(times) * 1000 for times in zip(*pairs, strict=True))
        figures[name] = {"ms": [round(small, 1), round(large, 1)], "ratio": round(large / small, 2)}
    return figures


def _seconds(visitor, path):
    return seconds_for(lambda: visitor.get(path).raise_for_status())


def _deep_page(visitor):
    """A page near the end, found from the far end."""
    path = "/console?reverse=yes"
    for _ in range(2):
        path = html.unescape(re.search(r'href="([^"]+)#queue">Next page', visitor.get(path).text)[1])
    return path.replace("reverse=yes&", "")
