"""Ids for rows that have none, and the memory of which ids a file has used."""

from array import array
from collections.abc import Mapping
from hashlib import blake2b

from loandesk.domain.application.loans import loan_type_key
from loandesk.importing.cell_parsers import Value


class Tally:
    """A number for each key, in 24 bytes a key. A dict of a million ids would take five times that."""

    def __init__(self, most_keys: int) -> None:
        self._size = 2 * most_keys + 1
        self._hashes = array("q", [0]) * self._size
        self.numbers = array("I", [0]) * self._size

    def slot(self, key: str) -> int:
        """The key's place in `numbers`, which holds zero at first."""
        hashes, code = self._hashes, hash(key) or 1
        slot = code % self._size
        while hashes[slot] not in (0, code):
            slot = (slot + 1) % self._size
        hashes[slot] = code
        return slot


def content_id(values: Mapping[str, Value]) -> str:
    """Stored ids rest on this recipe: changing it would make copies of every such applicant."""
    content = {**values, "loan_type": loan_type_key(str(values["loan_type"]))}
    text = "\0".join([f"{field}\0{content[field]}" for field in sorted(content)])
    return "row-" + blake2b(text.encode(), digest_size=10).hexdigest()
