"""What PostgreSQL keeps packed comes back exactly, in this release and in every later one."""

from hypothesis import example, given
from hypothesis import strategies as st

from loandesk.domain.ids import sha256
from loandesk.store import packing
from loandesk.store.packing import pack, unpack
from tests.upgrade.releases import RELEASED, read


@given(st.text() | st.text("0123456789abcdefA\n"))
@example("\x01not deflated")
@example("00\n")
@example("a long step " * 5000)
def test_any_text_comes_back_as_it_was(text):
    assert unpack(pack(text)) == text


def test_what_was_packed_in_format_1_still_unpacks():
    kept = read(RELEASED / "packed-format-1.json")

    assert sha256(packing._DICTIONARY.decode()) == kept["dictionary_sha256"]
    assert {stored: unpack(bytes.fromhex(stored)) for stored in kept["texts"]} == kept["texts"]


def test_a_damaged_value_never_passes_for_the_text():
    text = '{"output":"Renée"}'
    stored = pack(text)

    assert unpack(text.encode()) == text
    for damaged in (stored[:-1], stored + b"!", b"\x01\xff", stored[1:]):
        assert unpack(damaged) != text
