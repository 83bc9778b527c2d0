"""Ten times the text is about ten times the work. Work is counted here; `make bench` times it."""

import re
import sys
import unicodedata

import pytest

from loandesk.reading.intake_chat import figures as chat_figures
from loandesk.reading.questions.figures import figures_in
from loandesk.reading.scrubbing import scrub
from loandesk.reading.tenure import read_tenure
from loandesk.reading.wording import visible
from tests.benchmarks.reading_growth import READERS, TENURE, repeated


class Work:
    """Function calls, and the characters that the readers' patterns search."""

    def __init__(self):
        self.done = 0

    def of(self, read, text):
        self.done = 0
        sys.setprofile(self._count_call)
        try:
            read(text)
        finally:
            sys.setprofile(None)
        return self.done

    def _count_call(self, *_):
        self.done += 1


class CountedPattern:
    def __init__(self, pattern, work):
        self._pattern, self._work = pattern, work

    def __getattr__(self, name):
        return getattr(self._pattern, name)

    def search(self, text, start=0, end=sys.maxsize):
        found = self._pattern.search(text, start, end)
        self._work.done += (found.end() if found else min(end, len(text))) - start
        return found


@pytest.fixture
def work(monkeypatch):
    work = Work()
    for module in [module for name, module in sys.modules.items() if name.startswith("loandesk.reading")]:
        for name, value in list(vars(module).items()):
            if isinstance(value, re.Pattern):
                monkeypatch.setattr(module, name, CountedPattern(value, work))
    return work


@pytest.mark.parametrize(
    ("reader", "words"),
    [
        ("chat", "home loan "),
        ("chat", "1 year 1 "),
        ("question", "loan 1 "),
        ("question", "score 760 "),
        ("question", "assume 9%. payment? "),
        ("coach", "do it, "),
        ("coach", "you should "),
        ("coach", "you should check and pay "),
        ("coach", "is best for you, "),
        ("figures", "7 "),
        ("scrubbing", "1234567 a "),
        ("scrubbing", "\u200b1"),
    ],
)
def test_ten_times_the_text_is_about_ten_times_the_work(work, reader, words):
    read, limit = READERS[reader]
    tenth, whole = repeated(words, limit // 10), repeated(words, limit)
    read(tenth)  # fills the caches

    assert work.of(read, whole) < 13 * work.of(read, tenth)


def test_notes_that_speak_of_over_fifty_endings_leave_the_tenure_unknown():
    assert read_tenure(TENURE + "I was never fired. " * 50).low == 5
    assert read_tenure(TENURE + "I was never fired. " * 51) is None


def test_no_figure_is_sought_to_the_end_of_a_long_run_of_digit_groups():
    question, chat = figures_in("111," * 500 + "111"), chat_figures.figures_in("111 " * 500 + "100")

    assert max(len(figure.text) for figure in question) <= 40
    assert max(len(figure.text) for figure in chat) <= 40


@pytest.mark.parametrize("read", [scrub, visible, READERS["chat"][0]])
@pytest.mark.parametrize("marks", ["\u0301\u0316", "\u0f73", "\uff9e\u0301"])
def test_a_long_run_of_marks_is_sorted_in_short_pieces(monkeypatch, read, marks):
    normalize, lengths = unicodedata.normalize, []
    monkeypatch.setattr(
        unicodedata, "normalize", lambda form, text: lengths.append(len(text)) or normalize(form, text)
    )

    read(marks * 1000)

    assert max(lengths) <= 30
