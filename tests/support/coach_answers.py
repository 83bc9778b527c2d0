"""The labelled answers that the compliance code is tested and measured on."""

from pathlib import Path

from loandesk.agents.coach.library import library_for

_ANSWERS = Path(__file__).with_suffix(".txt")


def labelled_answers(path=_ANSWERS):
    """(label, answer, cited passages) for each line."""
    label = None
    for line in path.read_text("utf-8").splitlines():
        if line.startswith("["):
            label = line.strip("[]")
        elif line and not line.startswith("#"):
            articles, answer = line.split(" | ", 1)
            yield label, answer, [library_for(None).opening_of(name) for name in articles.split()]
