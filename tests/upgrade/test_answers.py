"""The comparison behind the upgrade tests can fail."""

import pytest

from tests.upgrade.answers import no_longer_said

THEN = {"tier": None, "open": True, "checks": [{"value": 750}, {"value": 3}]}


@pytest.mark.parametrize(
    ("now", "expected"),
    [
        ({"open": True, "checks": THEN["checks"]}, ".tier is gone"),
        (THEN | {"tier": "prime"}, ".tier was None and is 'prime'"),
        (THEN | {"open": 1}, ".open was True and is 1"),
        (THEN | {"checks": [{"value": "750"}, {"value": 3}]}, ".checks[0].value was 750 and is '750'"),
        (THEN | {"checks": [{"value": 750}, {}]}, ".checks[1].value is gone"),
        (THEN | {"checks": [{"value": 750}]}, ".checks had 2 items and has 1"),
        (THEN | {"checks": THEN["checks"] * 2}, ".checks had 2 items and has 4"),
    ],
)
def test_an_answer_that_lost_or_changed_a_value_is_caught(now, expected):
    assert no_longer_said(THEN, now) == [expected]


def test_an_answer_may_gain_fields_at_any_depth():
    now = THEN | {"new": 1, "checks": [{"value": 750, "unit": "points"}, {"value": 3}]}

    assert no_longer_said(THEN, now) == []
