"""The values that a template may use. Each is text, a list of texts or a section, and is empty if unknown.

Lenders' templates are written against these names, so one may be added but never removed.
"""

from datetime import date

from loandesk.domain.values import Json, to_decimal
from loandesk.notices.lender import Country, Lender
from loandesk.notices.matter import Matter
from loandesk.notices.texts import Contact, one_line

_LOCALES = {"US": "en_US", "IN": "en_IN"}


def values_of(matter: Matter, lender: Lender, country: Country) -> Json:
    amount, rate, months = matter.offered
    return {
        "lender": _texts(Contact(name=lender.name, address=lender.address, phone=lender.phone)),
        "equal_credit_statement": lender.equal_credit_statement or "",
        "agency": _texts(lender.agency),
        "credit_report_statement": lender.credit_report_statement or "",
        "grievance": _texts(lender.grievance),
        "applicant": {
            "name": one_line(matter.addressee.name or ""),
            "address": matter.details.applicant_address or "",
        },
        "co_applicants": matter.other_names,
        "application": {
            "id": matter.applicant_id,
            "loan_type": one_line(matter.loan_type),
            "amount": _money(matter.requested_amount, matter.currency, country),
        },
        "decided_on": _day(matter.decided_on, country),
        "reasons": [reason.text for reason in matter.reasons],
        "terms": {
            "amount": _money(amount, matter.currency, country),
            "interest_rate": "" if rate is None else f"{to_decimal(rate).normalize():f}%",
            "term": "" if months is None else f"{months} month{'s' * (months != 1)}",
        },
        "conditions": [one_line(item) for item in matter.conditions],
        "needed": [one_line(item) for item in matter.needed],
        "respond_by": _day(matter.respond_by, country),
        "credit_report": _credit_report(matter, lender, country),
    }


def _credit_report(matter: Matter, lender: Lender, country: Country) -> Json:
    report, is_used = matter.report, matter.discloses_report(is_required=country == "US")
    # One bureau's name must never get another's address, so the default is taken whole or not at all.
    bureau = (report.bureau or lender.bureau) if is_used else Contact()
    ends = report.score_range
    return {
        "used": is_used,
        "bureau": _texts(bureau),
        "score": "" if report.score is None else str(report.score),
        "score_date": _day(report.score_date, country),
        "score_range": f"{ends.low} to {ends.high}" if ends else "",
        "key_factors": list(report.key_factors),
    }


def _texts(contact: Contact) -> dict[str, str]:
    return {name: given or "" for name, given in contact}


def _money(amount: float | None, currency: str | None, country: Country) -> str:
    from babel.numbers import format_currency, format_decimal  # slow to load, and most commands need none

    if amount is None:
        return ""
    if currency is None:
        locale = _LOCALES[country]
        pattern = "#,##,##0.00" if country == "IN" else "#,##0.00"
        return format_decimal(to_decimal(amount), pattern, locale).removesuffix(".00")
    locale = _LOCALES["IN" if currency == "INR" else "US"]
    return format_currency(to_decimal(amount), currency, locale=locale).removesuffix(".00")


def _day(day: date | None, country: Country) -> str:
    from babel.dates import format_date

    return format_date(day, "long", _LOCALES[country]) if day else ""
