"""Which currency codes exist."""

from functools import lru_cache


@lru_cache(maxsize=256)
def is_known_currency(code: str) -> bool:
    from babel.numbers import is_currency  # its data takes a moment to load, and most commands need none

    return is_currency(code) and code not in ("XXX", "XTS")  # "no currency", and the code for tests
