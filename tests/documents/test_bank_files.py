from datetime import date, timedelta
from pathlib import Path

import pytest

from loandesk.documents.bank_files import read_bank_file
from loandesk.domain.documents.unreadable import Unreadable

SAMPLES = Path(__file__).parents[1] / "data/documents/bank"
OFX, CAMT, MT940, US, INDIA = (
    (SAMPLES / name).read_text("utf-8")
    for name in ("checking.ofx", "camt053.xml", "mt940.sta", "us.csv", "india.csv")
)
OFX_2 = """<?xml version="1.0"?><?OFX OFXHEADER="200"?><OFX><STMTRS><BANKTRANLIST><STMTTRN>
<TRNTYPE>DEBIT</TRNTYPE><DTPOSTED>20260120</DTPOSTED><TRNAMT>40,1</TRNAMT><NAME>{}</NAME>
</STMTTRN></BANKTRANLIST></STMTRS></OFX>"""
PLAIN = "Date,Description,Amount\n"


def read(text, encoding="utf-8"):
    return read_bank_file(text.encode(encoding))


def lines(statement):
    return [each.line for each in statement.transactions]


def balances(statement):
    return [each and str(each.value) for each in (statement.opening_balance, statement.closing_balance)]


def test_ofx_gives_its_transactions_oldest_first_and_only_the_balance_that_it_has():
    [statement] = read(OFX)
    assert lines(statement) == ["2026-01-02 ACME PAYROLL 2,500.55", "2026-01-20 Café B&B -40.10"]
    assert (statement.account, statement.currency, statement.last_day) == (
        "00123456",
        "USD",
        date(2026, 1, 31),
    )
    assert (statement.opening_balance, statement.closing_balance.quote) == (None, "Closing balance 2,560.45")


def test_the_balance_on_the_day_of_a_later_download_is_not_the_closing_balance():
    assert balances(read(OFX.replace("<DTASOF>20260131", "<DTASOF>20260415"))[0]) == [None, None]


@pytest.mark.parametrize("name", ["B&amp;B", "<![CDATA[B&B]]>", "B&B", "B&amp;B\x00"])
def test_ofx_2_is_read_even_when_its_xml_is_loose_and_its_amounts_unsigned(name):
    assert lines(read(OFX_2.format(name))[0]) == ["2026-01-20 B&B -40.10"]


def test_camt_counts_booked_entries_once_each():
    [statement] = read(CAMT)
    assert lines(statement) == [
        "2026-01-02 Salary Acme GmbH 2,500.55",
        "2026-01-05 Batch -70.00",
        "2026-01-06 Reversal 40.00",
    ]
    assert (balances(statement), statement.holder) == (["-100.00", "2370.55"], "Jördis Beispiel")


def test_mt940_joins_pages_signs_reversals_and_crosses_the_end_of_a_year():
    january, february = read(MT940)
    assert lines(january) == [
        "2026-01-02 Acme GmbH Lohn Dezember GUTSCHRIFT 2,500.55",
        "2026-01-05 Reversal -30.00",
        "2026-01-06 Reversal Café Nord 12.50",
    ]
    assert (balances(january), lines(february)) == (["-100.00", "2383.05"], ["2026-02-28 -3.05"])


def test_a_long_run_of_daily_statements_becomes_one():
    days = [f"{date(2026, 1, 1) + timedelta(number):%y%m%d}" for number in range(60)]
    page = ":20:A\n:25:123456\n:60F:C{0}EUR{1},\n:61:{0}C1,NTRF\n:62F:C{0}EUR{2},\n-\n"
    [statement] = read("".join(page.format(day, at, at + 1) for at, day in enumerate(days)))
    assert (balances(statement), len(statement.transactions)) == (["0.00", "60.00"], 60)


def test_a_csv_with_the_newest_first_gives_balances_from_its_running_balance():
    [statement] = read(US)
    assert lines(statement) == ["2026-01-02 ACME PAYROLL 2,500.55", *["2026-01-20 Café, Main St -40.10"] * 2]
    assert (balances(statement), statement.adds_up) == (["100.00", "2520.35"], True)


def test_an_indian_csv_is_read_with_the_lines_above_and_below_it():
    [statement] = read(INDIA)
    assert lines(statement) == [
        "2026-01-02 NEFT CR-ACME-SALARY 125,000.50",
        "2026-01-05 ACH D- NORTH BANK EMI -18,500.00",
    ]
    assert (statement.account, statement.holder, statement.currency) == ("000123456", "Asha Example", "INR")
    assert (balances(statement), statement.last_day) == (["10000.00", "116500.50"], date(2026, 1, 31))


@pytest.mark.parametrize(
    "text",
    [
        "Buchungstag;Verwendungszweck;Betrag (EUR)\n02.01.26;Pay;1.200,50\n05.01.26;Shop;40,00-\n",
        "Datum;Name;IBAN;Betrag\n02.01.26;Pay;DE0011;1.200,5\n05.01.26;Shop;DE0022;-40\n",
        "Datum;Omschrijving;Af Bij;Bedrag\n20260105;Shop;Af;40,00\n20260102;Pay;Bij;1200,50\n",
        "Date\tDetails\tAmount\n02/01/2026\tPay\t₹1,200.50 Cr\n05/01/2026\tShop\t₹40.00(Dr)\n",
        "Date|Memo|Amount|Currency\n01/02/2026|Pay|$1,200.50|USD\n01/05/2026|Shop|($40.00)|USD\n",
        "Date,Details,Paid out,Paid in\n2 Jan 2026,Pay,,1200.5\n5 Jan 2026,Shop,-40,\nTotal,,-40,1200.5\n",
        "Date,Memo,Amount,Status\n2026-01-02,Pay,1200.5,Posted\n2026-01-05,Shop,-40,Posted\n,Taxi,-9,Pending\n",
        "Date,Memo,Amount,Balance\n,B/F,,10\n2026-01-02,Pay,1200.5,1210.5\n2026-01-05,Shop,40,1170.5\n",
        "Date,Memo,Amount,Fee,Balance\n2026-01-02,Pay,1200.5,0,1210.5\n2026-01-05,Shop,-39,1,1170.5\n",
        "Date,Memo,Amount,Dr/Cr,Balance,Dr/Cr\n2-Jan-26,Pay,1200.5,CR,0.5,CR\n5-Jan-26,Shop,40,DR,39.5,DR\n",
        'Currency: USD\n"01/05/2026","-40.00","*","","Shop"\n"01/02/2026","1200.50","*","","Pay"\n',
    ],
)
def test_each_way_of_writing_a_csv_gives_the_same_transactions(text):
    [statement] = read(text)
    assert lines(statement) == ["2026-01-02 Pay 1,200.50", "2026-01-05 Shop -40.00"]
    assert statement.adds_up is not False


def test_a_notice_that_moves_no_money_is_no_transaction():
    assert read(US.replace("01/02", "01/09/2026,New rate,,2600.55\n01/02")) == read(US)


def test_the_order_of_rows_can_settle_the_order_of_day_and_month():
    [statement] = read(PLAIN + "11/01/2026,A,-1\n02/02/2026,B,-1\n05/02/2026,C,-1\n")
    assert (statement.first_day, statement.last_day) == (date(2026, 1, 11), date(2026, 2, 5))


def test_a_csv_of_two_accounts_gives_a_statement_for_each():
    found = read("Account,Date,Memo,Amount\n1111,2026-01-02,A,-1\n2222,2026-01-02,B,-2\n")
    assert [(each.account, *lines(each)) for each in found] == [
        ("1111", "2026-01-02 A -1.00"),
        ("2222", "2026-01-02 B -2.00"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        US.replace("-40.10", "-4.10", 1),
        INDIA.replace('"10,000.00"', '"90,000.00"'),
        CAMT.replace("2500.55", "3500.55"),
        MT940.replace("C2500,55", "C3500,55"),
    ],
    ids=["running balance", "summary", "camt", "mt940"],
)
def test_an_altered_file_is_read_as_it_stands_and_does_not_add_up(text):
    assert read(text)[0].adds_up is False


@pytest.mark.parametrize("text", [OFX, CAMT, MT940, US], ids=["ofx", "camt", "mt940", "csv"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encodings_and_line_ends_change_nothing(text, encoding):
    assert read(text.replace("\n", "\r\n"), encoding) == read(text)


def test_a_description_is_one_short_printable_line():
    [statement] = read(f'{PLAIN}2026-01-02,"A\x00\x1b\nB{"c" * 300}",-1\n')
    assert statement.transactions[0].description == "A B" + "c" * 197


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"Dear lender,\nI attach my statement.\n",
        b"name,annual_income,loan_amount\nAda,50000,9000\n",
        b"Date,Description,Qty,Amount\n2026-01-02,Bolts,3,9.00\n",
        b"<html><body>Sign in</body></html>",
        b"%PDF-1.4\nOFXHEADER:100",
        bytes(range(256)) * 4,
    ],
    ids=range(7),
)
def test_other_files_are_no_bank_files(content):
    assert read_bank_file(content) is None


REFUSED = [
    (OFX[:-60], "damaged_file", "cut short"),
    (OFX.replace("-40.10", "secret"), "damaged_file", "line 11 has no amount"),
    (OFX.replace("<STMTTRN>\n", ""), "damaged_file", "Line 18 ends an element"),
    (OFX.replace("STMTRS", "CCSTMTRS"), "not_a_bank_account", "credit card"),
    (CAMT[:-60], "damaged_file", "cut short"),
    (CAMT.replace("<Doc", '<!DOCTYPE a [<!ENTITY b "secret">]><Doc'), "damaged_file", "document type"),
    (CAMT.replace("<Stmt>", "<a>" * 60), "damaged_file", "more than 50 deep"),
    (CAMT.replace(">70<", ">70.005<"), "damaged_file", "line 9 has no amount"),
    (CAMT.replace('"EUR">70', '"USD">70'), "unsupported_bank_file", "mixes currencies"),
    (MT940[: MT940.index("-}")], "damaged_file", "cut short"),
    (MT940[:-7], "damaged_file", "cut short"),
    (MT940.replace("RC30,", "RCsecret"), "damaged_file", "line 15"),
    (MT940.replace(":61:260106", "61:260106"), "damaged_file", "line 16"),
    (MT940.replace("60M:C260102EUR2", "60M:C260102EUR9"), "damaged_file", "line 14 doesn't follow"),
    (US[:-4], "damaged_file", "cut short"),
    (US.replace("-40.10", "", 1), "damaged_file", "Row 2 has no amount"),
    (US.replace("01/02", "01,/02"), "damaged_file", "Row 4"),
    (US.replace("2500.55", "secret"), "damaged_file", "Row 4 has no amount"),
    (US.replace("01/02/2026", "secret"), "damaged_file", "Row 4 has an amount, but no date"),
    (US.replace("2500.55", "2,500.55"), "damaged_file", "Row 4 has more cells"),
    (US.replace("01/02/2026", "22/01/2026"), "ambiguous_bank_file", "Some dates have the day first"),
    (PLAIN + "01/02/2026,A,-$1\n01/03/2026,B,$2\n", "ambiguous_bank_file", "the day or the month"),
    (PLAIN + "2026-01-02,A,1\n2026-01-03,B,2\n", "ambiguous_bank_file", "no signs"),
    (PLAIN + "2026-01-02,A,-1\n2026-01-31,Total,-1\n", "ambiguous_bank_file", "Row 3 could be a total"),
    ("Credit Card Statement\n" + US, "not_a_bank_account", "credit card"),
    (PLAIN + "2026-01-02,A,-1\n" * 10_001, "bank_file_too_long", "10,000 transactions"),
]


@pytest.mark.parametrize(("text", "code", "cause"), REFUSED, ids=[each[2] for each in REFUSED])
def test_a_file_that_cannot_be_read_exactly_is_refused_with_its_cause(text, code, cause, caplog):
    with pytest.raises(Unreadable, match=cause) as refusal:
        read(text)
    assert refusal.value.code == code
    assert "secret" not in refusal.value.detail + caplog.text
