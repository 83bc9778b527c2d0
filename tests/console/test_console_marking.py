"""Where quotes and figures are marked in a text."""

import pytest

from loandesk.console.marking import with_figures_marked, with_quotes_marked


def bracketed(pieces):
    return "".join(f"[{piece.text}]" if piece.is_marked else piece.text for piece in pieces)


@pytest.mark.parametrize(
    ("quotes", "marked"),
    [
        (["owes tax", "tax and rent"], "He [owes tax and rent], sadly."),
        (["owes tax and rent", "tax", "tax"], "He [owes tax and rent], sadly."),
        (["rent", "owes"], "He [owes] tax and [rent], sadly."),
        (["4 years"], "Here 14 years, there [4 years]."),
        (["for 2 years."], "Stable [for 2 years.] Fine."),
        (["for 2 years"], "Stable [for\n2  years]."),
        (["absent", ""], "Nothing."),
        (["नौकर"], "उनकी [नौकरी] चली गई।"),
        (["متأخر في السداد"], "العميل [متأخر في السداد] منذ شهرين"),
    ],
)
def test_every_quote_is_marked_and_the_notes_stay_whole(quotes, marked):
    assert bracketed(with_quotes_marked(marked.replace("[", "").replace("]", ""), quotes)) == marked


@pytest.mark.parametrize(
    ("figures", "marked"),
    [
        (["30"], "[30]% of 300, 130, 30.5, 1.30, 30,000, 4,30,000 or 30 lakh is [30]."),
        (["2"], "A W-2 shows [2]. Then [2] more."),
        (["4.5 million", "1,200"], "INR [4.5 million], or [1,200] of 11,200"),
        (["one"], "Someone, or one of them, for [one] year"),
    ],
)
def test_only_whole_figures_are_marked(figures, marked):
    assert bracketed(with_figures_marked(marked.replace("[", "").replace("]", ""), figures)) == marked
