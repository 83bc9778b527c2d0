"""The fields that the chat collects, in the order that it asks for them."""

from collections.abc import Mapping

from loandesk.domain.application.catalogue import RECORD_FIELDS
from loandesk.domain.application.declaration import ChatQuestion
from loandesk.domain.application.loans import loan_type_key
from loandesk.domain.conversations.intakes import Value
from loandesk.domain.values import to_decimal, to_number

Values = Mapping[str, Value]


_ASKED = {name: declared.chat for name, declared in RECORD_FIELDS.items() if declared.chat}
FIELDS: Mapping[str, ChatQuestion] = dict(sorted(_ASKED.items(), key=lambda item: item[1].position))
PROPERTY = ("property_value", "property_type", "down_payment")
KEPT = (*FIELDS, "down_payment", "currency")  # the last two are taken if offered, and never asked for
MONEY = tuple(name for name in KEPT if RECORD_FIELDS[name].unit == "money")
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
