"""What identifies a person is taken out, and the figures that a review needs stay in."""

import pytest

from loandesk.reading.scrubbing import scrub


def scrubbed(text):
    return scrub(text, "José Núñez", ["412", "C-9001"], 47)


@pytest.mark.parametrize(
    ("text", "gone"),
    [
        ("Jose Nunez is a nurse", "Nunez"),
        ("Jose\u0301 is a nurse", "Jos"),
        ("Signed JoséNúñez", "ez"),
        ("A nurse, 47, with two cards", "47"),
        ("The applicant (47) rents", "47"),
        ("She is 47 years and rents", "47"),
        ("47F, nurse", "47"),
        ("Turned forty-seven in May.", "seven"),
        ("Born 3rd March 1971", "1971"),
        ("DOB: 12th Jan 1971", "1971"),
        ("birth date 1971-03-03", "1971"),
        ("Application 412 was resent", "412"),
        ("See c-9001.", "9001"),
        ("PAN ABCDE1234F", "1234"),
        ("Call 98765 43210", "43210"),
    ],
)
def test_what_identifies_the_applicant_is_removed(text, gone):
    assert gone not in scrubbed(text)


@pytest.mark.parametrize(
    "text",
    [
        "A ratio of 47% on 47 lakh, over 47 months.",
        "Earns $47,000 and owes 1,470.47.",
        "What if the ratio were 47?",
        "A score of 412, and 5 years in the job.",
    ],
)
def test_figures_that_only_look_like_the_age_or_id_stay(text):
    assert scrubbed(text) == text
