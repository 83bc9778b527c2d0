"""Reads the description of a bank transaction."""

import re

from loandesk.reading.wordlists import finder

# A pension or a benefit is income like any other, so nothing tells it from pay.
_PAY = finder(
    """salary salaries sal payroll wages? paycheck stipend pension annuity benefits? ssa ssi social_security
    soc_sec child_support alimony"""
)
_BONUS = finder("bonus arrears incentive")
_NOT_INCOME = finder(
    """refunds? reimb\\w* expenses? reversal reversed interest int_pd cashback loans? advance disb\\w*
    proceeds lending"""
)
_OWN_MONEY = finder(
    """self own_account own_a_c from_(?:savings?|checking|chk|sav|share|brokerage)
    (?:internal|online)_transfer online_banking_transfer savings_transfer sweep cash atm overdraft"""
)
_LENDER = finder(
    """emis? loans? (?:home|auto|car|student)loans? ln mortgages? mtg mtge heloc lending\\w* lenders? finance
    financial finserv (?:motor|auto|ford)_credit navient nelnet mohela sallie_mae"""
)
_NO_LOAN_PAYMENT = finder(
    """insurance ins premium rent sip mutual_fund invest\\w* subscription tax pos purchase
    (?:credit_card|card_payment|card_pmt)(?!_emi)"""
)
_FEE = finder("fees? charges? chgs? chrgs? penalty")
_OVERDRAFT = finder("overdraft overdrawn od paid_item item_paid")
_NO_FUNDS = finder("nsf insufficient insuff non_sufficient dishonou?r(?:ed)?")
_SENT_BACK = finder("return(?:ed)? rtn ret retd bounced? unpaid")
_PAYMENT = finder("ach nach ecs emi loan che(?:ck|que) chq item payment pmt debit dd mandate inward")
_SHOP_OR_TAX = finder("refund purchase pos merchandise debit_card check_card tax irs itr gst")
_UNDONE = finder("reversal reversed rev")
# These say how or when it was paid, and not by whom.
_ROUTINE = finder(
    """ach nach ecs neft imps rtgs upi sepa bacs eft ppd ccd web id des indn co cr dr credit debit direct dir
    dep deposit mobile transfer trf xfer payment pmt pymt pay autopay ref from to by for of the inc llc ltd
    limited pvt corp salary sal payroll wages? bonus arrears incentive emi jan(?:uary)? feb(?:ruary)?
    mar(?:ch)? apr(?:il)? may june? july? aug(?:ust)? sept?(?:ember)? oct(?:ober)? nov(?:ember)?
    dec(?:ember)? \\w"""
)
_LETTERS = re.compile(r"[^\W\d_]+")
_CODE = re.compile(r"[^\W_]+")


def words_in(description: str) -> str:
    """What the questions below take: its words in lower case, without figures or marks."""
    return " ".join(_LETTERS.findall(description.lower()))


def party(description: str) -> frozenset[str]:
    """The words that name the payer or payee, without references, which change each time."""
    words = " ".join(filter(str.isalpha, _CODE.findall(description.lower())))
    return frozenset(_ROUTINE.sub("", words).split())


def says_pay(words: str) -> bool:
    return bool(_PAY.search(words)) and not _NOT_INCOME.search(words)


def says_bonus(words: str) -> bool:
    return bool(_BONUS.search(words))


def could_be_pay(words: str) -> bool:
    return says_pay(words) or not (_NOT_INCOME.search(words) or _OWN_MONEY.search(words))


def says_loan(words: str) -> bool:
    return bool(_LENDER.search(words)) and not (_NO_LOAN_PAYMENT.search(words) or says_fee(words))


def says_fee(words: str) -> bool:
    return bool(_FEE.search(words))


def says_overdraft_fee(words: str) -> bool:
    return bool(_OVERDRAFT.search(words)) and says_fee(words)


def says_no_funds(words: str) -> bool:
    return bool(_NO_FUNDS.search(words))


def says_bounced(words: str) -> bool:
    """One word is not enough, since it may be part of a name."""
    if says_no_funds(words) and (_SENT_BACK.search(words) or words.endswith("funds")):
        return True
    if not says_no_funds(words) and (not _SENT_BACK.search(words) or _SHOP_OR_TAX.search(words)):
        return False
    return bool(_PAYMENT.search(words)) or says_fee(words)


def says_undone(words: str) -> bool:
    return bool(_SENT_BACK.search(words) or _UNDONE.search(words) or _NO_FUNDS.search(words))
