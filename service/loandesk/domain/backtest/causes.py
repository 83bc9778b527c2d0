"""Why two policies judge one application differently."""

from collections.abc import Iterator

from loandesk.domain.policy.judgement import Judgement, open_conditions


def why_changed(before: Judgement, after: Judgement) -> str:
    """Names what holds the application back under the policy that treats it worse."""
    worsened = _rank(after) > _rank(before)
    stricter, kinder = (after, before) if worsened else (before, after)
    if stricter.status == "no_policy" or kinder.status == "no_policy":
        return "no tier applies now" if after.status == "no_policy" else "no tier applied before"
    if stricter.status == "insufficient_data":
        needed = dict.fromkeys(condition.fact for condition in open_conditions(stricter.tiers))
        return f"{'now needs' if worsened else 'no longer needs'} {', '.join(needed)}"
    if unmet := ", ".join(dict.fromkeys(_in_the_way(stricter, kinder))):
        return f"{'now fails' if worsened else 'no longer fails'} {unmet}"
    return (
        f"now meets {after.tier.name}, a {after.risk_category}-risk tier"
        if after.tier
        else "the tiers differ"
    )


def _rank(judgement: Judgement) -> int:
    return ("low", "medium", "unknown", "high").index(judgement.risk_category)


def _in_the_way(stricter: Judgement, kinder: Judgement) -> Iterator[str]:
    """The unmet conditions of the tier that came nearest to the other policy's result."""
    rivals = [
        result
        for result in stricter.tiers
        if result.outcome != "met" and (stricter.tier is None or result.tier.risk_category == "low")
    ]
    same_name = [result for result in rivals if kinder.tier and result.tier.name == kinder.tier.name]
    for result in (rivals if stricter.tier is None else same_name or rivals)[-1:]:
        yield from (check.condition.text for check in result.checks if check.outcome == result.outcome)
