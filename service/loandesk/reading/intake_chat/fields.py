"""The fields that the chat collects, in the order that it asks for them."""

from collections.abc import Mapping
from typing import NamedTuple

from loandesk.domain.application.loans import loan_type_key
from loandesk.domain.values import to_decimal, to_number

Value = int | float | str
Values = Mapping[str, Value]


class Topic(NamedTuple):
    label: str
    question: str
    hint: str  # for someone who asks what is meant, or whose answer couldn't be read


FIELDS: Mapping[str, Topic] = {
    "name": Topic("Name", "What is your full name?", "You can write “My name is”, then your name."),
    "loan_type": Topic(
        "Loan type",
        "What kind of loan is it: home, auto, personal or something else?",
        "For example “home loan”, “car loan” or, for general spending, “personal loan”.",
    ),
    "requested_amount": Topic(
        "Loan amount",
        "How much would you like to borrow?",
        "One figure, such as “45 lakh” or “250,000”.",
    ),
    "term_months": Topic(
        "Term",
        "Over how many years or months would you like to repay it?",
        "For example “20 years” or “48 months”.",
    ),
    "annual_income": Topic(
        "Annual income",
        "What is your annual income, before tax?",
        "One figure for your own income, such as “12 lakh a year” or “6,500 a month”.",
    ),
    "monthly_debt": Topic(
        "Monthly debt payments",
        "How much do you pay each month on loans and cards that you already have?",
        "The total of the monthly payments, without rent, such as “5,000 a month” or “none”.",
    ),
    "employment_type": Topic(
        "Employment type",
        "Are you salaried, self-employed, on a contract, retired or something else?",
        "Part-time, student and unemployed are answers too.",
    ),
    "employer": Topic(
        "Employer",
        "What is the name of your employer, or of your business?",
        "You can write “I work at”, then the name.",
    ),
    "stable_income_years": Topic(
        "Years of income",
        "For how many years have you had your present job or income?",
        "For example “5 years” or “18 months”.",
    ),
    "credit_score": Topic(
        "Credit score",
        "What is your credit score? A range will do.",
        "It is the number from 300 to 900 on a credit report, such as “720” or “720-740”.",
    ),
    "property_value": Topic(
        "Property value",
        "What is the price or value of the property?",
        "One figure for the whole property, such as “60 lakh” or “400,000”.",
    ),
    "property_type": Topic(
        "Property type",
        "What kind of property is it?",
        "For example an apartment, a house, a condo or a plot.",
    ),
}
REQUIRED = ("loan_type", "requested_amount")  # no record can do without them
PROPERTY = ("property_value", "property_type", "down_payment")
MONEY = ("requested_amount", "annual_income", "monthly_debt", "property_value", "down_payment")
KEPT = (*FIELDS, "down_payment", "currency")  # the last two are taken if offered, and never asked for
_WITHOUT_EMPLOYER = ("retired", "unemployed", "student")


def is_for_property(values: Values) -> bool:
    """True too while the loan type is unknown, so that progress never runs backwards."""
    return loan_type_key(str(values.get("loan_type", "home"))) in ("home", "home_equity", "property")


def wanted(values: Values) -> list[str]:
    skipped: list[str] = [] if is_for_property(values) else [*PROPERTY]
    if str(values.get("employment_type")).lower() in _WITHOUT_EMPLOYER:
        skipped.append("employer")
    return [name for name in FIELDS if name not in skipped]


def price_less(values: Values, name: str) -> int | float | None:
    """The property value less the loan is the down payment, and the other way round."""
    price, part = values.get("property_value"), values.get(name)
    if isinstance(price, int | float) and isinstance(part, int | float):
        return to_number(to_decimal(price) - to_decimal(part))
    return None


def label_of(name: str) -> str:
    return FIELDS[name].label if name in FIELDS else name.replace("_", " ").capitalize()
