"""An amount as people write it, read as an import reads it, and held to the record's currency."""

from loandesk.importing.cell_parsers import Style, Value, parse_as
from loandesk.importing.numbers import CURRENCIES, read_quantity

_DOLLARS = "USD CAD AUD NZD SGD HKD TWD BND FJD JMD TTD BBD BSD BZD BMD KYD GYD SRD LRD NAD XCD"
# What a sign or a word may stand for. Each of the import's others is a currency's own code.
_MEANINGS = {
    sign: frozenset(codes.split())
    for signs, codes in {
        "$": f"{_DOLLARS} MXN ARS CLP COP UYU DOP",
        "dollar dollars": _DOLLARS,
        "€ euro euros": "EUR",
        "£ pound pounds": "GBP EGP GIP FKP SHP LBP SDG SSP SYP",
        "¥": "JPY CNY",
        "₹": "INR",
        "₨ rs rupee rupees": "INR PKR LKR NPR MUR SCR",
        "₩": "KRW",
        "₦": "NGN",
        "₱": "PHP",
        "₽": "RUB",
        "₺": "TRY",
        "us$": "USD",
        "a$": "AUD",
        "c$": "CAD",
        "s$": "SGD",
        "r$": "BRL",
        "kr": "SEK NOK DKK ISK",
        "zł": "PLN",
    }.items()
    for sign in signs.split()
}


class Amounts:
    """Reads those of one form. If the record has no currency, their signs must still agree."""

    def __init__(self, currency: str | None, advice: str = "Correct the amount, or fill in Currency") -> None:
        self._currency, self._advice = currency, advice
        self._possible = frozenset([currency]) if currency else None

    def read(self, field: str, text: str) -> Value:
        """`field` says which periods make sense: an annual income may be given by the month."""
        try:
            amount = parse_as("money", field, text, Style())
        except ValueError:
            raise ValueError("must be an amount, such as 250,000.50, $80k or 45 lakh") from None
        if amount is not None:
            for sign in sorted(read_quantity(text, "point").words & CURRENCIES):
                self._agree_with(sign)
        return amount

    def _agree_with(self, sign: str) -> None:
        meant = _MEANINGS.get(sign, frozenset([sign.upper()]))
        if self._possible and not meant & self._possible:
            shown = sign.upper() if len(sign) <= 3 else sign
            other = (
                f"the record's currency is {self._currency}"
                if self._currency
                else "another amount here is in a different currency"
            )
            raise ValueError(f"is in {shown}, but {other}. {self._advice}")
        self._possible = meant & (self._possible or meant)
