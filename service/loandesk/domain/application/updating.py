"""What an import's row does to a stored record, field by field."""

from collections.abc import Collection
from itertools import zip_longest

from loandesk.domain.application.facts import ATTRIBUTE_PREFIX
from loandesk.domain.values import Json


def flattened(record: Json) -> Json:
    """By the names that a column map uses, such as `co_borrowers.1.name`."""
    flat = {name: value for name, value in record.items() if name not in ("attributes", "co_borrowers")}
    for number, person in enumerate(record.get("co_borrowers", ()), 1):
        flat |= {f"co_borrowers.{number}.{name}": value for name, value in person.items()}
    return flat | {ATTRIBUTE_PREFIX + name: value for name, value in record.get("attributes", {}).items()}


def with_absent_kept(new: Json, stored: Json, supplied: Collection[str]) -> Json:
    """The new record, with the stored value of each field that the file has no column for."""

    def absent(values: Json, prefix: str = "") -> Json:
        return {name: value for name, value in values.items() if prefix + name not in supplied}

    people = []
    nobody: Json = {}
    pairs = zip_longest(stored.get("co_borrowers", ()), new.get("co_borrowers", ()), fillvalue=nobody)
    for number, (was, now) in enumerate(pairs, 1):
        prefix = f"co_borrowers.{number}."
        if not any(field.startswith(prefix) for field in supplied):
            people.append(was)
        elif now:  # with blank cells, the file says that there is no such person
            is_another = now.get("name", was.get("name")) != was.get("name", now.get("name"))
            people.append(now if is_another else absent(was, prefix) | now)
    own = absent(stored.get("attributes", {}), ATTRIBUTE_PREFIX) | new.get("attributes", {})
    return absent(stored) | new | {"attributes": own, "co_borrowers": list(filter(None, people))}
