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
        ("47M, nurse", "47"),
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


FIGURES = [
    "Wants 1250000.50 in all",
    "Wants 12500000",
    "Wants 123456789.50",
    "Wants $125000000",
    "Wants ₹ 125000000",
    "Wants Rs. 125000000/-",
    "Wants INR125000000",
    "Wants AED1250000",
    "Wants rupees 123456789",
    "Wants 125000000 rupees",
    "Wants 123456789 €",
    "A loan of 125000000",
    "A turnover of 2500000000",
    "Wants 1 250 000,50",
    "Wants 1\u202f250\u202f000,50\u00a0€",
    "Wants 125 000 000",
    "Wants € 123 456 789",
    "Wants 12,50,000.50",
    "Wants 12,34,56,789",
    "Wants 1,234,567,890.12",
    "Wants 1.250.000,50",
    "Wants 125.000.000",
    "Wants 1'250'000.50",
    "Wants १२५००००.५०",
    "Wants １２５００００．５０",
    "Wants (1250000.50)",
    "Up by +1250000.50",
    "Up by +1 250 000",
    "It is 1250000 720",
    "Wants 500000@9.5%",
    "What I owe—52000—is on cards",
    "EMI-15000",
    "Earns 50000-60000",
    "Earns 50000 – 60000",
    "Earns 52340-61875",
    "Between $72340-81875",
    "Pays 500-1000 a month",
    "Roughly 1250000.50-1500000.75",
    "Roughly 1 250 000–1 500 000",
    "Roughly 1,250,000-1,500,000",
    "There 2017-2021",
    "There 2012-2016 2017-2021",
    "There 2017–2021 (4 years)",
    "There 03/2017-11/2021",
    "Joined 2019-03-12",
    "Joined 2019-03-12 10:30",
    "Joined 12/03/2019 5 years ago",
    "There 12/03/2019 - 15/04/2021",
    "There 12.03.2019-15.04.2021",
    "There 3/12/19-4/15/21",
    "Paid 2021-04-15 52340",
    "Has 720/750",
    "Has 720/750/780",
    "Scores of 712/748/781",
    "Scores: 712 748 781",
    "Paid 5000 6000 7000 8000",
    "Paid 1200, 1340, 1475, 2210",
    "Balances 12345 6789 23456",
    "Paid 1250.50 1340.25 1475.00",
    "In 2017 2018 2019 2020",
    "Made 50000 (2019) 60000 (2020)",
    "Made\n45000\n52000\n61000",
    "Left in 2017. 50000 was saved",
    "Wants 1234567 36 months",
    "Over 12/24/36/48/60 months",
    "A ratio of 0.4333333333",
    "A ratio of 43.33333333%",
]
NUMBERS = [
    "4111 1111 1111 1111",
    "4000 0566 5566 5556",
    "3782 822463 10005",
    "2345 6789 0123",
    "123 45 6789",
    "046 454 286",
    "98765 43210",
    "+91 98765 43210",
    "+91 98000 12000",
    "415 555 2671",
    "415 555 2000",
    "(415) 555 2671",
    "+1 (800) 500 1000",
    "+44 (0) 20 7946 0958",
    "020 7946 0958",
    "06 12 03 19 78",
    "0475 12 03 45",
    "612 345 678",
]
SEPARATORS = [
    *("", " ", "   ", "\t", "\n", "\r\n", "\u00a0", "\u2009", "\u202f", "\u3000"),
    *("-", "\u2011", "\u2012", "–", "—", "−", "－", " – ", "/", " / ", "／", "\\", ".", "·", "_"),
    *("\u200b", "\u2060", "\u00ad", "\ufeff", " \u200e"),
]
DIGITS = ["0123456789", "０１２３４５６７８９", "०१२३४५६७८९", "٠١٢٣٤٥٦٧٨٩"]
AMONG_FIGURES = [
    ("Wants 1250000.50 9876543210", "Wants 1250000.50 [number]"),
    ("Owes $5000 415-555-2671", "Owes $5000 [number]"),
    ("On 2019-03-12 4111 1111 1111 1111", "On 2019-03-12 [number]"),
    ("98765 43210 Rs 500", "[number] Rs 500"),
    ("98765 43210 Rs. 500", "[number] Rs. 500"),
    ("Owes $500 415 555 2671", "Owes $500 [number]"),
    ("Try 415 555 2671.5 years in the job", "Try [number] years in the job"),
    ("Balance 4111 1111 1111 1111", "Balance [number]"),
    ("For payments 415 555 2671", "For payments [number]"),
    ("Salary 9876543210", "Salary [number]"),
    ("Rs 9876543210", "Rs [number]"),
    ("$4111111111111111", "$[number]"),
    ("Loan 123456789", "Loan [number]"),
    ("Phone 98000 12000", "Phone [number]"),
    ("Phone: 6123 4567", "Phone: [number]"),
    ("Try 800-500-1000", "Try [number]"),
    ("Try +376 712 345", "Try [number]"),
    ("Try 782 560 4240", "Try [number]"),
    ("Has 7830 7280 7540", "Has [number]"),
    ("Has 890 950 409", "Has [number]"),
    ("Try 555–1234", "Try [number]"),
    ("Try 0475 12.03.45", "Try [number]"),
    ("Try [415] 555 2671", "Try [number]"),
    ("Try （415）555－2671", "Try [number]"),
    ("Try 9876543210.5 years in the job", "Try [number] years in the job"),
    ("Has 123.456.789-09", "Has [number]"),
    ("Has 85.07.30-133.28", "Has [number]"),
    ("Has 4111,1111,1111,1111", "Has [number]"),
]


@pytest.mark.parametrize("text", FIGURES)
def test_amounts_ranges_dates_and_lists_stay_as_they_were_written(text):
    assert scrub(text) == text


@pytest.mark.parametrize("number", NUMBERS)
def test_a_card_phone_or_identity_number_goes_however_it_is_written(number):
    written = [
        number.replace(" ", separator).translate(str.maketrans(DIGITS[0], digits))
        for separator in SEPARATORS
        for digits in DIGITS
    ]

    assert [one for one in written if scrub(f"Mine is {one}, thanks") != "Mine is [number], thanks"] == []


@pytest.mark.parametrize(("text", "left"), AMONG_FIGURES)
def test_a_number_goes_even_when_it_is_beside_a_figure_or_like_one(text, left):
    assert scrub(text) == left


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("Ｊｏｓｅ\u00a0Ｎｕｎｅｚ rents", "[name]\u00a0[name] rents"),
        ("Jo\u200bsé Nú\u00adñez rents", "[name] [name] rents"),
        ("José\u200brents", "[name]\u200brents"),
        ("Jóse Nuñez rents", "[name] [name] rents"),
        ("At jn71＠example．com now", "At [e-mail] now"),
        ("At j\u200bn71@\u200bexam\u00adple.com now", "At [e-mail] now"),
        ("At j‑n@my‑host.com now", "At [e-mail] now"),
        ("At प्रिया@163.com now", "At [e-mail] now"),
        ("A 52‑year‑old", "A [age]"),
        ("He is 52\u00a0years\u00a0old", "He is [age]"),
        ("He is 52  years\nold", "He is [age]"),
        ("Fifty–two years old", "[age]"),
        ("Age：５２", "[age]"),
        ("I\u00a0am\u00a052.", "I\u00a0am\u00a0[age]."),
        ("A nurse, ४७, rents", "A nurse, [age], rents"),
        ("A nurse, 4\u200b7, rents", "A nurse, [age], rents"),
        ("Imelda, 47\nYears in the job: 5", "Imelda, [age]\nYears in the job: 5"),
        ("DOB\u00a003–03–1971", "[birth date]"),
        ("DOB - 03 / 03 / 1971", "[birth date]"),
        ("DOB 19710303", "[birth date]"),
        ("See C–９００１ or C 9001", "See [id] or [id]"),
        ("PAN ＡＢＣＤＥ１２３４Ｆ or ABCPE 1234 F", "PAN [id] or [id]"),
        ("NI QQ\u00a012\u00a034\u00a056\u00a0C or QQ-12-34-56-C", "NI [id] or [id]"),
        ("Passport K‑1234567", "Passport [id]"),
    ],
)
def test_unusual_characters_hide_no_name_address_age_or_id(text, left):
    assert scrubbed(text) == left


def test_a_name_that_was_stored_with_unusual_characters_is_found_in_plain_text():
    assert scrub("Ann Smith or Jones", "Ａｎｎ Smi\u200bth–Jones") == "[name] [name] or [name]"


@pytest.mark.parametrize("text", ["Joined 2019-03-25", "Joined 25/03/2019", "Owes 25 000", "Owes 2019.50"])
def test_a_part_of_a_date_or_an_amount_is_not_taken_for_the_age_or_id(text):
    assert scrub(text, ids=["2019"], age=25) == text


def test_an_id_inside_a_phone_number_does_not_save_the_rest_of_it():
    assert scrub("Try 415 555 2671", ids=["2671"]) == "Try [number]"


def test_scrubbing_again_leaves_the_placeholders_alone():
    assert scrub("[name], [age], [e-mail]", "Name Age Mail") == "[name], [age], [e-mail]"
