"""The manual's pages lead where they say."""

import re

import pytest

from tests.support.processes import REPOSITORY

README = REPOSITORY / "README.md"
MANUAL = sorted(REPOSITORY.glob("docs/*/*.md"))
PAGES = [README, REPOSITORY / "CONTRIBUTING.md", *MANUAL, *sorted(REPOSITORY.glob("deploy/*/README.md"))]


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)


def links(page):
    """Each link within the repository, as its file and its anchor."""
    for address in re.findall(r"\]\(([^)\s]+)\)", prose(page)):
        path, _, anchor = address.partition("#")
        if "://" not in path:
            yield (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(REPOSITORY)))
def test_every_link_leads_to_a_file_and_a_heading(page):
    broken = [
        f"{file.name}#{anchor}"
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert broken == []


def test_the_readme_lists_every_page():
    assert MANUAL
    assert set(MANUAL) - {file for file, _ in links(README)} == set()
