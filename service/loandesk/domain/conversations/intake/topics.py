"""What the chat can ask about. A topic's key is a field, `attributes.NAME` or `co_borrowers.N.FIELD`."""

from collections.abc import Mapping

from loandesk.domain.application.catalogue import RECORD_FIELDS
from loandesk.domain.application.co_borrower import MAX_CO_BORROWERS
from loandesk.domain.application.declaration import Declaration, Unit
from loandesk.domain.application.loans import loan_type_key
from loandesk.domain.conversations.intakes import Value
from loandesk.domain.values import Frozen, to_decimal, to_number

Values = Mapping[str, Value]

EXPLANATION = "explanation"  # the answer to an underwriter's own question
PROPERTY = ("property_value", "property_type", "down_payment")
OF_A_CO_BORROWER = ("name", "annual_income", "monthly_debt", "credit_score")
_WITHOUT_EMPLOYER = ("retired", "unemployed", "student")
_HINTS: Mapping[Unit, str] = {
    "money": "One sum, such as “25,000”.",
    "percent": "A percentage, such as “8.5%”.",
    "years": "For example “5 years” or “18 months”.",
    "months": "For example “18 months”.",
    "date": "A date, written as 2026-03-31.",
    "yes_no": "“Yes” or “no”.",
    "text": "A few words.",
}


class Topic(Frozen):
    label: str
    question: str
    hint: str
    unit: Unit
    choices: tuple[str, ...] = ()


def topic_for(declared: Declaration) -> Topic:
    if chat := declared.chat:
        return Topic(label=chat.label, question=chat.question, hint=chat.hint, unit=declared.unit)
    label = declared.label[:1].upper() + declared.label[1:]
    hint = declared.hint if declared.unit == "money" else None
    hint = "A code such as “USD”." if declared is RECORD_FIELDS["currency"] else hint
    hint = hint or _HINTS.get(declared.unit, "One number.")
    question = f"{label}: yes or no?" if declared.unit == "yes_no" else f"What is the {declared.label}?"
    if declared.choices:
        hint = f"One of: {', '.join(declared.choices).replace('_', ' ')}."
        question += f" {hint}"
    return Topic(label=label, question=question, hint=hint, unit=declared.unit, choices=declared.choices)


def co_borrower_key(index: int, field: str) -> str:
    return f"co_borrowers.{index}.{field}"


def co_borrower_of(key: str) -> int | None:
    """The number of the co-borrower that a key is about, if any."""
    return int(key.split(".")[1]) if key.startswith("co_borrowers.") else None


def field_of(key: str) -> str:
    """The field that a key fills, whichever borrower's it is."""
    return key.rpartition(".")[2] if key.startswith("co_borrowers.") else key


def _of_a_co_borrower(index: int, field: str) -> Topic:
    who = "co-borrower" if index == 0 else f"co-borrower {index + 1}"
    the = f"{'' if index else 'the '}{who}"
    own = _ASKED[field]
    question = {
        "name": f"What is {the}'s full name?",
        "annual_income": f"What is {the}'s annual income, before tax?",
        "monthly_debt": f"How much does {the} pay each month on loans and cards of their own?",
        "credit_score": f"What is {the}'s credit score? A range will do.",
    }[field]
    hint = {"name": "Their name alone.", "annual_income": "One figure, such as “60,000 a year”."}
    label = f"{who.capitalize()}'s {own.label.lower()}"
    return Topic(label=label, question=question, hint=hint.get(field, own.hint), unit=own.unit)


_POSITIONS = {name: declared.chat.position for name, declared in RECORD_FIELDS.items() if declared.chat}
_ASKED = {name: topic_for(RECORD_FIELDS[name]) for name in sorted(_POSITIONS, key=_POSITIONS.__getitem__)}
ASKED = tuple(_ASKED)
KEPT = (*ASKED, "down_payment", "currency")  # the last two are taken if offered
TOPICS: Mapping[str, Topic] = {
    **{name: topic_for(RECORD_FIELDS[name]) for name in KEPT},
    **{
        co_borrower_key(index, field): _of_a_co_borrower(index, field)
        for index in range(MAX_CO_BORROWERS)
        for field in OF_A_CO_BORROWER
    },
}


def is_for_property(values: Values) -> bool:
    """True too while the loan type is unknown, so that progress never runs backwards."""
    return loan_type_key(str(values.get("loan_type", "home"))) in ("home", "home_equity", "property")


def usually_asked(values: Values) -> list[str]:
    skipped: list[str] = [] if is_for_property(values) else [*PROPERTY]
    if str(values.get("employment_type")).lower() in _WITHOUT_EMPLOYER:
        skipped.append("employer")
    return [name for name in ASKED if name not in skipped]


def co_borrowers_in(values: Values) -> list[int]:
    """The numbers of those of whom anything is known."""
    return sorted({n for n in map(co_borrower_of, values) if n is not None})


def price_less(values: Values, name: str) -> int | float | None:
    """The property value less the loan is the down payment, and the other way round."""
    price, part = values.get("property_value"), values.get(name)
    if isinstance(price, int | float) and isinstance(part, int | float):
        return to_number(to_decimal(price) - to_decimal(part))
    return None
