"""Compares the currency signs in a file with the currency of the policies."""

import re
from collections.abc import Collection, Mapping

from loandesk.importing.numbers import CURRENCIES

_TOKEN = re.compile(r"(?:us|a|c|s|r)\$|[^\W\d_]+|\S")
_DOLLARS = "USD CAD AUD NZD SGD HKD TWD JMD TTD BBD BSD BZD BMD BND FJD GYD KYD LRD NAD SBD SRD XCD"
_STANDS_FOR = {
    sign: codes.split()
    for signs, codes in {
        "$": f"{_DOLLARS} MXN ARS CLP COP UYU DOP CUP BRL NIO",
        "dollar dollars": _DOLLARS,
        "€ euro euros": "EUR",
        "£ pound pounds": "GBP EGP GIP FKP SHP LBP SYP SDG SSP",
        "¥": "JPY CNY",
        "₹": "INR",
        "₨ rs rupee rupees": "INR PKR LKR NPR MUR SCR",
        "kr": "SEK NOK DKK ISK",
        "c$": "CAD NIO",
        **{"₩": "KRW", "₦": "NGN", "₱": "PHP", "₽": "RUB", "₺": "TRY", "zł": "PLN"},
        **{"us$": "USD", "a$": "AUD", "s$": "SGD", "r$": "BRL"},
    }.items()
    for sign in signs.split()
}


def signs_in(text: str) -> set[str]:
    """The currency signs and codes in a header or a number format."""
    return set(_TOKEN.findall(re.sub(r"(?<=[a-z])(?=[A-Z]{3})", " ", text).lower())) & CURRENCIES


def currency_doubt(signs: Mapping[str, Collection[str]], currencies: Collection[str]) -> str | None:
    """`signs` are those of each money column, by its name in a message."""
    for column, found in signs.items():
        for sign in sorted(found):
            possible = _STANDS_FOR.get(sign, [sign.upper()])
            if others := sorted(set(currencies).difference(possible)):
                return (
                    f"{column} is marked {_written(sign)}, but the policy is in {others[0]}, so its amounts "
                    f"would count as {others[0]}. Set the currency, as in --set currency={possible[0]}."
                )
    return None


def about_signs(signs: Collection[str]) -> str:
    return (
        f"Amounts are marked {', '.join(sorted(map(_written, signs)))}, but signs don't set the currency: "
        "they count as the policy's. To say otherwise, set currency, as in --set currency=USD."
    )


def _written(sign: str) -> str:
    return sign.upper() if re.fullmatch(r"[a-z]{3}|[a-z]+\$", sign) else sign
